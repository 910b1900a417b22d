import { QuestState, questOf } from '../../data/address';
import type { Board, BoardCard } from '../board/board';
import { isReward } from '../board/event-words';
import type { Change, StoryEvent } from '../graph/event';
import type { Idea } from '../plan';

export type Role = NonNullable<Idea['outcome']>;

const ROLES = new Map<number, Role>([
  [QuestState.inProgress, 'starts'],
  [QuestState.succeeded, 'succeeds'],
  [QuestState.failed, 'fails'],
]);

export function movesOf(event: StoryEvent, quest: string | undefined): Change[] {
  return event.changes.filter(({ effect }) => quest !== undefined && questOf(effect.address) === quest);
}

/** What an event can do to a quest's state. */
export function rolesOfEvent(event: StoryEvent, quest: string | undefined): Role[] {
  const states = movesOf(event, quest).filter(({ effect }) => effect.address.endsWith('.state'));
  return [...new Set(states.flatMap(({ effect }) => ROLES.get(Number(effect.value)) ?? []))];
}

/** Many games set a quest in progress at each of its entries. Only a card that can come before the quest starts it. */
export function rolesOf({ story }: Board, card: BoardCard): Role[] {
  if (card.kind !== 'event') return card.kind === 'idea' && card.outcome ? [card.outcome] : [];
  return rolesOfEvent(card.card.event, story?.quest).filter(
    (role) => role !== 'starts' || card.card.stage === 'before',
  );
}

export function rewardsOf(card: BoardCard): Change[] {
  return card.kind === 'event' ? card.card.event.changes.filter((change) => !change.implicit && isReward(change)) : [];
}

/** How much a card counts in an outline. The lightest are folded into their neighbours first. */
export const Weight = { noChange: 0, change: 1, journalOrReward: 2, neverFolded: 3 } as const;

export function weightOf(board: Board, card: BoardCard): number {
  if (card.kind !== 'event' || rolesOf(board, card).length > 0) return Weight.neverFolded;
  const { event } = card.card;
  if (movesOf(event, board.story?.quest).length > 0 || rewardsOf(card).length > 0) return Weight.journalOrReward;
  return event.kind === 'defeated' || event.changes.some(({ implicit }) => !implicit) ? Weight.change : Weight.noChange;
}
