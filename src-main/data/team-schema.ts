import { equal, type JsonObject } from '../../src-shared/change/json';
import { teamChecker } from '../../src-shared/data/project-context';
import { idRefusal } from '../../src-shared/data/uses';
import { Failure, messageOf } from '../../src-shared/project/failure';
import { phrase } from '../../src-shared/project/language';
import { contentWith, versionConflict } from '../project/json-file';
import type { Project } from '../project/project';
import { SCHEMA_SUFFIX } from './project-context';

function checkUsable(schema: JsonObject): void {
  try {
    teamChecker(schema);
  } catch (error) {
    const cause = messageOf(error);
    throw new Failure(
      'invalid_schema',
      phrase(`This is no usable JSON Schema: ${cause}`, `Ce schéma JSON est inutilisable : ${cause}`),
      { refusal: true },
    );
  }
}

/** Writes `NAME.schema.json`, provided that it still holds `before`. */
export function storeTeamSchema(
  project: Project,
  collection: string,
  before: JsonObject | undefined,
  schema: JsonObject,
): Promise<void> {
  const refusal = idRefusal({}, { collection, id: collection });
  if (refusal) throw refusal;
  checkUsable(schema);
  return project.exclusively('schemas', async () => {
    const file = project.fileAt(`${project.config.paths.schemas}/${collection}${SCHEMA_SUFFIX}`);
    const onDisk = file.read();
    if (!equal(onDisk?.value, before)) throw versionConflict(file.label);
    if (onDisk) await project.backups.keep(file, onDisk, 'always').catch(() => undefined);
    await file.write(contentWith(onDisk, schema), onDisk);
    project.emit({ topic: 'surroundings' });
  });
}
