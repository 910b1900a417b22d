import { MultiMap } from '../../change/multimap';
import { addressOf, applied, QuestState } from '../../data/address';
import type { Condition } from '../../data/schema/rules';
import { type Change, type StoryEvent, sureConditions } from './event';
import { canMakeTrue, lowestValue } from './influence';
import { causeOf, followed, needsNoCause, needsOf } from './needs';
import { isFollowed } from './search';
import { eventsNamed, type StoryIndex } from './story-index';

/** How far a quest has got, as one number: these three, or a stage from 0. */
export const NO_PROGRESS = -1;
export const SUCCEEDED = 1e9;
export const FAILED = SUCCEEDED + 1;

export interface Progress {
  readonly rank: number;
  /** The event that it has to wait for, where its own conditions would let it happen sooner. */
  readonly after?: StoryEvent;
}

interface Source {
  readonly event: StoryEvent;
  /** The value that is wanted of it, if any: the choice that writes it may move the quest too. */
  readonly address?: string;
}

function rankOf(state: number, stage: number): number {
  if (state >= 2) return state === 2 ? SUCCEEDED : FAILED;
  return state === 1 || stage > 0 ? stage : NO_PROGRESS;
}

/** The earliest point of a quest at which these conditions can hold. */
function earliestRank(index: StoryIndex, quest: string, conditions: readonly Condition[]): number {
  const lowest = (form: 'quests.*.state' | 'quests.*.stage'): number =>
    lowestValue(index.game, conditions, addressOf(form, quest));
  return rankOf(lowest('quests.*.state'), lowest('quests.*.stage'));
}

function rankLeft(index: StoryIndex, quest: string, rank: number, { event, address }: Source): number {
  const wanted = event.changes.filter(({ effect }) => effect.address === address);
  const after = (branch: Change['branch']): number => {
    let state = rank >= SUCCEEDED ? 2 : Math.min(rank + 1, 1);
    let stage = rank >= SUCCEEDED ? 0 : Math.max(rank, 0);
    for (const change of event.changes) {
      // An outcome's guarded effects all count: such a guard usually only stops the stage from going down.
      if (change.branch !== undefined && change.branch !== branch && event.kind !== 'outcome') continue;
      const { effect } = change;
      if (effect.address === addressOf('quests.*.state', quest))
        state = applied(effect, state, { min: 0, max: QuestState.failed });
      if (effect.address === addressOf('quests.*.stage', quest))
        stage = applied(effect, stage, { min: 0, max: index.game.quests.get(quest)?.stages?.length ?? 0 });
    }
    return Math.max(rank, rankOf(state, stage));
  };
  return wanted.length === 0 ? after(undefined) : Math.min(...wanted.map(({ branch }) => after(branch)));
}

/** For each thing that an event waits for, the events of which any one provides it. */
export function sourcesOf(index: StoryIndex, event: StoryEvent, board: ReadonlySet<StoryEvent>): Source[][] {
  const ofNeeds = needsOf(index, event)
    .filter((need) => !needsNoCause(index, need))
    .map(({ comparisons }) =>
      comparisons.flatMap((condition) =>
        (isFollowed(index, condition.address) ? index.writers.get(condition.address) : [])
          .filter(
            (other) => board.has(other) && other !== event && canMakeTrue(index.game, causeOf(index, other), condition),
          )
          .map((other) => ({ event: other, address: condition.address })),
      ),
    );
  const canCall = new Set(followed(index, event));
  const ofPlaces = event.places.map((ids) =>
    eventsNamed(index, ids)
      .filter((place) => place.kind !== 'trigger' || canCall.has(place))
      .map((place) => ({ event: place })),
  );
  return [...ofNeeds, ...ofPlaces].filter((sources) => sources.length > 0);
}

/** The earliest point of the quest at which each event can happen. */
export function progressOf(index: StoryIndex, events: readonly StoryEvent[], quest: string): Map<StoryEvent, Progress> {
  const board = new Set(events);
  const floor = (event: StoryEvent): number => earliestRank(index, quest, sureConditions(needsOf(index, event)));
  const sources = new Map(events.map((event) => [event, sourcesOf(index, event, board)]));
  const waiting = new MultiMap<StoryEvent>();
  for (const [event, groups] of sources) for (const source of groups.flat()) waiting.add(source.event.id, event);

  const progress = new Map<StoryEvent, Progress>();
  // What nothing can start, such as two events that wait for each other, is placed by the causes that it does have.
  const stranded = new Set<StoryEvent>();
  const evaluate = (event: StoryEvent): Progress | undefined => {
    let latest: Progress = { rank: floor(event) };
    for (const group of sources.get(event) ?? []) {
      let earliest: Progress | undefined;
      for (const source of group) {
        const from = board.has(source.event) ? progress.get(source.event)?.rank : floor(source.event);
        const rank = from === undefined ? Infinity : rankLeft(index, quest, from, source);
        if (rank < (earliest?.rank ?? Infinity)) earliest = { rank, after: source.event };
      }
      if (!earliest && !stranded.has(event)) return undefined;
      if (earliest && earliest.rank > latest.rank) latest = earliest;
    }
    return latest;
  };
  const settle = (first: readonly StoryEvent[]): void => {
    const queue = new Set(first);
    for (const event of queue) {
      queue.delete(event);
      const found = evaluate(event);
      if (!found || found.rank >= (progress.get(event)?.rank ?? Infinity)) continue;
      progress.set(event, found);
      for (const next of waiting.get(event.id)) queue.add(next);
    }
  };
  settle(events);
  for (const event of events) {
    if (progress.has(event)) continue;
    stranded.add(event);
    settle([event]);
  }
  return progress;
}
