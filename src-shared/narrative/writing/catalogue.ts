import { entriesOf } from '../../change/json';
import { memoize } from '../../change/memo';
import { COLLECTION_NAMES, type CollectionName } from '../../data/collections';
import type { Game } from '../../data/game';
import { fold } from '../../data/names';
import { MultiMap } from '../../story/multimap';
import { withoutMarkers } from './markers';

export interface Named {
  readonly collection: CollectionName;
  readonly id: string;
}

/** Two names are the same whatever their case, accents, spacing, apostrophes and markers. */
export function nameKey(name: string): string {
  return fold(withoutMarkers(name)).replace(/[’‘]/g, "'").replaceAll('œ', 'oe').replace(/\s+/g, ' ');
}

const byName = memoize((game: Game) => {
  const names = new MultiMap<Named>();
  for (const collection of COLLECTION_NAMES) {
    for (const [id, { name = id }] of game[collection]) {
      const record = { collection, id };
      for (const words of typeof name === 'string' ? [name] : entriesOf(name).map(([, text]) => text))
        names.add(nameKey(words), record);
    }
  }
  return names;
});

/** The record of that name in any language, from the first of these collections that has one. */
export function recordNamed(game: Game, name: string, collections: readonly string[]): Named | undefined {
  const found = nameKey(name) === '' ? [] : byName(game).get(nameKey(name));
  return collections.flatMap((collection) => found.filter((record) => record.collection === collection))[0];
}
