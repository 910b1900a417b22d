import * as z from 'zod';
import { endpoint } from '../project/endpoint';

/** A file, from the project's folder, and a line from 1. */
const place = z.object({ file: z.string(), line: z.int() });

/** One of the addon's nodes, as it stands in a level once every instance is in place. */
const placed = place.extend({
  kind: z.enum(['room', 'exit', 'scene', 'talk', 'use', 'pick_up', 'fight']),
  /** Its room, destination, scene, character or element. */
  id: z.string(),
  /** The address of what a `pick_up` gives, or the enemy of a `fight`. */
  other: z.string(),
  /** The room that it stands in; else empty. */
  room: z.string(),
  /** Its parent's. */
  name: z.string(),
  /** The outermost scene that holds it. */
  level: z.string(),
  /** A room that is walked into, or an action that needs no key. */
  isAutomatic: z.boolean(),
});

/** A place where the game names a record, or a value of one. */
const mention = place.extend({
  /** The node's path, or the call's name. */
  holder: z.string(),
  isNode: z.boolean(),
  /** Empty where `text` is an address. */
  collection: z.string(),
  text: z.string(),
});

/** A warning. `at` is `path`, where a place in the data is at fault, and else the file and the line. */
const gameFinding = place.partial().extend({
  code: z.string(),
  at: z.string(),
  path: z.array(z.union([z.string(), z.int()])).optional(),
  words: z.object({ en: z.string(), fr: z.string() }),
});

const levels = z.object({ placed: z.array(placed), mentions: z.array(mention) });
const rename = z.object({ collection: z.string(), from: z.string(), to: z.string() });

export type Place = z.infer<typeof place>;
export type Placed = z.infer<typeof placed>;
export type Mention = z.infer<typeof mention>;
export type GameFinding = z.infer<typeof gameFinding>;
export type Levels = z.infer<typeof levels>;
export type NodeRename = z.infer<typeof rename>;

export const readLevels = endpoint({ name: 'godot.levels', access: 'author', input: z.object({}), output: levels });

/** Compares the draft with the game. It looks for no way through the quests, which would take seconds. */
export const checkLevels = endpoint({
  name: 'godot.check',
  access: 'author',
  input: z.object({}),
  output: z.object({ findings: z.array(gameFinding) }),
});

export const rewriteNodes = endpoint({
  name: 'godot.rewrite',
  access: 'author',
  input: z.object({ renames: z.array(rename) }),
  output: z.object({ files: z.array(z.string()) }),
});

export const SHOW_TOPIC = 'show';
/** Where Godot's editor leaves the record that it wants shown. */
export const SHOW_FILE = '.hatchery/show.json';
export const shownRecord = z.object({ collection: z.string(), id: z.string() });

export const takeShownRecord = endpoint({
  name: 'godot.show',
  access: 'author',
  input: z.object({}),
  output: z.object({ record: shownRecord.optional() }),
});
