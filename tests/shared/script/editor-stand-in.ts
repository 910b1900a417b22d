import { history } from '@codemirror/commands';
import { EditorState, Transaction } from '@codemirror/state';
import { lineMarks } from '../../../src-renderer/script/editor/line-marks';
import { movedLines } from '../../../src-renderer/script/editor/moved-lines';
import { clipSchema, LineClipboard } from '../../../src-renderer/script/line-clipboard';
import { SceneLines } from '../../../src-renderer/script/scene-lines';
import { setAt } from '../../../src-shared/change/path';
import { keptScriptSchema } from '../../../src-shared/script/api';
import { printScript } from '../../../src-shared/script/read-script';

const PATH = ['story_scenes', 's', 'steps'];
const throughJson = (schema, value) => schema.parse(JSON.parse(JSON.stringify(value)));

/** The script editor with no screen: its real state, history and reading, on the scene `s`. */
export class Editor {
  isAhead = false;

  constructor(data, kept?) {
    this.data = data;
    this.open(kept);
  }

  open(kept) {
    this.lines = new SceneLines('s', 'en', ['en', 'fr']);
    this.clipboard = new LineClipboard(this.lines, () => this.data);
    this.state = EditorState.create({
      doc: kept?.text ?? this.printed,
      extensions: [history(), lineMarks(kept?.lines?.marks), movedLines, this.clipboard.extension],
    });
    if (!kept) return this.lines.open(this.state, this.data);
    this.isAhead = true;
    this.lines.resume(kept);
    this.changeElsewhere(this.steps);
  }

  get steps() {
    return this.data.story_scenes.s.steps;
  }

  get printed() {
    return printScript(this.steps, { data: this.data, language: 'en' });
  }

  dispatch = (transaction) => {
    this.state = transaction.state;
    this.isAhead ||= transaction.docChanged;
  };

  /** Runs one of the editor's own commands. */
  run(command) {
    return command(this);
  }

  select(anchor, head = anchor) {
    this.dispatch(this.state.update({ selection: { anchor, head } }));
  }

  type(text, userEvent = 'input.type') {
    this.dispatch(this.state.update(this.state.replaceSelection(text), { userEvent }));
  }

  copy(isCut = false) {
    const { from, to } = this.state.selection.main;
    const clip = throughJson(clipSchema, this.clipboard.clipOf(this.state, isCut));
    const held = { text: this.state.sliceDoc(from, to), clip };
    if (isCut) this.type('', 'delete.cut');
    return held;
  }

  paste({ text, clip }) {
    this.clipboard.incoming = clip;
    this.type(text, 'input.paste');
  }

  pause() {
    const reading = this.lines.read(this.state, this.data);
    if (reading.errors.length > 0) return;
    this.data = setAt(this.data, PATH, reading.steps);
    this.lines.stored(this.state, this.data, reading);
    this.isAhead = false;
  }

  changeElsewhere(steps) {
    this.data = setAt(this.data, PATH, steps);
    const edit = this.lines.takeIn(this.state, this.data, this.isAhead ? 'edits' : 'spacing');
    this.state = this.state.update(edit, { annotations: Transaction.addToHistory.of(false) }).state;
  }

  reload() {
    this.pause();
    const kept = { scene: 's', language: 'en', text: String(this.state.doc), base: this.printed };
    this.open(this.isAhead && throughJson(keptScriptSchema, { ...kept, lines: this.lines.kept(this.state) }));
  }
}
