import {
  copyLineDown,
  copyLineUp,
  isolateHistory,
  moveLineDown,
  moveLineUp,
  redo,
  undo,
  undoDepth,
} from '@codemirror/commands';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { setAt } from '../../../src-shared/change/path';
import { copyNote, handBack, handOver } from '../../../src-shared/data/line-copies';
import { scriptNodes } from '../../../src-shared/data/steps';
import { importYarn } from '../../../src-shared/script/yarn-import';
import { runs } from '../../support/runs';
import { Editor } from './editor-stand-in';

const words = (id, en) => ({ text: { en, fr: `fr ${id}` }, mood: id });
const line = (id, en, speaker = 'tobin') => ({ type: 'line', id, speaker, ...words(id, en) });
const gameOf = (steps, others = {}) => ({
  schema_version: 93,
  characters: { tobin: { name: 'Tobin' }, ann: { name: 'Ann' } },
  facts: { met: { type: 'bool' } },
  story_scenes: { s: { steps }, ...others },
});
const spoken = (steps) => scriptNodes(steps, []).filter(({ value }) => value.text !== undefined);
/** Each line's `mood`, which names the stored line that it is, or `new`. */
const who = ({ steps }) => spoken(steps).map(({ value }) => value.mood ?? 'new');

// Many lines say the same, so that nothing can be told from their words.
const START = [
  line('a', 'Yes.'),
  {
    type: 'choice',
    options: [
      { id: 'b', ...words('b', 'Yes.'), steps: [line('c', 'Yes.')] },
      { id: 'd', ...words('d', 'Go on'), steps: [line('e', 'Yes.')] },
    ],
  },
  { type: 'line', id: 'f', ...words('f', 'The mill has stopped') },
  { type: 'line', speaker: 'ann', ...words('g', 'Yes.') },
  line('h', 'Go on', 'ann'),
];
const HEADS = ['Tobin: ', 'Ann: ', '', '-> '];
const SENTENCES = ['Yes.', 'Go on', 'The mill has stopped again'];

/** Makes gestures key by key, and keeps its own list of which line each row is. */
class Writer {
  editor = new Editor(gameOf(START));
  rows = [...'abcdefgh'].map((name) => ({ name }));
  count = 0;
  /** The rows at each depth of the editor's history. */
  past = [this.rows];

  constructor(pick, mayPause) {
    this.pick = pick;
    this.pause = () => pick(3) === 0 && mayPause && this.editor.pause();
  }

  row = (index) => this.editor.state.doc.line(index + 1);
  wordsAt = (index) => this.row(index).from + /^\s*(-> |\w+: )?/.exec(this.row(index).text)[0].length;
  fresh = (more) => ({ name: `new ${String(this.count++).padStart(4)}`, ...more });
  sentence = () => HEADS[this.pick(4)] + SENTENCES[this.pick(3)];

  splice(index, count, ...rows) {
    this.rows = this.rows.toSpliced(index, count, ...rows);
  }

  /** A copy stands for its original while that is gone. The oldest does, if there are several. */
  nameOf(row) {
    const [heir] = this.rows.filter(({ copyOf }) => copyOf === row.copyOf).sort((a, b) => (a.name < b.name ? -1 : 1));
    return row.copyOf && heir === row && !this.rows.some(({ name }) => name === row.copyOf) ? row.copyOf : row.name;
  }

  edited(index) {
    const row = this.rows[index];
    if (this.nameOf(row) === row.name) this.splice(index, 1, { name: row.name });
  }

  keys(text) {
    for (const key of text) {
      this.editor.type(key);
      this.pause();
    }
  }

  backspace(times = 1) {
    for (let n = 0; n < times; n++) {
      const { head, empty } = this.editor.state.selection.main;
      if (empty) this.editor.select(head - 1, head);
      this.editor.type('', 'delete.backward');
      this.pause();
    }
  }

  /** With the line break that follows, or the one before for the last row. */
  selectRows(index, count) {
    const { to } = this.row(index + count - 1);
    const isLast = to === this.editor.state.doc.length;
    this.editor.select(this.row(index).from - (isLast ? 1 : 0), isLast ? to : to + 1);
  }

  copyRows(index, isCut) {
    const count = 1 + this.pick(Math.min(4, this.rows.length - index, this.rows.length - 1));
    const names = this.rows.slice(index, index + count).map((row) => this.nameOf(row));
    this.selectRows(index, count);
    const held = this.editor.copy(isCut);
    if (isCut) this.splice(index, count);
    this.held = { ...held, names, isCut };
  }

  gestures = {
    typeAtEnd: (at) => {
      this.editor.select(this.row(at).to);
      this.keys(' now');
      this.edited(at);
    },
    typeOverWords: (at) => {
      this.editor.select(this.wordsAt(at), this.row(at).to);
      this.keys(`${SENTENCES[this.pick(3)]} ${this.count++}`);
      this.edited(at);
    },
    newLineInFront: (at) => {
      this.editor.select(this.row(at).from);
      this.keys(`${this.sentence()}\n`);
      this.splice(at, 0, this.fresh());
    },
    newLineAfterSpeaker: (at) => {
      const head = this.editor.state.sliceDoc(this.row(at).from, this.wordsAt(at));
      this.editor.select(this.wordsAt(at));
      this.keys(`Yes.\n${head}`);
      this.splice(at, 0, this.fresh());
    },
    newLineBehind: (at) => {
      this.editor.select(this.row(at).to);
      this.keys(`\n${this.sentence()}`);
      this.splice(at + 1, 0, this.fresh());
    },
    newLineBehindThenEnter: (at) => {
      const { to } = this.row(at);
      this.editor.select(to);
      this.keys(this.sentence());
      this.editor.select(to);
      this.keys('\n');
      this.edited(at);
      this.splice(at + 1, 0, this.fresh());
    },
    joinThenPart: (at) => {
      if (at === 0) return;
      this.editor.select(this.row(at).from);
      this.backspace();
      this.keys('\n');
    },
    deleteRow: (at) => {
      this.selectRows(at, 1);
      this.backspace();
      this.splice(at, 1);
    },
    backspaceRow: (at) => {
      if (at === 0) return;
      this.editor.select(this.row(at).to);
      this.backspace(this.row(at).length + 1);
      this.splice(at, 1);
    },
    cut: (at) => this.copyRows(at, true),
    copy: (at) => this.copyRows(at, false),
    paste: (at) => {
      if (!this.held) return;
      const { text, names, isCut } = this.held;
      const isBelow = text.startsWith('\n');
      this.editor.select(isBelow ? this.row(at).to : this.row(at).from);
      this.editor.paste(this.held);
      const isMoved = (name) => isCut && !this.rows.some((row) => row.name === name);
      this.splice(
        at + (isBelow ? 1 : 0),
        0,
        ...names.map((name) => (isMoved(name) ? { name } : this.fresh({ copyOf: name }))),
      );
    },
    move: (at) => {
      this.editor.select(this.row(at).to);
      const isUp = this.pick(2) === 0;
      const first = isUp ? at - 1 : at;
      if (this.editor.run(isUp ? moveLineUp : moveLineDown))
        this.splice(first, 2, this.rows[first + 1], this.rows[first]);
    },
    duplicate: (at) => {
      this.editor.select(this.row(at).to);
      const isUp = this.pick(2) === 0;
      this.editor.run(isUp ? copyLineUp : copyLineDown);
      this.splice(isUp ? at : at + 1, 0, this.fresh({ copyOf: this.nameOf(this.rows[at]) }));
    },
  };

  gesture() {
    const names = Object.keys(this.gestures);
    const name = this.rows.length < 3 ? 'newLineBehind' : names[this.pick(names.length)];
    const depth = undoDepth(this.editor.state);
    this.gestures[name](this.pick(this.rows.length));
    this.editor.dispatch(this.editor.state.update({ annotations: isolateHistory.of('full') }));
    if (undoDepth(this.editor.state) > depth) this.past.length = depth + 1;
    this.past[undoDepth(this.editor.state)] = this.rows;
    this.pause();
  }

  /** Undoes or redoes a whole gesture. */
  travel(command) {
    while (this.editor.run(command) && !this.past[undoDepth(this.editor.state)]) this.pause();
    this.rows = this.past[undoDepth(this.editor.state)];
  }

  /** A teammate rewrites every French text. */
  translate() {
    const { editor } = this;
    const stored = spoken(editor.steps).filter(({ value }) => value.mood);
    editor.changeElsewhere(
      stored.reduce(
        (steps, { path, value }) => setAt(steps, [...path, 'text', 'fr'], `${value.text.fr}!`),
        editor.steps,
      ),
    );
  }

  check() {
    this.editor.pause();
    const stored = spoken(this.editor.steps).map(({ value }) => value);
    const names = this.rows.map((row) => this.nameOf(row));
    expect(who(this.editor), String(this.editor.state.doc)).toEqual(names.map((name) => name.split(' ')[0]));
    for (const { id, mood, text } of stored) {
      expect(text.fr?.replace(/!+$/, '')).toBe(mood && `fr ${mood}`);
      if (mood) expect(id).toBe(mood === 'g' ? undefined : mood);
      else expect(id).toMatch(/^s_/);
    }
    expect(new Set(stored.map(({ id }) => id)).size).toBe(stored.length);
  }
}

test.each([
  ['with', true],
  ['without', false],
])('random keystrokes, %s pauses, leave each line the line that it was', (_, mayPause) => {
  fc.assert(
    fc.property(fc.infiniteStream(fc.noBias(fc.nat(9999))), (dice) => {
      const pick = (count) => dice.next().value % count;
      const writer = new Writer(pick, mayPause);
      for (let turn = 0; turn < 14; turn++) {
        const roll = pick(12);
        if (roll < 2) for (let n = pick(3); n >= 0; n--) writer.travel(undo);
        else if (roll === 2) writer.travel(redo);
        else if (roll === 3) writer.translate();
        else writer.gesture();
        if (mayPause) writer.check();
      }
      writer.check();
    }),
    { numRuns: runs(40) },
  );
});

describe('a line stays that line', () => {
  const three = () => new Editor(gameOf([line('a', 'One'), line('b', 'Two'), line('c', 'Three')]));
  const select = (editor, text) => {
    const from = String(editor.state.doc).indexOf(text);
    editor.select(from, from + text.length);
  };
  const replace = (editor, text, by) => {
    select(editor, text);
    editor.type(by);
  };
  const openIf = (editor) => {
    editor.select(0);
    editor.type('<<if $met>>\n');
    editor.pause();
  };
  const closeIf = (editor) => {
    editor.select(editor.state.doc.length);
    editor.type('\n<<endif>>');
    editor.pause();
  };

  test('when it is an option that lost its arrow for a moment, and is then cut and pasted', () => {
    const editor = new Editor(
      gameOf([{ type: 'choice', options: [{ id: 'b', ...words('b', 'Yes.') }] }, line('c', 'End')]),
    );
    replace(editor, '-> ', '');
    editor.pause();
    editor.select(0);
    editor.type('-> ');
    editor.pause();
    editor.select(editor.state.doc.length);
    editor.type('\nYes.');
    editor.pause();
    editor.select(0, editor.state.doc.line(2).from);
    const held = editor.copy(true);
    editor.pause();
    editor.paste(held);
    editor.pause();
    expect(who(editor)).toEqual(['b', 'c', 'new']);
  });

  test('when it is cut, and pasted after a reload', () => {
    const editor = new Editor(gameOf(START));
    editor.select(editor.state.doc.line(2).from, editor.state.doc.line(6).from);
    const held = editor.copy(true);
    editor.reload();
    editor.paste(held);
    editor.pause();
    expect(editor.steps).toEqual([START[1], START[0], ...START.slice(2)]);
  });

  test('when the one above is deleted and it is reworded while an <<if>> is open, across a reload', () => {
    const editor = three();
    openIf(editor);
    replace(editor, 'Tobin: One\n', '');
    replace(editor, 'Two', 'One');
    editor.reload();
    closeIf(editor);
    expect(editor.steps[0].branches[0].steps).toEqual([line('b', 'One'), line('c', 'Three')]);
  });

  test('when a teammate moves, rewords and inserts lines while the text does not parse', () => {
    const editor = three();
    openIf(editor);
    replace(editor, 'Three', 'Three, mine');
    editor.changeElsewhere([line('c', 'Three'), line('n', 'One'), line('a', 'Uno')]);
    closeIf(editor);
    expect(who(editor)).toEqual(['c', 'n', 'a']);
    expect(spoken(editor.steps).map(({ value }) => value.text.en)).toEqual(['Three, mine', 'One', 'Uno']);
  });

  test('when its deletion is undone after a teammate’s change', () => {
    const editor = three();
    replace(editor, 'Tobin: Two\n', '');
    editor.pause();
    editor.changeElsewhere([line('n', 'Two'), line('a', 'One, at some length'), line('c', 'Three')]);
    editor.run(undo);
    editor.pause();
    expect(who(editor)).toEqual(['n', 'a', 'b', 'c']);
  });

  test('when it is commented out, then in again', () => {
    const editor = three();
    editor.select(0);
    editor.type('// ');
    editor.pause();
    replace(editor, '// ', '');
    editor.pause();
    expect(editor.steps).toEqual(three().steps);
  });

  test('in a text kept by the last release, which did not note which line is which', () => {
    const { data, printed } = three();
    const editor = new Editor(data, { text: `<<if $met>>\nTobin: New\n${printed} too`, base: printed });
    closeIf(editor);
    expect(who(editor)).toEqual(['new', 'a', 'b', 'c']);
  });

  test('when the script is edited in another program and pasted back, which asks where it is unsure', () => {
    const editor = three();
    editor.select(0, editor.state.doc.length);
    editor.paste({ text: 'Tobin: New\nTobin: One more\nTobin: Two\nTobin: Other words' });
    editor.pause();
    expect(who(editor)).toEqual(['new', 'a', 'b', 'new']);
    expect(editor.clipboard.doubts).toMatchObject([{ line: 4, earlierWords: 'Tobin: Three' }]);
  });

  test('when it is copied to another scene and then deleted, and when that is undone', () => {
    const pasted = { type: 'line', id: 't_1', speaker: 'ann', text: { en: 'One' } };
    const before = gameOf([line('a', 'One')], { t: { steps: [pasted] } });
    const copies = [copyNote(before, 'a', 't_1')];
    const deleted = setAt(before, ['story_scenes', 's', 'steps'], []);
    const moved = handOver(before, { data: deleted, copies }, 's');
    expect(moved.data.story_scenes.t.steps).toEqual([line('a', 'One', 'ann')]);
    expect(handBack(moved, 's', (id) => id === 'a')).toEqual({ data: deleted, copies });
    const edited = setAt(deleted, ['story_scenes', 't', 'steps', 0, 'text', 'en'], 'One more');
    expect(handOver(before, { data: edited, copies }, 's').data).toBe(edited);
  });

  test('in a .yarn file with no tags, where a line that was rewritten is asked about', () => {
    const context = { data: three().data, language: 'en', languages: ['en', 'fr'] };
    const file = 'title: s\n---\nTobin: One more\nTobin: Other words\nTobin: Three\n===\n';
    const { data, doubts } = importYarn(context, [{ name: 's.yarn', text: file }]);
    expect(who(data.story_scenes.s)).toEqual(['a', 'new', 'c']);
    expect(doubts).toMatchObject([{ line: 4, words: 'Other words', earlierWords: 'Two' }]);
    expect(who(importYarn(context, [{ name: 's.yarn', text: file }], new Set([4])).data.story_scenes.s)).toEqual([
      'a',
      'b',
      'c',
    ]);
  });
});
