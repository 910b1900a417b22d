import { ChangeSet, type ChangeSpec, Text } from '@codemirror/state';
import { matchKeys, type TextLine, unmoved } from '../../src-shared/change/match';
import type { LineMark } from '../../src-shared/script/api';
import { kindOfLine } from '../../src-shared/script/statement';
import { markOn } from './editor/line-marks';
import { changesBetween } from './editor/outside-edits';

/** A line of a script, and the key that says which line it is. */
export interface Row {
  readonly key: string;
  readonly text: string;
}

export const textOf = (rows: readonly Pick<Row, 'text'>[]): string => rows.map(({ text }) => text).join('\n');
const keysOf = (rows: readonly Row[]): string[] => rows.map(({ key }) => key);

/** A line as `matchLines` compares it. */
export function textLine(text: string, id?: string): TextLine {
  const says = text.trim();
  const kind = kindOfLine(says);
  const isSpoken = ['step', 'option', 'outcome'].includes(kind) && !says.startsWith('<<');
  const words = isSpoken ? text.slice(markOn({ key: '' }, text, 0).from) : undefined;
  return { kind: `${kind} ${isSpoken}`, says, words, id };
}

function mergeText(base: string, mine: string, theirs: string): string {
  if (theirs === base || theirs === mine) return mine;
  return changesBetween(base, theirs)
    .map(changesBetween(base, mine))
    .apply(Text.of([mine]))
    .toString();
}

/**
 * The writer's rows with what another hand did to `base`. Unless the writer `isAhead` of the scene, their rows differ
 * from `base` only in spelling, and give way.
 */
export function mergeRows(base: readonly Row[], mine: readonly Row[], theirs: readonly Row[], isAhead: boolean): Row[] {
  const was = new Map(base.map(({ key, text }) => [key, text]));
  const now = new Map(theirs.map(({ key, text }) => [key, text]));
  const kept = new Map<string, Row>();
  for (const { key, text } of mine) {
    const old = was.get(key);
    const fresh = now.get(key);
    const givesWay = !isAhead || text.trim() === old?.trim();
    if (old === undefined || fresh === old) kept.set(key, { key, text });
    else if (fresh !== undefined) kept.set(key, { key, text: isAhead ? mergeText(old, text, fresh) : fresh });
    else if (!givesWay) kept.set(key, { key, text });
  }

  // A row that they added or moved goes after the row that it follows for them.
  const still = unmoved(matchKeys(keysOf(base), keysOf(theirs)));
  const followers = new Map<string | undefined, Row[]>();
  let anchor: string | undefined;
  for (const [index, row] of theirs.entries()) {
    const own = kept.get(row.key);
    const isNew = !was.has(row.key);
    if (own && (isNew || still.has(index))) anchor = row.key;
    else if (own || isNew || row.text.trim() !== was.get(row.key)?.trim()) {
      followers.set(anchor, [...(followers.get(anchor) ?? []), own ?? row]);
      kept.delete(row.key);
    }
  }
  return [
    ...(followers.get(undefined) ?? []),
    ...[...kept.values()].flatMap((row) => [row, ...(followers.get(row.key) ?? [])]),
  ];
}

/** Changes only what differs, so that the caret stays with its words. Rows that are written anew get `marks`. */
export function rewriteRows(before: readonly Row[], after: readonly Row[]): { changes: ChangeSet; marks: LineMark[] } {
  const startsOf = (rows: readonly Row[]): number[] => {
    let start = 0;
    return [0, ...rows.map(({ text }) => (start += text.length + 1))];
  };
  const starts = startsOf(before);
  const laterStarts = startsOf(after);
  const length = textOf(before).length;
  const matches = matchKeys(keysOf(before), keysOf(after));
  const still = unmoved(matches);
  const changes: ChangeSpec[] = [];
  let from = 0;
  let to = 0;
  for (const next of [...[...still].reverse(), after.length]) {
    const match = matches[next] ?? before.length;
    const start = starts[match] ?? 0;
    const added = after.slice(to, next).map(({ text }) => text);
    // New rows are written at the end of the row above, so that a caret at the start of the one below stays there.
    if (from > 0) changes.push({ from: (starts[from] ?? 0) - 1, to: start - 1, insert: ['', ...added].join('\n') });
    else
      changes.push({
        from: 0,
        to: Math.min(start, length),
        insert: [...added, ...(still.size > 0 ? [''] : [])].join('\n'),
      });
    const old = before[match]?.text ?? '';
    const fresh = after[next]?.text ?? '';
    if (old !== fresh)
      changesBetween(old, fresh).iterChanges((a, b, _c, _d, insert) =>
        changes.push({ from: start + a, to: start + b, insert }),
      );
    from = match + 1;
    to = next + 1;
  }
  const marks = after.flatMap(({ key, text }, index) =>
    still.has(index) || text.trim() === '' ? [] : markOn({ key }, text, laterStarts[index] ?? 0),
  );
  return { changes: ChangeSet.of(changes, length), marks };
}
