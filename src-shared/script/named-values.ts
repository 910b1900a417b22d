import { type JsonObject, objectOf } from '../change/json';
import { once } from '../change/memo';
import { parseAddress } from '../data/address';
import type { Game } from '../data/game';
import type { Expression } from '../data/schema/expression';
import { partsOf } from '../data/values/expressions';
import { isChance } from '../data/values/operations';
import { isIdentifier } from './expression';
import type { LineReader } from './line-reader';
import { toIdentifier } from './names';
import { fault } from './problem';

const MOST_VALUES = 1000;
const GAME_NAMES = /\{\s*(?:placeholder\(")?([\p{L}\d_]+)(?:"\))?\s*\}/gu;

/** Whether it waits for a die or for the game, and so may give another value each time. */
export function asks(game: Game, expression: Expression, seen = new Set<string>()): boolean {
  return partsOf(expression, []).some(({ part }) => {
    if (typeof part.address !== 'string') return part.function !== undefined || isChance(String(part.op));
    const id = part.address.replace(/^fact\./, '');
    const computed = seen.has(id) ? undefined : game.facts.get(id)?.computed;
    seen.add(id);
    return computed !== undefined && asks(game, computed, seen);
  });
}

/** Translators see the name, so it tells what the value is about: its first variable or function. */
function subjectOf(expression: Expression): string {
  const words = partsOf(expression, []).flatMap(({ part: { address, function: name, op, case: item } }) => {
    const found = typeof address === 'string' ? parseAddress(address) : undefined;
    const word = found
      ? found.id || found.text.split('.').at(-1)
      : (name ?? item ?? (isChance(String(op)) ? op : null));
    return typeof word === 'string' ? toIdentifier(word) : [];
  });
  return words.find((word) => isIdentifier(word) && word !== 'true' && word !== 'false') ?? 'value';
}

/** `name`, else `name_2` and so on. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let rank = 2; isTaken(free); rank++) free = `${name}_${rank}`;
  return free;
}

/** The `values` of one line or command. */
export class NamedValues {
  private readonly values = new Map<string, Expression>();
  private readonly bySource = new Map<string, string>();
  private count = 0;

  /** `source` is the whole line, whose own `{name}`s are the game's to fill in. */
  constructor(
    private readonly reader: LineReader,
    private readonly source: string,
  ) {}

  /** Called for each pair of braces, before it is read. */
  admit(): void {
    if (++this.count > MOST_VALUES)
      throw fault(`A line holds ${MOST_VALUES} values at most.`, `Une ligne contient ${MOST_VALUES} valeurs au plus.`);
  }

  private readonly gameNames = once(() => new Set([...this.source.matchAll(GAME_NAMES)].map(([, name]) => name)));

  /** The `{name}` that stands for an expression. */
  add(expression: Expression): string {
    const key = JSON.stringify(expression);
    const name =
      this.bySource.get(key) ??
      freeName(subjectOf(expression), (one) => this.values.has(one) || this.gameNames().has(one));
    this.values.set(name, this.reader.check(expression));
    if (!asks(this.reader.names.game, expression)) this.bySource.set(key, name);
    return `{${name}}`;
  }

  get fields(): JsonObject {
    return this.values.size > 0 ? { values: objectOf(this.values) } : {};
  }
}
