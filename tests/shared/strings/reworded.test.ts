import { expect, test } from 'vitest';
import { importStrings } from '../../../src-shared/strings/import';
import { translatedRows } from '../../../src-shared/strings/progress';

const contextOf = (...texts) => ({
  data: { schema_version: 93, story_scenes: { s: { steps: texts.map((text) => ({ type: 'line', text })) } } },
  schemas: {},
  languages: ['en', 'de'],
});
const rowsOf = (context, stamps = {}) => translatedRows(context, 'de', {}, { de: stamps });

/** Exports three lines with no id, translates each as its number, and imports that into a scene that says `texts`. */
function imported(texts, reworded?) {
  const entries = rowsOf(contextOf('The mill has stopped', 'Yes.', 'Go and look')).map(({ key, source }, rank) => ({
    line: rank + 1,
    key,
    source,
    translation: `de ${rank + 1}`,
  }));
  const context = contextOf(...texts);
  const { data, stamps, doubts, warnings } = importStrings(
    context,
    rowsOf(context),
    'de',
    { entries },
    'de.po',
    reworded,
  );
  const rows = rowsOf({ ...context, data }, stamps).map(({ translation, status }) => `${translation} ${status}`.trim());
  return { rows, doubts, warnings: warnings.map(({ words }) => words.en) };
}

test('a line with no id that was reworded and moved gets its translation, marked as outdated', () => {
  expect(imported(['New', 'Yes.', 'Go and look', 'The old mill has stopped']).rows).toEqual([
    'missing',
    'de 2 done',
    'de 3 done',
    'de 1 outdated',
  ]);
});

test('one that was written over is asked about', () => {
  const texts = ['The mill has stopped', 'Of course.', 'Go and look'];
  const { rows, doubts, warnings } = imported(texts);
  expect(rows).toEqual(['de 1 done', 'missing', 'de 3 done']);
  expect(doubts).toEqual([{ line: 2, words: 'Of course.', earlierWords: 'Yes.' }]);
  expect(warnings).toEqual([expect.stringContaining('“Of course.”')]);
  expect(imported(texts, new Set([2])).rows).toEqual(['de 1 done', 'de 2 outdated', 'de 3 done']);
});

test('a deleted line gives its translation to no other', () => {
  expect(imported(['Yes.', 'Go and look'])).toMatchObject({ rows: ['de 2 done', 'de 3 done'], doubts: [] });
});
