import { join, relative, sep } from 'node:path';
import { asObject, own } from '../../src-shared/change/json';
import type { DialogueOffer } from '../../src-shared/dialogue-manager/api';
import { type DialogueImport, importDialogue } from '../../src-shared/dialogue-manager/import';
import { type Phrase, translators } from '../../src-shared/messages/language';
import type { ScriptContext } from '../../src-shared/script/read-script';
import { type FileProblem, problemWords, ScriptRefusal } from '../../src-shared/script/yarn-files';
import { Project } from '../project/project';
import type { AdoptSection } from '../tables/adopt-section';
import { textAt } from '../tables/godot-files';
import { knownIn } from '../tables/offer';
import { scriptContext } from './context';
import { unlessUnread } from './godot-game';
import { importIntoDraft, responsesNeverShown } from './import-scripts';
import { readSources, type ScriptSources, scriptsOfGame } from './script-files';

interface Trial {
  readonly sources: ScriptSources;
  readonly context: ScriptContext;
  /** Undefined where no file can be imported. */
  readonly result: DialogueImport | undefined;
  readonly skipped: readonly FileProblem[];
}

/** Imports a game's dialogue in memory. A mistake in Yarn's files leaves out all of them, and no other. */
function tryImport(project: Project, replacesEdited = false): Trial {
  const { folder } = project;
  const unread: Phrase[] = [];
  const files = scriptsOfGame(folder).flatMap((path) =>
    unlessUnread(unread, () => (textAt(folder, path) === '' ? [] : [path])),
  );
  const all = readSources(
    folder,
    files.map((path) => join(folder, path)),
    (file) => relative(folder, file).split(sep).join('/'),
    unread,
  );
  const context = scriptContext(project, knownIn(project).game);
  let skipped: readonly FileProblem[] = [];
  for (const sources of all.yarns.length > 0 ? [all, { ...all, yarns: [] }] : [all]) {
    if (sources.dialogues.length + sources.yarns.length === 0) break;
    const ofYarn = skipped.filter(({ file }) => all.yarns.some(({ name }) => name === file));
    try {
      const result = importDialogue(context, { ...sources, replacesEdited });
      return { sources, context, result, skipped: [...ofYarn, ...result.skipped] };
    } catch (error) {
      if (!(error instanceof ScriptRefusal)) throw error;
      skipped = [...ofYarn, ...error.problems];
    }
  }
  return { sources: { ...all, dialogues: [], yarns: [] }, context, result: undefined, skipped };
}

function summaryOf({ sources, context, result, skipped }: Trial): Omit<DialogueOffer, 'neverShown'> {
  const wrong = new Set(skipped.map(({ file }) => file));
  const spoken = result?.spoken() ?? [];
  const kept = result?.kept.map(problemWords) ?? [];
  return {
    dialogues: sources.dialogues.filter(({ name }) => !wrong.has(name)).length,
    yarns: sources.yarns.length,
    lines: spoken.length,
    added: result?.added ?? 0,
    changed: result?.changed ?? 0,
    kept,
    isMerge:
      kept.length > 0 ||
      spoken.some(({ path }) => own(asObject(context.data.story_scenes), String(path[1])) !== undefined),
    unexpressed: result?.unexpressed.map(problemWords) ?? [],
    warnings: result?.warnings.map(problemWords) ?? [],
    doubts: result?.doubts.map(({ line, words, earlierWords, place }) => ({ line, words, earlierWords, place })) ?? [],
    unread: [...sources.unread, ...skipped.map(problemWords)],
  };
}

export function dialogueOfferIn(folder: string, replacesEdited: boolean): DialogueOffer {
  const trial = tryImport(Project.at(folder, { readOnly: true }), replacesEdited);
  const neverShown = trial.result ? responsesNeverShown(trial.result).lines.map(problemWords) : [];
  return { ...summaryOf(trial), neverShown };
}

export async function takeDialogueOf(
  project: Project,
  reworded: readonly number[],
  replacesEdited: boolean,
): Promise<void> {
  await importIntoDraft(project, { ...tryImport(project).sources, replacesEdited }, (line) => reworded.includes(line));
}

/** `hatchery adopt` only names the dialogue, which goes to the draft and so is a change to review. */
export function dialogueSection(folder: string): AdoptSection {
  const { dialogues, yarns, lines, added, changed, unread } = summaryOf(
    tryImport(Project.at(folder, { readOnly: true })),
  );
  const { count } = translators.en;
  const files = Object.entries({ '.dialogue': dialogues, '.yarn': yarns })
    .filter(([, number]) => number > 0)
    .map(([kind, number]) => count(number, [`${kind} file`, `${kind} files`], ['', '']));
  const path = /^[\w./:\\-]+$/.test(folder) ? folder : `"${folder}"`;
  const said = `Dialogue: ${count(lines, ['line', 'lines'], ['', ''])} in ${files.join(' and ')}.`;
  const advice =
    added + changed > 0 ? `Import it with: hatchery script import ${path} ${path}` : 'It is imported already.';
  return {
    count: 0,
    earlier: dialogues + yarns,
    lines: files.length > 0 ? [`${said} ${advice}`] : [],
    json: { dialogue: files.length > 0 ? { files: dialogues + yarns, lines, added, changed } : undefined },
    skipped: unread.map(({ en }) => en),
    take: async () => {},
  };
}
