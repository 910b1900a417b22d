import { expect, test } from 'vitest';
import { translators } from '../../../src-shared/messages/language';
import { languageName } from '../../../src-shared/strings/language-name';

test('a language is named in the reader’s own, with its code as Godot spells it', () => {
  expect(languageName('de', translators.en)).toBe('German (de)');
  expect(languageName('de', translators.fr)).toBe('allemand (de)');
  expect(languageName('pt_BR', translators.en)).toBe('Brazilian Portuguese (pt_BR)');
});

test.each(['pirate', 'old elvish', 'x', ''])('the code "%s", which names no language, is shown as it is', (code) => {
  expect(languageName(code, translators.en)).toBe(code);
});
