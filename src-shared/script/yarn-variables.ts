import { Batch } from '../change/batch';
import { asObject, canonical, type JsonObject, own } from '../change/json';
import { once } from '../change/memo';
import { BASE_SCHEMA, formatOf } from '../data/format';
import type { Game } from '../data/game';
import type { RecordRef } from '../data/names';
import { partsOf } from '../data/values/expressions';
import { mismatch, typeOfAddress, typeOfValue } from '../data/values/types';
import { phrase } from '../messages/language';
import { readableCopy, withDeclarations, withEnums } from './declare';
import { gameLessScenes } from './names';
import type { ParsedScript } from './parse';
import type { LineProblem } from './problem';
import { wholeConstantOf } from './read-expression';
import type { ScriptContext } from './read-script';
import { createNames, type UnknownName, unknownNames } from './unknown-names';
import { FAR_FLOOR, mayLower, VariableTypes } from './variable-types';

/** What an import makes when a file names it. Any other unknown name refuses the file. */
export const CREATED = ['characters', 'facts', 'story_functions'];
export const keyOf = ({ collection, id }: RecordRef): string => `${collection}:${id}`;

export interface FileScript {
  readonly script: ParsedScript;
  /** From a file that was not written for Hatchery, where Yarn's rules on types hold in full. */
  readonly isForeign: boolean;
}

export interface Declared {
  readonly data: JsonObject;
  readonly created: readonly Pick<UnknownName, 'collection' | 'name'>[];
  readonly errors: readonly LineProblem[];
  readonly warnings: readonly LineProblem[];
}

const foreignOf = (all: readonly FileScript[]): ParsedScript[] =>
  all.flatMap(({ script, isForeign }) => (isForeign ? script : []));

/** The facts that foreign files declare or bring. They are Yarn's variables, with no range. */
function yarnFacts(all: readonly FileScript[]): Set<string> {
  return new Set(
    foreignOf(all).flatMap(({ declarations, mentions }) => [
      ...declarations.map(({ fact }) => fact.id),
      ...mentions.flatMap(({ collection, id, exists }) => (collection === 'facts' && !exists ? id : [])),
    ]),
  );
}

/** A whole number that only ever had Yarn's meaning follows its script: to decimals, or below 0. */
function widened(data: JsonObject, all: readonly FileScript[], types: () => VariableTypes): JsonObject {
  const written = new Set(all.flatMap(({ script }) => script.uses.flatMap(({ sets }) => sets ?? [])));
  const declared = yarnFacts(all);
  let batch: Batch | undefined;
  for (const id of formatOf(data).version === BASE_SCHEMA ? [] : written) {
    const { type, min, max } = gameLessScenes(data).facts.get(id) ?? {};
    const isYarns = type === 'int' && max === undefined && (min === undefined ? declared.has(id) : min <= FAR_FLOOR);
    const isDecimal = isYarns && types().isGivenDecimal(id);
    if (!isDecimal && !(isYarns && min === undefined && types().isLowered(id))) continue;
    batch ??= new Batch(data);
    if (isDecimal) batch.set(['facts', id, 'type'], 'number');
    batch.set(['facts', id, 'min'], isDecimal ? undefined : FAR_FLOOR);
  }
  return batch?.result() ?? data;
}

function conflicts(scripts: readonly ParsedScript[]): LineProblem[] {
  const seen = new Map<string, string>();
  const all = scripts.flatMap(({ declarations, enums }) => [
    ...declarations.map(({ fact, value, line }) => ({ name: `$${fact.name}`, says: canonical(value), line })),
    ...enums.map(({ name, cases, line }) => ({ name, says: canonical(cases), line })),
  ]);
  return all.flatMap(({ name, says, line }) => {
    if (!seen.has(name)) seen.set(name, says);
    return seen.get(name) === says
      ? []
      : { line, words: phrase(`${name} is already declared otherwise.`, `${name} est déjà déclaré autrement.`) };
  });
}

function loops(game: Game, scripts: readonly ParsedScript[]): LineProblem[] {
  const inputsOf = (id: string): string[] =>
    partsOf(game.facts.get(id)?.computed, []).flatMap(({ part: { address } }) =>
      typeof address === 'string' && address.startsWith('fact.') ? address.slice('fact.'.length) : [],
    );
  return scripts
    .flatMap(({ declarations }) => declarations)
    .flatMap(({ fact: { id, name }, line }) => {
      const reached = new Set(inputsOf(id));
      for (const input of reached) for (const next of inputsOf(input)) reached.add(next);
      return reached.has(id)
        ? { line, words: phrase(`$${name} is worked out from itself.`, `$${name} se calcule à partir de lui-même.`) }
        : [];
    });
}

/** A stored effect may give a number to a yes or no, and the reverse. Yarn's variables take neither. */
function coercions(game: Game, scripts: readonly ParsedScript[], facts: ReadonlySet<string>): LineProblem[] {
  return scripts
    .flatMap(({ uses }) => uses)
    .flatMap(({ expression, sets, line }) => {
      const wanted = sets !== undefined && facts.has(sets) && typeOfAddress(game, `fact.${sets}`);
      const value = wholeConstantOf(expression);
      const found = value === undefined ? undefined : typeOfValue(value);
      return wanted && found && found !== wanted ? { line, words: mismatch(wanted, found) } : [];
    });
}

export function floorWarnings(game: Game, { uses }: ParsedScript): LineProblem[] {
  return uses.flatMap((use) => {
    const { type, min } = game.facts.get(use.sets ?? '') ?? {};
    const words = phrase(`$${use.sets} never goes below 0.`, `$${use.sets} ne descend jamais sous 0.`);
    return type === 'int' && min === undefined && mayLower(use) ? { line: use.line, words } : [];
  });
}

/**
 * The game with what the files declare, and with the speakers, variables and functions that they bring. `read` reads
 * them in a game. `lacking` has the names that the project's own scenes already lack, which are left as they are.
 */
export function declareAll(
  context: ScriptContext,
  read: (data: JsonObject) => readonly FileScript[],
  lacking: ReadonlySet<string>,
): Declared {
  const scriptsIn = (game: JsonObject): ParsedScript[] => read(game).map(({ script }) => script);
  const typesIn = (game: JsonObject): (() => VariableTypes) =>
    once(() => new VariableTypes(gameLessScenes(game), scriptsIn(game)));
  const enums = scriptsIn(context.data).flatMap((script) => script.enums);
  const withLists = readableCopy(withEnums(context.data, enums), context.data);

  const types = typesIn(withLists);
  const foreign = yarnFacts(read(withLists));
  const unknown = unknownNames(scriptsIn(withLists), types)
    .filter((one) => CREATED.includes(one.collection) && !lacking.has(keyOf(one)))
    .map((one) =>
      one.collection === 'facts' && foreign.has(one.id) ? { ...one, fields: types().factFields(one.id, true) } : one,
    );
  const named = unknown.length > 0 ? createNames({ ...context, data: withLists }, unknown) : withLists;

  // A declaration may lean on a name that is only known now.
  let data = readableCopy(named, withLists);
  const finalTypes = typesIn(data);
  const declarations = scriptsIn(data).flatMap((script) => script.declarations);
  data = readableCopy(withDeclarations(widened(data, read(data), finalTypes), declarations, finalTypes), data);

  const game = gameLessScenes(data);
  // A line that cannot be read may be the one that tells a type.
  const unread = new Set(
    scriptsIn(data).flatMap(({ errors, mentions }) => {
      const lines = new Set(errors.map(({ line }) => line));
      return mentions.filter(({ line }) => lines.has(line)).map(keyOf);
    }),
  );
  const untyped = unknown.filter(
    ({ collection, id }) => collection === 'facts' && foreign.has(id) && !types().typeOfFact(id),
  );
  const guessed = unknown.filter(
    ({ collection, id }) => collection === 'story_functions' && !types().typeOfFunction(id),
  );
  const newEnums = new Set(
    enums.map(({ name }) => name).filter((name) => own(asObject(context.data.story_enums), name) === undefined),
  );
  return {
    data,
    created: [...[...newEnums].map((name) => ({ collection: 'story_enums', name })), ...unknown],
    errors: [
      ...conflicts(scriptsIn(data)),
      ...loops(game, scriptsIn(data)),
      ...coercions(game, foreignOf(read(data)), foreign),
      ...untyped
        .filter((one) => !unread.has(keyOf(one)))
        .map(({ name, line }) => ({
          line,
          words: phrase(
            `Nothing tells the type of $${name}. Declare it, as in <<declare $${name} = 0>> or <<declare $${name} = "">>.`,
            `Rien n’indique le type de $${name}. Déclarez-la, comme <<declare $${name} = 0>> ou <<declare $${name} = "">>.`,
          ),
        })),
    ],
    warnings: guessed.map(({ name, line }) => ({
      line,
      words: phrase(
        `Nothing tells what ${name}() answers, so it is declared as giving a text.`,
        `Rien n’indique ce que répond ${name}() : elle est déclarée comme donnant un texte.`,
      ),
    })),
  };
}
