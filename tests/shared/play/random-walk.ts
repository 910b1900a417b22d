import { chance } from './chance';

/** What the game's own code might set, as actions. Some of them are refused, on purpose. */
function settingsOf(data) {
  const flagged = (records = {}) => Object.keys(records).filter((id) => records[id].set_by_game);
  const addresses = [
    'player.coins',
    ...flagged(data.facts).map((id) => `fact.${id}`),
    ...flagged(data.items).map((id) => `items.${id}.owned`),
  ];
  return addresses.flatMap((address) => [-1, 0, 1, 3].map((value) => `game ${address} ${value}`));
}

/**
 * A seeded list of actions that can be played. `play(actions)` gives `{ available, refused, runaway }`, so that any
 * engine can be walked. It ends early at a runaway, or where nothing is possible.
 */
export function randomWalk(data, seed, length, play) {
  const { random, pick } = chance(seed);
  const settings = settingsOf(data);
  const actions = [];
  for (let now = play(actions), tries = 0; tries < length && !now.runaway && now.available.length > 0; tries++) {
    const action = random() < 0.1 ? pick(...settings) : pick(...now.available.toSorted());
    const next = play([...actions, action]);
    if (next.refused !== null) continue;
    actions.push(action);
    now = next;
  }
  return actions;
}
