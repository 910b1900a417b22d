import { WAITING_SCENE } from '../../../story/rules';
import { Queue } from '../queue';
import type { Task } from '../task';
import { keyOf, type Player, type Trail } from '../trail';
import { type Outlook, repeatsFor } from './outlook';
import type { Atom, Operator } from './relaxation';

export interface Aim {
  /** Any one will do. */
  readonly goals: readonly Atom[];
  isMet(trail: Trail): boolean;
  /** How many states the search may weigh. */
  readonly patience: number;
  /** Other than 0, it makes the plans differ from those of other seeds. */
  readonly seed: number;
  /** Told of each state while the outlook is that state's. Where no goal can be reached, the outlook is whole. */
  onWeighed?(trail: Trail, isHopeless: boolean): void;
}

/** The actions that lead to an atom, each after the `game` actions that it or its scene calls for. */
export type Errand = readonly string[];

const ERRANDS_TRIED = 4;
/** How many options are taken to get out of a scene that a walk ran into. */
const LONGEST_ESCAPE = 12;
const MOST_WAVES = 50;
const MOST_REPEATS = 400;
const DETOUR = 12;

const isChoosing = (action: string): boolean => action.startsWith('choose ') || action.startsWith('roll ');

/** Looks for real plays by running the errands of the relaxed game's plan, best state first. */
export class Planner {
  private readonly surcharges = new Map<number, Int32Array>();

  constructor(
    private readonly player: Player,
    readonly outlook: Outlook,
  ) {}

  /** Gives a play that meets the aim, if it finds one. */
  *search(from: Trail, { goals, isMet, patience, seed, onWeighed }: Aim): Task<Trail | undefined> {
    const { player, outlook } = this;
    const surcharges = this.surchargesOf(seed);
    const queue = new Queue<() => Trail | undefined>();
    const seen = new Set<number>();
    // States with the same things left to do wait longer each time, so that the search does not dwell on them.
    const visits = new Map<number, number>();
    queue.push(0, () => from);
    for (let [weighed, next] = [0, queue.pop()]; next && weighed < patience; next = queue.pop()) {
      const trail = next();
      if (trail && isMet(trail)) return trail;
      if (!trail || trail.isRunaway || seen.has(keyOf(trail))) continue;
      seen.add(keyOf(trail));
      weighed++;
      const goal = outlook.look(player.stateAt(trail), goals, surcharges);
      onWeighed?.(trail, goal === undefined);
      if (goal !== undefined) {
        const { distance, errands, shape } = this.weigh(trail, goal);
        const staleness = visits.get(shape) ?? 0;
        visits.set(shape, staleness + 1);
        const priority = distance + staleness;
        const isWaiting = player.stateAt(trail)[WAITING_SCENE] !== 0;
        for (const action of player.actionsAt(trail))
          queue.push(priority + (isWaiting ? 1 : DETOUR), () => player.play(trail, action));
        for (const [rank, { errand, repeats }] of [...errands.entries()].reverse()) {
          queue.push(priority + Math.min(rank, 1), () => this.run(trail, errand, isMet, repeats));
          if (rank === 0 && isWaiting) queue.push(priority + 1, () => this.escape(trail));
        }
      }
      yield;
    }
    return undefined;
  }

  errandTo(atom: Atom): Errand {
    const { outlook } = this;
    const way: Operator[] = [];
    for (
      let step = outlook.supporter(atom);
      step;
      step = step.from === undefined ? undefined : outlook.supporter(step.from)
    )
      way.push(step);
    const actions: string[] = [];
    let lastRest = 0;
    for (const step of way.reverse()) {
      if (step.action !== undefined && !isChoosing(step.action)) lastRest = actions.length;
      const settings = step.isSetting ? [] : this.settingsFor(step);
      actions.splice(lastRest, 0, ...settings);
      lastRest += settings.length;
      if (step.action !== undefined) actions.push(step.action);
    }
    return actions;
  }

  /** Plays as much of an errand as is possible. It fights the waves and leaves the scenes that come in its way. */
  run(from: Trail, errand: Errand, isMet: Aim['isMet'], repeats = 1): Trail {
    const { player } = this;
    let trail = from;
    for (let round = 0; round < Math.min(repeats, MOST_REPEATS); round++) {
      const first = round === 0 ? 0 : errand.findLastIndex((action) => !isChoosing(action));
      for (const action of errand.slice(first)) {
        let next = player.attempt(trail, action);
        if (!next && isChoosing(action)) return trail;
        if (!next) {
          const free = this.fightOn(this.escape(trail));
          next = player.attempt(free, action) ?? (action.startsWith('game ') ? free : undefined);
          if (!next) return free.isRunaway ? trail : free;
        }
        trail = next;
        if (isMet(trail)) return trail;
      }
    }
    return trail;
  }

  /** Takes last options, which most often lead out, until no choice waits. */
  escape(from: Trail): Trail {
    const { player } = this;
    const seen = new Set([keyOf(from)]);
    let trail = from;
    for (let count = 0; count < LONGEST_ESCAPE && player.stateAt(trail)[WAITING_SCENE] !== 0; count++) {
      const before = trail;
      for (const action of player.actionsAt(before).reverse()) {
        const next = player.play(before, action);
        if (next.isRunaway || seen.has(keyOf(next))) continue;
        seen.add(keyOf(next));
        trail = next;
        break;
      }
      if (trail === before) break;
    }
    return trail;
  }

  private fightOn(from: Trail): Trail {
    let trail = from;
    for (let count = 0; count < MOST_WAVES; count++) {
      const next = this.player.attempt(trail, 'fight');
      if (!next) break;
      trail = this.escape(next);
    }
    return trail;
  }

  private settingsFor({ needs, from }: Operator): string[] {
    return needs.flatMap((atom) => {
      const step = atom === from ? undefined : this.outlook.supporter(atom);
      if (step?.isSetting) return step.action ?? [];
      return step && step.from === undefined && step.amount === undefined ? this.settingsFor(step) : [];
    });
  }

  /** How much the plan has left to do, and the errands of it that can be run now. */
  private weigh(
    trail: Trail,
    goal: Atom,
  ): { distance: number; shape: number; errands: { errand: Errand; repeats: number }[] } {
    const { outlook } = this;
    const state = this.player.stateAt(trail);
    const targets = new Map<Atom, number>([[goal, 1]]);
    let [distance, shape] = [0, 0];
    for (const atom of outlook.planFor(goal)) {
      const step = outlook.supporter(atom);
      if (!step) continue;
      const literal = outlook.relaxation.literals.get(atom);
      const repeats = literal && step.amount ? repeatsFor(literal, step.amount, state) : 1;
      // What ends with the visit is won and lost on every trip, and so is no sign of progress.
      if (literal && outlook.relaxation.rules.slots[literal.slot]?.scope !== 'visit') {
        distance += step.isSetting ? 1 : 3 + repeats;
        shape = (shape + Math.imul(atom + repeats * 7919, 0x9e3779b1)) | 0;
      }
      for (const need of step.needs) if (need !== step.from) targets.set(need, step.amount ? repeats : 1);
    }
    const costOf = (atom: Atom): number => outlook.costs[atom] ?? 0;
    const ready = [...targets.keys()].filter((atom) => outlook.supporter(atom) && outlook.isLater[atom] === 0);
    const errands = new Map<string, { errand: Errand; repeats: number }>();
    // What `game` sets and where the player stands are taken care of on the way to the rest, so they come last.
    const isMeans = (atom: Atom): number => Number(!outlook.relaxation.effects.has(atom) && atom !== goal);
    for (const atom of ready.sort((a, b) => isMeans(a) - isMeans(b) || costOf(a) - costOf(b))) {
      const errand = this.errandTo(atom);
      if (errand.length > 0) errands.set(errand.join(), { errand, repeats: targets.get(atom) ?? 1 });
      if (errands.size === ERRANDS_TRIED) break;
    }
    return { distance, shape, errands: [...errands.values()] };
  }

  private surchargesOf(seed: number): Int32Array | undefined {
    if (seed === 0 || this.surcharges.has(seed)) return this.surcharges.get(seed);
    const surcharges = Int32Array.from(this.outlook.relaxation.operators, ({ action, isSetting }, index) => {
      const once = Math.imul(index + Math.imul(seed, 0x9e3779b1), 0x85ebca6b);
      const bits = Math.imul(once ^ (once >>> 15), 0xc2b2ae35) >>> 24;
      const isDeed = action !== undefined && !isSetting && !action.startsWith('enter ');
      return isDeed && bits < 64 ? 2 * bits : 0;
    });
    this.surcharges.set(seed, surcharges);
    return surcharges;
  }
}
