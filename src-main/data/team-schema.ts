import { asObject, entriesOf, equal, type JsonObject, own } from '../../src-shared/change/json';
import { draftedSchemas, schemaRefusal, schemasOf } from '../../src-shared/data/draft/schemas';
import { idRefusal } from '../../src-shared/data/uses';
import { contentWith, type JsonFile } from '../project/json-file';
import type { Project } from '../project/project';
import type { FileWrite } from '../project/replace-files';
import { versionConflict } from '../project/tracked-file';
import { SCHEMA_SUFFIX } from './project-context';

function schemaFile(project: Project, collection: string): JsonFile {
  return project.fileAt(`${project.config.paths.schemas}/${collection}${SCHEMA_SUFFIX}`);
}

/** The writes that publish the schemas which `data` drafts. */
export function schemaWrites(project: Project, data: JsonObject, published: JsonObject): FileWrite[] {
  return entriesOf(draftedSchemas(data)).map(([name, entry]) => {
    const refusal = schemaRefusal(name, asObject(entry).schema);
    if (refusal) throw refusal;
    const file = schemaFile(project, name);
    const expected = file.read();
    // The file has just changed, or was left out of `published` as unusable. Either way the draft knows nothing of it.
    if (expected && !equal(expected.value, own(published, name)))
      throw schemaRefusal(name, expected.value) ?? versionConflict(file.label);
    return { file, content: contentWith(expected, asObject(own(schemasOf(data, published), name))), expected };
  });
}

/** Writes `NAME.schema.json` at once, with no draft, provided that it still holds `before`. */
export function storeTeamSchema(
  project: Project,
  collection: string,
  before: JsonObject | undefined,
  schema: JsonObject,
): Promise<void> {
  const refusal = idRefusal({}, { collection, id: collection }) ?? schemaRefusal(collection, schema);
  if (refusal) throw refusal;
  return project.exclusively('schemas', async () => {
    const file = schemaFile(project, collection);
    const onDisk = file.read();
    if (!equal(onDisk?.value, before)) throw versionConflict(file.label);
    if (onDisk) await project.backups.keep(file, onDisk, 'always').catch(() => undefined);
    await file.write(contentWith(onDisk, schema), onDisk);
    project.emit({ topic: 'surroundings' });
  });
}
