import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { validate } from '../../src-shared/checks/validate';
import type { Finding } from '../../src-shared/data/finding';
import type { Surroundings } from '../../src-shared/data/surroundings';
import { useDraftData, useSurroundings } from '../project/session';

const validatorFor = memoize((surroundings: Surroundings) =>
  memoize((data: JsonObject) => validate(data, surroundings)),
);

export function findingsOf(data: JsonObject, surroundings: Surroundings): readonly Finding[] {
  return validatorFor(surroundings)(data);
}

export function useFindings(): readonly Finding[] {
  return findingsOf(useDraftData(), useSurroundings());
}
