import { memoize } from '../../change/memo';
import { at, type Comparison, type Rules, type State } from '../../story/rules';
import type { ProofContext } from '../context';
import { type Hazard, loopsOf } from '../loops';
import { type Claim, type Lemma, lemmaKey } from '../verdict';
import type { Model } from './model';
import { fingerprintOf, type Slice } from './slice';

/** A group of quests is often decided in one model, which is then written out once. */
const summaryOf = memoize((slice: Slice) => ({
  slots: [...slice.projection.slots].map((slot) => at(slice.rules.slots, slot).key),
  fingerprintFrom: memoize((from: State) => fingerprintOf(slice, from)),
}));

export function milestoneName(rules: Rules, { index, op, value }: Comparison): string {
  return `${at(rules.slots, index).key} ${op} ${value}`;
}

/** Names that most edits leave alone. They only say which lemma to try, and its fingerprint decides. */
export const hazardNames: (rules: Rules) => ReadonlyMap<Hazard, string> = memoize((rules: Rules) => {
  const counts = new Map<string | undefined, number>();
  return new Map(
    loopsOf(rules).hazards.map((hazard) => {
      const [first] = hazard.nodes;
      const { id } = (hazard.trigger ?? first?.scene)?.event ?? {};
      counts.set(id, (counts.get(id) ?? 0) + 1);
      return [hazard, `${id} ${counts.get(id)}`];
    }),
  );
});

/** The keys of the milestones and side quests that a model may have used. */
function assumptionsOf({ slice: { rules, projection }, given, sideQuests }: Model): string[] {
  const milestones = given.filter(({ index }) => projection.slots.has(index));
  const quests = sideQuests.filter((slot) => projection.slots.has(slot));
  return [
    ...milestones.map((test) => lemmaKey('milestone', milestoneName(rules, test))),
    ...quests.map((slot) => lemmaKey('side_quest', at(rules.slots, slot).key)),
  ];
}

/** Records what a model has shown, for the proof that follows an edit. */
export function recordLemma(
  context: ProofContext,
  model: Model,
  claim: Claim,
  subject: string,
  { from = context.from, reliesOn = [], covers }: Partial<Pick<Lemma, 'reliesOn' | 'covers'>> & { from?: State } = {},
): void {
  const { slots, fingerprintFrom } = summaryOf(model.slice);
  const assumes =
    claim === 'no_dead_end' || claim === 'side_quest' || claim === 'milestone' ? assumptionsOf(model) : [];
  context.results.lemmas.set(lemmaKey(claim, subject), {
    slots,
    fingerprint: fingerprintFrom(from),
    assumes,
    reliesOn,
    covers,
  });
  context.results.version++;
}

/** The slots of a lemma that the game still has. */
export function slotsOfLemma(rules: Rules, keys: Lemma['slots']): number[] {
  return keys.flatMap((key) => rules.slotOf.get(key) ?? []);
}

export function isLemmaOf(lemma: Lemma, slice: Slice, from: State): boolean {
  return summaryOf(slice).fingerprintFrom(from) === lemma.fingerprint;
}
