import { asObject, type JsonObject, keysOf } from '../change/json';
import { dotted, getAt, type Path } from '../change/path';
import type { Channel } from '../data/schema/audio';
import { CONTEXTS, channelPaths, eventPaths, type Place, type Source } from './resolve';

/** Who holds a weapon when no player is named. */
export function defaultPlayer(data: JsonObject): string | undefined {
  return keysOf(asObject(data.player_configs))[0];
}

/** The source for which the settings at `path` speak: an attack line's is that enemy, using that line. */
function sourceAt(data: JsonObject, [collection, key, part, index]: Path): Source {
  const id = String(key);
  if (collection === 'rooms') return { room: id };
  if (collection === 'biomes') return { biome: id };
  if (collection === 'player_configs') return { player: id };
  if (collection === 'weapons') return { weapon: id, player: defaultPlayer(data) };
  if (collection !== 'enemies') return {};
  if (typeof index !== 'number') return { enemy: id };
  if (part === 'attacks') return { enemy: id, attack: index };
  const level = getAt(data, ['enemies', id, 'levels', index, 'level']);
  return { enemy: id, level: typeof level === 'number' ? level : undefined };
}

function from(path: Path, chain: readonly Path[]): Path[] | undefined {
  const start = chain.findIndex((layer) => dotted(layer) === dotted(path));
  return start < 0 ? undefined : chain.slice(start);
}

/** The chain that starts at an event's setting. Undefined where the game never reads that event there. */
export function soundChainAt(data: JsonObject, path: Path): Path[] | undefined {
  return from(path, eventPaths(data, String(path.at(-1)), sourceAt(data, path)));
}

function placeAt([collection, key, context]: Path): Place {
  const id = String(key);
  if (collection === 'rooms') return { room: id };
  if (collection === 'biomes') return { biome: id, context: 'dungeon' };
  if (collection === 'enemies') return { enemies: [id], context: 'dungeon' };
  if (collection === 'customer_profiles') return { customers: [id] };
  if (collection === 'dimensions') return { dimension: id };
  return { context: CONTEXTS.find((name) => name === context) };
}

/** Scenes, enemies and customers can be in any place, so what they inherit is only known during play. */
export function inheritsFromAnyPlace([collection]: Path): boolean {
  return collection === 'story_scenes' || collection === 'enemies' || collection === 'customer_profiles';
}

/** The same for a channel's setting, or a scene's audio step, as far as it is known without playing. */
export function channelChainAt(data: JsonObject, path: Path, channel: Channel): Path[] | undefined {
  if (path[0] === 'story_scenes') return [path];
  const chain = from(path, channelPaths(data, channel, placeAt(path)));
  return chain && inheritsFromAnyPlace(path) ? [path] : chain;
}
