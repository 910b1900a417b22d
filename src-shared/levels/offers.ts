import { getAt } from '../change/path';
import { parseAddress } from '../data/address';
import type { Game } from '../data/game';
import { supplyOf } from '../data/supply';
import { parseAction } from '../play/actions';
import { ACTION_OBJECTS } from '../play/follow-runs';
import { playThrough } from '../play/playthrough';
import { roomOf } from '../play/state';
import type { Rules } from '../story/rules';
import type { Placed } from './api';
import { type Call, SETTERS, VERBS } from './calls';
import { presentId } from './mentions';

/** The dialogue box and the addon take these by themselves. */
const BUILT_IN = ['choose', 'roll', 'answer', 'continue'];
const ANY = '*';

const keyOf = (room: string, verb: string, object: string): string => JSON.stringify([room, verb, object]);

/** What the game's nodes and calls let the player do. A call whose argument is worked out may be any. */
export class Offers {
  /** The first call that may take any action. With one, no action can be said to be lacking. */
  anything: Call | undefined;
  private readonly keys = new Set<string>();

  constructor(
    private readonly game: Game,
    placed: readonly Placed[],
    calls: readonly Call[],
  ) {
    const hasExits = placed.some(({ kind }) => kind === 'exit');
    for (const node of placed) this.addNode(node, hasExits);
    for (const call of calls) this.addCall(call);
  }

  /** The actions of a play that nothing offers, each once, with the room where it is taken. */
  lacking(rules: Rules, actions: readonly string[]): { action: string; room: string }[] {
    const { moments } = playThrough(rules, actions);
    const found = actions.flatMap((action, index) => {
      const { verb, object } = parseAction(action);
      const state = moments[index]?.state;
      const room = verb === 'game' ? '' : ((state && roomOf(rules, state)?.id) ?? '');
      const short = verb === 'game' ? `game ${object}` : action;
      return this.offers(room, verb, object) ? [] : [[keyOf(room, verb, object), { action: short, room }] as const];
    });
    return [...new Map(found).values()];
  }

  private offers(room: string, verb: string, object: string): boolean {
    const address = verb === 'game' ? parseAddress(object) : undefined;
    if (BUILT_IN.includes(verb) || (address && supplyOf(this.game, address).said.bound_to)) return true;
    return [keyOf(room, verb, object), keyOf('', verb, object), keyOf('', verb, ANY)].some((key) => this.keys.has(key));
  }

  private addNode({ kind, id, room: written, isAutomatic }: Placed, hasExits: boolean): void {
    const { data, format } = this.game;
    const room = format.world === 'open' ? '' : presentId(data, 'rooms', written);
    const add = (where: string, verb: string): void =>
      void this.keys.add(keyOf(where, verb, presentId(data, ACTION_OBJECTS.get(verb) ?? '', id)));
    if (kind === 'room') {
      // With no exit at all, the team's own code loads the rooms, which then enter by themselves.
      if (isAutomatic || !hasExits) add('', 'enter');
    } else if (kind !== 'scene') add(room, kind === 'exit' ? 'enter' : kind === 'pick_up' ? 'use' : kind);
    else if (format.world === 'open') add('', 'start');
    else
      for (const element of this.game.room_elements.keys())
        if (getAt(data, ['room_elements', element, 'scene']) === presentId(data, 'story_scenes', id))
          this.keys.add(keyOf(room, 'use', element));
  }

  private addCall(call: Call): void {
    const {
      name,
      args: [first],
      prefix,
      isBare,
    } = call;
    const verb = SETTERS.includes(name) ? 'game' : VERBS.get(name);
    const { verb: head, object } = parseAction(first ?? prefix);
    if (verb) this.keys.add(keyOf('', verb, first ?? (isBare ? '' : ANY)));
    else if (name === 'descend') this.keys.add(keyOf('', 'enter', ANY));
    else if (name === 'act' && first !== undefined) this.keys.add(keyOf('', head, object));
    else if (name === 'act' && /^\w+ /.test(prefix)) this.keys.add(keyOf('', head, ANY));
    else if (name === 'act') this.anything ??= call;
  }
}
