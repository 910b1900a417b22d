import { asList, asObject, equal, isObject, type Json, type JsonObject, stringifyJson } from '../change/json';
import { escapeCharacter } from '../change/style';
import { BASE_SCHEMA } from '../data/format';
import { conditionList } from '../data/schema/rules';
import { step as stepSchema } from '../data/schema/steps';
import { printConditions } from './conditions';
import { quote } from './expression';
import type { NameBook } from './names';
import { fitsAt, MOST_LEVELS, NEXT_BRANCH } from './parse';
import { printCommand, sharesOurName, TO_GAME } from './print-command';
import { printWording } from './print-text';
import { Unprintable } from './problem';
import { isShadowOf, shadowedId } from './shadow-lines';
import { DIVIDER, encodeId, readStatement, type StatementKind } from './statement';
import { stepsOf, type TreeNode } from './tree';

export const INDENT = '    ';

export interface PrintedScript {
  readonly lines: readonly string[];
  /** The nodes, in the order in which the parser gives them back. */
  readonly nodes: readonly TreeNode[];
}

/** The arrow that starts each option of a step. */
const arrowOf = (node: TreeNode | undefined): string | undefined => {
  const { type } = asObject(node?.value);
  return type === 'choice' ? '->' : type === 'random' || type === 'group' ? '=>' : undefined;
};

/** `if …`, `once`, `once if …`, or nothing. */
export function printGuard(names: NameBook, { conditions, once }: JsonObject): string {
  const clauses = conditions === undefined ? [] : conditionList.safeParse(conditions).data;
  if (!clauses) throw new Unprintable();
  const test = clauses.length > 0 && `if ${printConditions(names, clauses)}`;
  return [once === true && names.format.version !== BASE_SCHEMA && 'once', test].filter(Boolean).join(' ');
}

const isTag = (tag: Json): boolean => typeof tag === 'string' && /^(?!line:|weight:|silent$)[^\s#$<]+$/.test(tag);
export const commentLines = (comment: Json | undefined): string[] =>
  typeof comment === 'string' ? comment.split(/\r\n?|[\n\u2028\u2029]/).map((line) => `// ${line}`.trimEnd()) : [];

class Printer {
  readonly lines: string[] = [];
  readonly nodes: TreeNode[] = [];

  /** Only what Yarn compiles is written. */
  private readonly isFile: boolean;

  constructor(
    private readonly names: NameBook,
    private readonly withIds: boolean,
  ) {
    this.isFile = names.dialect !== 'editor';
  }

  block(nodes: readonly TreeNode[], depth: number): void {
    for (const [rank, node] of nodes.entries()) {
      const [lineCount, nodeCount] = [this.lines.length, this.nodes.length];
      const { comment_below: below } = asObject(node.value);
      try {
        if (arrowOf(node) !== undefined && arrowOf(node) === arrowOf(nodes[rank - 1]))
          this.lines.push(this.isFile && depth > 0 ? INDENT.repeat(depth) + DIVIDER : '');
        this.step(node, depth);
        if (depth === 0 && rank === nodes.length - 1) this.lines.push(...commentLines(below));
      } catch (error) {
        if (!(error instanceof Unprintable)) throw error;
        this.lines.length = lineCount;
        this.nodes.length = nodeCount;
        this.raw(node, depth);
      }
    }
  }

  /** What no line can say, as an invalid step or one of an unknown type, is shown as JSON. */
  private raw(node: TreeNode, depth: number): void {
    const steps = stepsOf([node], this.names.format);
    for (const value of steps) {
      const json = stringifyJson(value).replace(/[\u2028\u2029]/g, escapeCharacter);
      this.lines.push(`${INDENT.repeat(depth)}<<raw ${this.isFile ? encodeURIComponent(json) : quote(json)}>>`);
      this.nodes.push(steps.length === 1 ? node : { value, children: [] });
    }
  }

  /** Writes the line of these nodes, once it is known to read back. Gives what it reads as. */
  private emit(
    nodes: readonly TreeNode[],
    fields: JsonObject,
    kind: StatementKind,
    text: string,
    depth: number,
  ): JsonObject {
    const read = readStatement(this.names, text);
    const fits = fitsAt(read, kind === 'step' ? depth : depth + 1);
    if (read.error || read.kind !== kind || !fits || /[\r\n]/.test(text)) throw new Unprintable();
    const margin = INDENT.repeat(depth);
    for (const comment of commentLines(fields.comment)) this.lines.push(margin + comment);
    this.lines.push([margin + text, ...commentLines(fields.comment_beside)].join(' '));
    this.nodes.push(...nodes);
    return asObject(read.node);
  }

  private tags({ tags }: JsonObject, isShown: (tag: Json) => boolean = () => true): string {
    return asList(tags).every(isTag)
      ? asList(tags)
          .filter(isShown)
          .map((tag) => ` #${tag}`)
          .join('')
      : '';
  }

  /** Yarn takes no id on a line that shadows another, and no shadow of a line that says something else. */
  private lineTags(fields: JsonObject): string {
    const { id } = fields;
    const shadows = this.isFile && shadowedId(fields) !== undefined;
    if (shadows && isShadowOf(this.names, fields)) return this.tags(fields);
    const tags = this.tags(fields, (tag) => !shadows || !String(tag).startsWith('shadow:'));
    return this.withIds && typeof id === 'string' && id !== '' ? `${tags} #line:${encodeId(id)}` : tags;
  }

  private suffix(fields: JsonObject): string {
    const guard = printGuard(this.names, fields);
    return guard && ` <<${guard}>>`;
  }

  private spoken(fields: JsonObject, isOption: boolean): string {
    return printWording(this.names, fields, isOption) + this.suffix(fields) + this.lineTags(fields);
  }

  private step(node: TreeNode, depth: number): void {
    const fields = asObject(node.value);
    if (fields.type === 'line') this.emit([node], fields, 'step', this.spoken(fields, false), depth);
    else if (fields.type !== 'if' && arrowOf(node) === undefined) this.command(node, fields, depth);
    else if (node.children.length === 0 || depth >= MOST_LEVELS || !node.children.every(({ value }) => isObject(value)))
      throw new Unprintable();
    else if (fields.type === 'if') this.branches(node, depth);
    else this.options(node, depth);
  }

  private command(node: TreeNode, fields: JsonObject, depth: number): void {
    const { data: step } = stepSchema.safeParse(fields);
    const command = step && printCommand(this.names, step, fields);
    if (!command) throw new Unprintable();
    // Yarn takes no tag on a command.
    const mark = sharesOurName(this.names, step) ? ` // ${TO_GAME}` : '';
    const text = `<<${command}>>${this.isFile ? mark : this.tags(fields)}`;
    const read = this.emit([node], fields, 'step', text, depth);
    const isSame =
      step.type === 'command'
        ? read.type === 'command' && (read.values !== undefined || equal(asList(read.args), asList(fields.args)))
        : read.type === step.type || [read.type, step.type].every((type) => type === 'assign' || type === 'set_value');
    if (!isSame) throw new Unprintable();
  }

  private options(node: TreeNode, depth: number): void {
    const { type } = asObject(node.value);
    const weights = node.children.map(({ value }) => (type === 'random' ? asObject(value).weight : undefined));
    // Without any weight they would read as a group.
    if (type === 'random' && !weights.some((weight) => weight !== undefined)) weights[0] = 1;
    for (const [rank, option] of node.children.entries()) {
      const fields = asObject(option.value);
      const owners = rank === 0 ? [node, option] : [option];
      if (type === 'choice') this.emit(owners, fields, 'option', `-> ${this.spoken(fields, true)}`, depth);
      this.block(type === 'choice' ? option.children : this.outcome(owners, option, weights[rank], depth), depth + 1);
    }
  }

  /** Yarn has no `once` beside an `elseif`. In a file, such a branch is a block of its own inside an `else`. */
  private branches(node: TreeNode, depth: number): void {
    const margin = INDENT.repeat(depth);
    const closings: string[] = [];
    for (const [rank, branch] of node.children.entries()) {
      const fields = asObject(branch.value);
      const guard = printGuard(this.names, fields);
      const isOnce = guard.startsWith('once');
      const tags = this.isFile ? '' : this.tags(fields);
      const owners = rank === 0 ? [node, branch] : [branch];
      if (rank > 0 && guard === '' && rank === node.children.length - 1)
        this.emit(owners, fields, 'else', `<<else>>${tags}`, depth);
      else if (rank > 0 && !(this.isFile && (isOnce || closings[0] === 'endonce')))
        this.emit(owners, fields, 'elseif', `<<elseif ${guard.replace(/^if /, '') || 'true'}>>${tags}`, depth);
      else {
        this.emit(owners, fields, 'if', `<<${guard || 'if true'}>>${tags}`, depth);
        if (rank > 0) this.lines.splice(-1, 0, `${margin}<<else>> // ${NEXT_BRANCH}`);
        closings.unshift(isOnce ? 'endonce' : 'endif');
      }
      this.block(branch.children, depth + 1);
    }
    for (const closing of closings) this.lines.push(`${margin}<<${closing}>>`);
  }

  /** Writes the `=>` line, which holds the outcome's first step if that is a plain line. Gives the rest of its body. */
  private outcome(
    owners: readonly TreeNode[],
    { value, children }: TreeNode,
    weight: Json | undefined,
    depth: number,
  ): readonly TreeNode[] {
    const fields = asObject(value);
    const [first] = children;
    const line = asObject(first?.value);
    const speaks =
      first &&
      line.type === 'line' &&
      printGuard(this.names, line) === '' &&
      line.comment === undefined &&
      line.comment_beside === undefined;
    const weighs = weight === undefined ? '' : ` #weight:${Number(weight)}`;
    const text = speaks
      ? `${printWording(this.names, line, false)}${this.suffix(fields)}${weighs}${this.lineTags(line)}`
      : `...${this.suffix(fields)} #silent${weighs}${this.tags(fields)}`;
    this.emit(speaks ? [...owners, first] : owners, fields, 'outcome', `=> ${text}`, depth);
    return speaks ? children.slice(1) : children;
  }
}

/** The lines of a scene. They always parse. With `withIds`, each line and option ends with its `#line:` tag. */
export function printTree(names: NameBook, tree: readonly TreeNode[], withIds = false): PrintedScript {
  const printer = new Printer(names, withIds);
  printer.block(tree, 0);
  return printer;
}
