import { entriesOf, type JsonObject } from '../../change/json';
import { setAt } from '../../change/path';
import type { CollectionName } from '../../data/collections';
import type { Game } from '../../data/game';
import type { RecordRef } from '../../data/names';
import { slug } from '../../data/names';
import type { Text } from '../../data/schema/describe';
import { type Plan, readPlan } from '../read-plan';
import { referenceTo, shortHash } from './references';

const EMBODYING = ['customer_profiles', 'room_elements', 'enemies', 'employees'] as const;

export interface IncarnationLink {
  readonly collection: CollectionName;
  readonly id: string;
  /** `declared` by its `character` field; `proposed` from its name, and then `confirmed` or `refused` by the author. */
  readonly standing: 'declared' | 'proposed' | 'confirmed' | 'refused';
}

function spellings(id: string, name: Text = ''): string[] {
  const names = typeof name === 'string' ? [name] : entriesOf(name).map(([, words]) => words);
  return [id, ...names].map(slug).filter((words) => words !== '');
}

function answerKey(plan: Plan, character: string, { collection, id }: RecordRef): string | undefined {
  return [...plan.incarnations].find(
    ([, answer]) =>
      answer.character.id === character && answer.record.collection === collection && answer.record.id === id,
  )?.[0];
}

/** The records that are, or may be, a character. A likeness of names only ever makes a proposal. */
export function incarnationsOf(game: Game, plan: Plan, character: string): IncarnationLink[] {
  const names = spellings(character, game.characters.get(character)?.name);
  return EMBODYING.flatMap((collection) =>
    [...game[collection]].flatMap(([id, record]): IncarnationLink[] => {
      if (record.character) return record.character === character ? [{ collection, id, standing: 'declared' }] : [];
      const answer = plan.incarnations.get(answerKey(plan, character, { collection, id }) ?? '');
      if (answer) return [{ collection, id, standing: answer.confirmed ? 'confirmed' : 'refused' }];
      const isAlike = spellings(id, record.name).some((words) =>
        names.some((name) => `_${words}_`.includes(`_${name}_`)),
      );
      return isAlike ? [{ collection, id, standing: 'proposed' }] : [];
    }),
  );
}

/** Keeps the author's answer, or forgets it if there is none. */
export function answerIncarnation(
  data: JsonObject,
  game: Game,
  language: string,
  character: string,
  record: RecordRef,
  confirmed: boolean | undefined,
): JsonObject {
  const key =
    answerKey(readPlan(data), character, record) ??
    `n${shortHash(character)}${shortHash(`${record.collection}:${record.id}`)}`;
  const answer = {
    character: referenceTo(game, language, 'characters', character),
    record: referenceTo(game, language, record.collection, record.id),
    confirmed,
  };
  return setAt(data, ['incarnations', key], confirmed === undefined ? undefined : answer);
}
