import { reach } from '../change/multimap';
import type { Binder } from './binder';
import { pooled } from './pool';
import { CALLS, type Position, type Rules, type State, type Write } from './rules';
import { detourTargets } from './scene-index';

/** How many detours may be open at once. */
export const MAX_CALLS = 100;

interface Callee {
  readonly sites: Position[];
  readonly callers: Set<string>;
  readonly leftBehind: Write[];
}

/** Which scenes detour to which. Its lists are handed out while scenes are lowered, and are whole after `finish`. */
export class Calls {
  private readonly callees = new Map<string, Callee>();
  private readonly onLeft = new Map<string, readonly Write[]>();

  constructor(private readonly bind: Binder) {
    for (const id of detourTargets(bind.game)) this.callees.set(id, { sites: [], callers: new Set(), leftBehind: [] });
  }

  get exist(): boolean {
    return this.callees.size > 0;
  }

  /** Where a scene may come back to. Undefined if no detour leads to it. */
  sitesOf(id: string): readonly Position[] | undefined {
    return this.callees.get(id)?.sites;
  }

  /** The writes of leaving each scene that may be waiting for this one. */
  leftBehind(id: string): readonly Write[] | undefined {
    return this.callees.get(id)?.leftBehind;
  }

  add(caller: string, step: number, onLeft: readonly Write[], id: string): void {
    this.onLeft.set(caller, onLeft);
    this.callees.get(id)?.sites.push({ scene: this.bind.scenes.get(caller) ?? 0, step });
    this.callees.get(id)?.callers.add(caller);
  }

  finish(): void {
    for (const { callers, leftBehind } of this.callees.values())
      for (const caller of reach(callers, (id) => this.callees.get(id)?.callers ?? []))
        leftBehind.push(...(this.onLeft.get(caller) ?? []));
  }
}

/** Where each open detour comes back to, the first one first. The state holds them as one pooled text. */
export function callsIn({ pool }: Pick<Rules, 'pool'>, state: State): Position[] {
  const text = String(pool[state[CALLS] ?? 0] ?? '');
  return (text === '' ? [] : text.split(' ')).map((frame) => {
    const [scene = 0, step = 0] = frame.split(':').map(Number);
    return { scene, step };
  });
}

export const callsKey = (calls: readonly Position[]): string =>
  calls.map(({ scene, step }) => `${scene}:${step}`).join(' ');

export function pooledCalls({ pool }: Pick<Rules, 'pool'>, calls: readonly Position[]): number {
  return pooled(pool, callsKey(calls));
}
