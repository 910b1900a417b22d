import { Batch } from '../change/batch';
import { asObject, canonical, changedKeys, equal, type JsonObject, keysOf, own, withKey } from '../change/json';
import { dotted, getAt, type Path } from '../change/path';
import { withIdsOf } from '../data/carry-renames';
import { COLLECTION_NAMES, sectionOf } from '../data/collections';
import { BRANCHING_SCHEMA, formatOf, LATEST_SCHEMA } from '../data/format';
import { readGame } from '../data/game';
import { NO_SCHEMAS } from '../data/project-context';
import { unreadParts } from '../data/schema-marks';
import { scriptNodes } from '../data/steps';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import { compile } from '../story/compile';
import { commandsBeforeReadings } from '../story/pauses';

/** Something in a game of schema 93 that only 94 reads. `name` is its key, its type of step or its collection. */
export interface LaterPart {
  readonly path: Path;
  readonly name: string;
}

/** With `since`, only those in the records that differ from that game's. */
export function laterParts(data: JsonObject, since: JsonObject = {}): LaterPart[] {
  const format = formatOf(data);
  const partsOf = (name: string, path: Path): LaterPart[] =>
    unreadParts(name, getAt(data, path) ?? null, format)
      .filter(({ cause }) => cause === 'schema')
      .map((part) => ({
        path: [...path, ...part.path],
        name: String(part.kind === 'step' ? asObject(part.value).type : part.path.at(-1)),
      }));
  const inRecords = COLLECTION_NAMES.flatMap((name) => {
    const records = asObject(own(data, name));
    const earlier = asObject(own(since, name));
    const ids = records === earlier ? [] : (changedKeys(earlier, records) ?? keysOf(records));
    const isLater = sectionOf(name)?.since === LATEST_SCHEMA;
    return ids.flatMap((id) =>
      isLater && own(records, id) !== undefined ? { path: [name, id], name } : partsOf(name, [name, id]),
    );
  });
  return [...(data.world === since.world ? [] : partsOf('world', ['world'])), ...inRecords];
}

const raised = (game: JsonObject): JsonObject => withKey(game, 'schema_version', LATEST_SCHEMA, 0);

/** The commands of a game of schema 93 whose waiting could change a verdict or a saved run, each with its scene. */
function instantCommands(played: JsonObject): Map<string, string> {
  const commands = [...commandsBeforeReadings(compile(readGame(raised(played))), false)];
  return new Map(commands.map(({ at }) => [canonical([at[1] ?? '', getAt(played, at) ?? null]), String(at[1])]));
}

function withoutWaiting(data: JsonObject, instant: ReadonlyMap<string, string>): JsonObject {
  const batch = new Batch(data);
  for (const scene of new Set(instant.values())) {
    const steps = ['story_scenes', scene, 'steps'];
    for (const { value, path } of scriptNodes(getAt(data, steps), steps))
      if (value.type === 'command' && instant.has(canonical([scene, value]))) batch.set([...path, 'no_wait'], true);
  }
  return batch.result();
}

/**
 * Moves a game from schema 93 to 94. No text changes, since a line only has markup once it says so. A command that
 * `played` already had goes on not waiting, wherever its waiting could change a verdict or a saved run.
 */
export function inLatestSchema(data: JsonObject, played: JsonObject = data): JsonObject {
  return withoutWaiting(raised(data), instantCommands(played));
}

/**
 * A game of schema 94 that was put together from one of 93, as by a merge or a publishing in part, with that one's
 * commands still not waiting. Those that `moved` had were settled when it went to 94.
 */
export function withPaceOf(data: JsonObject, played: JsonObject, moved: JsonObject = {}): JsonObject {
  if (formatOf(data).version !== LATEST_SCHEMA || formatOf(played).version !== BRANCHING_SCHEMA) return data;
  const instantIn = (game: JsonObject): Map<string, string> => instantCommands(withIdsOf(game, data, NO_SCHEMAS));
  const settled = instantIn(moved);
  return withoutWaiting(data, new Map([...instantIn(played)].filter(([command]) => !settled.has(command))));
}

/** A game that left schema 93 as `earlier`, back in 93 if it no longer holds anything of 94 but what the move added. */
export function withMoveTakenBack(data: JsonObject, earlier: JsonObject): JsonObject {
  const lowered = withKey(data, 'schema_version', BRANCHING_SCHEMA);
  const parts = laterParts(lowered, earlier);
  if (parts.some(({ name }) => name !== 'no_wait')) return data;
  const batch = new Batch(lowered);
  for (const { path } of parts) batch.set(path, undefined);
  const bare = batch.result();
  return equal(inLatestSchema(bare, earlier), data) ? bare : data;
}

/** An edited game in the schema that it needs: one of 93 moves to 94 with the first edit that uses something of it. */
export function withSchemaNeeded(after: JsonObject, before: JsonObject): JsonObject {
  if (formatOf(before).version !== BRANCHING_SCHEMA || formatOf(after).version !== BRANCHING_SCHEMA) return after;
  const used = laterParts(after, before);
  if (used.length === 0) return after;
  const theirs = laterParts(before);
  const [first] = theirs;
  if (!first) return inLatestSchema(after, before);
  // The team already gives a meaning of its own to a name that schema 94 takes.
  if (used.every(({ name }) => theirs.some((part) => part.name === name))) return after;
  const place = dotted(first.path);
  throw new Failure(
    'needs_upgrade',
    phrase(
      `This needs schema ${LATEST_SCHEMA}, in which your own ${place} would gain a meaning. Rename it, or upgrade the project, which lists every such field. Nothing was changed.`,
      `Ceci demande le schéma ${LATEST_SCHEMA}, où votre propre ${place} prendrait un sens. Renommez-le, ou mettez le projet à niveau, ce qui liste tous ces champs. Rien n’a changé.`,
    ),
    { refusal: true },
  );
}
