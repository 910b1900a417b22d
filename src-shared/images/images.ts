import * as z from 'zod';
import { entriesOf, isList, isObject, type Json, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { endpoint } from '../project/endpoint';

const TYPES = new Map([
  ['png', 'image/png'],
  ['jpg', 'image/jpeg'],
  ['jpeg', 'image/jpeg'],
  ['webp', 'image/webp'],
  ['bmp', 'image/bmp'],
  ['svg', 'image/svg+xml'],
]);

/** The media type of a `res://` path that names an image which both Godot and a browser read. */
export function imageType(path: string): string | undefined {
  return TYPES.get(/^res:\/\/.+\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '');
}

/** The image that a table's value likely means: `icons/a.png` from the game's folder, and `a.png` beside the table's file. */
export function likelyImage(value: Json | undefined, tableFile: string): string | undefined {
  if (typeof value !== 'string' || value.includes('://')) return undefined;
  const path = `res://${value.includes('/') ? value.replace(/^\.?\//, '') : tableFile.replace(/[^/]*$/, '') + value}`;
  return imageType(path) && path;
}

function collect(value: Json, paths: Set<string>): Set<string> {
  if (typeof value === 'string' && imageType(value)) paths.add(value.normalize('NFC'));
  else if (isList(value)) for (const item of value) collect(item, paths);
  else if (isObject(value)) for (const [, member] of entriesOf(value)) collect(member, paths);
  return paths;
}

/** The images that a game names, in any field, in NFC. Reviewers see no other. */
export const imagesNamedIn: (data: JsonObject) => ReadonlySet<string> = memoize((data: JsonObject) =>
  collect(data, new Set()),
);

/** Which of these `res://` paths name no file of the project. */
export const findMissingImages = endpoint({
  name: 'images.missing',
  access: 'author',
  input: z.object({ paths: z.array(z.string()) }),
  output: z.array(z.string()),
});

export const listImages = endpoint({
  name: 'listImages',
  access: 'author',
  input: z.object({}),
  output: z.array(z.string()),
});
