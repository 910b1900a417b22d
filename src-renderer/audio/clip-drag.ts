import { type DragEvent, type HTMLAttributes, useState } from 'react';
import { getAt } from '../../src-shared/change/path';
import { draftDocument } from '../project/documents';

const TYPE = 'application/x-hatchery-clip';

export function startClipDrag(event: DragEvent, clip: string): void {
  event.dataTransfer.setData(TYPE, clip);
  event.dataTransfer.effectAllowed = 'copy';
}

/** The props of an element that takes a dragged clip. Without `onClip` it takes none. */
export function useClipDrop(
  onClip: ((clip: string) => void) | undefined,
): HTMLAttributes<HTMLElement> & { 'data-over'?: true | undefined } {
  const [isOver, setOver] = useState(false);
  if (!onClip) return {};
  return {
    'data-over': isOver || undefined,
    onDragOver(event) {
      if (!event.dataTransfer.types.includes(TYPE)) return;
      event.preventDefault();
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event) {
      setOver(false);
      const clip = event.dataTransfer.getData(TYPE);
      if (getAt(draftDocument.value, ['audio_clips', clip]) !== undefined) onClip(clip);
    },
  };
}
