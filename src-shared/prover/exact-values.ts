import { memoize } from '../change/memo';
import { applied } from '../data/address';
import { toPrecision, type Value } from '../data/values/value';
import { setByGame } from '../play/actions';
import { answersTo } from '../play/answers';
import { liveNodes, termsAt } from '../story/flow';
import { allCalculations, allComparisons, allTerms, writesTo } from '../story/parts';
import { numberInSlot, pooled, valueInSlot } from '../story/pool';
import type { Term } from '../story/rules';
import { type Assign, at, type Question, type Reading, type Rules, type StepRule } from '../story/rules';
import { evaluate, reads, termsIn } from '../story/terms';

/** How many evaluations the search for a game's likely values may make. */
const BUDGET = 200_000;
const MOST_GUESSES = 12;

const liveSteps = (rules: Rules): StepRule[] =>
  allTerms(rules).length > 0 ? liveNodes(rules).flatMap(({ step }) => step ?? []) : [];

/**
 * The slots whose whole value bears on play, and that classes of values therefore cannot stand for: those that a
 * calculation reads, and those that such a slot, or one that is compared, is worked out from.
 */
export const exactSlots: (rules: Rules) => ReadonlySet<number> = memoize((rules: Rules) => {
  const exact = new Set<number>();
  const take = (term: Term): void => {
    for (const { kind, reading } of reads(term))
      if (kind === 'read' && reading.reads === 'slot') exact.add(reading.index);
  };
  const steps = liveSteps(rules);
  for (const { term } of allCalculations(rules)) take(term);
  for (const step of steps) if (step.does === 'ask') termsAt({ step }).forEach(take);
  const compared = new Set(steps.length > 0 ? allComparisons(rules).map(({ address }) => address) : []);
  const bears = ({ slot, mayFail }: Assign): boolean => {
    const { key } = at(rules.slots, slot);
    return mayFail || exact.has(slot) || compared.has(key) || key.startsWith('quests.');
  };
  for (let size = -1; size < exact.size; ) {
    size = exact.size;
    for (const step of steps) if (step.does === 'assign' && bears(step)) take(step.term);
  }
  return exact;
});

function around(value: Value): Value[] {
  if (typeof value === 'number') return [value, toPrecision(value + 1), toPrecision(value - 1)];
  return typeof value === 'string' ? [value, `${value}?`] : [value];
}

/** The values at and next to the constants of a game's terms, which are the likeliest to make a difference. */
const guessesOf = memoize((rules: Rules): readonly Value[] => {
  const constants = allTerms(rules).flatMap((term) =>
    termsIn(term).flatMap((inner) =>
      inner.kind === 'constant' ? [inner.value] : inner.kind === 'lookup' ? [...inner.cases.keys()] : [],
    ),
  );
  return [
    ...new Set([...constants, ...[...constants, ...allComparisons(rules).map(({ value }) => value)].flatMap(around)]),
  ];
});

/** The answers that the prover gives to a question. Where they are complete, any other plays as one of them does. */
export function answersToTry(
  rules: Rules,
  question: Question,
  args: readonly Value[],
): { values: readonly Value[]; isComplete: boolean } {
  const { listed, samples, accepts } = answersTo(question, args);
  const { use } = question;
  if (use.kind === 'shown' || use.kind === 'ignored') return { values: samples.slice(0, 1), isComplete: true };
  // Below it, at it and above it: the samples hold the lowest and the highest answer.
  if (use.kind === 'compared')
    return { values: [...new Set([...samples, ...around(use.value).filter(accepts)])], isComplete: true };
  if (listed) return { values: listed, isComplete: true };
  return {
    values: [...new Set([...samples, ...guessesOf(rules).filter(accepts).slice(0, MOST_GUESSES)])],
    isComplete: false,
  };
}

/** The arguments of a question, where they are the same in every state. The game's answers never hang on them. */
export function fixedArguments({ source, args }: Question): Value[] | undefined {
  if (source.kind === 'game') return [];
  const values = args.flatMap((term) => (term.kind === 'constant' ? [term.value] : []));
  return values.length === args.length ? values : undefined;
}

/** Each way to take one item of each list. */
function* combinations(
  lists: readonly (readonly number[])[],
  taken: readonly number[] = [],
): Iterable<readonly number[]> {
  const list = lists[taken.length];
  if (!list) yield taken;
  else for (const item of list) yield* combinations(lists, [...taken, item]);
}

/**
 * For each exact slot, up to `most` of the numbers that it may hold, those nearest its start first. The prover tells
 * these apart, and takes any other as "some other value", so a poor choice can only leave an answer unknown.
 */
export function likelyValues(rules: Rules, most: number): Map<number, Set<number>> {
  const known = new Map([...exactSlots(rules)].map((slot) => [slot, new Set([at(rules.slots, slot).start])]));
  let count = 0;
  let budget = BUDGET;
  const note = (slot: number, stored: number | undefined, limit = most): void => {
    const values = known.get(slot);
    if (!values || stored === undefined || values.has(stored) || values.size >= limit) return;
    // The game may set a slot to any of these, so an enum gains nothing but its cases.
    if (at(rules.slots, slot).cases?.includes(valueInSlot(rules, slot, stored)) === false) return;
    values.add(stored);
    count++;
  };
  for (const slot of known.keys()) {
    const { min, max, cases, setByGame: isOfGame } = at(rules.slots, slot);
    for (let value = min; max - min < most && value <= max; value++) note(slot, value);
    for (const value of cases ?? []) note(slot, pooled(rules.pool, value), Infinity);
    for (const value of isOfGame ? guessesOf(rules) : []) note(slot, setByGame(rules, slot, value));
  }
  const steps = liveSteps(rules);
  for (const step of steps) {
    if (step.does !== 'ask') continue;
    const args = fixedArguments(step.question);
    const tries = args
      ? [args]
      : [1, most].map((size) => step.question.args.map((_, rank, all) => (rank === all.length - 1 ? size : 0)));
    for (const values of tries)
      for (const value of answersToTry(rules, step.question, values).values)
        note(step.question.slot, pooled(rules.pool, value), Infinity);
  }
  const assignments = steps.flatMap((step) => (step.does === 'assign' && known.has(step.slot) ? step : []));
  const samplesFor = (term: Term): Map<string, readonly number[]> =>
    new Map(
      reads(term).map((leaf) => {
        const { address, reads: what, index } = leaf.reading;
        const values = what === 'slot' ? known.get(index) : undefined;
        return [
          address,
          values
            ? [...values]
            : leaf.kind === 'comparison'
              ? [-1, 0, 1].map((near) => leaf.reading.value + near)
              : [0, 1],
        ];
      }),
    );
  for (let before = -1; before < count && budget > 0; ) {
    before = count;
    for (const [slot, values] of known)
      for (const value of values.size < most ? [...values] : [])
        for (const write of writesTo(rules, slot))
          if (write.origin !== 'computed') note(slot, applied(write, value, at(rules.slots, slot)));
    for (const { slot, term } of assignments) {
      const samples = samplesFor(term);
      const addresses = [...samples.keys()];
      for (const taken of combinations([...samples.values()])) {
        if ((known.get(slot)?.size ?? most) >= most || budget-- <= 0) break;
        const read = ({ address }: Reading): number => at(taken, addresses.indexOf(address));
        note(slot, numberInSlot(rules.pool, at(rules.slots, slot), evaluate(term, rules.pool, read)));
      }
    }
  }
  return known;
}
