import * as z from 'zod';
import { stringifyJson } from '../../src-shared/change/json';
import { parseMessage } from '../../src-shared/change/parse';
import { unsavedWorkSchema } from '../../src-shared/project/api';
import { onlyChangedFields } from '../../src-shared/project/unsaved';
import { localKeys, readLocal, writeLocal } from './local';

/** `sent` is a save whose answer never came, and `sinceSent` what was typed after it. */
const copySchema = z.object({
  all: unsavedWorkSchema,
  sent: unsavedWorkSchema.optional(),
  sinceSent: unsavedWorkSchema.optional(),
});
export type RecoveryCopy = z.infer<typeof copySchema>;

/** Where a copy will be found again: nowhere, at this page's address only, or wherever this browser opens the project. */
export type CopyReach = 'none' | 'address' | 'browser';

/** Names this page's copies, so that no other page writes over them. */
export const WINDOW_ID: string = crypto.getRandomValues(new Uint32Array(1)).join('');

// A browser keeps its storage by port, and Hatchery may start again on another. Cookies ignore ports, so while Hatchery
// does not answer, a cookie holds `PORT.COPY`, or `PORT.` where the copy is too large, or TAKEN once another port has it.
const TAKEN = 'taken';
const COOKIE_LENGTH = 3900;
/** Every request carries them all, and servers refuse long headers. */
const ALL_COOKIES_LENGTH = 6000;
const COOKIE_SECONDS = 365 * 24 * 3600;
const HAS_PORT = location.protocol === 'http:';

function toBase64(copy: RecoveryCopy): string {
  const { all, sent, sinceSent } = copy;
  const [small, smallSent, smallSince] = [all, sent, sinceSent].map((work) => work && onlyChangedFields(work));
  const bytes = new TextEncoder().encode(stringifyJson({ all: small, sent: smallSent, sinceSent: smallSince }));
  return bytes.length > COOKIE_LENGTH ? '' : btoa(String.fromCharCode(...bytes));
}

function fromBase64(text: string): RecoveryCopy | undefined {
  try {
    const bytes = Uint8Array.from(atob(text), (char) => char.charCodeAt(0));
    return copySchema.parse(parseMessage(new TextDecoder().decode(bytes)));
  } catch {
    return undefined;
  }
}

/** The recovery copies that this browser holds for one document of one project, by the window that made each. */
export class BrowserCopies {
  private readonly key: string;
  private hasCookie = false;

  constructor(projectKey: string, document: string) {
    this.key = `unsaved.${projectKey}.${document}`;
  }

  /** Release 0.1 kept one copy for all windows, under the bare key. */
  private keyOf(window: string): string {
    return window === '' ? this.key : `${this.key}.${window}`;
  }

  private cookies(): Map<string, string> {
    const prefix = `hatchery.${this.key}.`;
    const own = HAS_PORT ? document.cookie.split('; ').filter((cookie) => cookie.startsWith(prefix)) : [];
    return new Map(
      own.map((cookie) => [cookie.slice(prefix.length, cookie.indexOf('=')), cookie.slice(cookie.indexOf('=') + 1)]),
    );
  }

  /** An empty value removes it. Gives false where it does not fit. */
  private setCookie(window: string, value: string): boolean {
    const cookie = `hatchery.${this.key}.${window}=${value}`;
    const growth = cookie.length - (this.cookies().get(window)?.length ?? 0);
    const fits = value.length <= TAKEN.length + 1 || document.cookie.length + growth <= ALL_COOKIES_LENGTH;
    if (!HAS_PORT || !fits || cookie.length > COOKIE_LENGTH) return false;
    // biome-ignore lint/suspicious/noDocumentCookie: it must be written as the page closes, which the Cookie Store cannot wait for.
    document.cookie = `${cookie}; Path=/; SameSite=Strict; Max-Age=${value === '' ? 0 : COOKIE_SECONDS}`;
    return this.cookies().get(window) === value;
  }

  /** Sets or removes this window's copy. `mayMove` says that Hatchery may have stopped. */
  keep(copy: RecoveryCopy | undefined, mayMove: boolean): CopyReach {
    const isStored = writeLocal(this.keyOf(WINDOW_ID), copy);
    if (!isStored) writeLocal(this.keyOf(WINDOW_ID), undefined);
    if (copy && mayMove && HAS_PORT) {
      this.hasCookie = true;
      const text = toBase64(copy);
      if (text !== '' && this.setCookie(WINDOW_ID, `${location.port}.${text}`)) return 'browser';
      this.setCookie(WINDOW_ID, isStored ? `${location.port}.` : '');
    } else if (this.hasCookie) {
      this.hasCookie = false;
      this.setCookie(WINDOW_ID, '');
    }
    return !copy || !isStored ? 'none' : HAS_PORT ? 'address' : 'browser';
  }

  /** The copies that other windows left, and the ports that hold those which cannot be read from here. */
  find(): { copies: Map<string, RecoveryCopy>; ports: string[] } {
    const [cookies, copies, ports] = [this.cookies(), new Map<string, RecoveryCopy>(), new Set<string>()];
    for (const key of localKeys(this.key)) {
      const [window, copy] = [key.slice(this.key.length + 1), readLocal(key, copySchema)];
      if (cookies.get(window) === TAKEN) this.forget(window);
      else if (copy) copies.set(window, copy);
    }
    for (const [window, value] of cookies) {
      const [port = '', text = ''] = value.split('.');
      if (value === TAKEN || copies.has(window)) continue;
      const copy = fromBase64(text);
      if (copy) copies.set(window, copy);
      else if (port === location.port) this.forget(window);
      else ports.add(port);
    }
    return { copies, ports: [...ports] };
  }

  /** Once its work has been taken in. */
  forget(window: string): void {
    const [key, cookie] = [this.keyOf(window), this.cookies().get(window)];
    const isHere = localKeys(this.key).includes(key) || cookie?.startsWith(`${location.port}.`);
    if (cookie !== undefined) this.setCookie(window, isHere ? '' : TAKEN);
    writeLocal(key, undefined);
  }
}
