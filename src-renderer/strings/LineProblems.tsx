import type { ReactNode } from 'react';
import type { LineProblem } from '../../src-shared/script/problem';
import { useT } from '../project/preferences';
import { Notice } from '../ui/Notice';

const SHOWN = 20;

/** An import's warnings, in its preview. Where `list` refuses the file, the preview itself says why. */
export function LineProblems({ list }: { list(): readonly LineProblem[] }): ReactNode {
  const t = useT();
  try {
    const problems = list();
    const lines = problems
      .slice(0, SHOWN)
      .map(({ line, words }) => t(`Line ${line}: ${words.en}`, `Ligne ${line} : ${words.fr}`));
    return (
      problems.length > 0 && (
        <Notice tone="warning">{[...lines, ...(problems.length > SHOWN ? ['…'] : [])].join('\n')}</Notice>
      )
    );
  } catch {
    return null;
  }
}
