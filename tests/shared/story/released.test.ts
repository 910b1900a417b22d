import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { prove } from '../../../src-shared/prover/prove';
import { bob, lighthouse, played, rulesOf } from '../play/games';
import { randomGame } from '../play/random-game';
import { traces } from './traces';

/** Recorded with the first release's own compiler and engine. The agreement tests share `compile`, and cannot see a mistake in it. */
const released = (name) => readFileSync(new URL(`../../../fixtures/released/${name}`, import.meta.url));
const verdicts = JSON.parse(released('verdicts-92.json'));
const recorded = JSON.parse(brotliDecompressSync(released('traces-92.json.br')));

function readable(line) {
  const [action, said] = JSON.parse(line ?? '[]');
  if (!Array.isArray(said)) return { action, runaway: said };
  const [values, log, available, refused] = said;
  return { action, values: Object.fromEntries(values), log, available, refused };
}

/** Shows the first step that differs. */
function expectReleased(name, lines) {
  const step = recorded[name].findIndex((line, rank) => line !== lines[rank]);
  if (step >= 0) expect(readable(lines[step]), `${name}, step ${step}`).toEqual(readable(recorded[name][step]));
  expect(lines, name).toEqual(recorded[name]);
}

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
    expectReleased(name, traces(data, 150, play));
    expect({
      quests: Object.fromEntries(quests),
      unreachable: verdict.unreachable,
      runaway: verdict.runaway,
    }).toEqual(verdicts[name]);
  });

  it('plays as it was released, on 200 random games', () => {
    for (let seed = 0; seed < 200; seed++)
      expectReleased(`random ${seed}`, traces(prepare(randomGame(seed, seed % 2 === 1)), 25, play));
  });
});
