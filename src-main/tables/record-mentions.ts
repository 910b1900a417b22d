import { renamesIn } from '../../src-shared/data/renames';
import { usesOf } from '../../src-shared/data/uses';
import type { FileMention } from '../../src-shared/tables/api';
import { draftOf } from '../data/draft';
import { publishedOf } from '../data/master';
import { publishedSchemas } from '../data/project-context';
import type { Project } from '../project/project';
import { mentionsOf } from './mentions';
import { textFilesOf } from './text-files';

/** Where the game names the files of these records of the draft, less the references that where-used shows. */
export function recordMentions(project: Project, collection: string, ids: readonly string[]): FileMention[] {
  const { game, stored } = publishedOf(project);
  const places = new Map(stored.flatMap((each) => [...(each.places ?? [])]));
  if (!places.has(collection)) return [];
  const draft = draftOf(project).read().value;
  const fileOf = (name: string, id: string): string[] => {
    const [published = id] = [...renamesIn(game, draft, name)].find(([, to]) => to === id) ?? [];
    return [places.get(name)?.get(published) ?? []].flat();
  };
  const schemas = publishedSchemas(project);
  const users = new Set(
    ids
      .flatMap((id) => usesOf(game, schemas, { collection, id }))
      .flatMap(({ path }) => fileOf(String(path[0]), String(path[1]))),
  );
  const targets = ids
    .flatMap((id) => fileOf(collection, id))
    .flatMap((label) => textFilesOf(project)(label).read() ?? []);
  const records = new Set([...places.values()].flatMap((files) => [...files.values()]));
  return mentionsOf(project.folder, targets)
    .filter(({ file }) => !users.has(file))
    .map((mention) => (records.has(mention.file) ? { ...mention, followsRename: true } : mention));
}
