import { entriesOf, equal, isList, isObject, type Json, type JsonObject, objectOf, own } from './json';
import { became, lineageOf } from './lineage';
import { matchItems } from './match';

function shared(known: Json | undefined, latest: Json): Json {
  if (isObject(known) && isObject(latest)) return sharing(known, latest);
  if (!isList(known) || !isList(latest)) return latest;
  if (equal(known, latest, true)) return known;
  const matches = matchItems(known, latest);
  return latest.map((item, index) => {
    const was = known[matches[index] ?? -1];
    const now = shared(was, item);
    return now === was || !lineageOf(item) ? now : became(item, now);
  });
}

/** `latest`, made of the very objects of `known` wherever they are equal, so that caches and views are kept. */
export function sharing(known: JsonObject, latest: JsonObject): JsonObject {
  if (equal(known, latest, true)) return known;
  return objectOf(entriesOf(latest).map(([key, value]) => [key, shared(own(known, key), value)] as const));
}
