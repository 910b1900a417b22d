import { asObject, keysOf } from '../../src-shared/change/json';
import { once } from '../../src-shared/change/memo';
import { dotted, getAt } from '../../src-shared/change/path';
import { formatOf } from '../../src-shared/data/format';
import { readGame } from '../../src-shared/data/game';
import { textIn } from '../../src-shared/data/names';
import { type DialogueImport, importDialogue } from '../../src-shared/dialogue-manager/import';
import { phrase } from '../../src-shared/messages/language';
import { prove } from '../../src-shared/prover/prove';
import { idOfLine, isSpoken } from '../../src-shared/script/line-sources';
import { type FileProblem, idMarkIn, scriptRefusal } from '../../src-shared/script/yarn-files';
import { compile } from '../../src-shared/story/compile';
import { draftOf } from '../data/draft';
import type { Project } from '../project/project';
import { addLanguage } from '../strings/exchange';
import { takesOf } from '../voice/take-texts';
import { scriptContext } from './context';
import type { ScriptSources } from './script-files';

const PROOF_SECONDS = 3;

/** Where nobody can be asked, taking a rewording for a new line would lose its translations and its recording. */
function refuseCostlyDoubts(project: Project, doubts: DialogueImport['doubts']): void {
  const recorded = once(() => new Set(takesOf(project).map(({ id }) => id)));
  const costly = doubts.filter(({ earlier }) => {
    const { text } = asObject(earlier.find(isSpoken)?.stored.value);
    return keysOf(asObject(text)).length > 1 || recorded().has(idOfLine(earlier) ?? '');
  });
  if (costly.length === 0) return;
  throw scriptRefusal(
    costly.map(({ place, earlierWords, earlier }) => {
      const id = idOfLine(earlier);
      const tag = id === undefined ? undefined : idMarkIn(place.file, id);
      const words = phrase(
        `This may reword “${earlierWords}”, which is translated or recorded. ${tag ? `If so, end it with ${tag}. Or answer` : 'Answer'} for every such line with --reworded all or --reworded none, or import in the studio, which asks.`,
        `Ceci reformule peut-être « ${earlierWords} », qui est traduite ou enregistrée. ${tag ? `Si oui, terminez la ligne par ${tag}. Ou répondez` : 'Répondez'} pour toutes ces lignes par --reworded all ou --reworded none, ou importez dans le studio, qui pose la question.`,
      );
      return { ...place, words };
    }),
  );
}

/** `reworded` has the lines in doubt that reword stored ones. Without it, the doubts stay in the result. */
export async function importIntoDraft(
  project: Project,
  sources: ScriptSources,
  reworded?: (line: number) => boolean,
): Promise<DialogueImport> {
  const results: DialogueImport[] = [];
  let known: readonly string[] = [];
  await draftOf(project).add((draft) => {
    const context = scriptContext(project, draft);
    const unasked = importDialogue(context, sources);
    if (!reworded) refuseCostlyDoubts(project, unasked.doubts);
    const lines = new Set(unasked.doubts.map(({ line }) => line).filter((line) => reworded?.(line)));
    const result = lines.size > 0 ? importDialogue(context, sources, lines) : unasked;
    results.unshift(reworded ? { ...result, doubts: [] } : result);
    known = context.languages;
    return result.data;
  });
  const [result] = results;
  if (!result) throw new Error('The draft was not read.');
  for (const language of result.languages) {
    await addLanguage(project, known, language);
    if (!known.includes(language)) known = project.languages();
  }
  return result;
}

/**
 * The responses of `.dialogue` files that the prover shows to be out of reach, and how many it had no time for. Outside
 * an open world nothing starts the new scenes yet, so nothing is claimed.
 */
export function responsesNeverShown({ data, spoken }: DialogueImport): { lines: FileProblem[]; undecided: number } {
  const responses = spoken().filter(({ file, path }) => /\.dialogue$/i.test(file) && path.at(-2) === 'options');
  if (responses.length === 0 || formatOf(data).world !== 'open') return { lines: [], undecided: 0 };
  const questions = { quests: [], events: true, seconds: PROOF_SECONDS };
  const verdict = prove(compile(readGame(data)), { ...questions, now: () => performance.now() });
  const among = (paths: readonly string[]): typeof responses => {
    const wanted = new Set(paths);
    return responses.filter(({ path }) => wanted.has(dotted(path)));
  };
  return {
    lines: among(verdict.unreachable_options).map(({ file, line, path }) => {
      const text = textIn(getAt(data, [...path, 'text']), '');
      return { file, line, words: phrase(`No play reaches “${text}”.`, `Aucune partie n’atteint « ${text} ».`) };
    }),
    undecided: among(verdict.undecided_options).length,
  };
}
