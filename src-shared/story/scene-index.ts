import { memoize } from '../change/memo';
import { LATEST_SCHEMA } from '../data/format';
import type { Game } from '../data/game';
import type { Expression } from '../data/schema/expression';
import type { Branch, Step } from '../data/schema/steps';
import type { Scene } from '../data/schema/story';
import { sceneIdOf } from '../data/values/operations';

function optionsOf(step: Step): readonly Branch[] {
  if (step.type === 'if') return step.branches ?? [];
  // On any other step, `options` is a field of the team's own.
  return ((step.type === 'choice' || step.type === 'random' || step.type === 'group') && step.options) || [];
}

/** How a scene's steps are numbered: at every depth, in reading order. */
export interface Numbering {
  readonly length: number;
  /** Of two labels with one name, the first. */
  readonly labels: ReadonlyMap<string, number>;
  /** For each step, the number that follows all that it holds. */
  readonly ends: readonly number[];
  readonly detours: readonly Extract<Step, { type: 'detour' }>[];
  readonly assignments: readonly Extract<Step, { type: 'assign' }>[];
}

export const numberingOf: (scene: Scene) => Numbering = memoize((scene: Scene) => {
  const labels = new Map<string, number>();
  const ends: number[] = [];
  const detours: Numbering['detours'][number][] = [];
  const assignments: Numbering['assignments'][number][] = [];
  const visit = (step: Step): void => {
    const index = ends.push(0) - 1;
    if (step.type === 'label' && !labels.has(step.name)) labels.set(step.name, index);
    if (step.type === 'detour') detours.push(step);
    if (step.type === 'assign') assignments.push(step);
    for (const option of optionsOf(step)) option.steps?.forEach(visit);
    ends[index] = ends.length;
  };
  scene.steps?.forEach(visit);
  return { length: ends.length, labels, ends, detours, assignments };
});

function literalOf(expression: Expression | undefined): string | undefined {
  if (typeof expression === 'string') return sceneIdOf(expression);
  return typeof expression === 'object' && 'scene' in expression ? expression.scene : undefined;
}

/** The texts that a fact is ever given, where the scenes spell each of them out. */
function textsOfFact(game: Game, address: string): string[] | undefined {
  const fact = address.startsWith('fact.') ? game.facts.get(address.slice('fact.'.length)) : undefined;
  if (fact?.type !== 'string' || fact.set_by_game || fact.computed !== undefined) return undefined;
  const assignments = [...game.story_scenes.values()].flatMap((scene) => numberingOf(scene).assignments);
  const given = [fact.default ?? '', ...assignments.filter((step) => step.address === address).map(({ to }) => to)];
  const texts = given.flatMap((expression) => literalOf(expression) ?? []);
  return texts.length === given.length ? texts : undefined;
}

/** The scenes that an expression may name. It may list too many, never too few. */
export function scenesNamedBy(game: Game, name: Expression): string[] {
  const literal = literalOf(name);
  const isObject = typeof name === 'object';
  const texts =
    literal === undefined ? (isObject && 'address' in name ? textsOfFact(game, name.address) : undefined) : [literal];
  if (texts) return [...new Set(texts)].filter((id) => game.story_scenes.has(id));
  const parts = isObject && 'op' in name && name.op === '+' ? name.args : [];
  const head = literalOf(parts[0]) ?? '';
  const tail = literalOf(parts.at(-1)) ?? '';
  return [...game.story_scenes.keys()].filter((id) => id.startsWith(head) && id.endsWith(tail));
}

/** The scenes that a detour may lead to, and so those that may have to come back. */
export function detourTargets(game: Game): Set<string> {
  const scenes = game.format.version === LATEST_SCHEMA ? [...game.story_scenes.values()] : [];
  return new Set(
    scenes
      .flatMap((scene) => numberingOf(scene).detours)
      .flatMap(({ scene, scene_named: name }) => scene ?? (name === undefined ? [] : scenesNamedBy(game, name))),
  );
}
