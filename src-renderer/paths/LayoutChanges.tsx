import { type ReactNode, useCallback, useMemo } from 'react';
import { asObject, type JsonObject } from '../../src-shared/change/json';
import { getAt } from '../../src-shared/change/path';
import { readGame } from '../../src-shared/data/game';
import { cellsUnlike } from '../../src-shared/paths/changed-cells';
import type { Grid } from '../../src-shared/paths/grid';
import { movementOf } from '../../src-shared/paths/movement';
import type { OutletProps } from '../project/features';
import { useT } from '../project/preferences';
import { type Marks, RED } from './marks';
import { RoomPicture, stillGrid } from './previews';
import { layoutPath } from './room-editor';

const [ADDED, CHANGED] = ['#1668e3', '#c21fd1'];

interface SideProps {
  readonly data: JsonObject;
  readonly roomId: string;
  readonly grid: Grid;
  readonly other: Grid | undefined;
  readonly isBefore: boolean;
}

function Side({ data, roomId, grid, other, isBefore }: SideProps): ReactNode {
  const t = useT();
  // In a layout that is new, or gone, every cell would be marked.
  const { alone, changed } = useMemo(() => cellsUnlike(grid, other ?? grid), [grid, other]);
  const colour = isBefore ? RED : ADDED;
  const explain = useCallback(
    (marks: Marks) => {
      marks.cells(changed, `${CHANGED}40`, CHANGED);
      if (isBefore) marks.refused(alone);
      else marks.cells(alone, `${ADDED}40`, ADDED);
    },
    [alone, changed, isBefore],
  );
  const aloneWords = isBefore
    ? t.count(alone.length, ['cell cleared', 'cells cleared'], ['case vidée', 'cases vidées'])
    : t.count(alone.length, ['cell filled', 'cells filled'], ['case remplie', 'cases remplies']);
  return (
    <figure>
      <RoomPicture
        grid={grid}
        ground={movementOf(readGame(data), roomId).ground}
        width={380}
        height={230}
        explain={explain}
      />
      <figcaption className="row small">
        <strong>{isBefore ? t('Before', 'Avant') : t('After', 'Après')}</strong>
        <span className="muted grow">{`${grid.width} × ${grid.height}`}</span>
        {alone.length > 0 && (
          <span>
            <i style={{ background: colour }} /> {aloneWords}
          </span>
        )}
        {changed.length > 0 && !isBefore && (
          <span>
            <i style={{ background: CHANGED }} />{' '}
            {t.count(changed.length, ['cell changed', 'cells changed'], ['case modifiée', 'cases modifiées'])}
          </span>
        )}
      </figcaption>
    </figure>
  );
}

/** A room's layout before and after, with the cells that differ marked. */
export function LayoutChanges({ before, after, roomId }: OutletProps['layoutChanges']): ReactNode {
  const [was, now] = [before, after].map((data) => stillGrid(asObject(getAt(data, layoutPath(roomId)))));
  return (
    <div className="layout-changes">
      {was && <Side data={before} roomId={roomId} grid={was} other={now} isBefore />}
      {now && <Side data={after} roomId={roomId} grid={now} other={was} isBefore={false} />}
    </div>
  );
}
