import { extname } from 'node:path';
import { keysOf } from '../../src-shared/change/json';
import { schemasOf } from '../../src-shared/data/draft/schemas';
import { isNameTaken } from '../../src-shared/data/record-fields';
import { exportSheet, requireCollection } from '../../src-shared/data/sheet/export';
import { type Imported, importSheet } from '../../src-shared/data/sheet/import';
import { startCollection } from '../../src-shared/data/sheet/new-collection';
import { fieldsInUse, TYPE_NAMES } from '../../src-shared/data/team-fields';
import { languagesOf } from '../../src-shared/data/translations';
import { Failure } from '../../src-shared/messages/failure';
import { phrase, translators } from '../../src-shared/messages/language';
import { hideSheet } from '../godot/hide';
import { usageFailure } from '../project/command';
import { readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { draftOf } from './draft';
import { publishedOf } from './master';
import { projectContextOf } from './project-context';

/** Gives the number of rows. */
export async function exportCollection(project: Project, collection: string, file: string): Promise<number> {
  if (extname(file).toLowerCase() === '.json')
    throw usageFailure(`${file} would be overwritten with CSV. Name a .csv file.`);
  const { value } = draftOf(project).read();
  const records = requireCollection(value, projectContextOf(project, value).schemas, collection);
  await replaceFile(file, Buffer.from(exportSheet(records)));
  hideSheet(file);
  return keysOf(records).length;
}

export async function importCollection(
  project: Project,
  collection: string,
  file: string,
  { isNew }: { isNew: boolean },
): Promise<Omit<Imported, 'data'>> {
  const { text } = decodeText(readUserFile(file));
  const { schemas } = projectContextOf(project);
  let counts: Omit<Imported, 'data'> = { added: 0, changed: 0, renumbered: [], toCheck: [] };
  await draftOf(project).add((draft) => {
    const languages = languagesOf(draft, project.languages());
    const source = { text, file, collection, languages, published: publishedOf(project).game };
    const drafted = schemasOf(draft, schemas);
    if (!isNew && !isNameTaken(draft, drafted, collection))
      throw new Failure(
        'not_found',
        phrase(
          `There is no collection "${collection}". With --new, this file starts it.`,
          `Il n’y a pas de collection « ${collection} ». Avec --new, ce fichier la crée.`,
        ),
        { refusal: true },
      );
    const { data, ...rest } = isNew ? startCollection(draft, schemas, source) : importSheet(draft, drafted, source);
    counts = rest;
    return data;
  });
  return counts;
}

/** Each field of a collection of the draft, as `top_speed: Number`. */
export function describeFields(project: Project, collection: string): string[] {
  const data = draftOf(project).read().value;
  const wording = { data, schemas: projectContextOf(project, data).schemas, t: translators.en };
  return fieldsInUse(wording, collection).map(
    ({ key, type, isList }) => `${key}: ${TYPE_NAMES[type].en}${isList ? ', a list' : ''}`,
  );
}
