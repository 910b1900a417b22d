import { isFreelyGiven, isUnlimited } from '../../play/supply';
import { at, type Slot } from '../../story/rules';
import type { Projection } from './projection';
import { type Assignment, type Change, TRUE, type Truth, type Values } from './values';

/** One move of the game's own code. It has either a `change` that the player chooses, or `writes`. */
export interface Setting {
  readonly slots: readonly number[];
  readonly guard: Truth;
  readonly change?: Change;
  readonly writes: readonly Assignment[];
}

/**
 * A gift is charged in full even where it changes nothing that a class shows. That is sound both ways, since a game
 * with more left to give can do all that this one can.
 */
function limitedSettings(values: Values, slot: number): Setting[] {
  const { slots } = values.rules;
  const { supply, pooled, min, max } = at(slots, slot);
  const { given, takes = true } = supply ?? {};
  const setting = (guard: Truth, ...writes: Assignment[]): Setting => ({ slots: [slot], guard, writes });
  const toEachClass = (from: (value: number, cut: number) => boolean): Setting[] =>
    at(values.classes, slot).cuts.map((cut) =>
      setting(
        values.where(slot, (value) => from(value, cut)),
        { slot, op: 'set', value: cut },
      ),
    );
  if (given === undefined) return toEachClass((value, cut) => value < cut);
  const most = at(slots, given).max;
  const charged = ({ guard, writes }: Setting, gift: number): Setting =>
    setting(values.all([guard, values.where(given, (spent) => spent + gift <= most)]), ...writes, {
      slot: given,
      op: 'add',
      value: gift,
    });
  if (pooled) return toEachClass(() => true).map((each) => charged(each, 1));
  const gifts = Array.from({ length: Math.min(most, max - min) }, (_, rank) => {
    const hasRoom = values.where(slot, (value) => value + rank < max);
    return charged(setting(hasRoom, { slot, op: 'add', value: rank + 1 }), rank + 1);
  });
  return takes ? [...gifts, ...toEachClass((value, cut) => value > cut)] : gifts;
}

/** What the game may do to the followed values. Those that `isQuiet` holds of, and that are stated, are set all at once. */
export function settingsOf(values: Values, { slots }: Projection, isQuiet: (slot: number) => boolean): Setting[] {
  const slotAt = (slot: number): Slot => at(values.rules.slots, slot);
  const settable = [...slots].filter((slot) => slotAt(slot).setByGame);
  const together = settable.filter((slot) => isQuiet(slot) && isFreelyGiven(slotAt(slot)));
  const chosen = (group: readonly number[]): Setting => ({
    slots: group,
    guard: TRUE,
    change: values.choice(group),
    writes: [],
  });
  return [
    ...(together.length > 0 ? [chosen(together)] : []),
    ...settable
      .filter((slot) => !together.includes(slot))
      .flatMap((slot) => (isUnlimited(slotAt(slot)) ? chosen([slot]) : limitedSettings(values, slot))),
  ];
}
