import { useOptions } from './options';

const BLIPS = { place: [420, 640], remove: [360, 190], refuse: [170, 140] } as const;
/** Semitones above middle C; the gaps are rests. */
const TUNE = [
  0,
  7,
  12,
  16,
  undefined,
  14,
  12,
  7,
  -3,
  4,
  9,
  12,
  undefined,
  9,
  7,
  4,
  -7,
  0,
  9,
  12,
  undefined,
  9,
  5,
  0,
  -5,
  2,
  7,
  14,
  undefined,
  11,
  7,
  2,
];
const BEAT_MS = 420;

let context: AudioContext | undefined;
let lastBlip = 0;

function tone(from: number, to: number, seconds: number, volume: number): void {
  context ??= new AudioContext();
  if (context.state === 'suspended') void context.resume();
  const now = context.currentTime;
  const [voice, level] = [
    new OscillatorNode(context, { type: 'triangle', frequency: from }),
    new GainNode(context, { gain: 0 }),
  ];
  voice.frequency.setValueAtTime(from, now).exponentialRampToValueAtTime(to, now + seconds);
  level.gain
    .setValueAtTime(0, now)
    .linearRampToValueAtTime(volume, now + 0.01)
    .exponentialRampToValueAtTime(0.0001, now + seconds);
  voice.connect(level).connect(context.destination);
  voice.start(now);
  voice.stop(now + seconds);
}

export function blip(name: keyof typeof BLIPS): void {
  if (useOptions.getState().muted || performance.now() - lastBlip < 60) return;
  lastBlip = performance.now();
  const [from, to] = BLIPS[name];
  const pitch = 0.94 + Math.random() * 0.12;
  tone(from * pitch, to * pitch, 0.12, 0.07);
}

/** Plays build mode's loop until the function that it gives is called. */
export function startLoop(): () => void {
  let beat = 0;
  const timer = setInterval(() => {
    const note = TUNE[beat++ % TUNE.length];
    if (note !== undefined && !document.hidden) tone(261.6 * 2 ** (note / 12), 261.6 * 2 ** (note / 12), 1.3, 0.025);
  }, BEAT_MS);
  return () => clearInterval(timer);
}
