import { useState } from 'react';
import { followItems } from '../../src-shared/change/follow';
import type { JsonList } from '../../src-shared/change/json';

/**
 * A React key for each item of a list, which stays with the item as it is edited or moved, and as others come and go.
 * The focus, the caret and open pickers then do too, at any depth.
 */
export function useItemKeys(items: JsonList): readonly number[] {
  const [known, setKnown] = useState({ items, keys: items.map((_, index) => index), next: items.length });
  if (items.length === known.items.length && items.every((item, index) => item === known.items[index]))
    return known.keys;
  let { next } = known;
  const keys = followItems(known.items, items).map((from) => known.keys[from] ?? next++);
  setKnown({ items, keys, next });
  return keys;
}
