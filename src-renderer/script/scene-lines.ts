import type { EditorState, TransactionSpec } from '@codemirror/state';
import { asList, asObject, equal, type Json, type JsonObject } from '../../src-shared/change/json';
import { matchLines } from '../../src-shared/change/match';
import { once } from '../../src-shared/change/memo';
import { groupBy } from '../../src-shared/change/multimap';
import { getAt } from '../../src-shared/change/path';
import type { KeptLines, KeptScript } from '../../src-shared/script/api';
import { idOfLine, isSpoken, type LineSource, readBack } from '../../src-shared/script/line-sources';
import { nameBookOf } from '../../src-shared/script/names';
import { allNodes, parseScript, splitLines } from '../../src-shared/script/parse';
import { readScript, type ScriptContext, type ScriptReading } from '../../src-shared/script/read-script';
import { linesOf, markOn, marksField, newKey, placeMarks } from './editor/line-marks';
import { mergeRows, type Row, rewriteRows, textLine, textOf } from './rows';

/** A line of the scene as it prints. A comment, a blank line or an `<<endif>>` has no key until it is needed. */
interface PrintedRow {
  readonly text: string;
  readonly key?: string | undefined;
  readonly id?: string | undefined;
  readonly source?: LineSource | undefined;
}

function rowsOf(state: EditorState): Row[] {
  const lines = linesOf(state);
  return [...state.doc.iterLines()].map((text, index) => ({ key: lines.get(index + 1)?.key ?? newKey(), text }));
}

/** Gives each row that has no key that of the known row which it is, else a new one. */
function withKeys<T extends PrintedRow>(rows: readonly T[], known: readonly Row[]): (T & Row)[] {
  const { matches } = matchLines(
    known.map(({ text, key }) => textLine(text, key)),
    rows.map(({ text, key }) => textLine(text, key)),
  );
  return rows.map((row, index) => ({ ...row, key: row.key ?? known[matches[index] ?? -1]?.key ?? newKey() }));
}

const wordsOf = (source: LineSource | undefined): Json | undefined =>
  asObject(source?.find(isSpoken)?.stored.value).text;

/** Knows what is stored for each line of an editor's text, and reads that text as one scene. It touches no screen. */
export class SceneLines {
  /** By key. A line that is deleted stays here, since undo or a paste may bring it back. */
  readonly sources = new Map<string, LineSource>();
  /** The scene as it printed when it and the text last agreed. */
  private base: () => readonly PrintedRow[] = () => [];

  constructor(
    readonly scene: string,
    readonly language: string,
    private readonly languages: readonly string[],
  ) {}

  context(data: JsonObject): ScriptContext {
    return { data, language: this.language, languages: this.languages };
  }

  stepsIn(data: JsonObject): Json | undefined {
    return getAt(data, ['story_scenes', this.scene, 'steps']);
  }

  /** Starts from a text that says what the scene says. */
  open(state: EditorState, data: JsonObject): void {
    const { nodes } = parseScript(nameBookOf(data, this.language), state.doc.toJSON());
    this.agree(
      state,
      data,
      allNodes(nodes).map(({ line }) => line),
    );
    this.remember(withKeys(this.base(), rowsOf(state)));
  }

  /** Starts from a text that was kept. `takeIn` then ties it to the scene as it now is. */
  resume({ base, lines }: KeptScript): void {
    this.base = () => splitLines(base).map((text, index) => ({ text, ...lines?.base[index] }));
    for (const [key, source] of Object.entries(lines?.sources ?? {})) this.sources.set(key, source);
  }

  kept(state: EditorState): KeptLines {
    const base = this.base().map(({ key, id }) => ({ key, id }));
    const held = new Set(base.map(({ key }) => key));
    const marks = state.field(marksField);
    const wanted = new Set(marks.flatMap(({ key, copyOf }) => [key, copyOf]));
    return {
      marks,
      base,
      sources: Object.fromEntries([...this.sources].filter(([key]) => wanted.has(key) && !held.has(key))),
    };
  }

  read(state: EditorState, data: JsonObject): ScriptReading {
    const lines = linesOf(state);
    return this.readRows(state.doc.toString(), (line) => lines.get(line)?.key, data);
  }

  /** Notes that the text was stored, so that its new lines keep the ids that they were given. */
  stored(state: EditorState, data: JsonObject, { named, lines }: ScriptReading): void {
    for (const [line, source] of named) this.sources.set(linesOf(state).get(line)?.key ?? '', source);
    this.agree(state, data, lines);
  }

  /** The ids that the text's lines have, or would have again. */
  idsIn(state: EditorState): Set<string | undefined> {
    return new Set([...linesOf(state).values()].map(({ key }) => idOfLine(this.sources.get(key))));
  }

  keysById(): Map<string | undefined, string> {
    return new Map(
      [...this.sources].flatMap(([key, source]) => (idOfLine(source) === undefined ? [] : [[idOfLine(source), key]])),
    );
  }

  /**
   * The change that carries over to the text what was done to the scene elsewhere. Of the writer's own, it keeps the
   * `edits` that the scene does not have yet, or only their `spacing`, or `nothing`.
   */
  takeIn(state: EditorState, data: JsonObject, keeps: 'edits' | 'spacing' | 'nothing'): TransactionSpec {
    const mine = rowsOf(state);
    const base = withKeys(this.base(), mine);
    const theirs = this.printedRows(data, base);
    this.remember(theirs);
    const merged = keeps === 'nothing' ? theirs : mergeRows(base, mine, theirs, keeps === 'edits');
    const saysTheScene = (): boolean => {
      const { errors, steps } = this.readRows(textOf(merged), (line) => merged[line - 1]?.key, data);
      return errors.length === 0 && equal(steps, asList(this.stepsIn(data)));
    };
    const rows = merged.length > 0 && (keeps !== 'spacing' || saysTheScene()) ? merged : theirs;
    const { changes, marks } = rewriteRows(mine, rows);

    // A line written here and since translated elsewhere is no longer new, nor a mere copy.
    const wordsWere = new Map(base.map(({ key, source }) => [key, wordsOf(source)]));
    const placed = new Set(marks.map(({ key }) => key));
    const staying = new Set(rows.map(({ key }) => key));
    const doc = changes.apply(state.doc);
    for (const { mark, key } of linesOf(state).values()) {
      const isOwn = mark.isNew && key === mark.key && staying.has(key) && !placed.has(key) && wordsWere.has(key);
      if (!isOwn || equal(wordsWere.get(key), wordsOf(this.sources.get(key)))) continue;
      const row = doc.line(rows.findIndex((one) => one.key === key) + 1);
      marks.push(markOn({ key }, row.text, row.from));
    }
    return { changes, effects: marks.length > 0 ? placeMarks.of(marks) : [] };
  }

  private readRows(text: string, keyAt: (line: number) => string | undefined, data: JsonObject): ScriptReading {
    return readScript(text, this.context(data), {
      scene: this.scene,
      previous: this.stepsIn(data),
      sourceAt: (line) => this.sources.get(keyAt(line) ?? ''),
    });
  }

  /** `lines` has the text's line for each node of the scene, in order. */
  private agree(state: EditorState, data: JsonObject, lines: readonly number[]): void {
    this.base = once(() => {
      const { rows, nodeLines } = this.print(data);
      const pairs = nodeLines.length === lines.length ? nodeLines : [];
      const keys = new Map(pairs.map((line, rank) => [line, linesOf(state).get(lines[rank] ?? 0)?.key]));
      return rows.map((row, index) => ({ ...row, key: keys.get(index + 1) }));
    });
  }

  private print(data: JsonObject): { rows: PrintedRow[]; nodeLines: number[] } {
    const { lines, parsed, sources } = readBack(nameBookOf(data, this.language), this.stepsIn(data));
    const rows = (lines.length > 0 ? lines : ['']).map((text, index) => {
      const source = sources.get(index + 1);
      return { text, source, id: idOfLine(source) };
    });
    return { rows, nodeLines: allNodes(parsed.nodes).map(({ line }) => line) };
  }

  /** The scene as it now prints. A line is known by its id, and only one that had none by what it says. */
  private printedRows(data: JsonObject, base: readonly (PrintedRow & Row)[]): (PrintedRow & Row)[] {
    const inBase = groupBy(base, ({ id }) => id);
    const elsewhere = this.keysById();
    const used = new Set<string | undefined>();
    const rows = this.print(data).rows.map((row) => {
      const key = row.id === undefined ? undefined : (inBase.get(row.id)?.shift()?.key ?? elsewhere.get(row.id));
      const isFree = !used.has(key);
      used.add(key);
      return { ...row, key: isFree ? key : undefined };
    });
    return withKeys(
      rows,
      base.filter(({ id, key }) => id === undefined || used.has(key)),
    );
  }

  private remember(rows: readonly (PrintedRow & Row)[]): void {
    this.base = () => rows;
    for (const { key, source } of rows) {
      // What a line was as another kind is kept: an arrow typed in front of it may be taken out again.
      const others = this.sources.get(key)?.filter(({ kind }) => !source?.some((one) => one.kind === kind));
      if (source) this.sources.set(key, [...source, ...(others ?? [])]);
    }
  }
}
