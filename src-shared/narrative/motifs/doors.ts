import { remark, type StoryContext } from './context';
import { neighbourIn } from './moved-parts';
import { nameIn } from './things';

/**
 * Joins each invented room of a map to another. A new one opens off the room that the story was last in. One that was
 * sent before keeps its doors for as long as its neighbour is there, since they may have been locked since.
 */
export function addDoors(context: StoryContext): void {
  const { set, neighbours, game } = context;
  const chosen = new Map<string, string>();
  const leadsTo = (from: string | undefined, room: string): boolean =>
    from !== undefined && (from === room || leadsTo(chosen.get(from), room));
  const join = (room: string, from: string | undefined): void => {
    if (!chosen.has(room) && from !== undefined && set.get('rooms', from) && !leadsTo(from, room))
      chosen.set(room, from);
  };
  for (const room of neighbours.keys()) join(room, neighbourIn({ records: set.sent }, room));
  for (const [room, from] of neighbours) join(room, from);

  const doors = [...neighbours.keys()].map((room) => {
    const [idea = ''] = set.records.find(({ collection, id }) => collection === 'rooms' && id === room)?.ideas ?? [];
    return { room, idea, from: chosen.get(room) ?? game.start ?? '' };
  });
  for (const { room, idea, from } of doors) {
    set.idea = idea;
    set.insert('rooms', room, 'exits', [{ room: from }], 0);
    set.insert('rooms', from, 'exits', [{ room }]);
    const [name, neighbour] = [room, from].map((id) => nameIn(context, { collection: 'rooms', id }));
    remark(context, 'assumed', `“${name}” opens off “${neighbour}”.`, `« ${name} » donne sur « ${neighbour} ».`);
  }
}
