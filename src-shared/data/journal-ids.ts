import type { JsonObject } from '../change/json';
import { type Phrase, phrase } from '../messages/language';
import { formatOf } from './format';
import { idFault, type RecordRef } from './names';
import { entryIds, withLogged } from './renames';
import { applyRename } from './uses';

export function freeEntryId(data: JsonObject, quest: string): string {
  const ids = entryIds(data, 'quests', quest);
  let rank = ids.filter((id) => id !== undefined).length + 1;
  while (ids.includes(`entry_${rank}`)) rank++;
  return `entry_${rank}`;
}

/** Why a journal entry of this quest, or a case of this enum, cannot take an id, if it cannot. */
export function entryIdRefusal(data: JsonObject, owner: RecordRef, id: string): Phrase | undefined {
  const fault = idFault(id, formatOf(data));
  if (fault) return phrase(`An id ${fault.en}.`, `Un identifiant ${fault.fr}.`);
  return entryIds(data, owner.collection, owner.id).includes(id)
    ? phrase(`Another entry is already "${id}".`, `Une autre entrée est déjà « ${id} ».`)
    : undefined;
}

/** Gives a journal entry, or a case of an enum, a new id, rewrites all that names it, and records that. */
export function renameEntry(
  data: JsonObject,
  schemas: JsonObject,
  record: string,
  from: string,
  to: string,
  collection = 'quests',
): JsonObject {
  if (!entryIds(data, collection, record).includes(from)) return data;
  const rename = { collection, record, from, to };
  return withLogged(applyRename(data, schemas, rename), rename);
}
