// Plays .dialogue files in the real Dialogue Manager, with random choices, and checks that the studio can play the same.
// HATCHERY_DIALOGUE_MANAGER=PATH/addons/dialogue_manager npm run test:dialogue-manager   plays random scripts in that copy.
// npm run test:dialogue-manager -- GAME...   plays each game's files in its own copy of the plug-in.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readScriptFiles } from '../src-main/script/script-files';
import { OPEN_GAME } from '../src-shared/data/new-game';
import { importDialogue } from '../src-shared/dialogue-manager/import';
import { problemWords } from '../src-shared/script/yarn-files';
import { playInGodot } from './dialogue-manager/godot';
import { diceOf, writeRandomGame } from './dialogue-manager/random-scripts';
import { differenceOf, randomState, rulesIn } from './dialogue-manager/studio';
import { findGodot } from './godot';

const STATES = 3;
const SHOWN = 8;
const seed = Number(process.env.HATCHERY_SEED ?? 1);
const plugin = process.env.HATCHERY_DIALOGUE_MANAGER;
const godot = findGodot();
const games = process.argv.slice(2);
if (!godot || (games.length === 0 && plugin === undefined)) {
  console.error('This needs Godot 4, and either the folders of some games or HATCHERY_DIALOGUE_MANAGER.');
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), 'hatchery-dialogue-'));
try {
  const dice = diceOf(seed);
  if (games.length === 0 && plugin !== undefined) games.push(writeRandomGame(join(scratch, 'random'), plugin, dice));
  for (const [rank, folder] of games.entries()) {
    const sources = readScriptFiles([folder]);
    const imported = importDialogue({ data: OPEN_GAME, language: 'en', languages: [] }, { ...sources, yarns: [] });
    for (const problem of imported.skipped) console.log(`left out: ${problemWords(problem).en}`);
    const states = Array.from({ length: STATES }, () => randomState(imported, dice));
    const { plays, refused } = playInGodot(godot, join(scratch, String(rank)), folder, sources, imported, states);
    const rules = states.map((state) => ({ state, rules: rulesIn(imported.data, state) }));
    const differences = plays.flatMap((play) => differenceOf(imported.data, rules[play.state], play) ?? []);
    for (const difference of [...new Map(differences.map((one) => [one.replace(/^.*/, ''), one])).values()].slice(
      0,
      SHOWN,
    ))
      console.log(difference);
    for (const file of refused) console.log(`Dialogue Manager does not compile ${file}.`);
    const events = plays.reduce((sum, play) => sum + play.events.length, 0);
    const cut = plays.filter(({ ending }) => ending === 'listed').length;
    console.log(
      `${folder}: ${plays.length - differences.length} of ${plays.length} plays agree, over ${events} lines, menus and calls. ${cut} stop early, at a line that the import lists.`,
    );
    if (plays.length === 0 || differences.length > 0) process.exitCode = 1;
  }
} finally {
  if (process.exitCode) console.log(`The files are kept in ${scratch}.`);
  else rmSync(scratch, { recursive: true });
}
