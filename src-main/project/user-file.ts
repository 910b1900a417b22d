import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type * as z from 'zod';
import { stringifyJson } from '../../src-shared/change/json';
import { parseMessage } from '../../src-shared/change/parse';
import { userPath } from './installation';
import { replaceFile } from './replace-file';

/** A small file in the user's own Hatchery folder. The studio works without it, so no fault here is an error. */
export class UserFile<T> {
  constructor(
    private readonly name: string,
    private readonly schema: z.ZodType<T>,
  ) {}

  read(): T | undefined {
    try {
      return this.schema.parse(parseMessage(readFileSync(userPath(this.name), 'utf8')));
    } catch {
      return undefined;
    }
  }

  async write(value: T | undefined): Promise<void> {
    const path = userPath(this.name);
    try {
      if (value === undefined) return rmSync(path, { force: true });
      mkdirSync(dirname(path), { recursive: true });
      await replaceFile(path, Buffer.from(stringifyJson(value, '  ')));
    } catch {
      return;
    }
  }
}
