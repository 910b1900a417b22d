import { QuestState } from '../../data/address';
import type { ProofContext } from '../context';
import { leastNeeded, unstatedFirst } from '../reliance';
import type { Task } from '../task';
import { nodesBeforeTraps } from '../traps/before-traps';
import { type Lemma, lemmaKey } from '../verdict';
import type { Point } from './control';
import { EMPTY, type StateSet } from './diagrams';
import type { Model } from './model';
import { holding, isEnded, isStarted, settlesInto } from './questions';
import type { Region } from './state-space';

const isWon = (state: number): boolean => state === QuestState.succeeded;

/** The stops that may lie in a trap in which a lemma has not looked for dead ends. */
function inOtherTraps(context: ProofContext, { covers }: Lemma, stops: Iterable<Point>): Set<Point> {
  const { traps } = context.results;
  const talks = traps.places.talks.filter((talk) => traps.isSuspect(talk));
  const steps = [...talks.map(({ nodes }) => nodes), ...nodesBeforeTraps(context)];
  const isInside = ({ zone, node }: Point): boolean => {
    const area = traps.places.areaOf(zone?.rooms[0]);
    if (area && traps.isSuspect(area) && !covers?.includes(area.key)) return true;
    return !!node && steps.some((nodes) => nodes.has(node));
  };
  return new Set([...stops].filter(isInside));
}

/** Finds the least that a decided quest relies on, in a model that follows its whole cone of influence. */
export function narrowReliance(context: ProofContext, { space, slice }: Model, id: string): Task {
  const { rules, results } = context;
  return holding(space, function* (hold) {
    if (!slice.loops.fits) return;
    const sets = [isStarted, isEnded, isWon].map((is) => space.values.where(results.slotOf(id), is).may);
    const [running = EMPTY, ended = EMPTY, won = EMPTY] = hold(sets);
    const leads = function* (
      from: Region,
      goal: StateSet,
      passing: StateSet,
      doubted: ReadonlySet<string>,
    ): Task<boolean> {
      const region = hold(space.where(goal));
      yield* space.growBack(region, { mode: 'must', wanted: from, doubted });
      return space.minus(from, region).size === 0 && (yield* settlesInto(space, region, passing));
    };
    const start: Region = new Map([[space.start, space.reached.get(space.start) ?? EMPTY]]);
    const names = unstatedFirst(rules, space.help());
    for (const [claim, from, goal, passing] of [
      ['toSucceed', hold(start), won, EMPTY],
      ['toEnd', hold(space.where(running)), ended, running],
    ] as const)
      if (yield* leads(from, goal, passing, new Set()))
        results.relies(id, claim, yield* leastNeeded(names, (doubted) => leads(from, goal, passing, doubted)));

    const lemma = results.lemmas.get(lemmaKey('no_own_dead_end', id));
    if (!lemma || results.quest(id).dead_end === 'no') return;
    const avoided = inOtherTraps(context, lemma, space.reached.keys());
    const keepsOut = function* (doubted: ReadonlySet<string>): Task<boolean> {
      const region = hold(
        new Map([...space.where(won)].filter(([stop]) => stop.kind === 'rest' && !avoided.has(stop))),
      );
      yield* space.growBack(region, { mode: 'must', wanted: start, avoided, doubted });
      return space.minus(start, region).size === 0;
    };
    if (yield* keepsOut(new Set()))
      results.relies(id, 'toEndOutside', [...new Set([...lemma.reliesOn, ...(yield* leastNeeded(names, keepsOut))])]);
  });
}
