import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { prove } from '../../src-shared/prover/prove';
import { DEFAULT_SECONDS, isDecided } from '../../src-shared/prover/verdict';
import { rulesOf } from '../shared/play/games';
import { hasPlantedDeadEnd, manyQuests } from '../shared/play/many-quests';
import { plainSearch } from '../shared/play/plain-search';
import { longStory, SHAPES } from '../shared/play/shapes';
import { MASTER, ROOT, tempFolder } from '../support/project';
import { race, ratio } from './measure';
import { realProject } from './real';

const SIZES = { innkeeper: 30, mainLine: 40, finale: 20, reputation: 30, menu: 30, bobs: 13 };
const SECONDS = 20;
const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS/1024))';

/** The built command, since that is what proves on two threads. */
function hatchery(folder, command, ...flags) {
  const started = performance.now();
  const args = ['--import', PEAK, join(ROOT, 'dist/main/cli.js'), command, folder, '--json', ...flags];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const time = performance.now() - started;
  return { json: JSON.parse(stdout), time, memory: Number(stderr.trim().split('\n').at(-1)) };
}

/** Gives how many quests are decided, and throws if one is decided wrongly. */
function checked(name, data, quests, deadEnds) {
  const rules = rulesOf(data);
  for (const [id, { completable, witness, dead_end }] of quests) {
    const isWon =
      !witness || lastMoment(playThrough(rules, witness)).state[rules.slotOf.get(`quests.${id}.state`)] === 2;
    if (!isWon || completable === 'no' || dead_end === (deadEnds.includes(id) ? 'no' : 'yes'))
      throw new Error(`${name}: the verdict on ${id} is wrong.`);
  }
  return quests.filter(([, quest]) => isDecided(quest)).length;
}

function projectOf(data) {
  const folder = tempFolder();
  mkdirSync(dirname(join(folder, MASTER)), { recursive: true });
  writeFileSync(join(folder, MASTER), JSON.stringify(data));
  return folder;
}

function measure(name, { data, deadEnds }) {
  const { json, time, memory } = hatchery(projectOf(data), 'prove', '--seconds', String(SECONDS));
  const quests = Object.entries(json.quests);
  const open = json.undecided.length + json.undecided_scenes.length + json.undecided_options.length;
  const cost = `${(time / 1000).toFixed(1)} s, ${Math.round(memory)} MB, ${open} events undecided`;
  ratio(`${name} (${cost})`, checked(name, data, quests, deadEnds), quests.length, { atLeast: 1, unit: 'quests' });
  return memory;
}

function shape(name, size) {
  const peaks = ['dungeon', 'map'].flatMap((world) => [
    measure(`${name} of ${size}, ${world}`, SHAPES[name](size, world)),
    ...[0, size >> 1, size - 1].map((planted) =>
      measure(`${name} of ${size}, ${world}, with a dead end in part ${planted}`, SHAPES[name](size, world, planted)),
    ),
  ]);
  ratio(`${name} of ${size}, peak memory against 1 GB`, Math.max(...peaks), 1024, { atMost: 1, unit: 'MB' });
}

function chainsOf(count) {
  const data = manyQuests(count);
  return { data, deadEnds: Object.keys(data.quests).filter((_, index) => hasPlantedDeadEnd(index)) };
}

/** On one thread, in this process. */
function proveChains(count, options = {}) {
  const { data, deadEnds } = chainsOf(count);
  const quests = Object.keys(data.quests);
  const questions = { quests, events: true, seconds: DEFAULT_SECONDS, now: () => performance.now() };
  const verdict = prove(rulesOf(data), { ...questions, ...options });
  const isRight = ([id, quest]) =>
    quest.completable === 'yes' && quest.dead_end === (deadEnds.includes(id) ? 'yes' : 'no');
  if (![...verdict.quests].every(isRight) || verdict.undecided.length + verdict.unreachable.length > 0)
    throw new Error(`The verdict on ${count} quests is wrong or incomplete.`);
  return verdict;
}

async function chains() {
  measure('200 quests in chains of four', chainsOf(200));
  const earlier = proveChains(200);
  const jobs = {
    few: () => proveChains(20),
    many: () => proveChains(200),
    again: () => proveChains(200, { earlier, events: false }),
  };
  const times = await race(jobs, 3);
  ratio('200 quests against 20 (10 is linear)', times.many, times.few, { atMost: 15 });
  ratio('the same 200 after an edit that affects none', times.again, times.many, { atMost: 0.5 });
}

function stories() {
  for (const planted of [undefined, 499]) {
    const { data, deadEnds, never } = longStory(500, planted);
    const { json, time } = hatchery(projectOf(data), 'prove');
    const name = `a story of 500 menus${planted ? ', with a dead end in the last' : ''}`;
    if (
      checked(name, data, Object.entries(json.quests), deadEnds) !== 1 ||
      json.unreachable_options.join() !== never.join()
    )
      throw new Error(`${name}: the verdict is incomplete.`);
    ratio(`${name}, against 5 s`, time, 5000, { atMost: 1 });
  }
}

async function plain() {
  const { data } = chainsOf(8);
  const started = performance.now();
  const { states } = plainSearch(rulesOf(data), Object.keys(data.quests), { limit: 1_000_000 });
  const time = performance.now() - started;
  const { same } = await race({ same: () => proveChains(8) }, 5);
  ratio(`plain search against the prover, on 8 quests (${states} states)`, time, same, { atLeast: 100 });
}

async function early() {
  const folder = realProject();
  const jobs = {
    opening: () => hatchery(folder, 'check'),
    early: () => hatchery(folder, 'prove', '--quest', 'quest_5'),
  };
  const times = await race(jobs, 3);
  ratio('one early quest of the real game, against checking the project', times.early, times.opening, { atMost: 10 });
}

function real() {
  const { json, memory } = hatchery(realProject(), 'prove', '--seconds', '115');
  const decided = (question) => Object.values(json.quests).filter((quest) => quest[question] !== 'unknown').length;
  ratio('the real game, whether a quest can succeed', decided('completable'), 100, { atLeast: 1, unit: 'quests' });
  // Many quests that are lost at one step are one finding, which counts for ten at most.
  const causes = Object.values(json.reasons).flatMap(({ own_no_return: loss }) =>
    loss?.actions ? loss.text.split(',')[0] : [],
  );
  const repeats = [...new Set(causes)].map((cause) =>
    Math.max(0, causes.filter((other) => other === cause).length - 10),
  );
  const own = repeats.reduce((count, extra) => count - extra, decided('own_dead_end'));
  ratio('the real game, whether it has a dead end of its own', own, 100, { atLeast: 1, unit: 'quests' });
  ratio('the real game, undecided traps', json.undecided_traps.length, 10, { atMost: 1, unit: 'traps' });
  ratio('the real game, peak memory against 2 GB', memory, 2048, { atMost: 1, unit: 'MB' });
}

// HATCHERY_PROVE=menu,real runs some parts only, and HATCHERY_PROVE=menu:120 gives a shape another size.
const OTHERS = { chains, stories, plain, early, real };
for (const part of process.env.HATCHERY_PROVE?.split(',') ?? Object.keys({ ...SIZES, ...OTHERS })) {
  const [name, size = SIZES[name]] = part.split(':');
  if (name in SIZES) shape(name, Number(size));
  else await OTHERS[name]();
}
