import '@xyflow/react/dist/base.css';
import './map.css';
import { Background, Panel, ReactFlow, ReactFlowProvider, useReactFlow, type XYPosition } from '@xyflow/react';
import { Ban, Maximize, Route, WandSparkles } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import type { JsonObject } from '../../../src-shared/change/json';
import { nameOf } from '../../../src-shared/data/names';
import { compile } from '../../../src-shared/story/compile';
import { connectedRooms } from '../../../src-shared/story/parts';
import { useActions } from '../../project/actions';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { openRecord } from '../../project/route';
import { useDraftGame } from '../../project/session';
import { Button, IconButton } from '../../ui/Button';
import { Checkbox } from '../../ui/inputs';
import { Picker } from '../../ui/Picker';
import { useCanEdit } from '../edit';
import { ReferencePicker } from '../form/ReferencePicker';
import { passageId, passagesOf, withExit } from './exits';
import { keyOf } from './layout';
import { PassagePanel } from './PassagePanel';
import { CELL, detourOf, ROOM } from './route';
import { type PassageEdge, PassageShape, type RoomNode, RoomShape } from './shapes';
import { useCells } from './use-cells';

const NODE_TYPES = { room: RoomShape };
const EDGE_TYPES = { passage: PassageShape };
/** A larger map opens on its starting room, since the whole of it could not be read. */
const MOST_ROOMS_FITTED = 60;

interface MapProps {
  /** The rooms that the filter keeps. The others are dimmed. */
  readonly ids: readonly string[];
  readonly openId: string | undefined;
}

/** The rooms to which no exit and no move leads from the start. It reads the whole story, so it may lag behind the keys. */
function useCutOffRooms(): ReadonlySet<string> {
  const game = useDeferredValue(useDraftGame());
  return useMemo(() => {
    const rules = compile(game);
    return new Set(rules.rooms.filter((_, index) => !connectedRooms(rules).has(index)).map(({ id }) => id));
  }, [game]);
}

function Surface({ ids, openId }: MapProps): ReactNode {
  const t = useT();
  const [game, canEdit, flow, cutOff] = [useDraftGame(), useCanEdit(), useReactFlow(), useCutOffRooms()];
  const { data, rooms, start } = game;
  const passages = useMemo(() => passagesOf(rooms), [rooms]);
  const order = useMemo(
    () => [...rooms.keys()].sort((a, b) => Number(b === start) - Number(a === start)),
    [rooms, start],
  );
  const { cells, move, tidy } = useCells(order, passages);
  const [bothWays, setBothWays] = useState(true);
  const [picked, pick] = useState<{ from: string; to: string }>();
  const [dragged, setDragged] = useState<{ id: string; position: XYPosition }>();
  const frame = useRef<HTMLDivElement>(null);
  const name = (id: string): string => nameOf(data, 'rooms', id, t.language);

  const kept = new Set(ids);
  const nodes = [...cells].map(([id, { column, row }]): RoomNode => {
    const holds = (rooms.get(id)?.elements ?? [])
      .slice(0, 4)
      .map((element) => nameOf(data, 'room_elements', element, t.language));
    return {
      id,
      type: 'room',
      ...ROOM,
      measured: ROOM,
      position: dragged?.id === id ? dragged.position : { x: column * CELL.x, y: row * CELL.y },
      selected: id === openId,
      data: {
        name: name(id),
        holds: holds.join(', '),
        isStart: id === start,
        isCutOff: cutOff.has(id),
        isDimmed: !kept.has(id),
      },
    };
  });
  const pickedId = picked && passageId(picked.from, picked.to);
  const detours = useMemo(() => {
    const taken = new Set([...cells.values()].map(keyOf));
    return passages.map((passage) => {
      const from = cells.get(passage.from);
      const to = cells.get(passage.to);
      return from && to && detourOf(from, to, (cell) => taken.has(keyOf(cell)));
    });
  }, [cells, passages]);
  const draggedId = dragged?.id;
  const edges = useMemo(
    () =>
      passages.map(
        (passage, rank): PassageEdge => ({
          id: passage.id,
          type: 'passage',
          source: passage.from,
          target: passage.to,
          selected: passage.id === pickedId,
          data: {
            passage,
            isOfOpenRoom: passage.from === openId || passage.to === openId,
            detour: passage.from === draggedId || passage.to === draggedId ? undefined : detours[rank],
          },
        }),
      ),
    [passages, pickedId, openId, detours, draggedId],
  );

  // The room that is open, or the first that the filter keeps, is brought into view.
  const sought = cells.get(openId ?? (ids.length < rooms.size ? ids[0] : undefined) ?? '');
  useEffect(() => {
    const box = frame.current?.getBoundingClientRect();
    if (!sought || !box) return;
    const centre = { x: sought.column * CELL.x + ROOM.width / 2, y: sought.row * CELL.y + ROOM.height / 2 };
    const { x, y } = flow.flowToScreenPosition(centre);
    const zoom = flow.getZoom();
    if (x > box.left + 40 && x < box.right - 40 && y > box.top + 40 && y < box.bottom - 40) return;
    void flow.setViewport({ x: box.width / 2 - centre.x * zoom, y: box.height / 2 - centre.y * zoom, zoom });
  }, [sought, flow]);

  const joined = (draft: JsonObject, from: string, to: string): JsonObject =>
    withExit(bothWays ? withExit(draft, to, from) : draft, from, to);
  const fit = {
    label: t('See the whole map', 'Voir toute la carte'),
    icon: Maximize,
    run: () => void flow.fitView({ maxZoom: 1 }),
  };
  const arrange = { label: t('Tidy the map', 'Ranger la carte'), icon: WandSparkles, run: tidy };
  useActions([fit, arrange]);
  const cutOffLabel = t.count(
    cutOff.size,
    ['room has no way in', 'rooms have no way in'],
    ['salle sans accès', 'salles sans accès'],
  );
  const exitLabel = t('Exit to…', 'Sortie vers…');
  return (
    <div ref={frame} className="map-view">
      <ReactFlow
        aria-label={t('Map', 'Carte')}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        fitView
        fitViewOptions={{
          maxZoom: 1,
          minZoom: 0.6,
          padding: 0.15,
          ...(rooms.size > MOST_ROOMS_FITTED && { nodes: [{ id: openId ?? start ?? '' }] }),
        }}
        minZoom={0.08}
        maxZoom={1.5}
        onlyRenderVisibleElements
        nodesConnectable={canEdit}
        nodesFocusable={false}
        edgesFocusable={false}
        deleteKeyCode={null}
        panOnScroll
        zoomOnDoubleClick={false}
        connectOnClick={false}
        nodeDragThreshold={3}
        nodeClickDistance={3}
        attributionPosition="bottom-center"
        isValidConnection={({ source, target }) => source !== target}
        onConnect={({ source, target }) => draftDocument.edit((draft) => joined(draft, source, target))}
        onNodeClick={(_, { id }) => {
          pick(undefined);
          openRecord('rooms', id);
        }}
        onNodeDrag={(_, { id, position }) => setDragged({ id, position })}
        onNodeDragStop={(_, { id, position }) => {
          setDragged(undefined);
          move(id, { column: Math.round(position.x / CELL.x), row: Math.round(position.y / CELL.y) });
        }}
        onEdgeClick={(_, { source, target }) => pick({ from: source, to: target })}
        onPaneClick={() => pick(undefined)}
      >
        <Background gap={[CELL.x / 5, CELL.y / 2]} />
        <Panel position="top-left" className="map-tools row wrap">
          <IconButton icon={fit.icon} label={fit.label} onClick={fit.run} />
          <IconButton icon={arrange.icon} label={arrange.label} onClick={arrange.run} />
          {canEdit && (
            <Checkbox checked={bothWays} onChange={setBothWays}>
              {t('Both ways', 'Dans les deux sens')}
            </Checkbox>
          )}
          {canEdit && openId !== undefined && rooms.has(openId) && (
            <ReferencePicker
              collection="rooms"
              label={exitLabel}
              trigger={<Button icon={Route}>{exitLabel}</Button>}
              write={(draft, to) => (to === undefined ? draft : joined(draft, openId, to))}
            />
          )}
          {cutOff.size > 0 && (
            <Picker
              label={cutOffLabel}
              options={() => [...cutOff].map((value) => ({ value, label: name(value) }))}
              onPick={(id) => openRecord('rooms', id)}
              trigger={
                <Button kind="quiet" icon={Ban} className="map-cut-off">
                  {cutOffLabel}
                </Button>
              }
            />
          )}
        </Panel>
      </ReactFlow>
      {picked && rooms.has(picked.from) && rooms.has(picked.to) ? (
        <PassagePanel {...picked} onClose={() => pick(undefined)} />
      ) : (
        canEdit && (
          <p className="map-hint muted small">
            {t(
              'Drag from a room’s dot to another room to draw an exit. Click an exit to give it conditions.',
              'Glissez du point d’une salle vers une autre pour tracer une sortie. Cliquez une sortie pour lui donner des conditions.',
            )}
          </p>
        )
      )}
    </div>
  );
}

/** The rooms of a map and the exits between them. */
export function MapView(props: MapProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Surface {...props} />
    </ReactFlowProvider>
  );
}
