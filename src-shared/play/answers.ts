import { roundToEven } from '../data/values/operations';
import { isStorable, toNumber, toPrecision, type Value } from '../data/values/value';
import type { Question } from '../story/rules';

/** Up to this many answers are listed as actions. Any other has to be spelt out. */
const MOST_LISTED = 100;
const MOST_SIDES = 2 ** 31 - 1;
/** The highest decimal below 1. */
const ALMOST_ONE = 1 - 2 ** -24;

/** The answers that a question takes. */
export interface Answers {
  /** Undefined where they are too many. */
  readonly listed: readonly Value[] | undefined;
  /** Some of them, the lowest and the highest included where it has those. */
  readonly samples: readonly Value[];
  accepts(value: Value): boolean;
  /** The answer that chance gives for a draw from 0 up to 1. Undefined where the game answers. */
  readonly drawn: ((draw: number) => Value) | undefined;
}

function among(listed: readonly Value[]): Answers {
  return { listed, samples: listed, accepts: (value) => listed.includes(value), drawn: undefined };
}

function counting(from: number, wanted: number): Answers {
  const first = Number.isFinite(from) ? from : 0;
  const count = Math.max(1, Math.min(MOST_SIDES, wanted || 1));
  const nth = (rank: number): number => toPrecision(first + rank);
  const rankOf = (value: Value): number => Math.max(0, Math.min(count - 1, Math.round(Number(value) - first)));
  return {
    listed: count > MOST_LISTED ? undefined : Array.from({ length: count }, (_, rank) => nth(rank)),
    samples: [nth(0), nth(count - 1)],
    accepts: (value) => value === nth(rankOf(value)),
    drawn: (draw) => nth(Math.floor(draw * count)),
  };
}

/** `args` are the values of the question's arguments. */
export function answersTo({ source }: Pick<Question, 'source'>, args: readonly Value[]): Answers {
  if (source.kind === 'game') {
    if (source.cases ?? source.type === 'bool') return among(source.cases ?? [false, true]);
    const accepts = (value: Value): boolean => typeof value === source.type && isStorable(value);
    return { listed: undefined, samples: [source.type === 'string' ? '' : 0], accepts, drawn: undefined };
  }
  const [first = 0, second = 0] = args.map(toNumber);
  switch (source.name) {
    case 'random':
      return {
        listed: undefined,
        samples: [0, ALMOST_ONE],
        accepts: (value) => typeof value === 'number' && value >= 0 && value < 1,
        drawn: (draw) => Math.min(ALMOST_ONE, toPrecision(draw)),
      };
    case 'dice':
      return counting(1, roundToEven(first));
    // Yarn's own `random_range_float` counts in whole steps too.
    case 'random_range':
    case 'random_range_float':
      return counting(first, Math.trunc(second) - Math.trunc(first) + 1);
  }
}
