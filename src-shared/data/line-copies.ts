import * as z from 'zod';
import { asObject, entriesOf, equal, type Json, type JsonObject, keysOf, withKey } from '../change/json';
import { objectSchema } from '../change/patch';
import { getAt, type Path, setAt } from '../change/path';
import { lineIdsIn } from './line-ids';
import { scriptNodes } from './steps';
import { wordsIn } from './translations';

// A line is often moved to another scene by copying it there, and deleting the original afterwards. The copy has an id
// of its own while both exist, and takes the original's place when that goes.

export const lineCopySchema = z.object({
  original: z.string(),
  copy: z.string(),
  /** The copy's text when it was pasted. One that has been edited or translated since is a line of its own. */
  text: z.union([z.string(), objectSchema]),
  /** The copy as it was, while it stands for the original. */
  replaced: objectSchema.optional(),
});
export type LineCopy = z.infer<typeof lineCopySchema>;

/** What a script shows of a line beside its words, and so what the copy has already. */
const SHOWN = [
  'type',
  'speaker',
  'conditions',
  'once',
  'tags',
  'comment',
  'comment_beside',
  'comment_below',
  'steps',
  'goto',
];

function findLine(data: JsonObject, id: string): { value: JsonObject; path: Path } | undefined {
  const [scene] =
    entriesOf(asObject(data.story_scenes)).find(([, one]) => lineIdsIn(asObject(one).steps).includes(id)) ?? [];
  const path = ['story_scenes', scene ?? '', 'steps'];
  return scriptNodes(getAt(data, path), path).find(({ value }) => value.id === id);
}

/** Puts `line` in the place of the one at `path`. Schema 92 names the labels of an option's body after its id. */
function withLine(data: JsonObject, { path, value }: { path: Path; value: JsonObject }, line: JsonObject): JsonObject {
  const renamed = (name: Json | undefined): Json | undefined =>
    ['then', 'done'].reduce((one, end) => (one === `${value.id}_${end}` ? `${line.id}_${end}` : one), name);
  const result = setAt(
    data,
    path,
    SHOWN.reduce((one, key) => withKey(one, key, value[key]), line),
  );
  const steps = path.slice(0, 3);
  return scriptNodes(getAt(result, steps), steps).reduce((game, node) => {
    const key = node.kind === 'option' ? 'goto' : node.type === 'label' ? 'name' : 'label';
    const name = renamed(node.value[key]);
    return name === node.value[key] ? game : setAt(game, [...node.path, key], name);
  }, result);
}

const sameWords = (copy: Json | undefined, original: Json | undefined): boolean =>
  equal(copy, original) ||
  keysOf(asObject(copy)).some((code) => wordsIn(copy, code, []) === wordsIn(original, code, []));

export interface CopiedLines {
  readonly data: JsonObject;
  readonly copies: readonly LineCopy[];
}

/** Each copy of a line that `before` had and `data` has lost becomes that line. */
export function handOver(before: JsonObject, { data, copies }: CopiedLines, scene: string): CopiedLines {
  const idsIn = (game: JsonObject): Set<string> => new Set(lineIdsIn(getAt(game, ['story_scenes', scene, 'steps'])));
  if (copies.length === 0) return { data, copies };
  const lost = idsIn(before);
  for (const id of idsIn(data)) lost.delete(id);
  let result = data;
  const noted = copies.map((entry) => {
    const original = lost.has(entry.original) ? findLine(before, entry.original) : undefined;
    const copy = original && findLine(result, entry.copy);
    if (!copy || !equal(copy.value.text, entry.text) || !sameWords(entry.text, original.value.text)) return entry;
    lost.delete(entry.original);
    result = withLine(result, copy, original.value);
    return { ...entry, replaced: copy.value };
  });
  return { data: result, copies: result === data ? copies : noted };
}

/** The reverse, for the originals that come back to `scene`, as by undo. */
export function handBack({ data, copies }: CopiedLines, scene: string, isBack: (id: string) => boolean): CopiedLines {
  let result = data;
  const noted = copies.map(({ replaced, ...entry }) => {
    const heir = replaced && isBack(entry.original) ? findLine(result, entry.original) : undefined;
    if (!replaced || !heir || heir.path[1] === scene) return { ...entry, ...(replaced && { replaced }) };
    const isUnedited = sameWords(replaced.text, heir.value.text);
    result = withLine(result, heir, isUnedited ? replaced : { ...heir.value, id: replaced.id });
    return entry;
  });
  return { data: result, copies: result === data ? copies : noted };
}

/** Notes that the line `copy` of this game was pasted from `original`. */
export function copyNote(data: JsonObject, original: string, copy: string): LineCopy | undefined {
  return lineCopySchema.safeParse({ original, copy, text: findLine(data, copy)?.value.text }).data;
}
