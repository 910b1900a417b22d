import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { rulesOf } from '../shared/play/games';
import { hasPlantedDeadEnd, manyQuests } from '../shared/play/many-quests';
import { SHAPES } from '../shared/play/shapes';
import { ratio } from './measure';

const ROOT = join(import.meta.dirname, '../..');
const REAL = join(ROOT, '../shared/real');
const SIZES = { innkeeper: 30, mainLine: 40, finale: 20, reputation: 30, menu: 30, bobs: 13 };
const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS/1024))';
const folder = mkdtempSync(join(tmpdir(), 'hatchery-prover-'));

/** The built command, since that is what proves on two threads. */
function hatchery(command, ...flags) {
  const started = performance.now();
  const args = ['--import', PEAK, join(ROOT, 'dist/main/cli.js'), command, folder, '--json', ...flags];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return {
    json: JSON.parse(stdout),
    time: performance.now() - started,
    memory: Number(stderr.trim().split('\n').at(-1)),
  };
}

function measure(name, data, deadEnds, seconds) {
  mkdirSync(join(folder, 'data'), { recursive: true });
  writeFileSync(join(folder, 'data/game_data_master.json'), JSON.stringify(data));
  const { json, time, memory } = hatchery('prove', '--seconds', String(seconds));
  const [rules, quests] = [rulesOf(data), Object.entries(json.quests)];
  for (const [id, { completable, witness, dead_end }] of quests) {
    const isWon =
      !witness || lastMoment(playThrough(rules, witness)).state[rules.slotOf.get(`quests.${id}.state`)] === 2;
    if (!isWon || completable === 'no' || dead_end === (deadEnds.includes(id) ? 'no' : 'yes'))
      throw new Error(`${name}: the verdict on ${id} is wrong.`);
  }
  const decided = quests.filter(([, quest]) => quest.completable !== 'unknown' && quest.dead_end !== 'unknown');
  const cost = `${(time / 1000).toFixed(1)} s, ${Math.round(memory)} MB`;
  ratio(`${name}, decided within ${seconds} s (${cost})`, decided.length, quests.length, {
    atLeast: 1,
    unit: 'quests',
  });
  return memory;
}

// HATCHERY_SCALE=2 doubles every size, to see where it starts to hurt.
const scale = Number(process.env.HATCHERY_SCALE ?? 1);
const peaks = Object.entries(SIZES).flatMap(([shape, size]) =>
  ['dungeon', 'map'].flatMap((world) =>
    [undefined, (size * scale) >> 1].map((planted) => {
      const { data, deadEnds } = SHAPES[shape](size * scale, world, planted);
      return measure(`${shape} of ${size * scale}, ${world}${planted ? ', with a dead end' : ''}`, data, deadEnds, 20);
    }),
  ),
);
const chains = manyQuests(200);
peaks.push(
  measure(
    '200 quests in chains of four',
    chains,
    Object.keys(chains.quests).filter((_, index) => hasPlantedDeadEnd(index)),
    60,
  ),
);
ratio('peak memory of these, against 1 GB', Math.max(...peaks), 1024, { atMost: 1, unit: 'MB' });

if (existsSync(REAL)) {
  cpSync(REAL, folder, { recursive: true });
  const [opening, early, all] = [
    hatchery('check'),
    hatchery('prove', '--quest', 'quest_5'),
    hatchery('prove', '--seconds', '120'),
  ];
  const decided = (question) => Object.values(all.json.quests).filter((quest) => quest[question] !== 'unknown').length;
  ratio('the real game, whether a quest can succeed', decided('completable'), 100, { atLeast: 1, unit: 'quests' });
  ratio('the real game, whether it has a dead end', decided('dead_end'), 40, { atLeast: 1, unit: 'quests' });
  ratio('the real game, peak memory against 2 GB', all.memory, 2048, { atMost: 1, unit: 'MB' });
  ratio('one early quest, against checking the project', early.time, opening.time, { atMost: 3 });
} else console.log('skipped the real game, which is not at ../shared/real');
rmSync(folder, { recursive: true });
