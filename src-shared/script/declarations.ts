import type { Expression } from '../data/schema/expression';
import type { ValueType } from '../data/values/types';
import { phrase } from '../messages/language';
import { isIdentifier, NAME, parseExpression } from './expression';
import type { LineReader, Mention } from './line-reader';
import { fault, type LineProblem } from './problem';
import { constantOf, lookUp } from './read-expression';
import { OWN_PREFIX } from './vocabulary';

export interface Declaration {
  readonly fact: Mention;
  /** Its starting value or, for a smart variable, what it is worked out as. */
  readonly value: Expression;
  readonly isComputed: boolean;
  /** What follows `as`. */
  readonly type: ValueType | undefined;
}

type EnumCase = { readonly id: string; readonly value?: number | string };

/** One line of an `<<enum>>` block. */
export type EnumLine =
  | { readonly word: 'enum'; readonly name: string }
  | { readonly word: 'case'; readonly item: EnumCase }
  | { readonly word: 'endenum' };

export interface EnumDeclaration {
  readonly name: string;
  readonly cases: readonly EnumCase[];
  readonly line: number;
  readonly lastLine: number;
}

const DECLARATION = new RegExp(String.raw`^\$(${NAME})\s*(?:=|to\b)(.*?)(?:\bas\s+(${NAME}))?$`, 'su');
const CASE = new RegExp(String.raw`^(${NAME})\s*(?:(?:=|to\b)(.*))?$`, 'su');

function typeNamed(reader: LineReader, name: string): ValueType {
  if (reader.names.game.story_enums.has(name)) return `enum ${name}`;
  const word = name.toLowerCase();
  if (word === 'bool' || word === 'number' || word === 'string') return word;
  throw fault(
    `“${name}” is no type. Write bool, number, string or the name of an enum.`,
    `« ${name} » n’est pas un type. Écrivez bool, number, string ou le nom d’une énumération.`,
  );
}

/** Undefined for the declarations by which an export tells Yarn the types of its functions. */
export function readDeclaration(reader: LineReader, source: string): Declaration | undefined {
  const [, name, written = '', typeName] = DECLARATION.exec(source) ?? [];
  if (name === undefined) throw fault('Write it as <<declare $name = 0>>.', 'Écrivez <<declare $nom = 0>>.');
  if (name.startsWith(OWN_PREFIX) && reader.names.dialect === 'hatchery') return undefined;
  const fact = reader.record('facts', name);
  const type = typeName === undefined ? undefined : typeNamed(reader, typeName);
  const read = lookUp(reader, parseExpression(written), type);
  const value = reader.names.readsLatest ? read : (constantOf(read) ?? read);
  if (reader.names.readsLatest || (typeof value !== 'boolean' && !Number.isInteger(value))) reader.check(value, type);
  return { fact, value, type, isComputed: typeof value === 'object' && !('enum' in value) };
}

export function readEnumLine(reader: LineReader, word: string, source: string): EnumLine {
  reader.requireLatest('enums', 'des énumérations');
  if (word === 'enum') {
    if (isIdentifier(source)) return { word, name: source };
    throw fault('Write it as <<enum Name>>.', 'Écrivez <<enum Nom>>.');
  }
  if (word !== 'case') return { word: 'endenum' };
  const [, id, written] = CASE.exec(source) ?? [];
  if (id === undefined) throw fault('Write it as <<case Name>>.', 'Écrivez <<case Nom>>.');
  if (written === undefined) return { word, item: { id } };
  const syntax = parseExpression(written);
  if (syntax.kind === 'constant' && typeof syntax.value !== 'boolean')
    return { word, item: { id, value: syntax.value } };
  throw fault(
    'The value of a case is a plain number, or a text in quotes.',
    'La valeur d’un cas est un simple nombre, ou un texte entre guillemets.',
  );
}

/** Puts the lines of each `<<enum>>` block together. One that has a mistake is left out. */
export function enumsOf(
  lines: readonly (EnumLine & { readonly line: number })[],
  errors: LineProblem[],
): EnumDeclaration[] {
  const enums: EnumDeclaration[] = [];
  let open: { name: string; cases: EnumCase[]; line: number } | undefined;
  const refuse = (line: number, en: string, fr: string): void => void errors.push({ line, words: phrase(en, fr) });
  const refuseUnclosed = (): void =>
    open &&
    refuse(open.line, 'This enum is not closed by <<endenum>>.', 'Cette énumération n’est pas fermée par <<endenum>>.');
  for (const entry of lines) {
    const { line } = entry;
    if (entry.word === 'enum') {
      refuseUnclosed();
      open = { name: entry.name, cases: [], line };
    } else if (!open) refuse(line, 'No <<enum>> is open here.', 'Aucun <<enum>> n’est ouvert ici.');
    else if (entry.word === 'case') {
      const { id, value } = entry.item;
      if (open.cases.some((other) => other.id === id || (value !== undefined && other.value === value)))
        refuse(
          line,
          'An earlier case has the same name or value.',
          'Un cas précédent a le même nom ou la même valeur.',
        );
      else if (typeof value !== typeof (open.cases[0] ?? entry.item).value)
        refuse(
          line,
          'Either no case has a value, or all have one of the same type.',
          'Soit aucun cas n’a de valeur, soit tous en ont une du même type.',
        );
      open.cases.push(entry.item);
    } else {
      const first = open.line;
      const hasMistake = errors.some((error) => first <= error.line && error.line <= line);
      if (open.cases.length === 0 && !hasMistake)
        refuse(open.line, 'An enum needs at least one case.', 'Il faut au moins un cas à une énumération.');
      else if (!hasMistake) enums.push({ name: open.name, cases: open.cases, line: open.line, lastLine: line });
      open = undefined;
    }
  }
  refuseUnclosed();
  return enums;
}
