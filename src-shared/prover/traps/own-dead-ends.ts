import { roomIndexOf } from '../../play/state';
import type { ProofContext } from '../context';
import { usedToSucceed } from '../reliance';
import { finished } from '../task';
import type { Trace } from '../trace';
import { lemmaKey } from '../verdict';
import { areasOn, leewayOf } from './leeway';
import type { Leeway } from './trap-answers';

const WAY_OUT_BUDGET = 12;

/** Whether a play keeps out of the traps, and can come through. */
function keepsOut(context: ProofContext, leeway: Leeway, trace: Trace): boolean {
  const { simulator, results } = context;
  const { traps } = results;
  const isAllowed = (play: Trace): boolean =>
    [...areasOn(context, play)].every(({ rooms }) => traps.allows(leeway, rooms[0] ?? -1));
  const isMet = (play: Trace): boolean => {
    const state = simulator.stateAt(play);
    return !play.isRunaway && traps.isThrough(leeway, roomIndexOf(state), traps.places.talkOf(state));
  };
  if (!isAllowed(trace)) return false;
  if (isMet(trace)) return true;
  const planner = context.planner();
  const { relaxation } = planner.relaxed;
  const free = planner.escape(trace);
  const goals = [relaxation.resting];
  const back = finished(planner.search(free, { goals, isMet, budget: WAY_OUT_BUDGET, seed: 0 }));
  return back !== undefined && isAllowed(back);
}

/** Whether a proof that there is no dead end outside the traps looked at all that the quest may have to enter. */
export function isCovered({ results }: ProofContext, id: string, { areas, scenes }: Leeway): boolean {
  const covers = results.lemmas.get(lemmaKey('no_own_dead_end', id))?.covers;
  const isAtRest = scenes !== 'all' && scenes.size === 0;
  return covers !== undefined && isAtRest && [...areas].every(({ key }) => covers.includes(key));
}

/** Turns the dead ends and proofs that the methods have found into each quest's own answer. */
export class OwnDeadEnds {
  /** What each dead end was last judged on. */
  private readonly judged = new WeakMap<Trace, string>();
  private version = -1;

  constructor(private readonly context: ProofContext) {}

  judge(): void {
    const { context } = this;
    const { results } = context;
    if (results.traps.isClear || results.version === this.version) return;
    this.version = results.version;
    for (const id of results.undecided('own_dead_end')) {
      const lemma = results.lemmas.get(lemmaKey('no_own_dead_end', id));
      const { witness } = results.quest(id);
      if (!lemma || !isCovered(context, id, leewayOf(context, id).most)) continue;
      // Without what its witness is given, the quest might have to enter more traps.
      const used = witness ? usedToSucceed(context.simulator, results.slotOf(id), witness) : [];
      results.hasNoOwnDeadEnd(id, [...new Set([...lemma.reliesOn, ...used])]);
    }
    for (const [id, traces] of results.deadEnds) {
      const { completable, witness } = results.quest(id);
      const grounds = `${results.traps.version} ${completable} ${witness?.length}`;
      for (const trace of traces) {
        const { own_dead_end, own_dead_end_witness: known } = results.quest(id);
        if (own_dead_end === 'no' || (known && known.length <= trace.length) || this.judged.get(trace) === grounds)
          continue;
        this.judged.set(trace, grounds);
        if (keepsOut(context, leewayOf(context, id).least, trace)) results.hasOwnDeadEnd(id, trace);
      }
    }
  }
}
