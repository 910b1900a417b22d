import { BaseEdge, type Edge, EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { memo, type ReactNode } from 'react';
import type { Translate } from '../../../src-shared/messages/language';
import type { BoardArrow } from '../../../src-shared/narrative/board/board';
import type { Route } from '../../../src-shared/narrative/board/routes';
import { useT } from '../../project/preferences';
import { Marked } from '../Marked';

export type ArrowEdgeType = Edge<{ arrow: BoardArrow; route: Route; isLit: boolean; hasLabel: boolean }, 'arrow'>;

export function arrowName(kind: BoardArrow['kind'], t: Translate): string {
  if (kind === 'enables') return t('enables', 'rend possible');
  return kind === 'then' ? t('then', 'ensuite') : t('proposed', 'proposé');
}

export const ArrowEdge = memo(
  function ArrowEdge({ data, selected }: EdgeProps<ArrowEdgeType>): ReactNode {
    const t = useT();
    if (!data) return null;
    const { arrow, route, isLit, hasLabel } = data;
    const { path, head, middle } = route;
    const label = (arrow.kind === 'proposed' && arrow.reason) || arrowName(arrow.kind, t);
    return (
      <g className="arrow" data-kind={arrow.kind} data-lit={isLit || selected}>
        <BaseEdge path={path} interactionWidth={arrow.kind === 'proposed' ? 24 : 0} />
        <path className="arrow-head" d={head} />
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
