import { randomWalk } from '../play/random-walk';

/** All that an engine says along three walks of a game, one line a step: values, log and possible actions. */
export function traces(data, length, play) {
  const lines = [];
  const recorded = (actions) => {
    const now = play(data, actions);
    const said = now.runaway ?? [Object.entries(now.values).sort(), now.log, now.available.toSorted(), now.refused];
    lines.push(JSON.stringify([actions.at(-1), said]));
    return now;
  };
  for (const seed of [1, 2, 3]) randomWalk(data, seed, length, recorded);
  return lines;
}
