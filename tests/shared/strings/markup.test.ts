import { expect, test } from 'vitest';
import { readMarkup } from '../../../src-shared/data/values/markup';
import { importStrings } from '../../../src-shared/strings/import';
import { translatedRows } from '../../../src-shared/strings/progress';
import { findInTexts, replaceInTexts } from '../../../src-shared/strings/replace';
import { stringRows } from '../../../src-shared/strings/rows';
import { countWords } from '../../../src-shared/strings/word-counts';

const PIES = '[color=red]One[/color] red [plural value={n} one="red pie" other="red pies"/].';
const contextOf = (line) => ({
  data: { schema_version: 94, story_scenes: { s: { steps: [{ type: 'line', id: 'a', values: { n: 2 }, ...line }] } } },
  schemas: {},
  languages: ['en', 'de'],
});
const marked = contextOf({ text: PIES, markup: true });
const search = (words) => ({ words, matchCase: false, wholeWords: false, language: undefined });

function imported(context, translation) {
  const rows = translatedRows(context, 'de', {}, {});
  const entries = [{ line: 7, key: 'line:a', source: rows[0].source, translation }];
  return importStrings(context, rows, 'de', { entries }, 'de.po').data.story_scenes.s.steps[0].text.de;
}

test('markers are not words', () => {
  expect(countWords(marked).total).toEqual([4, 0]);
  expect(countWords(contextOf({ text: 'Press [E] now' })).total).toEqual([3, 0]);
});

test('a replacement leaves markers alone, reaches the cases of a plural, and stays text', () => {
  expect(findInTexts(marked, search('color'))).toEqual([]);
  const { text } = replaceInTexts(marked, search('red'), '"5%" [x]').story_scenes.s.steps[0];
  expect(readMarkup(text, () => 2, 'en')).toEqual({
    text: 'One "5%" [x] "5%" [x] pies.',
    ranges: [{ name: 'color', start: 0, length: 3, properties: { color: 'red' } }],
  });
});

test('a translation that breaks a marker or drops a value is refused by its line', () => {
  expect(() => imported(marked, '[color=red]Ein {n}')).toThrow(/7.*line:a.*color/);
  expect(() => imported(marked, 'Kuchen')).toThrow(/drops \{n\}/);
  expect(imported(marked, '[b]{n}[/b] Kuchen')).toBe('[b]{n}[/b] Kuchen');
  expect(imported(contextOf({ text: 'Press E' }), 'Drück [E')).toBe('Drück [E');
});

test('the name shown is no text to translate', () => {
  expect(stringRows(contextOf({ text: 'Hi', speaker_name: '{n}' })).map(({ key }) => key)).toEqual(['line:a']);
});
