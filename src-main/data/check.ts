import type { JsonObject } from '../../src-shared/change/json';
import { contextOf } from '../../src-shared/data/draft/schemas';
import type { Finding } from '../../src-shared/data/finding';
import type { ProjectContext } from '../../src-shared/data/project-context';
import { GameChecker } from '../../src-shared/problems/game-checker';
import { lookUpOnDisk } from '../audio/file-lookup';
import { missingOnDisk } from '../godot/missing-files';
import type { Project } from '../project/project';

/** Every finding of a master or a draft, with its sounds and images looked up in the project's folder. */
export function checkOnDisk(project: Project, data: JsonObject, published: ProjectContext): readonly Finding[] {
  return new GameChecker().check(data, contextOf(data, published), lookUpOnDisk(project), missingOnDisk(project));
}
