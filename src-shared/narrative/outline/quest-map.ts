import { memoize } from '../../change/memo';
import { MultiMap, reach } from '../../change/multimap';
import { addressOf, questOf } from '../../data/address';
import type { Game } from '../../data/game';
import type { StoryEvent } from '../graph/event';
import { canHold, canMakeTrue } from '../graph/influence';
import { causeOf, followed, needsNoCause, needsOf } from '../graph/needs';
import { isFollowed, isShared, questsMoved } from '../graph/search';
import { type StoryIndex, storyIndex } from '../graph/story-index';
import { inStoryOrder } from '../story-order';
import { rolesOfEvent } from './roles';
import type { Link } from './rows';

/** Quests that are tied together, each after those that open it. */
export interface QuestGroup {
  readonly quests: readonly string[];
  readonly links: readonly Link[];
}

/** The quests that a start of this one waits for: by their state or journal, or through what their events alone do. */
function openersOf(index: StoryIndex, quest: string): string[] {
  const { game } = index;
  const state = addressOf('quests.*.state', quest);
  const needsItself = (event: StoryEvent): boolean =>
    !canHold(game, causeOf(index, event).requires, { address: state, op: '==', value: 0 }) ||
    needsOf(index, event).some(
      (need) => !needsNoCause(index, need) && need.comparisons.every(({ address }) => questOf(address) === quest),
    );
  const starts = index.writers
    .get(state)
    .filter((event) => rolesOfEvent(event, quest).includes('starts') && !needsItself(event));
  const openers = new Set<string>();
  reach(starts, (event) => {
    const moved = questsMoved(event).filter((other) => other !== quest);
    if (!starts.includes(event) && (moved.length > 0 || needsItself(event))) {
      for (const other of moved) openers.add(other);
      return [];
    }
    const wanted = needsOf(index, event).flatMap((need) => (needsNoCause(index, need) ? [] : need.comparisons));
    for (const { address } of wanted) openers.add(questOf(address) ?? quest);
    const causes = wanted
      .filter(
        ({ address }) => questOf(address) === undefined && isFollowed(index, address) && !isShared(index, address),
      )
      .flatMap((condition) =>
        index.writers.get(condition.address).filter((other) => canMakeTrue(game, causeOf(index, other), condition)),
      );
    return [...causes, ...followed(index, event)];
  });
  return [...openers].filter((other) => other !== quest && game.quests.has(other));
}

/** Which quest opens which: the largest group first, and last a group of all those that stand alone. */
export const questGroups: (game: Game) => readonly QuestGroup[] = memoize((game: Game) => {
  const [index, quests] = [storyIndex(game), [...game.quests.keys()]];
  const all = quests.flatMap((to) => openersOf(index, to).map((from) => ({ from, to })));
  const neighbours = new MultiMap<string>();
  for (const { from, to } of all) {
    neighbours.add(from, to);
    neighbours.add(to, from);
  }
  const groups: QuestGroup[] = [];
  for (const quest of quests.filter((id) => neighbours.has(id))) {
    if (groups.some((group) => group.quests.includes(quest))) continue;
    const members = reach([quest], (id) => neighbours.get(id));
    const links = all.filter(({ to }) => members.has(to));
    const order = inStoryOrder(
      quests.filter((id) => members.has(id)),
      links,
    );
    groups.push({ quests: order, links: links.filter(({ from, to }) => order.indexOf(from) < order.indexOf(to)) });
  }
  const alone = quests.filter((id) => !neighbours.has(id));
  return [
    ...groups.sort((a, b) => b.quests.length - a.quests.length),
    ...(alone.length > 0 ? [{ quests: alone, links: [] }] : []),
  ];
});
