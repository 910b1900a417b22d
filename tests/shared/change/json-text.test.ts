import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keysOf, stringifyJson } from '../../../src-shared/change/json';
import { JsonText } from '../../../src-shared/change/json-text';
import { parseJson } from '../../../src-shared/change/parse';
import { setAt } from '../../../src-shared/change/path';
import { render } from '../../../src-shared/change/style';
import { Failure } from '../../../src-shared/messages/failure';
import { jsonObject, someEdits } from '../../support/json-values';

const written = fc
  .tuple(
    jsonObject,
    fc.record({
      newline: fc.constantFrom('\n', '\r\n'),
      indent: fc.constantFrom('  ', '\t', '    '),
      colon: fc.constantFrom(':', ': ', ' : '),
      escapesSlashes: fc.boolean(),
      escapesAccents: fc.boolean(),
    }),
    fc.constantFrom('', undefined),
    fc.constantFrom('', '\n', ' \r\n\r\n'),
  )
  .map(([value, style, margin, end]) => render(value, style, margin) + end);

const edited = (text, path, value) => {
  const source = JsonText.parse(text);
  return source.with(setAt(source.value, path, value)).text;
};

const withoutTrailingCommas = (text) => text.replace(/("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/gs, '$1');

describe('the text is kept', () => {
  test('an equal value keeps every byte', () => {
    fc.assert(
      fc.property(written, (text) => void expect(JsonText.parse(text).with(parseJson(text)).text).toBe(text)),
      { numRuns: 500 },
    );
  });

  test('after any edits, the text says exactly the new value', () => {
    fc.assert(
      fc.property(written, fc.array(someEdits, { minLength: 1, maxLength: 3 }), (text, edits) => {
        let source = JsonText.parse(text);
        for (const edit of edits) {
          source = source.with(edit(source.value));
          expect(stringifyJson(parseJson(source.text))).toBe(stringifyJson(source.value));
        }
      }),
      { numRuns: 1500 },
    );
  });

  const ODD = '{\r\n\t"10": 1.0,\r\n\t"2": { "big": 9007199254740993, "p": "a\\/b\\u00e9" },\r\n\t"n": 1e2\r\n}';
  test('what JSON.parse would spoil stays as it was', () => {
    expect(edited(ODD, ['n'], 5)).toBe(ODD.replace('1e2', '5'));
    expect(edited(ODD, ['2', 'q'], 'c/è')).toBe(ODD.replace('e9" }', 'e9", "q": "c\\/\\u00e8" }'));
    expect(edited(ODD, ['10'], undefined)).toBe(ODD.replace('"10": 1.0,\r\n\t', ''));
    expect(edited(ODD, ['new'], { a: [1] })).toBe(
      ODD.replace('1e2', '1e2,\r\n\t"new": {\r\n\t\t"a": [\r\n\t\t\t1\r\n\t\t]\r\n\t}'),
    );
  });

  test('a renamed or moved member takes its text along', () => {
    const source = JsonText.parse('{"a": {"v": 1.50}, "b": [1.0, 2.0]}');
    expect(source.with({ z: { v: 1.5 }, b: [2, 1] }).text).toBe('{"z": {"v": 1.50}, "b": [2.0, 1.0]}');
  });
});

describe('reading', () => {
  test('keeps key order, big integers and __proto__', () => {
    const value = parseJson('{"b": 1, "10": 2, "2": -12345678901234567890, "__proto__": {"x": 1}}');
    expect(keysOf(value)).toEqual(['b', '10', '2', '__proto__']);
    expect(value['2']).toBe(-12345678901234567890n);
    expect(value.x).toBeUndefined();
  });

  test.each([
    ['{\n  "a": 1\n  "b": 2\n}', 'f.json, line 3, column 3: a comma is missing'],
    ['{"a": 1,\n "a": 2}', 'f.json, line 2, column 2: the key "a" stands twice'],
    ['{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> x\n}', 'line 2, column 1: git left conflict markers'],
    ['{"a": 1,,}', 'line 1, column 9'],
    ['{"a": 1e999}', 'too large'],
    ['', 'the file is empty'],
    ['['.repeat(1_000_000), 'column 101: more than 100 levels'],
  ])('names the place of a fault: %#', (text, message) => {
    expect(() => parseJson(text, 'f.json')).toThrow(message);
  });

  test('a damaged text gives what JSON.parse gives, or a clear error', () => {
    fc.assert(
      fc.property(
        written,
        fc.nat(),
        fc.nat(3),
        fc.constantFrom(
          '',
          '"',
          '\\',
          ',',
          ':',
          '{',
          ']',
          '0',
          '-',
          '.',
          'e',
          '/',
          '\n',
          '\u00a0',
          '\u0000',
          '\v',
          '\u2028',
        ),
        (text, at, cut, junk) => {
          const place = at % (text.length + 1);
          const damaged = text.slice(0, place) + junk + text.slice(place + cut);
          let value: unknown;
          try {
            value = parseJson(damaged);
          } catch (error) {
            expect(error).toBeInstanceOf(Failure);
            if (!/twice|too large/.test(error.message)) expect(() => JSON.parse(damaged)).toThrow();
            return;
          }
          const plain = (json) => JSON.parse(JSON.stringify(JSON.parse(json)));
          expect(plain(stringifyJson(value))).toEqual(plain(withoutTrailingCommas(damaged)));
        },
      ),
      { numRuns: 4000 },
    );
  });
});

test('under the dense key, a record takes one line, whenever it is added', () => {
  const notes = (before) => ({ a: 1, $notes: { before } });
  const first = JsonText.of({ a: 1 }).with(notes({ bats: { b: { wings: [2] } } }), '$notes');
  const second = first.with(notes({ bats: { b: { wings: [2] } }, cats: { c: { legs: [4] } } }), '$notes');
  expect(second.text).toContain('\n        "b": {"wings": [2]}\n');
  expect(second.text).toContain('\n        "c": {"legs": [4]}\n');
});
