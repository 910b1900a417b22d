import { asList, asObject, entriesOf, isObject, type Json, type JsonObject } from '../change/json';
import { getAt, type Path, setAt } from '../change/path';
import { BASE_SCHEMA, formatOf } from './format';

interface Named {
  readonly path: Path;
  readonly name: string;
}

/** The labels of a scene at any depth, and every jump that aims at a label of that scene. */
export interface SceneLabels {
  readonly labels: readonly Named[];
  readonly jumps: readonly Named[];
}

export function labelsOfScene(data: JsonObject, scene: string): SceneLabels {
  const [labels, jumps]: [Named[], Named[]] = [[], []];
  const jumpsAcrossScenes = formatOf(data).version > BASE_SCHEMA;
  const note = (list: Named[], holder: JsonObject, path: Path, key: string): void => {
    const name = holder[key];
    if (typeof name === 'string') list.push({ path: [...path, key], name });
  };
  const walk = (body: Json | undefined, path: Path, within: string): void => {
    for (const [index, step] of asList(asObject(body).steps).entries()) {
      if (!isObject(step)) continue;
      const at = [...path, 'steps', index];
      if (step.type === 'label' && within === scene) note(labels, step, at, 'name');
      if (step.type === 'goto' && ((jumpsAcrossScenes && step.scene) || within) === scene)
        note(jumps, step, at, 'label');
      for (const key of ['options', 'branches']) {
        for (const [rank, part] of asList(step[key]).entries()) {
          if (within === scene) note(jumps, asObject(part), [...at, key, rank], 'goto');
          walk(part, [...at, key, rank], within);
        }
      }
    }
  };
  for (const [id, record] of entriesOf(asObject(data.story_scenes)))
    if (id === scene || jumpsAcrossScenes) walk(record, ['story_scenes', id], id);
  return { labels, jumps };
}

/** Renames the label whose name stands at `path`. Its jumps follow, unless a second label answers to them too. */
export function renameLabel(data: JsonObject, path: Path, name: string): JsonObject {
  const { labels, jumps } = labelsOfScene(data, String(path[1]));
  const isOld = (one: Named): boolean => one.name === getAt(data, path);
  const followers = labels.filter(isOld).length > 1 ? [] : jumps.filter(isOld);
  return followers.reduce((result, jump) => setAt(result, jump.path, name), setAt(data, path, name));
}
