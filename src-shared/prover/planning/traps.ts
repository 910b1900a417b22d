import { type FlowNode, flowOf, liveNodes, nodesLeadingTo } from '../../story/flow';
import { reach } from '../../story/multimap';
import { entrancesOf } from '../../story/parts';
import type { Atom, Relaxation } from './relaxation';

/** Choices and rolls from which no way leads to the end of a scene. */
function endlessScenes(relaxation: Relaxation): Atom[] {
  const { rules } = relaxation;
  const ends = liveNodes(rules).filter(({ step }) => !step);
  const ending = nodesLeadingTo(rules, ends);
  const isEndless = (node: FlowNode): boolean => node.step?.does === 'pick' && !ending.has(node);
  return flowOf(rules).flatMap((nodes, scene) =>
    nodes.flatMap((node, index) => (isEndless(node) ? (relaxation.waiting(scene, index) ?? []) : [])),
  );
}

/** Rooms with no way back to the start, or with an enemy that needs a weapon. */
function oneWayRooms(relaxation: Relaxation): Atom[] {
  const { rules } = relaxation;
  const { world } = rules;
  if (world.start === undefined) return [];
  const back = reach(
    [world.start],
    (room) =>
      entrancesOf(rules)
        .get(room)
        ?.map(({ from }) => from) ?? [],
  );
  return rules.rooms.flatMap(({ waves }, room) => {
    const isGuarded = waves.some(({ enemies }) => enemies.some(({ tests }) => tests.length > 0));
    return isGuarded || !back.has(room) ? relaxation.here(room) : [];
  });
}

/** The places where any quest may be lost, whatever it needs. The surest kind comes first. */
export function trapsOf(relaxation: Relaxation): Atom[][] {
  return [endlessScenes(relaxation), ...oneWayRooms(relaxation).map((room) => [room])].filter(
    ({ length }) => length > 0,
  );
}
