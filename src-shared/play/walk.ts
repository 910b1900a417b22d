import { PLACE, type Rules, type State } from '../story/rules';
import { type Action, possibleActions } from './actions';
import { isWaiting, roomIndexOf } from './state';
import { Turn } from './turn';

/** How a room is reached: by the last action, from the room before. */
interface Leg {
  readonly action: Action;
  readonly before: Leg | undefined;
}

/** The ways on foot from where the player stands. */
export interface Walks {
  /** The rooms that can be reached, nearest first, each with its number of steps. */
  readonly distances: ReadonlyMap<number, number>;
  actionsTo(room: number): string[] | undefined;
}

/**
 * Really plays each step, so that a door which a trigger shuts on the way is seen. A walk only ever enters rooms: it
 * ends where a wave or a choice stops the player.
 */
export function walksFrom(rules: Rules, from: State): Walks {
  const [legs, distances] = [new Map<number, Leg>(), new Map<number, number>()];
  const seen = new Set([from[PLACE]]);
  let frontier: { state: State; leg: Leg | undefined }[] = isWaiting(from) ? [] : [{ state: from, leg: undefined }];
  for (let distance = 1; frontier.length > 0; distance++) {
    const reached: typeof frontier = [];
    for (const { state, leg: before } of frontier) {
      for (const action of possibleActions(rules, state)) {
        if (action.kind !== 'enter' || seen.has(action.index + 1)) continue;
        const turn = new Turn(rules, [...state]).play(action);
        if (turn.runaway || seen.has(turn.state[PLACE])) continue;
        const leg = { action, before };
        seen.add(turn.state[PLACE]);
        legs.set(roomIndexOf(turn.state), leg);
        distances.set(roomIndexOf(turn.state), distance);
        reached.push({ state: turn.state, leg });
      }
    }
    frontier = reached;
  }
  return {
    distances,
    actionsTo(room: number): string[] | undefined {
      const actions: string[] = [];
      for (let leg = legs.get(room); leg; leg = leg.before) actions.push(leg.action.text);
      return legs.has(room) ? actions.reverse() : undefined;
    },
  };
}
