import { createHash } from 'node:crypto';
import { type Stats, statSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname } from 'node:path';
import { asObject, isList, isObject, type Json, type JsonObject } from '../../src-shared/change/json';
import { JsonText } from '../../src-shared/change/json-text';
import { depthAllowedIn } from '../../src-shared/data/draft/format';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { holdsBytes, readFailure, readIfThere, writeFailure } from './disk';
import { decodeText, type Encoding, encodeJsonText, UTF8 } from './encoding';
import { requireMemoryFor } from './memory';
import { retryWhileLocked, type StagedFile, stageFile, syncFolder } from './replace-file';

/** What a file held at one moment. */
export interface Content {
  /** Empty for a table's file that is a list: `text.value` has it. */
  readonly value: JsonObject;
  readonly version: string;
  readonly bytes: Buffer;
  readonly text: JsonText;
  readonly encoding: Encoding;
  /** The bytes of each chunk of the text, so that the next save encodes only what changed. */
  readonly encoded?: ReadonlyMap<string, Uint8Array>;
}

/** Disks round times, some to two seconds: within one tick of a change, an unchanged time proves nothing. */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2500;

function hasCoarseTimes({ mtimeMs }: Stats): boolean {
  return mtimeMs % 10 === 0;
}

function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

export function versionOf(bytes: Uint8Array | string): string {
  return createHash('sha1').update(bytes).digest('hex').slice(0, 20);
}

export function parseContent(bytes: Buffer, label: string, mayBeList = false): Content {
  requireMemoryFor(bytes, label);
  const { text: characters, encoding } = decodeText(bytes);
  const text = JsonText.parse(characters, label, depthAllowedIn(characters));
  const value = isList(text.value) && (mayBeList || text.value.length === 0) ? {} : text.value;
  if (isObject(value)) return { value, version: versionOf(bytes), bytes, text, encoding };
  throw new Failure(
    'broken_json',
    phrase(
      `${label}, line 1, column 1: expected an object, between { and }.`,
      `${label}, ligne 1, colonne 1 : un objet est attendu, entre { et }.`,
    ),
    {
      details: { file: label, line: 1, column: 1 },
    },
  );
}

/** A new value in the text of `model`, or in a new file's style. */
export function contentWith(model: Content | undefined, value: Json): Content {
  const text = model ? model.text.with(value) : JsonText.of(value);
  const encoding = model?.encoding ?? UTF8;
  const encoded = new Map<string, Uint8Array>();
  const pieces = [encoding.bom ? '\ufeff' : '', ...text.chunks].map((chunk) => {
    const piece = model?.encoded?.get(chunk) ?? encodeJsonText(chunk, encoding);
    encoded.set(chunk, piece);
    return piece;
  });
  const bytes = Buffer.concat(pieces);
  return { value: asObject(value), version: versionOf(bytes), bytes, text, encoding, encoded };
}

export function versionConflict(label: string): Failure {
  return new Failure(
    'version_conflict',
    phrase(
      `${label} has changed since it was read. Nothing was written: read it again, then retry.`,
      `${label} a changé depuis sa lecture. Rien n’a été écrit : relisez-le, puis réessayez.`,
    ),
    { refusal: true },
  );
}

/** A JSON file on disk, parsed once for as long as it keeps its bytes. */
export class JsonFile {
  private known: Content | undefined;
  private trustedStamp: string | undefined;
  /** What it held when it was last read or written whole, which is what open windows show. */
  lastGood: { readonly content: Content; readonly time: number } | undefined;

  constructor(
    readonly path: string,
    readonly label: string = path,
    /** Given the bytes on disk, returns the old ones while a write of several files is unfinished. */
    private readonly committed = (onDisk: Buffer | undefined): Buffer | undefined => onDisk,
    /** A file of the team's, which may be a list. */
    readonly isTable = false,
  ) {}

  read(): Content | undefined {
    const stat = this.stat();
    if (!stat || stampOf(stat) !== this.trustedStamp) {
      const isSettled = stat && Date.now() - stat.ctimeMs > (hasCoarseTimes(stat) ? COARSE_TICK_MS : FINE_TICK_MS);
      this.trustedStamp = undefined;
      const onDisk = readIfThere(this.path, this.label);
      const bytes = this.committed(onDisk);
      if (!bytes || !this.known?.bytes.equals(bytes))
        this.known = bytes && parseContent(bytes, this.label, this.isTable);
      if (isSettled && bytes === onDisk) this.trustedStamp = stampOf(stat);
    }
    if (this.known) this.lastGood = { content: this.known, time: Date.now() };
    return this.known;
  }

  private stat(): Stats | undefined {
    try {
      return statSync(this.path, { throwIfNoEntry: false });
    } catch (error) {
      throw readFailure(this.label, error);
    }
  }

  /** Throws unless the file still holds `expected`. */
  expect(expected: Content | undefined): void {
    this.trustedStamp = undefined;
    if (!holdsBytes(this.path, expected?.bytes)) throw versionConflict(this.label);
  }

  /** Prepares to replace the file, or with no `content` to remove it, provided that it then still holds `expected`. */
  async stage(content: Content | undefined, expected: Content | undefined): Promise<StagedFile> {
    const [folder, lastCheck] = [dirname(this.path), (): void => this.expect(expected)];
    const fail = (error: unknown): never => {
      throw writeFailure(this.label, error);
    };
    if (!expected) await fs.mkdir(folder, { recursive: true }).catch(fail);
    if (content) return stageFile(this.path, content.bytes, { label: this.label, lastCheck });
    const remove = (): Promise<void> => {
      lastCheck();
      return fs.rm(this.path);
    };
    return { folder, commit: () => retryWhileLocked(remove).catch(fail), discard: async () => undefined };
  }

  /** Takes what was just written as read. */
  remember(content: Content | undefined): void {
    this.known = content;
    this.lastGood = content && { content, time: Date.now() };
    // Another write within this very tick would go unseen until the next save, which compares the bytes anyway.
    const stat = this.stat();
    if (stat && !hasCoarseTimes(stat) && stat.size === content?.bytes.length) this.trustedStamp = stampOf(stat);
  }

  /** Replaces the file, provided that it still holds `expected`. */
  async write(content: Content | undefined, expected: Content | undefined): Promise<void> {
    const staged = await this.stage(content, expected);
    await staged.commit();
    await syncFolder(staged.folder);
    this.remember(content);
  }

  remove(expected: Content): Promise<void> {
    return this.write(undefined, expected);
  }
}
