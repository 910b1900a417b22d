import type { Extension, TransactionSpec } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { asList, equal, type Json, type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { once } from '../../src-shared/change/memo';
import { parseMessage } from '../../src-shared/change/parse';
import { getAt, type Path } from '../../src-shared/change/path';
import { withMoveTakenBack } from '../../src-shared/checks/latest-schema';
import { BRANCHING_SCHEMA, formatOf, LATEST_SCHEMA } from '../../src-shared/data/format';
import { readGame } from '../../src-shared/data/game';
import { type CopiedLines, handBack, handOver } from '../../src-shared/data/line-copies';
import { renameStamp } from '../../src-shared/data/renames';
import { inVersionOf, readableCopy, withDeclarations, withEnums } from '../../src-shared/script/declare';
import { type NameBook, nameBookOf } from '../../src-shared/script/names';
import { Outline } from '../../src-shared/script/outline';
import { printScript, readScript, type ScriptReading } from '../../src-shared/script/read-script';
import { createNames, type UnknownName } from '../../src-shared/script/unknown-names';
import { VariableTypes } from '../../src-shared/script/variable-types';
import { withList } from '../data/edit';
import { asNewRecords } from '../data/record-actions';
import { draftDocument } from '../project/documents';
import { currentT } from '../project/preferences';
import { useSession } from '../project/session';
import { undoAction } from '../project/undo';
import { toast } from '../ui/toast';
import type { EditorHost } from './editor/host';
import { lineMarks, markOn, placeMarks } from './editor/line-marks';
import { movedLines } from './editor/moved-lines';
import { applyOutsideEdit, isWritersEdit } from './editor/outside-edits';
import { scriptEditor } from './editor/setup';
import { asStudioStep, type StudioEdit, studioEditAskedBy, studioUndo } from './editor/studio-undo';
import { keptScriptOf, readCopies, rememberSpacing, setKeptScript, spacedLike, writeCopies } from './kept-scripts';
import { CLIP_TYPE, clipSchema, LineClipboard } from './line-clipboard';
import { askRewordings } from './RewordingsDialog';
import { SceneLines } from './scene-lines';

/** A keystroke only changes the text. The scene follows at the next pause, or after this long without one. */
const PAUSE_MS = 400;
const LONGEST_WAIT_MS = 5000;

/** The text as it was last read. */
export interface SceneState {
  readonly data: JsonObject;
  readonly reading: ScriptReading;
  /** Undefined while the text has errors. */
  readonly outline: Outline | undefined;
  /** The editor's text then, to tell whether line numbers still hold. */
  readonly doc: EditorView['state']['doc'];
}

interface SessionOptions {
  readonly scene: string;
  readonly language: string;
  readonly languages: readonly string[];
  readonly label: string;
  readonly parent: HTMLElement;
  readonly extensions: Extension;
  onSettled(state: SceneState): void;
}

/** Keeps an editor and one scene of the draft in step, in both directions. */
export class SceneSession implements EditorHost {
  readonly view: EditorView;
  private readonly path: Path;
  private readonly lines: SceneLines;
  private readonly clipboard: LineClipboard;
  private readonly listening = new AbortController();
  /** The scene's script when it and the text last agreed. */
  private base: string;
  /** The draft as it was last read or written here. */
  private known: JsonObject | undefined;
  /** The text says something that the draft does not have yet. */
  private isAhead: boolean;
  private hasWaitingDeclaration = false;
  /** The draft is being changed from here. */
  private isWriting = false;
  private hasStudioSteps = false;
  /** The draft as it was before this text took it out of schema 93. */
  private beforeMove: JsonObject | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private waitingSince = 0;

  constructor(private readonly options: SessionOptions) {
    const { scene, language, languages, parent, label, extensions } = options;
    this.lines = new SceneLines(scene, language, languages);
    this.clipboard = new LineClipboard(this.lines, () => draftDocument.value);
    this.path = ['story_scenes', scene, 'steps'];
    const kept = keptScriptOf(scene);
    if (kept && kept.scene !== scene) setKeptScript(kept.scene, undefined);
    this.base = kept?.base ?? this.print(draftDocument.value);
    this.isAhead = kept !== undefined;
    const onUpdate = EditorView.updateListener.of((update) => {
      if (isWritersEdit(update)) this.isAhead = true;
      if (isWritersEdit(update) || (update.selectionSet && this.hasWaitingDeclaration)) this.settleSoon(PAUSE_MS);
      for (const edit of update.transactions.map(studioEditAskedBy)) if (edit) this.makeStudioEdit(edit);
      if (this.clipboard.doubts.length > 0) void this.askAboutPaste();
    });
    const doc = kept?.text ?? spacedLike(scene, this.base);
    const identity = [lineMarks(kept?.lines?.marks), movedLines, this.clipboard.extension, studioUndo];
    this.view = new EditorView({
      parent,
      doc,
      extensions: [scriptEditor(this, label), identity, onUpdate, extensions],
    });
    if (kept) this.lines.resume(kept);
    else {
      this.known = draftDocument.value;
      this.lines.open(this.view.state, this.known);
    }
    this.listen();
    this.listenToClipboard();
    this.settle();
  }

  private listen(): void {
    const { signal } = this.listening;
    const flush = (): void => this.flush();
    // Whatever may read or save the draft next finds the text in it.
    for (const type of ['pagehide', 'beforeunload']) addEventListener(type, flush, { signal, capture: true });
    this.view.dom.addEventListener('focusout', flush, { signal });
    const onKey = ({ ctrlKey, metaKey, key }: KeyboardEvent): void => {
      // An undo may reach the draft, which must first be what the text says.
      const mayUndoStudio = this.hasStudioSteps && /^[yz]$/i.test(key);
      if ((ctrlKey || metaKey) && (mayUndoStudio || /^[sk]$/i.test(key))) flush();
    };
    this.view.dom.addEventListener('keydown', onKey, { signal, capture: true });
    const stop = draftDocument.use.subscribe(({ value }, { value: before }) => {
      if (value === this.known || value === before || this.isWriting) return;
      if (value === draftDocument.madeHere) this.takeInStudioEdit({ before, after: value });
      this.settleSoon(getAt(value, this.path) === getAt(before, this.path) ? PAUSE_MS : 0);
    });
    signal.addEventListener('abort', stop);
  }

  /** The editor's own handlers run between these: they take the text away, and clear the clipboard. */
  private listenToClipboard(): void {
    const { signal } = this.listening;
    const { dom, contentDOM } = this.view;
    let outgoing: string | undefined;
    const prepare = ({ type, target }: ClipboardEvent): void => {
      const isInText = target instanceof Node && contentDOM.contains(target);
      if (isInText) this.flush();
      outgoing = isInText ? stringifyJson(this.clipboard.clipOf(this.view.state, type === 'cut')) : undefined;
    };
    for (const type of ['copy', 'cut'] as const) {
      dom.addEventListener(type, prepare, { signal, capture: true });
      dom.addEventListener(type, ({ clipboardData }) => outgoing && clipboardData?.setData(CLIP_TYPE, outgoing), {
        signal,
      });
    }
    const receive = ({ clipboardData }: ClipboardEvent): void => {
      try {
        this.clipboard.incoming = clipSchema.parse(parseMessage(clipboardData?.getData(CLIP_TYPE) ?? ''));
      } catch {
        this.clipboard.incoming = undefined;
      }
    };
    dom.addEventListener('paste', receive, { signal, capture: true });
  }

  private async askAboutPaste(): Promise<void> {
    const { doubts } = this.clipboard;
    const { doc } = this.view.state;
    this.clipboard.doubts = [];
    const reworded = await askRewordings(() => doubts);
    if (!reworded || this.listening.signal.aborted || doc !== this.view.state.doc) return;
    const marks = doubts
      .filter(({ line }) => reworded.has(line))
      .map(({ line, earlier }) => markOn({ key: earlier }, doc.line(line).text, doc.line(line).from));
    if (marks.length === 0) return;
    this.view.dispatch({ effects: placeMarks.of(marks) });
    this.isAhead = true;
    this.settle();
  }

  close(): void {
    this.flush();
    this.listening.abort();
    clearTimeout(this.timer);
    this.view.destroy();
  }

  names(): NameBook {
    return nameBookOf(draftDocument.value, this.options.language);
  }

  unknown(): readonly UnknownName[] {
    return readScript(this.text, this.lines.context(draftDocument.value)).unknown;
  }

  readonly create = (names: readonly UnknownName[]): void => {
    this.isAhead = true;
    this.settle(names);
    const [t, list] = [currentT(), names.map(({ name }) => name).join(', ')];
    toast(t(`Created: ${list}`, `Créé : ${list}`), {
      tone: 'success',
      action: undoAction(draftDocument),
      topic: 'created',
    });
  };

  /** Goes back to what the draft has. The editor's undo brings the text back. */
  discard(): void {
    this.view.dispatch(this.lines.takeIn(this.view.state, draftDocument.value, 'nothing'));
    this.settle();
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  private print(data: JsonObject): string {
    return printScript(getAt(data, this.path), this.lines.context(data));
  }

  private settleSoon(delay: number): void {
    if (this.timer === undefined) this.waitingSince = performance.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), performance.now() - this.waitingSince > LONGEST_WAIT_MS ? 0 : delay);
  }

  private flush(): void {
    if (this.timer !== undefined || this.hasWaitingDeclaration) this.settle([], true);
  }

  /** Carries what changed in the scene since it was last read over to the text, around what the writer has changed. */
  private takeInOutsideEdits(data: JsonObject, step?: TransactionSpec): void {
    const { known } = this;
    if (data === known) return;
    const printed = this.print(data);
    const isSame = known !== undefined && printed === this.base && getAt(data, this.path) === getAt(known, this.path);
    const edit = isSame ? {} : this.lines.takeIn(this.view.state, data, this.isAhead ? 'edits' : 'spacing');
    this.base = printed;
    this.known = data;
    if (!isSame || step) applyOutsideEdit(this.view, edit, step);
  }

  private takeInStudioEdit(edit: StudioEdit): void {
    const [was, now] = [edit.before, edit.after].map((data) => getAt(data, this.path.slice(0, 2)));
    // The scene's other fields stand beside the editor, and their keystrokes are no steps of its history.
    const isBeside = was !== now && getAt(edit.before, this.path) === getAt(edit.after, this.path);
    if (was === undefined || now === undefined || isBeside) return;
    this.takeInOutsideEdits(edit.before);
    this.takeInOutsideEdits(edit.after, asStudioStep(edit));
    this.hasStudioSteps = true;
  }

  /** Undoes or redoes in the whole draft what the editor has just undone or redone in its text. */
  private makeStudioEdit({ before, after }: StudioEdit): void {
    const t = currentT();
    const { value, conflicts } = draftDocument.merging.merge(before, after, draftDocument.value);
    if (conflicts.length === 0) this.write(value);
    else
      toast(
        t(
          'Other places have been edited since, so only this scene’s text was changed back.',
          'D’autres endroits ont été modifiés depuis : seul le texte de cette scène a été rétabli.',
        ),
      );
    // The text has its share of the edit already, so it is the draft that tells how the scene now is.
    if (conflicts.length === 0) this.isAhead = keptScriptOf(this.options.scene) !== undefined;
    this.settleSoon(0);
  }

  private write(data: JsonObject, group?: string): boolean {
    this.isWriting = true;
    const isDone = draftDocument.edit(() => data, { group });
    this.isWriting = false;
    return isDone;
  }

  /** What is undone or deleted here must not leave a game in a schema that its addon may not read. */
  private writeInSchema(data: JsonObject, group: string | undefined): boolean {
    const before = draftDocument.value;
    const isPublished = formatOf(useSession.getState().master.data).version === LATEST_SCHEMA;
    const isDone = this.write(this.beforeMove && !isPublished ? withMoveTakenBack(data, this.beforeMove) : data, group);
    if (formatOf(draftDocument.value).version !== LATEST_SCHEMA) this.beforeMove = undefined;
    else if (formatOf(before).version === BRANCHING_SCHEMA) this.beforeMove = before;
    return isDone;
  }

  /** The draft with the text's declarations. The one under the caret may be half typed, and waits. */
  private withDeclarations(data: JsonObject, read: ScriptReading, isLeaving: boolean): JsonObject {
    const { state } = this.view;
    const caret = isLeaving ? 0 : state.doc.lineAt(state.selection.main.head).number;
    const enums = read.enums.filter(({ line, lastLine }) => caret < line || caret > lastLine);
    const withLists = readableCopy(withEnums(data, enums), data);
    const reading = withLists === data ? read : this.lines.read(state, withLists);
    const isWrong = ({ line }: { line: number }): boolean =>
      [...reading.errors, ...reading.mistakes].some((one) => one.line === line);
    const typed = reading.declarations.filter(({ line }) => line !== caret);
    this.hasWaitingDeclaration = typed.length < reading.declarations.length || enums.length < read.enums.length;
    // One that names what is unknown, such as a case of the enum being typed, cannot be given its type yet.
    const declared = new Set(typed.map(({ fact }) => fact.name));
    const lacks = ({ line }: { line: number }): boolean =>
      reading.mentions.some((one) => one.line === line && !one.exists && !declared.has(one.name));
    const ready = typed.filter((one) => !isWrong(one) && !lacks(one));
    const fresh = reading.unknown.filter(
      ({ collection, name }) => collection === 'facts' && ready.some(({ fact }) => fact.name === name),
    );
    const retyped = withDeclarations(
      withLists,
      ready,
      once(() => new VariableTypes(readGame(withLists), [reading])),
    );
    return readableCopy(fresh.length > 0 ? createNames(this.lines.context(retyped), fresh) : retyped, withLists);
  }

  private withSteps(data: JsonObject, steps: readonly Json[]): JsonObject {
    return equal(steps, asList(getAt(data, this.path))) ? data : withList(data, this.path, steps);
  }

  private keep(): void {
    const { scene, language } = this.options;
    setKeptScript(scene, {
      scene,
      language,
      text: this.text,
      base: this.base,
      lines: this.lines.kept(this.view.state),
      renames: renameStamp(this.known ?? {}),
    });
  }

  private settle(created: readonly UnknownName[] = [], isLeaving = false): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { lines, clipboard } = this;
    const { scene, language } = this.options;
    const before = draftDocument.value;
    if (getAt(before, this.path.slice(0, 2)) === undefined) {
      if (this.isAhead) this.keep();
      return;
    }
    this.takeInOutsideEdits(before);
    const { state } = this.view;
    const writes = this.isAhead || this.hasWaitingDeclaration;
    const copies = writes ? readCopies() : [];
    const ids = once(() => lines.idsIn(state));
    const named = created.length > 0 ? readableCopy(createNames(lines.context(before), created), before) : before;
    let reading = lines.read(state, named);
    const declared = writes ? this.withDeclarations(named, reading, isLeaving) : named;
    const parses = (declared === named ? reading : lines.read(state, declared)).errors.length === 0;
    let result: CopiedLines = { data: declared, copies };
    if (parses) result = handBack(result, scene, (id) => ids().has(id));
    if (result.data !== named) reading = lines.read(state, result.data);
    if (writes && parses)
      result = handOver(before, { ...result, data: this.withSteps(result.data, reading.steps) }, scene);
    const written = declared === before ? result.data : asNewRecords(before, result.data);
    const group = created.length > 0 ? undefined : `script ${scene}`;
    const isWritten = result.data === before || this.writeInSchema(inVersionOf(before, written), group);
    // The draft may have moved to the latest schema as it took the edit.
    const data = draftDocument.value;
    this.known = data;
    const outline = isWritten && parses ? new Outline(this.names(), getAt(data, this.path), reading.lines) : undefined;
    if (outline) {
      this.base = outline.printed;
      this.isAhead = false;
    }
    if (writes && outline) {
      lines.stored(state, data, reading);
      const pasted = clipboard.takeCopies(state, data);
      if (pasted.length > 0 || result.copies !== copies) writeCopies([...result.copies, ...pasted]);
      setKeptScript(scene, undefined);
      if (clipboard.hasOtherLanguage) {
        clipboard.hasOtherLanguage = false;
        applyOutsideEdit(this.view, lines.takeIn(state, data, 'nothing'));
        this.settleSoon(0);
      }
      rememberSpacing({ scene, language, text: this.text, base: this.base });
    } else if (writes) this.keep();
    this.options.onSettled({ data: draftDocument.value, reading, outline, doc: state.doc });
  }
}
