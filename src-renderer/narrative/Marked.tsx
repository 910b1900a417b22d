import type { ReactNode } from 'react';
import { splitAtMarkers } from '../../src-shared/narrative/writing/markers';

/** Text with its `!!` and `%%` highlighted. */
export function Marked({ text }: { text: string }): ReactNode {
  return [...splitAtMarkers(text).entries()].map(([rank, piece]) =>
    rank % 2 === 0 ? (
      piece
    ) : (
      <mark key={rank} data-tone={piece === '!!' ? 'warning' : 'violet'}>
        {piece}
      </mark>
    ),
  );
}
