import { asObject, keysOf } from '../../src-shared/change/json';
import { once } from '../../src-shared/change/memo';
import { phrase, translators } from '../../src-shared/messages/language';
import { idOfLine, isSpoken } from '../../src-shared/script/line-sources';
import { encodeId } from '../../src-shared/script/statement';
import { exportYarn } from '../../src-shared/script/yarn-export';
import { fileProblemReport, scriptRefusal } from '../../src-shared/script/yarn-files';
import { doubtWarning, importYarn, type YarnImport } from '../../src-shared/script/yarn-import';
import { draftOf } from '../data/draft';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import type { Project } from '../project/project';
import { replaceFile } from '../project/replace-file';
import { takesOf } from '../voice/take-texts';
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

/** A command cannot ask. Taking a rewording for a new line would lose its translations and its recording. */
function refuseCostlyDoubts(project: Project, doubts: YarnImport['doubts']): void {
  const recorded = once(() => new Set(takesOf(project).map(({ id }) => id)));
  const costly = doubts.filter(({ earlier }) => {
    const { text } = asObject(earlier.find(isSpoken)?.stored.value);
    return keysOf(asObject(text)).length > 1 || recorded().has(idOfLine(earlier) ?? '');
  });
  if (costly.length === 0) return;
  throw scriptRefusal(
    costly.map(({ place, earlierWords, earlier }) => {
      const id = idOfLine(earlier);
      const tag = id === undefined ? undefined : `#line:${encodeId(id)}`;
      const words = phrase(
        `This may reword “${earlierWords}”, which is translated or recorded. ${tag ? `If so, end it with ${tag}. Or answer` : 'Answer'} for every such line with --reworded all or --reworded none, or import in the studio, which asks.`,
        `Ceci reformule peut-être « ${earlierWords} », qui est traduite ou enregistrée. ${tag ? `Si oui, terminez la ligne par ${tag}. Ou répondez` : 'Répondez'} pour toutes ces lignes par --reworded all ou --reworded none, ou importez dans le studio, qui pose la question.`,
      );
      return { ...place, words };
    }),
  );
}

export async function importScripts(call: Invocation): Promise<Outcome> {
  const project = call.project();
  const files = readScriptFiles(call.rest('paths'));
  let result: Omit<YarnImport, 'data'> = { added: 0, changed: 0, created: [], started: [], warnings: [], doubts: [] };
  const answer = call.option('reworded');
  if (answer !== undefined && answer !== 'all' && answer !== 'none')
    throw usageFailure('--reworded takes all or none.');
  await draftOf(project).add((draft) => {
    const context = scriptContext(project, draft);
    const unasked = importYarn(context, files);
    if (answer === undefined) refuseCostlyDoubts(project, unasked.doubts);
    const lines = new Set(unasked.doubts.map(({ line }) => line));
    const { data, ...rest } = answer === 'all' ? importYarn(context, files, lines) : unasked;
    result = answer === undefined ? rest : { ...rest, doubts: [] };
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
