import { isDeepStrictEqual } from 'node:util';
import { dotted } from '../../src-shared/change/path';
import { playThrough } from '../../src-shared/play/playthrough';
import { playReport } from '../../src-shared/play/report';
import type { Rules } from '../../src-shared/story/rules';
import type { Replay } from './replay';

type Step = Replay['straight'][number];

/** The paths of the commands at which the studio waits. The addon waits at all of them. */
export function pausesOf({ scenes }: Rules): string[] {
  return scenes.flatMap(({ steps }) => steps.flatMap(({ does, at }) => (does === 'pause' ? dotted(at) : [])));
}

/** What an addon from before schema 94 reports of these steps. */
export function withoutTags(steps: readonly Step[]): Step[] {
  const untagged = (parts: unknown): unknown =>
    Array.isArray(parts) ? parts.map(({ tags: _, ...rest }: Step) => rest) : parts;
  return steps.map((step) =>
    step.stopped ? step : { ...step, said: untagged(step.said), options: untagged(step.options) },
  );
}

/** What the studio says of the start and of each action, in the shape that the addon reports. */
export function studioSteps(rules: Rules, actions: readonly string[], language: string): Step[] {
  const { moments, refused } = playThrough(rules, actions);
  const steps = moments.map((moment) => {
    if (moment.runaway) return { stopped: 'runaway' };
    const { refused: _, ...report } = playReport({ rules, moments: [moment], refused: undefined }, language);
    return report;
  });
  // Godot reads every number as a float, so an argument past 2^53 is compared as one.
  const asFloat = (_: string, value: unknown): unknown => (typeof value === 'bigint' ? Number(value) : value);
  return JSON.parse(JSON.stringify(refused === undefined ? steps : [...steps, { stopped: 'refused' }], asFloat));
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function firstDifference(studio: unknown, godot: unknown, path: readonly string[]): string | undefined {
  if (isDeepStrictEqual(studio, godot)) return undefined;
  if (isContainer(studio) && isContainer(godot)) {
    for (const key of Object.keys({ ...studio, ...godot })) {
      const found = firstDifference(studio[key], godot[key], [...path, key]);
      if (found) return found;
    }
  }
  const shown = (value: unknown): string => JSON.stringify(value)?.slice(0, 200) ?? 'nothing';
  return `${path.join('.')} is ${shown(studio)} in the studio, and ${shown(godot)} in Godot`;
}

/** Where the addon first parts from the studio; undefined if it never does. */
export function disagreement(
  expected: readonly Step[],
  replay: Replay,
  actions: readonly string[],
): string | undefined {
  // Actions are a set: the two sides sort letters past U+FFFF differently.
  const comparable = ({ stopped = 'no', available, ...rest }: Step = {}): Step => ({
    stopped,
    ...rest,
    available: Array.isArray(available) ? available.toSorted() : available,
  });
  for (const [steps, how] of [
    [replay.straight, ''],
    [replay.restored, ', across a save'],
  ] as const) {
    for (const [index, step] of expected.entries()) {
      const found = firstDifference(comparable(step), comparable(steps[index]), []);
      if (found)
        return `${index === 0 ? 'At the start' : `After action ${index - 1}, "${actions[index - 1]}"`}${how}: ${found}.`;
    }
  }
  return undefined;
}
