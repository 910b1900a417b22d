import { asList, asObject, type Json, type JsonObject } from '../change/json';
import { getAt } from '../change/path';
import { type Phrase, phrase } from '../messages/language';
import { formatOf } from './format';
import { idFault } from './names';
import { withLogged } from './renames';
import { applyRename } from './uses';

function entryIds(data: JsonObject, quest: string): (Json | undefined)[] {
  return asList(getAt(data, ['quests', quest, 'stages'])).map((entry) => asObject(entry).id);
}

export function freeEntryId(data: JsonObject, quest: string): string {
  const ids = entryIds(data, quest);
  let rank = ids.filter((id) => id !== undefined).length + 1;
  while (ids.includes(`entry_${rank}`)) rank++;
  return `entry_${rank}`;
}

/** Why a journal entry of this quest cannot take an id, if it cannot. */
export function entryIdRefusal(data: JsonObject, quest: string, id: string): Phrase | undefined {
  const fault = idFault(id, formatOf(data));
  if (fault) return phrase(`An id ${fault.en}.`, `Un identifiant ${fault.fr}.`);
  return entryIds(data, quest).includes(id)
    ? phrase(`Another entry is already "${id}".`, `Une autre entrée est déjà « ${id} ».`)
    : undefined;
}

/** Gives a journal entry a new id, rewrites every address that names it, and records that. */
export function renameEntry(
  data: JsonObject,
  schemas: JsonObject,
  quest: string,
  from: string,
  to: string,
): JsonObject {
  if (!entryIds(data, quest).includes(from)) return data;
  const rename = { collection: 'quests', record: quest, from, to };
  return withLogged(applyRename(data, schemas, rename), rename);
}
