import { holds } from '../data/address';
import { addressName, conditionSentence, valueName } from '../data/sentences';
import { allWrites } from './parts';
import { at, type Rules, type State, type Test, type Write } from './rules';
import { read, type readForWave } from './state';
import type { Teller } from './wording';

/** One thing that stands in the way of an event. */
export interface Reason {
  readonly text: string;
  /** The condition that is false, with the value that it sees. */
  readonly condition?: { readonly address: string; readonly present: string; readonly note: string | undefined };
  /** The cards that could change it, or the one that wins. */
  readonly events: readonly string[];
}

/** The cards that play a scene. Any other event is its own card. */
function cardsOf(rules: Rules, event: string): string[] {
  if (!event.startsWith('scene:')) return [event];
  const plays = ({ scene }: { scene: number | undefined }): boolean =>
    scene !== undefined && at(rules.scenes, scene).event === event;
  return [...rules.triggers, ...rules.characters.flatMap(({ lines }) => lines)]
    .filter(plays)
    .map((player) => player.event);
}

function helps({ op, value }: Write, test: Test, present: number, max: number): boolean {
  if (op === 'set') return holds(test, Math.max(0, Math.min(max, value)));
  const wantsMore = test.op === '!=' ? value > 0 && present < max : test.op.startsWith('>') || test.value > present;
  return wantsMore ? value > 0 : value < 0 && present > 0;
}

function changersOf(rules: Rules, test: Test, present: number): string[] {
  if (test.reads === 'dimension') return [];
  if (test.reads !== 'slot') {
    const room = rules.rooms[test.index];
    return room && present === 0 ? [test.reads === 'current' ? room.event : `cleared:${room.id}`] : [];
  }
  const { max } = at(rules.slots, test.index);
  const writers = allWrites(rules).filter(({ write }) => write.slot === test.index && helps(write, test, present, max));
  return [...new Set(writers.flatMap(({ event }) => cardsOf(rules, event)))];
}

function noteOn({ rules, t }: Teller, test: Test, hasChangers: boolean): string | undefined {
  if (test.reads === 'dimension')
    return t(
      'It only changes by going on to the next dimension.',
      'Elle ne change qu’en passant à la dimension suivante.',
    );
  if (test.reads !== 'slot') return undefined;
  const { setByGame, scope, start } = at(rules.slots, test.index);
  if (setByGame) return t('The game’s own code sets it.', 'Le code du jeu l’écrit lui-même.');
  if (scope === 'run' && holds(test, start))
    return t('Leaving the dungeon resets it.', 'Sortir du donjon le remet à son départ.');
  if (scope === 'dimension' && holds(test, start))
    return t('The next dimension resets it.', 'La dimension suivante le remet à son départ.');
  return hasChangers
    ? undefined
    : t('Nothing in the data can make it true.', 'Rien dans les données ne peut la rendre vraie.');
}

/** A reason for each of these conditions that is false. */
export function unmet(
  teller: Teller,
  state: State,
  tests: readonly Test[],
  reader: typeof readForWave = read,
): Reason[] {
  const { game, rules, t } = teller;
  return tests.flatMap((test) => {
    const value = reader(rules, state, test);
    if (holds(test, value)) return [];
    if (test.address.startsWith('served:')) {
      return [plain(t('Already served since sitting down.', 'Déjà servi depuis son arrivée à table.'))];
    }
    const events = changersOf(rules, test, value);
    const present = `${addressName(game, test.address, t)}${t(': ', ' : ')}${valueName(game, test.address, value, t)}`;
    const condition = { address: test.address, present, note: noteOn(teller, test, events.length > 0) };
    return [{ text: conditionSentence(game, test, t), condition, events }];
  });
}

export function plain(text: string, ...events: string[]): Reason {
  return { text, events };
}
