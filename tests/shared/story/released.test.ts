import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { prove } from '../../../src-shared/prover/prove';
import { bob, lighthouse, played, rulesOf } from '../play/games';
import { randomGame } from '../play/random-game';
import { fingerprint } from './fingerprints';

/** Recorded with the first release's own compiler and engine. The agreement tests share `compile`, and cannot see a mistake in it. */
const recorded = JSON.parse(readFileSync(new URL('../../../fixtures/released/plays-92.json', import.meta.url), 'utf8'));

/** Schema 93 counts scenes, which 92 has no address for. */
function playedUpgraded(data, actions) {
  const now = played(data, actions);
  return {
    ...now,
    values: Object.fromEntries(Object.entries(now.values).filter(([address]) => !address.endsWith('.times_played'))),
  };
}

describe.each([
  ['as it is', (data) => data, played],
  ['once upgraded', (data) => ({ ...data, schema_version: 93 }), playedUpgraded],
])('a game of schema 92, %s', (_, prepare, play) => {
  it.each([
    ['bob', bob],
    ['lighthouse', lighthouse],
  ])('%s gives the traces and verdicts that were released', (name, load) => {
    const data = prepare(load());
    const verdict = prove(rulesOf(data), {
      quests: Object.keys(data.quests),
      events: true,
      seconds: 50,
      now: () => performance.now(),
    });
    const quests = [...verdict.quests].map(([id, quest]) => [
      id,
      [quest.completable, quest.witness?.length ?? null, quest.dead_end, quest.dead_end_witness?.length ?? null],
    ]);
    expect({
      plays: fingerprint(data, 150, play),
      quests: Object.fromEntries(quests),
      unreachable: verdict.unreachable,
      runaway: verdict.runaway,
    }).toEqual(recorded[name]);
  });

  it('plays as it was released, on 200 random games', () => {
    const hashes = recorded.random.split(' ');
    expect(hashes.map((_, seed) => fingerprint(prepare(randomGame(seed, seed % 2 === 1)), 25, play))).toEqual(hashes);
  });
});
