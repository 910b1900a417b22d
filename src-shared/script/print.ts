import { asList, asObject, equal, isObject, type Json, type JsonObject, stringifyJson } from '../change/json';
import { escapeCharacter } from '../change/style';
import { BASE_SCHEMA } from '../data/format';
import { textIn } from '../data/names';
import { conditionList } from '../data/schema/rules';
import { step as stepSchema } from '../data/schema/steps';
import { printCommand } from './commands';
import { printConditions } from './conditions';
import { quote } from './expression';
import type { NameBook } from './names';
import { MOST_LEVELS } from './parse';
import { encodeId, readStatement, type StatementKind } from './statement';
import { printSpeaker, printText } from './text';
import { stepsOf, type TreeNode } from './tree';

export const INDENT = '    ';

export interface PrintedScript {
  readonly lines: readonly string[];
  /** The nodes, in the order in which the parser gives them back. */
  readonly nodes: readonly TreeNode[];
}

class Unprintable extends Error {}

const isTag = (tag: Json): boolean => typeof tag === 'string' && /^(?!line:|weight:|silent$)[^\s#<]+$/.test(tag);
export const commentLines = (comment: Json | undefined): string[] =>
  typeof comment === 'string' ? comment.split(/\r\n?|[\n\u2028\u2029]/).map((line) => `// ${line}`.trimEnd()) : [];

class Printer {
  readonly lines: string[] = [];
  readonly nodes: TreeNode[] = [];

  private readonly isLatest: boolean;

  constructor(
    private readonly names: NameBook,
    private readonly withIds: boolean,
  ) {
    this.isLatest = names.format.version !== BASE_SCHEMA;
  }

  block(nodes: readonly TreeNode[], depth: number): void {
    for (const [rank, node] of nodes.entries()) {
      const [lineCount, nodeCount] = [this.lines.length, this.nodes.length];
      const { type, comment_below: below } = asObject(node.value);
      try {
        if ((type === 'choice' || type === 'random') && asObject(nodes[rank - 1]?.value).type === type)
          this.lines.push('');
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
      this.lines.push(`${INDENT.repeat(depth)}<<raw ${quote(json)}>>`);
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
    const { kind: read, error, node } = readStatement(this.names, text);
    if (error || read !== kind || /[\r\n]/.test(text)) throw new Unprintable();
    const margin = INDENT.repeat(depth);
    for (const comment of commentLines(fields.comment)) this.lines.push(margin + comment);
    this.lines.push([margin + text, ...commentLines(fields.comment_beside)].join(' '));
    this.nodes.push(...nodes);
    return asObject(node);
  }

  private tags({ tags, id }: JsonObject, hasId = false): string {
    const named = hasId && this.withIds && typeof id === 'string' && id !== '' ? [`line:${encodeId(id)}`] : [];
    return [...(asList(tags).every(isTag) ? asList(tags) : []), ...named].map((tag) => ` #${tag}`).join('');
  }

  /** `if …`, `once`, `once if …`, or nothing. */
  private guard({ conditions = [], once }: JsonObject): string {
    const parsed = conditionList.safeParse(conditions);
    if (!parsed.success) throw new Unprintable();
    const test = parsed.data.length > 0 && `if ${printConditions(this.names, parsed.data)}`;
    return [once === true && this.isLatest && 'once', test].filter(Boolean).join(' ');
  }

  private suffix(fields: JsonObject): string {
    const guard = this.guard(fields);
    return guard && ` <<${guard}>>`;
  }

  private said({ speaker, text }: JsonObject): string {
    const { names } = this;
    const words = printText(names, textIn(text, names.language), speaker === undefined);
    if (speaker === undefined) return words;
    const name = typeof speaker === 'string' && names.wordFor('characters', { collection: 'characters', id: speaker });
    if (!name) throw new Unprintable();
    return `${printSpeaker(name)}: ${words}`;
  }

  private step(node: TreeNode, depth: number): void {
    const fields = asObject(node.value);
    const { type } = fields;
    if (type === 'line')
      this.emit([node], fields, 'step', this.said(fields) + this.suffix(fields) + this.tags(fields, true), depth);
    else if (type === 'choice' || type === 'random' || type === 'if') this.options(node, type, depth);
    else {
      const parsed = stepSchema.safeParse(fields);
      const command = parsed.success && printCommand(this.names, parsed.data);
      if (!command) throw new Unprintable();
      const read = this.emit([node], fields, 'step', `<<${command}>>${this.tags(fields)}`, depth);
      if (read.type !== type || !equal(asList(read.args), type === 'command' ? asList(fields.args) : []))
        throw new Unprintable();
    }
  }

  private options(node: TreeNode, type: 'choice' | 'random' | 'if', depth: number): void {
    const { children } = node;
    if (children.length === 0 || depth >= MOST_LEVELS || !children.every(({ value }) => isObject(value)))
      throw new Unprintable();
    let closing = 'endif';
    for (const [rank, option] of children.entries()) {
      const [fields, owners] = [asObject(option.value), rank === 0 ? [node, option] : [option]];
      let body = option.children;
      if (type === 'choice') {
        const text = printText(this.names, textIn(fields.text, this.names.language), false);
        this.emit(owners, fields, 'option', `-> ${text}${this.suffix(fields)}${this.tags(fields, true)}`, depth);
      } else if (type === 'random') body = this.outcome(owners, option, depth);
      else {
        const guard = this.guard(fields);
        const isElse = guard === '' && rank === children.length - 1;
        const [kind, head]: [StatementKind, string] =
          rank === 0
            ? ['if', guard || 'if true']
            : isElse
              ? ['else', 'else']
              : ['elseif', `elseif ${guard.replace(/^if /, '') || 'true'}`];
        if (head.startsWith('once')) closing = 'endonce';
        this.emit(owners, fields, kind, `<<${head}>>${this.tags(fields)}`, depth);
      }
      this.block(body, depth + 1);
    }
    if (type === 'if') this.lines.push(`${INDENT.repeat(depth)}<<${closing}>>`);
  }

  /** Writes the `=>` line, which holds the outcome's first step if that is a plain line. Gives the rest of its body. */
  private outcome(owners: readonly TreeNode[], { value, children }: TreeNode, depth: number): readonly TreeNode[] {
    const [fields, [first]] = [asObject(value), children];
    const line = asObject(first?.value);
    const speaks =
      first &&
      line.type === 'line' &&
      this.guard(line) === '' &&
      line.comment === undefined &&
      line.comment_beside === undefined;
    const weight = fields.weight === undefined ? '' : ` #weight:${Number(fields.weight)}`;
    const text = speaks
      ? `${this.said(line)}${this.suffix(fields)}${weight}${this.tags(line, true)}`
      : `...${this.suffix(fields)} #silent${weight}${this.tags(fields)}`;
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
