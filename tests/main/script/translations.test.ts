import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseStringsFile } from '../../../src-main/strings/exchange';
import { draftGame, hatchery, projectWith, ROOT, read, readJson, write } from '../../support/project';

const sample = (name) => join(ROOT, 'fixtures/translations', name);
const TEXT = 'story_scenes.start.steps.0.text';

function game(languages) {
  const steps = [
    { type: 'line', id: 'a', text: 'Open the red door.' },
    { type: 'line', id: 'b', text: 'Never open the red door.' },
  ];
  const folder = projectWith({ schema_version: 93, story_scenes: { start: { steps } } });
  if (languages) write(folder, 'hatchery.json', JSON.stringify({ languages }));
  const run = (command, ...args) => hatchery('strings', command, folder, ...args);
  const sheet = (language, words, key = 'line:a') => {
    write(folder, 'in.csv', `key,source,${language}\n${key},Open the red door.,${words}\n`);
    return join(folder, 'in.csv');
  };
  const counts = () =>
    run('status', '--json').json.languages.map(({ language, done, outdated, missing }) => [
      language,
      done,
      outdated,
      missing,
    ]);
  return { folder, run, sheet, counts, first: () => draftGame(folder).story_scenes.start.steps[0].text };
}

test('a fuzzy guess is not done, and a typed translation is marked when its source changes, until the mark is removed', () => {
  const { folder, run, counts } = game();
  expect(run('import', sample('fuzzy-guess.po')).stdout).toMatch(/line:b is fuzzy/);
  expect(counts()).toEqual([['de', 1, 0, 1]]);
  hatchery('set', folder, `${TEXT}.de`, '"Mach die rote Tür auf."');
  hatchery('set', folder, `${TEXT}.en`, '"Open the blue door."');
  expect(counts()).toEqual([['de', 0, 1, 1]]);
  run('export', join(folder, 'de.po'), '--language', 'de');
  write(folder, 'de.po', read(folder, 'de.po').replace('#, fuzzy\n', ''));
  expect(run('import', join(folder, 'de.po'), '--json').json).toMatchObject({ changed: 0, confirmed: 1 });
  expect(counts()).toEqual([['de', 1, 0, 1]]);
});

test('the source language is chosen and corrected, and a code is known however it is spelt', () => {
  const { folder, run, sheet, first } = game();
  expect(run('import', sheet('en', 'Hi')).stderr).toMatch(/strings source/);
  run('import', sheet('pt_BR', 'Abra.'));
  run('source', 'fr');
  run('import', sheet('pt-BR', 'Abra já.'));
  run('import', sheet('en', 'Open.'));
  expect([first(), readJson(folder, 'hatchery.json').languages]).toEqual([
    { fr: 'Open the red door.', pt_BR: 'Abra já.', en: 'Open.' },
    ['fr', 'pt_BR', 'en'],
  ]);
  expect(run('source', 'en').stderr).toMatch(/would write over/);
  expect(run('import', sheet('pt', 'Abre.')).stderr).toMatch(/--language pt_BR/);
  run('import', sheet('pt', 'Abre.'), '--language', 'pt_BR');
  expect(first().pt_BR).toBe('Abre.');
});

test('wrong placeholders, another game’s file and an unnamed encoding are refused with their cause', () => {
  const { run, sheet, first } = game(['en']);
  expect(run('import', sheet('de', 'Auf {tür}')).stderr).toMatch(/has \{tür\}, which its source lacks/);
  expect(run('import', sheet('de', 'Auf {tür')).stderr).toMatch(/not closed/);
  expect(run('import', sheet('de', 'Auf', 'MENU_QUIT')).stderr).toMatch(/was not exported from this game/);
  expect(run('import', sample('russian-excel.csv'), '--json').json.error.code).toBe('unknown_encoding');
  run('import', sample('russian-excel.csv'), '--encoding', 'windows-1251');
  expect(first().ru).toBe('Открой дверь.');
});

test('a mark follows its text through a rename, a new line above it and a new id', () => {
  const folder = projectWith({
    schema_version: 93,
    key_items: { key: { name: { en: 'Red key', de: 'Roter Schlüssel' } } },
    story_scenes: { start: { steps: [{ type: 'line', text: { en: 'Go.', de: 'Geh.' } }] } },
  });
  write(folder, 'hatchery.json', '{"languages": ["en", "de"]}');
  const counts = () => hatchery('strings', 'status', folder, '--json').json.languages[0];
  hatchery('set', folder, 'key_items.key.name.en', '"Blue key"');
  hatchery('set', folder, `${TEXT}.en`, '"Stay."');
  expect(hatchery('rename', folder, 'key_items:key', 'blue_key').status).toBe(0);
  const steps = [{ type: 'line', text: 'Hi.' }, ...draftGame(folder).story_scenes.start.steps];
  hatchery('set', folder, 'story_scenes.start.steps', JSON.stringify(steps));
  expect(counts()).toMatchObject({ done: 0, outdated: 2, missing: 1 });
  hatchery('voice', 'ids', folder);
  expect(hatchery('publish', folder).status).toBe(0);
  expect(counts()).toMatchObject({ done: 0, outdated: 2, missing: 1 });
});

test('a typed translation is marked when a teammate’s change to its source is merged in, and again when its mending is undone', () => {
  const { folder, counts } = game(['en', 'de']);
  const draft = 'tools/game-data-manager/data/draft.json';
  hatchery('set', folder, TEXT, '{"en": "Open the green door.", "de": "Grün."}');
  write(folder, draft, read(folder, draft).replace('green', 'blue'));
  expect(counts()).toEqual([['de', 0, 1, 1]]);
  for (const words of ['"Bla"', '"Blau."']) hatchery('set', folder, `${TEXT}.de`, words);
  expect(counts()).toEqual([['de', 1, 0, 1]]);
  hatchery('set', folder, `${TEXT}.de`, '"Grün."');
  expect(counts()).toEqual([['de', 0, 1, 1]]);
});

test('a header’s encoding is believed only where it can be right, and a sheet can say fuzzy', () => {
  const wordsIn = (charset) => {
    const header = `msgid ""\nmsgstr "Language: ru\\nContent-Type: text/plain; charset=${charset}\\n"\n\n`;
    const bytes = Buffer.from(`${header}msgctxt "line:a"\nmsgid "Yes"\nmsgstr "\xc4\xe0"\n`, 'latin1');
    return parseStringsFile(bytes, 'ru.po').entries[0].translation;
  };
  expect(wordsIn('CP1251')).toBe('Да');
  expect(() => wordsIn('ISO-8859-1')).toThrow(/name its encoding/);
  expect(() => wordsIn('cyrilic')).toThrow(/cannot be read as "cyrilic"/);
  const sheet = Buffer.from('key,status,source,de\nline:a,Fuzzy,Yes,Ja\n');
  expect(parseStringsFile(sheet, 'de.csv').entries[0].mark).toBe('fuzzy');
});
