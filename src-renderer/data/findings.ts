import type { FileLookup } from '../../src-shared/audio/faults';
import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { checkGame } from '../../src-shared/checks/check-game';
import type { Finding } from '../../src-shared/data/finding';
import type { Surroundings } from '../../src-shared/data/surroundings';
import { currentFileLookup, useFileLookup } from '../audio/catalogue';
import { useDraftData, useSurroundings } from '../project/session';

const checkerFor = memoize((lookUp: FileLookup) =>
  memoize((surroundings: Surroundings) => memoize((data: JsonObject) => checkGame(data, surroundings, lookUp))),
);

export function findingsOf(data: JsonObject, surroundings: Surroundings): readonly Finding[] {
  return checkerFor(currentFileLookup())(surroundings)(data);
}

/** Those of the draft, unless other data is given. */
export function useFindings(data?: JsonObject): readonly Finding[] {
  const draft = useDraftData();
  return checkerFor(useFileLookup())(useSurroundings())(data ?? draft);
}
