import { Batch } from '../change/batch';
import { asList, asObject, type Json, type JsonObject } from '../change/json';
import { groupBy } from '../change/multimap';
import { addressExists, addressIn } from '../data/address';
import { BRANCHING_SCHEMA, formatOf } from '../data/format';
import { readGame } from '../data/game';
import { idFault } from '../data/names';
import type { Placed } from './api';
import { hasRecord, presentId, recordOf, textWithId } from './mentions';

/** Adds to a draft what the nodes stand for. Nothing that is there is changed or removed. */
class Sync {
  private readonly batch: Batch;

  constructor(
    private readonly draft: JsonObject,
    private readonly master: JsonObject,
  ) {
    this.batch = new Batch(draft);
  }

  result(): JsonObject {
    return this.batch.result();
  }

  add(node: Placed): void {
    const { version, world } = formatOf(this.draft);
    if (world === 'open') {
      if (node.kind === 'talk') this.record('characters', node.id, { name: node.name });
      if (node.kind === 'scene') this.startable(node);
    } else if (node.kind === 'room') this.record('rooms', node.id, { name: node.name });
    else if (node.kind === 'talk') this.character(node);
    else if (version < BRANCHING_SCHEMA) return;
    else if (node.kind === 'exit') this.exit(node);
    else if (node.kind === 'scene') this.scene(node);
    else this.element(node);
  }

  /** Notes each room's scene, where the game has several that hold rooms. */
  addLevels(rooms: readonly Placed[]): void {
    const { version, world } = formatOf(this.draft);
    if (world === 'open' || version < BRANCHING_SCHEMA || new Set(rooms.map(({ level }) => level)).size < 2) return;
    for (const [id, nodes] of groupBy(rooms, (node) => presentId(this.draft, 'rooms', node.id))) {
      const [only, another] = nodes;
      const noted = this.batch.get(['rooms', id, 'godot_scene']);
      // A room that a scene of the team's own instances is theirs to load.
      if (!only || another || only.file !== only.level || !this.has('rooms', id)) continue;
      if (noted !== `res://${only.level}`) this.batch.set(['rooms', id, 'godot_scene'], `res://${only.level}`);
    }
  }

  private has(collection: string, id: string): boolean {
    return this.batch.get([collection, id]) !== undefined;
  }

  private mayCreate(collection: string, id: string): boolean {
    return !this.has(collection, id) && !hasRecord(this.master, collection, id) && !idFault(id, formatOf(this.draft));
  }

  /** Its id in the draft, where it is made if need be. Undefined for one that the draft has deleted, or cannot hold. */
  private record(collection: string, written: string, fields: JsonObject): string | undefined {
    const id = presentId(this.draft, collection, written);
    if (this.mayCreate(collection, id)) this.batch.set([collection, id], fields);
    return this.has(collection, id) ? id : undefined;
  }

  private freeId(collection: string, stem: string): string {
    let id = stem;
    for (let count = 2; this.has(collection, id) || hasRecord(this.master, collection, id); count++)
      id = `${stem}_${count}`;
    return id;
  }

  private roomOf({ room }: Placed): string | undefined {
    const id = presentId(this.draft, 'rooms', room);
    return this.has('rooms', id) ? id : undefined;
  }

  private elementsIn(room: string): readonly Json[] {
    return asList(this.batch.get(['rooms', room, 'elements']));
  }

  private put(room: string | undefined, element: string): void {
    if (room !== undefined && !this.elementsIn(room).includes(element))
      this.batch.set(['rooms', room, 'elements'], [...this.elementsIn(room), element]);
  }

  /** Gives a room an element for a character or a scene, unless it has one. */
  private standIn(node: Placed, key: string, id: string | undefined, fields: JsonObject = {}): void {
    const room = this.roomOf(node);
    if (room === undefined || id === undefined) return;
    if (this.elementsIn(room).some((element) => this.batch.get(['room_elements', String(element), key]) === id)) return;
    const element = this.freeId('room_elements', id);
    this.batch.set(['room_elements', element], { name: node.name, [key]: id, ...fields });
    this.put(room, element);
  }

  private character(node: Placed): void {
    const id = presentId(this.draft, 'characters', node.id);
    if (this.mayCreate('characters', id))
      this.batch.set(['characters', id], { name: node.name, dialogues: [{ scene: this.newScene(node, id, []) }] });
    this.standIn(node, 'character', this.has('characters', id) ? id : undefined);
  }

  private newScene({ name }: Placed, stem: string, steps: Json[]): string {
    const id = this.freeId('story_scenes', stem);
    this.batch.set(['story_scenes', id], { name, steps });
    return id;
  }

  private scene(node: Placed): void {
    const id = this.record('story_scenes', node.id, { name: node.name, steps: [] });
    this.standIn(node, 'scene', id, node.isAutomatic ? { once: true } : {});
  }

  private startable(node: Placed): void {
    const id = this.record('story_scenes', node.id, { name: node.name, steps: [] });
    if (id !== undefined && this.batch.get(['story_scenes', id, 'started_by_game']) === undefined)
      this.batch.set(['story_scenes', id, 'started_by_game'], node.isAutomatic ? { once: true } : {});
  }

  private exit(node: Placed): void {
    const from = formatOf(this.draft).world === 'map' ? this.roomOf(node) : undefined;
    const to = from && this.record('rooms', node.id, {});
    if (!from || !to) return;
    const exits = asList(this.batch.get(['rooms', from, 'exits']));
    if (!exits.some((exit) => asObject(exit).room === to))
      this.batch.set(['rooms', from, 'exits'], [...exits, { room: to }]);
  }

  private gift(text: string): Json[] {
    const named = recordOf({ collection: '', text });
    const now = named && textWithId({ collection: '', text }, presentId(this.draft, named.collection, named.id));
    const address = addressIn(formatOf(this.draft), now ?? text);
    return address && addressExists(readGame(this.draft), address)
      ? [{ type: 'set_value', address: address.text, op: 'add', value: 1 }]
      : [];
  }

  private element(node: Placed): void {
    const { kind, name, other } = node;
    const id = presentId(this.draft, 'room_elements', node.id);
    if (this.mayCreate('room_elements', id)) {
      const enemy = kind === 'fight' ? this.record('enemies', other || id, { name }) : undefined;
      if (kind === 'fight' && enemy === undefined) return;
      const does = enemy ? { enemy } : { scene: this.newScene(node, id, kind === 'pick_up' ? this.gift(other) : []) };
      this.batch.set(['room_elements', id], { name, ...does, ...(kind !== 'use' && { once: true }) });
    }
    if (this.has('room_elements', id)) this.put(this.roomOf(node), id);
  }
}

/** The draft with the rooms, elements and exits of the levels. It is the very same value if it has them all. */
export function withLevels(draft: JsonObject, master: JsonObject, placed: readonly Placed[]): JsonObject {
  const sync = new Sync(draft, master);
  const rooms = placed.filter(({ kind }) => kind === 'room');
  for (const node of [...rooms, ...placed.filter(({ kind }) => kind !== 'room')]) sync.add(node);
  sync.addLevels(rooms);
  return sync.result();
}
