import type { LucideIcon } from 'lucide-react';
import { type RefObject, useEffect, useRef } from 'react';
import { IS_APPLE, isTyping, matchesKeys, typesWithOption } from './keys';

/** Something that the user can do now: listed in the palette, and run by its keys. */
export interface Action {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Such as `Mod+Shift+P` or `N`. Without `Mod` or `Alt` they do nothing while the user types. */
  readonly keys?: string;
  readonly disabled?: boolean;
  run(): void;
}

const sources = new Set<RefObject<readonly Action[]>>();

/** Offers actions for as long as the component is mounted. The list may be made anew at each render. */
export function useActions(actions: readonly Action[]): void {
  const latest = useRef(actions);
  useEffect(() => {
    latest.current = actions;
  });
  useEffect(() => {
    sources.add(latest);
    return () => void sources.delete(latest);
  }, []);
}

export function currentActions(): Action[] {
  return [...sources].flatMap(({ current }) => current).filter(({ disabled }) => !disabled);
}

export function keysLabel(keys: string): string {
  return keys
    .replace('Mod', IS_APPLE ? '⌘' : 'Ctrl')
    .replace('ArrowLeft', '←')
    .replace('ArrowRight', '→');
}

const TYPING_PAUSE_MS = 1500;
let lastTyped: { field: Element; time: number } | undefined;

/** A field can vanish under the caret, as when another window deletes its item: the rest of the word is no shortcut. */
function isRestOfWord(event: KeyboardEvent): boolean {
  const { target, key, timeStamp: time } = event;
  if (key === 'Shift') return false;
  const isText = (key.length === 1 || key === 'Backspace') && !event.ctrlKey && !event.metaKey && !event.altKey;
  const lost = lastTyped && !lastTyped.field.isConnected && time - lastTyped.time < TYPING_PAUSE_MS && lastTyped.field;
  const field = target instanceof Element && isTyping(target) ? target : lost;
  lastTyped = isText && field ? { field, time } : undefined;
  return lastTyped !== undefined && field === lost;
}

addEventListener('pointerdown', () => {
  lastTyped = undefined;
});

addEventListener('keydown', (event) => {
  const { target } = event;
  if (isRestOfWord(event) || event.defaultPrevented) return;
  if (target instanceof Element && target.closest('[role=dialog], [role=menu]')) return;
  const action = currentActions().find(({ keys }) => keys !== undefined && matchesKeys(keys, event));
  if (!action?.keys) return;
  const belongsToTheField =
    !/Mod|Alt/.test(action.keys) ||
    typesWithOption(event) ||
    /^Mod\+[ACVX]$|Arrow/.test(action.keys) ||
    (/\+[ZY]$/.test(action.keys) && target instanceof HTMLInputElement && target.type === 'search');
  if (isTyping(target) && belongsToTheField) return;
  event.preventDefault();
  action.run();
});
