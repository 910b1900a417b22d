// Synthesises the sample's sounds: npx tsx scripts/sounds.ts [FOLDER]
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { glide, hertz, hiss, struck, Tape, type Wave } from './sounds-synth';

type Instrument = (note: number) => Wave;

const pluck: Instrument = (note) =>
  struck(hertz(note), 0.4, [
    [1, 1],
    [2, 0.45],
    [3, 0.22],
    [4, 0.1],
  ]);
const marimba: Instrument = (note) =>
  struck(hertz(note), 0.28, [
    [1, 1],
    [4, 0.2],
  ]);
const bell: Instrument = (note) =>
  struck(hertz(note), 0.6, [
    [1, 1],
    [2, 0.3],
    [3.01, 0.12],
  ]);
const bass: Instrument = (note) =>
  struck(hertz(note), 0.45, [
    [1, 1],
    [2, 0.5],
    [3, 0.15],
  ]);
const wood: Instrument = (note) =>
  struck(hertz(note), 0.03, [
    [1, 1],
    [2.3, 0.5],
  ]);
const metal: Instrument = (note) =>
  struck(hertz(note), 0.16, [
    [1, 1],
    [2.76, 0.6],
    [5.4, 0.3],
  ]);

/** Each part is MIDI notes, one a step and repeated to the end: `.` is a rest, `+` joins a chord. */
function tune(step: number, steps: number, parts: readonly (readonly [Instrument, number, string])[]): Tape {
  const tape = new Tape(16_000, step * steps, true);
  for (const [instrument, level, score] of parts) {
    const cells = score.split(' ');
    for (let index = 0; index < steps; index++) {
      for (const note of cells[index % cells.length]?.split('+') ?? [])
        if (note !== '.') tape.add(index * step, 2, level, instrument(Number(note)));
    }
  }
  return tape;
}

function jingle(instrument: Instrument, gap: number, ring: number, notes: readonly number[]): Tape {
  const tape = new Tape(22_050, gap * (notes.length - 1) + ring);
  return notes.reduce((mix, note, index) => mix.add(index * gap, tape.seconds, 1, instrument(note)), tape);
}

function arch(seconds: number): Wave {
  return (time) => Math.sin((Math.PI * time) / seconds) ** 2;
}

function whoosh(seed: number, brightness: number, seconds: number): Tape {
  return new Tape(22_050, seconds).add(0, seconds, 1, hiss(seed, brightness, arch(seconds)));
}

function slide(from: number, to: number, seconds: number, grit = 0): Tape {
  const burst = hiss(from, 0.3, (time) => Math.exp(-time / 0.03));
  return new Tape(22_050, seconds).add(0, seconds, 1, glide(from, to, seconds)).add(0, seconds, grit, burst);
}

/** Two overlapping swells of noise, whose power adds up to a steady bed with no seam. */
function bed(rate: number, seconds: number, brightness: number): Tape {
  const swell: Wave = (time) => Math.sin((Math.PI * time) / seconds);
  return new Tape(rate, seconds, true)
    .add(0, seconds, 1, hiss(1, brightness, swell))
    .add(seconds / 2, seconds, 1, hiss(2, brightness, swell));
}

const music = {
  'bistro waltz': tune(0.32, 24, [
    [marimba, 1, '76 . 79 84 . 79 81 . 77 72 . 77 79 . 74 71 74 77 76 . 74 72 . .'],
    [
      pluck,
      0.25,
      '. 64+67 64+67 . 64+67 64+67 . 65+69 65+69 . 65+69 65+69 . 62+67 62+67 . 62+65 62+65 . 64+67 64+67 . 64+67 64+67',
    ],
    [bass, 0.8, '48 . . 43 . . 41 . . 45 . . 43 . . 47 . . 48 . . 43 . .'],
  ]),
  'down the cellar': tune(0.45, 16, [
    [bell, 0.6, '69 . 72 76 . 74 72 . 69 . 65 69 68 . 71 .'],
    [bass, 1, '45 . 52 . 45 . 52 . 41 . 48 . 40 . 47 .'],
  ]),
  'bob gallop': tune(0.17, 32, [
    [pluck, 0.9, '69 . 69 72 76 . 76 74 72 . 72 74 76 . 69 . 67 . 67 71 74 . 74 72 71 . 68 71 76 . . .'],
    [bass, 0.9, '45 . 52 . 45 . 52 . 45 . 52 . 45 . 52 . 43 . 50 . 43 . 50 . 40 . 47 . 40 . 44 .'],
    [wood, 0.4, '79 . 84 82'],
  ]),
  'bob at table': tune(0.36, 16, [
    [pluck, 1, '67 . 71 74 76 74 71 . 72 76 72 69 71 69 67 .'],
    [bass, 0.8, '43 . 50 . 43 . 50 . 48 . 45 . 50 . 43 .'],
    [wood, 0.25, '77 82'],
  ]),
};

const ambience = {
  'cellar drips': [0.4, 1.7, 2.1, 3.3].reduce(
    (tape, at, index) => tape.add(at, 0.12, 1.4, glide(700 + 130 * index, 1500, 0.12)),
    bed(11_025, 4, 0.05),
  ),
  'cold wind': bed(11_025, 4, 0.12).add(0.5, 3, 1.2, hiss(3, 0.3, arch(3))),
};

const sfx = {
  'whoosh 1': whoosh(1, 0.25, 0.22),
  'whoosh 2': whoosh(2, 0.4, 0.18),
  'thud 1': slide(170, 60, 0.2, 0.8),
  'thud 2': slide(210, 70, 0.18, 0.8),
  squish: slide(520, 180, 0.18, 1),
  ouch: slide(420, 240, 0.24, 0.3),
  pop: slide(300, 900, 0.1),
  deflate: slide(600, 90, 0.5, 0.2),
  step: slide(130, 90, 0.08, 1.2),
  clang: jingle(metal, 0, 0.4, [69]),
  ricochet: jingle(metal, 0.05, 0.25, [88, 93]),
  hooves: jingle(wood, 0.09, 0.1, [77, 82, 79, 77, 82, 79]),
  nope: jingle(marimba, 0.11, 0.22, [55, 51]),
  fanfare: jingle(marimba, 0.09, 0.45, [72, 76, 79, 84]),
  lament: jingle(pluck, 0.16, 0.45, [64, 62, 60, 57]),
  coins: jingle(bell, 0.07, 0.35, [88, 95]),
  'door chime': jingle(bell, 0.18, 0.5, [84, 79]),
  tick: jingle(wood, 0, 0.08, [86]),
  confirm: jingle(marimba, 0.06, 0.2, [79, 84]),
  sizzle: bed(22_050, 0.9, 0.7),
};

const folder = process.argv[2] ?? fileURLToPath(new URL('../fixtures/bob/assets/audio', import.meta.url));
for (const [kind, tapes, peak] of [
  ['music', music, 0.5],
  ['ambience', ambience, 0.2],
  ['sfx', sfx, 0.55],
] as const) {
  for (const [name, tape] of Object.entries(tapes)) {
    const path = join(folder, kind, `${name}.wav`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, tape.wav(peak));
  }
}
