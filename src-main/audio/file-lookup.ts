import { join } from 'node:path';
import type { FileLookup } from '../../src-shared/audio/faults';
import { byName } from '../../src-shared/change/memo';
import { errorCode } from '../project/disk';
import type { Project } from '../project/project';
import { inspectHeader } from './inspect';
import { diskProblem } from './walk';

/** For checks that cannot wait for a scan. It reads the header of each file that it is asked about, once. */
export function lookUpOnDisk(project: Project): FileLookup {
  return byName((composed) => {
    for (const path of new Set([composed, composed.normalize('NFD')])) {
      try {
        return { path, ...inspectHeader(join(project.folder, path.slice('res://'.length)), path) };
      } catch (error) {
        if (errorCode(error) !== 'ENOENT') return { path, problem: diskProblem(path, error) };
      }
    }
    return undefined;
  });
}
