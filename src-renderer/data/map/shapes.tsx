import {
  BaseEdge,
  type Edge,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
  useConnection,
  useInternalNode,
  type XYPosition,
} from '@xyflow/react';
import { Ban, Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useT } from '../../project/preferences';
import type { Passage, Way } from './exits';
import { ROOM } from './route';

/** Long exits would hide the map, so only its ends are drawn until it or one of its rooms is chosen. */
const LONG_EXIT = 700;
const STUB = 28;

export type RoomNode = Node<
  { name: string; holds: string; isStart: boolean; isCutOff: boolean; isDimmed: boolean },
  'room'
>;
export type PassageEdge = Edge<
  { passage: Passage; isOfOpenRoom: boolean; detour: readonly XYPosition[] | undefined },
  'passage'
>;

export function RoomShape({
  data: { name, holds, isStart, isCutOff, isDimmed },
  isConnectable,
}: NodeProps<RoomNode>): ReactNode {
  const t = useT();
  const isDrawing = useConnection(({ inProgress }) => inProgress);
  return (
    <div className="map-room" data-cut-off={isCutOff} data-dimmed={isDimmed} title={name}>
      <strong className="row">
        {isStart && <Flag role="img" aria-label={t('Starting room', 'Salle de départ')} />}
        {isCutOff && <Ban aria-hidden />}
        <span className="truncate">{name}</span>
      </strong>
      <span className="truncate small">{isCutOff ? t('No way in', 'Aucun accès') : holds}</span>
      <Handle
        type="source"
        position={Position.Right}
        isConnectable={isConnectable}
        title={t('Drag to another room', 'Glisser vers une autre salle')}
      />
      {/* While an exit is drawn, the whole room takes it. */}
      <Handle type="target" position={Position.Left} isConnectableStart={false} data-active={isDrawing} />
    </div>
  );
}

/** Where the line from a room's centre towards another's leaves the room, with a small gap. */
function border(from: XYPosition, to: XYPosition): XYPosition {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const share = Math.min((ROOM.width / 2 + 3) / Math.abs(dx), (ROOM.height / 2 + 3) / Math.abs(dy), 0.5);
  return { x: from.x + ROOM.width / 2 + dx * share, y: from.y + ROOM.height / 2 + dy * share };
}

/** Filled for an exit that is always open, and hollow for one with conditions. */
function Arrowhead({ way, tip, tail }: { way: Way; tip: XYPosition; tail: XYPosition }): ReactNode {
  const angle = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
  return (
    way && (
      <path
        className="map-arrowhead"
        data-way={way}
        d="M0 0L-10 -5L-10 5Z"
        transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`}
      />
    )
  );
}

function stub(from: XYPosition, towards: XYPosition): string {
  const share = Math.min(1, STUB / Math.hypot(towards.x - from.x, towards.y - from.y));
  return `M${from.x} ${from.y}l${(towards.x - from.x) * share} ${(towards.y - from.y) * share}`;
}

export function PassageShape({ source, target, data, selected }: EdgeProps<PassageEdge>): ReactNode {
  const [from, to] = [useInternalNode(source)?.position, useInternalNode(target)?.position];
  if (!from || !to || !data) return null;
  const points = data.detour ?? [border(from, to), border(to, from)];
  const [start = from, second = to] = points;
  const [beforeLast = from, end = to] = points.slice(-2);
  const { forth, back } = data.passage;
  const isCut = Math.hypot(end.x - start.x, end.y - start.y) > LONG_EXIT && !selected && !data.isOfOpenRoom;
  const path = isCut
    ? stub(start, second) + stub(end, beforeLast)
    : `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}`;
  return (
    <g className="map-exit" data-guarded={forth === 'guarded' || back === 'guarded'}>
      <BaseEdge path={path} />
      <Arrowhead way={forth} tip={end} tail={beforeLast} />
      <Arrowhead way={back} tip={start} tail={second} />
    </g>
  );
}
