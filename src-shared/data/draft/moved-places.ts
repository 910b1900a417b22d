import { asList, asObject, entriesOf, equal, type JsonList, type JsonObject, own } from '../../change/json';
import { matchSurely } from '../../change/match';
import { getAt } from '../../change/path';
import { withIdsOf } from '../carry-renames';
import { journalOf, stagesAfter } from '../journal';
import { withLogged } from '../renames';
import { scriptNodes } from '../steps';

function menusOf(scene: JsonObject, type: string): JsonList {
  return scriptNodes(scene.steps, []).flatMap((node) =>
    node.kind === 'step' && node.type === type ? [node.value] : [],
  );
}

function placesBy(was: JsonList, now: JsonList): number[] {
  const matches = matchSurely(was, now);
  return was.map((_, index) => matches.indexOf(index));
}

/**
 * A player's save names a journal entry, a wave and a waiting menu by its place. This records, in a game about to be
 * published over `master`, where those places have gone.
 */
export function withMovedPlaces(master: JsonObject, game: JsonObject, schemas: JsonObject): JsonObject {
  const before = withIdsOf(master, game, schemas);
  let result = game;
  const note = (collection: string, record: string, list: string, places: readonly number[], count: number): void => {
    if (places.some((place, index) => place !== index))
      result = withLogged(result, { collection, record, list, places, count });
  };
  const changed = (collection: string): [id: string, was: JsonObject, now: JsonObject][] =>
    entriesOf(asObject(own(game, collection))).flatMap(([id, now]) => {
      const was = getAt(before, [collection, id]);
      return was === undefined || equal(was, now) ? [] : [[id, asObject(was), asObject(now)]];
    });
  for (const [id] of changed('quests')) {
    const places = stagesAfter(before, game, schemas, id).map((number) => number - 1);
    note('quests', id, 'stages', places, journalOf(game, id).length);
  }
  for (const [id, was, now] of changed('rooms'))
    note('rooms', id, 'waves', placesBy(asList(was.waves), asList(now.waves)), asList(now.waves).length);
  for (const [id, was, now] of changed('story_scenes')) {
    for (const type of ['choice', 'random']) {
      const menus = menusOf(now, type);
      note('story_scenes', id, type, placesBy(menusOf(was, type), menus), menus.length);
    }
  }
  return result;
}
