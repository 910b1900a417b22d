import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { asList, equal, type Json, type JsonObject } from '../../src-shared/change/json';
import { getAt, type Path } from '../../src-shared/change/path';
import { type NameBook, nameBookOf } from '../../src-shared/script/names';
import { Outline } from '../../src-shared/script/outline';
import {
  printScript,
  type RemovedLines,
  readScript,
  type ScriptContext,
  type ScriptReading,
} from '../../src-shared/script/read-script';
import { createNames, type UnknownName, withDeclaration } from '../../src-shared/script/unknown-names';
import { withList } from '../data/edit';
import { draftDocument } from '../project/documents';
import { currentT } from '../project/preferences';
import { undoAction } from '../project/undo';
import { toast } from '../ui/toast';
import type { EditorHost } from './editor/host';
import { applyOutsideEdit, changesBetween, isWritersEdit } from './editor/outside-edits';
import { scriptEditor } from './editor/setup';
import { keptScriptOf, rememberSpacing, setKeptScript, spacedLike } from './kept-scripts';

/** A keystroke only changes the text. The scene follows at the next pause, or after this long without one. */
const PAUSE_MS = 400;
const LONGEST_WAIT_MS = 5000;

/** Shared by every scene, so that a line cut from one and pasted in another keeps its id and translations. */
const removed: RemovedLines = new Map();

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
  private readonly listening = new AbortController();
  /** The scene's script when it and the text last agreed. */
  private base: string;
  /** The draft as it was last read or written here. */
  private known: JsonObject | undefined;
  /** The text says something that the draft does not have yet. */
  private isAhead: boolean;
  private hasWaitingDeclaration = false;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private waitingSince = 0;

  constructor(private readonly options: SessionOptions) {
    const { scene, parent, label, extensions } = options;
    this.path = ['story_scenes', scene, 'steps'];
    const kept = keptScriptOf(scene);
    if (kept && kept.scene !== scene) setKeptScript(kept.scene, undefined);
    this.base = kept?.base ?? this.print(draftDocument.value);
    this.isAhead = kept !== undefined;
    const onUpdate = EditorView.updateListener.of((update) => {
      if (isWritersEdit(update)) this.isAhead = true;
      if (isWritersEdit(update) || (update.selectionSet && this.hasWaitingDeclaration)) this.settleSoon(PAUSE_MS);
    });
    const doc = kept?.text ?? spacedLike(scene, this.base);
    this.view = new EditorView({ parent, doc, extensions: [scriptEditor(this, label), onUpdate, extensions] });
    this.listen();
    this.settle();
  }

  private listen(): void {
    const { signal } = this.listening;
    const flush = (): void => this.flush();
    // Whatever may read or save the draft next finds the text in it.
    for (const type of ['pagehide', 'beforeunload']) addEventListener(type, flush, { signal, capture: true });
    this.view.dom.addEventListener('focusout', flush, { signal });
    this.view.dom.addEventListener(
      'keydown',
      (event) => (event.ctrlKey || event.metaKey) && /^[sk]$/i.test(event.key) && flush(),
      { signal },
    );
    const stop = draftDocument.use.subscribe(({ value }) => {
      if (value !== this.known)
        this.settleSoon(getAt(value, this.path) === getAt(this.known, this.path) ? PAUSE_MS : 0);
    });
    signal.addEventListener('abort', stop);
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
    return readScript(this.text, this.context(draftDocument.value)).unknown;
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
    this.view.dispatch({ changes: changesBetween(this.text, this.base) });
    this.settle();
  }

  private get text(): string {
    return this.view.state.doc.toString();
  }

  private context(data: JsonObject): ScriptContext {
    return { data, language: this.options.language, languages: this.options.languages };
  }

  private print(data: JsonObject): string {
    return printScript(getAt(data, this.path), this.context(data));
  }

  private read(text: string, data: JsonObject, lines?: RemovedLines): ScriptReading {
    const options = { scene: this.options.scene, previous: getAt(data, this.path), removed: lines };
    return readScript(text, this.context(data), options);
  }

  private settleSoon(delay: number): void {
    if (this.timer === undefined) this.waitingSince = performance.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), performance.now() - this.waitingSince > LONGEST_WAIT_MS ? 0 : delay);
  }

  private flush(): void {
    if (this.timer !== undefined || this.hasWaitingDeclaration) this.settle([], true);
  }

  /** Carries what changed in the scene since `base` over to the text, around what the writer has changed. */
  private takeInOutsideEdits(data: JsonObject): void {
    const [printed, { text }] = [this.print(data), this];
    if (printed === this.base) return;
    const merged = changesBetween(this.base, printed).map(changesBetween(this.base, text));
    const saysTheScene = (): boolean => {
      const { errors, steps } = this.read(merged.apply(this.view.state.doc).toString(), data);
      return errors.length === 0 && equal(steps, asList(getAt(data, this.path)));
    };
    applyOutsideEdit(this.view, this.isAhead || saysTheScene() ? merged : changesBetween(text, printed));
    this.base = printed;
  }

  /** The draft with the text's declarations. The one under the caret may be half typed, and waits. */
  private withDeclarations(data: JsonObject, reading: ScriptReading, isLeaving: boolean): JsonObject {
    const { doc, selection } = this.view.state;
    const ready = reading.declarations.filter(
      ({ line }) => isLeaving || line !== doc.lineAt(selection.main.head).number,
    );
    this.hasWaitingDeclaration = ready.length < reading.declarations.length;
    const fresh = reading.unknown.filter(
      ({ collection, name }) => collection === 'facts' && ready.some(({ fact }) => fact.name === name),
    );
    const declared = ready.reduce(withDeclaration, data);
    return fresh.length > 0 ? createNames(this.context(declared), fresh) : declared;
  }

  private withSteps(data: JsonObject, steps: readonly Json[]): JsonObject {
    return equal(steps, asList(getAt(data, this.path))) ? data : withList(data, this.path, steps);
  }

  private settle(created: readonly UnknownName[] = [], isLeaving = false): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const [{ scene, language }, before] = [this.options, draftDocument.value];
    if (getAt(before, this.path.slice(0, 2)) === undefined) {
      if (this.isAhead) setKeptScript(scene, { scene, language, text: this.text, base: this.base });
      return;
    }
    if (before !== this.known) this.takeInOutsideEdits(before);
    const { text } = this;
    const writes = this.isAhead || this.hasWaitingDeclaration;
    let data = created.length > 0 ? createNames(this.context(before), created) : before;
    let reading = this.read(text, data, removed);
    const declared = writes ? this.withDeclarations(data, reading, isLeaving) : data;
    if (declared !== data) [data, reading] = [declared, this.read(text, declared, removed)];
    const parses = reading.errors.length === 0;
    if (writes && parses) data = this.withSteps(data, reading.steps);
    this.known = data;
    const group = created.length > 0 ? undefined : `script ${scene}`;
    const isStored = (data === before || draftDocument.edit(() => data, { group })) && parses;
    const outline = isStored ? new Outline(this.names(), getAt(data, this.path), reading.lines) : undefined;
    if (outline) [this.base, this.isAhead] = [outline.printed, false];
    const script = { scene, language, text, base: this.base };
    if (writes) setKeptScript(scene, isStored ? undefined : script);
    if (writes && isStored) rememberSpacing(script);
    this.options.onSettled({ data: draftDocument.value, reading, outline, doc: this.view.state.doc });
  }
}
