import { hashOf } from '../../change/hash';
import {
  asList,
  asObject,
  canonical,
  entriesOf,
  isObject,
  type Json,
  type JsonObject,
  withKey,
} from '../../change/json';
import { hashLikeness } from '../../change/likeness';
import { matchSurely } from '../../change/match';
import { memoize } from '../../change/memo';
import { getAt } from '../../change/path';
import { withIdsOf } from '../../data/carry-renames';
import { type Game, readGame } from '../../data/game';
import { nameOf, textIn } from '../../data/names';
import { followId, isReplaced, renamesBetween, renamesOf, renamesSince } from '../../data/renames';
import { digestOf } from '../../data/reused-ids';
import { scriptNodes } from '../../data/steps';
import type { Reference } from '../plan';

/** The list that a reference's `index` counts in, and the two things by which one of its items is recognised. */
const PARTS = new Map([
  ['characters', { list: 'dialogues', marks: ['scene', 'conditions'] }],
  ['rooms', { list: 'waves', marks: ['enemies', 'conditions'] }],
  ['quests', { list: 'stages', marks: ['text', 'text'] }],
  ['story_scenes', { list: 'steps', marks: ['address', 'value'] }],
]);

/** FNV-1a: it tells contents apart, and is no secret. */
export function shortHash(text: string): string {
  return hashOf(text).toString(36);
}

function mark(value: Json | undefined): string {
  const isEmpty = value === undefined || ['{}', '[]'].includes(canonical(value));
  return isEmpty ? '' : shortHash(canonical(value));
}

function recordOf(game: Game, collection: string, id: string): JsonObject | undefined {
  const record = getAt(game.data, [collection, id]);
  return isObject(record) ? record : undefined;
}

function partsOf(game: Game, collection: string, id: string): JsonObject[] {
  const list = recordOf(game, collection, id)?.[PARTS.get(collection)?.list ?? ''];
  if (collection !== 'story_scenes') return asList(list).map(asObject);
  return scriptNodes(list, []).flatMap(({ type, value }) => (type === 'set_value' ? [value] : []));
}

const recordMarks = memoize((record: JsonObject): string[] => [
  mark(record.name),
  mark(withKey(record, 'name', undefined)),
]);

function partMarks(collection: string, part: JsonObject): string[] {
  return (PARTS.get(collection)?.marks ?? []).map((field) => mark(part[field]));
}

function partName(game: Game, part: JsonObject, language: string): string {
  if (typeof part.address === 'string') return part.address;
  if (typeof part.scene === 'string') return nameOf(game.data, 'story_scenes', part.scene, language);
  const enemies = asList(part.enemies).map((enemy) => nameOf(game.data, 'enemies', String(enemy), language));
  return textIn(part.text, language) || enemies.join(', ');
}

/** The recorded renames that took this id from an earlier record. */
function stampOf({ data }: Game, collection: string, id: string): string[] | undefined {
  const keys = [...renamesOf(data)].flatMap(([key, one]) => (followId([one], collection, id) === id ? [] : key));
  return keys.length > 0 ? keys : undefined;
}

/** The id that the record of a reference has in this game. */
function idIn({ data }: Game, { collection, id, renames }: Reference): string {
  return followId(renamesSince(data, renames), collection, id);
}

/** The fingerprint is the record's name and content, then the two marks of the part if there is one. */
export function referenceTo(game: Game, language: string, collection: string, id: string, index?: number): Reference {
  const part = index === undefined ? undefined : partsOf(game, collection, id)[index];
  const marks = [...recordMarks(recordOf(game, collection, id) ?? {}), ...(part ? partMarks(collection, part) : [])];
  const name = nameOf(game.data, collection, id, language);
  const was = part ? `${name} — ${partName(game, part, language)}` : name;
  const renames = stampOf(game, collection, id);
  return { collection, id, ...(part && { index }), fingerprint: marks.join('-'), was, ...(renames && { renames }) };
}

export function partFingerprint({ fingerprint = '' }: Reference): string {
  return fingerprint.split('-').slice(2).join('-');
}

/** A record fits as long as it has that id. A line, a wave or a stage fits only if its content is what it was. */
export function fits(game: Game, ref: Reference): boolean {
  if (!recordOf(game, ref.collection, ref.id) || idIn(game, ref) !== ref.id) return false;
  if (ref.index === undefined) return true;
  const part = partsOf(game, ref.collection, ref.id)[ref.index];
  return part !== undefined && partMarks(ref.collection, part).join('-') === partFingerprint(ref);
}

/** A publishing, as the plan follows it. */
export interface Publishing {
  readonly before: Game;
  /** `before` with the ids of `after`. */
  readonly renamed: Game;
  readonly after: Game;
  /** The index that a part has afterwards, given its record's new id. Undefined if it is gone, or may be. */
  partAfter(part: Pick<Reference, 'collection' | 'id' | 'index'>): number | undefined;
}

export function publishingOf(before: JsonObject, after: JsonObject, schemas: JsonObject): Publishing {
  const games = {
    before: readGame(before),
    renamed: readGame(withIdsOf(before, after, schemas)),
    after: readGame(after),
  };
  return {
    ...games,
    partAfter({ collection, id, index = -1 }) {
      const matches = matchSurely(partsOf(games.renamed, collection, id), partsOf(games.after, collection, id));
      return index >= 0 && matches.includes(index) ? matches.indexOf(index) : undefined;
    },
  };
}

/** What stands for a deleted record's id, so that another that takes the id inherits nothing that was written about it. */
export function deletedId(id: string, record?: JsonObject): string {
  return `${id} (deleted${record ? ` ${digestOf(record)}` : ''})`;
}

/** A deleted record's own id again, where this game has it back as it was. */
export function revivedId(game: Game, collection: string, id: string): string {
  const [, bare] = /^(.+) \(deleted \w+\)$/s.exec(id) ?? [];
  return bare !== undefined && deletedId(bare, recordOf(game, collection, bare)) === id ? bare : id;
}

/** The id that a record of the game has after a publishing. */
export function idAfter({ before, after }: Publishing, collection: string, id: string): string {
  const renames = renamesBetween(before.data, after.data);
  const [record, later] = [recordOf(before, collection, id), followId(renames, collection, id)];
  const isGone = isReplaced(renames, collection, id) || (record && !recordOf(after, collection, later));
  return isGone ? deletedId(id, record) : revivedId(after, collection, later);
}

/** A reference after a publishing. A part whose content changed keeps its old fingerprint, so that the author is asked. */
export function followReference(ref: Reference, publishing: Publishing): Reference {
  const { before, renamed, after } = publishing;
  const { collection } = ref;
  const earlier = idIn(before, ref);
  const id = idAfter(publishing, collection, earlier);
  const moved = { ...ref, id, renames: stampOf(after, collection, id) };
  if (ref.index === undefined || !fits(before, { ...ref, id: earlier, renames: stampOf(before, collection, earlier) }))
    return moved;
  const index = publishing.partAfter(moved);
  if (index === undefined) return moved;
  const { fingerprint } = referenceTo(renamed, '', collection, id, ref.index);
  const isSame = partFingerprint({ ...ref, fingerprint }) === partFingerprint(ref);
  return { ...moved, index, fingerprint: isSame ? ref.fingerprint : fingerprint };
}

/** How much of a fingerprint is found again, from 0 to 1. */
function share(wanted: readonly string[], found: readonly string[]): number {
  return hashLikeness(wanted.slice(0, 2), found.slice(0, 2));
}

function partShares(game: Game, ref: Reference): number[] {
  const wanted = partFingerprint(ref).split('-');
  return partsOf(game, ref.collection, ref.id).map((part) => share(wanted, partMarks(ref.collection, part)));
}

/** The indexes of the parts that have the most of a reference's fingerprint. */
export function partsLike(game: Game, ref: Reference): number[] {
  const shares = partShares(game, ref);
  return [...shares.keys()].filter((index) => shares[index] === Math.max(Number.MIN_VALUE, ...shares));
}

export interface Match {
  readonly ref: Reference;
  /** Part of the fingerprint matches. False for a candidate that is listed only so that it can be picked. */
  readonly isLikely: boolean;
}

/** What to offer for a reference that no longer fits, as after an edit made elsewhere. The likeliest comes first. */
export function matchesFor(game: Game, language: string, ref: Reference): Match[] {
  const { collection } = ref;
  const wanted = (ref.fingerprint ?? '').split('-');
  const ids = recordOf(game, collection, idIn(game, ref))
    ? [idIn(game, ref)]
    : entriesOf(asObject(getAt(game.data, [collection])))
        .map(([id, record]) => ({ id, score: share(wanted, recordMarks(asObject(record))) }))
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score)
        .map(({ id }) => id);
  if (ref.index === undefined)
    return ids.map((id) => ({ ref: referenceTo(game, language, collection, id), isLikely: true }));
  return ids
    .flatMap((id) => partShares(game, { ...ref, id }).map((score, index) => ({ id, index, score })))
    .sort((a, b) => b.score - a.score || Number(b.index === ref.index) - Number(a.index === ref.index))
    .map(({ id, index, score }) => ({ ref: referenceTo(game, language, collection, id, index), isLikely: score > 0 }));
}
