import type { CSSProperties, ReactNode } from 'react';
import type { MarkupRange } from '../../src-shared/data/values/markup';

function styleOf({ name, properties }: MarkupRange): CSSProperties | undefined {
  switch (name) {
    case 'b':
      return { fontWeight: 700 };
    case 'i':
      return { fontStyle: 'italic' };
    case 'u':
      return { textDecoration: 'underline' };
    case 's':
      return { textDecoration: 'line-through' };
    case 'color':
    case 'colour': {
      const color = String(properties[name] ?? '');
      // Mixed with the page's ink, so that a game's white or black reads in both themes.
      return /^#?\w+$/.test(color) ? { color: `color-mix(in oklab, ${color} 60%, currentcolor)` } : undefined;
    }
    default:
      return undefined;
  }
}

/** A text with its bold, italic and colour. Other markers are the game's own, and show nothing. */
export function RichWords({
  text,
  ranges = [],
}: {
  text: string;
  ranges?: readonly MarkupRange[] | undefined;
}): ReactNode {
  const styled = ranges.filter(styleOf);
  if (styled.length === 0) return text;
  const characters = [...text];
  const cuts = [...new Set([0, ...styled.flatMap(({ start, length }) => [start, start + length])])].sort(
    (a, b) => a - b,
  );
  return cuts.map((cut, rank) => {
    const style: CSSProperties = {};
    for (const range of styled)
      if (range.start <= cut && cut < range.start + range.length) Object.assign(style, styleOf(range));
    return (
      <span key={cut} style={style}>
        {characters.slice(cut, cuts[rank + 1]).join('')}
      </span>
    );
  });
}
