export const IS_APPLE: boolean = /Mac|iPhone|iPad/.test(navigator.platform);

type Keystroke = Pick<KeyboardEvent, 'key' | 'code' | 'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

/** Whether keys go to a field. One marked `data-idle` only waits for a first letter, and leaves shortcuts alone. */
export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLElement &&
    (target.isContentEditable ||
      target.matches('textarea:not([data-idle]), select, input:not([type=checkbox], [type=radio], [type=range])'))
  );
}

/** On a Mac, Option is a second Shift: it types `#`, `[` or an accent. */
export function typesWithOption({ key, altKey, metaKey, ctrlKey }: Keystroke): boolean {
  return IS_APPLE && altKey && !metaKey && !ctrlKey && (key.length === 1 || key === 'Dead');
}

/** The key's name in a shortcut. Where a layout or Option gives no Latin letter, its place on the keyboard names it. */
function keyName(event: Keystroke): string {
  const { key, code } = event;
  if (key === ' ') return 'space';
  const isLatin = key !== 'Dead' && /^[!-~]+$/.test(key);
  return ((isLatin ? undefined : /^Key(.)$/.exec(code)?.[1]) ?? key).toLowerCase();
}

/** `keys` is such as `Mod+Shift+P` or `N`. */
export function matchesKeys(keys: string, event: Keystroke): boolean {
  const parts = keys.split(/\+(?=.)/);
  const key = parts.at(-1) ?? '';
  // Digits and signs need Shift on some keyboards, the French one among them.
  const isSign = /^[^a-z]$/i.test(key);
  return (
    (keyName(event) === key.toLowerCase() || event.code === `Digit${key}`) &&
    (IS_APPLE ? event.metaKey : event.ctrlKey) === parts.includes('Mod') &&
    event.altKey === parts.includes('Alt') &&
    (isSign || event.shiftKey === parts.includes('Shift'))
  );
}

// While an input method composes, Enter, Escape and the arrows are its own, so no handler of the page hears them.
// Safari ends the composition before the last key, which only its code of 229 gives away.
addEventListener(
  'keydown',
  (event) => {
    if (event.isComposing || event.keyCode === 229) event.stopImmediatePropagation();
  },
  { capture: true },
);
