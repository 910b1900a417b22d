import { callsIn, callsKey } from '../../story/calls';
import { type FlowNode, flowOf } from '../../story/flow';
import { pooled } from '../../story/pool';
import {
  type Ask,
  type Assign,
  at,
  type ControlStep,
  type EventRule,
  type Picking,
  type Position,
  type Rules,
  type State,
  type TriggerRule,
  WAITING_SCENE,
  WAITING_STEP,
} from '../../story/rules';
import { optionEvent } from '../events';
import { answersToTry, fixedArguments } from '../exact-values';
import type { Loops } from '../loops';
import { DEEPEST_CALLS } from '../plain-scenes';
import { functionOf } from '../reliance';
import { AffectedTriggers } from './affected-triggers';
import { EMPTY, type StateSet, TooLarge } from './diagrams';
import type { Projection } from './projection';
import { settingsOf } from './settings';
import { type Assignment, type Change, TRUE, type Truth, type Values } from './values';
import { type Zone, Zones } from './zones';

/**
 * A point of play. The player picks an edge at a `rest`, a `choice` or an `offer` of rooms, and the rules do at the
 * others, where the edges cover every case. Values are looked at only at the first two.
 */
export interface Point {
  readonly kind: 'rest' | 'choice' | 'offer' | 'branch' | 'settling';
  /** Lower ranks tend to come first within an action. */
  readonly rank: number;
  /** For a choice, its step. */
  readonly node?: FlowNode | undefined;
  readonly zone?: Zone;
  edges(): readonly Edge[];
}

export interface Edge {
  readonly guard: Truth;
  readonly change: Change;
  readonly events: readonly string[];
  /** How many steps it runs and triggers it fires, of those that the text alone does not bound. */
  readonly steps: number;
  readonly firings: number;
  readonly to: Point;
  /** The addresses that the game sets for the player here, or the function that gives the answer wanted. */
  readonly reliesOn?: readonly string[] | undefined;
}

/** An edge in the making, and the zone that it has got to. */
export interface PartialEdge {
  zone: Zone;
  /** The detours that are open. A step has one point for each way of coming to it by detours. */
  calls: readonly Position[];
  readonly writes: Assignment[];
  readonly events: string[];
  /** The triggers that may have been affected before it began, or by anything but its writes. */
  affected: readonly TriggerRule[];
  steps: number;
  firings: number;
}

/** Where play stops for good. An edge into it counts a step, so that it shows as a runaway. */
export const FAILED: Point = { kind: 'branch', rank: 0, edges: () => [] };

/** A step, as one point of play comes to it. */
interface Site extends Position {
  readonly zone: Zone;
  readonly calls: readonly Position[];
}

const [ARMING, FIRING, SCENE, SETTLING] = [0, 1e6, 2e6, 1e9];
/** A run of steps with no branch is cut here, in case it is a loop. */
const LONGEST_RUN = 200;

/** The control-flow graph of scenes and triggers, made as it is reached. It follows `Turn` step for step. */
export class Control {
  readonly zones: Zones;
  readonly affectedTriggers: AffectedTriggers;
  /** Every set that an edge holds. */
  readonly guards: StateSet[] = [];
  private readonly points = new Map<Zone, Map<unknown, Point>>();
  private readonly resets: Readonly<Record<string, readonly Assignment[]>>;
  private count = 0;

  constructor(
    readonly rules: Rules,
    readonly projection: Projection,
    readonly values: Values,
    private readonly loops: Loops,
    private readonly actionsAt: (control: Control, zone: Zone) => Edge[],
  ) {
    this.zones = new Zones(rules, projection);
    this.affectedTriggers = new AffectedTriggers(rules, projection);
    const resetsOf = (scope: string): Assignment[] =>
      [...projection.slots]
        .filter((slot) => at(rules.slots, slot).scope === scope)
        .map((slot) => ({ slot, op: 'set', value: at(rules.slots, slot).start }));
    this.resets = { visit: resetsOf('visit'), run: resetsOf('run'), dimension: resetsOf('dimension') };
  }

  /** Where a real state stands. In a scene that is left out, the settling comes next. */
  pointOf(state: State): Point {
    const [zone, scene] = [this.zones.zoneOf(state), at(state, WAITING_SCENE) - 1];
    if (scene < 0) return this.rest(zone);
    const step = at(state, WAITING_STEP);
    return this.projection.nodes.has(this.nodeAt(scene, step))
      ? this.choice({ zone, calls: callsIn(this.rules, state), scene, step })
      : this.settling(zone, this.projection.triggers);
  }

  point(zone: Zone, key: unknown, kind: Point['kind'], rank: number, make: () => Edge[], node?: FlowNode): Point {
    const here = this.points.get(zone) ?? new Map<unknown, Point>();
    let edges: Edge[] | undefined;
    const point = here.get(key) ?? {
      kind,
      rank,
      node,
      zone,
      edges: () => {
        edges ??= make().filter(({ guard }) => guard.may !== EMPTY);
        return edges;
      },
    };
    this.points.set(zone, here.set(key, point));
    return point;
  }

  keysOf(slots: readonly number[]): string[] {
    return slots.map((slot) => at(this.rules.slots, slot).key);
  }

  /** `lead` adds the edge's writes and events, and gives the point that it comes to. */
  edge(zone: Zone, guard: Truth, lead: (partial: PartialEdge) => Point, change?: Change): Edge {
    const partial: PartialEdge = { zone, calls: [], writes: [], events: [], affected: [], steps: 0, firings: 0 };
    const to = guard.may === EMPTY ? this.rest(zone) : lead(partial);
    const { events, steps, firings } = partial;
    this.guards.push(guard.may, guard.must);
    return { guard, change: change ?? this.values.change(partial.writes), events, steps, firings, to };
  }

  rest(zone: Zone): Point {
    return this.point(zone, 'rest', 'rest', 0, () => this.actionsAt(this, zone));
  }

  moveTo(partial: PartialEdge, zone: Zone, ending: readonly string[]): void {
    partial.zone = zone;
    partial.affected = [...partial.affected, ...this.affectedTriggers.byPlace];
    for (const scope of ending) partial.writes.push(...(this.resets[scope] ?? []));
  }

  enter(partial: PartialEdge, room: number): void {
    this.moveTo(partial, this.zones.zone(partial.zone.dimension, room), ['visit']);
    partial.events.push(at(this.rules.rooms, room).event.id);
  }

  happen(partial: PartialEdge, { event, writes, scene }: EventRule): Point {
    partial.events.push(event.id);
    partial.writes.push(...writes);
    if (scene === undefined) return this.settle(partial);
    partial.events.push(at(this.rules.scenes, scene).event.id);
    return this.run(partial, scene, 0);
  }

  speaking(zone: Zone, character: number, isPrompted = false): Point {
    const { lines } = at(this.rules.characters, character);
    return this.point(zone, `speak ${character} ${isPrompted}`, 'branch', SCENE, () =>
      this.values.firstOf(lines.map(({ tests }) => this.values.holds(tests, zone))).map((guard, index) => {
        const line = lines[index];
        return this.edge(zone, guard, (partial) => {
          if (isPrompted) partial.affected = this.projection.triggers;
          return line ? this.happen(partial, line) : this.settle(partial);
        });
      }),
    );
  }

  settle({ zone, affected, writes }: PartialEdge): Point {
    const { affectedTriggers } = this;
    return this.settling(
      zone,
      affectedTriggers.closed([...affected, ...affectedTriggers.bySlots(writes.map(({ slot }) => slot))]),
    );
  }

  /** Arms and fires through two trees of tests, so that a set in which few triggers are due passes few points. */
  private settling(zone: Zone, triggers: readonly TriggerRule[]): Point {
    if (triggers.length === 0) return this.rest(zone);
    const key =
      triggers.length === this.projection.triggers.length ? 'all' : triggers.map(({ disarmed }) => disarmed).join();
    return this.point(zone, `settling ${key}`, 'settling', SETTLING, () => {
      const { values } = this;
      const [stale, due]: [Case[], Case[]] = [[], []];
      for (const trigger of triggers) {
        const isAtPlace = trigger.place === 'anywhere' || (trigger.place === 'outside') === (zone.rooms.length === 0);
        const ready = isAtPlace ? values.holds(trigger.tests, zone) : values.not(TRUE);
        const armed = trigger.once ? TRUE : values.where(trigger.disarmed, (value) => value === 0);
        if (!trigger.once) stale.push({ trigger, when: values.not(values.any([armed, ready])), ready });
        if (ready.may !== EMPTY) due.push({ trigger, when: values.all([armed, ready]), ready });
      }
      const firing = this.firing(zone, due, triggers);
      const away = stale.filter(({ ready }) => ready.may === EMPTY);
      const here = stale.filter(({ ready }) => ready.may !== EMPTY);
      return [
        this.edge(zone, TRUE, (partial) => {
          for (const { trigger } of away) partial.writes.push({ slot: trigger.disarmed, op: 'set', value: 0 });
          return this.arming(zone, here, firing, 0);
        }),
      ];
    });
  }

  private fork(zone: Zone, rank: number, when: Truth, yes: (partial: PartialEdge) => Point, no: Point): Point {
    const edges = [this.edge(zone, when, yes), this.edge(zone, this.values.not(when), () => no)];
    return { kind: 'branch', rank, edges: () => edges };
  }

  private arming(zone: Zone, cases: readonly Case[], next: Point, first: number): Point {
    const [only] = cases;
    if (!only) return next;
    const half = cases.length >> 1;
    const when = this.values.any(cases.map((each) => each.when));
    const arm = (partial: PartialEdge): Point => {
      if (half > 0)
        return this.arming(zone, cases.slice(0, half), this.arming(zone, cases.slice(half), next, first + half), first);
      partial.writes.push({ slot: only.trigger.disarmed, op: 'set', value: 0 });
      return next;
    };
    return this.fork(zone, ARMING + first + 1 / (1 + cases.length), when, arm, next);
  }

  private firing(zone: Zone, due: readonly Case[], affected: readonly TriggerRule[]): Point {
    const fire = (cases: readonly Case[], partial: PartialEdge): Point => {
      if (cases.length > 1) {
        const half = cases.length >> 1;
        const [early, late] = [cases.slice(0, half), cases.slice(half)];
        const when = this.values.any(early.map((each) => each.when));
        const edges = [
          this.edge(zone, when, (next) => fire(early, next)),
          this.edge(zone, this.values.not(when), (next) => fire(late, next)),
        ];
        return { kind: 'branch', rank: FIRING, edges: () => edges };
      }
      const { trigger } = at(cases, 0);
      partial.firings += Number(this.loops.triggers.has(trigger));
      partial.writes.push({ slot: trigger.disarmed, op: 'set', value: 1 });
      partial.affected = affected;
      const next = this.happen(partial, trigger);
      return trigger.speaker === undefined ? next : this.speaking(zone, trigger.speaker, true);
    };
    const isDue = this.values.any(due.map(({ when }) => when));
    return due.length === 0
      ? this.rest(zone)
      : this.fork(zone, FIRING, isDue, (partial) => fire(due, partial), this.rest(zone));
  }

  private nodeAt(scene: number, step: number): FlowNode {
    return at(at(flowOf(this.rules), scene), step);
  }

  /** The point of some kind at a step. `make` is given a maker of edges that go on from there. */
  private pointAt(site: Site, name: string, make: (from: EdgeMaker) => Edge[]): Point {
    const { zone, calls, scene, step } = site;
    const node = this.nodeAt(scene, step);
    const from: EdgeMaker = (guard, lead, change) =>
      this.edge(
        zone,
        guard,
        (partial) => lead(Object.assign(partial, { calls, affected: this.affectedTriggers.before(node) })),
        change,
      );
    const key = `${name} ${scene}:${step} ${callsKey(calls)}`;
    if (name === 'choice') return this.point(zone, key, 'choice', 0, () => make(from), node);
    return this.point(zone, key, 'branch', SCENE + 1 + step + 1 / (2 + this.count++), () => make(from));
  }

  private choice(site: Site): Point {
    const { values, projection } = this;
    const step: ControlStep | undefined = this.nodeAt(site.scene, site.step).step;
    return this.pointAt(site, 'choice', (from) => {
      if (step?.does === 'pick') {
        // How often each candidate of a group was seen is not followed, so any that holds may be picked, and none must.
        const whichever = (): Point => this.pointAt(site, 'group', (on) => this.picks(site, step, on, false));
        if (step.ranking) return [from(TRUE, whichever)];
        const picks = this.picks(site, step, from, true);
        // A menu only waits with an option open. So there is a sure move if each that may be open leads on.
        const isBlind =
          step.options.every(({ tests }) => tests.length > 0) && picks.some(({ guard }) => guard.unknown.length > 0);
        return isBlind ? [...picks, from(TRUE, whichever)] : picks;
      }
      if (step?.does === 'ask') return this.answers(site, step, from);
      if (step?.does !== 'pause') return [];
      const settings = settingsOf(values, projection, () => true).map(({ slots, guard, change, writes }) => {
        const lead = (partial: PartialEdge): Point => {
          partial.writes.push(...writes);
          return this.choice(site);
        };
        return { ...from(guard, lead, change), reliesOn: this.keysOf(slots) };
      });
      return [...settings, from(TRUE, (partial) => this.run(partial, site.scene, step.target))];
    });
  }

  private picks({ zone, scene }: Site, { options }: Picking, from: EdgeMaker, isChosen: boolean): Edge[] {
    return options.map((option) => {
      const guard = this.values.holds(option.tests, zone);
      return from(isChosen ? guard : { ...guard, must: EMPTY }, (partial) => {
        partial.events.push(optionEvent(option));
        partial.writes.push(...option.writes);
        return this.run(partial, scene, option.target);
      });
    });
  }

  private answers(site: Site, { question, target }: Ask, from: EdgeMaker): Edge[] {
    const { rules, values, projection } = this;
    const { slot } = question;
    const onward = (partial: PartialEdge): Point => this.run(partial, site.scene, target);
    if (!projection.slots.has(slot)) return [from(TRUE, onward)];
    const args = fixedArguments(question);
    const { values: answers = [], isComplete = false } = args ? answersToTry(rules, question, args) : {};
    const edges = (on: EdgeMaker, guard: Truth): Edge[] =>
      answers.map((answer) =>
        on(guard, (partial) => {
          partial.writes.push({ slot, op: 'set', value: pooled(rules.pool, answer) });
          return onward(partial);
        }),
      );
    const name = functionOf(question);
    const picked = edges(from, TRUE).map((edge) => ({ ...edge, reliesOn: name === undefined ? undefined : [name] }));
    if (!isComplete) return [...picked, from(TRUE, () => this.goingOn(site, target), values.anyValue(slot))];
    // This move is sure only if every answer leads on, and so counts on none.
    const whichever = (): Point => this.pointAt(site, 'answer', (on) => edges(on, { ...TRUE, must: EMPTY }));
    return name === undefined ? picked : [...picked, from(TRUE, whichever)];
  }

  /** A point of its own, for an edge whose change leaves no room for the writes that follow. */
  private goingOn(site: Site, target: number): Point {
    return this.pointAt(site, 'onward', (from) => [from(TRUE, (partial) => this.run(partial, site.scene, target))]);
  }

  private fail(partial: PartialEdge): Point {
    partial.steps++;
    return FAILED;
  }

  private assignment(site: Site, step: Assign): Point {
    const { slot, target, mayFail } = step;
    return this.pointAt(site, 'assign', (from) => {
      const { sure, open } = this.values.assigned(step, site.zone);
      const edges = sure.map(({ guard, value }) =>
        from(guard, (partial) => {
          if (value === undefined) return this.fail(partial);
          partial.writes.push({ slot, op: 'set', value });
          return this.run(partial, site.scene, target);
        }),
      );
      edges.push(from(open, () => this.goingOn(site, target), this.values.anyValue(slot)));
      return mayFail ? [...edges, from(open, (partial) => this.fail(partial))] : edges;
    });
  }

  /** Goes on from a step for as long as nothing depends on the state. With `isTested`, its conditions hold. */
  private run(partial: PartialEdge, first: number, from: number, isTested = false): Point {
    const { rules, projection } = this;
    let scene = first;
    let index = from;
    const open = (next: number, target: number): void => {
      partial.events.push(at(rules.scenes, next).event.id);
      scene = next;
      index = target;
    };
    for (let length = 0; ; length++) {
      const node = this.nodeAt(scene, index);
      const step: ControlStep | undefined = node.step;
      if (!projection.nodes.has(node)) return this.settle(partial);
      if (!step) {
        partial.writes.push(...node.scene.onLeft);
        return this.settle(partial);
      }
      const site = { zone: partial.zone, calls: partial.calls, scene, step: index };
      const isSure = (isTested && length === 0) || projection.isIdle(step) || step.tests.length === 0;
      const mayGoOn = step.does === 'pick' && !step.options.some(({ tests }) => tests.length === 0);
      if (!isSure || mayGoOn || step.does === 'branch' || length > LONGEST_RUN) return this.branch(site, step);
      partial.steps += Number(this.loops.isUnbounded(node));
      switch (step.does) {
        case 'pick':
        case 'ask':
        case 'pause':
          return this.choice(site);
        case 'go':
          partial.writes.push(...step.writes);
          if (step.room !== undefined) this.enter(partial, step.room);
          if (step.scene === undefined) index = step.target;
          else open(step.scene, step.target);
          break;
        case 'assign':
          if (step.mayFail || projection.slots.has(step.slot)) return this.assignment(site, step);
          index = step.target;
          break;
        case 'call':
          if (partial.calls.length >= DEEPEST_CALLS) throw new TooLarge();
          partial.calls = [...partial.calls, { scene, step: step.next }];
          open(step.scene, 0);
          break;
        case 'return': {
          const back = partial.calls.at(-1);
          if (back) partial.writes.push(...step.writes);
          partial.calls = partial.calls.slice(0, -1);
          ({ scene, step: index } = back ?? { scene, step: step.next });
          break;
        }
        case 'unwind':
          for (const call of partial.calls) partial.writes.push(...at(rules.scenes, call.scene).onLeft);
          partial.calls = [];
          index = step.target;
          break;
        case 'fail':
          return this.fail(partial);
        default:
          step satisfies never;
      }
    }
  }

  private branch(site: Site, step: ControlStep): Point {
    const { zone, scene } = site;
    const node = this.nodeAt(scene, site.step);
    return this.pointAt(site, 'branch', (from) => {
      const { values } = this;
      const tested = values.holds(step.tests, zone);
      const onward = (guard: Truth, lead: (partial: PartialEdge) => Point): Edge =>
        from(guard, (partial) => {
          partial.steps += Number(this.loops.isUnbounded(node));
          return lead(partial);
        });
      const skip = (guard: Truth): Edge => onward(guard, (partial) => this.run(partial, scene, step.next));
      if (step.does !== 'branch' && step.does !== 'pick')
        return [from(tested, (partial) => this.run(partial, scene, site.step, true)), skip(values.not(tested))];
      const open = step.options.map(({ tests }) => values.all([tested, values.holds(tests, zone)]));
      if (step.does === 'pick')
        return [onward(values.any(open), () => this.choice(site)), skip(values.not(values.any(open)))];
      return values.firstOf(open).map((guard, rank) => {
        const option = step.options[rank];
        if (!option) return skip(guard);
        return onward(guard, (partial) => {
          partial.writes.push(...option.writes);
          return this.run(partial, scene, option.target);
        });
      });
    });
  }
}

type EdgeMaker = (guard: Truth, lead: (partial: PartialEdge) => Point, change?: Change) => Edge;

/** A trigger, and when it is to be armed or fired. */
interface Case {
  readonly trigger: TriggerRule;
  readonly when: Truth;
  readonly ready: Truth;
}
