import type { LucideIcon } from 'lucide-react';
import { type RefObject, useEffect, useRef } from 'react';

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
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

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

export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable ||
      target.matches('textarea, select, input:not([type=checkbox], [type=radio], [type=range])'))
  );
}

function matches(keys: string, event: KeyboardEvent): boolean {
  const parts = keys.split(/\+(?=.)/);
  const key = parts.at(-1) ?? '';
  // Digits and signs need Shift on some keyboards, the French one among them.
  const isSign = /^[^a-z]$/i.test(key);
  return (
    (event.key.toLowerCase() === key.toLowerCase() ||
      event.code === `Digit${key}` ||
      (key === 'Space' && event.key === ' ')) &&
    (IS_APPLE ? event.metaKey : event.ctrlKey) === parts.includes('Mod') &&
    event.altKey === parts.includes('Alt') &&
    (isSign || event.shiftKey === parts.includes('Shift'))
  );
}

addEventListener('keydown', (event) => {
  const { target } = event;
  if (event.defaultPrevented || (target instanceof Element && target.closest('[role=dialog], [role=menu]'))) return;
  const action = currentActions().find(({ keys }) => keys !== undefined && matches(keys, event));
  if (!action?.keys) return;
  const belongsToTheField =
    !/Mod|Alt/.test(action.keys) ||
    /^Mod\+[ACVX]$|Arrow/.test(action.keys) ||
    (/\+[ZY]$/.test(action.keys) && target instanceof HTMLInputElement && target.type === 'search');
  if (isTyping(target) && belongsToTheField) return;
  event.preventDefault();
  action.run();
});
