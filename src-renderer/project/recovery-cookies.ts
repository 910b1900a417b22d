import type * as z from 'zod';
import { parseMessage } from '../../src-shared/change/parse';
import { readLocal, writeLocal } from './local';

/**
 * Release 0.1 left recovery copies in cookies, which every port of the host receives. This moves them to the browser's
 * storage. One holds `PORT.COPY`, with the copy in base 64, or `taken` once a page on another port has taken the work in.
 */
export function migrateCookies<T>(schema: z.ZodType<T>): void {
  const cookies = location.protocol === 'http:' ? document.cookie : '';
  for (const [, key = '', value = ''] of cookies.matchAll(/hatchery\.(unsaved\.[^=]+)=([^;]*)/g)) {
    if (value === 'taken') writeLocal(key, undefined);
    else if (readLocal(key, schema) === undefined) writeLocal(key, decode(value.split('.')[1] ?? ''));
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store is not in every browser.
    document.cookie = `hatchery.${key}=; Path=/; Max-Age=0`;
  }
}

function decode(base64: string): unknown {
  try {
    return parseMessage(new TextDecoder().decode(Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))));
  } catch {
    return undefined;
  }
}
