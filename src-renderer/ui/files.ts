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

/** Takes the dropped files of this kind before an editor, which would paste them, and the sound folders, which would refuse them. */
export function useDroppedFiles(names: RegExp, take: ((files: File[]) => void) | undefined): void {
  useEffect(() => {
    if (!take) return;
    const onDrop = (event: DragEvent): void => {
      const files = [...(event.dataTransfer?.files ?? [])].filter(({ name }) => names.test(name));
      if (files.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      dispatchEvent(new DragEvent('dragleave', { dataTransfer: event.dataTransfer }));
      take(files);
    };
    addEventListener('drop', onDrop, { capture: true });
    return () => removeEventListener('drop', onDrop, { capture: true });
  }, [names, take]);
}
