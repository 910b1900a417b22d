import * as z from 'zod';
import { asObject, canonical, equal, type Json, withKey } from '../change/json';
import { matchLines, type TextLine } from '../change/match';
import { jsonSchema, pathSchema } from '../change/patch';
import type { NameBook } from './names';
import { allNodes, fieldsOf, type ParsedNode, type ParsedScript, parseScript } from './parse';
import { printTree } from './print';
import { stepsOf, type TreeNode, treeOf } from './tree';

const nodeSourceSchema = z.object({
  kind: z.string(),
  /** Its fields as its line read. Only those that the line now says differently are written. */
  was: jsonSchema,
  stored: z.object({
    value: jsonSchema,
    path: pathSchema.optional(),
    storedAs: z.enum(['guard', 'field']).optional(),
  }),
});
export type NodeSource = z.infer<typeof nodeSourceSchema>;

/**
 * What is stored for one line of a script, with all that the line does not show: ids, translations, unknown fields.
 * A line may stand for several nodes: `=> Ann: Hi` is a spoken line, its outcome, and the group of outcomes.
 */
export const lineSourceSchema = z.array(nodeSourceSchema).readonly();
export type LineSource = z.infer<typeof lineSourceSchema>;

/** Says which stored line each line of a text is, by its number. */
export type SourceAt = (line: number) => LineSource | undefined;

/** A group has no line of its own, and goes where its options go. */
export const isGroup = ({ kind }: { kind: string }): boolean => ['choice', 'random', 'if'].includes(kind);
export const isSpoken = ({ kind }: { kind: string }): boolean => kind === 'line' || kind === 'option';

export function idOfNode(source: NodeSource | undefined): string | undefined {
  const { id } = asObject(source?.stored.value);
  return source && typeof id === 'string' && (isSpoken(source) || ['branch', 'outcome'].includes(source.kind))
    ? id
    : undefined;
}

/** The id of a line's words, else of its branch. */
export function idOfLine(source: LineSource | undefined): string | undefined {
  return idOfNode(source?.find(isSpoken)) ?? source?.map(idOfNode).find((id) => id !== undefined);
}

export interface StoredScript {
  readonly lines: readonly string[];
  readonly parsed: ParsedScript;
  /** By line number. */
  readonly sources: ReadonlyMap<number, LineSource>;
}

/** A scene as its own script reads back, with what is stored for each line. */
export function readBack(names: NameBook, steps: Json | undefined, withIds = false): StoredScript {
  const printed = printTree(names, treeOf(steps, names.format), withIds);
  const parsed = parseScript(names, printed.lines);
  const sources = new Map<number, LineSource>();
  for (const [rank, node] of allNodes(parsed.nodes).entries()) {
    const tree = printed.nodes[rank];
    // A guard is stored in its step, and both are shown as one piece of JSON.
    const isWhole = node.kind === 'raw' && tree?.storedAs === 'guard';
    const {
      value = null,
      path,
      storedAs,
    }: Partial<TreeNode> = isWhole ? { value: stepsOf([tree], names.format)[0] ?? null } : (tree ?? {});
    const source = { kind: node.kind, was: node.fields, stored: { value, path, storedAs } };
    for (const { line } of isGroup(node) ? node.children : [node])
      sources.set(line, [...(sources.get(line) ?? []), source]);
  }
  return { lines: printed.lines, parsed, sources };
}

/** One node for each line that has any: its words rather than its outcome. */
function nodesByLine({ nodes }: ParsedScript): ParsedNode[] {
  return [...new Map(allNodes(nodes).flatMap((node) => (isGroup(node) ? [] : [[node.line, node] as const]))).values()];
}

export function tagOf(node: ParsedNode): string | undefined {
  const { id } = fieldsOf(node);
  return typeof id === 'string' && node.kind !== 'raw' ? id : undefined;
}

function textLine(node: ParsedNode): TextLine {
  const says = canonical(node.kind === 'raw' ? node.fields : withKey(fieldsOf(node), 'id', undefined));
  return { kind: node.kind, says, id: tagOf(node), words: isSpoken(node) ? String(fieldsOf(node).text) : undefined };
}

/** A line of a file that may be a rewording of a stored one. */
export interface DoubtfulLine {
  readonly line: number;
  readonly words: string;
  readonly earlierWords: string;
  readonly earlier: LineSource;
}

/**
 * Which stored line each line is, in a script that was edited elsewhere: by its `#line:` tag, else by likeness.
 * `earlier` is read back with its ids. `isElsewhere` names those that another node of the file has taken.
 */
export function matchScript(
  earlier: StoredScript,
  script: ParsedScript,
  isElsewhere: (id: string) => boolean = () => false,
): { sources: Map<number, LineSource>; doubts: DoubtfulLine[] } {
  const before = nodesByLine(earlier.parsed).filter((node) => !isElsewhere(tagOf(node) ?? ''));
  const after = nodesByLine(script);
  // Most scenes of an imported file are as they were exported.
  const isUnchanged =
    before.length === after.length &&
    before.every((old, index) => equal(old.fields, after[index]?.fields) && old.kind === after[index]?.kind);
  const found = isUnchanged
    ? { matches: [...after.keys()], doubts: new Map<number, number>() }
    : matchLines(before.map(textLine), after.map(textLine));
  const sources = new Map<number, LineSource>();
  const doubts: DoubtfulLine[] = [];
  for (const [index, node] of after.entries()) {
    const old = before[found.doubts.get(index) ?? found.matches[index] ?? -1];
    const source = old && earlier.sources.get(old.line);
    if (!old || !source) continue;
    if (!found.doubts.has(index)) sources.set(node.line, source);
    else if (isSpoken(node))
      doubts.push({
        line: node.line,
        words: String(fieldsOf(node).text),
        earlierWords: String(fieldsOf(old).text),
        earlier: source,
      });
  }
  return { sources, doubts };
}
