import * as z from 'zod';
import { aboutFile, type Fault, type FileLookup } from '../audio/faults';
import { own } from '../change/json';
import { append } from '../change/multimap';
import { lineIdsOf } from '../data/line-ids';
import { nameOf, proposeId, textIn } from '../data/names';
import type { ProjectContext, SpokenWords } from '../data/project-context';
import { followId, type Rename, renamesSince } from '../data/renames';
import { wordsIn } from '../data/translations';
import { endpoint } from '../project/endpoint';
import { notesOf, sheetOf } from '../strings/export';
import type { TextContext } from '../strings/rows';
import { type SpokenLine, spokenLines } from './lines';
import { takeFault, takesAmong, takesIn } from './takes';

export const SHEET_COLUMNS = ['file', 'scene', 'cue speaker', 'cue', 'line', 'notes', 'take', 'speaker'];

const nothing = z.object({});
const someLines = z.object({ language: z.string(), ids: z.array(z.string()) });

/** Notes what any new take says. */
export const noteTakes = endpoint({ name: 'noteTakes', access: 'author', input: nothing, output: nothing });
/** These lines have gone to their actor, as the draft has them now. */
export const noteSheet = endpoint({ name: 'noteSheet', access: 'author', input: someLines, output: nothing });
/** These takes will do for their lines, as the draft has them now. */
export const acceptTakes = endpoint({ name: 'acceptTakes', access: 'author', input: someLines, output: nothing });

export type TakeStatus = 'recorded' | 'rewritten' | 'faulty' | 'missing';

export interface VoicedLine extends SpokenLine {
  readonly text: string;
  readonly status: TakeStatus;
  readonly take: string | undefined;
  /** For a rewritten line: what its take says. */
  readonly recorded: SpokenWords | undefined;
  readonly fault: Fault | undefined;
}

/** What a take says, where that is not its line as it now stands, or not in its speaker's voice. */
export function outdatedWords(
  line: SpokenLine,
  language: string,
  languages: readonly string[],
  noted: SpokenWords | undefined,
  renames: readonly Rename[],
): SpokenWords | undefined {
  if (!noted) return undefined;
  const { step, speaker } = line;
  const { text, speaker: by = speaker } = noted;
  const voice = by === speaker ? by : followId(renames, 'characters', by);
  const isSame = text === wordsIn(step.text, language, languages) && voice === speaker;
  if (!isSame) return { text, speaker: voice, unsure: noted.unsure };
  // The line has gone back to one sheet's words, and the actor may still have read the other.
  return noted.other && outdatedWords(line, language, languages, { ...noted.other, unsure: true }, renames);
}

export interface VoiceCoverage {
  readonly lines: readonly VoicedLine[];
  /** The files that are named after no line. */
  readonly strays: readonly string[];
}

export function voiceCoverage(
  { data, languages }: Omit<TextContext, 'schemas'>,
  language: string,
  { soundFiles, soundRoot, voice }: ProjectContext,
  lookUp: FileLookup,
): VoiceCoverage {
  const [takes, ids] = [takesIn(takesAmong(soundFiles, soundRoot), language), lineIdsOf(data)];
  const renames = renamesSince(data);
  const lines = spokenLines(data).map((line): VoicedLine => {
    const take = takes.get(line.id ?? '');
    const fault = take && takeFault(take, lookUp);
    const recorded =
      take && outdatedWords(line, language, languages, own(own(voice.notes, language), take.id), renames);
    const status = !take ? 'missing' : fault ? 'faulty' : recorded ? 'rewritten' : 'recorded';
    const text = wordsIn(line.step.text, language, languages);
    return { ...line, text, take: take?.path, recorded, fault: fault && aboutFile(take.path, fault), status };
  });
  return { lines, strays: [...takes].flatMap(([id, { path, others }]) => (ids.has(id) ? [] : [path, ...others])) };
}

export interface ActorSheet {
  readonly speaker: string;
  readonly name: string;
  readonly file: string;
  readonly lines: readonly VoicedLine[];
  csv(): string;
}

/** One sheet for each speaker, and one for the lines that have none. */
export function actorSheets(
  { data }: Pick<TextContext, 'data'>,
  language: string,
  lines: readonly VoicedLine[],
): ActorSheet[] {
  const [bySpeaker, files] = [new Map<string, VoicedLine[]>(), new Set<string>()];
  for (const line of lines) append(bySpeaker, line.speaker, line);
  const named = (collection: string, id: unknown): string =>
    typeof id === 'string' ? nameOf(data, collection, id, language) : '';
  const row = ({ id, scene, cue, text, step, status, speaker }: VoicedLine): string[] => [
    id === undefined ? '' : `${id}.ogg`,
    named('story_scenes', scene),
    cue && cue.type !== 'line' ? '(the player)' : named('characters', cue?.speaker),
    textIn(cue?.text, language),
    text,
    notesOf(step).join('; '),
    status,
    named('characters', speaker),
  ];
  return [...bySpeaker].map(([speaker, own]) => {
    const stem = proposeId(speaker, (one) => files.has(one), 'narration');
    files.add(stem);
    const csv = (): string => sheetOf([SHEET_COLUMNS, ...own.map(row)]);
    return { speaker, name: named('characters', speaker), file: `${stem}.${language}.csv`, lines: own, csv };
  });
}
