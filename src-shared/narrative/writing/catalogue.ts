import { entriesOf } from '../../change/json';
import { memoize } from '../../change/memo';
import { MultiMap } from '../../change/multimap';
import { COLLECTION_NAMES } from '../../data/collections';
import type { Game } from '../../data/game';
import { fold, type RecordRef } from '../../data/names';
import { withoutMarkers } from './markers';

/** Two names are the same whatever their case, accents, spacing, apostrophes and markers. */
export function nameKey(name: string): string {
  return fold(withoutMarkers(name)).replace(/[’‘]/g, "'").replaceAll('œ', 'oe').replace(/\s+/g, ' ');
}

const byName = memoize((game: Game) => {
  const names = new MultiMap<RecordRef>();
  for (const [collection, records] of [
    ...COLLECTION_NAMES.map((name) => [name, game[name]] as const),
    ...game.inventory,
  ]) {
    for (const [id, { name = id }] of records) {
      const record = { collection, id };
      for (const words of typeof name === 'string' ? [name] : entriesOf(name).map(([, text]) => text))
        names.add(nameKey(words), record);
    }
  }
  return names;
});

/** The record of that name in any language, from the first of these collections that has one. */
export function recordNamed(game: Game, name: string, collections: readonly string[]): RecordRef | undefined {
  const found = nameKey(name) === '' ? [] : byName(game).get(nameKey(name));
  return collections.flatMap((collection) => found.filter((record) => record.collection === collection))[0];
}
