import { asObject, isList, isObject, type Json, type JsonObject } from '../../src-shared/change/json';
import { JsonText } from '../../src-shared/change/json-text';
import { depthAllowedIn } from '../../src-shared/data/draft/format';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { decodeText, type Encoding, encodeJsonText, UTF8 } from './encoding';
import { requireMemoryFor } from './memory';
import { type Committed, type FileBytes, TrackedFile, versionOf } from './tracked-file';

/** What a JSON file held at one moment. */
export interface Content extends FileBytes {
  /** Empty for a table's file that is a list: `text.value` has it. */
  readonly value: JsonObject;
  readonly text: JsonText;
  readonly encoding: Encoding;
  /** The bytes of each chunk of the text, so that the next save encodes only what changed. */
  readonly encoded?: ReadonlyMap<string, Uint8Array>;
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

/** The pieces come back as views of the whole, so that a file's bytes are held once. */
function joined(parts: readonly Uint8Array[]): { bytes: Buffer; pieces: Uint8Array[] } {
  const bytes = Buffer.concat(parts);
  let end = 0;
  const pieces = parts.map(({ length }) => {
    end += length;
    return bytes.subarray(end - length, end);
  });
  return { bytes, pieces };
}

/** A new value in the text of `model`, or in a new file's style. */
export function contentWith(model: Content | undefined, value: Json): Content {
  const text = model ? model.text.with(value) : JsonText.of(value);
  const encoding = model?.encoding ?? UTF8;
  const chunks = [encoding.bom ? '\ufeff' : '', ...text.chunks];
  const { bytes, pieces } = joined(
    chunks.map((chunk) => model?.encoded?.get(chunk) ?? encodeJsonText(chunk, encoding)),
  );
  const encoded = new Map(pieces.map((piece, rank) => [chunks[rank] ?? '', piece]));
  return { value: asObject(value), version: versionOf(bytes), bytes, text, encoding, encoded };
}

/** A JSON file on disk. */
export class JsonFile extends TrackedFile<Content> {
  constructor(path: string, label: string = path, committed?: Committed, isTable = false) {
    super(path, label, (bytes) => parseContent(bytes, label, isTable), committed, isTable);
  }
}
