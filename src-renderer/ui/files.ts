import { useEffect } from 'react';

/** Hands a file to the user, through the browser's or the window's own saving. */
export function download(name: string, content: Blob | string, type = 'text/plain'): void {
  const href = URL.createObjectURL(typeof content === 'string' ? new Blob([content], { type }) : content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Asks for files; none if the user cancels. */
export function chooseFiles(accept: string, multiple = false): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
    for (const event of ['change', 'cancel']) input.addEventListener(event, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}

/** A file, with its path from the folder that was dropped. */
export interface NamedFile {
  readonly path: string;
  readonly file: File;
}

const takers = new Set<{ readonly paths: RegExp; take(files: NamedFile[]): void }>();

/** Gives dropped files to the feature that takes some of them. False if none does. */
export function handOverDropped(dropped: readonly NamedFile[]): boolean {
  for (const { paths, take } of takers) {
    const files = dropped.filter(({ path }) => paths.test(path));
    if (files.length === 0) continue;
    take(files.sort((a, b) => (a.path < b.path ? -1 : 1)));
    return true;
  }
  return false;
}

/**
 * Takes the dropped files of this kind before an editor, which would paste them, and the sound folders, which would refuse
 * them. A drop that has a folder is listed by the sound folders, which then hand it over.
 */
export function useDroppedFiles(paths: RegExp, take: ((files: NamedFile[]) => void) | undefined): void {
  useEffect(() => {
    if (!take) return;
    const onDrop = (event: DragEvent): void => {
      const { items = [], files = [] } = event.dataTransfer ?? {};
      if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) return;
      if (!handOverDropped([...files].map((file) => ({ path: file.name, file })))) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      dispatchEvent(new DragEvent('dragleave', { dataTransfer: event.dataTransfer }));
    };
    const taker = { paths, take };
    takers.add(taker);
    addEventListener('drop', onDrop, { capture: true });
    return () => {
      takers.delete(taker);
      removeEventListener('drop', onDrop, { capture: true });
    };
  }, [paths, take]);
}
