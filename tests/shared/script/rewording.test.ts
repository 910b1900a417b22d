import { expect, test } from 'vitest';
import { printScript, readScript } from '../../../src-shared/script/read-script';
import { contextOf, played } from './yarn-support';

const gameOf = (steps) => ({
  schema_version: 94,
  facts: { pies: { type: 'int', default: 3 }, met: {}, cat: { type: 'string', default: 'Tib' } },
  characters: { ann: { name: 'Ann' } },
  story_scenes: { Start: { steps } },
});

/** The line once its English script has been edited. */
function edited(line, from, to) {
  const steps = [{ type: 'line', id: 'a', ...line }];
  const context = contextOf(gameOf(steps), ['en', 'fr']);
  const text = printScript(steps, context);
  expect(text).toContain(from);
  const reading = readScript(`${text.replace(from, () => to)} #line:a`, context, { previous: steps });
  expect(reading.errors).toEqual([]);
  return reading.steps[0];
}
const said = (line) => ['en', 'fr'].map((language) => played(gameOf([line]), [], language).lines[0]);

const LEFT = {
  text: { en: 'I have {left} left', fr: 'Il en reste {left}' },
  values: { left: { op: '-', args: [{ address: 'fact.pies' }, 1] } },
};

test('a value keeps the name that translations know it by', () => {
  expect(edited(LEFT, 'I have', 'Only')).toMatchObject({ text: { en: 'Only {left} left' }, values: LEFT.values });
  expect(said(edited(LEFT, '- 1', '- 2'))).toEqual(['I have 1 left', 'Il en reste 1']);
});

test('a value stays while another language shows it, and a new one takes no name of the game’s', () => {
  expect(said(edited(LEFT, '{$pies - 1}', 'none'))).toEqual(['I have none left', 'Il en reste 2']);
  const line = { text: { en: 'Hi', fr: 'Salut {met}' } };
  expect(said(edited(line, 'Hi', 'Hi {$met}'))).toEqual(['Hi False', 'Salut {met}']);
  expect(said(edited({ text: 'Hi' }, 'Hi', '{$met} {met}'))[0]).toBe('False {met}');
});

test('other languages show the same when a line gains markup, and when it loses it', () => {
  const bold = edited({ text: { en: 'Press [E]', fr: 'Appuyez sur [E]' } }, 'Press', '[b]Press[/b]');
  expect([bold.markup, ...said(bold)]).toEqual([true, 'Press [E]', 'Appuyez sur [E]']);
  expect(said(edited(bold, '[b]Press[/b]', 'Hit'))).toEqual(['Hit [E]', 'Appuyez sur [E]']);
  expect(edited({ markup: true, text: { en: '[i]Go[/i]', fr: 'Va' } }, '[i]Go[/i]', 'Go')).not.toHaveProperty('markup');
});

test('a name that is shown stands for its speaker, and goes with it', () => {
  const line = { speaker: 'ann', speaker_name: '{fact.cat}', text: 'Mew' };
  expect(edited(line, 'Mew', 'Purr')).toMatchObject({ ...line, text: 'Purr' });
  expect(edited(line, '{$cat}: ', '')).toEqual({ type: 'line', id: 'a', text: 'Mew' });
});

test('a type error is told on its line, and does not hold the text back', () => {
  const { errors, mistakes, steps } = readScript('Hi\n<<set $pies to $cat>>', contextOf(gameOf([])));
  expect([errors, steps.length]).toEqual([[], 2]);
  expect(mistakes).toMatchObject([{ line: 2, words: { en: 'This needs a number, and is given a text.' } }]);
});
