import type { Line } from '@codemirror/state';
import type { NameBook } from '../../../src-shared/script/names';
import type { UnknownName } from '../../../src-shared/script/unknown-names';

/** What the editor asks of the screen that holds it. */
export interface EditorHost {
  names(): NameBook;
  /** Makes records of unknown names. Left out where they are made later. */
  readonly create?: ((names: readonly UnknownName[]) => void) | undefined;
  /** Every name of the text that no record has, as of now. */
  unknown(): readonly UnknownName[];
}

/** Where a name stands in its line: in quotes, after `$`, or bare. The whole line where it is written otherwise. */
export function spanOfName(line: Line, name: string): { from: number; to: number } {
  const written = [`"${name}"`, `$${name}`, name].find((form) => line.text.includes(form));
  const from = line.from + line.text.indexOf(written ?? line.text.trim());
  return { from, to: from + (written ?? line.text.trim()).length };
}
