import { slug } from '../data/names';

/** `itemID`, `item_id` and `Item Id` are all `item`, `id`. */
export function wordsOf(name: string): string[] {
  return slug(name.replace(/([a-z\d])([A-Z])/g, '$1_$2')).split('_');
}

export function singular(word: string): string {
  return word.replace(/ies$/, 'y').replace(/(ss|x|ch|sh|o)es$|([^s])s$/, '$1$2');
}

export function plural(word: string): string {
  if (/(s|data|info)$/.test(word) && !word.endsWith('ss')) return word;
  return /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : /(ss|x|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
}

/** The word that a table's name or a field's ends with, less any `id`: `item` for `shop_items` and for `itemIds`. */
export function subjectOf(name: string): string {
  return singular(wordsOf(name).findLast((word) => !/^(ids?|data|db|table|list|json)$/.test(word)) ?? '');
}
