import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { dotted } from '../../src-shared/change/path';
import type { ScriptContext } from '../../src-shared/script/read-script';
import { actorSheets, type TakeStatus, type VoiceCoverage, voiceCoverage } from '../../src-shared/voice/coverage';
import { spokenLines, withLineIds } from '../../src-shared/voice/lines';
import { lookUpOnDisk } from '../audio/file-lookup';
import { draftOf } from '../data/draft';
import { projectContextOf } from '../data/project-context';
import { hideSheet } from '../godot/hide';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import { writeFailure } from '../project/disk';
import { replaceFile } from '../project/replace-file';
import { scriptContext } from '../script/context';
import { acceptTakes, noteNewTakes, noteSheet } from './take-texts';

async function coverageOf(call: Invocation): Promise<ScriptContext & VoiceCoverage> {
  const project = call.project();
  const context = scriptContext(project, draftOf(project).read().value, call.option('language'));
  const { language, languages } = context;
  if (!/^[\w-]+$/.test(language) || (languages.length > 0 && !languages.includes(language)))
    throw usageFailure(`The game has no language "${language}".`);
  await noteNewTakes(project);
  return { ...context, ...voiceCoverage(context, language, projectContextOf(project), lookUpOnDisk(project)) };
}

export async function showCoverage(call: Invocation): Promise<Outcome> {
  const { language, lines, strays } = await coverageOf(call);
  const listed = (
    wanted: TakeStatus,
  ): {
    id?: string;
    at: string;
    speaker: string;
    text: string;
    recorded?: string;
    recorded_by?: string;
    unsure?: boolean;
    message?: string;
  }[] =>
    lines
      .filter(({ status }) => status === wanted)
      .map(({ id, path, speaker, text, recorded, fault }) => ({
        ...(id && { id }),
        at: dotted(path),
        speaker,
        text,
        ...(recorded && { recorded: recorded.text }),
        ...(recorded?.speaker !== undefined && recorded.speaker !== speaker && { recorded_by: recorded.speaker }),
        ...(recorded?.unsure && { unsure: true }),
        ...(fault && { code: fault.code, message: fault.words.en }),
      }));
  const [missing, rewritten, recorded] = [listed('missing'), listed('rewritten'), listed('recorded').length];
  const faulty = listed('faulty');
  return {
    json: { language, lines: lines.length, recorded, missing, rewritten, faulty, strays },
    text: [
      ...missing.map(({ id, at, text }) => `no take    ${id ?? `${at} (no id)`}: ${text}`),
      ...rewritten.map(
        ({ id, text, recorded, recorded_by: by, unsure }) =>
          `rewritten  ${id}: ${text} (${unsure ? 'perhaps ' : ''}recorded${by === undefined ? '' : ` by ${by || 'the narrator'}`} as: ${recorded})`,
      ),
      ...faulty.map(({ message }) => `faulty     ${message}`),
      ...strays.map((path) => `no line    ${path}`),
      `${recorded} of ${lines.length} lines are recorded in ${language}.`,
    ].join('\n'),
  };
}

export async function exportSheets(call: Invocation): Promise<Outcome> {
  const [folder, coverage] = [call.argument('folder'), await coverageOf(call)];
  const sheets = actorSheets(coverage, coverage.language, coverage.lines);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw writeFailure(folder, error);
  }
  for (const sheet of sheets) await replaceFile(join(folder, sheet.file), Buffer.from(sheet.csv()));
  for (const sheet of sheets) hideSheet(join(folder, sheet.file));
  await noteSheet(
    call.project(),
    coverage.language,
    coverage.lines.flatMap(({ id }) => id ?? []),
  );
  const unnamed = coverage.lines.filter(({ id }) => id === undefined).length;
  return {
    json: {
      sheets: sheets.map(({ speaker, file, lines }) => ({ speaker, file, lines: lines.length })),
      without_id: unnamed,
    },
    text: [
      `Wrote a sheet for each of ${sheets.length} speakers to ${folder}.`,
      ...(unnamed > 0 ? [`${unnamed} lines have no id, and so no file name: run "hatchery voice ids" first.`] : []),
    ].join('\n'),
  };
}

export async function accept(call: Invocation): Promise<Outcome> {
  const [id, { language, lines }] = [call.argument('line'), await coverageOf(call)];
  if (!lines.some((line) => line.id === id && line.take))
    throw usageFailure(`No line "${id}" has a take in ${language}.`);
  await acceptTakes(call.project(), language, [id]);
  return {
    json: { language, id },
    text: `The take of ${id} in ${language} now stands for the line as the draft has it.`,
  };
}

export async function giveIds(call: Invocation): Promise<Outcome> {
  let changed = 0;
  await draftOf(call.project()).update((data) => {
    changed = spokenLines(data).filter(({ id }) => id === undefined).length;
    return changed > 0 ? withLineIds(data) : data;
  });
  return { json: { changed }, text: `Lines given an id, in the draft: ${changed}.` };
}
