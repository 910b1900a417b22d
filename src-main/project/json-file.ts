import { asObject, isList, isObject, type Json, type JsonObject } from '../../src-shared/change/json';
import { type Chunk, JsonText, runsOf } from '../../src-shared/change/json-text';
import { DRAFT_KEY, depthAllowedIn } from '../../src-shared/data/draft/format';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { decodeText, type Encoding, encodeJsonText, UTF8 } from './encoding';
import { requireMemoryFor } from './memory';
import { type Committed, type FileBytes, TrackedFile, versionOf, withVersion } from './tracked-file';

/** What a JSON file held at one moment. */
export interface Content extends FileBytes {
  /** Empty for a table's file that is a list: `text.value` has it. */
  readonly value: JsonObject;
  readonly text: JsonText;
  readonly encoding: Encoding;
  /** The bytes of each chunk of the text, so that the next save encodes only what changed. */
  readonly encoded?: ReadonlyMap<Chunk, Uint8Array> | undefined;
}

export function parseContent(bytes: Buffer, label: string, mayBeList = false): Content {
  requireMemoryFor(bytes, label);
  const { text: characters, encoding } = decodeText(bytes);
  const text = JsonText.parse(characters, label, depthAllowedIn(characters));
  const value = isList(text.value) && (mayBeList || text.value.length === 0) ? {} : text.value;
  if (isObject(value)) return withVersion({ value, bytes, text, encoding }, () => versionOf(bytes));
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

/** Each chunk comes back as a view of the whole, so that a file's bytes are held once. */
function encodeChunks(
  chunks: readonly Chunk[],
  encoding: Encoding,
  known: Content['encoded'],
): Pick<Content, 'bytes' | 'encoded'> {
  const runsIn = (chunk: Chunk): (string | Uint8Array)[] => {
    const same = known?.get(chunk);
    if (same) return [same];
    return encoding.name === 'utf-8' ? runsOf(chunk) : runsOf(chunk).map((run) => encodeJsonText(run, encoding));
  };
  const parts = chunks.map((chunk) => ({ chunk, runs: runsIn(chunk) }));
  const length = parts.flatMap(({ runs }) => runs).reduce((sum, run) => sum + Buffer.byteLength(run), 0);
  const [bytes, encoded] = [Buffer.allocUnsafe(length), new Map<Chunk, Uint8Array>()];
  let end = 0;
  for (const { chunk, runs } of parts) {
    const start = end;
    for (const run of runs) {
      if (typeof run !== 'string') bytes.set(run, end);
      end += typeof run === 'string' ? bytes.write(run, end) : run.length;
    }
    encoded.set(chunk, bytes.subarray(start, end));
  }
  return { bytes, encoded };
}

/** A new value in the text of `model`, or in a new file's style. */
export function contentWith(model: Content | undefined, value: Json): Content {
  const text = model ? model.text.with(value, DRAFT_KEY) : JsonText.of(value);
  const encoding = model?.encoding ?? UTF8;
  const chunks = [encoding.bom ? '\ufeff' : '', ...text.chunks];
  const { bytes, encoded } = encodeChunks(chunks, encoding, model?.encoded);
  return withVersion({ value: asObject(value), bytes, text, encoding, encoded }, () => versionOf(bytes));
}

/** A JSON file on disk. */
export class JsonFile extends TrackedFile<Content> {
  constructor(path: string, label: string = path, committed?: Committed, isTable = false) {
    super(path, label, (bytes) => parseContent(bytes, label, isTable), committed, isTable);
  }
}
