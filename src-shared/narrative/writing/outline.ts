import type { JsonObject } from '../../change/json';
import type { Placement } from '../plan';
import { addIdea, type EditContext } from './edits';

export interface OutlineItem {
  readonly title: string;
  /** The index of the item that it comes after. */
  readonly parent: number | undefined;
}

const BULLET = /^(?:[-*+•◦▪‣–—]|\d+[.)]|#{1,6})(?:\s+|$)(?:\[[ xX]\]\s+)?/;

/**
 * An indented line comes after the line that it is under, so lines side by side are branches.
 * Lines at the margin follow one another.
 */
export function parseOutline(text: string): OutlineItem[] {
  const items: OutlineItem[] = [];
  const open: { indent: number; index: number }[] = [];
  for (const line of text.replace(/^\uFEFF/, '').split(/\r\n|[\r\n\u2028]/)) {
    const title = line.trim().replace(BULLET, '');
    if (title === '') continue;
    const indent = line.slice(0, line.length - line.trimStart().length).replaceAll('\t', '    ').length;
    const margin = open[0];
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    items.push({ title, parent: (open.at(-1) ?? margin)?.index });
    open.push({ indent, index: items.length - 1 });
  }
  return items;
}

/** Adds one idea for each item, under the key of the same index. */
export function addOutline(
  data: JsonObject,
  editing: EditContext,
  items: readonly OutlineItem[],
  keys: readonly string[],
  start: { readonly after?: readonly string[]; readonly at?: Placement },
): JsonObject {
  return items.reduce((result, { title, parent }, i) => {
    const where = parent === undefined ? start : { after: [keys[parent] ?? ''] };
    return addIdea(result, editing, { key: keys[i] ?? editing.newKey(), fields: { title }, ...where });
  }, data);
}
