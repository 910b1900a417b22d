import type * as z from 'zod';
import { stringifyJson } from '../../src-shared/change/json';
import { parseMessage } from '../../src-shared/change/parse';

/** What is kept for the `window` goes with it, and other windows do not see it. */
type Lifetime = 'lasting' | 'window';

function storage(lifetime: Lifetime): Storage {
  return lifetime === 'window' ? sessionStorage : localStorage;
}

/** The browser's own storage. It may be off or full, so nothing may depend on it alone. */
export function readLocal<T>(key: string, schema: z.ZodType<T>, lifetime: Lifetime = 'lasting'): T | undefined {
  try {
    return schema.parse(parseMessage(storage(lifetime).getItem(`hatchery.${key}`) ?? ''));
  } catch {
    return undefined;
  }
}

/** `undefined` removes the key. Gives false where the browser refused. */
export function writeLocal(key: string, value: unknown, lifetime: Lifetime = 'lasting'): boolean {
  try {
    if (value === undefined) storage(lifetime).removeItem(`hatchery.${key}`);
    else storage(lifetime).setItem(`hatchery.${key}`, stringifyJson(value));
    return true;
  } catch {
    return false;
  }
}

/** The keys that start with this text. */
export function localKeys(start: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`hatchery.${start}`))
      .map((key) => key.slice('hatchery.'.length));
  } catch {
    return [];
  }
}
