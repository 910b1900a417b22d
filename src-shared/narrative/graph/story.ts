import { memoize } from '../../change/memo';
import { MultiMap, reach } from '../../change/multimap';
import { addressOf } from '../../data/address';
import type { Game } from '../../data/game';
import type { RecordRef } from '../../data/names';
import { Failure } from '../../messages/failure';
import { phrase } from '../../messages/language';
import { blockersOf, fold, type Parent, parentsOf } from './arrows';
import { causesInContext, type Openings, openingsOf } from './consequences';
import { isAutomatic, type Need, type StoryEvent } from './event';
import { canHold } from './influence';
import { causeOf, needsOf } from './needs';
import { columnsOf } from './order';
import { type Found, findStory, questAddresses } from './search';
import { FAILED, NO_PROGRESS, type Progress, progressOf, SUCCEEDED, sourcesOf } from './stages';
import { type StoryIndex, storyIndex } from './story-index';

export type QuestPhase = 'before' | number | 'succeeded' | 'failed' | 'off_plot';

export interface Card extends Openings {
  readonly id: string;
  readonly event: StoryEvent;
  readonly column: number;
  /** Null on a board that has no quest. */
  readonly stage: QuestPhase | null;
  /** The event that holds it back to that stage, if it is not its own conditions. */
  readonly after: StoryEvent | undefined;
  readonly needs: readonly Need[];
  readonly foldedBy: ReadonlyMap<Need, StoryEvent>;
  readonly blockedBy: readonly StoryEvent[];
}

export interface Arrow {
  readonly from: string;
  readonly to: string;
  readonly kind: 'enables' | 'then';
  readonly brings: readonly Need[];
}

export interface Story extends Omit<Found, 'events'> {
  /** From left to right. */
  readonly cards: readonly Card[];
  readonly arrows: readonly Arrow[];
}

const OFF_PLOT = FAILED + 1;
const STAGE_NAMES = new Map<number, QuestPhase>([
  [NO_PROGRESS, 'before'],
  [SUCCEEDED, 'succeeded'],
  [FAILED, 'failed'],
  [OFF_PLOT, 'off_plot'],
]);

/** The events that lead to the quest moving, and those that can only happen while it is unknown. */
function preludeOf(
  index: StoryIndex,
  quest: string,
  parents: ReadonlyMap<StoryEvent, readonly Parent[]>,
): Set<StoryEvent> {
  const state = addressOf('quests.*.state', quest);
  const movers = questAddresses(index, quest).flatMap((address) => index.writers.get(address));
  const leading = reach(movers, (event) => (parents.get(event) ?? []).map((parent) => parent.event));
  for (const event of parents.keys()) {
    if (!canHold(index.game, causeOf(index, event).requires, { address: state, op: '>=', value: 1 }))
      leading.add(event);
  }
  return leading;
}

function buildStory(index: StoryIndex, { events, quest, linkedQuests }: Found): Story {
  const board = new Set(events);
  const progress = quest === undefined ? new Map<StoryEvent, Progress>() : progressOf(index, events, quest);
  const causes = causesInContext(index, events, quest, progress);
  const earliest = (event: StoryEvent): number => progress.get(event)?.rank ?? NO_PROGRESS;
  const allParents = new Map(events.map((event) => [event, parentsOf(index, event, causes)]));
  const goingForward = (rankOf: (event: StoryEvent) => number): Map<StoryEvent, Parent[]> =>
    new Map(
      [...allParents].map(([child, parents]) => [
        child,
        parents
          .map((parent) => (earliest(parent.event) > rankOf(child) ? { ...parent, brings: [] } : parent))
          .filter(({ isPlace, brings }) => isPlace || brings.length > 0),
      ]),
    );

  const prelude = quest === undefined ? board : preludeOf(index, quest, goingForward(earliest));
  const rankOf = (event: StoryEvent): number =>
    earliest(event) === NO_PROGRESS && !prelude.has(event) ? OFF_PLOT : earliest(event);
  const parents = goingForward(rankOf);

  const byRank = new MultiMap<StoryEvent>();
  for (const event of events.toSorted((a, b) => rankOf(a) - rankOf(b))) byRank.add(String(rankOf(event)), event);
  const columns = byRank.entries().flatMap(([, stage]) =>
    columnsOf(stage, {
      parentsOf: (event) => (parents.get(event) ?? []).map((parent) => parent.event),
      isAutomatic,
      canHappen: (event, pending) =>
        sourcesOf(index, event, board).every((group) =>
          group.some((source) => !pending.has(source.event) && earliest(source.event) <= earliest(event)),
        ),
    }),
  );
  const columnOf = new Map(columns.flatMap((column, i) => column.map((event) => [event, i] as const)));

  const arrows: Arrow[] = [];
  const cards = [...columnOf].map(([event, column]): Card => {
    const folding = fold(
      index,
      event,
      parents.get(event) ?? [],
      (parent) => causeOf(index, parent),
      (other) => columnOf.get(other) ?? 0,
    );
    for (const { event: parent, isPlace, brings } of folding.parents) {
      if (isPlace) arrows.push({ from: parent.id, to: event.id, kind: 'then', brings: [] });
      if (brings.length > 0) arrows.push({ from: parent.id, to: event.id, kind: 'enables', brings });
    }
    return {
      id: event.id,
      event,
      column,
      stage: quest === undefined ? null : (STAGE_NAMES.get(rankOf(event)) ?? rankOf(event)),
      after: progress.get(event)?.after,
      needs: needsOf(index, event),
      foldedBy: folding.foldedBy,
      blockedBy: blockersOf(index, event, causes),
      ...openingsOf(index, causes.get(event) ?? causeOf(index, event)),
    };
  });
  return { quest, linkedQuests, cards, arrows };
}

const storiesOf = memoize((_: Game) => new Map<string, Story>());

export function hasStory(game: Game, { collection, id }: RecordRef): boolean {
  return (collection === 'quests' || collection === 'characters') && game[collection].has(id);
}

/** The board of a quest or a character, found from the data alone. */
export function storyOf(game: Game, subject: RecordRef): Story {
  const key = `${subject.collection}:${subject.id}`;
  if (!hasStory(game, subject)) {
    throw new Failure(
      'unknown_story',
      phrase(
        `“${key}” is not a quest or a character of the published game. Write quests:ID or characters:ID.`,
        `« ${key} » n’est ni une quête ni un personnage du jeu publié. Écrivez quests:ID ou characters:ID.`,
      ),
    );
  }
  const index = storyIndex(game);
  const story = storiesOf(game).get(key) ?? buildStory(index, findStory(index, subject));
  storiesOf(game).set(key, story);
  return story;
}

/** The card of an event seen on its own, as when it is pinned to an intrigue. */
export function loneCard(game: Game, event: StoryEvent): Card {
  const index = storyIndex(game);
  const alone = { column: 0, stage: null, after: undefined, foldedBy: new Map(), blockedBy: [] };
  return { id: event.id, event, needs: needsOf(index, event), ...alone, ...openingsOf(index, causeOf(index, event)) };
}
