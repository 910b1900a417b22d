import { ADDRESS_FORMS, addressesOfForm, isAddressForm, parseAddress, rangeOf } from './address';
import { isAvailable } from './format';
import type { Game } from './game';
import type { Expression } from './schema/expression';
import { COMPARISONS, type Condition, type Effect } from './schema/rules';
import type { Fact } from './schema/story';
import { enumOfType, typeOfAddress } from './values/types';

export type RuleKind = 'conditions' | 'effects';

function factAt(game: Game, text: string): Fact | undefined {
  const address = parseAddress(text);
  return address?.form === 'fact.*' ? game.facts.get(address.id ?? '') : undefined;
}

/** A text, a decimal or a case only takes part in expressions. */
export function isCounted(game: Game, text: string): boolean {
  return ['bool', 'int'].includes(factAt(game, text)?.type ?? 'bool');
}

/** A first value for an expression of this address's type. */
export function blankExpression(game: Game, text: string): Expression {
  const type = typeOfAddress(game, text);
  const list = enumOfType(type);
  if (list !== undefined) return { enum: list, case: game.story_enums.get(list)?.cases?.[0]?.id ?? '' };
  return type === 'string' ? '' : type === 'bool' || 0;
}

function availableAddresses(game: Game, isWritten: boolean): string[] {
  return Object.keys(ADDRESS_FORMS)
    .filter(isAddressForm)
    .filter((form) => !isWritten || ADDRESS_FORMS[form].access === 'writable')
    .filter((form) => isAvailable(ADDRESS_FORMS[form], game.format))
    .flatMap((form) => addressesOfForm(game, form));
}

/** Every address that a scene may set to an expression. */
export function writableAddresses(game: Game): string[] {
  return availableAddresses(game, true).filter((address) => factAt(game, address)?.computed === undefined);
}

/** Every address that a condition may read, or that an effect may write. */
export function addressesFor(game: Game, kind: RuleKind): string[] {
  return kind === 'conditions'
    ? availableAddresses(game, false)
    : writableAddresses(game).filter((address) => isCounted(game, address));
}

export interface RuleChoices {
  readonly operators: readonly (Condition['op'] | Effect['op'])[];
  /** Undefined where they are too many to list. */
  readonly values: readonly (number | boolean)[] | undefined;
}

const MAX_LISTED = 30;

/** The operators and values that fit an address. */
export function choicesFor(game: Game, kind: RuleKind, text: string, operator: string): RuleChoices {
  const address = parseAddress(text);
  const { min, max, isFlag } = address ? rangeOf(game, address) : { min: 0, max: Infinity, isFlag: false };
  const isState = address?.form === 'quests.*.state';
  const operators =
    kind === 'conditions'
      ? isFlag
        ? (['=='] as const)
        : COMPARISONS
      : isFlag || isState
        ? (['set'] as const)
        : (['set', 'add'] as const);
  if (operator === 'add' || max - min > MAX_LISTED) return { operators, values: undefined };
  return { operators, values: isFlag ? [true, false] : Array.from({ length: max - min + 1 }, (_, rank) => min + rank) };
}

/** What a rule on this address most often says. */
export function usualRule(game: Game, kind: RuleKind, text: string): Condition | Effect {
  const address = parseAddress(text);
  const value = address && rangeOf(game, address).isFlag ? true : 1;
  const isAmount = value !== true && address?.collection !== 'quests' && address?.form !== 'player.dimension';
  return kind === 'conditions'
    ? { address: text, op: isAmount ? '>=' : '==', value }
    : { address: text, op: isAmount ? 'add' : 'set', value };
}
