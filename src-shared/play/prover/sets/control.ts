import { type FlowNode, flowOf } from '../../../story/flow';
import {
  at,
  type EventRule,
  type Rules,
  type State,
  type StepRule,
  type TriggerRule,
  WAITING_SCENE,
  WAITING_STEP,
} from '../../../story/rules';
import { optionEvent } from '../events';
import type { Loops } from '../loops';
import { EMPTY, type StateSet } from './diagrams';
import type { Focus } from './focus';
import { type Site, Sites } from './sites';
import { Stirring } from './stirring';
import { type Assignment, type Change, TRUE, type Truth, type Values } from './values';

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
}

/** An edge in the making, and the site that it has got to. */
export interface Draft {
  site: Site;
  readonly writes: Assignment[];
  readonly events: string[];
  /** The triggers that may have been stirred before it began, or by anything but its writes. */
  stirred: readonly TriggerRule[];
  steps: number;
  firings: number;
}

const [ARMING, FIRING, SCENE, SETTLING] = [0, 1e6, 2e6, 1e9];
/** A run of steps with no branch is cut here, in case it is a loop. */
const LONGEST_RUN = 200;

/** Scenes and triggers as points and edges, made as they are reached. It follows `Turn` step for step. */
export class Control {
  readonly sites: Sites;
  readonly stirring: Stirring;
  /** Every set that an edge holds. */
  readonly guards: StateSet[] = [];
  private readonly points = new Map<Site, Map<unknown, Point>>();
  private readonly resets: Readonly<Record<string, readonly Assignment[]>>;
  private count = 0;

  constructor(
    readonly rules: Rules,
    readonly focus: Focus,
    readonly values: Values,
    private readonly loops: Loops,
    private readonly actionsAt: (control: Control, site: Site) => Edge[],
  ) {
    this.sites = new Sites(rules, focus);
    this.stirring = new Stirring(rules, focus);
    const resetsOf = (scope: string): Assignment[] =>
      [...focus.slots]
        .filter((slot) => at(rules.slots, slot).scope === scope)
        .map((slot) => ({ slot, op: 'set', value: at(rules.slots, slot).start }));
    this.resets = { visit: resetsOf('visit'), run: resetsOf('run'), dimension: resetsOf('dimension') };
  }

  /** Where a real state stands. In a scene that is left out, the settling comes next. */
  pointOf(state: State): Point {
    const [site, scene] = [this.sites.siteOf(state), at(state, WAITING_SCENE) - 1];
    if (scene < 0) return this.rest(site);
    const step = at(state, WAITING_STEP);
    return this.focus.nodes.has(this.nodeAt(scene, step))
      ? this.choice(site, scene, step)
      : this.settling(site, this.focus.triggers);
  }

  point(site: Site, key: unknown, kind: Point['kind'], rank: number, make: () => Edge[], node?: FlowNode): Point {
    const here = this.points.get(site) ?? new Map<unknown, Point>();
    let edges: Edge[] | undefined;
    const point = here.get(key) ?? {
      kind,
      rank,
      node,
      edges: () => {
        edges ??= make().filter(({ guard }) => guard.may !== EMPTY);
        return edges;
      },
    };
    this.points.set(site, here.set(key, point));
    return point;
  }

  /** `lead` fills the draft in, and gives the point that it comes to. */
  edge(site: Site, guard: Truth, lead: (draft: Draft) => Point, change?: Change): Edge {
    const draft: Draft = { site, writes: [], events: [], stirred: [], steps: 0, firings: 0 };
    const to = guard.may === EMPTY ? this.rest(site) : lead(draft);
    const { events, steps, firings } = draft;
    this.guards.push(guard.may, guard.must);
    return { guard, change: change ?? this.values.change(draft.writes), events, steps, firings, to };
  }

  rest(site: Site): Point {
    return this.point(site, 'rest', 'rest', 0, () => this.actionsAt(this, site));
  }

  moveTo(draft: Draft, site: Site, ending: readonly string[]): void {
    draft.site = site;
    draft.stirred = [...draft.stirred, ...this.stirring.byPlace];
    for (const scope of ending) draft.writes.push(...(this.resets[scope] ?? []));
  }

  enter(draft: Draft, room: number): void {
    this.moveTo(draft, this.sites.site(draft.site.dimension, room), ['visit']);
    draft.events.push(at(this.rules.rooms, room).event.id);
  }

  happen(draft: Draft, { event, writes, scene }: EventRule): Point {
    draft.events.push(event.id);
    draft.writes.push(...writes);
    if (scene === undefined) return this.settle(draft);
    draft.events.push(at(this.rules.scenes, scene).event.id);
    return this.run(draft, scene, 0);
  }

  speaking(site: Site, character: number, isPrompted = false): Point {
    const { lines } = at(this.rules.characters, character);
    return this.point(site, `speak ${character} ${isPrompted}`, 'branch', SCENE, () =>
      this.values.firstOf(lines.map(({ tests }) => this.values.holds(tests, site))).map((guard, index) => {
        const line = lines[index];
        return this.edge(site, guard, (draft) => {
          if (isPrompted) draft.stirred = this.focus.triggers;
          return line ? this.happen(draft, line) : this.settle(draft);
        });
      }),
    );
  }

  settle({ site, stirred, writes }: Draft): Point {
    const { stirring } = this;
    return this.settling(site, stirring.closed([...stirred, ...stirring.bySlots(writes.map(({ slot }) => slot))]));
  }

  /** Arms and fires through two trees of tests, so that a set which wakes few triggers passes few points. */
  private settling(site: Site, triggers: readonly TriggerRule[]): Point {
    if (triggers.length === 0) return this.rest(site);
    const key =
      triggers.length === this.focus.triggers.length ? 'all' : triggers.map(({ disarmed }) => disarmed).join();
    return this.point(site, `settling ${key}`, 'settling', SETTLING, () => {
      const { values } = this;
      const [stale, due]: [Case[], Case[]] = [[], []];
      for (const trigger of triggers) {
        const isAtPlace = trigger.place === 'anywhere' || (trigger.place === 'outside') === (site.rooms.length === 0);
        const ready = isAtPlace ? values.holds(trigger.tests, site) : values.not(TRUE);
        const armed = trigger.once ? TRUE : values.where(trigger.disarmed, (value) => value === 0);
        if (!trigger.once) stale.push({ trigger, when: values.not(values.any([armed, ready])), ready });
        if (ready.may !== EMPTY) due.push({ trigger, when: values.all([armed, ready]), ready });
      }
      const firing = this.firing(site, due, triggers);
      const away = stale.filter(({ ready }) => ready.may === EMPTY);
      const here = stale.filter(({ ready }) => ready.may !== EMPTY);
      return [
        this.edge(site, TRUE, (draft) => {
          for (const { trigger } of away) draft.writes.push({ slot: trigger.disarmed, op: 'set', value: 0 });
          return this.arming(site, here, firing, 0);
        }),
      ];
    });
  }

  private fork(site: Site, rank: number, when: Truth, yes: (draft: Draft) => Point, no: Point): Point {
    const edges = [this.edge(site, when, yes), this.edge(site, this.values.not(when), () => no)];
    return { kind: 'branch', rank, edges: () => edges };
  }

  private arming(site: Site, cases: readonly Case[], next: Point, first: number): Point {
    const [only] = cases;
    if (!only) return next;
    const half = cases.length >> 1;
    const when = this.values.any(cases.map((each) => each.when));
    const arm = (draft: Draft): Point => {
      if (half > 0)
        return this.arming(site, cases.slice(0, half), this.arming(site, cases.slice(half), next, first + half), first);
      draft.writes.push({ slot: only.trigger.disarmed, op: 'set', value: 0 });
      return next;
    };
    return this.fork(site, ARMING + first + 1 / (1 + cases.length), when, arm, next);
  }

  private firing(site: Site, due: readonly Case[], stirred: readonly TriggerRule[]): Point {
    const fire = (cases: readonly Case[], draft: Draft): Point => {
      if (cases.length > 1) {
        const half = cases.length >> 1;
        const [early, late] = [cases.slice(0, half), cases.slice(half)];
        const when = this.values.any(early.map((each) => each.when));
        const edges = [
          this.edge(site, when, (next) => fire(early, next)),
          this.edge(site, this.values.not(when), (next) => fire(late, next)),
        ];
        return { kind: 'branch', rank: FIRING, edges: () => edges };
      }
      const { trigger } = at(cases, 0);
      draft.firings += Number(this.loops.triggers.has(trigger));
      draft.writes.push({ slot: trigger.disarmed, op: 'set', value: 1 });
      draft.stirred = stirred;
      const next = this.happen(draft, trigger);
      return trigger.speaker === undefined ? next : this.speaking(site, trigger.speaker, true);
    };
    const isDue = this.values.any(due.map(({ when }) => when));
    return due.length === 0
      ? this.rest(site)
      : this.fork(site, FIRING, isDue, (draft) => fire(due, draft), this.rest(site));
  }

  private nodeAt(scene: number, step: number): FlowNode {
    return at(at(flowOf(this.rules), scene), step);
  }

  private choice(site: Site, scene: number, index: number): Point {
    const node = this.nodeAt(scene, index);
    const { step } = node;
    const make = (): Edge[] =>
      (step && 'options' in step ? step.options : []).map((option) =>
        this.edge(site, this.values.holds(option.tests, site), (draft) => {
          draft.stirred = this.stirring.before(node);
          draft.events.push(optionEvent(option));
          draft.writes.push(...option.writes);
          return this.run(draft, scene, option.target);
        }),
      );
    return this.point(site, step, 'choice', 0, make, node);
  }

  /** Whether a step does the same, for this question, when it is skipped. */
  private isIdle(step: StepRule): boolean {
    if (step.kind === 'write') return !this.focus.slots.has(step.write.slot);
    if (step.kind === 'line') return !step.writes.some(({ slot }) => this.focus.slots.has(slot));
    return step.kind === 'command' || step.kind === 'audio' || step.kind === 'nothing';
  }

  /** Goes on from a step for as long as nothing depends on the state. With `isTested`, its conditions hold. */
  private run(draft: Draft, first: number, from: number, isTested = false): Point {
    let [scene, index] = [first, from];
    for (let length = 0; ; length++) {
      const node = this.nodeAt(scene, index);
      const { step } = node;
      if (!this.focus.nodes.has(node)) return this.settle(draft);
      if (!step) {
        draft.writes.push(...node.scene.onLeft);
        return this.settle(draft);
      }
      const isSure = (isTested && length === 0) || this.isIdle(step) || (step.tests.length === 0 && step.kind !== 'if');
      if (!isSure || length > LONGEST_RUN) return this.branch(draft.site, scene, index, step);
      if ('options' in step) {
        if (!step.options.some(({ tests }) => tests.length === 0)) return this.branch(draft.site, scene, index, step);
        draft.steps += Number(this.loops.isUnbounded(node));
        return this.choice(draft.site, scene, index);
      }
      draft.steps += Number(this.loops.isUnbounded(node));
      index = step.kind === 'jump' || step.kind === 'switch' ? step.target : step.next;
      if (step.kind === 'write') draft.writes.push(step.write);
      else if (step.kind === 'line') draft.writes.push(...step.writes);
      else if (step.kind === 'move') this.enter(draft, step.room);
      else if (step.kind === 'switch') {
        scene = step.scene;
        draft.writes.push(...node.scene.onLeft);
        draft.events.push(at(this.rules.scenes, scene).event.id);
      }
    }
  }

  private branch(site: Site, scene: number, index: number, step: StepRule): Point {
    const node = this.nodeAt(scene, index);
    const rank = SCENE + 1 + index + 1 / (2 + this.count++);
    return this.point(site, node, 'branch', rank, () => {
      const { values } = this;
      const tested = values.holds(step.tests, site);
      const resumed = (guard: Truth, lead: (draft: Draft) => Point): Edge =>
        this.edge(site, guard, (draft) => {
          draft.stirred = this.stirring.before(node);
          return lead(draft);
        });
      const onward = (guard: Truth, lead: (draft: Draft) => Point): Edge =>
        resumed(guard, (draft) => {
          draft.steps += Number(this.loops.isUnbounded(node));
          return lead(draft);
        });
      const skip = (guard: Truth): Edge => onward(guard, (draft) => this.run(draft, scene, step.next));
      if (!('options' in step))
        return [resumed(tested, (draft) => this.run(draft, scene, index, true)), skip(values.not(tested))];
      const open = step.options.map(({ tests }) => values.all([tested, values.holds(tests, site)]));
      if (step.kind !== 'if')
        return [onward(values.any(open), () => this.choice(site, scene, index)), skip(values.not(values.any(open)))];
      return values.firstOf(open).map((guard, rank) => {
        const option = step.options[rank];
        if (!option) return skip(guard);
        return onward(guard, (draft) => {
          draft.writes.push(...option.writes);
          return this.run(draft, scene, option.target);
        });
      });
    });
  }
}

/** A trigger, and when it is to be armed or fired. */
interface Case {
  readonly trigger: TriggerRule;
  readonly when: Truth;
  readonly ready: Truth;
}
