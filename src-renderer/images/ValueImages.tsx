import { ImageOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { isList, type Json } from '../../src-shared/change/json';
import { imageType } from '../../src-shared/images/images';
import { Portrait } from './Portrait';

const MOST_SHOWN = 4;

/** The image that a value names, or the first few of a list, beside words that give their paths. */
export function ValueImages({ value, size }: { value: Json | undefined; size: number }): ReactNode {
  const paths = (isList(value) ? value.slice(0, MOST_SHOWN) : [value]).filter(
    (item) => typeof item === 'string' && imageType(item),
  );
  return [...paths.entries()].map(([rank, path]) => (
    <Portrait key={rank} path={path} size={size} isWhole fallback={<ImageOff className="muted" aria-hidden />} />
  ));
}
