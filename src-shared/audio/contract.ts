import { asObject, entriesOf, isObject, type JsonObject, own, withKey } from '../change/json';
import { conform } from '../data/conform';
import { faultWords } from '../data/fault-words';
import { audioContract } from '../data/schema/audio';
import { Failure } from '../messages/failure';
import { type Phrase, phrase } from '../messages/language';
import type { EventChange } from './api';

function starter(bus: 'SFX' | 'UI', en: string, fr: string): JsonObject {
  return { bus, loop: false, cooldown_seconds: 0.05, max_instances: 4, description: { en, fr } };
}

/** What a new project starts with: a few events of each family that records can override, and the interface's. */
export const STARTER_EVENTS: JsonObject = {
  ui_move: starter('UI', 'The selection moves', 'La sélection se déplace'),
  ui_confirm: starter('UI', 'A choice is accepted', 'Un choix est accepté'),
  ui_refused: starter('UI', 'A choice is refused', 'Un choix est refusé'),
  player_step: starter('SFX', 'A footstep', 'Un pas'),
  player_attack_start: starter('SFX', 'The player attacks', 'Le joueur attaque'),
  player_hurt: starter('SFX', 'The player is hurt', 'Le joueur est blessé'),
  player_death: starter('SFX', 'The player falls', 'Le joueur tombe'),
  enemy_attack_start: starter('SFX', 'An enemy attacks', 'Un ennemi attaque'),
  enemy_hurt: starter('SFX', 'An enemy is hurt', 'Un ennemi est blessé'),
  enemy_death: starter('SFX', 'An enemy falls', 'Un ennemi tombe'),
  dungeon_room_enter: starter('SFX', 'The player enters a room', 'Le joueur entre dans une salle'),
};

/** Why a new event cannot have this id. Any id that a script plays is allowed, but a dot would break dotted paths. */
export function eventIdRefusal(events: Readonly<Record<string, unknown>>, id: string): Phrase | undefined {
  if (own(events, id) !== undefined) return phrase(`The contract has "${id}" already.`, `Le contrat a déjà « ${id} ».`);
  if (/^[^\s.]+$/.test(id)) return undefined;
  return phrase(
    'An id has no space and no dot, as in door_open.',
    'Un identifiant n’a ni espace ni point, comme door_open.',
  );
}

function withEventChange(events: JsonObject, change: EventChange): JsonObject {
  const refuse = (words: Phrase): Failure => new Failure('invalid_value', words, { refusal: true });
  if (change.action === 'remove') return withKey(events, change.event, undefined);
  const refusal = change.action === 'add' && eventIdRefusal(events, change.event);
  if (refusal) throw refuse(refusal);
  const [fault] = conform(audioContract, {
    events: {
      event: entriesOf(change.fields).reduce((set, [key, value]) => withKey(set, key, value ?? undefined), {}),
    },
  }).faults;
  if (fault) {
    const [{ en, fr }, field] = [faultWords(fault), fault.path.at(-1)];
    throw refuse(phrase(`${field}: ${en}`, `${field} : ${fr}`));
  }
  const changed = entriesOf(change.fields).reduce(
    (event, [key, value]) => withKey(event, key, value ?? undefined),
    asObject(own(events, change.event)),
  );
  return withKey(events, change.event, changed);
}

/** Only the fields that a change names are touched, so a programmer's own stay, and so do a teammate's edits. */
export function withEventChanges(contract: JsonObject, changes: readonly EventChange[]): JsonObject {
  const { events = {} } = contract;
  if (isObject(events) || (Array.isArray(events) && events.length === 0))
    return withKey(contract, 'events', changes.reduce(withEventChange, asObject(events)));
  throw new Failure(
    'invalid_value',
    phrase(
      'In the audio contract, "events" must hold the events by id. Nothing was written.',
      'Dans le contrat audio, « events » doit ranger les événements par identifiant. Rien n’a été écrit.',
    ),
    { refusal: true },
  );
}
