// Plays Yarn Spinner's test plans in the studio's engine and in Godot, and checks that the scripts which it refuses are refused here, by line.
// npm run test:yarn -- FOLDER, where FOLDER is Tests/TestCases in a copy of Yarn Spinner's source.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../src-shared/messages/failure';
import type { ScriptFile } from '../src-shared/script/yarn-files';
import { findGodot } from './godot';
import { replayPlan } from './yarn-plans/godot';
import { readPlan } from './yarn-plans/plan';
import { importCase, type PlayedPlan, playPlan } from './yarn-plans/studio';

const fileAt = (name: string): ScriptFile => ({ name, text: readFileSync(name, 'utf8') });

/** Runs a check on each file of a kind. A check throws what is wrong. */
function checkEach(folder: string, extension: string, outcome: string, check: (path: string) => string): void {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(extension)) : [];
  let passed = 0;
  for (const name of names.sort()) {
    try {
      console.log(`ok     ${name}: ${check(join(folder, name))}`);
      passed++;
    } catch (error) {
      console.log(`FAILED ${name}: ${error instanceof Error ? error.message : error}`);
    }
  }
  console.log(`${passed} of ${names.length} ${outcome}.\n`);
  if (passed === 0 || passed < names.length) process.exitCode = 1;
}

function played(plan: string): PlayedPlan {
  return playPlan(fileAt(plan.replace(/testplan$/, 'yarn')), readPlan(fileAt(plan).text));
}

function summary({ actions, expected }: PlayedPlan): string {
  return `${expected.length} things shown in ${actions.length} actions`;
}

function refuse(path: string): string {
  try {
    importCase(fileAt(path));
  } catch (error) {
    const [problem] = error instanceof Failure ? (/line \d+: .*/.exec(error.words.en) ?? []) : [];
    if (problem === undefined) throw error;
    return problem;
  }
  throw new Error('It was imported.');
}

const [, , folder] = process.argv;
if (folder === undefined) {
  console.error('Give the folder of test cases: npm run test:yarn -- PATH/Tests/TestCases');
  process.exit(2);
}
checkEach(folder, '.testplan', 'plans play in the studio’s engine', (plan) => summary(played(plan)));
const godot = findGodot();
if (godot)
  checkEach(folder, '.testplan', `plans play in Godot ${godot.version}`, (path) => {
    const plan = played(path);
    replayPlan(godot, plan);
    return summary(plan);
  });
else console.log('No Godot 4 was found, so the plans were not played in it.\n');
checkEach(join(folder, 'ParseFailures'), '.yarn', 'wrong scripts are refused by line', refuse);
