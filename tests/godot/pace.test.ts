import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect } from 'vitest';
import { add, step } from '../shared/play/games';
import { godot, godotTest, runGodot } from '../support/godot';
import { ROOT, write } from '../support/project';
import { gameWith, probe } from './probe';

const line = (text, more) => ({ type: 'line', text, ...more });
const command = (name, ...args) => ({ type: 'command', name, args });
const choice = (...options) => ({ type: 'choice', options });
const ada = (text, ...tags) => line(text, { speaker: 'ada', tags });
const SCENES = {
  timed: [line('ab[pause=1000/]c[speed=10]defgh[/speed]ij', { markup: true })],
  moods: [
    ada('1'),
    ada('2', 'loud', 'happy'),
    { type: 'assign', address: 'fact.title', to: 'Queen' },
    ada('3', 'mood:happy'),
    ada('4', '../ada'),
  ],
  long: [
    line('One.'),
    ada('Two.'),
    line('[b]Three.'),
    command('wait', 60),
    line('Four.'),
    choice({ text: 'Yes', steps: [line('Five.')] }),
  ],
  parting: [
    line('One.'),
    command('wait', 60),
    command('note', 'bell'),
    step(add('fact.n')),
    line('Two.'),
    choice({ text: 'Stay' }, { text: 'Bye', tags: ['leave'], steps: [line('Bye.'), step(add('fact.n', 10))] }),
  ],
  loop: [line('Again?'), choice({ text: 'Bye', tags: ['leave'] }), { type: 'goto', scene: 'loop' }],
  naming: [line('Who?'), command('ask'), ada('Hello.'), line('Too far.')],
  tale: [...Array.from({ length: 20 }, (_, rank) => line(`${rank}: {fact.n}`)), step(add('fact.n')), line('{fact.n}')],
  fading: [command('fade', 1), line('Dark.')],
  shaking: [{ ...command('fade', 1), tags: ['not_awaited'] }, line('Meanwhile.')],
  waiting: [command('wait', 'long'), command('note', 1, 2), command('note'), command('wait', 0.2), line('Awake.')],
  shown: [
    line(
      {
        en: 'The [b]bell[/b] has been [wave]gone[/wave] for three nights, and nobody in the village sleeps. Will you look for it?',
        ar: 'اختفى [b]الجرس[/b] منذ ثلاث ليال، ولا أحد في القرية ينام. هل ستبحث عنه؟',
      },
      { speaker: 'ada', markup: true },
    ),
    choice(
      { text: { en: 'I will [i]find[/i] it.', ar: 'سوف [i]أجده[/i].' }, markup: true },
      { text: { en: 'What is in it for me?', ar: 'وماذا سأكسب؟' } },
      { text: { en: 'Not today.', ar: 'ليس اليوم.' } },
    ),
  ],
};
const GAME = {
  schema_version: 94,
  world: { open: true },
  facts: { n: { type: 'int' }, title: { type: 'string', default: 'Lady', set_by_game: true } },
  characters: { ada: { name: { en: '{fact.title} {hero}', ar: 'ليلى' }, portrait: 'res://ada.png' } },
  story_scenes: Object.fromEntries(Object.entries(SCENES).map(([id, steps]) => [id, { started_by_game: {}, steps }])),
};

let [folder, found, interrupted] = ['', {}, {}];
beforeAll(async () => {
  if (!godot) return;
  folder = await gameWith(GAME);
  write(folder, 'hatchery.json', { languages: ['en', 'ar'] });
  for (const name of ['ada.png', 'ada_happy.png'])
    copyFileSync(join(ROOT, 'fixtures/bob/sample/path_autotile_atlas.png'), join(folder, name));
  copyFileSync(join(ROOT, 'fixtures/bob/assets/audio/sfx/pop.wav'), join(folder, 'pop.wav'));
  runGodot(['--path', folder, '--import']);
  found = probe(folder, 'pace');
  interrupted = probe(folder, 'interruptions');
}, 100_000);

godotTest('the typing rests at a pause, hurries through a speed, and is heard', () => {
  expect(found).toMatchObject({ typed: [2, 2, 7, 8], letters: ['b', 'g', 'h'], is_heard: true });
});

godotTest('a tag picks the portrait, and a name shows values as far as has been read', () => {
  expect(found.moods).toEqual([
    ['Lady Sam', 'res://ada.png'],
    ['Lady Sam', 'res://ada_happy.png'],
    ['Queen Sam', 'res://ada_happy.png'],
    ['Queen Sam', 'res://ada.png'],
  ]);
});

godotTest('lines go on by themselves, and skipping runs through a wait and stops at a choice', () => {
  expect(found.auto).toEqual(['One.', 'Two.', '[b]Three.']);
  expect(found.crouched).toEqual(['One.']);
  expect(found.skipped).toEqual([['Four.', 'Yes'], false]);
});

godotTest('the backlog has the lines and the options taken, and the key that closes it does not go on', () => {
  expect(found.backlog).toEqual(['One.', 'Lady Sam: Two.', '[b]Three.', 'Four.', '› Yes', 'Five.']);
  expect(found.after_backlog).toEqual(['Five.']);
});

godotTest('ending a dialogue keeps its effects and commands, and makes no choice that is not a way out', () => {
  expect(found).toMatchObject({
    ended: [true, false, 11, ['bell'], []],
    ended_long: [false, 1],
    ended_loop: [false, 1],
  });
});

godotTest('a scene waits for its handler, unless that is freed, and not for one of an earlier game', () => {
  expect(found.awaited).toEqual([
    [[], ['Dark.']],
    [[], ['Dark.']],
    [[], []],
  ]);
});

godotTest('a handler that awaits a field gives the player’s name to the next line', () => {
  expect(found.named).toEqual(['Sir Sam', 'Hello.']);
});

godotTest('the lines of a long scene show the values that they had, also through a save', () => {
  expect(found.tale).toEqual([1, ...Array.from({ length: 20 }, (_, rank) => `${rank}: 0`), '1']);
});

godotTest('wait is built in, and a command with the wrong arguments is a failure that play gets past', () => {
  expect(found.waited).toSatisfy((milliseconds) => milliseconds >= 200 && milliseconds < 10_000);
  expect(found.failures).toEqual([expect.stringContaining('seconds'), expect.stringContaining('not 2')]);
});

godotTest('a handler that awaits something which is freed holds the story no longer', () => {
  expect(interrupted.abandoned).toEqual([[], [], ['Dark.'], [], [], ['Dark.']]);
});

godotTest('a scene goes on at once from a command that is tagged not_awaited', () => {
  expect(interrupted.not_awaited).toEqual(['Meanwhile.']);
});

godotTest('a variadic method takes any number of arguments', () => {
  expect(interrupted.variadic).toEqual([[1, 2], []]);
});

godotTest('ending a dialogue spares the scene that the game plays next, and takes its options off the screen', () => {
  expect(interrupted).toMatchObject({ played_after_end: [[], ['One.']], left: [] });
});

godotTest('skipping ends at a load, and when the window loses the key', () => {
  expect(interrupted).toMatchObject({ loaded: [false, false], unfocused: ['One.'] });
});

godotTest('under a pause menu no line goes by, and a new size or language leaves the menu its focus', () => {
  expect(interrupted.paused).toEqual([['One.'], ['Lady Sam', 'Two.']]);
  expect(interrupted.menu_focus).toEqual([true, true, true, true]);
});

godotTest('a dialogue outlives its box, its speaker and a new publishing', () => {
  expect(interrupted).toMatchObject({
    put_back: ['One.'],
    speaker_freed: [true, true, ['Lady Sam', 'Two.']],
    box_freed: ['Lady Sam', 'Two.'],
    republished: [[], ['Dark.']],
  });
});

godotTest(
  'the box and the bubble fit a tiny screen, 4K and a phone, in English and in Arabic @wide',
  () => {
    const pictures = process.env.HATCHERY_BOX_PICTURES;
    const screens = [
      [320, 180],
      [3840, 2160],
      [1080, 2340],
      [844, 390],
    ];
    const options = { window: pictures !== undefined, seconds: 200 };
    expect(probe(folder, 'screens', { screens, pictures }, options)).toMatchObject({ faults: [], seen: 56 });
  },
  200_000,
);
