import type { Json, JsonObject } from '../change/json';
import { byName, memoize } from '../change/memo';
import type { Phrase } from '../messages/language';
import { readCommand } from './commands';
import { readConditions } from './conditions';
import { constantOf, parseExpression, QUOTED } from './expression';
import { LineReader, type Mention } from './line-reader';
import type { NameBook } from './names';
import { fault, ScriptFault } from './problem';
import { boundsOfText, readSpeaker, readText } from './text';

export type StatementKind =
  'blank' | 'comment' | 'step' | 'option' | 'outcome' | 'if' | 'elseif' | 'else' | 'endif' | 'declare';

export interface Declaration {
  readonly fact: Mention;
  readonly value: number | boolean;
}

interface Content {
  /** The step, or the option or branch without its body. */
  readonly node?: Json;
  /** The line that a `=>` says first. */
  readonly said?: JsonObject;
  readonly comment?: string | undefined;
  readonly declaration?: Declaration;
  /** The step is given whole, as JSON. */
  readonly isRaw?: boolean;
}

/** One line of a script, read alone. */
export interface Statement extends Content {
  readonly kind: StatementKind;
  readonly indent: number;
  readonly error?: Phrase;
  readonly mentions: readonly Mention[];
  readonly warnings: readonly Phrase[];
}

/** `<<…>>`, as a source for regular expressions. A quote with no pair is a character like another. */
export const COMMAND = `<<((?:${QUOTED}|"(?![^"]*")|[^">]|>(?!>))*)>>`;
const SUFFIX = new RegExp(String.raw`\s*(?:${COMMAND}|#([^\s#<]+)|//(.*))`, 'ys');
const BLOCK_WORDS = new Map<string | undefined, StatementKind>([
  ['if', 'if'],
  ['once', 'if'],
  ['elseif', 'elseif'],
  ['else', 'else'],
  ['endif', 'endif'],
  ['endonce', 'endif'],
  ['declare', 'declare'],
]);

/** What a line is, by its first characters. A line with a mistake further on keeps its place in the structure. */
export function kindOfLine(source: string): StatementKind {
  if (source === '') return 'blank';
  if (source.startsWith('//')) return 'comment';
  if (source.startsWith('->')) return 'option';
  if (source.startsWith('=>')) return 'outcome';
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

/** `if …`, `once`, or `once if …`. */
function readGuard(reader: LineReader, source: string | undefined): JsonObject {
  if (source === undefined) return {};
  const [found, once, condition] = /^(once\b\s*)?(?:if\b(.*))?$/s.exec(source) ?? [];
  if (!found)
    throw fault(
      'Only <<if …>> or <<once>> may follow a text. Give a command its own line.',
      'Seuls <<if …>> et <<once>> peuvent suivre un texte. Mettez une commande sur sa propre ligne.',
    );
  if (once) reader.requireLatest('<<once>>', '<<once>>');
  const conditions = condition === undefined ? [] : readConditions(reader, condition);
  return { ...(conditions.length > 0 && { conditions }), ...(once && { once: true }) };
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
  const { colon, end } = boundsOfText(source);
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
  const hasSpeaker = kind !== 'option' && source.slice(0, Math.max(0, colon)).trim() !== '';
  const words = {
    ...(id !== undefined && { id: decodeId(id) }),
    ...(hasSpeaker && { speaker: reader.record('characters', readSpeaker(source.slice(0, colon))).id }),
    text: readText(reader, source.slice(hasSpeaker ? colon + 1 : 0, end)),
  };
  const [guard, tagged] = [readGuard(reader, commands[0]), tags.length > 0 && { tags }];
  if (kind === 'option') return { node: { ...words, ...guard, ...tagged }, comment };
  if (kind === 'step') {
    if (guard.conditions) reader.requireLatest('a condition on a line', 'une condition sur une réplique');
    return { node: { type: 'line', ...words, ...guard, ...tagged }, comment };
  }
  reader.requireLatest('lines picked by chance', 'des répliques tirées au sort');
  const node = { ...(weight !== undefined && { weight: Number(weight) }), ...guard };
  return silent
    ? { node: { ...node, ...tagged }, comment }
    : { node, said: { type: 'line', ...words, ...tagged }, comment };
}

function readDeclaration(reader: LineReader, source: string): Declaration {
  const [, name, value = ''] = /^\$([\p{L}\p{M}\d_]+)\s*(?:=|to\b)(.*?)(?:\bas\s+\w+)?$/su.exec(source) ?? [];
  if (name === undefined) throw fault('Write it as <<declare $name = 0>>.', 'Écrivez <<declare $nom = 0>>.');
  return { value: constantOf(parseExpression(value)), fact: reader.record('facts', name) };
}

function readCommandLine(reader: LineReader, kind: StatementKind, source: string): Content {
  const { commands, tags, comment } = readSuffixes(source);
  const [command = '', second] = commands;
  if (second !== undefined)
    throw fault('Give each command its own line.', 'Mettez chaque commande sur sa propre ligne.');
  const [, name = '', rest = ''] = /^(\w+(?=[($!])|\S*)\s*(.*)$/s.exec(command) ?? [];
  const tagged = tags.length > 0 && { tags };
  if (name === '') throw fault('The command is missing.', 'Il manque la commande.');
  if (kind === 'declare') return { declaration: readDeclaration(reader, rest), comment };
  if (kind === 'else' || kind === 'endif') {
    if (rest !== '')
      throw fault(
        `<<${name}>> takes nothing more. Did you mean <<elseif …>>?`,
        `<<${name}>> ne prend rien de plus. Vouliez-vous <<elseif …>> ?`,
      );
    return { node: { ...tagged }, comment };
  }
  if (kind === 'step') {
    const node = readCommand(reader, name, rest);
    return name === 'raw' ? { node, comment, isRaw: true } : { node: Object.assign({}, node, tagged), comment };
  }
  reader.requireLatest(`<<${name}>> around lines`, `<<${name}>> autour de répliques`);
  const guard = kind === 'if' ? command : /^once\b/.test(rest) ? rest : `if ${rest}`;
  return { node: { ...readGuard(reader, guard), ...tagged }, comment };
}

function readContent(reader: LineReader, kind: StatementKind, source: string): Content {
  if (kind === 'blank') return {};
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

function readUnindented(names: NameBook, source: string): Statement {
  const reader = new LineReader(names);
  const [kind, indent, { mentions, warnings }] = [kindOfLine(source), 0, reader];
  try {
    return { kind, indent, mentions, warnings, ...readContent(reader, kind, source) };
  } catch (error) {
    if (error instanceof ScriptFault) return { kind, indent, mentions, warnings, error: error.words };
    throw error;
  }
}

/** A long scene is read several times at each pause in typing, and nearly all of its lines are as they were. */
const readerOf = memoize((names: NameBook) => byName((source) => readUnindented(names, source)));

export function readStatement(names: NameBook, line: string): Statement {
  const [statement, indent] = [readerOf(names)(line.trim()), indentOf(line)];
  return indent === 0 ? statement : { ...statement, indent };
}
