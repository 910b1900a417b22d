import { statSync } from 'node:fs';
import type { MasterState } from '../../src-shared/data/api';
import { gameIn } from '../../src-shared/data/draft/format';
import { LATEST_SCHEMA, schemaVersionOf } from '../../src-shared/data/format';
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
  if (version <= LATEST_SCHEMA) return undefined;
  return phrase(
    `${label} has schema ${version}, and this Hatchery knows up to ${LATEST_SCHEMA}, so it is read-only. Update Hatchery to edit it.`,
    `${label} est au schéma ${version}, et ce Hatchery s’arrête au ${LATEST_SCHEMA} : il est en lecture seule. Mettez Hatchery à jour pour le modifier.`,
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
