import { chance } from './chance';
import { SAMPLE_VALUES } from './plain-search';

/** What the game's own code might set, as actions. Some of them are refused, on purpose. */
function settingsOf(data) {
  const flagged = (records = {}) => Object.keys(records).filter((id) => records[id].set_by_game);
  const addresses = [
    'player.coins',
    ...flagged(data.facts).map((id) => `fact.${id}`),
    ...flagged(data.items).map((id) => `items.${id}.owned`),
  ];
  const values = data.schema_version === 94 ? [-1, 0, 1, 3, 0.5, '"a"', '"wild"'] : [-1, 0, 1, 3];
  return addresses.flatMap((address) => values.map((value) => `game ${address} ${value}`));
}

/**
 * A seeded list of actions that can be played. `play(actions)` gives `{ available, refused, runaway }`, so that any
 * engine can be walked. It ends early at a runaway, or where nothing is possible.
 */
export function randomWalk(data, seed, length, play) {
  const { random, pick } = chance(seed);
  const settings = settingsOf(data);
  const actions = [];
  for (
    let now = play(actions), tries = 0;
    tries < length && !now.runaway && (now.available.length > 0 || now.question);
    tries++
  ) {
    const possible =
      now.available.length > 0
        ? now.available.toSorted()
        : SAMPLE_VALUES.map((value) => `answer ${JSON.stringify(value)}`);
    const action = random() < (now.available.includes('continue') ? 0.5 : 0.1) ? pick(...settings) : pick(...possible);
    const next = play([...actions, action]);
    if (next.refused !== null) continue;
    actions.push(action);
    now = next;
  }
  return actions;
}
