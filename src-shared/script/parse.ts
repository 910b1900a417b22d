import { asObject, isObject, type Json, type JsonObject, withKey } from '../change/json';
import { type Phrase, phrase } from '../messages/language';
import type { Mention } from './line-reader';
import type { NameBook } from './names';
import type { LineProblem } from './problem';
import { type Declaration, readStatement, type Statement, type StatementKind } from './statement';

/** Each level takes four of the 100 that a JSON file may have. */
export const MOST_LEVELS = 20;

/** A step, an option or a branch, as the text gives it. */
export interface ParsedNode {
  /** A step's type, else `option`, `outcome` or `branch`. `raw` is a step given as JSON. */
  readonly kind: string;
  readonly line: number;
  /** Its own fields, with its text as a plain string. */
  fields: Json;
  /** The options of a step, or the body of an option. */
  readonly children: ParsedNode[];
}

export interface ParsedScript {
  readonly nodes: readonly ParsedNode[];
  readonly errors: readonly LineProblem[];
  readonly warnings: readonly LineProblem[];
  readonly mentions: readonly (Mention & { readonly line: number })[];
  readonly declarations: readonly (Declaration & { readonly line: number })[];
  /** The comments of a script that has no step to hang them on. */
  readonly looseComment: string | undefined;
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** Builds the tree: an option holds what is indented under it, and an `if` all up to its `endif`. */
class TreeBuilder {
  readonly errors: LineProblem[] = [];
  /** Comments that wait for the next node. */
  readonly comments: string[] = [];
  private position = 0;

  constructor(
    private readonly statements: readonly Statement[],
    private readonly firstLine: number,
  ) {}

  private get line(): number {
    return this.position + this.firstLine;
  }

  /** The next line that says something, with `position` on it. */
  private peek(): Statement | undefined {
    for (; ; this.position++) {
      const statement = this.statements[this.position];
      if (!statement || !['blank', 'comment', 'declare'].includes(statement.kind)) return statement;
      if (statement.comment !== undefined) this.comments.push(statement.comment);
    }
  }

  private take(kind: string, { node = {}, comment, isRaw }: Statement): ParsedNode {
    const { line } = this;
    this.position++;
    if (isRaw) return { kind: 'raw', line, fields: node, children: [] };
    const above = this.comments.length > 0 && { comment: this.comments.splice(0).join('\n') };
    const fields = { ...asObject(node), ...above, ...(comment !== undefined && { comment_beside: comment }) };
    return { kind, line, fields, children: [] };
  }

  private refuse(words: Phrase, line = this.line): void {
    this.errors.push({ line, words });
  }

  /** The steps indented past `margin`. Inside an `if`, they stop at its next branch. */
  block(margin: number, depth: number, isInIf: boolean): ParsedNode[] {
    const nodes: ParsedNode[] = [];
    for (let next = this.peek(); next && next.indent > margin; next = this.peek()) {
      const { kind } = next;
      if (kind === 'step') nodes.push(this.take(String(asObject(next.node).type), next));
      else if (kind === 'elseif' || kind === 'else' || kind === 'endif') {
        if (isInIf) break;
        this.refuse(phrase('No <<if>> is open here.', 'Aucun <<if>> n’est ouvert ici.'));
        this.position++;
      } else if (depth >= MOST_LEVELS) {
        this.refuse(
          phrase(
            `A script nests ${MOST_LEVELS} levels at most.`,
            `Un script s’imbrique sur ${MOST_LEVELS} niveaux au plus.`,
          ),
        );
        this.position = this.statements.length;
      } else nodes.push(kind === 'if' ? this.branches(margin, depth + 1) : this.group(kind, margin, depth + 1));
    }
    return nodes;
  }

  /** Options that follow each other. As in Yarn, a blank line between two starts another group. */
  private group(kind: StatementKind, margin: number, depth: number): ParsedNode {
    const type = kind === 'option' ? 'choice' : 'random';
    const group: ParsedNode = { kind: type, line: this.line, fields: { type }, children: [] };
    for (let next = this.peek(); next?.kind === kind && next.indent > margin; next = this.peek()) {
      if (group.children.length > 0 && this.followsBlank()) break;
      const option = this.take(kind, next);
      if (next.said) option.children.push({ kind: 'line', line: option.line, fields: next.said, children: [] });
      for (const node of this.block(next.indent, depth, false)) option.children.push(node);
      group.children.push(option);
    }
    return group;
  }

  private followsBlank(): boolean {
    let index = this.position - 1;
    while (this.statements[index]?.kind === 'comment') index--;
    return this.statements[index]?.kind === 'blank';
  }

  private branches(margin: number, depth: number): ParsedNode {
    const step: ParsedNode = { kind: 'if', line: this.line, fields: { type: 'if' }, children: [] };
    let hasElse = false;
    for (let next = this.peek(); next && next.indent > margin; next = this.peek()) {
      if (next.kind === 'endif') {
        if (next.comment !== undefined) this.comments.push(next.comment);
        this.position++;
        return step;
      }
      if (hasElse) this.refuse(phrase('No branch can follow <<else>>.', 'Aucune branche ne peut suivre <<else>>.'));
      hasElse = next.kind === 'else';
      step.children.push({ ...this.take('branch', next), children: this.block(margin, depth, true) });
    }
    this.refuse(
      phrase(
        'This block is not closed by <<endif>> or <<endonce>>.',
        'Ce bloc n’est pas fermé par <<endif>> ou <<endonce>>.',
      ),
      step.line,
    );
    return step;
  }
}

export function allNodes(nodes: readonly ParsedNode[], all: ParsedNode[] = []): ParsedNode[] {
  for (const node of nodes) {
    all.push(node);
    allNodes(node.children, all);
  }
  return all;
}

export function fieldsOf({ fields }: ParsedNode): JsonObject {
  return asObject(fields);
}

/** Never throws: each line that cannot be read has its error, and the rest is read as well as it can be. */
export function parseScript(names: NameBook, lines: readonly string[], firstLine = 1): ParsedScript {
  const statements = lines.map((line) => readStatement(names, line));
  const builder = new TreeBuilder(statements, firstLine);
  const nodes = builder.block(-1, 0, false);
  const [last, below] = [nodes.at(-1), builder.comments.length > 0 ? builder.comments.join('\n') : undefined];
  const canHold = last !== undefined && last.kind !== 'raw' && isObject(last.fields);
  if (canHold && below !== undefined) last.fields = withKey(fieldsOf(last), 'comment_below', below);
  const byLine = <T extends object>(pick: (statement: Statement) => readonly T[]): (T & { line: number })[] =>
    statements.flatMap((statement, index) => pick(statement).map((item) => ({ ...item, line: index + firstLine })));
  return {
    nodes,
    errors: [...byLine(({ error }) => (error ? [{ words: error }] : [])), ...builder.errors].sort(
      (a, b) => a.line - b.line,
    ),
    warnings: byLine(({ warnings }) => warnings.map((words) => ({ words }))),
    mentions: byLine(({ mentions }) => mentions),
    declarations: byLine(({ declaration }) => (declaration ? [declaration] : [])),
    looseComment: canHold ? undefined : below,
  };
}
