import { asList, asObject, type Json, type JsonObject } from '../../change/json';
import { getAt, setAt } from '../../change/path';
import { readGame } from '../../data/game';
import { nameOf } from '../../data/names';
import { Failure } from '../../messages/failure';
import { phrase } from '../../messages/language';
import { compile } from '../../story/compile';
import { sceneIndex } from '../../story/parts';
import { nodesWithin } from './scene-graph';

/**
 * Makes a scene lead to another. One that just stops jumps there. One that ends on a choice gets another option, and
 * one that ends on a jump gets a choice between the two. `label` gives the words of an option that leads to a scene.
 */
export function linkScenes(data: JsonObject, from: string, to: string, label: (scene: string) => Json): JsonObject {
  const path = ['story_scenes', from, 'steps'];
  const rules = compile(readGame(data));
  const nodes = nodesWithin(rules, sceneIndex(rules, from) ?? 0);
  if (nodes.some(({ step }) => step?.kind === 'switch' && rules.scenes[step.scene]?.id === to)) return data;
  const steps = asList(getAt(data, path));
  const last = asObject(steps.at(-1));
  const jump = { type: 'goto', scene: to };
  const option = { text: label(to), steps: [jump] };
  const isSure = last.conditions === undefined;
  const ending = (step: Json): JsonObject => setAt(data, path, [...steps.slice(0, -1), step]);
  if (isSure && last.type === 'choice')
    return setAt(data, [...path, steps.length - 1, 'options'], [...asList(last.options), option]);
  if (isSure && last.type === 'goto' && typeof last.scene === 'string')
    return ending({ type: 'choice', options: [{ text: label(last.scene), steps: [last] }, option] });
  if (isSure && last.type === 'end') return ending(jump);
  const linked = setAt(data, path, [...steps, jump]);
  const after = compile(readGame(linked));
  if (
    nodesWithin(after, sceneIndex(after, from) ?? 0).some(
      ({ step }) => step?.at.length === 4 && step.at[3] === steps.length,
    )
  )
    return linked;
  throw new Failure(
    'invalid',
    phrase(
      `Every branch of “${nameOf(data, 'story_scenes', from, 'en')}” already leaves it. Write the jump in its script, in the branch where it belongs.`,
      `Chaque branche de « ${nameOf(data, 'story_scenes', from, 'fr')} » la quitte déjà. Écrivez le saut dans son script, dans la branche voulue.`,
    ),
  );
}
