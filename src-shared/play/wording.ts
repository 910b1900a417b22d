import { own } from '../change/json';
import { parseAddress } from '../data/address';
import type { Game } from '../data/game';
import { nameOf, textIn } from '../data/names';
import { addressName, effectSentence, quoted, valueName } from '../data/sentences';
import { eventTitle } from '../narrative/board/event-words';
import { EVENT_COLLECTIONS } from '../narrative/graph/event';
import { storyIndex } from '../narrative/graph/story-index';
import type { Translate } from '../project/language';
import { wordsOf } from './actions';
import { at, type Rules, type State } from './rules';
import { pendingWave, waitingChoice } from './state';

/** What is needed to speak of a game by its names. */
export interface Teller {
  readonly game: Game;
  readonly rules: Rules;
  readonly t: Translate;
}

export function named({ game, t }: Teller, collection: string, id: string): string {
  return nameOf(game.data, collection, id, t.language);
}

/** A card by its title on the board. An event that has no card there goes by the name of its record. */
export function eventName(teller: Teller, event: string): string {
  const { game, t } = teller;
  const card = storyIndex(game).events.get(event);
  if (card) return eventTitle(game, card, t);
  const [kind = '', id = ''] = event.split(':');
  if (kind === 'dismissed') return actionLabel(teller, [], `dismiss ${id}`);
  return named(teller, own<string>(EVENT_COLLECTIONS, kind) ?? 'story_scenes', id);
}

/** "Gull × 2, King crab". */
export function enemyNames(teller: Teller, enemies: readonly { readonly id: string }[]): string {
  const counts = new Map<string, number>();
  for (const { id } of enemies) counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...counts].map(([id, count]) => named(teller, 'enemies', id) + (count > 1 ? ` × ${count}` : '')).join(', ');
}

export function optionText({ game, rules, t }: Teller, state: State, option: number): string {
  const choice = waitingChoice(rules, state);
  const step = choice && game.story_scenes.get(choice.scene.id)?.steps?.[choice.step];
  const text = step?.type === 'choice' ? textIn(step.options?.[option]?.text, t.language) : '';
  return text || t(`Option ${option + 1}`, `Option ${option + 1}`);
}

/** An action, as the player would take it from this state. */
export function actionLabel(teller: Teller, state: State, text: string): string {
  const { game, rules, t } = teller;
  const [verb, id = '', value = ''] = wordsOf(text);
  const name = (collection: string): string => named(teller, collection, id);
  switch (verb) {
    case 'enter':
      return t(`Enter ${quoted(name('rooms'), t)}`, `Entrer dans ${quoted(name('rooms'), t)}`);
    case 'leave':
      return t('Go back to the restaurant', 'Rentrer au restaurant');
    case 'fight':
      return `${t('Fight', 'Combattre')} ${enemyNames(teller, pendingWave(rules, state)?.enemies ?? [])}`.trim();
    case 'talk':
      return t(`Talk to ${name('characters')}`, `Parler à ${name('characters')}`);
    case 'choose':
      return `${t('Choose', 'Choisir')} ${quoted(optionText(teller, state, Number(id)), t)}`;
    case 'seat':
      return `${t('Seat', 'Installer')} ${name('customer_profiles')}`;
    case 'serve':
      return `${t('Serve', 'Servir')} ${name('customer_profiles')}`;
    case 'dismiss':
      return t(`Let ${name('customer_profiles')} go`, `Laisser partir ${name('customer_profiles')}`);
    case 'set_aside':
      return `${t('Set aside', 'Mettre de côté')} ${quoted(named(teller, 'recipes', game.quests.get(id)?.set_aside?.recipe ?? id), t)}`;
    case 'hire':
      return `${t('Hire', 'Embaucher')} ${name('employees')}`;
    case 'next_dimension':
      return t('Go on to the next dimension', 'Passer à la dimension suivante');
    case 'game': {
      const [what, to] = [
        quoted(addressName(game, id, t), t),
        valueName(game, id, value === 'true' || Number(value) || 0, t),
      ];
      return t(`The game sets ${what} to ${to}`, `Le jeu règle ${what} sur ${to}`);
    }
    default:
      return text;
  }
}

export function changeSentence({ game, rules, t }: Teller, address: string, before: number, after: number): string {
  const form = parseAddress(address)?.form;
  const isStock = form === 'player.coins' || form?.endsWith('.owned') === true;
  const effect = isStock
    ? ({ address, op: 'add', value: after - before } as const)
    : ({ address, op: 'set', value: after } as const);
  const isCount = !isStock && form === 'fact.*' && at(rules.slots, rules.slotOf.get(address) ?? 0).max > 1;
  return isCount ? `${addressName(game, address, t)} ${before} → ${after}` : effectSentence(game, effect, t);
}

export function runawaySentence(teller: Teller, loop: readonly string[]): string {
  const { t } = teller;
  const names =
    loop
      .slice(0, 6)
      .map((event) => quoted(eventName(teller, event), t))
      .join(', ') + (loop.length > 6 ? '…' : '');
  return t(
    `Play runs away: one action never gets past ${names}.`,
    `Le jeu s’emballe : une même action ne sort jamais de ${names}.`,
  );
}
