import { asList, asObject, type JsonObject } from '../change/json';
import { getAt, type Path } from '../change/path';
import { conform } from '../data/conform';
import { formatOf } from '../data/format';
import { readGame } from '../data/game';
import {
  type Channel,
  type ChannelSetting,
  channelSetting,
  type SoundSetting,
  soundSetting,
} from '../data/schema/audio';
import { dimensionOfRoom } from '../story/placement';

export const CHANNELS: readonly Channel[] = ['music', 'ambience'];
export const CONTEXTS = ['home', 'intro', 'restaurant', 'dungeon'] as const;
export type Context = (typeof CONTEXTS)[number];

/** A map has no restaurant. */
export function contextsOf(data: JsonObject): Context[] {
  return CONTEXTS.filter((context) => context !== 'restaurant' || formatOf(data).world === 'dungeon');
}

/** Who makes a sound, and where. A layer that is not named is skipped. */
export interface Source {
  readonly enemy?: string | undefined;
  readonly level?: number | undefined;
  /** The index of an attack line. */
  readonly attack?: number | undefined;
  readonly weapon?: string | undefined;
  readonly player?: string | undefined;
  readonly room?: string | undefined;
  /** The biome, where there is no room to tell it. */
  readonly biome?: string | undefined;
  readonly dimension?: string | undefined;
}

export interface Place extends Pick<Source, 'room' | 'biome' | 'dimension'> {
  /** Left out, it is the dungeon where there is a room, else the restaurant. */
  readonly context?: Context | undefined;
  /** Those that stand, in order of arrival. */
  readonly enemies?: readonly string[];
  /** Those that are seated, in order of arrival. */
  readonly customers?: readonly string[];
}

export interface Layer<Setting> {
  readonly path: Path;
  readonly setting: Setting | undefined;
}

export interface Resolution<Setting> {
  readonly mode: 'custom' | 'silent' | 'none';
  readonly winner: Layer<Setting> | undefined;
  /** Every place that could have a say, the most precise first. */
  readonly chain: readonly Layer<Setting>[];
}

function idAt(data: JsonObject, path: Path): string | undefined {
  const id = getAt(data, path);
  return typeof id === 'string' ? id : undefined;
}

function record(collection: string, id: string | undefined): Path[] {
  return id === undefined ? [] : [[collection, id]];
}

function roomAndBiome(data: JsonObject, { room, biome, dimension }: Source): Path[] {
  if (room === undefined) return record('biomes', biome);
  const home = dimensionOfRoom(readGame(data), room) ?? dimension;
  const inherited = home === undefined ? undefined : idAt(data, ['dimensions', home, 'biome']);
  return [['rooms', room], ...record('biomes', idAt(data, ['rooms', room, 'biome']) ?? inherited)];
}

function enemyOwners(data: JsonObject, event: string, { enemy, level, attack }: Source): Path[] {
  if (enemy === undefined) return [];
  const levels = asList(getAt(data, ['enemies', enemy, 'levels']));
  const entry = level === undefined ? -1 : levels.findIndex((candidate) => asObject(candidate).level === level);
  return [
    ...(attack !== undefined && event.startsWith('enemy_attack_') ? [['enemies', enemy, 'attacks', attack]] : []),
    ...(entry >= 0 ? [['enemies', enemy, 'levels', entry]] : []),
    ['enemies', enemy],
  ];
}

function eventOwners(data: JsonObject, event: string, source: Source): Path[] {
  if (event.startsWith('enemy_')) return enemyOwners(data, event, source);
  if (event.startsWith('dungeon_')) return roomAndBiome(data, source);
  if (!event.startsWith('player_')) return [];
  const weapon = event.startsWith('player_attack_') ? source.weapon : undefined;
  return [...record('weapons', weapon), ...record('player_configs', source.player)];
}

export function eventPaths(data: JsonObject, event: string, source: Source): Path[] {
  const overrides = eventOwners(data, event, source).map((owner) => [...owner, 'sounds', event]);
  return [...overrides, ['audio_defaults', 'events', event]];
}

export function contextOf({ context, room }: Place): Context {
  return context ?? (room === undefined ? 'restaurant' : 'dungeon');
}

export function channelPaths(data: JsonObject, channel: Channel, place: Place, scene?: string): Path[] {
  const context = contextOf(place);
  const present = (collection: string, ids: readonly string[] = []): Path[] =>
    channel === 'music' ? [...new Set(ids)].map((id) => [collection, id]) : [];
  const owners = record('story_scenes', scene);
  if (context === 'dungeon') owners.push(...present('enemies', place.enemies), ...roomAndBiome(data, place));
  if (context === 'restaurant')
    owners.push(...present('customer_profiles', place.customers), ...record('dimensions', place.dimension));
  return [...owners.map((owner) => [...owner, 'audio', channel]), ['audio_defaults', 'contexts', context, channel]];
}

/** The first setting that does not inherit wins, whole. */
function firstSaid<Setting extends Pick<SoundSetting, 'mode'>>(chain: Layer<Setting>[]): Resolution<Setting> {
  for (const winner of chain) {
    const mode = winner.setting?.mode;
    if (mode === 'custom' || mode === 'silent') return { mode, winner, chain };
  }
  return { mode: 'none', winner: undefined, chain };
}

export function resolveSound(data: JsonObject, paths: readonly Path[]): Resolution<SoundSetting> {
  return firstSaid(paths.map((path) => ({ path, setting: conform(soundSetting, getAt(data, path)).value })));
}

export function resolveChannel(data: JsonObject, paths: readonly Path[]): Resolution<ChannelSetting> {
  return firstSaid(paths.map((path) => ({ path, setting: conform(channelSetting, getAt(data, path)).value })));
}
