import { useState } from 'react';
import { create } from 'zustand';
import type { ProjectContext } from '../../src-shared/data/project-context';
import { recordStepOf } from '../../src-shared/project/href';
import { type RecordMoves, recordMoves } from '../../src-shared/tables/draft-merging';
import { draftDocument } from './documents';
import { navigate, useRoute } from './route';

/** The key that a record has now; undefined for a row that is gone, and whose key may be its neighbour's. */
export type FollowRecord = (id: string) => string | undefined;

/** Each points at the next, so that a screen holds on to those that it has not followed yet, and no others. */
interface Link {
  next?: { readonly moves: RecordMoves; readonly link: Link };
}

const useLastLink = create<{ link: Link }>(() => ({ link: {} }));

function followFrom(link: Link, collection: string, id: string | undefined): string | undefined {
  if (!link.next || id === undefined) return id;
  const moved = link.next.moves.get(collection);
  return followFrom(link.next.link, collection, moved?.has(id) ? moved.get(id) : id);
}

/** From now on, the open record stays open when it is renamed or its row moves. */
export function followRecords(tables: () => ProjectContext['tables']): void {
  draftDocument.use.subscribe(({ value }, { value: before }) => {
    if (value === before) return;
    const moves = recordMoves(before, value, value === draftDocument.madeHere ? {} : tables());
    if (moves.size === 0) return;
    const { link } = useLastLink.getState();
    link.next = { moves, link: {} };
    useLastLink.setState({ link: link.next.link });
    const route = useRoute.getState();
    const [collection, step] = recordStepOf(route);
    const id = route.path[step];
    const now = followFrom(link, collection, id);
    // The workshop shows the published game, where nothing has moved yet.
    if (route.tab !== 'workshop' && now !== id)
      navigate(
        { tab: route.tab, path: now === undefined ? route.path.slice(0, step) : route.path.with(step, now) },
        { replace: true },
      );
  });
}

/** Defined for the one render that first sees records move, in which the caller updates the ids that it keeps. */
export function useRecordMoves(collection: string): FollowRecord | undefined {
  const last = useLastLink(({ link }) => link);
  const [seen, setSeen] = useState(last);
  if (seen === last) return undefined;
  setSeen(last);
  return (id) => followFrom(seen, collection, id);
}

/** Ids that stay with their records, for as long as a dialog is open on them. */
export function useFollowedIds(collection: string, start: readonly string[]): readonly string[] {
  const [ids, setIds] = useState(start);
  const follow = useRecordMoves(collection);
  if (follow) setIds(followAll(ids, follow));
  return ids;
}

export function followAll(ids: readonly string[], follow: FollowRecord): string[] {
  return ids.flatMap((id) => follow(id) ?? []);
}

/** A React key that changes with the record, and not with its id, so that the caret stays in its form. */
export function useRecordKey(collection: string, id: string): number {
  const [known, setKnown] = useState({ id, key: 0 });
  const follow = useRecordMoves(collection);
  const followed = follow ? follow(known.id) : known.id;
  if (followed !== id) setKnown({ id, key: known.key + 1 });
  else if (known.id !== id) setKnown({ id, key: known.key });
  return known.key;
}
