import type { Json, JsonObject } from '../change/json';
import { byName, memoize } from '../change/memo';
import type { Phrase } from '../messages/language';
import { gameCommand, readArguments } from './arguments';
import { isRawCommand, readCommand } from './commands';
import { clausesOf } from './conditions';
import { type Declaration, type EnumLine, readDeclaration, readEnumLine } from './declarations';
import { QUOTED } from './expression';
import { type LineNotes, LineReader, settledNotes } from './line-reader';
import type { NameBook } from './names';
import { TO_GAME } from './print-command';
import { fault, ScriptFault } from './problem';
import { readExpression } from './read-expression';
import { boundsOfText, readWording } from './text';

export type StatementKind =
  'blank' | 'comment' | 'step' | 'option' | 'outcome' | 'if' | 'elseif' | 'else' | 'endif' | 'declare' | 'divider';

/** Does nothing, and so parts two menus where Yarn would not take a blank line for that. */
export const DIVIDER = '<<if false>><<endif>>';

interface Content {
  /** The step, or the option or branch without its body. */
  readonly node?: Json;
  /** The line that a `=>` says first. */
  readonly said?: JsonObject;
  /** The `node` of a `=>` that is picked by weight, where the number of its conditions does not matter. */
  readonly weighted?: Json;
  readonly comment?: string | undefined;
  readonly declaration?: Declaration | undefined;
  readonly enumLine?: EnumLine;
  /** The step is given whole, as JSON. */
  readonly isRaw?: boolean;
}

/** One line of a script, read alone. */
export interface Statement extends Content {
  readonly kind: StatementKind;
  readonly indent: number;
  readonly error?: Phrase | undefined;
  readonly notes: LineNotes;
  /** How many levels of JSON it takes. */
  readonly height: number;
}

/** `<<…>>`, as a source for regular expressions. A quote with no pair is a character like another. */
export const COMMAND = `<<((?:${QUOTED}|"(?![^"]*")|[^">]|>(?!>))*)>>`;
const SUFFIX = new RegExp(String.raw`\s*(?:${COMMAND}|#\s*([^\s#<]+)|//(.*))`, 'ys');
const BLOCK_WORDS = new Map<string | undefined, StatementKind>([
  ['if', 'if'],
  ['once', 'if'],
  ['elseif', 'elseif'],
  ['else', 'else'],
  ['endif', 'endif'],
  ['endonce', 'endif'],
  ['declare', 'declare'],
  ['enum', 'declare'],
  ['case', 'declare'],
  ['endenum', 'declare'],
]);

/** What a line is, by its first characters. A line with a mistake further on keeps its place in the structure. */
export function kindOfLine(source: string): StatementKind {
  if (source === '') return 'blank';
  if (source.startsWith('//')) return 'comment';
  if (source.startsWith('->')) return 'option';
  if (source.startsWith('=>')) return 'outcome';
  if (source === DIVIDER) return 'divider';
  return BLOCK_WORDS.get(/^<<\s*(\w+)(?![^\s>(!$])/.exec(source)?.[1]) ?? 'step';
}

const commentIn = (source: string): string => source.replace(/^ /, '').trimEnd();

function readSuffixes(source: string): { commands: string[]; tags: string[]; comment: string | undefined } {
  const [commands, tags]: [string[], string[]] = [[], []];
  let comment: string | undefined;
  for (let index = 0; index < source.length; index = SUFFIX.lastIndex) {
    SUFFIX.lastIndex = index;
    const [found, command, tag, remark] = SUFFIX.exec(source) ?? [];
    const rest = source.slice(index).trim();
    if (found === undefined && rest.startsWith('<<'))
      throw fault('A << is not closed by >>.', 'Un << n’est pas fermé par >>.');
    if (found === undefined)
      throw fault(
        `“${rest.slice(0, 30)}” cannot follow a tag or a command. For a plain #, write \\#.`,
        `« ${rest.slice(0, 30)} » ne peut pas suivre une étiquette ou une commande. Pour un simple #, écrivez \\#.`,
      );
    if (command !== undefined) commands.push(command.trim());
    if (tag !== undefined) tags.push(tag);
    if (remark !== undefined) comment = commentIn(remark);
  }
  return { commands, tags, comment };
}

/** `if …`, `once`, or `once if …`. Gives its stored fields, with or without as many conditions as Yarn counts. */
function readGuard(reader: LineReader, source: string | undefined): (keepsCount?: boolean) => JsonObject {
  if (source === undefined) return () => ({});
  const [found, once, written] = /^(once\b\s*)?(?:if\b(.*))?$/s.exec(source) ?? [];
  if (!found)
    throw fault(
      'Only <<if …>> or <<once>> may follow a text. Give a command its own line.',
      'Seuls <<if …>> et <<once>> peuvent suivre un texte. Mettez une commande sur sa propre ligne.',
    );
  if (once) reader.requireLatest('<<once>>', '<<once>>');
  const condition = written === undefined ? undefined : readExpression(reader, written, 'bool');
  return (keepsCount) => {
    const conditions = condition === undefined ? [] : clausesOf(reader, condition, keepsCount);
    return { ...(conditions.length > 0 && { conditions }), ...(once && { once: true }) };
  };
}

export const encodeId = (id: string): string => id.replace(/[\s#$<%/]/g, encodeURIComponent);

export function decodeId(tag: string): string {
  try {
    return decodeURIComponent(tag);
  } catch {
    return tag;
  }
}

function readWords(reader: LineReader, kind: StatementKind, source: string): Content {
  const { colon, end } = boundsOfText(source, reader.names.readsLatest);
  const { commands, tags, comment } = readSuffixes(source.slice(end));
  if (commands.length > 1)
    throw fault(
      'A line takes one condition. Join them with “and”.',
      'Une ligne prend une seule condition. Reliez-les par « and ».',
    );
  const takeTag = (pattern: RegExp): string | undefined => {
    const index = tags.findIndex((tag) => pattern.test(tag));
    return index < 0 ? undefined : tags.splice(index, 1)[0]?.replace(/^\w+:/, '');
  };
  if (source.slice(0, end).trim() === '') throw fault('The text is missing.', 'Il manque le texte.');
  const id = takeTag(/^line:./);
  const [weight, silent] = kind === 'outcome' ? [takeTag(/^weight:\d{1,15}(\.\d+)?$/), takeTag(/^silent$/)] : [];
  const mayHaveSpeaker = kind !== 'option' || reader.names.readsLatest;
  const words = {
    ...(id !== undefined && { id: decodeId(id) }),
    ...readWording(reader, source.slice(0, end), mayHaveSpeaker ? colon : -1),
  };
  const guardOf = readGuard(reader, commands[0]);
  const guard = guardOf();
  const tagged = tags.length > 0 && { tags };
  if (kind === 'option') return { node: { ...words, ...guard, ...tagged }, comment };
  if (kind === 'step') {
    if (guard.conditions) reader.requireLatest('a condition on a line', 'une condition sur une réplique');
    return { node: { type: 'line', ...words, ...guard, ...tagged }, comment };
  }
  reader.requireLatest('lines picked by chance', 'des répliques tirées au sort');
  const own = silent && tagged;
  return {
    node: { ...guardOf(true), ...own },
    weighted: { ...(weight !== undefined && { weight: Number(weight) }), ...guard, ...own },
    ...(!silent && { said: { type: 'line', ...words, ...tagged } }),
    comment,
  };
}

function readCommandLine(reader: LineReader, kind: StatementKind, source: string): Content {
  const { commands, tags, comment: remark } = readSuffixes(source);
  const [command = '', second] = commands;
  if (second !== undefined)
    throw fault('Give each command its own line.', 'Mettez chaque commande sur sa propre ligne.');
  const [, name = '', rest = ''] = /^(\w+(?=[($!])|\S*)\s*(.*)$/s.exec(command) ?? [];
  const isForGame = kind === 'step' && reader.names.dialect === 'hatchery' && remark?.startsWith(TO_GAME) === true;
  const comment = isForGame
    ? remark === TO_GAME
      ? undefined
      : commentIn(remark.slice(TO_GAME.length).replace(/^ \/\//, ''))
    : remark;
  const tagged = tags.length > 0 && { tags };
  if (name === '') throw fault('The command is missing.', 'Il manque la commande.');
  if (name === 'declare') return { declaration: readDeclaration(reader, rest), comment };
  if (kind === 'declare') return { enumLine: readEnumLine(reader, name, rest), comment };
  if (kind === 'else' || kind === 'endif') {
    if (rest !== '')
      throw fault(
        `<<${name}>> takes nothing more. Did you mean <<elseif …>>?`,
        `<<${name}>> ne prend rien de plus. Vouliez-vous <<elseif …>> ?`,
      );
    return { node: { ...tagged }, comment };
  }
  if (kind === 'step') {
    const node = isForGame
      ? gameCommand(reader, readArguments(reader, command))
      : readCommand(reader, command, name, rest);
    const isRaw = !isForGame && isRawCommand(reader, name);
    return isRaw ? { node, comment, isRaw } : { node: Object.assign({}, node, tagged), comment };
  }
  reader.requireLatest(`<<${name}>> around lines`, `<<${name}>> autour de répliques`);
  const guard = kind === 'if' ? command : /^once\b/.test(rest) ? rest : `if ${rest}`;
  return { node: { ...readGuard(reader, guard)(), ...tagged }, comment };
}

function readContent(reader: LineReader, kind: StatementKind, source: string): Content {
  if (kind === 'blank' || kind === 'divider') return {};
  if (kind === 'comment') return { comment: commentIn(source.slice(2)) };
  if (kind === 'option' || kind === 'outcome') return readWords(reader, kind, source.slice(2));
  if (source === '===' || source === '---')
    throw fault(
      `${source} belongs to a whole .yarn file. Drop the file on the window to import its nodes.`,
      `${source} appartient à un fichier .yarn entier. Déposez le fichier sur la fenêtre pour importer ses nœuds.`,
    );
  return source.startsWith('<<') ? readCommandLine(reader, kind, source) : readWords(reader, kind, source);
}

/** A tab counts for eight spaces, as in Yarn. */
export function indentOf(line: string): number {
  return line.slice(0, line.length - line.trimStart().length).replaceAll('\t', '        ').length;
}

function heightOf(value: Json | undefined): number {
  if (typeof value !== 'object' || value === null) return 0;
  let height = 0;
  for (const inner of Object.values(value)) height = Math.max(height, heightOf(inner));
  return height + 1;
}

function readUnindented(names: NameBook, source: string): Statement {
  const reader = new LineReader(names);
  const kind = kindOfLine(source);
  const { notes } = reader;
  try {
    const content = readContent(reader, kind, source);
    const height = content.isRaw ? 0 : Math.max(heightOf(content.node), content.said ? 2 + heightOf(content.said) : 0);
    return { kind, indent: 0, notes: settledNotes(notes), height, error: reader.error, ...content };
  } catch (error) {
    if (error instanceof ScriptFault) return { kind, indent: 0, notes, height: 0, error: error.words };
    throw error;
  }
}

/** A long scene is read several times at each pause in typing, and nearly all of its lines are as they were. */
const readerOf = memoize((names: NameBook) => byName((source) => readUnindented(names, source)));

export function readStatement(names: NameBook, line: string): Statement {
  const [statement, indent] = [readerOf(names)(line.trim()), indentOf(line)];
  return indent === 0 ? statement : { ...statement, indent };
}
