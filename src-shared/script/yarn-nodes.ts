import { asObject, type JsonObject, objectOf } from '../change/json';
import { parseMessage } from '../change/parse';
import type { RecordRef } from '../data/names';
import { phrase } from '../messages/language';
import type { LineProblem } from './problem';

/** The file tag of a file whose commands and functions are Hatchery's. */
export const OWN_FILE_TAG = '#hatchery';
/** Starts a comment, between nodes, that holds a whole scene as JSON. */
export const SCENE_COPY = '// hatchery-scene ';
/** The same for a fact, a function or an enum. */
export const RECORD_COPY = '// hatchery-record ';
export const COPIED_COLLECTIONS = ['facts', 'story_functions', 'story_enums'];

export interface YarnNode {
  readonly title: string;
  readonly line: number;
  readonly headers: Readonly<Record<string, string>>;
  /** Its `when:` headers. With any, it is one of a node group. */
  readonly when: readonly { readonly source: string; readonly line: number }[];
  readonly body: readonly string[];
  readonly bodyLine: number;
}

export interface YarnFile {
  readonly nodes: YarnNode[];
  /** From the file tag `#language:`. */
  language: string | undefined;
  hasOwnTag: boolean;
  isConverted?: boolean;
  /** By title, or by id for the node of a group. */
  readonly copies: Map<string, JsonObject>;
  readonly records: (RecordRef & { readonly record: JsonObject })[];
  readonly errors: LineProblem[];
}

interface OpenNode {
  readonly line: number;
  readonly headers: Map<string, string>;
  readonly when: YarnNode['when'][number][];
  body?: { readonly lines: string[]; readonly line: number };
}

/** False where the comment is damaged. */
function readCopy(file: YarnFile, source: string): boolean {
  try {
    const { title, scene, collection, id, record } = asObject(parseMessage(source.slice(source.indexOf('{'))));
    if (source.startsWith(SCENE_COPY)) file.copies.set(String(title), asObject(scene));
    else if (typeof id === 'string' && COPIED_COLLECTIONS.includes(String(collection)))
      file.records.push({ collection: String(collection), id, record: asObject(record) });
    return true;
  } catch {
    return false;
  }
}

/** Cuts a `.yarn` file into its nodes: headers, `---`, a body, `===`. Its lines are numbered from `firstLine`. */
export function splitYarn(lines: readonly string[], firstLine: number): YarnFile {
  const file: YarnFile = {
    nodes: [],
    language: undefined,
    hasOwnTag: false,
    copies: new Map(),
    records: [],
    errors: [],
  };
  const refuse = (line: number, en: string, fr: string): void => void file.errors.push({ line, words: phrase(en, fr) });
  let open: OpenNode | undefined;
  for (const [index, whole] of lines.entries()) {
    const line = index + firstLine;
    const source = whole.trim();
    if (open?.body && !/^===\s*(\/\/.*)?$/.test(source)) open.body.lines.push(whole);
    else if (open?.body) {
      const { headers, when, body } = open;
      const title = headers.get('title');
      headers.delete('title');
      if (title)
        file.nodes.push({
          title,
          line: open.line,
          headers: objectOf(headers),
          when,
          body: body.lines,
          bodyLine: body.line,
        });
      else refuse(open.line, 'This node has no title.', 'Ce nœud n’a pas de titre.');
      open = undefined;
    } else if (source.startsWith(SCENE_COPY) || source.startsWith(RECORD_COPY)) {
      if (!readCopy(file, source))
        refuse(
          line,
          'This copy of a record is damaged. Remove the line.',
          'Cette copie de fiche est abîmée. Retirez la ligne.',
        );
    } else if (source.startsWith('#')) {
      file.language = /^#language:(\S+)/.exec(source)?.[1] ?? file.language;
      file.hasOwnTag ||= source === OWN_FILE_TAG;
    } else if (source !== '' && !source.startsWith('//')) {
      open ??= { line, headers: new Map(), when: [] };
      const [, key, value = ''] = /^([^\s:]+)\s*:(.*)$/s.exec(source) ?? [];
      if (/^---\s*(\/\/.*)?$/.test(source)) open.body = { lines: [], line: line + 1 };
      else if (key === undefined || (open.headers.has(key) && key === 'title'))
        refuse(
          line,
          'A node starts with “title: Name”, then --- on a line of its own.',
          'Un nœud commence par « title: Nom », puis --- seul sur sa ligne.',
        );
      else if (key === 'when') open.when.push({ source: value.replace(/\/\/[^"]*$/, '').trim(), line });
      else open.headers.set(key, value.replace(/\/\/.*/s, '').trim());
    }
  }
  if (open) refuse(open.line, 'This node is not closed by ===.', 'Ce nœud n’est pas fermé par ===.');
  return file;
}
