import { create } from 'zustand';
import { withEditNoted } from '../../src-shared/change/item-map';
import { equal, type JsonObject } from '../../src-shared/change/json';
import type { Conflict, Side } from '../../src-shared/change/merge';
import { diff } from '../../src-shared/change/patch';
import { sharing } from '../../src-shared/change/sharing';
import { UndoStack } from '../../src-shared/change/undo';
import { itemsBetween, withItemsFrom } from '../../src-shared/data/item-maps';
import { Failure, toFailure } from '../../src-shared/messages/failure';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { type DocumentName, patchDocument, readDocument, readUnsaved } from '../../src-shared/project/api';
import {
  type DocumentMerging,
  PLAIN_MERGING,
  type UnsavedWork,
  unpackUnsaved,
  withItemsOf,
} from '../../src-shared/project/unsaved';
import { toastFailure } from '../ui/toast';
import { BrowserCopies, type RecoveryCopy, WINDOW_ID } from './recovery';
import { type Route, useRoute } from './route';
import { call } from './transport';

const SAVE_AFTER_MS = 300;
export const RETRY_AFTER_MS = 3000;

export interface DocumentView {
  readonly value: JsonObject;
  readonly unsaved: boolean;
  /** Why the file could not be read or written last time. The work stays in `value`, and is retried. */
  readonly failure: Failure | undefined;
  readonly locked: Phrase | undefined;
  /** Edits here that someone else's contradict. Nothing is saved until `resolve` is called. */
  readonly conflicts: readonly Conflict[];
  /** For the draft: where the master changed under it. */
  readonly clashes: readonly Conflict[];
  /** Whether the unsaved work would be found again, were this page closed. */
  readonly hasCopy: boolean;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
}

/** It holds work that a failure or a conflict keeps from being saved. */
export function cannotSave({ unsaved, failure, conflicts }: DocumentView): boolean {
  return unsaved && (failure !== undefined || conflicts.length > 0);
}

/** The draft or the plan as the page holds it: edited at once, saved as patches, and merged with other hands' work. */
export class SyncedDocument {
  /** A zustand hook and store. */
  readonly use = create<DocumentView>(() => ({
    value: {},
    unsaved: false,
    failure: undefined,
    locked: undefined,
    conflicts: [],
    clashes: [],
    hasCopy: false,
    canUndo: false,
    canRedo: false,
  }));
  /** The last value that this window made, by an edit or an undo. Any other came from another hand. */
  madeHere: JsonObject | undefined;
  merging: DocumentMerging = PLAIN_MERGING;
  private readonly steps = new UndoStack<Route>((...sides) => this.merging.merge(...sides));
  private lastEdit: UnsavedWork | undefined;
  private saved: { value: JsonObject; version: string } | undefined;
  /** The version of `saved.value`, which stays known while the file has to be read again. */
  private lastVersion: string | undefined;
  /** What was sent and not answered: it may or may not be on the disk. */
  private sent: JsonObject | undefined;
  /** While conflicts wait: what the edits here started from. */
  private disputedBase: JsonObject | undefined;
  /** The tables that another program has written since the edits here started. */
  private rewritten: readonly string[] = [];
  private isStale = false;
  private running: Promise<void> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private copies: BrowserCopies | undefined;
  /** What this window's recovery copy was last made of. */
  private copied: readonly unknown[] = [];
  /** Other windows' copies: those still to take in, and those taken in and not saved yet. */
  private waiting: [window: string, copy: RecoveryCopy][] = [];
  private recovered: string[] = [];

  constructor(
    readonly name: DocumentName,
    private readonly tidy: (value: JsonObject, before: JsonObject) => JsonObject = (value) => value,
  ) {}

  get value(): JsonObject {
    return this.use.getState().value;
  }

  get version(): string {
    return this.saved?.version ?? '';
  }

  private set(change: Partial<DocumentView>): void {
    const { canUndo, canRedo } = this.steps;
    const unsaved =
      this.saved !== undefined && ((change.value ?? this.value) !== this.saved.value || this.sent !== undefined);
    this.use.setState({ ...change, unsaved, canUndo, canRedo });
  }

  /** For reviewers: a value to look at, tied to no file. */
  showOnly(value: JsonObject, locked: Phrase): void {
    this.set({ value, locked });
  }

  /** Reads the file, and takes back any work that an earlier page could not save. What equals `relative` is shared with it. */
  async open(projectKey: string, relative: JsonObject = {}): Promise<void> {
    const { name } = this;
    this.copies = new BrowserCopies(projectKey, name);
    const [read, windows] = await Promise.all([call(readDocument, { name }), call(readUnsaved, { name })]);
    if (!read) return;
    const state = { ...read, value: sharing(relative, withItemsFrom(relative, read.value, read.items ?? [], false)) };
    this.saved = state;
    this.lastVersion = state.version;
    this.set({ value: state.value, locked: state.locked, clashes: state.clashes });
    if (state.locked) return;
    const copies = this.copies.find();
    const onDisk = Object.entries(windows);
    // The browser's copy of a window's work is never older than the handler's.
    this.waiting = [...new Map([...onDisk.map(([window, all]) => [window, { all }] as const), ...copies])];
    while (this.takeInCopy());
    if (this.recovered.length > 0) void this.sync();
  }

  private hasLanded({ base, value }: UnsavedWork, latest: JsonObject): boolean {
    const merged = this.merging.merge(base, value, latest);
    return merged.conflicts.length === 0 && equal(merged.value, latest);
  }

  private unpack(work: UnsavedWork, latest: JsonObject): UnsavedWork {
    return unpackUnsaved(this.merging.follow(withItemsOf(work, latest), latest), latest);
  }

  /** Takes in the next window's copy. One that clashes with unsaved work waits until that is saved, and then asks. */
  private takeInCopy(): boolean {
    const [window, copy] = this.waiting[0] ?? [];
    const latest = this.saved?.value;
    if (window === undefined || !copy || !latest || this.disputedBase) return false;
    const work = copy.sent && this.hasLanded(this.unpack(copy.sent, latest), latest) ? copy.sinceSent : copy.all;
    const { base, value } = this.unpack(work ?? { base: {}, value: {} }, latest);
    if (this.value === latest) this.takeIn(base, value);
    else {
      const merged = this.merging.merge(base, value, this.value);
      if (merged.conflicts.length > 0) return false;
      this.set({ value: this.tidy(merged.value, merged.value) });
    }
    this.waiting.shift();
    this.recovered.push(window);
    // While Hatchery answers, the other window's copy can go once the work is in this window's own.
    this.keepRecoveryCopy();
    if (this.use.getState().hasCopy) this.copies?.forget(window);
    return true;
  }

  /** Makes one edit, and one undo step of it. A Failure thrown by `change` is shown, and gives false. */
  edit(change: (value: JsonObject) => JsonObject, { group }: { group?: string | symbol | undefined } = {}): boolean {
    return this.change((before) => {
      const after = withEditNoted(before, this.tidy(change(before), before));
      this.lastEdit = undefined;
      if (equal(before, after, true)) return before;
      this.lastEdit = { base: before, value: after };
      this.steps.record(before, after, group, performance.now(), useRoute.getState());
      return after;
    });
  }

  /** An edit that undo leaves alone. It must not touch what the user edits. */
  note(change: (value: JsonObject) => JsonObject): boolean {
    return this.change((before) => this.tidy(change(before), before));
  }

  /** Undoes or redoes one step, and gives the route at which its edit was made. */
  step(direction: 'undo' | 'redo'): Route | undefined {
    const place = this.steps.placeOfNext(direction);
    return this.change((value) => this.steps.step(direction, value)) ? place : undefined;
  }

  /** A way to take back the edit just made, and nothing else. After other edits, that is a new edit with its own undo. */
  revertOfLastEdit(): () => void {
    const edit = this.lastEdit;
    return () => {
      if (!edit) return;
      if (this.value === edit.value) return void this.step('undo');
      this.edit((present) => {
        const { value, conflicts } = this.merging.merge(edit.value, edit.base, present);
        if (conflicts.length === 0) return value;
        throw new Failure(
          'stale_change',
          phrase(
            'This has been edited since, so it was not undone. Undo the later edits first.',
            'Cela a été modifié depuis : rien n’a été annulé. Annulez d’abord les modifications suivantes.',
          ),
        );
      });
    };
  }

  private change(make: (value: JsonObject) => JsonObject): boolean {
    try {
      const { locked, failure } = this.use.getState();
      if (locked) throw new Failure('read_only', locked);
      this.madeHere = make(this.value);
      this.set({ value: this.madeHere });
      // The next try may be seconds away, and the banner already speaks of a recovery copy.
      if (failure) this.keepRecoveryCopy();
      this.timer ??= setTimeout(() => void this.sync(), SAVE_AFTER_MS);
      return true;
    } catch (error) {
      this.set({});
      toastFailure(error);
      return false;
    }
  }

  /** Merges the edits made here since `base` into what is saved; a conflict waits for an answer unless `keep` gives one. */
  private takeIn(
    base: JsonObject,
    ours: JsonObject,
    keep?: (conflict: Conflict) => Side,
    clashes: readonly Conflict[] = this.use.getState().clashes,
  ): void {
    const latest = this.saved?.value ?? {};
    const elsewhere = { rewritten: this.rewritten, clashes };
    const { value, conflicts } = this.merging.merge(base, ours, latest, keep, elsewhere);
    const isSettled = keep !== undefined || conflicts.length === 0;
    this.disputedBase = isSettled ? undefined : base;
    if (isSettled) this.rewritten = [];
    this.set(
      isSettled
        ? { value: equal(value, latest) && equal(base, ours) ? latest : this.tidy(value, value), conflicts: [] }
        : { value: ours, conflicts },
    );
  }

  resolve(keep: (conflict: Conflict) => Side): void {
    if (this.disputedBase) this.takeIn(this.disputedBase, this.value, keep);
    void this.sync();
  }

  /** Looks at the file again, unless it is known to have this version. */
  refresh(version?: unknown): Promise<void> {
    if (!this.saved || version === this.saved.version) return Promise.resolve();
    this.isStale = true;
    return this.sync();
  }

  private async pull(saved: { value: JsonObject; version: string }): Promise<void> {
    this.isStale = false;
    const state = await call(readDocument, { name: this.name, known: saved.version, since: this.lastVersion });
    const { sent } = this;
    this.sent = undefined;
    if (!state) return;
    const base =
      this.disputedBase ??
      (sent && this.hasLanded({ base: saved.value, value: sent }, state.value) ? sent : saved.value);
    const latest = withItemsFrom(saved.value, state.value, state.items ?? []);
    this.saved = { value: sharing(base, latest), version: state.version };
    this.lastVersion = state.version;
    this.rewritten = [...this.rewritten, ...(state.rewritten ?? [])];
    this.takeIn(base, this.value, undefined, state.clashes);
    this.set({ locked: state.locked, clashes: state.clashes });
  }

  private async push(saved: { value: JsonObject; version: string }): Promise<void> {
    const { value, name, recovered } = this;
    // Even an empty patch is sent: it tells the handler that its recovery copy is no longer wanted.
    const patch = diff(saved.value, value);
    this.sent = value;
    this.keepRecoveryCopy();
    try {
      const { version } = await call(patchDocument, {
        name,
        version: saved.version,
        patch,
        items: itemsBetween(saved.value, value),
        window: WINDOW_ID,
        recovered,
      });
      for (const window of this.recovered.splice(0)) this.copies?.forget(window);
      this.saved = { value, version };
      this.lastVersion = version;
      this.sent = undefined;
      // An edit may have ended a clash with the master, and only the handler can tell.
      if (this.use.getState().clashes.length > 0) this.saved = { value, version: '' };
      this.isStale ||= this.saved.version === '';
    } catch (error) {
      const { code } = toFailure(error);
      if (code !== 'unreachable') this.sent = undefined;
      if (code !== 'version_conflict' && code !== 'stale_change') throw error;
      this.saved = { value: saved.value, version: '' };
      this.isStale = true;
    }
  }

  private async run(): Promise<void> {
    try {
      while (this.saved) {
        if (this.isStale) await this.pull(this.saved);
        else if (this.takeInCopy()) continue;
        else if ((this.value !== this.saved.value || this.recovered.length > 0) && !this.disputedBase)
          await this.push(this.saved);
        else break;
      }
      this.set({ failure: undefined });
    } catch (error) {
      this.isStale = true;
      this.set({ failure: toFailure(error) });
      this.timer ??= setTimeout(() => void this.sync(), RETRY_AFTER_MS);
    }
    this.keepRecoveryCopy();
  }

  /** Saves now. It resolves once the work is saved, or has failed, or waits on a conflict: `unsaved` says which. */
  sync(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const turn = this.running ? this.running.then(() => this.run()) : this.run();
    this.running = turn;
    return turn.finally(() => {
      if (this.running === turn) this.running = undefined;
    });
  }

  /** It writes only what is new, so that a copy which another window has taken in does not come back. */
  keepRecoveryCopy(): void {
    const { saved, sent, value, copies } = this;
    if (!saved || !copies) return;
    const base = this.disputedBase ?? saved.value;
    const parts = [base, value, sent];
    if (parts.every((part, index) => part === this.copied[index])) return;
    const isUnsaved = value !== base || sent !== undefined;
    this.copied = isUnsaved ? parts : [];
    const inFlight = sent && { sent: this.merging.pack(base, sent), sinceSent: this.merging.pack(sent, value) };
    const hasCopy = copies.keep(isUnsaved ? { all: this.merging.pack(base, value), ...inFlight } : undefined);
    if (hasCopy !== this.use.getState().hasCopy) this.use.setState({ hasCopy });
  }
}
