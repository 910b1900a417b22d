import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { dotted } from '../../src-shared/change/path';
import type { ScriptContext } from '../../src-shared/script/read-script';
import { actorSheets, type TakeStatus, type VoiceCoverage, voiceCoverage } from '../../src-shared/voice/coverage';
import { spokenLines, withLineIds } from '../../src-shared/voice/lines';
import { draftOf } from '../data/draft';
import { hideSheet } from '../godot/hide';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import { writeFailure } from '../project/disk';
import { replaceFile } from '../project/replace-file';
import { scriptContext } from '../script/context';
import { noteNewTakes, takesOf } from './take-texts';

async function coverageOf(call: Invocation): Promise<ScriptContext & VoiceCoverage> {
  const project = call.project();
  const context = scriptContext(project, draftOf(project).read().value, call.option('language'));
  const { language, languages } = context;
  if (!/^[\w-]+$/.test(language) || (languages.length > 0 && !languages.includes(language)))
    throw usageFailure(`The game has no language "${language}".`);
  return { ...context, ...voiceCoverage(context, language, takesOf(project), await noteNewTakes(project)) };
}

export async function showCoverage(call: Invocation): Promise<Outcome> {
  const { language, lines, strays } = await coverageOf(call);
  const listed = (
    wanted: TakeStatus,
  ): { id?: string; at: string; speaker: string; text: string; recorded?: string }[] =>
    lines
      .filter(({ status }) => status === wanted)
      .map(({ id, path, speaker, text, recorded }) => ({
        ...(id && { id }),
        at: dotted(path),
        speaker,
        text,
        ...(recorded !== undefined && { recorded }),
      }));
  const [missing, rewritten, recorded] = [listed('missing'), listed('rewritten'), listed('recorded').length];
  return {
    json: { language, lines: lines.length, recorded, missing, rewritten, strays },
    text: [
      ...missing.map(({ id, at, text }) => `no take    ${id ?? `${at} (no id)`}: ${text}`),
      ...rewritten.map(({ id, text, recorded }) => `rewritten  ${id}: ${text} (recorded as: ${recorded})`),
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

export async function giveIds(call: Invocation): Promise<Outcome> {
  let changed = 0;
  await draftOf(call.project()).update((data) => {
    changed = spokenLines(data).filter(({ id }) => id === undefined).length;
    return changed > 0 ? withLineIds(data) : data;
  });
  return { json: { changed }, text: `Lines given an id, in the draft: ${changed}.` };
}
