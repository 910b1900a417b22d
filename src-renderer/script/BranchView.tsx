import type { ReactNode } from 'react';
import type { BranchGraph, BranchPoint } from '../../src-shared/script/branches';
import { useT } from '../project/preferences';

const [ROW, COLUMN, MARGIN] = [24, 16, 30];
const POINTS_SHOWN = 150;

/** Down to a point further in, like a folder's tree. Any other link goes round by the left. */
function linkPath([from, to]: readonly [number, number], points: readonly BranchPoint[]): string {
  const [x1 = 0, x2 = 0] = [from, to].map((index) => MARGIN + (points[index]?.depth ?? 0) * COLUMN);
  const [y1, y2] = [(from + 0.5) * ROW, (to + 0.5) * ROW];
  if (to > from && x2 > x1) return `M${x1} ${y1}V${y2 - 8}q0 8 8 8H${x2}`;
  if (to === from + 1) return `M${x1} ${y1}C${x1} ${y2} ${x2} ${y1} ${x2} ${y2}`;
  const bend = Math.min(x1, x2) - (to > from ? 12 : MARGIN + 4);
  return `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}`;
}

/** A scene's branches. A click on one puts the caret on its line. */
export function BranchView({ graph, onPick }: { graph: BranchGraph; onPick(line: number): void }): ReactNode {
  const t = useT();
  const points = graph.points.slice(0, POINTS_SHOWN);
  const links = new Map(
    graph.links.filter((link) => Math.max(...link) < points.length).map((link) => [link.join(), link]),
  );
  const fallback: Partial<Record<BranchPoint['kind'], string>> = { start: t('Start', 'Début'), end: t('End', 'Fin') };
  const more = graph.points.length - points.length;
  return (
    <section className="script-branches scroll" aria-label={t('Branches', 'Branches')}>
      <svg className="script-links" aria-hidden style={{ height: points.length * ROW }}>
        {[...links].map(([key, link]) => (
          <path key={key} d={linkPath(link, points)} data-back={link[1] <= link[0] || undefined} />
        ))}
      </svg>
      {[...points.entries()].map(([rank, { kind, words, depth, line }]) => (
        <button
          key={rank}
          type="button"
          className="truncate"
          data-kind={kind}
          style={{ height: ROW, paddingLeft: MARGIN + depth * COLUMN - 4 }}
          onClick={() => onPick(line)}
        >
          {words || fallback[kind] || '…'}
        </button>
      ))}
      {more > 0 && <p className="muted small">{t(`And ${more} more.`, `Et ${more} de plus.`)}</p>}
    </section>
  );
}
