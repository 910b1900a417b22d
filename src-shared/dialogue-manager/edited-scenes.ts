import { Batch } from '../change/batch';
import { hashOf } from '../change/hash';
import {
  canonical,
  type Entry,
  entriesOf,
  isList,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
} from '../change/json';
import { getAt } from '../change/path';
import { textIn } from '../data/names';
import { phrase } from '../messages/language';
import type { FileProblem } from '../script/yarn-files';
import type { SourceLine } from './outline';

/** A scene that was edited here since its import, and so stays as it is. */
export interface KeptScene extends FileProblem {
  readonly scene: string;
}

const digestOf = (value: Json): string => hashOf(canonical(value)).toString(36);

function sourceOf(lines: readonly SourceLine[]): Json {
  return lines
    .filter(({ kind }) => kind !== 'blank')
    .map(({ text, chance, notes, children }) => [
      text,
      chance ? [chance.weight, chance.condition ?? ''] : null,
      [...notes],
      sourceOf(children),
    ]);
}

/** What a scene's steps say, less what an import carries over: line ids, translations and the names of scenes. */
function stepsDigest(data: JsonObject, scene: string, language: string): string {
  const plain = (value: Json): Json => {
    if (isList(value)) return value.map(plain);
    if (!isObject(value)) return value;
    return objectOf(
      entriesOf(value).flatMap(([key, member]): Entry[] => {
        if (key === 'text') return [[key, textIn(member, language)]];
        const cue = key === 'scene' ? getAt(data, ['story_scenes', String(member), 'headers', 'cue']) : undefined;
        return key === 'id' ? [] : [[key, cue ?? plain(member)]];
      }),
    );
  };
  return digestOf(plain(getAt(data, ['story_scenes', scene, 'steps']) ?? []));
}

const stampPath = (scene: string): string[] => ['story_scenes', scene, 'headers', 'imported'];

/** A digest of the cue, then one of the steps that it gave. Empty for a scene that has none. */
export function stampOf(data: JsonObject, scene: string): string {
  return String(getAt(data, stampPath(scene)) ?? '');
}

/** `imported`, with a stamp on each scene of these cues. Those that were edited here are put back, unless `mayReplace`. */
export function keepEditedScenes(
  { data: before, language }: { readonly data: JsonObject; readonly language: string },
  imported: JsonObject,
  cues: readonly (Omit<KeptScene, 'words'> & { readonly body: readonly SourceLine[] })[],
  mayReplace: boolean,
): { data: JsonObject; kept: KeptScene[] } {
  const batch = new Batch(imported);
  const kept: KeptScene[] = [];
  for (const { file, line, scene, body } of cues) {
    const [source, steps] = [digestOf(sourceOf(body)), stepsDigest(imported, scene, language)];
    const stamp = stampOf(before, scene);
    const [lastSource, lastSteps] = stamp.split('-');
    if (mayReplace || !stamp || [lastSteps, steps].includes(stepsDigest(before, scene, language))) {
      if (stamp !== `${source}-${steps}`) batch.set(stampPath(scene), `${source}-${steps}`);
      continue;
    }
    const path = ['story_scenes', scene, 'steps'];
    batch.set(path, getAt(before, path));
    const words =
      source === lastSource
        ? phrase(`${scene} was edited in Hatchery.`, `${scene} a été modifiée dans Hatchery.`)
        : phrase(
            `${scene} was edited both in Hatchery and in this file, whose changes to it are left out.`,
            `${scene} a été modifiée dans Hatchery et dans ce fichier, dont les changements sont laissés de côté.`,
          );
    kept.push({ file, line, scene, words });
  }
  return { data: batch.result(), kept };
}
