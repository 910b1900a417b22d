import { entriesOf, type JsonObject, objectOf, own } from '../../change/json';
import type { Path } from '../../change/path';
import { followId, type Rename, renameLog, renamesBetween, renamesOf, reversed, withRenameLog } from '../renames';
import { differences } from '../review';
import { usesOf, usesRenamed } from '../uses';
import type { Drafted } from './schema-needs';
import { schemasOf } from './schemas';

/** The record that a rename leaves, and the one that it makes. For a journal entry, both are its quest. */
function endsOf({ collection, record, from, to }: Rename): [Path, Path] {
  return [
    [collection, record ?? from],
    [collection, record ?? to],
  ];
}

/** Half a rename is never published: its old id, its new one and all that named the old one go together. */
export function renameNeeds({ master, draft, schemas }: Drafted): [user: Path, needed: Path][] {
  const renames = renamesBetween(master, draft);
  const list = renames.length > 0 ? differences(master, draft) : [];
  return renames.flatMap((rename, index) => {
    const [old, fresh] = endsOf(rename);
    const { collection, record } = rename;
    const back = renames.slice(0, index).map(reversed).reverse();
    const published = record === undefined ? rename : { ...rename, record: followId(back, collection, record) };
    // The author may have had other values rewritten with it, which no schema calls uses.
    const alongside = list.filter(({ path, kind, before }) =>
      kind === 'removed' ? path.at(-1) === rename.from : kind === 'changed' && String(before) === rename.from,
    );
    const tied = [fresh, ...[...usesRenamed(master, schemas, published), ...alongside].map(({ path }) => path)];
    const needs = tied.flatMap((path): [Path, Path][] => [
      [old, path],
      [path, old],
    ]);
    if (record !== undefined) return needs;
    // Where an id changes hands, a new use of it would otherwise be published as a use of its former owner.
    const users = [rename.from, rename.to]
      .flatMap((id) => usesOf(draft, schemasOf(draft, schemas), { collection, id }))
      .map(({ path }): [Path, Path] => [path, fresh]);
    return [...needs, ...users];
  });
}

/** A part of a draft, with what the draft has recorded about the records that `go`. */
export function withRenamesOf(
  part: JsonObject,
  { master, draft }: Drafted,
  goes: (record: Path) => boolean,
): JsonObject {
  const published = renameLog(master);
  const drafted = renameLog(draft);
  const isGoing = (rename: Rename | undefined): boolean => rename !== undefined && goes(endsOf(rename)[0]);
  const kept = entriesOf(published).filter(([key]) => own(drafted, key) || !isGoing(renamesOf(master).get(key)));
  const added = entriesOf(drafted).filter(([key]) => !own(published, key) && isGoing(renamesOf(draft).get(key)));
  return withRenameLog(part, objectOf([...kept, ...added]));
}
