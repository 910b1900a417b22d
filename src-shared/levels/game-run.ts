import * as z from 'zod';
import type { Json, JsonObject } from '../change/json';
import { dotted } from '../change/path';
import { renamesSince } from '../data/renames';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import { findAction, parseAction } from '../play/actions';
import { withIds } from '../play/follow-runs';
import { playableRules } from '../play/playable';
import { gameMaySet, waitingStep } from '../play/state';
import { initialState, Turn } from '../play/turn';

/** What a debug build keeps. An action that was taken at a command comes with that command's path. */
const gameRun = z.object({
  hatchery_run: z.literal(1),
  whole: z.boolean(),
  renames: z.array(z.string()),
  actions: z.array(
    z.union([z.string().transform((text) => [text, undefined] as const), z.tuple([z.string(), z.string()])]),
  ),
});

export interface GameRun {
  readonly actions: string[];
  /** False where the game stopped keeping them, or went on from a save that had none. */
  readonly isWhole: boolean;
}

/**
 * A debug build's file, as actions of the playtest. The game waits at every command and the playtest at few, so the
 * other waits are left out, and what the game set during one is set at the next chance.
 */
export function readGameRun(stored: Json, file: string, data: JsonObject): GameRun {
  const parsed = gameRun.safeParse(stored);
  if (!parsed.success)
    throw new Failure(
      'not_a_run',
      phrase(
        `${file} is not a run of the game. A debug build writes one as hatchery_run.json, in Godot’s user data folder.`,
        `${file} n’est pas un parcours du jeu. Une version de débogage en écrit un, hatchery_run.json, dans le dossier de données utilisateur de Godot.`,
      ),
    );
  const { actions: taken, whole, renames } = parsed.data;
  const texts = withIds({ actions: taken.map(([text]) => text), ends_with: [] }, renamesSince(data, renames)).actions;
  const rules = playableRules(data);
  const state = initialState(rules);
  const actions: string[] = [];
  const held: string[] = [];
  let isLost = new Turn(rules, state).play().runaway !== undefined;
  const take = (text: string): void => {
    const action = isLost ? undefined : findAction(rules, state, text);
    actions.push(text);
    isLost = !action || new Turn(rules, state).play(action).runaway !== undefined;
  };
  const release = (): void => {
    while (held.length > 0 && (isLost || gameMaySet(rules, state))) take(held.shift() ?? '');
  };
  for (const [index, text] of texts.entries()) {
    const [command, waiting] = [taken[index]?.[1], waitingStep(rules, state)];
    // A scene may have been renamed since, so its id is left out of the path.
    const isSameWait =
      waiting?.does === 'pause' && dotted(waiting.at.slice(2)) === command?.split('.').slice(2).join('.');
    if (command === undefined || isSameWait) {
      release();
      take(text);
    } else if (parseAction(text).verb === 'game') held.push(text);
  }
  release();
  return { actions, isWhole: whole };
}
