import { dotted } from '../../change/path';
import { liveNodes, nodesLeadingTo, startOf, writesAt } from '../../story/flow';
import { comparisonsOf } from '../../story/guards';
import { entrancesOf, exitsOf, writesTo } from '../../story/parts';
import { at, type Rules, type State } from '../../story/rules';
import { isQuestState } from '../classes';
import type { Mend, Need } from '../verdict';
import { type Atom, giversOf, type Literal, type Operator, type Relaxation } from './relaxation';
import type { RelaxedGraph } from './relaxed-graph';

/** Each costs one pass over the relaxed game. */
const MOST_TRIED = 40;
const MOST_EFFECTS = 2;

export type Asked = Need & { readonly literal: Literal };

/** The fields that ask for an operator's literals. What the rules ask for themselves is left out. */
export function needsOf({ literals, rules }: Relaxation, { needs, tests }: Operator): Asked[] {
  return needs.flatMap((atom) => {
    const literal = literals.get(atom);
    const test = comparisonsOf(tests).find(({ reads, index }) => reads === 'slot' && index === literal?.slot);
    if (!literal || !test || test.origin === 'action') return [];
    const condition = { address: at(rules.slots, literal.slot).key, op: literal.op, value: literal.value };
    return { literal, at: test.at, condition };
  });
}

/** Of what the rules remember for themselves, an author can only change that something happens once. */
export function mendsOfNeed({ condition, at: field }: Need): Mend[] {
  if (field.at(-1) === 'once') return [{ kind: 'once', at: field }];
  return condition.address.startsWith('#') ? [] : [{ kind: 'condition', at: field, condition }];
}

export function distinct(mends: readonly Mend[]): Mend[] {
  return mends.filter((mend, rank) => mends.findIndex((other) => dotted(other.at) === dotted(mend.at)) === rank);
}

/** A change to one field, and what it would make true. */
interface Candidate {
  readonly mends: readonly Mend[];
  readonly grants: readonly Atom[];
}

/** A room that is out of reach may lack the exit that answers one of its own, or have no way in at all. */
function missingExits(relaxed: RelaxedGraph, room: number): Mend[] {
  const { relaxation } = relaxed;
  const { rules } = relaxation;
  const { id } = at(rules.rooms, room);
  const entrances = entrancesOf(rules).get(room) ?? [];
  const oneWay = exitsOf(rules, room).filter(
    (exit) => relaxed.has(relaxation.here(exit.room)) && !entrances.some(({ from }) => from === exit.room),
  );
  if (oneWay.length > 0)
    return oneWay.map((exit) => ({ kind: 'exit', at: ['rooms', at(rules.rooms, exit.room).id, 'exits'], to: id }));
  const isOpened = room === rules.world.start || giversOf(relaxation).has(relaxation.here(room));
  return isOpened ? [] : [{ kind: 'unopened', at: ['rooms', id] }];
}

/** The scenes that would write a slot, or lead to one that would, if anything started them. */
function unopenedScenes(relaxation: Relaxation, slot: number): Mend[] {
  const { rules } = relaxation;
  const isOpened = (id: string): boolean => relaxation.events.has(id);
  const writers = liveNodes(rules).filter(
    (node) => !isOpened(node.scene.event.id) && writesAt(node).some((write) => write.slot === slot),
  );
  const leading = nodesLeadingTo(rules, writers);
  const followers = new Set([...leading].flatMap(({ scene, next }) => next.filter((node) => node.scene !== scene)));
  return rules.scenes.flatMap(({ id }, scene): Mend[] =>
    leading.has(startOf(rules, scene)) && !followers.has(startOf(rules, scene))
      ? [{ kind: 'unopened', at: ['story_scenes', id] }]
      : [],
  );
}

/** Where nothing can make a literal true, the effects on its value may be meant to. */
function weakEffects(rules: Rules, { slot }: Literal): Mend[] {
  if (isQuestState(at(rules.slots, slot))) return [];
  const effects = writesTo(rules, slot).filter(({ origin }) => origin === 'effect');
  return effects.slice(0, MOST_EFFECTS).map(({ at: field, address }) => ({ kind: 'effect', at: field, address }));
}

/** The changes that would let the relaxed game, as it is now explored, get nearer to a goal. The nearest to it come first. */
function candidatesFor(relaxed: RelaxedGraph, goals: readonly Atom[]): Candidate[] {
  const { relaxation } = relaxed;
  const { rules } = relaxation;
  const rooms = new Map(rules.rooms.map((_, room) => [relaxation.here(room), room]));
  const candidates: Candidate[] = [];
  const missing = new Set(goals);
  for (const atom of missing) {
    const givers = giversOf(relaxation).get(atom) ?? [];
    for (const operator of givers) {
      for (const need of operator.needs) if (!relaxed.has(need)) missing.add(need);
      if (operator.from !== undefined && !relaxed.has(operator.from)) continue;
      const unmet = needsOf(relaxation, operator).filter(({ literal }) => !relaxed.has(literal.atom));
      candidates.push({ mends: unmet.flatMap(mendsOfNeed), grants: operator.gives });
    }
    const [room, literal, shadow] = [rooms.get(atom), relaxation.literals.get(atom), relaxation.shadows.get(atom)];
    if (room !== undefined && rules.world.start !== undefined)
      candidates.push({ mends: missingExits(relaxed, room), grants: [atom] });
    if (shadow) candidates.push({ mends: [{ kind: 'shadow', at: shadow }], grants: [atom] });
    if (!literal || givers.length > 0) continue;
    const unopened = unopenedScenes(relaxation, literal.slot);
    candidates.push({ mends: unopened.length > 0 ? unopened : weakEffects(rules, literal), grants: [atom] });
  }
  return candidates.filter(({ mends }) => mends.length > 0);
}

/**
 * The fields that keep the relaxed game from every goal. Each is tried as if it were mended. Dropping the last condition
 * would do as well as unlocking the first door, so the one that gives back most of the game comes first.
 */
export function smallestMends(relaxed: RelaxedGraph, from: State, goals: readonly Atom[]): Mend[] {
  relaxed.explore(from);
  const tried = candidatesFor(relaxed, goals)
    .slice(0, MOST_TRIED)
    .map(({ mends, grants }) => {
      relaxed.explore(from, [], { granted: grants });
      const regained = relaxed.costs.reduce((count, cost) => count + Number(cost >= 0), 0);
      return { mends, regained, isEnough: goals.some((goal) => relaxed.has(goal)) };
    });
  const isAnyEnough = tried.some(({ isEnough }) => isEnough);
  const ranked = tried.filter(({ isEnough }) => isEnough || !isAnyEnough).sort((a, b) => b.regained - a.regained);
  return distinct(ranked.flatMap(({ mends }) => mends));
}
