import { at, type Rules, type Slot, type State } from '../story/rules';

/** Whether the game may set a slot to anything, as often as it likes. */
export const isUnlimited = ({ supply }: Slot): boolean =>
  supply !== undefined && supply.given === undefined && supply.takes;

/** Whether the author has also said so, and a proof may count on it. */
export const isFreelyGiven = (slot: Slot): boolean => isUnlimited(slot) && slot.supply?.isStated === true;

/** How much of its supply the game spends on a change. A text or a case counts for one. */
export function giftOf({ pooled }: Slot, before: number, after: number): number {
  return pooled ? 1 : Math.max(0, after - before);
}

/** How much more the game may give. */
export function supplyLeft({ slots }: Rules, state: State, slot: number): number {
  const given = at(slots, slot).supply?.given;
  return given === undefined ? Infinity : at(slots, given).max - at(state, given);
}

/** Whether the game may change a slot to this number, by what the author says that it does. */
export function mayChange(rules: Rules, state: State, index: number, stored: number): boolean {
  const [slot, before] = [at(rules.slots, index), at(state, index)];
  if (stored === before) return false;
  const gift = giftOf(slot, before, stored);
  return gift > 0 ? gift <= supplyLeft(rules, state, index) : slot.supply?.takes !== false;
}
