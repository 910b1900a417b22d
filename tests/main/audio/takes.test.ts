import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { OGG, wav } from '../../shared/audio/files';
import { hatchery, projectWith, read, write } from '../../support/project';

const IDS = ['a', 'b', 'c', 'd', 'e'];

function game() {
  const folder = projectWith({
    schema_version: 93,
    characters: { ada: { name: 'Ada' }, tom: { name: 'Tom' } },
    story_scenes: {
      talk: { steps: IDS.map((id) => ({ type: 'line', id, speaker: id === 'b' ? 'tom' : 'ada', text: `Say ${id}.` })) },
    },
  });
  const take = (name, bytes) => write(folder, `assets/audio/voice/en/${name}`, bytes);
  const set = (rank, field, value) =>
    hatchery('set', folder, `story_scenes.talk.steps.${rank}.${field}`, JSON.stringify(value));
  return { folder, take, set, coverage: () => hatchery('voice', 'coverage', folder, '--json').json };
}

test('a take gets the verdicts of a clip, and a second file for its line is told', () => {
  const { folder, take, coverage } = game();
  take('a.wav', '');
  take('b.wav', wav({ level: 0 }));
  take('c.ogg', OGG);
  take('c.wav', wav());
  take('d.flac', 'fLaC');
  take('e.wav', wav({ level: 99 }));
  const { recorded, faulty } = coverage();
  expect([recorded, ...faulty.map(({ id, code }) => `${id} ${code}`)]).toEqual([
    1,
    'a unreadable',
    'b silent',
    'c two_takes',
    'd unsupported_format',
  ]);
  expect(hatchery('check', folder).stdout.match(/faulty_take/g)).toHaveLength(4);
});

test('a take is outdated if it is another speaker’s, or says what an earlier sheet or publishing said', () => {
  const { folder, take, set, coverage } = game();
  take('a.wav', wav({ level: 91 }));
  take('c.wav', wav({ level: 92 }));
  expect(coverage().recorded).toBe(2);
  take('b.wav', wav({ level: 91 }));
  set(2, 'speaker', 'tom');
  take('e.wav', wav({ level: 94 }));
  utimesSync(join(folder, 'assets/audio/voice/en/e.wav'), 1, 1);
  set(4, 'text', 'Say more.');
  hatchery('voice', 'export', folder, join(folder, 'sheets'));
  expect(read(folder, 'sheets/tom.en.csv')).toMatch(/speaker\r?\n.*Say b\..*,Tom/s);
  set(3, 'text', 'Say else.');
  take('d.wav', wav({ level: 93 }));
  const outdated = () => coverage().rewritten.map(({ id, recorded, recorded_by }) => [id, recorded, recorded_by]);
  expect(outdated()).toEqual([
    ['b', 'Say a.', 'ada'],
    ['c', 'Say c.', 'ada'],
    ['d', 'Say d.', undefined],
    ['e', 'Say e.', undefined],
  ]);
  expect(hatchery('check', folder, '--draft').stdout.match(/outdated_take/g)).toHaveLength(4);
  hatchery('voice', 'accept', folder, 'c');
  rmSync(join(folder, 'assets/audio/voice/en/b.wav'));
  take('d.wav', wav({ level: 95 }));
  take('e.wav', wav({ level: 96 }));
  expect(outdated()).toEqual([]);
});

test('a take is still its speaker’s once their id is renamed', () => {
  const { folder, take, coverage } = game();
  take('a.wav', wav({ level: 91 }));
  expect(coverage().recorded).toBe(1);
  expect(hatchery('rename', folder, 'characters:ada', 'eve').status).toBe(0);
  expect(coverage().recorded).toBe(1);
  expect(hatchery('check', folder, '--draft').stdout).not.toContain('outdated_take');
});

test('a take that nobody has looked at is outdated by a publishing of other words', () => {
  const { folder, take, set, coverage } = game();
  take('a.wav', wav({ level: 91 }));
  set(0, 'text', 'Say else.');
  hatchery('publish', folder);
  expect(coverage().rewritten.map(({ recorded }) => recorded)).toEqual(['Say a.']);
});

test('a take that may come from either of two sheets is to be listened to, and a retake is not', () => {
  const { folder, take, set, coverage } = game();
  const handOut = () => hatchery('voice', 'export', folder, join(folder, 'sheets'));
  take('c.wav', wav({ level: 92 }));
  handOut();
  set(0, 'text', 'Say else.');
  set(2, 'text', 'Say more.');
  handOut();
  take('a.wav', wav({ level: 91 }));
  take('b.wav', wav({ level: 93 }));
  take('c.wav', wav({ level: 94 }));
  expect(coverage()).toMatchObject({ recorded: 2, rewritten: [{ id: 'a', recorded: 'Say a.', unsure: true }] });
  expect(hatchery('check', folder, '--draft').stdout).toContain('may say “Say a.”');
  set(0, 'text', 'Say a.');
  expect(coverage().rewritten).toMatchObject([{ id: 'a', recorded: 'Say else.', unsure: true }]);
  hatchery('voice', 'accept', folder, 'a');
  expect(coverage().recorded).toBe(3);
});
