import type { CollectionName } from './collections';
import type { Game } from './game';
import type { Condition, Effect, Scope } from './schema/rules';

/** Who writes a value: effects, the game as it counts events, or nobody since it is worked out. */
export type Access = 'writable' | 'counter' | 'computed';

/** Every form of address; `*` stands for the id of a record of `collection`. */
export const ADDRESS_FORMS = {
  'fact.*': { collection: 'facts', access: 'writable' },
  'quests.*.state': { collection: 'quests', access: 'writable' },
  'quests.*.stage': { collection: 'quests', access: 'writable' },
  'key_items.*.owned': { collection: 'key_items', access: 'writable' },
  'weapons.*.owned': { collection: 'weapons', access: 'writable' },
  'ingredients.*.owned': { collection: 'ingredients', access: 'writable' },
  'player.coins': { collection: undefined, access: 'writable' },
  'employees.*.hired': { collection: 'employees', access: 'writable' },
  'characters.*.times_talked': { collection: 'characters', access: 'counter' },
  'story_triggers.*.times_fired': { collection: 'story_triggers', access: 'counter' },
  'enemies.*.times_killed': { collection: 'enemies', access: 'counter' },
  'customer_profiles.*.times_served': { collection: 'customer_profiles', access: 'counter' },
  'customer_profiles.*.seated': { collection: 'customer_profiles', access: 'computed' },
  'rooms.*.current': { collection: 'rooms', access: 'computed' },
  'rooms.*.cleared': { collection: 'rooms', access: 'computed' },
  'player.dimension': { collection: undefined, access: 'computed' },
} as const satisfies Record<string, { collection: CollectionName | undefined; access: Access }>;

export type AddressForm = keyof typeof ADDRESS_FORMS;

export interface Address {
  readonly form: AddressForm;
  readonly access: Access;
  /** Undefined, with an empty id, for the player's own values. */
  readonly collection: CollectionName | undefined;
  readonly id: string;
}

export function isAddressForm(form: string): form is AddressForm {
  return Object.hasOwn(ADDRESS_FORMS, form);
}

export function parseAddress(text: string): Address | undefined {
  const [head, id = '', ...rest] = text.split('.');
  const form = head === 'player' ? text : [head, '*', ...rest].join('.');
  if (id === '' || !isAddressForm(form)) return undefined;
  return { form, ...ADDRESS_FORMS[form], id: head === 'player' ? '' : id };
}

export function addressOf(form: AddressForm, id: string): string {
  return form.replace('*', () => id);
}

/** The values of an address run from 0 to `max`, which may be `Infinity`. */
export interface Range {
  readonly max: number;
  readonly start: number;
  readonly scope: Scope;
  readonly isFlag: boolean;
}

function range(max: number | 'flag', scope: Scope = 'meta', start: number | boolean = 0): Range {
  const top = max === 'flag' ? 1 : max;
  return { max: top, start: Math.min(Number(start), top), scope, isFlag: max === 'flag' };
}

export function rangeOf(game: Game, { form, id }: Address): Range {
  switch (form) {
    case 'fact.*': {
      const fact = game.facts.get(id);
      return range(fact?.type === 'int' ? (fact.max ?? Infinity) : 'flag', fact?.scope, fact?.default);
    }
    case 'quests.*.state':
      return range(3, game.quests.get(id)?.scope);
    case 'quests.*.stage':
      return range(game.quests.get(id)?.stages?.length ?? 0, game.quests.get(id)?.scope);
    case 'key_items.*.owned':
      return range(game.key_items.get(id)?.max ?? 1, game.key_items.get(id)?.scope);
    case 'weapons.*.owned':
      return range('flag', game.weapons.get(id)?.scope, game.weapons.get(id)?.starting);
    case 'employees.*.hired':
      return range('flag', game.employees.get(id)?.scope ?? 'dimension');
    case 'customer_profiles.*.seated':
    case 'rooms.*.current':
    case 'rooms.*.cleared':
      return range('flag');
    default:
      return range(Infinity);
  }
}

/** Whether a condition holds when its address has this value. */
export function holds({ op, value }: Pick<Condition, 'op' | 'value'>, present: number): boolean {
  const wanted = Number(value);
  switch (op) {
    case '==':
      return present === wanted;
    case '!=':
      return present !== wanted;
    case '<':
      return present < wanted;
    case '<=':
      return present <= wanted;
    case '>':
      return present > wanted;
    case '>=':
      return present >= wanted;
  }
}

/** The value that an effect leaves, clamped to its range. */
export function applied({ op, value }: Pick<Effect, 'op' | 'value'>, present: number, max: number): number {
  return Math.max(0, Math.min(max, op === 'set' ? Number(value) : present + Number(value)));
}
