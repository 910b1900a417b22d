import { translators } from '../../src-shared/messages/language';
import { problemReport } from '../../src-shared/script/problem';
import { exportYarn } from '../../src-shared/script/yarn-export';
import { doubtWarning, importYarn, type YarnImport } from '../../src-shared/script/yarn-import';
import { draftOf } from '../data/draft';
import type { Invocation, Outcome } from '../project/command';
import { readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';
import { replaceFile } from '../project/replace-file';
import { requireExtension, scriptContext } from './context';

const sceneCount = (count: number): string => translators.en.count(count, ['scene', 'scenes'], ['', '']);

export async function exportScripts(call: Invocation): Promise<Outcome> {
  const [project, file] = [call.project(), call.argument('file')];
  requireExtension(file, '.yarn');
  const context = scriptContext(project, draftOf(project).read().value, call.option('language'));
  const { text, scenes } = exportYarn(context, call.option('scene'));
  await replaceFile(file, Buffer.from(text));
  return { json: { scenes }, text: `Wrote ${sceneCount(scenes)} to ${file}.` };
}

export async function importScripts(call: Invocation): Promise<Outcome> {
  const [project, file] = [call.project(), call.argument('file')];
  const { text } = decodeText(readUserFile(file));
  let result: Omit<YarnImport, 'data'> = { added: 0, changed: 0, created: [], warnings: [], doubts: [] };
  await draftOf(project).update((draft) => {
    const { data, ...rest } = importYarn(scriptContext(project, draft), text, file);
    result = rest;
    return data;
  });
  const { added, changed } = result;
  const created = result.created.map(({ collection, name }) => ({ collection, name }));
  const warnings = [...result.warnings, ...result.doubts.map(doubtWarning)].map(problemReport);
  return {
    json: { added, changed, created, warnings },
    text: [
      ...warnings.map(({ line, message }) => `warning, line ${line}: ${message}`),
      ...created.map(({ collection, name }) => `Created ${name} in ${collection}.`),
      `${sceneCount(added)} added and ${changed} changed, in the draft.`,
    ].join('\n'),
  };
}
