import type { JsonObject } from '../change/json';
import { getAt, type Path, setAt } from '../change/path';
import type { Link } from './links';
import { usesOf } from './uses';

export function isJournal(path: Path): boolean {
  return path.length === 3 && path[0] === 'quests' && path[2] === 'stages';
}

export interface StageUse extends Link {
  readonly valuePath: Path;
  /** The number that the rule names. Undefined for an effect that adds, which names no entry. */
  readonly stage: number | undefined;
}

/** Every condition and effect on a quest's stage, wherever it stands. */
export function stageUses(data: JsonObject, schemas: JsonObject, quest: string): StageUse[] {
  return usesOf(data, schemas, { collection: 'quests', id: quest })
    .filter(({ address }) => address?.form === 'quests.*.stage')
    .map((link) => {
      const rule = link.path.slice(0, -1);
      const valuePath = [...rule, 'value'];
      const value = getAt(data, valuePath);
      const namesEntry = getAt(data, [...rule, 'op']) !== 'add' && (typeof value === 'number' || value === true);
      return { ...link, valuePath, stage: namesEntry ? Number(value) : undefined };
    });
}

/** Points each rule that names entry n at `numbers[n - 1]`. Stage 0, and numbers past the journal, stay. */
export function renumberStages(
  data: JsonObject,
  schemas: JsonObject,
  quest: string,
  numbers: readonly number[],
): JsonObject {
  return stageUses(data, schemas, quest).reduce((result, { valuePath, stage = 0 }) => {
    const number = numbers[stage - 1] ?? stage;
    return number === stage ? result : setAt(result, valuePath, number);
  }, data);
}
