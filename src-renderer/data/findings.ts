import type { FileLookup } from '../../src-shared/audio/faults';
import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { checkGame } from '../../src-shared/checks/check-game';
import type { Finding } from '../../src-shared/data/finding';
import type { ProjectContext } from '../../src-shared/data/project-context';
import { currentFileLookup, useFileLookup } from '../audio/catalogue';
import { useMissingImages } from '../images/missing-images';
import { useDraftData, useProjectContext } from '../project/session';

const checkerFor = memoize((lookUp: FileLookup) =>
  memoize((missing: ReadonlySet<string>) =>
    memoize((projectContext: ProjectContext) =>
      memoize((data: JsonObject) => checkGame(data, projectContext, lookUp, (path) => missing.has(path))),
    ),
  ),
);

export function findingsOf(data: JsonObject, projectContext: ProjectContext): readonly Finding[] {
  return checkerFor(currentFileLookup())(useMissingImages.getState().paths)(projectContext)(data);
}

/** Those of the draft, unless other data is given. */
export function useFindings(data?: JsonObject): readonly Finding[] {
  const draft = useDraftData();
  return checkerFor(useFileLookup())(useMissingImages().paths)(useProjectContext())(data ?? draft);
}
