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
import { memoize } from '../../change/memo';
import { getAt } from '../../change/path';
import type { Game } from '../../data/game';
import { nameOf, textIn } from '../../data/names';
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

/** The fingerprint is the record's name and content, then the two marks of the part if there is one. */
export function referenceTo(game: Game, language: string, collection: string, id: string, index?: number): Reference {
  const part = index === undefined ? undefined : partsOf(game, collection, id)[index];
  const marks = [...recordMarks(recordOf(game, collection, id) ?? {}), ...(part ? partMarks(collection, part) : [])];
  const name = nameOf(game.data, collection, id, language);
  const was = part ? `${name} — ${partName(game, part, language)}` : name;
  return { collection, id, ...(part && { index }), fingerprint: marks.join('-'), was };
}

export function partFingerprint({ fingerprint = '' }: Reference): string {
  return fingerprint.split('-').slice(2).join('-');
}

/** A record fits as long as it exists. A line, a wave or a stage fits only if its content is what it was. */
export function fits(game: Game, ref: Reference): boolean {
  if (!recordOf(game, ref.collection, ref.id)) return false;
  if (ref.index === undefined) return true;
  const part = partsOf(game, ref.collection, ref.id)[ref.index];
  return part !== undefined && partMarks(ref.collection, part).join('-') === partFingerprint(ref);
}

function likeness(wanted: readonly (string | undefined)[], found: readonly string[]): number {
  return (wanted[0] && wanted[0] === found[0] ? 4 : 0) + (wanted[1] && wanted[1] === found[1] ? 2 : 0);
}

export interface Match {
  readonly ref: Reference;
  /** Part of the fingerprint matches. False for a candidate that is listed only so that it can be picked. */
  readonly isLikely: boolean;
}

/** What a reference that no longer fits may now mean, the likeliest first. */
export function matchesFor(game: Game, language: string, ref: Reference): Match[] {
  const { collection } = ref;
  const wanted = (ref.fingerprint ?? '').split('-');
  const records = recordOf(game, collection, ref.id)
    ? [{ id: ref.id, score: 1 }]
    : entriesOf(asObject(getAt(game.data, [collection])))
        .map(([id, record]) => ({ id, score: likeness(wanted, recordMarks(asObject(record))) }))
        .filter(({ score }) => score > 0)
        .sort((a, b) => b.score - a.score);
  if (ref.index === undefined)
    return records.map(({ id }) => ({ ref: referenceTo(game, language, collection, id), isLikely: true }));
  return records
    .flatMap(({ id }) =>
      partsOf(game, collection, id).map((part, index) => ({
        id,
        index,
        score: likeness(wanted.slice(2), partMarks(collection, part)) + (index === ref.index ? 1 : 0),
      })),
    )
    .sort((a, b) => b.score - a.score)
    .map(({ id, index, score }) => ({ ref: referenceTo(game, language, collection, id, index), isLikely: score > 1 }));
}
