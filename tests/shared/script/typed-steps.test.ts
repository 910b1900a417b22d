import { expect, test } from 'vitest';
import { matchKnown } from '../../../src-shared/change/match';
import { Editor } from './editor-stand-in';

const GAME = {
  schema_version: 93,
  facts: { coins: { type: 'int' }, keys: { type: 'int' } },
  story_scenes: { s: { steps: [{ type: 'line', id: 'hi', text: 'Hi' }] } },
};

function retype(editor, from, to) {
  const at = String(editor.state.doc).indexOf(from);
  editor.select(at, at + from.length);
  editor.type(to);
}

test.each([
  ['an effect', (n) => `<<set $coins to ${n}>>`],
  ['a command', (n) => `<<shake ${n}>>`],
  ['an if', (n) => `<<if $coins > ${n}>>\n<<set $keys to 9>>\n<<endif>>`],
])('%s that is typed, then edited in the same sitting, is known to be the same step', (_, step) => {
  const editor = new Editor(GAME);
  editor.select(2);
  editor.type(`\n${step(1)}\n${step(2)}`);
  editor.pause();
  const typed = editor.steps;
  // Each now says what the other said, so only the editor can tell which is which.
  retype(editor, '2', '3');
  retype(editor, '1', '2');
  retype(editor, '3', '1');
  editor.pause();
  expect(editor.steps).toEqual([typed[0], typed[2], typed[1]]);
  expect(matchKnown(typed, editor.steps)).toEqual([0, 1, 2]);
});
