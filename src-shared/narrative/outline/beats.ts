import { MultiMap, reach } from '../../change/multimap';
import type { Game } from '../../data/game';
import type { Board, BoardCard } from '../board/board';
import { inStoryOrder } from '../story-order';
import { journalOutline, MOST_BOXES } from './journal-outline';
import { rolesOf, Weight, weightOf } from './roles';

/** Cards that follow one another, told as one. */
export interface Beat {
  /** That of its main card. */
  readonly id: string;
  readonly main: BoardCard;
  /** In the order of the story, the main one among them. */
  readonly cards: readonly BoardCard[];
  /** Where a quest is told by its journal: the entries that it stands for, and whether it is the first that starts the quest. */
  readonly journal?: { readonly entries: readonly number[]; readonly isStart: boolean };
}

export interface BeatArrow {
  readonly from: string;
  readonly to: string;
  readonly isProposed: boolean;
}

export interface Outline {
  /** Each after those that lead to it. */
  readonly beats: readonly Beat[];
  readonly arrows: readonly BeatArrow[];
  /** Cards that belong to no beat, such as remarks about the quest. */
  readonly asides: readonly BoardCard[];
}

/** What a window shows without scrolling. Chains are folded harder until the outline is no deeper. */
const MOST_ROWS = 8;

/** A graph without cycles, whose groups of cards can be merged. A group is named after one of its cards. */
class Groups {
  readonly members: Map<string, BoardCard[]>;
  private readonly next = new Map<string, Set<string>>();

  constructor(
    private readonly board: Board,
    private readonly order: ReadonlyMap<string, number>,
  ) {
    this.members = new Map([...order.keys()].map((id) => [id, [board.cards.get(id) ?? []].flat()]));
    for (const id of order.keys()) this.next.set(id, new Set());
    const isForward = ({ from, to }: { from: string; to: string }): boolean => this.rank(from) < this.rank(to);
    for (const { from, to } of board.arrows.filter(isForward)) this.next.get(from)?.add(to);
    this.dropShortcuts();
  }

  rank(id: string): number {
    return this.order.get(id) ?? 0;
  }

  children(id: string): string[] {
    return [...(this.next.get(id) ?? [])];
  }

  parents(id: string): string[] {
    return [...this.next].flatMap(([other, children]) => (children.has(id) ? other : []));
  }

  weight(id: string): number {
    return Math.max(Weight.noChange, ...(this.members.get(id) ?? []).map((card) => weightOf(this.board, card)));
  }

  /** An arrow that a longer way implies says nothing more. */
  private dropShortcuts(): void {
    for (const [id, children] of this.next) {
      const grandchildren = this.children(id).flatMap((child) => this.children(child));
      for (const far of reach(grandchildren, (other) => this.children(other))) children.delete(far);
    }
  }

  /** Puts a group's cards in its only parent or its only child, which takes over its arrows. */
  merge(id: string, into: string): void {
    this.members.get(into)?.push(...(this.members.get(id) ?? []));
    for (const child of this.children(id)) if (child !== into) this.next.get(into)?.add(child);
    for (const parent of this.parents(id)) {
      this.next.get(parent)?.delete(id);
      if (parent !== into) this.next.get(parent)?.add(into);
    }
    this.members.delete(id);
    this.next.delete(id);
  }

  cut(from: string, to: string): void {
    this.next.get(from)?.delete(to);
  }

  /** Merges for as long as `target` names where some group goes. */
  fold(target: (id: string) => string | undefined): void {
    for (let hasMerged = true; hasMerged; this.dropShortcuts()) {
      hasMerged = false;
      for (const id of [...this.members.keys()]) {
        const into = target(id);
        if (into !== undefined) this.merge(id, into);
        hasMerged ||= into !== undefined;
      }
    }
  }

  /** In the order of the story. */
  sorted(): string[] {
    const links = [...this.next].flatMap(([from, children]) => [...children].map((to) => ({ from, to })));
    return inStoryOrder([...this.members.keys()], links);
  }

  depth(): number {
    const rows = new Map<string, number>();
    for (const id of this.sorted())
      for (const child of this.children(id)) rows.set(child, Math.max(rows.get(child) ?? 0, (rows.get(id) ?? 0) + 1));
    return Math.max(0, ...rows.values()) + 1;
  }
}

const only = (ids: readonly string[]): string | undefined => (ids.length === 1 ? ids[0] : undefined);

/** The real cards from left to right, with each idea after what leads to it. */
function orderOf({ cards, arrows, story }: Board): Map<string, number> {
  const real = story?.cards.map(({ id }) => id) ?? [];
  const forward = arrows.filter(({ isReturn }) => !isReturn);
  return new Map(inStoryOrder([...new Set([...real, ...cards.keys()])], forward).map((id, rank) => [id, rank]));
}

/** The board with its chains folded, so that what is left is where the story starts, forks, ends and gives. */
function foldChains(board: Board, order: ReadonlyMap<string, number>): Outline {
  const groups = new Groups(board, order);
  const isQuiet = (id: string): boolean => groups.weight(id) === Weight.noChange;
  // A card that changes nothing joins its parent if it has no child, or its child if it has just one.
  groups.fold((id) => (isQuiet(id) && groups.children(id).length === 0 ? groups.parents(id).at(-1) : undefined));
  groups.fold((id) => (isQuiet(id) ? only(groups.children(id)) : undefined));
  // A card that only opens a conversation joins its first outcome, since each outcome already names the speaker.
  const isOutcome = (id: string): boolean => {
    const card = board.cards.get(id);
    return card?.kind === 'event' && card.card.event.kind === 'outcome';
  };
  for (const id of groups.sorted()) {
    const [first, ...others] = groups.children(id);
    if (first === undefined || !isQuiet(id) || groups.parents(id).length > 0 || ![first, ...others].every(isOutcome))
      continue;
    for (const other of others) groups.cut(id, other);
    groups.merge(id, first);
  }
  for (const heaviest of [Weight.change, Weight.journalOrReward]) {
    const isLight = (id: string): boolean => groups.weight(id) <= heaviest;
    const chainAfter = (id: string): string | undefined => {
      const child = only(groups.children(id));
      return child !== undefined && groups.parents(child).length === 1 && isLight(id) ? child : undefined;
    };
    for (const id of groups.sorted().toReversed()) {
      const child = chainAfter(id);
      if (child !== undefined && groups.depth() > MOST_ROWS) groups.merge(id, child);
    }
  }

  const isAside = (id: string): boolean => isQuiet(id) && groups.children(id).length === 0;
  const kept = groups.sorted().filter((id) => !isAside(id));
  const beats = new Map(
    kept.flatMap((id) => {
      const cards = (groups.members.get(id) ?? []).toSorted((a, b) => groups.rank(a.id) - groups.rank(b.id));
      const main = isQuiet(id)
        ? board.cards.get(id)
        : cards.findLast((card) => weightOf(board, card) === groups.weight(id));
      return main ? [[id, { id: main.id, main, cards }] as const] : [];
    }),
  );
  const proposed = new MultiMap<string>();
  for (const { kind, from, to } of board.arrows) if (kind === 'proposed') proposed.add(to, from);
  const arrows = [...beats].flatMap(([id, from]) =>
    groups.children(id).flatMap((child) => {
      const to = beats.get(child);
      return to ? { from: from.id, to: to.id, isProposed: proposed.has(to.id) } : [];
    }),
  );
  const asides = groups.sorted().flatMap((id) => (isAside(id) ? (groups.members.get(id) ?? []) : []));
  return { beats: [...beats.values()], arrows, asides };
}

/** A board with more cards, or an outline with more boxes, is told by its journal alone. */
const MOST_FOR_CHAINS = { cards: 80, boxes: 16 } as const;

/** What a scene does to some value, and neither to the quest nor for the player. */
function isBookkeeping(board: Board, card: BoardCard): boolean {
  return card.kind === 'event' && card.card.event.kind === 'outcome' && weightOf(board, card) <= Weight.change;
}

export function outlineOf(game: Game, board: Board): Outline {
  const order = orderOf(board);
  const chains = board.cards.size <= MOST_FOR_CHAINS.cards ? foldChains(board, order) : undefined;
  if (
    chains &&
    chains.beats.length <= MOST_FOR_CHAINS.boxes &&
    !chains.beats.some(({ main }) => isBookkeeping(board, main))
  )
    return chains;
  const { boxes, links, asides } = journalOutline(game, board, order);
  if (boxes.length === 0 && chains && chains.beats.length <= MOST_BOXES) return chains;
  const start = boxes.find(({ cards }) => cards.some((card) => rolesOf(board, card).includes('starts')));
  const beats = boxes.map((box) => {
    const { main, cards, entries } = box;
    return { id: main.id, main, cards, journal: { entries, isStart: box === start || main.kind !== 'event' } };
  });
  const isProposed = (id: string): boolean => board.arrows.some(({ kind, to }) => kind === 'proposed' && to === id);
  return { beats, arrows: links.map((link) => ({ ...link, isProposed: isProposed(link.to) })), asides };
}
