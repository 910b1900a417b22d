import { Batch } from '../change/batch';
import { asObject, entriesOf, type JsonObject, withKey } from '../change/json';
import type { Path } from '../change/path';
import { type Format, formatOf } from '../data/format';
import { textIn } from '../data/names';
import { LineIds } from '../script/read-script';
import { type TreeNode, treeOf } from '../script/tree';

/** A line of dialogue, for an actor. */
export interface SpokenLine {
  readonly scene: string;
  readonly path: Path;
  readonly step: JsonObject;
  readonly id: string | undefined;
  /** Empty for none. */
  readonly speaker: string;
  /** The line or the player's answer that comes before it. */
  readonly cue: JsonObject | undefined;
}

export function spokenLinesOf(scene: string, record: JsonObject, format: Format): SpokenLine[] {
  const lines: SpokenLine[] = [];
  const visit = (nodes: readonly TreeNode[], before: JsonObject | undefined): void => {
    let cue = before;
    for (const { value, children, path = [] } of nodes) {
      const step = asObject(value);
      if (step.type === 'line') {
        const [id, speaker = ''] = [step.id, step.speaker].map((word) => (typeof word === 'string' ? word : undefined));
        lines.push({ scene, path: ['story_scenes', scene, 'steps', ...path], step, id, speaker, cue });
        cue = step;
      }
      for (const option of children) visit(option.children, step.type === 'choice' ? asObject(option.value) : cue);
    }
  };
  visit(treeOf(record.steps, format), undefined);
  return lines;
}

export function spokenLines(data: JsonObject): SpokenLine[] {
  const format = formatOf(data);
  return entriesOf(asObject(data.story_scenes)).flatMap(([id, scene]) => spokenLinesOf(id, asObject(scene), format));
}

/** The game with an id on every line, for its recording to be named after. */
export function withLineIds(data: JsonObject): JsonObject {
  const [batch, ids] = [new Batch(data), new LineIds(data)];
  for (const { scene, path, step, id } of spokenLines(data))
    if (id === undefined) batch.set(path, withKey(step, 'id', ids.next(scene, textIn(step.text, '')), 1));
  return batch.result();
}
