import { readFileSync } from 'node:fs';
import { readGame } from '../../../src-shared/data/game';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { playReport } from '../../../src-shared/play/report';
import { prove } from '../../../src-shared/prover/prove';
import { compile } from '../../../src-shared/story/compile';

const read = (path) => JSON.parse(readFileSync(new URL(`../../../fixtures/${path}`, import.meta.url), 'utf8'));

export const lighthouse = () => read('lighthouse/data/game_data_master.json');
export const expected = (name) => read(`lighthouse/expected/${name}.json`);
export const ferry = () => read('ferry/data/game_data_master.json');
export const expectedOfFerry = (name) => read(`ferry/expected/${name}.json`);
export const bob = () => read('bob/data/game_data_master.json');
export const bobPlan = () => read('bob/tools/game-data-manager/data/narrative_plan.json');
export const rulesOf = (data) => compile(readGame(data));

/** What `hatchery play` would say, with the loop where play runs away. */
export function played(data, actions, opening) {
  const run = playThrough(rulesOf(data), actions, opening);
  return { ...playReport(run, ''), runaway: lastMoment(run).runaway };
}

/** The clock counts its readings, so that a proof ends the same way every time. */
export function countedProof(data, options) {
  let readings = 0;
  const questions = { quests: Object.keys(data.quests), events: false, seconds: 100, now: () => readings++ };
  return prove(rulesOf(data), { ...questions, ...options });
}

export const when = (address, op, value) => ({ address, op, value });
export const is = (address, value = 1) => when(address, '==', value);
export const set = (address, value = 1) => ({ address, op: 'set', value });
export const add = (address, value = 1) => ({ address, op: 'add', value });
export const step = (effect) => ({ type: 'set_value', ...effect });
