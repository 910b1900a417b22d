import { memoize } from '../../change/memo';
import { reach } from '../../change/multimap';
import { type Atom, giversOf, type Relaxation } from './relaxation';

/** What more operators than this give, such as being outside, is taken to come by walking. */
const MOST_GIVERS = 16;
/** A goal that hangs on more atoms than this gains little from a focus. */
const LARGEST_FOCUS = 500;

const needsFor = (relaxation: Relaxation, atom: Atom): Atom[] =>
  (giversOf(relaxation).get(atom) ?? []).flatMap(({ needs }) => needs);

/** The literals that decide where the player can walk. */
const onTheWay = memoize((relaxation: Relaxation) => {
  const { operators, literals, resting } = relaxation;
  const walks = operators.filter(({ action }) => /^(?:enter |leave$|fight$|next_dimension$)/.test(action ?? ''));
  const atoms = reach(
    walks.flatMap(({ needs }) => needs),
    (atom) => (atom === resting || literals.has(atom) ? [] : needsFor(relaxation, atom)),
  );
  return [...atoms].filter((atom) => literals.has(atom));
});

/**
 * The literals that seem to bear on some goals, if they are few. From those alone a plan is far quicker to find. It is a
 * guess, so a goal that is out of reach from them proves nothing.
 */
export function focusOn(relaxation: Relaxation, goals: readonly Atom[]): Atom[] | undefined {
  const [atoms, givers] = [new Set(goals), giversOf(relaxation)];
  for (const atom of atoms) {
    if (atoms.size > LARGEST_FOCUS) return undefined;
    const ways = givers.get(atom) ?? [];
    if (ways.length <= MOST_GIVERS) for (const { needs } of ways) for (const need of needs) atoms.add(need);
  }
  return onTheWay(relaxation).concat([...atoms]);
}
