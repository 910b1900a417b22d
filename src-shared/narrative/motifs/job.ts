import type { Json, JsonObject } from '../../change/json';
import { addressOf, type RecordForm } from '../../data/address';
import type { CollectionName } from '../../data/collections';
import type { Game } from '../../data/game';
import type { Condition, Effect } from '../../data/schema/rules';
import type { Phrase, Translate } from '../../project/language';
import type { Idea } from '../plan';
import type { Plan } from '../read-plan';
import type { ChangeSet } from './change-set';

export interface Remark {
  readonly idea: string;
  /** `assumed` is a default that was taken; `question` is left for the author; `engine` is beyond the data. */
  readonly kind: 'assumed' | 'question' | 'engine' | 'text';
  readonly words: Phrase;
}

/** What is shared by all the ideas of one translation. */
export interface Site {
  readonly game: Game;
  readonly plan: Plan;
  readonly set: ChangeSet;
  /** Speaks the language that the story is written in, for the names that are made up here. */
  readonly say: Translate;
  /** Words as the project stores them: plain, or under the story's language. */
  text(words: string): Json;
  /** The id given to each invented name, and to each helper record, so that it is made once. */
  readonly made: Map<string, string>;
  /** Rooms and customers made only so that an idea has somewhere to happen. */
  readonly scaffolding: Set<string>;
  readonly remarks: Remark[];
  quest(): string;
}

/** The translation of one idea. */
export interface Job extends Site {
  readonly idea: Idea;
  readonly title: string;
  readonly outcome: Idea['outcome'];
  /** Everything that has surely happened by then. */
  readonly history: readonly Condition[];
  /** For each card that leads to it, the condition that says it has happened. */
  readonly after: readonly Condition[];
  readonly hasFollowers: boolean;
  /** The quest's state whenever the idea can happen, where the links tell. */
  readonly questState: 0 | 1 | undefined;
  /** The quest, where the idea belongs to the time when it is in progress. */
  readonly during: string | undefined;
}

export function remark({ remarks, set }: Site, kind: Remark['kind'], en: string, fr: string): void {
  remarks.push({ idea: set.idea, kind, words: { en, fr } });
}

export function createNamed(site: Site, collection: CollectionName, name: string, fields: JsonObject = {}): string {
  return site.set.create(collection, name, { name: site.text(name), ...fields });
}

export function once(site: Site, key: string, make: () => string): string {
  const id = site.made.get(key) ?? make();
  site.made.set(key, id);
  return id;
}

export function is(form: RecordForm, id: string, value: boolean | number = true): Condition {
  return { address: addressOf(form, id), op: '==', value };
}

export function some(form: RecordForm, id: string): Condition {
  return { address: addressOf(form, id), op: '>=', value: 1 };
}

export function sets(form: RecordForm, id: string, value: boolean | number = true): Effect {
  return { address: addressOf(form, id), op: 'set', value };
}

export function adds(form: RecordForm, id: string, value: number): Effect {
  return { address: addressOf(form, id), op: 'add', value };
}
