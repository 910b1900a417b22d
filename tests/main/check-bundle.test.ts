import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, copyFixture, hatchery, MASTER, readJson, tempFolder, write } from '../support/project';

/** Spoils values all over a game, each in one of several ways. */
function spoilt(game) {
  let count = 0;
  const spoil = (value) => {
    if (Array.isArray(value)) return value.map(spoil);
    if (typeof value === 'object' && value !== null)
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, spoil(member)]));
    count++;
    if (count % 3 !== 0) return value;
    return count % 4 === 0 ? [value] : typeof value === 'string' ? `zz${value}` : -1.5;
  };
  return { ...spoil(game), schema_version: game.schema_version };
}

// `check` starts from a bundle of its own, from which the build removes more. With `--draft` it is any other command.
test.each(['bob', 'night-train'])('the quick start of check finds all that is wrong in %s', (name) => {
  const folder = copyFixture(name);
  write(folder, MASTER, JSON.stringify(spoilt(readJson(folder, MASTER))));
  const [quick, usual] = [[], ['--draft']].map((flags) => hatchery('check', folder, '--json', ...flags));
  expect(quick.json.findings.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['missing_reference', 'invalid_value']),
  );
  expect([quick.status, quick.json]).toEqual([1, usual.json]);
});

test('a command that never comes to its end does not pass for done', () => {
  const folder = tempFolder();
  write(folder, 'check-only.js', 'new Promise(() => {});');
  const cli = write(folder, 'cli.cjs', readFileSync(CLI));
  expect(spawnSync(process.execPath, [cli, 'check']).status).toBe(2);
});
