import { startsWith } from '../change/path';
import { isPossession, parseAddress, rangeOf } from '../data/address';
import type { Game } from '../data/game';
import { nameOf } from '../data/names';
import { addressName, caseName, effectSentence, quoted, valueName } from '../data/sentences';
import { LONGEST_STRING, shown, type Value } from '../data/values/value';
import type { Translate } from '../messages/language';
import { MAX_CALLS } from '../story/calls';
import { eventTitle } from '../story/event-title';
import { findEvent } from '../story/parts';
import type { Rules, State } from '../story/rules';
import { at } from '../story/rules';
import { parseAction, spelt } from './actions';
import type { Moment } from './playthrough';
import { optionWords } from './report';
import { isWaiting, openOptions, pendingWave, waitingChoice, waitingQuestion } from './state';
import { supplyLeft } from './supply';
import type { PlayFault } from './turn';

/** What is needed to speak of a game by its names. */
export interface PlayWording {
  readonly game: Game;
  readonly rules: Rules;
  readonly t: Translate;
}

export function named({ game, t }: PlayWording, collection: string, id: string): string {
  return nameOf(game.data, collection, id, t.language);
}

/** An event by the title of its card. */
export function eventName({ game, rules, t }: PlayWording, id: string): string {
  const event = findEvent(rules, id);
  return event ? eventTitle(game, event, t) : id;
}

/** "Gull × 2, King crab". */
export function enemyNames(wording: PlayWording, enemies: readonly { readonly id: string }[]): string {
  const counts = new Map<string, number>();
  for (const { id } of enemies) counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...counts].map(([id, count]) => named(wording, 'enemies', id) + (count > 1 ? ` × ${count}` : '')).join(', ');
}

/** An option by its words. An outcome of a roll has none, and goes by its chance and the first line that it leads to. */
export function optionText(wording: PlayWording, state: State, index: number): string {
  const { rules, t } = wording;
  const choice = waitingChoice(rules, state);
  const option = choice?.options[index];
  if (choice?.kind !== 'random' || !option)
    return (
      (option && optionWords(rules, state, option, t.language).text) || t(`Option ${index + 1}`, `Option ${index + 1}`)
    );
  const open = openOptions(rules, state, choice).map((rank) => at(choice.options, rank));
  const share = open.includes(option) ? option.weight / open.reduce((sum, { weight }) => sum + weight, 0) : 0;
  const first = choice.scene.steps[option.target];
  const own = first && startsWith(first.at, option.at) ? first : undefined;
  const words =
    own?.kind === 'line'
      ? optionWords(rules, state, own, t.language).text
      : own?.kind === 'detour' && named(wording, 'story_scenes', at(rules.scenes, own.scene).id);
  const percent = Math.round(share * 100);
  return `${words || t(`Outcome ${index + 1}`, `Issue ${index + 1}`)} (${t(`${percent}%`, `${percent} %`)})`;
}

/** The call that waits for an answer, such as `has_skill("swim")`. */
export function questionText({ rules }: Pick<PlayWording, 'rules'>, state: State): string {
  const question = waitingQuestion(rules, state);
  return question ? `${question.source.name}(${question.values.map(spelt).join(', ')})` : '…';
}

/** An answer to the question that waits: yes or no, the name of a case, or the value. */
export function answerName({ game, rules, t }: PlayWording, state: State, value: Value): string {
  if (typeof value === 'boolean') return value ? t('yes', 'oui') : t('no', 'non');
  const { type, enum: list = '' } = game.story_functions.get(waitingQuestion(rules, state)?.source.name ?? '') ?? {};
  return (type === 'enum' && caseName(game, list, value)) || spelt(value);
}

/** Whose turn it is. */
export function waitingWords({ game, rules, t }: PlayWording, state: State): string {
  const [choice, question] = [waitingChoice(rules, state), waitingQuestion(rules, state)];
  if (choice?.kind === 'choice') return t('The player answers', 'Le joueur répond');
  if (choice || question?.source.kind === 'chance') return t('Chance gives', 'Le sort donne');
  if (question && question.use.kind !== 'ignored') return t('The game answers', 'Le jeu répond');
  if (isWaiting(state)) return t('The scene waits for the game', 'La scène attend le jeu');
  return game.format.world === 'open'
    ? t('What may come next', 'Ce qui peut suivre')
    : t('The player can', 'Le joueur peut');
}

/** An action, as the player would take it from this state. */
export function actionLabel(wording: PlayWording, state: State, text: string): string {
  const { game, rules, t } = wording;
  const { verb, object: id, value = 0 } = parseAction(text);
  const name = (collection: string): string => named(wording, collection, id);
  switch (verb) {
    case 'enter':
      return t(`Enter ${quoted(name('rooms'), t)}`, `Entrer dans ${quoted(name('rooms'), t)}`);
    case 'leave':
      return t('Go back to the restaurant', 'Rentrer au restaurant');
    case 'use':
      return t(`Use ${quoted(name('room_elements'), t)}`, `Utiliser ${quoted(name('room_elements'), t)}`);
    case 'roll':
      return `${t('Chance gives', 'Le sort donne')} ${quoted(optionText(wording, state, Number(id)), t)}`;
    case 'fight':
      if (id !== '') return `${t('Fight', 'Combattre')} ${name('room_elements')}`;
      return `${t('Fight', 'Combattre')} ${enemyNames(wording, pendingWave(rules, state)?.enemies ?? [])}`.trim();
    case 'talk':
      return t(`Talk to ${name('characters')}`, `Parler à ${name('characters')}`);
    case 'choose':
      return `${t('Choose', 'Choisir')} ${quoted(optionText(wording, state, Number(id)), t)}`;
    case 'start':
      return t(`The game starts ${quoted(name('story_scenes'), t)}`, `Le jeu lance ${quoted(name('story_scenes'), t)}`);
    case 'answer':
      return `${questionText(wording, state)} ${t('gives', 'donne')} ${answerName(wording, state, value)}`;
    case 'continue':
      return t('Go on', 'Continuer');
    case 'seat':
      return `${t('Seat', 'Installer')} ${name('customer_profiles')}`;
    case 'serve':
      return `${t('Serve', 'Servir')} ${name('customer_profiles')}`;
    case 'dismiss':
      return t(`Let ${name('customer_profiles')} go`, `Laisser partir ${name('customer_profiles')}`);
    case 'set_aside':
      return `${t('Set aside', 'Mettre de côté')} ${quoted(named(wording, 'recipes', game.quests.get(id)?.set_aside?.recipe ?? id), t)}`;
    case 'hire':
      return `${t('Hire', 'Embaucher')} ${name('employees')}`;
    case 'next_dimension':
      return t('Go on to the next dimension', 'Passer à la dimension suivante');
    case 'game': {
      const [what, to] = [quoted(addressName(game, id, t), t), valueName(game, id, value, t)];
      return t(`The game sets ${what} to ${to}`, `Le jeu règle ${what} sur ${to}`);
    }
    default:
      return text;
  }
}

export function changeSentence({ game, t }: PlayWording, address: string, before: Value, after: Value): string {
  const parsed = parseAddress(address);
  const isFact = parsed?.form === 'fact.*' && !rangeOf(game, parsed).isFlag;
  if (isFact || typeof before !== 'number' || typeof after !== 'number')
    return `${addressName(game, address, t)} ${valueName(game, address, before, t)} → ${valueName(game, address, after, t)}`;
  const isStock = parsed !== undefined && isPossession(parsed);
  const effect = isStock
    ? ({ address, op: 'add', value: after - before } as const)
    : ({ address, op: 'set', value: after } as const);
  return effectSentence(game, effect, t);
}

/** The limits that the author has put on what the game does with a value. */
export function limitSentence({ game, rules, t }: PlayWording, state: State, slot: number): string {
  const { key, supply } = at(rules.slots, slot);
  const [name, left] = [quoted(addressName(game, key, t), t), supplyLeft(rules, state, slot)];
  return [
    left < Infinity &&
      t(`The game has ${left} left to give of ${name}.`, `Pour ${name}, le jeu peut encore donner ${left}.`),
    supply?.takes === false && t(`The game never lowers ${name}.`, `Le jeu ne baisse jamais ${name}.`),
  ]
    .filter(Boolean)
    .join(' ');
}

function faultSentence(wording: PlayWording, { kind, step, value }: PlayFault): string {
  const { game, rules, t } = wording;
  const scene = quoted(named(wording, 'story_scenes', String(step.at[1])), t);
  if (kind === 'calls')
    return t(
      `Play stops in ${scene}: more than ${MAX_CALLS} detours are open at once. Use a jump where a scene never comes back.`,
      `Le jeu s’arrête dans ${scene} : plus de ${MAX_CALLS} détours sont ouverts à la fois. Employez un saut là où une scène ne revient pas.`,
    );
  if (kind === 'scene') {
    const name = quoted(shown(value).slice(0, 80), t);
    return t(
      `Play stops in ${scene}: there is no scene ${name}.`,
      `Le jeu s’arrête dans ${scene} : il n’y a pas de scène ${name}.`,
    );
  }
  const fact = quoted(addressName(game, step.does === 'assign' ? at(rules.slots, step.slot).key : '', t), t);
  return typeof value === 'string'
    ? t(
        `Play stops in ${scene}: ${fact} would pass ${LONGEST_STRING} characters.`,
        `Le jeu s’arrête dans ${scene} : ${fact} dépasserait ${LONGEST_STRING} caractères.`,
      )
    : t(
        `Play stops in ${scene}: ${fact} would be ${shown(value)}, as after a division by 0.`,
        `Le jeu s’arrête dans ${scene} : ${fact} vaudrait ${shown(value)}, comme après une division par 0.`,
      );
}

/** Why no play goes on from a moment. */
export function runawaySentence(
  wording: PlayWording,
  { runaway: loop = [], fault }: Partial<Pick<Moment, 'runaway' | 'fault'>>,
): string {
  const { t } = wording;
  if (fault) return faultSentence(wording, fault);
  const names =
    loop
      .slice(0, 6)
      .map((event) => quoted(eventName(wording, event), t))
      .join(', ') + (loop.length > 6 ? '…' : '');
  return t(
    `Play runs away: one action never gets past ${names}.`,
    `Le jeu s’emballe : une même action ne sort jamais de ${names}.`,
  );
}
