import { groupBy, MultiMap, reach } from '../../change/multimap';
import { parseAddress } from '../../data/address';
import type { Game } from '../../data/game';
import type { Board, BoardCard } from '../board/board';
import { movesOf, rolesOf } from './roles';
import type { Link } from './rows';

export const MOST_BOXES = 25;
/** More arrows into one box cannot be followed by eye. Those from the nearest boxes stay, and the cards have them all. */
const MOST_PARENTS = 2;

/** The number, from 1, of the last entry of the quest's journal that a card writes. */
export function entryOf(game: Game, { story }: Board, card: BoardCard): number | undefined {
  const stages = game.quests.get(story?.quest ?? '')?.stages ?? [];
  return (card.kind === 'event' ? movesOf(card.card.event, story?.quest) : [])
    .map(({ effect: { address, op, value } }) => {
      const { form, entry } = parseAddress(address) ?? {};
      if (!value || op !== 'set') return 0;
      return form === 'quests.*.stage'
        ? Number(value)
        : stages.findIndex(({ id }) => entry !== undefined && id === entry) + 1;
    })
    .findLast((entry) => entry > 0);
}

/** Cards that say the same thing in the journal, or in a few entries that follow one another. */
export interface JournalBox {
  readonly main: BoardCard;
  readonly cards: BoardCard[];
  readonly entries: number[];
  /** Only boxes of one kind go together: the same ending, or none. */
  readonly kind: string;
}

export interface JournalOutline {
  /** In the journal's order. */
  readonly boxes: readonly JournalBox[];
  readonly links: readonly Link[];
  readonly asides: readonly BoardCard[];
}

/** A box for each entry and each ending, in the journal's order. */
function boxesOf(game: Game, board: Board, cards: readonly BoardCard[]): JournalBox[] {
  const boxes = new Map<string, JournalBox & { readonly place: number }>();
  for (const card of cards) {
    const roles = rolesOf(board, card);
    const entry = entryOf(game, board, card);
    if (card.kind !== 'event' || (entry === undefined && roles.length === 0)) continue;
    const kind = roles.filter((role) => role !== 'starts').join();
    const place = entry ?? (kind ? Number.MAX_SAFE_INTEGER : 0);
    const box = boxes.get(`${place} ${kind}`) ?? { main: card, cards: [], entries: entry ? [entry] : [], kind, place };
    box.cards.push(card);
    boxes.set(`${place} ${kind}`, box);
  }
  return [...boxes.values()].sort((a, b) => a.place - b.place);
}

/** Joins the smallest neighbours until few enough are left. Endings are joined last. */
function joinNeighbours(boxes: JournalBox[], most: number): void {
  while (boxes.length > most) {
    const pairs = boxes.flatMap((box, index) => {
      const next = boxes.findIndex((other, rank) => rank > index && other.kind === box.kind);
      const size = box.entries.length + (boxes[next]?.entries.length ?? 0);
      return next < 0 ? [] : { box, next, cost: size + (box.kind ? 4 : 0) + (next > index + 1 ? 8 : 0) };
    });
    const [pair] = pairs.sort((a, b) => a.cost - b.cost);
    const [folded] = pair ? boxes.splice(pair.next, 1) : [];
    if (!pair || !folded) return;
    pair.box.cards.push(...folded.cards);
    pair.box.entries.push(...folded.entries);
  }
}

/** The links that no longer way implies. */
function reduced(links: readonly Link[]): Link[] {
  const next = new MultiMap<string>();
  for (const { from, to } of links) next.add(from, to);
  return next.entries().flatMap(([from, children]) => {
    const far = reach(
      children.flatMap((child) => next.get(child)),
      (id) => next.get(id),
    );
    return [...new Set(children)].filter((to) => !far.has(to)).map((to) => ({ from, to }));
  });
}

/** A quest told by its journal, its endings and the ideas. Any other card goes with the nearest that it leads to, or follows. */
export function journalOutline(game: Game, board: Board, order: ReadonlyMap<string, number>): JournalOutline {
  const rank = (id: string): number => order.get(id) ?? 0;
  const cards = [...order.keys()].flatMap((id) => board.cards.get(id) ?? []);
  const parents = new MultiMap<string>();
  const children = new MultiMap<string>();
  for (const { from, to } of board.arrows.filter((arrow) => rank(arrow.from) < rank(arrow.to))) {
    parents.add(to, from);
    children.add(from, to);
  }
  const boxes = boxesOf(game, board, cards);
  joinNeighbours(boxes, MOST_BOXES);
  const owners = new Map(boxes.flatMap((box) => box.cards.map(({ id }) => [id, box] as const)));
  const nearest = (id: string, side: MultiMap<string>): JournalBox[] =>
    [...reach(side.get(id), (one) => (owners.has(one) ? [] : side.get(one)))].flatMap((one) => owners.get(one) ?? []);
  for (const card of cards.filter(({ kind }) => kind !== 'event')) {
    const box = { main: card, cards: [card], entries: [], kind: '' };
    const after = nearest(card.id, parents).map((parent) => boxes.indexOf(parent) + 1);
    boxes.splice(after.length > 0 ? Math.max(...after) : boxes.length, 0, box);
    owners.set(card.id, box);
  }
  const places = new Map(boxes.map(({ main }, place) => [main.id, place]));
  const placeOf = (id: string): number => places.get(id) ?? 0;
  const all = [...owners].flatMap(([id, to]) =>
    nearest(id, parents).map((from) => ({ from: from.main.id, to: to.main.id })),
  );
  const forward = reduced(all.filter(({ from, to }) => placeOf(from) < placeOf(to)));
  const links = [...groupBy(forward, ({ to }) => to).values()].flatMap((into) =>
    into.sort((a, b) => placeOf(b.from) - placeOf(a.from)).slice(0, MOST_PARENTS),
  );
  const asides: BoardCard[] = [];
  for (const card of cards.filter(({ id }) => !owners.has(id)))
    ((nearest(card.id, children)[0] ?? nearest(card.id, parents)[0])?.cards ?? asides).push(card);
  for (const box of boxes) box.cards.sort((a, b) => rank(a.id) - rank(b.id));
  return { boxes, links, asides };
}
