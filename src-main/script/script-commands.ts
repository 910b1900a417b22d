import { translators } from '../../src-shared/messages/language';
import { exportYarn } from '../../src-shared/script/yarn-export';
import { type FileProblem, fileProblemReport, problemWords } from '../../src-shared/script/yarn-files';
import { doubtWarning } from '../../src-shared/script/yarn-import';
import { draftOf } from '../data/draft';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import { replaceFile } from '../project/replace-file';
import { requireExtension, scriptContext } from './context';
import { importIntoDraft, responsesNeverShown } from './import-scripts';
import { readScriptFiles } from './script-files';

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
  const sources = { ...readScriptFiles(call.rest('paths')), replacesEdited: call.flag('replace-edited') };
  const answer = call.option('reworded');
  if (answer !== undefined && answer !== 'all' && answer !== 'none')
    throw usageFailure('--reworded takes all or none.');
  const result = await importIntoDraft(project, sources, answer === undefined ? undefined : () => answer === 'all');
  const { added, changed, started, unexpressed, kept, skipped, languages } = result;
  const created = result.created.map(({ collection, name }) => ({ collection, name }));
  const warnings = [...result.warnings, ...result.doubts.map(doubtWarning)];
  const { lines: neverShown, undecided } = responsesNeverShown(result);
  const unread = sources.unread.map(({ en }) => en);
  const files = sources.yarns.length + sources.dialogues.length - new Set(skipped.map(({ file }) => file)).size;
  const listed = (label: string, all: readonly FileProblem[]): string[] =>
    all.map((problem) => `${label}, ${problemWords(problem).en}`);
  const hasCues = sources.dialogues.length > 0;
  const ofCues = hasCues && {
    unexpressed: unexpressed.map(fileProblemReport),
    kept: kept.map(fileProblemReport),
    never_shown: neverShown.map(fileProblemReport),
    undecided_responses: undecided,
    skipped: skipped.map(fileProblemReport),
    languages,
  };
  const starts = hasCues
    ? `The game may start ${sceneCount(started.length)}.`
    : `Nothing jumps to these, so the game may start them: ${started.join(', ')}.`;
  return {
    json: {
      files,
      added,
      changed,
      created,
      started,
      warnings: warnings.map(fileProblemReport),
      ...ofCues,
      ...(unread.length > 0 && { unread }),
    },
    text: [
      ...listed('warning', warnings),
      ...created.map(({ collection, name }) => `Created ${name} in ${collection}.`),
      ...listed('differs', unexpressed),
      ...listed('never shown', neverShown),
      ...(undecided > 0 ? [`Responses not decided in time: ${undecided}. "hatchery prove" takes longer.`] : []),
      ...listed('kept', kept),
      ...(kept.length > 0 ? ['To take the files’ words for these scenes, add --replace-edited.'] : []),
      ...listed('left out', skipped),
      ...unread.map((why) => `left out, ${why}`),
      ...(languages.length > 0 ? [`Translations: ${languages.join(', ')}.`] : []),
      ...(started.length > 0 ? [starts] : []),
      `${sceneCount(added)} added and ${changed} changed, in the draft.`,
    ].join('\n'),
    ...(skipped.length > 0 && { status: 1 }),
  };
}
