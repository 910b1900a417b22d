import { useState } from 'react';
import { asObject, entriesOf, equal, type JsonObject, objectOf, own, withKey } from '../../../src-shared/change/json';
import { getAt } from '../../../src-shared/change/path';
import { cellOf, guardFormula, unguardFormula } from '../../../src-shared/data/sheet/cells';
import { draftDocument } from '../../project/documents';
import { type FollowRecord, followAll, useRecordMoves } from '../../project/record-moves';
import { withValue } from '../edit';
import { type Column, cellValue, isPicked, type TableSource } from './columns';
import { commitFill } from './commit-fill';
import { applyFill, doubtsIn, type Fill, fillOf, withEachRecord } from './fill';

/** The active cell, and the rows that take what is typed in it. */
export interface Target {
  readonly id: string;
  readonly column: Column;
  readonly ids: readonly string[];
}

export interface OpenCell extends Target {
  readonly text: string;
  /** The text means nothing yet, so the cells hold what they did before. */
  readonly isUnread: boolean;
  /** The list of a reference or a choice is open, and `text` starts its search. */
  readonly isPicking: boolean;
  /** It was opened by typing over the value, and not to edit it, so an arrow ends it. */
  readonly isOvertyped: boolean;
}

interface Session extends OpenCell {
  readonly undoGroup: symbol;
  /** The draft without the typing, and with it. */
  readonly start: JsonObject;
  readonly written: JsonObject;
}

export interface CellEdit {
  readonly open: OpenCell | undefined;
  /** Whether the typing has changed the draft. */
  readonly hasWritten: boolean;
  /** Opens the active cell on its value. */
  begin(): void;
  /** Opens it if need be, and writes the text. A picker waits until an input method has composed. */
  type(text: string, isComposing?: boolean): void;
  /** Keeps what was typed. With `next`, the cell stays open on a text that does not fit, and else goes on to it. */
  finish(next?: () => void): void;
  cancel(): void;
}

function fillFor({ ids, column, text }: OpenCell): Fill {
  return fillOf({ ids, columns: [column] }, guardFormula(text));
}

/** The draft less this typing. What others wrote meanwhile stays, even in the same cells. */
function withoutTyping(collection: string, { ids, column, start, written }: Session): JsonObject {
  const data = draftDocument.value;
  if (data === written) return start;
  return withEachRecord(data, collection, ids, (alone, id) => {
    const path = [collection, id, ...column.path];
    return equal(getAt(alone, path), getAt(written, path)) ? withValue(alone, path, getAt(start, path)) : alone;
  });
}

/** The same typing once records have other keys. */
function followSession(collection: string, session: Session, follow: FollowRecord): Session | undefined {
  const id = follow(session.id);
  const rekeyed = (data: JsonObject): JsonObject => {
    const records = entriesOf(asObject(own(data, collection))).flatMap(([key, record]) =>
      followAll([key], follow).map((now) => [now, record] as const),
    );
    return withKey(data, collection, objectOf(records));
  };
  if (id === undefined) return undefined;
  const { ids, start, written } = session;
  const before = rekeyed(start);
  return {
    ...session,
    id,
    ids: followAll(ids, follow),
    start: before,
    written: written === start ? before : rekeyed(written),
  };
}

/** The editing of a cell. Each keystroke goes to the draft, as in a form, and all of them make one undo step. */
export function useCellEdit(source: TableSource, target: Target | undefined): CellEdit {
  const { collection, data } = source;
  const [kept, setSession] = useState<Session>();
  const follow = useRecordMoves(collection);
  const stored = kept && follow ? followSession(collection, kept, follow) : kept;
  if (stored !== kept) setSession(stored);
  const textOf = ({ id, column }: Target): string => unguardFormula(cellOf(cellValue(source, id, column)));
  const upToDate = (known: Session): Session => {
    const path = [collection, known.id, ...known.column.path];
    const isOverwritten = !known.isPicking && !equal(getAt(data, path), getAt(known.written, path));
    return isOverwritten ? { ...known, text: textOf(known), isUnread: false } : known;
  };
  const isActive = stored?.id === target?.id && stored?.column.key === target?.column.key;
  if (stored && !isActive) setSession(undefined);
  const session = stored && isActive ? upToDate(stored) : undefined;
  const fresh = (cell: Target, isOvertyped = false): Session => ({
    ...cell,
    isOvertyped,
    text: isPicked(cell.column) ? '' : textOf(cell),
    isUnread: false,
    isPicking: isPicked(cell.column),
    undoGroup: Symbol(),
    start: data,
    written: data,
  });

  return {
    open: session,
    hasWritten: session !== undefined && session.start !== session.written,
    begin: () => setSession(target && fresh(target)),
    type(text, isComposing = false) {
      const before = session ?? (target && fresh(target, true));
      if (!before) return;
      if (isPicked(before.column)) return setSession({ ...before, text, isPicking: !isComposing });
      const start = withoutTyping(collection, before);
      let typed: JsonObject | undefined;
      try {
        typed = applyFill({ ...source, data: start }, fillFor({ ...before, text }));
      } catch {
        // It may be half a number: `finish` says what is wrong.
      }
      draftDocument.edit(() => typed ?? start, { group: before.undoGroup });
      setSession({ ...before, text, isUnread: !typed, start, written: draftDocument.value });
    },
    finish(next) {
      const fill = session?.isUnread ? fillFor(session) : undefined;
      if (!fill || !next || doubtsIn(fill).length > 0) setSession(undefined);
      if (fill) commitFill(source, fill, next);
      else next?.();
    },
    cancel() {
      if (session) draftDocument.edit(() => withoutTyping(collection, session), { group: session.undoGroup });
      setSession(undefined);
    },
  };
}
