import type { CollectionName } from './collections';
import { type Availability, type Format, isInSchema } from './format';
import type { Game } from './game';
import type { Condition, Effect, Scope } from './schema/rules';

/** Who writes a value: effects, the game as it counts events, or nobody since it is worked out. */
export type Access = 'writable' | 'counter' | 'computed';

interface FormTraits extends Availability {
  readonly collection: CollectionName | undefined;
  readonly access: Access;
}

const FORMS = {
  'fact.*': { collection: 'facts', access: 'writable' },
  'quests.*.state': { collection: 'quests', access: 'writable' },
  'quests.*.stage': { collection: 'quests', access: 'writable' },
  'quests.*.reached.ENTRY': { collection: 'quests', access: 'writable', since: 93 },
  'key_items.*.owned': { collection: 'key_items', access: 'writable' },
  'weapons.*.owned': { collection: 'weapons', access: 'writable' },
  'ingredients.*.owned': { collection: 'ingredients', access: 'writable', world: 'dungeon' },
  'INVENTORY.*.owned': { collection: undefined, access: 'writable', since: 93 },
  'player.coins': { collection: undefined, access: 'writable' },
  'employees.*.hired': { collection: 'employees', access: 'writable', world: 'dungeon' },
  'characters.*.times_talked': { collection: 'characters', access: 'counter' },
  'story_triggers.*.times_fired': { collection: 'story_triggers', access: 'counter' },
  'story_scenes.*.times_played': { collection: 'story_scenes', access: 'counter', since: 93 },
  'enemies.*.times_killed': { collection: 'enemies', access: 'counter' },
  'customer_profiles.*.times_served': { collection: 'customer_profiles', access: 'counter', world: 'dungeon' },
  'customer_profiles.*.seated': { collection: 'customer_profiles', access: 'computed', world: 'dungeon' },
  'rooms.*.current': { collection: 'rooms', access: 'computed' },
  'rooms.*.cleared': { collection: 'rooms', access: 'computed' },
  'player.dimension': { collection: undefined, access: 'computed', world: 'dungeon' },
} as const satisfies Record<string, FormTraits>;

export type AddressForm = keyof typeof FORMS;

/**
 * Every form of address. `*` stands for the id of a record of `collection`, ENTRY for the id of a journal entry, and
 * INVENTORY for a collection that `world.inventory` lists.
 */
export const ADDRESS_FORMS: Readonly<Record<AddressForm, FormTraits>> = FORMS;

export interface Address {
  readonly text: string;
  readonly form: AddressForm;
  readonly access: Access;
  /** Undefined, with an empty id, for the player's own values. */
  readonly collection: string | undefined;
  readonly id: string;
  /** The journal entry of a `reached`. */
  readonly entry: string | undefined;
}

export function isAddressForm(form: string): form is AddressForm {
  return Object.hasOwn(FORMS, form);
}

/** Each form by its first word, then by the word that is not an id: `quests` then `stage`, `fact` then none. */
const FORMS_BY_WORDS = new Map<string, Map<string, AddressForm>>();
for (const form of Object.keys(FORMS).filter(isAddressForm)) {
  const [head = '', tail = ''] = form.split('.').filter((word) => word !== '*');
  FORMS_BY_WORDS.set(head, (FORMS_BY_WORDS.get(head) ?? new Map<string, AddressForm>()).set(tail, form));
}

const WORDS = /^([^.]*)\.([^.]+)(?:\.([^.]+)(?:\.([^.]+))?)?$/;

/** Reads an address of any schema. `addressIn` also asks that a given game know its form. */
export function parseAddress(text: string): Address | undefined {
  const words = WORDS.exec(text);
  if (!words) return undefined;
  const [head, id, tail, entry] = [words[1] ?? '', words[2] ?? '', words[3] ?? '', words[4]];
  const form =
    head === 'player'
      ? FORMS_BY_WORDS.get(head)?.get(tail === '' ? id : '')
      : (FORMS_BY_WORDS.get(head)?.get(tail) ?? (tail === 'owned' ? 'INVENTORY.*.owned' : undefined));
  if (form === undefined || (entry !== undefined) !== (form === 'quests.*.reached.ENTRY')) return undefined;
  const { access, collection = head } = ADDRESS_FORMS[form];
  return head === 'player'
    ? { text, form, access, collection: undefined, id: '', entry }
    : { text, form, access, collection, id, entry };
}

export function addressIn(format: Format, text: string): Address | undefined {
  const address = parseAddress(text);
  if (!address || !isInSchema(ADDRESS_FORMS[address.form], format)) return undefined;
  return address.form !== 'INVENTORY.*.owned' || format.inventory.includes(address.collection ?? '')
    ? address
    : undefined;
}

/** A form that one id completes. */
export type RecordForm = Exclude<AddressForm, 'quests.*.reached.ENTRY' | 'INVENTORY.*.owned'>;

export function isRecordForm(form: string): form is RecordForm {
  return isAddressForm(form) && form !== 'quests.*.reached.ENTRY' && form !== 'INVENTORY.*.owned';
}

export function addressOf(form: RecordForm, id: string): string {
  return form.replace('*', () => id);
}

export function reachedAddress(quest: string, entry: string): string {
  return `quests.${quest}.reached.${entry}`;
}

export function ownedAddress(collection: string, id: string): string {
  return `${collection}.${id}.owned`;
}

/** The same value of another record of the same collection. */
export function withRecordId({ text }: Address, id: string): string {
  return text.split('.').with(1, id).join('.');
}

/** The addresses of one form that a game has, in file order. */
export function addressesOfForm(game: Game, form: AddressForm): string[] {
  if (!isInSchema(ADDRESS_FORMS[form], game.format)) return [];
  if (form === 'INVENTORY.*.owned')
    return [...game.inventory].flatMap(([collection, items]) =>
      [...items.keys()].map((id) => ownedAddress(collection, id)),
    );
  if (form === 'quests.*.reached.ENTRY')
    return [...game.quests].flatMap(([quest, { stages = [] }]) =>
      stages.flatMap(({ id }) => (id === undefined ? [] : reachedAddress(quest, id))),
    );
  const { collection } = FORMS[form];
  return collection ? [...game[collection].keys()].map((id) => addressOf(form, id)) : [form];
}

/** Whether the record, and the journal entry, that an address names exist. */
export function addressExists(game: Game, { form, collection = '', id, entry }: Address): boolean {
  if (entry !== undefined) return game.quests.get(id)?.stages?.some((stage) => stage.id === entry) ?? false;
  if (form === 'INVENTORY.*.owned') return game.inventory.get(collection)?.has(id) ?? false;
  const records = FORMS[form].collection;
  return records === undefined || game[records].has(id);
}

/** The quest whose state or journal an address is about. */
export function questOf(text: string): string | undefined {
  return text.startsWith('quests.') ? parseAddress(text)?.id : undefined;
}

/** A thing that the player owns, or coins. */
export function isPossession({ form }: Address): boolean {
  return form === 'player.coins' || form.endsWith('.owned');
}

export interface Bounds {
  readonly min: number;
  /** It may be `Infinity`. */
  readonly max: number;
}

export interface Range extends Bounds {
  readonly start: number;
  readonly scope: Scope;
  readonly isFlag: boolean;
  /** The game's own code may set it at any time. */
  readonly setByGame: boolean;
}

export function rangeOf(game: Game, { form, collection = '', id }: Address): Range {
  const range = (
    max: number | 'flag',
    {
      scope = 'meta',
      start = 0,
      min = 0,
      setByGame = false,
    }: { scope?: Scope; start?: number | boolean; min?: number; setByGame?: boolean } = {},
  ): Range => {
    const top = max === 'flag' ? 1 : Math.max(min, max);
    const lasting = game.format.world === 'dungeon' ? scope : 'meta';
    return {
      min,
      max: top,
      start: Math.max(min, Math.min(Number(start), top)),
      scope: lasting,
      isFlag: max === 'flag',
      setByGame,
    };
  };
  switch (form) {
    case 'fact.*': {
      const {
        type = 'bool',
        min,
        max = Infinity,
        scope,
        default: given,
        set_by_game: setByGame,
      } = game.facts.get(id) ?? {};
      const start = typeof given === 'string' ? 0 : Math.trunc(Number(given ?? 0));
      if (type === 'bool') return range('flag', { scope, start, setByGame });
      return type === 'int'
        ? range(max, { min, scope, start, setByGame })
        : range(Infinity, { min: -Infinity, scope, setByGame });
    }
    case 'quests.*.state':
      return range(QuestState.failed, { scope: game.quests.get(id)?.scope });
    case 'quests.*.stage':
      return range(game.quests.get(id)?.stages?.length ?? 0, { scope: game.quests.get(id)?.scope });
    case 'quests.*.reached.ENTRY':
      return range('flag', { scope: game.quests.get(id)?.scope });
    case 'key_items.*.owned':
      return range(game.key_items.get(id)?.max ?? 1, { scope: game.key_items.get(id)?.scope });
    case 'weapons.*.owned':
      return range('flag', { scope: game.weapons.get(id)?.scope, start: game.weapons.get(id)?.starting });
    case 'employees.*.hired':
      return range('flag', { scope: game.employees.get(id)?.scope ?? 'dimension' });
    case 'INVENTORY.*.owned':
      return range(Infinity, { setByGame: game.inventory.get(collection)?.get(id)?.set_by_game });
    case 'ingredients.*.owned':
    case 'player.coins':
      return range(Infinity, { setByGame: true });
    case 'customer_profiles.*.seated':
    case 'rooms.*.current':
    case 'rooms.*.cleared':
      return range('flag');
    case 'characters.*.times_talked':
    case 'story_triggers.*.times_fired':
    case 'story_scenes.*.times_played':
    case 'enemies.*.times_killed':
    case 'customer_profiles.*.times_served':
    case 'player.dimension':
      return range(Infinity);
  }
}

export const QuestState = { unknown: 0, inProgress: 1, succeeded: 2, failed: 3 } as const;

type Comparisons = Readonly<Record<Condition['op'], Condition['op']>>;

/** The comparison that holds wherever this one does not. */
export const OPPOSITES: Comparisons = { '==': '!=', '!=': '==', '<': '>=', '>=': '<', '>': '<=', '<=': '>' };
/** The same comparison, with its sides swapped. */
export const OPPOSITE_SIDES: Comparisons = { '==': '==', '!=': '!=', '<': '>', '>': '<', '<=': '>=', '>=': '<=' };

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

/** The same comparison of whole numbers, with `<` as `<=` and `>` as `>=`. */
export function inclusive(
  op: Condition['op'],
  value: number,
): { op: Exclude<Condition['op'], '<' | '>'>; value: number } {
  if (op === '<') return { op: '<=', value: value - 1 };
  return op === '>' ? { op: '>=', value: value + 1 } : { op, value };
}

/** A comparison of whole numbers, for a loop that tests thousands: it holds from `low` to `high`, or everywhere else. */
export function spanOf({ op, value }: Pick<Condition, 'op' | 'value'>): {
  low: number;
  high: number;
  isInside: boolean;
} {
  const bound = inclusive(op, Number(value)).value;
  const [low, high] = [op.startsWith('<') ? -Infinity : bound, op.startsWith('>') ? Infinity : bound];
  return { low, high, isInside: op !== '!=' };
}

/** The value that an effect leaves, clamped to its range. */
export function applied({ op, value }: Pick<Effect, 'op' | 'value'>, present: number, { min, max }: Bounds): number {
  const wanted = Number(value);
  switch (op) {
    case 'set':
      return Math.max(min, Math.min(max, wanted));
    case 'add':
      return Math.max(min, Math.min(max, present + wanted));
  }
}
