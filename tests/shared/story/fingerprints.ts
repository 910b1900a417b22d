import { createHash } from 'node:crypto';
import { randomWalk } from '../play/random-walk';

/** A hash of all that an engine says along three walks of a game: values, log and possible actions after each step. */
export function fingerprint(data, length, play) {
  const hash = createHash('sha1');
  const recorded = (actions) => {
    const now = play(data, actions);
    const said = now.runaway ?? [Object.entries(now.values).sort(), now.log, now.available.toSorted(), now.refused];
    hash.update(JSON.stringify([actions.at(-1), said]));
    return now;
  };
  for (const seed of [1, 2, 3]) randomWalk(data, seed, length, recorded);
  return hash.digest('hex').slice(0, 12);
}
