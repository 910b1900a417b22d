import { EditorState, type Extension, type Transaction } from '@codemirror/state';
import * as z from 'zod';
import type { JsonObject } from '../../src-shared/change/json';
import { matchLines } from '../../src-shared/change/match';
import { once } from '../../src-shared/change/memo';
import { copyNote, type LineCopy } from '../../src-shared/data/line-copies';
import { lineIdsIn, lineIdsOf } from '../../src-shared/data/line-ids';
import { idOfLine, lineSourceSchema } from '../../src-shared/script/line-sources';
import type { Rewording } from '../../src-shared/strings/find-rows';
import { type LineIdentity, linesOf, marksField, newKey, placeMarks } from './editor/line-marks';
import { copyOf, type HeldLine, insertedLines, linesIn, marksOnInserted, removedLines } from './editor/moved-lines';
import { textLine } from './rows';
import type { SceneLines } from './scene-lines';

/** Stands beside the plain text in the system's clipboard, so that it outlives the page and reaches other windows. */
export const CLIP_TYPE = 'application/x-hatchery-lines';

export const clipSchema = z.object({
  isCut: z.boolean(),
  language: z.string(),
  /** One for each line that is not blank. A part of a line has no key. */
  lines: z.array(z.object({ key: z.string().optional(), source: lineSourceSchema.optional() })),
});
export type Clip = z.infer<typeof clipSchema>;

/** A pasted line that may be a rewording of one that the paste replaced. */
export interface PasteDoubt extends Rewording {
  /** The key of the line that it may be. */
  readonly earlier: string;
}

/** Carries lines through cut, copy and paste. */
export class LineClipboard {
  /** What the clipboard holds beside the text that is about to be pasted. */
  incoming: Clip | undefined;
  /** About the last paste, for the screen to ask. */
  doubts: readonly PasteDoubt[] = [];
  /** Lines were pasted in another language than the text's, and it should show them in its own. */
  hasOtherLanguage = false;
  /** The lines last deleted together: text that was taken away, edited elsewhere and brought back may be them. */
  private taken: readonly HeldLine[] = [];
  /** By key, the pasted lines whose originals are in another scene: the original's id, and the words pasted. */
  private readonly fromElsewhere = new Map<string, { original: string; text: string }>();

  readonly extension: Extension = EditorState.transactionExtender.of((transaction) => {
    if (transaction.isUserEvent('delete.cut') || transaction.isUserEvent('delete.selection'))
      this.taken = removedLines(transaction);
    if (!transaction.isUserEvent('input.paste')) return null;
    const clip = this.incoming;
    this.incoming = undefined;
    const isOurs = clip !== undefined && clip.lines.length === insertedLines(transaction).length;
    const identities = isOurs ? this.pasted(transaction, clip) : this.pastedFromOutside(transaction);
    return { effects: placeMarks.of(marksOnInserted(transaction, identities)) };
  });

  constructor(
    private readonly lines: SceneLines,
    private readonly draft: () => JsonObject,
  ) {}

  /** What the selection holds or, if it is empty, the caret's line. */
  clipOf(state: EditorState, isCut: boolean): Clip {
    const { main } = state.selection;
    const { from, to } = main.empty ? state.doc.lineAt(main.head) : main;
    const lines = linesIn(state, from, to).map(({ line }) => ({
      key: line?.key,
      source: line && this.lines.sources.get(line.key),
    }));
    return { isCut, language: this.lines.language, lines };
  }

  /** Notes of the unedited copies of other scenes' lines, once they are stored and have ids. */
  takeCopies(state: EditorState, data: JsonObject): LineCopy[] {
    if (this.fromElsewhere.size === 0) return [];
    const notes = [...linesOf(state)].flatMap(([line, { key }]) => {
      const pasted = this.fromElsewhere.get(key);
      const id = pasted?.text === state.doc.line(line).text.trim() ? idOfLine(this.lines.sources.get(key)) : undefined;
      return (pasted && id !== undefined && copyNote(data, pasted.original, id)) || [];
    });
    this.fromElsewhere.clear();
    return notes;
  }

  /** The keys of the lines that a transaction leaves in the text. */
  private staying(transaction: Transaction): Set<string> {
    const replaced = new Set(removedLines(transaction).map(({ line }) => line?.mark));
    return new Set(transaction.startState.field(marksField).flatMap((mark) => (replaced.has(mark) ? [] : mark.key)));
  }

  private isElsewhere(): (key: string) => boolean {
    const here = once(() => new Set(lineIdsIn(this.lines.stepsIn(this.draft()))));
    const all = once(() => lineIdsOf(this.draft()));
    return (key) => {
      const id = idOfLine(this.lines.sources.get(key));
      return id !== undefined && !here().has(id) && all().has(id);
    };
  }

  private pasted(transaction: Transaction, clip: Clip): (LineIdentity | undefined)[] {
    const { sources, language } = this.lines;
    const known = this.lines.keysById();
    const staying = this.staying(transaction);
    const replaced = new Set(removedLines(transaction).map(({ line }) => line?.key));
    const isElsewhere = this.isElsewhere();
    const inserted = insertedLines(transaction);
    return clip.lines.map(({ key: given, source }, rank) => {
      const id = idOfLine(source);
      const key = known.get(id) ?? given;
      if (key === undefined) return undefined;
      // With no id, nothing tells whether the original of a copy is still in its scene.
      if (!sources.has(key) && source && (id !== undefined || clip.isCut)) sources.set(key, source);
      if (id !== undefined && isElsewhere(key)) {
        const copy = newKey();
        this.fromElsewhere.set(copy, { original: id, text: inserted[rank]?.text.trim() ?? '' });
        return { key: copy, isNew: true };
      }
      if (staying.has(key)) return copyOf(key);
      if (replaced.has(key)) return { key };
      this.hasOtherLanguage ||= clip.language !== language;
      return clip.isCut ? { key } : copyOf(key);
    });
  }

  /** Text from another program may be lines of this scene, edited there. */
  private pastedFromOutside(transaction: Transaction): (LineIdentity | undefined)[] {
    const inserted = insertedLines(transaction);
    const replaced = removedLines(transaction);
    // One line pasted over another is as if typed over it.
    if (inserted.length === 1 && replaced.length === 1) return [];
    const present = new Set([...linesOf(transaction.startState).values()].map(({ key }) => key));
    const isElsewhere = this.isElsewhere();
    const earlier = replaced.some(({ line }) => line)
      ? replaced.filter(({ line }) => line)
      : this.taken.filter(({ line }) => line && !present.has(line.key) && !isElsewhere(line.key));
    const before = earlier.map(({ text }) => textLine(text));
    const after = inserted.map(({ text }) => textLine(text));
    const { matches, doubts } = matchLines(before, after);
    this.doubts = [...doubts].flatMap(([to, from]) => {
      const key = earlier[from]?.line?.key;
      if (key === undefined || after[to]?.words === undefined || replaced.length === 0) return [];
      const { number } = transaction.newDoc.lineAt(inserted[to]?.start ?? 0);
      return { line: number, words: after[to].says, earlierWords: before[from]?.says ?? '', earlier: key };
    });
    return matches.map((match) => {
      const key = earlier[match]?.line?.key;
      if (key !== undefined) return { key };
      return earlier.length > 0 && replaced.length > 0 ? { key: newKey(), isNew: true } : undefined;
    });
  }
}
