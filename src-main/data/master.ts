import { statSync } from 'node:fs';
import type { MasterState } from '../../src-shared/data/api';
import { SCHEMA_VERSION } from '../../src-shared/data/collections';
import { gameIn } from '../../src-shared/data/draft/format';
import { schemaVersionOf } from '../../src-shared/data/stored';
import { type Phrase, phrase } from '../../src-shared/project/language';
import type { Content } from '../project/json-file';
import type { Project } from '../project/project';

export function masterContent(project: Project): Content {
  const content = project.read('master');
  if (!content) throw project.missingMaster();
  return content;
}

/** Why a file may only be read, where a later Hatchery wrote it. */
export function laterSchema({ value }: Content, label: string): Phrase | undefined {
  const version = schemaVersionOf(value);
  if (version <= SCHEMA_VERSION) return undefined;
  return phrase(
    `${label} has schema ${version}, and this Hatchery knows up to ${SCHEMA_VERSION}, so it is read-only. Update Hatchery to edit it.`,
    `${label} est au schéma ${version}, et ce Hatchery s’arrête au ${SCHEMA_VERSION} : il est en lecture seule. Mettez Hatchery à jour pour le modifier.`,
  );
}

export function masterOf(project: Project): MasterState {
  const content = masterContent(project);
  return {
    data: gameIn(content.value),
    version: content.version,
    publishedAt: statSync(project.path('master')).mtimeMs,
    locked: laterSchema(content, project.config.paths.master),
  };
}
