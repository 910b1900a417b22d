import { appendFileSync, cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { gameWith, probe } from '../godot/probe';
import { godot, runGodot } from '../support/run-godot';
import { median, ratio } from './measure';

const LINES = 1000;
const NODES = 500;
const THEIRS = 'addons/dialogue_manager';
const copy = process.env.HATCHERY_DIALOGUE_MANAGER;
const ranks = (length) => Array.from({ length }, (_, rank) => rank);

async function measureLevel() {
  const ids = ranks(NODES).map((rank) => `thing_${rank}`);
  const element = (rank) => ({
    scene: 'look',
    conditions: [{ address: rank === 0 ? 'player.coins' : 'fact.n', op: '>=', value: 0 }],
  });
  const folder = await gameWith({
    schema_version: 93,
    world: { start: 'hall' },
    facts: { n: { type: 'int' } },
    rooms: { hall: { elements: ids } },
    room_elements: Object.fromEntries(ids.map((id, rank) => [id, element(rank)])),
    story_scenes: { look: { steps: [] } },
  });
  const { full, empty } = probe(folder, 'level-speed', { rounds: 101 });
  ratio(`a value that one of ${NODES} nodes reads is set / with no node`, median(full), median(empty), { atMost: 4 });
}

async function measureLines() {
  const words = (rank) => `This is line ${rank}, which is about as long as most lines are.`;
  const shows = (name, rank) => name === 'mixed' && rank % 10 === 0;
  const names = ['plain', 'mixed'];
  const steps = (name) =>
    ranks(LINES).map((rank) => ({
      type: 'line',
      id: `${name}_${rank}`,
      speaker: 'ada',
      text: words(shows(name, rank) ? '{fact.n}' : rank),
    }));
  const script = (name) =>
    ['~ start', ...ranks(LINES).map((rank) => `Ada: ${words(shows(name, rank) ? '{{n}}' : rank)}`), '=> END'].join(
      '\n',
    );
  const folder = await gameWith({
    schema_version: 94,
    world: { open: true },
    facts: { n: { type: 'int' } },
    characters: { ada: { name: 'Ada' } },
    story_scenes: Object.fromEntries(names.map((name) => [name, { started_by_game: {}, steps: steps(name) }])),
  });
  cpSync(join(copy, THEIRS), join(folder, THEIRS), { recursive: true });
  appendFileSync(
    join(folder, 'project.godot'),
    `\n[autoload]\n\nDialogueManager="*res://${THEIRS}/dialogue_manager.gd"\n`,
  );
  runGodot(['--path', folder, '--import'], { seconds: 200 });
  const scripts = Object.fromEntries(names.map((name) => [name, script(name)]));
  const found = probe(folder, 'dialogue-speed', { scripts, lines: LINES, rounds: 21 }, { seconds: 200 });
  const time = (name) => median(found[name]);
  ratio('a line / in Dialogue Manager', time('plain ours'), time('plain theirs'), { atMost: 0.5 });
  ratio('the same, where one in ten shows a value', time('mixed ours'), time('mixed theirs'), { atMost: 0.5 });
  ratio(`the first of ${LINES} lines / 2 ms`, time('plain first'), 2, { atMost: 1 });
  ratio('the same, where one in ten shows a value', time('mixed first'), 2, { atMost: 1 });
}

if (!godot) console.log('skipped: it needs Godot 4');
else {
  await measureLevel();
  if (!copy) console.log('the rest is skipped: set HATCHERY_DIALOGUE_MANAGER to a copy of Dialogue Manager’s source');
  else if (existsSync(join(copy, THEIRS))) await measureLines();
  else throw new Error(`HATCHERY_DIALOGUE_MANAGER names ${copy}, which has no ${THEIRS}.`);
}
