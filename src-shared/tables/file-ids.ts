import { type Phrase, phrase } from '../messages/language';

/** The ids of records that each have a file: its name, with as many of its folders as tell it from the others. */
export function idsOfFiles(paths: readonly string[]): string[] {
  const steps = paths.map((path) => path.replace(/\.\w+$/, '').split('/'));
  const ids = steps.map(() => '');
  for (let open = [...ids.keys()], count = 1; open.length > 0; count++) {
    const uses = new Map<string, number>();
    for (const at of open) {
      const id = steps[at]?.slice(-count).join('/') ?? '';
      ids[at] = id;
      uses.set(id, (uses.get(id) ?? 0) + 1);
    }
    open = open.filter((at) => uses.get(ids[at] ?? '') !== 1 && count < (steps[at]?.length ?? 0));
  }
  return ids;
}

/** The file of a record that goes beside `neighbour`. With the id `cave/quest`, it is its folder that does. */
export function fileOfId(id: string, neighbour: string, root: string): string {
  const folders = neighbour.split('/').slice(0, -id.split('/').length);
  const folder = folders.join('/').length < root.length ? root : folders.join('/');
  return `${folder && `${folder}/`}${id}${/\.\w+$/.exec(neighbour)?.[0] ?? ''}`;
}

/** Why no file can be named after this id, on one system or another. */
export function fileIdFault(id: string, mayHaveFolder: boolean): Phrase | undefined {
  const names = mayHaveFolder ? id.split('/') : [id];
  return names.some((name) => /^$|^[. ]|[. ]$|[/\\:*?"<>|\p{Cc}]|^(con|prn|aux|nul|com\d|lpt\d)$/iu.test(name))
    ? phrase(`"${id}" cannot be the name of a file.`, `« ${id} » ne peut pas être le nom d’un fichier.`)
    : undefined;
}
