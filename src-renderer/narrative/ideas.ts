import { flushSync } from 'react-dom';
import { entriesOf } from '../../src-shared/change/json';
import type { Point } from '../../src-shared/narrative/board/layers';
import { CARD_WIDTH, GRID } from '../../src-shared/narrative/board/measure';
import type { Color, Idea } from '../../src-shared/narrative/plan';
import { INTRIGUE } from '../../src-shared/narrative/read-plan';
import {
  addIdea,
  addIntrigue,
  annotate,
  duplicate,
  insertIdea,
  link,
  place,
  remove,
} from '../../src-shared/narrative/writing/edits';
import { addOutline, parseOutline } from '../../src-shared/narrative/writing/outline';
import { randomKey } from '../project/random-key';
import { current, projectLanguages, write } from './on-screen';
import { focusBoard, openStory, select, show, useView } from './view-state';

export function newIntrigue(): void {
  const key = randomKey();
  const [languages, { language }] = [projectLanguages(), current().t];
  const written = languages.includes(language) ? language : (languages[0] ?? language);
  if (!write((data) => addIntrigue(data, key, '', written))) return;
  flushSync(() => {
    openStory({ collection: INTRIGUE, id: key });
    useView.setState({ inspector: true, mode: 'board' });
  });
  document.querySelector<HTMLElement>('[data-field=story-title]')?.focus();
}

export function snapped({ x, y }: Point): Point {
  return useView.getState().snap ? { x: Math.round(x / GRID) * GRID, y: Math.round(y / GRID) * GRID } : { x, y };
}

/** Where a card goes for a pointer to be on its title. */
export function cornerFor({ x, y }: Point): Point {
  return snapped({ x: x - CARD_WIDTH / 2, y: y - 40 });
}

export function compose(key: string): void {
  if (useView.getState().mode === 'outline') {
    flushSync(() => {
      select([key]);
      useView.setState({ inspector: true });
    });
    document.querySelector<HTMLElement>('[data-field=idea-title]')?.focus();
    return;
  }
  show(key);
  useView.setState({ composing: key, mode: 'board' });
}

interface Start {
  readonly after?: readonly string[];
  readonly at?: Point;
}

export function newIdea(start: Start = {}, fields: Partial<Idea> = {}): void {
  const key = randomKey();
  if (write((data, editing) => addIdea(data, editing, { key, fields, ...start }), `${key} title`)) compose(key);
}

/** The idea that was last put on an arrow. What is typed or pasted after it goes on that arrow too. */
let inserted: { readonly idea: string; readonly link: string } | undefined;

export function newIdeaOn(arrow: string): void {
  const key = randomKey();
  if (!write((data, editing) => insertIdea(data, editing, arrow, { key }), `${key} title`)) return;
  inserted = { idea: key, link: arrow };
  compose(key);
}

function arrowBeingFilled(key: string | undefined): string | undefined {
  const isOnIt = inserted?.idea === key && current().plan.links.get(inserted?.link ?? '')?.from === key;
  return isOnIt ? inserted?.link : undefined;
}

/** The next idea of a chain that is being typed. */
export function nextIdea(key: string): void {
  const arrow = arrowBeingFilled(key);
  if (arrow === undefined) newIdea({ after: [key] });
  else newIdeaOn(arrow);
}

export function selectedCards(): string[] {
  return useView.getState().selection.filter((id) => current().board.cards.has(id));
}

export function parentsOf(card: string): string[] {
  return current()
    .board.arrows.filter(({ kind, to }) => kind === 'proposed' && to === card)
    .map(({ from }) => from);
}

/** Removes an idea that was started and left with nothing in it. */
export function dropIfBlank(key: string): boolean {
  const { plan, board } = current();
  const idea = plan.ideas.get(key);
  const isBlank =
    idea?.title.trim() === '' &&
    entriesOf<unknown>(idea).length === 3 &&
    !board.arrows.some(({ id, from }) => from === key && id !== arrowBeingFilled(key));
  if (!isBlank) return false;
  const parents = parentsOf(key);
  write((data, editing) => remove(data, editing, [key]), `${key} title`);
  if (useView.getState().selection.includes(key)) select(parents.slice(0, 1));
  return true;
}

/** Makes linked ideas of a list. It takes the place of the blank idea that it is pasted in, if any. */
export function pasteOutline(text: string, blank?: string): void {
  const items = parseOutline(text);
  const keys = items.map(randomKey);
  const { board, plan } = current();
  const placement = blank === undefined ? undefined : plan.stories.get(board.storyKey ?? '')?.placements?.[blank];
  const start = { after: blank === undefined ? selectedCards() : parentsOf(blank), at: placement };
  const lastKey = keys.at(-1);
  if (lastKey === undefined) return;
  const followers = board.arrows.filter(({ from }) => from === blank).map(({ to }) => to);
  const isWritten = write((data, editing) => {
    const added = addOutline(data, editing, items, keys, start);
    const linked = followers.reduce((result, to) => link(result, editing, lastKey, to), added);
    return remove(linked, editing, blank === undefined ? [] : [blank]);
  });
  if (!isWritten) return;
  useView.setState({ composing: undefined });
  show(lastKey);
  focusBoard();
}

export function removeSelected(): void {
  write((data, editing) => remove(data, editing, useView.getState().selection));
  select([]);
  focusBoard();
}

export function duplicateSelected(): void {
  const copies = new Map(
    selectedCards()
      .filter((id) => current().plan.ideas.has(id))
      .map((id) => [id, randomKey()]),
  );
  if (copies.size > 0 && write((data, editing) => duplicate(data, editing, copies))) select([...copies.values()]);
}

export function colorSelected(color: Color | undefined): void {
  write((data, editing) => selectedCards().reduce((result, card) => annotate(result, editing, card, { color }), data));
}

export function nudgeSelected(by: Point, resize: boolean): void {
  const moved = selectedCards().flatMap((id) => {
    const box = current().board.cards.get(id)?.box;
    if (!box) return [];
    const [dx, dy] = [by.x * GRID, by.y * GRID];
    return [
      [
        id,
        resize
          ? { width: Math.max(240, box.width + dx), height: box.height + dy }
          : snapped({ x: box.x + dx, y: box.y + dy }),
      ] as const,
    ];
  });
  write((data, editing) => place(data, editing, new Map(moved)), 'nudge');
}
