import * as z from 'zod';
import { own } from '../change/json';
import { lineIdsOf } from '../data/line-ids';
import { nameOf, proposeId, textIn } from '../data/names';
import { wordsIn } from '../data/translations';
import { endpoint } from '../project/endpoint';
import { notesOf, sheetOf } from '../strings/export';
import type { TextContext } from '../strings/rows';
import { type SpokenLine, spokenLines } from './lines';
import { type Take, takesIn } from './takes';

export const SHEET_COLUMNS = ['file', 'scene', 'cue speaker', 'cue', 'line', 'notes', 'take'];

/** By language and line id: a take's file, by its hash, and the line's words when that file was first seen. */
export const takeTextsSchema = z.record(
  z.string(),
  z.record(z.string(), z.object({ file: z.string(), text: z.string() })),
);
export type TakeTexts = z.infer<typeof takeTextsSchema>;

/** Notes the words of any new take, then gives them all. */
export const noteTakes = endpoint({
  name: 'noteTakes',
  access: 'author',
  input: z.object({}),
  output: takeTextsSchema,
});

export type TakeStatus = 'recorded' | 'rewritten' | 'missing';

export interface VoicedLine extends SpokenLine {
  readonly text: string;
  readonly status: TakeStatus;
  readonly take: string | undefined;
  /** For a rewritten line: the words of its take. */
  readonly recorded: string | undefined;
}

export interface VoiceCoverage {
  readonly lines: readonly VoicedLine[];
  /** The files that are named after no line. */
  readonly strays: readonly string[];
}

export function voiceCoverage(
  { data, languages }: Omit<TextContext, 'schemas'>,
  language: string,
  takes: readonly Take[],
  texts: TakeTexts,
): VoiceCoverage {
  const [files, ids] = [takesIn(takes, language), lineIdsOf(data)];
  const lines = spokenLines(data).map((line): VoicedLine => {
    const [text, take] = [wordsIn(line.step.text, language, languages), files.get(line.id ?? '')];
    const noted = take === undefined ? text : (own(own(texts, language), line.id ?? '')?.text ?? text);
    const recorded = noted === text ? undefined : noted;
    return {
      ...line,
      text,
      take,
      recorded,
      status: take === undefined ? 'missing' : recorded === undefined ? 'recorded' : 'rewritten',
    };
  });
  return { lines, strays: [...files].flatMap(([id, path]) => (ids.has(id) ? [] : path)) };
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
  for (const line of lines) if (!bySpeaker.get(line.speaker)?.push(line)) bySpeaker.set(line.speaker, [line]);
  const named = (collection: string, id: unknown): string =>
    typeof id === 'string' ? nameOf(data, collection, id, language) : '';
  const row = ({ id, scene, cue, text, step, status }: VoicedLine): string[] => [
    id === undefined ? '' : `${id}.ogg`,
    named('story_scenes', scene),
    cue && cue.type !== 'line' ? '(the player)' : named('characters', cue?.speaker),
    textIn(cue?.text, language),
    text,
    notesOf(step).join('; '),
    status,
  ];
  return [...bySpeaker].map(([speaker, own]) => {
    const stem = proposeId(speaker, (one) => files.has(one), 'narration');
    files.add(stem);
    const csv = (): string => sheetOf([SHEET_COLUMNS, ...own.map(row)]);
    return { speaker, name: named('characters', speaker), file: `${stem}.${language}.csv`, lines: own, csv };
  });
}
