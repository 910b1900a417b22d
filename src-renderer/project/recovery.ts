import * as z from 'zod';
import { unsavedWorkSchema } from '../../src-shared/project/api';
import { localKeys, readLocal, writeLocal } from './local';
import { migrateCookies } from './recovery-cookies';

/** `sent` is a save whose answer never came, and `sinceSent` what was typed after it. */
const copySchema = z.object({
  all: unsavedWorkSchema,
  sent: unsavedWorkSchema.optional(),
  sinceSent: unsavedWorkSchema.optional(),
});
export type RecoveryCopy = z.infer<typeof copySchema>;

/** Names this page's copies, so that no other page writes over them. */
export const WINDOW_ID: string = crypto.getRandomValues(new Uint32Array(1)).join('');

/** The recovery copies that this browser holds for one document of one project, by the window that made each. */
export class BrowserCopies {
  private readonly key: string;

  constructor(projectKey: string, document: string) {
    this.key = `unsaved.${projectKey}.${document}`;
  }

  /** Release 0.1 kept one copy for all windows, under the bare key. */
  private keyOf(window: string): string {
    return window === '' ? this.key : `${this.key}.${window}`;
  }

  /** Sets or removes this window's copy, and gives whether there now is one. */
  keep(copy: RecoveryCopy | undefined): boolean {
    const isStored = writeLocal(this.keyOf(WINDOW_ID), copy);
    if (!isStored) this.forget(WINDOW_ID);
    return copy !== undefined && isStored;
  }

  /** The copies that other windows left. */
  find(): Map<string, RecoveryCopy> {
    migrateCookies(copySchema);
    const copies = new Map<string, RecoveryCopy>();
    for (const key of localKeys(this.key)) {
      const copy = readLocal(key, copySchema);
      if (copy) copies.set(key.slice(this.key.length + 1), copy);
    }
    return copies;
  }

  /** Once its work has been taken in. */
  forget(window: string): void {
    writeLocal(this.keyOf(window), undefined);
  }
}
