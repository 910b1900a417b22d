import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { Plus } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Translate } from '../../../src-shared/messages/language';
import type { BoardArrow } from '../../../src-shared/narrative/board/board';
import type { Route } from '../../../src-shared/narrative/board/routes';
import { useT } from '../../project/preferences';
import { newIdeaOn } from '../ideas';
import { Marked } from '../Marked';
import { useCanWrite } from '../on-screen';

export type ArrowEdgeType = Edge<{ arrow: BoardArrow; route: Route; isLit: boolean; hasLabel: boolean }, 'arrow'>;

export function arrowName(kind: BoardArrow['kind'], t: Translate): string {
  if (kind === 'enables') return t('enables', 'rend possible');
  return kind === 'then' ? t('then', 'ensuite') : t('proposed', 'proposé');
}

export const ArrowEdge = memo(
  function ArrowEdge({ data, selected }: EdgeProps<ArrowEdgeType>): ReactNode {
    const t = useT();
    const canWrite = useCanWrite();
    if (!data) return null;
    const insert = t('Insert an idea on this arrow', 'Insérer une idée sur cette flèche');
    const { arrow, route, isLit, hasLabel } = data;
    const { path, head, middle } = route;
    const label = (arrow.kind === 'proposed' && arrow.reason) || arrowName(arrow.kind, t);
    return (
      <g className="arrow" data-kind={arrow.kind} data-lit={isLit || selected}>
        <BaseEdge path={path} interactionWidth={arrow.kind === 'proposed' ? 24 : 0} />
        <path className="arrow-head" d={head} />
        {hasLabel && arrow.kind === 'proposed' && canWrite && (
          <EdgeLabelRenderer>
            <button
              type="button"
              className="arrow-insert nodrag nopan"
              data-lit={isLit || selected}
              tabIndex={-1}
              aria-label={insert}
              title={insert}
              style={{ transform: `translate(-50%, 12px) translate(${middle.x}px, ${middle.y}px)` }}
              onClick={(event) => {
                // The click would go on to the arrow, and select that.
                event.stopPropagation();
                newIdeaOn(arrow.id);
              }}
            >
              <Plus aria-hidden />
            </button>
          </EdgeLabelRenderer>
        )}
        {hasLabel && (arrow.kind !== 'then' || isLit) && (
          <EdgeLabelRenderer>
            <span
              className="arrow-label clamp"
              data-kind={arrow.kind}
              style={{ transform: `translate(-50%, -50%) translate(${middle.x}px, ${middle.y}px)` }}
            >
              {arrow.isReturn && '↩ '}
              <Marked text={label} />
            </span>
          </EdgeLabelRenderer>
        )}
      </g>
    );
  },
  (before, after) => before.data === after.data && before.selected === after.selected,
);
