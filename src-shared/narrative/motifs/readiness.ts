import { isAvailable } from '../../data/format';
import type { Game } from '../../data/game';
import { parseRecordRef } from '../../data/names';
import { inBoth, type Phrase, phrase } from '../../messages/language';
import { readScript } from '../../script/read-script';
import type { Idea } from '../plan';
import type { Plan } from '../read-plan';
import { meaningOf } from '../writing/entries';
import { entriesOfIdea, entriesOfSet } from '../writing/invented';
import { ASK_NAMES, MOTIFS, missingFrom } from './motifs';
import { has } from './records';
import type { DoneRecord } from './ways';

/** An idea cannot be sent before the idea that it follows: its condition could never become true. */
export function afterUnbuilt(plan: Plan, parent: string): Phrase {
  const title = plan.ideas.get(parent)?.title ?? plan.events.get(parent)?.ref.was ?? '';
  return phrase(
    `It comes after “${title}”, which has to be ready first.`,
    `Elle suit « ${title} », qui doit être prête d’abord.`,
  );
}

/** For an idea sent by release 0.1, which stored no sendings: its record, if the game still has it. Such an idea is not revised. */
export function sentDoneRecord(game: Game, idea: Idea | undefined): DoneRecord | undefined {
  const [done] = idea?.sent_as ?? [];
  return done && has(game.data, parseRecordRef(done)) ? done : undefined;
}

/** Why an idea cannot go to the draft as it is. */
export function obstacleTo(game: Game, plan: Plan, key: string, idea: Idea, parents: number): Phrase | undefined {
  if (idea.needs_engine) return phrase('It needs engine work.', 'Elle est à implémenter dans le moteur.');
  if (!idea.motif) return phrase('It has no motif yet.', 'Elle n’a pas encore de motif.');
  if (!isAvailable(MOTIFS[idea.motif.kind], game.format))
    return phrase('Its motif has no meaning in this world.', 'Son motif n’a pas de sens dans ce monde.');
  const missing = missingFrom(idea, parents);
  if (missing.length > 0)
    return inBoth(
      (t) =>
        `${t('Its motif still needs:', 'Il manque à son motif :')} ${missing.map((ask) => t(ASK_NAMES[ask])).join(', ')}.`,
    );
  const [error] = idea.script ? readScript(idea.script, { data: game.data, language: 'en', languages: [] }).errors : [];
  if (error)
    return inBoth(
      (t) => `${t(`What is said, line ${error.line}:`, `Ce qui se dit, ligne ${error.line} :`)} ${t(error.words)}`,
    );
  const entries = entriesOfIdea(key, idea).flatMap((use) => [use, ...entriesOfSet(plan, use.entry.reward_set ?? '')]);
  const lost = entries.find(({ field, entry }) => meaningOf(game, field, entry).is === 'vanished')?.entry.text;
  return lost === undefined
    ? undefined
    : phrase(`“${lost}” no longer fits the game.`, `« ${lost} » ne correspond plus au jeu.`);
}
