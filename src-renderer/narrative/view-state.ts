import { flushSync } from 'react-dom';
import { create } from 'zustand';
import type { Filter } from '../../src-shared/narrative/board/filter';
import type { Subject } from '../../src-shared/narrative/read-plan';
import { navigate } from '../project/route';
import { current, routeTo } from './on-screen';

/** How the board is being looked at. None of it is saved in the plan. */
interface ViewState {
  /** Cards, or a link. */
  readonly selection: readonly string[];
  /** The idea whose title is being typed on the board. */
  readonly composing: string | undefined;
  /** A card to bring into view. A new object asks again. */
  readonly reveal: { readonly card: string } | undefined;
  readonly filter: Filter;
  readonly snap: boolean;
  /** Draws every `then` arrow, not only those of the selected card. */
  readonly everyThen: boolean;
  readonly mode: 'outline' | 'scenes' | 'board' | 'script';
  /** The story that `mode` was chosen for, as `COLLECTION:ID`. */
  readonly story: string | undefined;
  readonly library: boolean;
  readonly inspector: boolean;
}

export function isNarrow(): boolean {
  return matchMedia('(max-width: 900px)').matches;
}

export const useView = create<ViewState>(() => ({
  selection: [],
  composing: undefined,
  reveal: undefined,
  filter: { query: '' },
  snap: false,
  everyThen: true,
  mode: 'board',
  story: undefined,
  library: !isNarrow(),
  inspector: true,
}));

/** A single selected card goes in the address, so that it has a link. */
export function select(selection: readonly string[]): void {
  useView.setState({ selection });
  navigate(routeTo(current().board.subject, selection.length === 1 ? selection[0] : undefined), { replace: true });
}

export function show(card: string): void {
  select([card]);
  useView.setState(({ mode }) => ({ reveal: { card }, mode: mode === 'script' ? mode : 'board' }));
}

/** Goes down from the outline, to a card or to where the cards were left. */
export function openCards(card?: string): void {
  flushSync(() => useView.setState({ mode: 'board' }));
  if (card !== undefined) show(card);
  focusBoard();
}

export function openStory(subject: Subject): void {
  navigate(routeTo(subject));
  useView.setState(({ library }) => ({
    selection: [],
    composing: undefined,
    filter: { query: '' },
    library: library && !isNarrow(),
  }));
}

export function setFilter(change: Partial<Filter>): void {
  useView.setState(({ filter }) => ({ filter: { ...filter, ...change } }));
}

export function focusBoard(): void {
  document.querySelector<HTMLElement>('.board')?.focus({ preventScroll: true });
}
