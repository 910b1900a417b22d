import { addressOf, holds, parseAddress } from '../../data/address';
import type { Condition } from '../../data/schema/rules';
import { comparisonsOf, satisfies } from '../../story/guards';
import type { Gate } from '../../story/rules';
import type { StoryEvent } from './event';
import { type Cause, canHold, canHoldAfter, canMakeTrue, lowestValue, moves } from './influence';
import { causeOf } from './needs';
import { type Progress, SUCCEEDED } from './stages';
import type { StoryIndex } from './story-index';

/** Each event as a cause, knowing how far the quest has got by the time that it can happen. */
export function causesInContext(
  index: StoryIndex,
  events: readonly StoryEvent[],
  quest: string | undefined,
  progress: ReadonlyMap<StoryEvent, Progress>,
): Map<StoryEvent, Cause> {
  const state = addressOf('quests.*.state', quest ?? '');
  const stage = addressOf('quests.*.stage', quest ?? '');
  const started: Condition = { address: state, op: '>=', value: 1 };
  const rankOf = (event: StoryEvent): number => progress.get(event)?.rank ?? -1;
  const starters = index.writers.get(state).filter((event) => canMakeTrue(index.game, causeOf(index, event), started));
  const startsAt = Math.min(...starters.map(rankOf));
  return new Map(
    events.map((event) => {
      const { requires, changes } = causeOf(index, event);
      const rank = rankOf(event);
      const reached: Condition[] = rank > startsAt ? [started] : [];
      if (rank >= SUCCEEDED) reached.push({ address: state, op: '>=', value: 2 });
      else if (rank > 0) reached.push({ address: stage, op: '>=', value: rank });
      // A quest that has not started has no journal entry yet.
      else if (!canHold(index.game, requires, started)) reached.push({ address: stage, op: '==', value: 0 });
      return [
        event,
        { requires: [...requires, ...reached.filter((known) => canHold(index.game, requires, known))], changes },
      ];
    }),
  );
}

/**
 * Whether a cause can turn a condition from true to false. Moving a quest on to a point short of the one that the
 * condition asks for does not count, nor does raising its stage from a point before that one.
 */
export function blocks({ game }: StoryIndex, cause: Cause, condition: Condition): boolean {
  const spoiling = moves(game, cause, condition).filter(
    ([before, after]) => holds(condition, before) && !holds(condition, after),
  );
  if (spoiling.length === 0) return false;
  const form = parseAddress(condition.address)?.form;
  if (form !== 'quests.*.state' && form !== 'quests.*.stage') return true;
  const wanted = lowestValue(game, [condition], condition.address);
  const from = lowestValue(game, cause.requires, condition.address);
  const adds = cause.changes.every(
    ({ effect }) => effect.address !== condition.address || (effect.op === 'add' && Number(effect.value) > 0),
  );
  const endsQuest = (after: number): boolean => form === 'quests.*.state' && after >= 2;
  const movesTowards = (after: number): boolean =>
    adds ? from < wanted : after >= Math.max(from, 1) && after < wanted && !endsQuest(after);
  return spoiling.some(([, after]) => !movesTowards(after));
}

export interface Openings {
  readonly opens: readonly Gate[];
  readonly closes: readonly Gate[];
}

export function openingsOf(index: StoryIndex, cause: Cause): Openings {
  const { game } = index;
  const opens: Gate[] = [];
  const closes: Gate[] = [];
  for (const gate of new Set(cause.changes.flatMap(({ effect }) => index.gates.get(effect.address)))) {
    const { tests, inverted } = gate;
    const conditions = comparisonsOf(tests);
    const all = (isTrue: (condition: Condition) => boolean): boolean =>
      tests.every((test) => satisfies(test, isTrue, true));
    const fulfils = conditions.some((c) => canMakeTrue(game, cause, c)) && all((c) => canHoldAfter(game, cause, c));
    const spoils = conditions.some((c) => blocks(index, cause, c)) && all((c) => canHold(game, cause.requires, c));
    if (fulfils) (inverted ? closes : opens).push(gate);
    if (spoils) (inverted ? opens : closes).push(gate);
  }
  return { opens, closes };
}
