import { asList, asObject, type JsonObject } from '../change/json';
import { nameOf } from '../data/names';
import { guardFormula } from '../data/sheet/cells';
import { joinRows } from '../data/sheet/grid';
import { placeWords } from '../data/words';
import { translators } from '../messages/language';
import type { TranslatedRow } from './progress';
import { sourceLanguage, type TextContext } from './rows';

/** What a translator is told of a text. */
export interface DescribedRow extends TranslatedRow {
  readonly speaker: string;
  readonly context: string;
}

/** The writer's comments and tags on a line. */
export function notesOf(owner: JsonObject): string[] {
  const tags = asList(owner.tags)
    .map((tag) => `#${tag}`)
    .join(' ');
  return [owner.comment, owner.comment_beside, tags].flatMap((note) =>
    typeof note === 'string' && note !== '' ? note : [],
  );
}

export function describeRows(context: TextContext, rows: readonly TranslatedRow[]): DescribedRow[] {
  const [{ data, schemas }, language] = [context, sourceLanguage(context)];
  return rows.map((row) => {
    const { path, owner } = row;
    const isInScene = path[0] === 'story_scenes' && path[2] === 'steps';
    const place = placeWords({ data, schemas, t: translators.en }, isInScene ? path.slice(0, 2) : path).join(' › ');
    const { speaker, type } = asObject(owner);
    return {
      ...row,
      speaker: isInScene && typeof speaker === 'string' ? nameOf(data, 'characters', speaker, language) : '',
      context: isInScene
        ? [place, ...(type === 'line' ? [] : ['an answer of the player']), ...notesOf(owner)].join('; ')
        : place,
    };
  });
}

export const STRING_COLUMNS = ['key', 'speaker', 'context', 'status', 'source'];

/** Rows of text as CSV. The BOM makes Excel read it as UTF-8. */
export function sheetOf(rows: readonly (readonly string[])[]): string {
  return `\ufeff${joinRows(
    rows.map((row) => row.map(guardFormula)),
    ',',
  )}\r\n`;
}

/** The last column is named after the language, and holds the translations. */
export function stringsSheet(rows: readonly DescribedRow[], language: string): string {
  return sheetOf([
    [...STRING_COLUMNS, language],
    ...rows.map((row) => [
      row.key,
      row.speaker,
      row.context,
      row.status === 'outdated' ? row.status : '',
      row.source,
      row.translation,
    ]),
  ]);
}
