import type { JsonObject } from '../change/json';
import { getAt } from '../change/path';
import { parseAddress, withRecordId } from '../data/address';
import type { RecordRef } from '../data/names';
import { followId, renamesSince } from '../data/renames';
import type { Mention, NodeRename } from './api';

export function hasRecord(data: JsonObject, collection: string, id: string): boolean {
  return getAt(data, [collection, id]) !== undefined;
}

/** An id that is gone follows the renames, as it does for a node in Godot. */
export function presentId(data: JsonObject, collection: string, id: string): string {
  if (id === '' || hasRecord(data, collection, id)) return id;
  const now = followId(renamesSince(data), collection, id);
  return hasRecord(data, collection, now) ? now : id;
}

/** The record that it names, as it is written there. */
export function recordOf({ collection, text }: Pick<Mention, 'collection' | 'text'>): RecordRef | undefined {
  if (collection) return { collection, id: text };
  const address = parseAddress(text);
  return address?.collection === undefined ? undefined : { collection: address.collection, id: address.id };
}

/** What it would say of the same record under another id. */
export function textWithId({ collection, text }: Pick<Mention, 'collection' | 'text'>, id: string): string {
  const address = collection ? undefined : parseAddress(text);
  return address ? withRecordId(address, id) : id;
}

/** Those that name a record, by its id or by an earlier one. */
export function mentionsOf(data: JsonObject, mentions: readonly Mention[], { collection, id }: RecordRef): Mention[] {
  return mentions.filter((mention) => {
    const named = recordOf(mention);
    return named?.collection === collection && presentId(data, collection, named.id) === id;
  });
}

/** For each node that holds an earlier id, the rename that it has missed. */
export function missedRenames(data: JsonObject, mentions: readonly Mention[]): NodeRename[] {
  return mentions.flatMap((mention) => {
    const named = mention.isNode ? recordOf(mention) : undefined;
    const to = named && presentId(data, named.collection, named.id);
    return named && to && to !== named.id ? { collection: named.collection, from: named.id, to } : [];
  });
}

/** What brings these nodes to a record's new id. */
export function renamesTo(mentions: readonly Mention[], to: string): NodeRename[] {
  return mentions.flatMap((mention) => {
    const named = mention.isNode ? recordOf(mention) : undefined;
    return named ? { collection: named.collection, from: named.id, to } : [];
  });
}
