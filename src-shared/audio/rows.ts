import { asList, asObject, entriesOf, type JsonObject } from '../change/json';
import { groupBy } from '../change/multimap';
import type { Link } from '../data/links';
import { fold } from '../data/names';
import type { ProjectContext } from '../data/project-context';
import { type Kind, kindOf } from '../project/sound-folders';
import type { FileFacts, GameUse } from './api';
import { clipUses } from './clip-uses';
import { warningsOf } from './faults';
import { baseName } from './file-names';
import { pathOfClip } from './sync';
import { clipName, type State } from './words';

/** One line of the catalogue: a clip, or a file whose problem keeps it from being one. */
export interface Row {
  /** The clip's id, else the file's path. */
  readonly key: string;
  readonly id: string | undefined;
  readonly name: string;
  readonly path: string;
  readonly kind: Kind | undefined;
  readonly tags: readonly string[];
  readonly file: FileFacts | undefined;
  readonly isMissing: boolean;
  readonly uses: readonly Link[];
  /** Where the game's own scenes and scripts name its file. */
  readonly inGame: readonly GameUse[];
  /** The clips with this content, itself among them. */
  readonly twins: readonly string[];
}

export function rowsOf(
  data: JsonObject,
  projectContext: ProjectContext,
  files: readonly FileFacts[],
  language: string,
  gameUses: readonly GameUse[] = [],
): Row[] {
  const { schemas, soundFiles } = projectContext;
  const inGame = groupBy(gameUses, ({ path }) => path);
  const byPath = new Map(files.map((file) => [file.path.normalize('NFC'), file]));
  const [uses, onDisk, byHash] = [clipUses(data, schemas), new Set(soundFiles), new Map<string, string[]>()];
  const clips = entriesOf(asObject(data.audio_clips)).map(([id, clip]): Row => {
    const path = pathOfClip(clip);
    const file = byPath.get(path.normalize('NFC'));
    const twins = byHash.get(file?.hash ?? '') ?? [];
    twins.push(id);
    if (file?.hash) byHash.set(file.hash, twins);
    return {
      key: id,
      id,
      name: clipName(data, id, language),
      path,
      kind: kindOf(path, projectContext),
      tags: asList(asObject(clip).tags).filter((tag) => typeof tag === 'string'),
      file,
      isMissing: !file && !onDisk.has(path.normalize('NFC')),
      uses: uses.get(id) ?? [],
      inGame: inGame.get(path) ?? [],
      twins,
    };
  });
  const claimed = new Set(clips.map(({ file }) => file));
  const strays = files
    .filter((file) => file.problem && !claimed.has(file))
    .map((file): Row => {
      const { path } = file;
      const [name, kind] = [baseName(path) || path, kindOf(path, projectContext)];
      return {
        key: path,
        id: undefined,
        name,
        path,
        kind,
        tags: [],
        file,
        isMissing: false,
        uses: [],
        inGame: [],
        twins: [],
      };
    });
  const { compare } = new Intl.Collator(language, { numeric: true });
  return [...strays, ...clips.sort((a, b) => compare(a.name, b.name))];
}

export function isIn(state: State, row: Row, listened: ReadonlySet<string>): boolean {
  if (state === 'unused') return row.id !== undefined && row.uses.length + row.inGame.length === 0;
  if (state === 'missing') return row.isMissing;
  if (state === 'problem')
    return row.file !== undefined && (row.file.problem !== undefined || warningsOf(row.file).length > 0);
  if (state === 'duplicate') return row.twins.length > 1;
  return row.file?.hash !== undefined && !listened.has(row.file.hash);
}

export interface Filter {
  readonly text?: string | undefined;
  readonly kind?: string | undefined;
  readonly tag?: string | undefined;
  readonly state?: State | undefined;
}

export function filterRows(rows: readonly Row[], filter: Filter, listened: ReadonlySet<string>): Row[] {
  const { text = '', kind, tag, state } = filter;
  const words = fold(text).split(/\s+/).filter(Boolean);
  const holdsWords = (row: Row): boolean => {
    const all = fold(`${row.name} ${row.key} ${row.path.replace(/^res:\/\/assets\/audio/, '')} ${row.tags.join(' ')}`);
    return words.every((word) => all.includes(word));
  };
  return rows.filter(
    (row) =>
      (!kind || row.kind === kind) &&
      (!tag || row.tags.includes(tag)) &&
      (!state || isIn(state, row, listened)) &&
      (words.length === 0 || holdsWords(row)),
  );
}
