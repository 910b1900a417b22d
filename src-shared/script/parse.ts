import { asObject, isObject, type Json, type JsonObject, withKey } from '../change/json';
import { MAX_DEPTH } from '../change/parse';
import { type Phrase, phrase } from '../messages/language';
import { type Declaration, type EnumDeclaration, type EnumLine, enumsOf } from './declarations';
import type { LineNotes } from './line-reader';
import { type Layout, visibleLayout, yarnLayout } from './menus';
import type { NameBook } from './names';
import type { LineProblem } from './problem';
import { readStatement, type Statement, type StatementKind } from './statement';

/** Each level takes four of the 100 that a JSON file may have. */
export const MOST_LEVELS = 20;
/** The comment of an `<<else>>` that only leads to the next branch, where Yarn takes no `<<elseif>>`. */
export const NEXT_BRANCH = 'next branch';

/** Whether a file can hold a line that stands in so many blocks. An option or a branch counts its own block. */
export function fitsAt({ kind, height }: Statement, depth: number): boolean {
  return 4 + 4 * depth - (kind === 'step' ? 0 : 2) + height < MAX_DEPTH;
}

/** A step, an option or a branch, as the text gives it. */
export interface ParsedNode {
  /** A step's type, else `option`, `outcome` or `branch`. `raw` is a step given as JSON, and `random` any run of `=>`. */
  readonly kind: string;
  readonly line: number;
  /** Its own fields, with its text as a plain string. */
  fields: Json;
  /** The options of a step, or the body of an option. */
  readonly children: ParsedNode[];
}

type ScriptNotes = { readonly [K in keyof LineNotes]: (LineNotes[K][number] & { readonly line: number })[] };

export interface ParsedScript extends ScriptNotes {
  readonly nodes: readonly ParsedNode[];
  readonly errors: readonly LineProblem[];
  readonly declarations: readonly (Declaration & { readonly line: number })[];
  readonly enums: readonly EnumDeclaration[];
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
  readonly nodes: ParsedNode[];
  private readonly statements: readonly Statement[];
  private position = 0;
  private isTooDeep = false;

  constructor(
    readonly layout: Layout,
    private readonly firstLine: number,
    private readonly hasGroups: boolean,
  ) {
    this.statements = layout.statements;
    this.nodes = this.block(-1, 0, false);
  }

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

  private take(kind: string, statement: Statement, depth: number): ParsedNode {
    const { node = {}, comment, isRaw } = statement;
    const { line } = this;
    if (!fitsAt(statement, depth))
      this.refuse(
        phrase(
          'With the blocks around it, this expression nests too deeply to be stored.',
          'Avec les blocs qui l’entourent, cette expression est trop imbriquée pour être stockée.',
        ),
      );
    this.position++;
    if (isRaw) return { kind: 'raw', line, fields: node, children: [] };
    const above = this.comments.length > 0 && { comment: this.comments.splice(0).join('\n') };
    const fields = { ...asObject(node), ...above, ...(comment !== undefined && { comment_beside: comment }) };
    return { kind, line, fields, children: [] };
  }

  private refuse(words: Phrase, line = this.line): void {
    // Past the deepest level nothing is read, so the blocks around it only look unclosed.
    if (!this.isTooDeep) this.errors.push({ line, words });
  }

  /** The steps indented past `margin`. Inside an `if`, they stop at its next branch. */
  private block(margin: number, depth: number, isInIf: boolean): ParsedNode[] {
    const nodes: ParsedNode[] = [];
    for (let next = this.peek(); next && next.indent > margin; next = this.peek()) {
      const { kind } = next;
      if (kind === 'step') nodes.push(this.take(String(asObject(next.node).type), next, depth));
      else if (kind === 'divider') this.position++;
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
        this.isTooDeep = true;
        this.position = this.statements.length;
      } else nodes.push(kind === 'if' ? this.branches(margin, depth + 1) : this.group(kind, margin, depth + 1));
    }
    return nodes;
  }

  /** Options that follow each other. Lines picked by chance are a `group`, unless one of them has a weight. */
  private group(kind: StatementKind, margin: number, depth: number): ParsedNode {
    const { line } = this;
    const children: ParsedNode[] = [];
    const weighted: JsonObject[] = [];
    for (let next = this.peek(); next?.kind === kind && next.indent > margin; next = this.peek()) {
      if (children.length > 0 && this.layout.newMenus.has(this.position)) break;
      const option = this.take(kind, next, depth);
      if (next.said) option.children.push({ kind: 'line', line: option.line, fields: next.said, children: [] });
      for (const node of this.block(next.indent, depth, false)) option.children.push(node);
      children.push(option);
      weighted.push(asObject(next.weighted));
    }
    if (kind === 'option') return { kind: 'choice', line, fields: { type: 'choice' }, children };
    const isRandom = !this.hasGroups || weighted.some(({ weight }) => weight !== undefined);
    for (const [rank, option] of isRandom ? children.entries() : [])
      option.fields = { ...weighted[rank], ...withKey(fieldsOf(option), 'conditions', weighted[rank]?.conditions) };
    return { kind: 'random', line, fields: { type: isRandom ? 'random' : 'group' }, children };
  }

  /** Whether the line at `position` is an `<<else>>` that only leads to the branch below it. */
  private leadsToBranch({ kind, comment }: Statement): boolean {
    return kind === 'else' && comment === NEXT_BRANCH && this.statements[this.position + 1]?.kind === 'if';
  }

  private branches(margin: number, depth: number): ParsedNode {
    const step: ParsedNode = { kind: 'if', line: this.line, fields: { type: 'if' }, children: [] };
    let hasElse = false;
    let open = 1;
    for (let next = this.peek(); next && next.indent > margin; next = this.peek()) {
      if (next.kind === 'endif') {
        if (next.comment !== undefined) this.comments.push(next.comment);
        this.position++;
        if (--open === 0) return step;
        if (this.peek()?.kind !== 'endif') break;
      } else if (this.leadsToBranch(next)) {
        this.position++;
        open++;
      } else {
        if (hasElse) this.refuse(phrase('No branch can follow <<else>>.', 'Aucune branche ne peut suivre <<else>>.'));
        hasElse = next.kind === 'else';
        step.children.push({ ...this.take('branch', next, depth), children: this.block(margin, depth, true) });
      }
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

/** A file is laid out as Yarn does it. One that Yarn would refuse for that is laid out as it looks. */
function buildTree({ dialect }: NameBook, statements: readonly Statement[], firstLine: number): TreeBuilder {
  const build = (layout: Layout): TreeBuilder => new TreeBuilder(layout, firstLine, dialect !== 'earlier');
  const asInYarn =
    dialect === 'hatchery' || dialect === 'foreign' ? build(yarnLayout(statements, firstLine)) : undefined;
  return asInYarn?.errors.length === 0 ? asInYarn : build(visibleLayout(statements));
}

function notesOf(statements: readonly Statement[], firstLine: number): ScriptNotes {
  const all: ScriptNotes = { mentions: [], warnings: [], mistakes: [], uses: [], calls: [], ownWords: [] };
  statements.forEach(({ notes }, index) => {
    const line = index + firstLine;
    for (const { collection, id, name, exists } of notes.mentions)
      all.mentions.push({ collection, id, name, exists, line });
    for (const { words } of notes.warnings) all.warnings.push({ words, line });
    for (const { words } of notes.mistakes) all.mistakes.push({ words, line });
    for (const use of notes.uses) all.uses.push({ line, ...use });
    for (const call of notes.calls) all.calls.push({ line, ...call });
    for (const word of notes.ownWords) all.ownWords.push({ line, ...word });
  });
  return all;
}

/** Never throws: each line that cannot be read has its error, and the rest is read as well as it can be. */
export function parseScript(names: NameBook, lines: readonly string[], firstLine = 1): ParsedScript {
  const statements = lines.map((line) => readStatement(names, line));
  const { nodes, comments, layout, errors: nesting } = buildTree(names, statements, firstLine);
  const last = nodes.at(-1);
  const below = comments.length > 0 ? comments.join('\n') : undefined;
  const canHold = last !== undefined && last.kind !== 'raw' && isObject(last.fields);
  if (canHold && below !== undefined) last.fields = withKey(fieldsOf(last), 'comment_below', below);
  const notes = notesOf(statements, firstLine);
  const errors: LineProblem[] = [];
  const declarations: (Declaration & { line: number })[] = [];
  const enumLines: (EnumLine & { line: number })[] = [];
  statements.forEach(({ error, declaration, enumLine }, index) => {
    const line = index + firstLine;
    if (error) errors.push({ line, words: error });
    if (declaration) declarations.push({ ...declaration, line });
    if (enumLine) enumLines.push({ ...enumLine, line });
  });
  for (const error of nesting) errors.push(error);
  const enums = enumsOf(enumLines, errors);
  return {
    nodes,
    errors: [...errors, ...(names.dialect === 'foreign' ? layout.faults : [])].sort((a, b) => a.line - b.line),
    ...notes,
    warnings: [...notes.warnings, ...layout.warnings],
    declarations,
    enums,
    looseComment: canHold ? undefined : below,
  };
}
