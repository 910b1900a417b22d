import { asList, asObject, entriesOf, type Json, type JsonObject } from '../../change/json';
import { getAt, type Path, setAt } from '../../change/path';
import { addressOf } from '../../data/address';
import { BASE_SCHEMA, formatOf } from '../../data/format';
import { nameOf, type RecordRef } from '../../data/names';
import { freeId } from '../../data/records';
import { scriptNodes } from '../../data/steps';

/** Adds a record to the draft. */
export type Create = (data: JsonObject, record: RecordRef, fields: JsonObject) => JsonObject;

const appended = (data: JsonObject, path: Path, item: Json): JsonObject =>
  setAt(data, path, [...asList(getAt(data, path)), item]);

/** A new element that stands for a character, or plays a scene when it is used. It has that record's name. */
export function withElementFor(data: JsonObject, { collection, id }: RecordRef, create: Create): [JsonObject, string] {
  const element = freeId(data, 'room_elements', nameOf(data, collection, id, 'en'));
  const fields = {
    name: getAt(data, [collection, id, 'name']),
    [collection === 'characters' ? 'character' : 'scene']: id,
  };
  return [create(data, { collection: 'room_elements', id: element }, fields), element];
}

function standsFor(data: JsonObject, element: Json, { collection, id }: RecordRef): boolean {
  return getAt(data, ['room_elements', String(element), collection === 'characters' ? 'character' : 'scene']) === id;
}

export function roomsWith(data: JsonObject, record: RecordRef): string[] {
  return entriesOf(asObject(data.rooms)).flatMap(([room, value]) =>
    asList(asObject(value).elements).some((element) => standsFor(data, element, record)) ? room : [],
  );
}

/** Each room gets an element of its own, so that someone can vanish from one and stay in another. */
export function putInRoom(data: JsonObject, record: RecordRef, room: string, create: Create): JsonObject {
  if (roomsWith(data, record).includes(room)) return data;
  const [made, element] = withElementFor(data, record, create);
  return appended(made, ['rooms', room, 'elements'], element);
}

/** Who a scene is a line of, or else who speaks first in it. */
export function hostOf(data: JsonObject, scene: string): string | undefined {
  const characters = entriesOf(asObject(data.characters));
  const speakers = scriptNodes(getAt(data, ['story_scenes', scene, 'steps']), []).map(({ value }) => value.speaker);
  const [owner] =
    characters.find(([, value]) => asList(asObject(value).dialogues).some((line) => asObject(line).scene === scene)) ??
    [];
  return owner ?? speakers.find((speaker): speaker is string => characters.some(([id]) => id === speaker));
}

/** Gives a character a scene to say. Before a line that is always said, it is said once, in that room, so that neither hides the other. */
export function withLine(data: JsonObject, character: string, scene: string, room: string): JsonObject {
  const path = ['characters', character, 'dialogues'];
  const lines = asList(getAt(data, path));
  if (lines.some((line) => asObject(line).scene === scene)) return data;
  const fallback = lines.findIndex((line) => asList(asObject(line).conditions).length === 0);
  if (fallback < 0) return appended(data, path, { scene });
  const counter =
    formatOf(data).version > BASE_SCHEMA
      ? addressOf('story_scenes.*.times_played', scene)
      : addressOf('characters.*.times_talked', character);
  const conditions = [
    { address: addressOf('rooms.*.current', room), op: '==', value: true },
    { address: counter, op: '==', value: 0 },
  ];
  return setAt(data, path, lines.toSpliced(fallback, 0, { scene, conditions }));
}
