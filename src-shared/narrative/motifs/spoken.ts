import {
  asList,
  asObject,
  canonical,
  entriesOf,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
  withKey,
} from '../../change/json';
import { matchLines, type TextLine } from '../../change/match';
import { getAt, type Path, setAt, updateAt } from '../../change/path';
import type { CollectionName } from '../../data/collections';
import { BASE_SCHEMA } from '../../data/format';
import { scriptNodes } from '../../data/steps';
import { readableCopy } from '../../script/declare';
import { readScript, type ScriptReading } from '../../script/read-script';
import { nameKey } from '../writing/catalogue';
import { meaningOf } from '../writing/entries';
import { shortHash } from '../writing/references';
import type { ChangeSet } from './change-set';
import { type IdeaContext, remark } from './context';
import { inRole, recordsIn } from './records';
import { characterOf, invent, speakerOf } from './things';

/** A few words that start with no small letter and are no sentence: "Old Tom", but not "Listen to me, friend". */
const LOOKS_LIKE_A_NAME = /^(?!\p{Ll})\p{L}[\p{L}\d'’.-]*(?: [\p{L}\d'’-]+){0,3}$/u;

/** The character of a name that the game does not know: from Who, from an earlier sending, or else a new one. */
function speakerNamed(context: IdeaContext, name: string): string | undefined {
  const listed = context.idea.who?.find(({ text }) => nameKey(text) === nameKey(name));
  if (listed) return characterOf(context, listed);
  const entry = { text: name, create: 'characters' };
  if (meaningOf(context.present, 'who', entry).is === 'in_game') return characterOf(context, entry);
  if (!LOOKS_LIKE_A_NAME.test(name)) return undefined;
  remark(
    context,
    'assumed',
    `“${name}” speaks: it is a new character.`,
    `« ${name} » parle : c’est un nouveau personnage.`,
  );
  return characterOf(context, entry);
}

/** Reads a script in the game with what the story has made so far. */
function read({ game, set, say }: IdeaContext, script: string): ScriptReading {
  const made = set.records.reduce((data, { collection, id, after }) => setAt(data, [collection, id], after), game.data);
  // The scenes' steps are left out, so that the ids given to new lines depend on this script alone.
  const scenes = entriesOf(asObject(made.story_scenes)).map(
    ([id, scene]) => [id, { name: asObject(scene).name }] as const,
  );
  const data = { ...readableCopy(made, game.data), story_scenes: objectOf(scenes) };
  return readScript(script, { data, language: say.language, languages: [] }, { scene: shortHash(set.idea) });
}

/** Makes a record whose id is its name in scripts, unless the game or another idea has it. */
function declare({ set }: IdeaContext, collection: CollectionName, id: string, fields: JsonObject): boolean {
  if (set.get(collection, id)) return false;
  set.roles.set(`declared ${inRole(collection, id)}`, { collection, id });
  set.update(collection, id, fields);
  return true;
}

/** The script, once each name that it brings has been made. */
function readWithNames(context: IdeaContext, written: string): ScriptReading {
  const bare = read(context, written);
  // The types of the other names may rest on these.
  const lists = bare.enums.filter(({ name, cases }) =>
    declare(context, 'story_enums', name, { cases: cases.map(({ id, value }) => withKey({ id }, 'value', value)) }),
  );
  const first = lists.length > 0 ? read(context, written) : bare;
  let lines = written.split('\n');
  for (const { collection, id: wanted, name, fields } of first.unknown) {
    if (collection === 'story_functions') declare(context, collection, wanted, fields);
    if (collection === 'facts') {
      const id = invent(context, collection, name.replaceAll('_', ' '));
      context.set.update(
        collection,
        id,
        context.game.format.version === BASE_SCHEMA ? { ...fields, min: undefined } : fields,
      );
    }
    if (collection !== 'characters') continue;
    const id = speakerNamed(context, name);
    lines = lines.map((line) =>
      line.replace(/^(\s*)([^:]+):/, (all, indent: string, speaker: string) => {
        if (speaker.trim() !== name) return all;
        return id === undefined ? `${indent}${speaker}\\:` : `${indent}@${id}:`;
      }),
    );
  }
  return first.unknown.length > 0 ? read(context, lines.join('\n')) : first;
}

function textLine({ type, text, conditions }: JsonObject): TextLine {
  const words = text === undefined ? undefined : String(isObject(text) ? Object.values(text) : text);
  return { kind: String(type), says: canonical([text ?? null, conditions ?? null]), words };
}

/** What is said only once needs an id. An idea's script is plain text, so a reworded line is found among those last sent. */
function idsOfOnce(set: ChangeSet, nodes: readonly JsonObject[]): string[] {
  const stem = `${shortHash(set.idea)}_`;
  const earlier = recordsIn(nodes.length > 0 ? { story_scenes: set.sent.story_scenes } : {})
    .flatMap(({ value }) => scriptNodes(value.steps, []).map((node) => node.value))
    .filter(({ id, once }) => once && String(id).startsWith(stem));
  const { matches } = matchLines(earlier.map(textLine), nodes.map(textLine));
  const taken = new Set(earlier.map(({ id }) => id));
  return nodes.map((node, rank) => {
    const kept = earlier[matches[rank] ?? -1]?.id;
    if (typeof kept === 'string') return kept;
    let id = stem + shortHash(textLine(node).says);
    while (taken.has(id)) id = stem + shortHash(id);
    taken.add(id);
    return id;
  });
}

/** The steps of what an idea says. A line that names no speaker goes on with the last one, who is at first that of Who. */
export function spokenSteps(context: IdeaContext): Json[] {
  const { idea, set } = context;
  for (const entry of idea.who ?? []) characterOf(context, entry);
  const script = idea.script ?? '';
  if (script.trim() === '') return [];
  let speaker: Json | undefined = speakerOf(context);
  let scene: JsonObject = { steps: readWithNames(context, script).steps };
  const spent: Path[] = [];
  for (const { path, value, kind, type } of scriptNodes(scene.steps, ['steps'])) {
    if (typeof value.text === 'string') scene = setAt(scene, [...path, 'text'], context.text(value.text));
    if (kind === 'step' && type === 'line') {
      speaker = value.speaker ?? speaker;
      scene = setAt(scene, [...path, 'speaker'], speaker);
    }
    // An id made from the words would change with them, and the next sending would take the line for another.
    if (typeof value.id === 'string' && !script.includes(value.id)) {
      scene = setAt(scene, [...path, 'id'], undefined);
      if (value.once) spent.push(path);
    }
  }
  const ids = idsOfOnce(
    set,
    spent.map((path) => asObject(getAt(scene, path))),
  );
  for (const [rank, path] of spent.entries())
    scene = updateAt(scene, path, (node) => withKey(asObject(node), 'id', ids[rank], 0));
  return [...asList(scene.steps)];
}

/** Whether a script can stop, or leave for another scene, before its last step. */
export function mayLeaveEarly(steps: readonly Json[]): boolean {
  return scriptNodes(steps, []).some(
    ({ type, value }) =>
      type === 'end' || type === 'return' || (type === 'goto' && (value.scene ?? value.scene_named) !== undefined),
  );
}
