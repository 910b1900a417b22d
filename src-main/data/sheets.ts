import { extname } from 'node:path';
import { keysOf } from '../../src-shared/change/json';
import { exportSheet, requireCollection } from '../../src-shared/data/sheet/export';
import { importSheet } from '../../src-shared/data/sheet/import';
import { languagesOf } from '../../src-shared/data/translations';
import { hideSheet } from '../godot/hide';
import { usageFailure } from '../project/command';
import { readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { draftOf } from './draft';
import { projectContextOf } from './project-context';

/** Gives the number of rows. */
export async function exportCollection(project: Project, collection: string, file: string): Promise<number> {
  if (extname(file).toLowerCase() === '.json')
    throw usageFailure(`${file} would be overwritten with CSV. Name a .csv file.`);
  const records = requireCollection(draftOf(project).read().value, projectContextOf(project).schemas, collection);
  await replaceFile(file, Buffer.from(exportSheet(records)));
  hideSheet(file);
  return keysOf(records).length;
}

export async function importCollection(
  project: Project,
  collection: string,
  file: string,
): Promise<{ added: number; changed: number }> {
  const { text } = decodeText(readUserFile(file));
  const { schemas } = projectContextOf(project);
  let counts = { added: 0, changed: 0 };
  await draftOf(project).update((draft) => {
    const { data, ...rest } = importSheet(draft, schemas, {
      text,
      file,
      collection,
      languages: languagesOf(draft, project.config.languages),
    });
    counts = rest;
    return data;
  });
  return counts;
}
