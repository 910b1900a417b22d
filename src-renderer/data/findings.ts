import { useMemo } from 'react';
import type { FileLookup } from '../../src-shared/audio/faults';
import type { JsonObject } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { contextOf } from '../../src-shared/data/draft/schemas';
import type { Finding } from '../../src-shared/data/finding';
import type { ProjectContext } from '../../src-shared/data/project-context';
import { GameChecker } from '../../src-shared/problems/game-checker';
import { currentFileLookup, useFileLookup } from '../audio/catalogue';
import { useGameFindings } from '../godot/findings';
import { useMissingImages } from '../images/missing-images';
import { useDraftData, useSession } from '../project/session';
import type { Problem } from './FindingList';

const checker = new GameChecker();

const checkerFor = memoize((lookUp: FileLookup) =>
  memoize((missing: ReadonlySet<string>) =>
    memoize((published: ProjectContext) =>
      memoize((data: JsonObject) =>
        checker.check(data, contextOf(data, published), lookUp, (path) => missing.has(path)),
      ),
    ),
  ),
);

export function findingsOf(data: JsonObject): readonly Finding[] {
  return checkerFor(currentFileLookup())(useMissingImages.getState().paths)(useSession.getState().projectContext)(data);
}

/** Those of the draft, unless other data is given. */
export function useFindings(data?: JsonObject): readonly Finding[] {
  const [draft, published] = [useDraftData(), useSession(({ projectContext }) => projectContext)];
  return checkerFor(useFileLookup())(useMissingImages().paths)(published)(data ?? draft);
}

/** All that the Problems panel lists: the draft's findings, then those of the game's files. */
export function useProblems(): readonly Problem[] {
  const [ofData, ofGame] = [useFindings(), useGameFindings(({ findings }) => findings)];
  return useMemo(
    () => [...ofData, ...ofGame.map((found): Problem => ({ ...found, level: 'warning' }))],
    [ofData, ofGame],
  );
}
