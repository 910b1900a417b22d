import { Paintbrush, Route } from 'lucide-react';
import { type ReactNode, useCallback } from 'react';
import { asObject, isObject, type Json, type JsonObject, withKey } from '../../src-shared/change/json';
import { memoize } from '../../src-shared/change/memo';
import { getAt } from '../../src-shared/change/path';
import { readGame } from '../../src-shared/data/game';
import { MAX_SIDE, PARTS } from '../../src-shared/data/schema/layout';
import { NEW_LAYOUT } from '../../src-shared/paths/edits';
import { Grid, isSide, itemsOf } from '../../src-shared/paths/grid';
import { figuresOf, type Ground, movementOf } from '../../src-shared/paths/movement';
import { setDraftValue, useCanEdit } from '../data/edit';
import { useActions } from '../project/actions';
import { draftDocument } from '../project/documents';
import type { EditorProps, OutletProps } from '../project/features';
import { useT } from '../project/preferences';
import { navigate } from '../project/route';
import { useDraftGame } from '../project/session';
import { Button } from '../ui/Button';
import type { Pen } from './art/pen';
import { Camera } from './camera';
import { FigureList } from './FigureList';
import { Marks, RED } from './marks';
import { Overview } from './overview';
import { Picture } from './Picture';
import { layoutPath } from './room-editor';
import { Scenery } from './scenery';

/** Never edited: the editor has a grid of its own. */
export const stillGrid = memoize((layout: JsonObject) => Grid.of(layout));

function openEditor(roomId: string): void {
  navigate({ tab: 'layout', path: [roomId] });
}

/** A layout that only lacks a valid size keeps all that it has, and gets one that holds it. */
function usable(layout: Json | undefined): JsonObject {
  if (!isObject(layout) || PARTS.every((part) => itemsOf(layout, part).length === 0))
    return { ...NEW_LAYOUT, ...asObject(layout), width: 16, height: 12 };
  const cells = PARTS.flatMap((part) => itemsOf(layout, part)).map(asObject);
  const side = (given: Json | undefined, axis: string): number =>
    isSide(given)
      ? given
      : Math.min(
          MAX_SIDE,
          cells.reduce((most, cell) => Math.max(most, Math.floor(Number(cell[axis])) + 1 || 0), 1),
        );
  return withKey(withKey(layout, 'width', side(layout.width, 'x')), 'height', side(layout.height, 'y'));
}

export function CreateLayout({ roomId }: { roomId: string }): ReactNode {
  const [t, canEdit] = [useT(), useCanEdit()];
  const label = t('Draw a layout', 'Dessiner un plan');
  const run = (): void => {
    setDraftValue(layoutPath(roomId), usable(getAt(draftDocument.value, layoutPath(roomId))));
    openEditor(roomId);
  };
  useActions([{ label, icon: Paintbrush, disabled: !canEdit, run }]);
  if (!canEdit) return <span className="muted">{t('No layout.', 'Pas de plan.')}</span>;
  return (
    <Button icon={Paintbrush} onClick={run}>
      {label}
    </Button>
  );
}

export function RoomPicture({
  grid,
  ground,
  width,
  height,
  explain,
}: {
  grid: Grid;
  ground: Ground;
  width: number;
  height: number;
  /** Draws over the room. */
  explain?: (marks: Marks) => void;
}): ReactNode {
  const draw = useCallback(
    (pen: Pen) => {
      const camera = Object.assign(new Camera(), { width, height });
      const span = grid.width + grid.height;
      const isDetailed = width / span >= 5;
      camera.zoom = Math.min(1, (width - 4) / (span * 32), (height - 2) / (span * 16 + (isDetailed ? 90 : 0)));
      camera.centre({ x: (grid.width - 1) / 2, y: (grid.height - 1) / 2 });
      const underfoot = (): void => new Marks(pen, camera, grid).cells(grid.unreachedPoints, RED, RED);
      if (isDetailed) new Scenery(grid, ground).draw(pen, { camera, density: devicePixelRatio, underfoot });
      else new Overview(grid, ground).draw(pen, camera);
      explain?.(new Marks(pen, camera, grid));
    },
    [grid, ground, width, height, explain],
  );
  return <Picture width={width} height={height} draw={draw} />;
}

function Preview({ roomId, grid }: { roomId: string; grid: Grid }): ReactNode {
  const [t, canEdit, movement] = [useT(), useCanEdit(), movementOf(useDraftGame(), roomId)];
  const label = canEdit ? t('Edit the layout', 'Modifier le plan') : t('Explore the layout', 'Explorer le plan');
  useActions([{ label, icon: Route, run: () => openEditor(roomId) }]);
  return (
    <div className="stack">
      <button type="button" className="layout-preview" onClick={() => openEditor(roomId)}>
        <RoomPicture grid={grid} ground={movement.ground} width={340} height={200} />
        <span className="button">
          <Route aria-hidden />
          {label}
        </span>
      </button>
      <FigureList figures={figuresOf(grid, movement)} />
    </div>
  );
}

/** The layout in a room's form. */
export function LayoutField({ path, value }: EditorProps): ReactNode {
  const [roomId, grid] = [String(path[1]), stillGrid(asObject(value))];
  return grid ? (
    <Preview roomId={roomId} grid={grid} />
  ) : (
    <div className="row">
      <CreateLayout roomId={roomId} />
    </div>
  );
}

function Thumbnail({ id }: { id: string }): ReactNode {
  const grid = stillGrid(draftDocument.use(({ value }) => asObject(getAt(value, layoutPath(id)))));
  const ground = draftDocument.use(({ value }) => movementOf(readGame(value), id).ground);
  return grid && <RoomPicture grid={grid} ground={ground} width={44} height={24} />;
}

export function RoomThumbnail({ collection, id }: OutletProps['recordThumbnail']): ReactNode {
  return collection === 'rooms' ? <Thumbnail id={id} /> : null;
}
