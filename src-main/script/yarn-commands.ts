import { translators } from '../../src-shared/messages/language';
import { exportYarn } from '../../src-shared/script/yarn-export';
import { fileProblemReport } from '../../src-shared/script/yarn-files';
import { doubtWarning, importYarn, type YarnImport } from '../../src-shared/script/yarn-import';
import { draftOf } from '../data/draft';
import type { Invocation, Outcome } from '../project/command';
import { replaceFile } from '../project/replace-file';
import { requireExtension, scriptContext } from './context';
import { readScriptFiles } from './yarn-paths';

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
  const project = call.project();
  const files = readScriptFiles(call.rest('paths'));
  let result: Omit<YarnImport, 'data'> = { added: 0, changed: 0, created: [], started: [], warnings: [], doubts: [] };
  await draftOf(project).update((draft) => {
    const { data, ...rest } = importYarn(scriptContext(project, draft), files);
    result = rest;
    return data;
  });
  const { added, changed, started } = result;
  const created = result.created.map(({ collection, name }) => ({ collection, name }));
  const warnings = [...result.warnings, ...result.doubts.map(doubtWarning)].map(fileProblemReport);
  return {
    json: { files: files.length, added, changed, created, started, warnings },
    text: [
      ...warnings.map(({ file, line, message }) => `warning, ${file}, line ${line}: ${message}`),
      ...created.map(({ collection, name }) => `Created ${name} in ${collection}.`),
      ...(started.length > 0 ? [`Nothing jumps to these, so the game may start them: ${started.join(', ')}.`] : []),
      `${sceneCount(added)} added and ${changed} changed, in the draft.`,
    ].join('\n'),
  };
}
