import { Batch } from '../change/batch';
import { asList, asObject, type Json, type JsonObject } from '../change/json';
import { getAt } from '../change/path';
import { type Phrase, phrase } from '../messages/language';
import { reachedAddress } from './address';
import { formatOf } from './format';
import { idFault } from './names';
import { withAddressShown } from './text-values';
import { usesOf } from './uses';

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

/** Gives a journal entry a new id, and rewrites every address that names it. */
export function renameEntry(
  data: JsonObject,
  schemas: JsonObject,
  quest: string,
  from: string,
  to: string,
): JsonObject {
  const index = entryIds(data, quest).indexOf(from);
  if (index < 0) return data;
  const [batch, renamed] = [new Batch(data), reachedAddress(quest, to)];
  for (const { path, how, address } of usesOf(data, schemas, { collection: 'quests', id: quest })) {
    if (address?.entry === from)
      batch.set(path, how === 'text' ? withAddressShown(String(batch.get(path)), address.text, renamed) : renamed);
  }
  batch.set(['quests', quest, 'stages', index, 'id'], to);
  return batch.result();
}
