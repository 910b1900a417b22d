import { entriesOf } from '../../change/json';
import { memoize } from '../../change/memo';
import { MultiMap } from '../../change/multimap';
import type { Game } from '../../data/game';
import type { Translate } from '../../messages/language';
import { type Arrow, type Card, hasStory, loneCard, type Story, storyOf } from '../graph/story';
import { outcomesOf } from '../motifs/outcomes';
import type { Idea, PinnedEvent, Placement } from '../plan';
import { ideasOf, linksOf, type Plan, type Subject, storyKeyOf } from '../read-plan';
import { inStoryOrder } from '../story-order';
import { pinKeys, pinnedEvent } from '../writing/pins';
import { type Box, Occupancy } from './boxes';
import { needSentence } from './event-words';
import { eventFace, type Face, ideaFace, noteRows } from './face';
import { COLUMN_GAP, type Layered, layOut, type Point, ROW_GAP } from './layers';
import { CARD_WIDTH, type Measure, measure } from './measure';

/** A real event, an idea, or what is left of an event that the game no longer has in that form. */
export type Content =
  | { readonly kind: 'event'; readonly card: Card; readonly pin: PinnedEvent | undefined }
  | { readonly kind: 'idea'; readonly idea: Idea; readonly outcome: Idea['outcome'] }
  | { readonly kind: 'vanished'; readonly pin: PinnedEvent };

type Unplaced = Content & { readonly id: string; readonly face: Face; readonly size: Measure };
export type BoardCard = Unplaced & { readonly box: Box };

export interface BoardArrow {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly kind: 'enables' | 'then' | 'proposed';
  readonly reason: string;
  /** It closes a cycle. */
  readonly isReturn: boolean;
  readonly via: readonly Point[];
}

export interface Board {
  readonly subject: Subject;
  readonly storyKey: string | undefined;
  readonly story: Story | undefined;
  readonly cards: ReadonlyMap<string, BoardCard>;
  readonly arrows: readonly BoardArrow[];
}

interface StoryLayout extends Layered {
  readonly cards: readonly Unplaced[];
  readonly arrows: readonly BoardArrow[];
}

const layoutsByLanguage = memoize((_: Story) => new Map<string, StoryLayout>());

/** Lays out the cards that come from the game. It does not depend on the plan, so it is not redone as the author writes. */
function layOutStory(game: Game, story: Story, t: Translate): StoryLayout {
  const known = layoutsByLanguage(story).get(t.language);
  if (known) return known;
  const cards = story.cards.map((card) => {
    const face = eventFace(game, card, t);
    return { kind: 'event' as const, id: card.id, card, pin: undefined, face, size: measure(face) };
  });
  const columns = new Map(story.cards.map(({ id, column }) => [id, column]));
  const isReturn = ({ from, to }: Arrow): boolean => (columns.get(from) ?? 0) >= (columns.get(to) ?? 0);
  const forward = (arrow: Arrow): Arrow => (isReturn(arrow) ? { ...arrow, from: arrow.to, to: arrow.from } : arrow);
  const layered = layOut(
    cards.map(({ id, card, size }) => ({ id, column: card.column, height: size.height })),
    story.arrows.map(forward),
  );
  const arrows = story.arrows.map((arrow) => {
    const { from, to, kind, brings } = arrow;
    const lanes = layered.lanes.get(`${forward(arrow).from}>${forward(arrow).to}`) ?? [];
    return {
      id: `${kind} ${from} ${to}`,
      from,
      to,
      kind,
      reason: brings.map((need) => needSentence(game, need, t)).join(' · '),
      isReturn: isReturn(arrow),
      via: isReturn(arrow) ? lanes.toReversed() : lanes,
    };
  });
  const layout = { ...layered, cards, arrows };
  layoutsByLanguage(story).set(t.language, layout);
  return layout;
}

function vanishedFace({ ref, note }: PinnedEvent, t: Translate): Face {
  const text = t('The game has changed here. Say what this is now.', 'Le jeu a changé ici. Dites ce que c’est devenu.');
  return {
    tag: t('No longer fits', 'Ne correspond plus'),
    corner: '',
    title: ref.was ?? ref.id,
    rows: [{ kind: 'flag', text }, ...noteRows(note)],
  };
}

/** Cards moved by hand come first, then the laid out ones; every other goes to the right of what leads to it. */
function arrange(
  cards: readonly Unplaced[],
  placements: ReadonlyMap<string, Placement>,
  corners: ReadonlyMap<string, Point>,
  links: readonly BoardArrow[],
): Map<string, Box> {
  const floor = new Occupancy();
  const boxes = new Map<string, Box>();
  const heights = new Map(cards.map(({ id, size }) => [id, size.height]));
  const put = (id: string, { x, y }: Point): void => {
    boxes.set(id, floor.take({ x, y, width: placements.get(id)?.width ?? CARD_WIDTH, height: heights.get(id) ?? 0 }));
  };
  const byHand = [...placements].flatMap(([id, { x, y }]) =>
    heights.has(id) && x !== undefined && y !== undefined ? [{ id, x, y }] : [],
  );
  for (const spot of byHand.sort((a, b) => a.y - b.y)) put(spot.id, spot);
  for (const [id, corner] of [...corners].sort(([, a], [, b]) => a.y - b.y)) if (!boxes.has(id)) put(id, corner);

  const parentsOf = new MultiMap<string>();
  for (const { from, to } of links) parentsOf.add(to, from);
  for (const id of inStoryOrder(
    cards.map((card) => card.id).filter((other) => !boxes.has(other)),
    links,
  )) {
    const parents = parentsOf.get(id).flatMap((parent) => boxes.get(parent) ?? []);
    const x = Math.max(...parents.map((box) => box.x + box.width)) + COLUMN_GAP;
    const below = floor.bottom === undefined ? 0 : floor.bottom + 2 * ROW_GAP;
    put(id, parents.length > 0 ? { x, y: Math.min(...parents.map(({ y }) => y)) } : { x: 0, y: below });
  }
  return boxes;
}

/** All that a board shows: the story found in the published game, and the author's work on it. */
export function boardOf(game: Game, plan: Plan, subject: Subject, t: Translate): Board {
  const story = hasStory(game, subject) ? storyOf(game, subject) : undefined;
  const layout = story && layOutStory(game, story, t);
  const storyKey = storyKeyOf(plan, subject);
  const pins = pinKeys(game, plan);
  const cardId = (key: string): string => pinnedEvent(game, plan.events.get(key))?.id ?? key;
  const placed = entriesOf(plan.stories.get(storyKey ?? '')?.placements);
  const placements = new Map(placed.map(([key, placement]) => [cardId(key), placement]));
  const links = linksOf(plan, storyKey);

  const cards = new Map<string, Unplaced>();
  const add = (id: string, content: Content, face: Face): void => {
    const { width, height } = placements.get(id) ?? {};
    cards.set(id, { ...content, id, face, size: measure(face, width, height) });
  };
  const addEvent = (card: Card, face: Face): void => {
    const pin = plan.events.get(pins.get(card.id) ?? '');
    add(card.id, { kind: 'event', card, pin }, { ...face, rows: [...face.rows, ...noteRows(pin?.note)] });
  };
  for (const plain of layout?.cards ?? []) {
    if (plain.kind === 'event' && pins.has(plain.id)) addEvent(plain.card, plain.face);
    else cards.set(plain.id, plain);
  }
  const linked = new Set(links.flatMap(([, { from, to }]) => [from, to]));
  const records = new Set(story?.cards.map(({ event }) => `${event.kind}:${event.record}`));
  const strays = [...plan.events].filter(
    ([, pin]) =>
      pin.note &&
      !pinnedEvent(game, pin) &&
      (pin.written_on
        ? pin.written_on === `${subject.collection}:${subject.id}`
        : records.has(`${pin.kind}:${pin.ref.id}`)),
  );
  for (const key of [...placed.map(([key]) => key), ...linked, ...strays.map(([key]) => key)]) {
    const pin = plan.events.get(key);
    if (!pin || cards.has(cardId(key))) continue;
    const event = pinnedEvent(game, pin);
    const card = event && loneCard(game, event);
    if (card) addEvent(card, eventFace(game, card, t));
    else if (pin.note || linked.has(key) || !story) add(key, { kind: 'vanished', pin }, vanishedFace(pin, t));
  }
  const outcomes = outcomesOf(plan, storyKey ?? '');
  for (const [key, idea] of ideasOf(plan, storyKey))
    add(key, { kind: 'idea', idea, outcome: outcomes.get(key) }, ideaFace(game, plan, idea, t));

  const proposed = links
    .map(
      ([id, { from, to, reason = '' }]): BoardArrow => ({
        id,
        from: cardId(from),
        to: cardId(to),
        kind: 'proposed',
        reason,
        isReturn: false,
        via: [],
      }),
    )
    .filter(({ from, to }) => cards.has(from) && cards.has(to));
  const boxes = arrange([...cards.values()], placements, layout?.corners ?? new Map(), proposed);
  const hasMoved = (id: string): boolean =>
    boxes.get(id)?.x !== layout?.corners.get(id)?.x || boxes.get(id)?.y !== layout?.corners.get(id)?.y;
  const found = (layout?.arrows ?? []).map((arrow) =>
    hasMoved(arrow.from) || hasMoved(arrow.to) ? { ...arrow, via: [] } : arrow,
  );
  return {
    subject,
    storyKey,
    story,
    cards: new Map(
      [...cards].map(([id, card]) => [
        id,
        { ...card, box: boxes.get(id) ?? { x: 0, y: 0, width: CARD_WIDTH, height: 0 } },
      ]),
    ),
    arrows: [...found, ...proposed],
  };
}
