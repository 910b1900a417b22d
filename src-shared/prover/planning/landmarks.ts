import { append } from '../../change/multimap';
import { holds, QuestState } from '../../data/address';
import { at, type State } from '../../story/rules';
import { isQuestState } from '../classes';
import { stepsOf, type Trace } from '../trace';
import type { Atom, Literal, Relaxation } from './relaxation';
import { RelaxedGraph } from './relaxed-graph';

/** The plays found so far, by the values that they brought about, so that a search need not find those again. */
export class Landmarks {
  private readonly fromStart: RelaxedGraph;
  /** For each slot, the first play that gave it each value. */
  private readonly plays = new Map<number, { value: number; trace: Trace }[]>();

  constructor(relaxation: Relaxation, start: State) {
    this.fromStart = new RelaxedGraph(relaxation);
    this.fromStart.explore(start);
  }

  /** Notes the steps of a play that come after `since`. */
  note(play: Trace, since: Trace): void {
    for (const trace of stepsOf(play).slice(since.length + 1)) {
      const { changes, isRunaway } = trace;
      for (let index = 0; index < changes.length && !isRunaway; index += 3) {
        const [slot = 0, , value = 0] = changes.slice(index, index + 3);
        if (!this.plays.get(slot)?.some((known) => known.value === value)) append(this.plays, slot, { value, trace });
      }
    }
  }

  /** The play that ends the last of the quests which a goal needs. */
  afterQuest(goal: Atom): Trace | undefined {
    const { slots } = this.fromStart.relaxation.rules;
    return this.nearest(
      goal,
      ({ slot, op, value }) => isQuestState(at(slots, slot)) && op !== '!=' && value === QuestState.succeeded,
    );
  }

  /** A play that meets the last lasting need of a goal. It may have spoilt another need on the way. */
  afterNeed(goal: Atom): Trace | undefined {
    const { slots } = this.fromStart.relaxation.rules;
    return this.nearest(goal, ({ slot }) => at(slots, slot).scope === 'meta');
  }

  /** A known play that meets one of the wanted needs of a goal's relaxed plan: the need that costs most to reach. */
  private nearest(goal: Atom, isWanted: (literal: Literal) => boolean): Trace | undefined {
    const { costs, relaxation } = this.fromStart;
    let [nearest, dearest]: [Trace | undefined, number] = [undefined, 0];
    for (const atom of this.fromStart.planFor(goal)) {
      const [literal, cost = 0] = [relaxation.literals.get(atom), costs[atom]];
      if (!literal || cost <= dearest || !isWanted(literal)) continue;
      const known = this.plays.get(literal.slot)?.find(({ value }) => holds(literal, value));
      if (known) [nearest, dearest] = [known.trace, cost];
    }
    return nearest;
  }
}
