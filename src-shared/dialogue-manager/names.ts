import { Batch } from '../change/batch';
import { entriesOf, type JsonObject } from '../change/json';
import type { Game } from '../data/game';
import { textIn } from '../data/names';
import { isOperation } from '../data/values/operations';
import { declaredType, typeOfValue, type ValueType } from '../data/values/types';
import type { Use } from '../script/line-reader';
import { freeName } from '../script/named-values';
import { toIdentifier } from '../script/names';
import { FAR_FLOOR, VariableTypes } from '../script/variable-types';
import type { FileProblem } from '../script/yarn-files';
import type { AutoloadVariable, GodotGame } from './game';
import { WARNINGS } from './notices';

export type Place = Pick<FileProblem, 'file' | 'line'>;

/** The functions that stand for what only Godot can work out. Each is given the expression's text. */
export const ASKING = { bool: 'game_holds', number: 'game_number', string: 'game_text' } as const;
export type PlainType = keyof typeof ASKING;
/** Starts the name of a fact that holds the value of a `match`. */
export const MATCHED = '_matched_';

const TYPES = new Map<string | undefined, ValueType>([
  ['bool', 'bool'],
  ['int', 'number'],
  ['float', 'number'],
  ['String', 'string'],
  ['StringName', 'string'],
]);

export interface NewName {
  readonly collection: 'facts' | 'story_functions';
  readonly id: string;
  /** As the game names it, such as `Player.gold`. */
  readonly name: string;
  readonly place: Place;
  readonly fields: JsonObject;
}

/** The game's variables and functions that the files name, as facts and functions. */
export class GameNames {
  /** Every reading of them, from which their types are inferred. */
  readonly uses: Use[] = [];
  /** The facts that a text shows, and that are texts if nothing else tells. */
  readonly shown = new Set<string>();
  /** The words of what is left to Godot, which may change a variable unseen. */
  readonly unseen = new Set<string>();
  private readonly met = new Map<string, Omit<NewName, 'fields'>>();
  private readonly ids = new Map<string, string>();
  /** The names of the project's facts that were met, by id. */
  private readonly stored = new Map<string, string>();
  private readonly taken = new Set<string>();

  constructor(
    private readonly game: Game,
    private readonly godot: GodotGame,
  ) {
    for (const [id, { name, bound_to }] of game.facts) this.ids.set(`facts ${bound_to ?? textIn(name, '')}`, id);
    for (const [id, { member }] of game.story_functions) this.ids.set(`story_functions ${member ?? id}`, id);
  }

  idOf(collection: NewName['collection'], name: string, place: Place): string {
    const key = `${collection} ${name}`;
    // A function of the game may have the name of one of ours, such as `round`.
    const word = collection === 'story_functions' && isOperation(name) ? `game_${name}` : name;
    const known = this.ids.get(key) ?? (this.game[collection].has(word) ? word : undefined);
    if (known !== undefined && collection === 'facts' && this.game.facts.has(known)) this.stored.set(known, name);
    if (known !== undefined) return known;
    const isTaken = (one: string): boolean => this.game[collection].has(one) || this.taken.has(`${collection} ${one}`);
    const id = freeName(toIdentifier(word), isTaken);
    this.ids.set(key, id);
    this.taken.add(`${collection} ${id}`);
    this.met.set(key, { collection, id, name, place });
    return id;
  }

  declarationOf(name: string): AutoloadVariable | undefined {
    const [owner = '', member = '', more] = name.split('.');
    return more === undefined ? this.godot.autoloads.get(owner)?.get(member) : undefined;
  }

  private isOnAutoload(name: string): boolean {
    return name.includes('.') && this.godot.autoloads.has(name.split('.')[0] ?? '');
  }

  /** A variable that nothing but its declaration and the dialogue names is the story's alone. */
  private isStorys(name: string): boolean {
    const member = name.split('.').at(-1) ?? '';
    const isDeclared = this.declarationOf(name)?.start !== undefined;
    return name.startsWith(MATCHED) || (isDeclared && this.godot.countOf(member) === 1 && !this.unseen.has(member));
  }

  private sharing(name: string): JsonObject {
    return this.isStorys(name) ? {} : { set_by_game: true, ...(this.isOnAutoload(name) && { bound_to: name }) };
  }

  /** The project's facts follow their autoload: to a new start, or to being the game's once its code names them. */
  followed(data: JsonObject): JsonObject {
    const batch = new Batch(data);
    for (const [id, name] of this.stored) {
      const fact = this.game.facts.get(id);
      const { start } = this.declarationOf(name) ?? {};
      if (!fact || start === undefined || fact.computed !== undefined) continue;
      const fits =
        typeOfValue(start) === (declaredType(fact) ?? 'bool') && (fact.type !== 'int' || Number.isInteger(start));
      if (fits && (fact.default || undefined) !== (start || undefined))
        batch.set(['facts', id, 'default'], start || undefined);
      for (const [key, value] of fact.set_by_game ? [] : entriesOf(this.sharing(name)))
        batch.set(['facts', id, key], value);
    }
    return batch.result();
  }

  private factFields(types: VariableTypes, id: string, name: string): JsonObject | undefined {
    const { start, type, isDecimal } = this.declarationOf(name) ?? {};
    if (type !== undefined && !TYPES.has(type)) return undefined;
    const isText = types.typeOfFact(id) === undefined;
    if (isText && !(this.shown.has(id) && name.includes('.'))) return undefined;
    const inferred = isText ? 'string' : types.factFields(id).type;
    const isNumber = inferred === 'int' || inferred === 'number';
    const kept = !isNumber ? inferred : type === 'int' ? 'int' : type === 'float' || isDecimal ? 'number' : inferred;
    return {
      name,
      type: kept,
      ...(start && { default: start }),
      ...(kept === 'int' && { min: Math.min(FAR_FLOOR, Number(start ?? 0)) }),
      ...this.sharing(name),
    };
  }

  /** Those that the project lacks, once every use is noted. A variable that no use types is an object, and is left out. */
  typed(): NewName[] {
    const met = [...this.met.values()];
    const stated = met.flatMap(({ collection, id, name }): Use[] => {
      const { start, type } = (collection === 'facts' && this.declarationOf(name)) || {};
      if (start !== undefined) return [{ expression: start, sets: id }];
      return TYPES.has(type) ? [{ expression: { address: `fact.${id}` }, wanted: TYPES.get(type) }] : [];
    });
    const mentions = met.map(({ collection, id, name }) => ({ collection, id, name, exists: false, line: 0 }));
    const uses = [...stated, ...this.uses].map((use) => ({ ...use, line: 0 }));
    const types = new VariableTypes(this.game, [{ declarations: [], uses, mentions }]);
    return met.flatMap((one) => {
      const { collection, id, name } = one;
      const asked = Object.entries(ASKING).find(([, word]) => word === name)?.[0];
      const fields =
        collection === 'facts'
          ? this.factFields(types, id, name)
          : asked
            ? { type: asked, parameters: [{ type: 'string' }] }
            : { ...types.functionFields(id), ...(name.includes('.') && { member: name }) };
      return fields ? { ...one, fields } : [];
    });
  }

  startWarnings(names: readonly NewName[]): FileProblem[] {
    return names.flatMap(({ name, place, fields: { type, set_by_game } }) => {
      const start = type === 'bool' ? 'false' : type === 'string' ? '""' : '0';
      const isUnknown = set_by_game && this.declarationOf(name)?.start === undefined;
      return isUnknown ? { ...place, words: WARNINGS.unknownStart(name, start) } : [];
    });
  }
}

export function withNames(data: JsonObject, names: readonly NewName[]): JsonObject {
  if (names.length === 0) return data;
  const batch = new Batch(data);
  for (const { collection, id, fields } of names) batch.set([collection, id], fields);
  return batch.result();
}
