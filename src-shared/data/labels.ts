import type { JsonObject } from '../change/json';
import { getAt, type Path, setAt } from '../change/path';
import { EMPTY_CONTEXT } from './project-context';
import { surveySections } from './section-survey';
import { type ScriptNode, scriptNodes } from './steps';

interface Named {
  readonly path: Path;
  readonly name: string;
}

/** The labels of a scene at any depth, and every jump that aims at a label of that scene. */
export interface SceneLabels {
  readonly labels: readonly Named[];
  readonly jumps: readonly Named[];
}

const nodesOf = (data: JsonObject, scene: string): ScriptNode[] =>
  scriptNodes(getAt(data, ['story_scenes', scene, 'steps']), ['story_scenes', scene, 'steps']);

export function labelsIn(data: JsonObject, scene: string): Named[] {
  return nodesOf(data, scene).flatMap(({ type, value: { name }, path }) =>
    type === 'label' && typeof name === 'string' ? { path: [...path, 'name'], name } : [],
  );
}

export function labelsOfScene(data: JsonObject, scene: string): SceneLabels {
  const jumps = surveySections(data, EMPTY_CONTEXT.schemas).flatMap((section) => section.jumps);
  return {
    labels: labelsIn(data, scene),
    jumps: jumps.filter(({ owner }) => owner === scene).map(({ path, name }) => ({ path, name })),
  };
}

/** Renames the label whose name stands at `path`. Its jumps follow, unless a second label answers to them too. */
export function renameLabel(data: JsonObject, path: Path, name: string): JsonObject {
  const { labels, jumps } = labelsOfScene(data, String(path[1]));
  const isOld = (one: Named): boolean => one.name === getAt(data, path);
  const followers = labels.filter(isOld).length > 1 ? [] : jumps.filter(isOld);
  return followers.reduce((result, jump) => setAt(result, jump.path, name), setAt(data, path, name));
}
