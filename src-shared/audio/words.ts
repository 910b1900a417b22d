import { asObject, type JsonObject, keysOf, own } from '../change/json';
import { byName, memoize } from '../change/memo';
import { append } from '../change/multimap';
import { formatOf } from '../data/format';
import { textIn } from '../data/names';
import type { AudioContract } from '../data/schema/audio';
import { type Phrase, phrase, type Translate } from '../messages/language';
import type { Kind } from '../project/sound-folders';
import type { Arrival, Loop } from './api';
import type { Outcome } from './director/director';
import type { Context } from './resolve';
import { pathOfClip } from './sync';

export const KIND_WORDS: Readonly<Record<Kind, Phrase>> = {
  music: phrase('Music', 'Musique'),
  ambience: phrase('Ambience', 'Ambiance'),
  sfx: phrase('Effects', 'Effets'),
};

const CONTEXT_WORDS: Readonly<Record<Context, Phrase>> = {
  home: phrase('Home', 'Accueil'),
  intro: phrase('Intro', 'Intro'),
  restaurant: phrase('Restaurant', 'Restaurant'),
  dungeon: phrase('Dungeon', 'Donjon'),
};

/** In the other worlds, the context `dungeon` is that of all play. */
export function contextWords(data: JsonObject, context: Context, t: Translate): string {
  const { world } = formatOf(data);
  if (context !== 'dungeon' || world === 'dungeon') return t(CONTEXT_WORDS[context]);
  return world === 'map' ? t('Rooms', 'Salles') : t('In the game', 'En jeu');
}

const MODE_WORDS = {
  inherit: phrase('Inherit', 'Hériter'),
  silent: phrase('Silent', 'Silencieux'),
  custom: phrase('Custom', 'Personnalisé'),
  none: phrase('Not set', 'Non réglé'),
};

export function modeWords(mode: keyof typeof MODE_WORDS, t: Translate): string {
  return t(MODE_WORDS[mode]);
}

const FAMILY_WORDS = new Map([
  ['enemy', phrase('Enemies', 'Ennemis')],
  ['player', phrase('Player', 'Joueur')],
  ['dungeon', phrase('Rooms', 'Salles')],
  ['restaurant', CONTEXT_WORDS.restaurant],
  ['ui', phrase('Interface', 'Interface')],
]);

/** Events under the name of their family, which is the first word of their id. */
export function byFamily(events: readonly string[], t: Translate): Map<string, string[]> {
  const families = new Map<string, string[]>();
  for (const event of events) {
    const name = t(FAMILY_WORDS.get(event.split('_')[0] ?? '') ?? phrase('Other', 'Autres'));
    append(families, name, event);
  }
  return families;
}

export function eventWords(contract: AudioContract, event: string, t: Translate): string {
  return textIn(own(contract.events, event)?.description, t.language) || event;
}

const clipNames = memoize((clips: JsonObject) =>
  byName((language) => {
    const plain = (id: string): string => textIn(asObject(own(clips, id)).name, language) || id;
    const counts = new Map<string, number>();
    for (const id of keysOf(clips)) counts.set(plain(id), (counts.get(plain(id)) ?? 0) + 1);
    return (id: string): string => {
      const place = pathOfClip(own(clips, id)).replace(/^.*?\/(?=(music|ambience|sfx)\/)/, '');
      return (counts.get(plain(id)) ?? 0) > 1 ? `${plain(id)} (${place || id})` : plain(id);
    };
  }),
);

/** A clip's name, with its file where another clip has that name too. */
export function clipName(data: JsonObject, id: string, language: string): string {
  return clipNames(asObject(data.audio_clips))(language)(id);
}

/** Why a row of a bank did not get the id that it asked for. */
export function idChangeWords({ source, id, wanted_id: wanted, copied }: Arrival, t: Translate): string | undefined {
  if (wanted === undefined) return undefined;
  return copied
    ? t(
        `The id "${wanted}" is taken, so ${source} is "${id}".`,
        `L’identifiant « ${wanted} » est pris : ${source} devient « ${id} ».`,
      )
    : t(
        `${source} is in the project as "${id}", so it did not get the id "${wanted}".`,
        `${source} est dans le projet sous « ${id} » : il n’a pas reçu l’identifiant « ${wanted} ».`,
      );
}

export function numberWords(value: number, digits: number, t: Translate): string {
  return value.toLocaleString(t.language, { maximumFractionDigits: digits, useGrouping: false });
}

export function durationWords(seconds: number, t: Translate): string {
  if (seconds < 59.95) return `${numberWords(seconds, seconds < 10 ? 2 : 1, t)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

export function loopWords({ mode, start, end }: Loop, rate: number, t: Translate): string {
  const [from, to] = [start, end].map((frame) => `${numberWords(frame / rate, 3, t)} s`);
  const way = {
    forward: '',
    ping_pong: t(', back and forth', ', en aller-retour'),
    backward: t(', backwards', ', à l’envers'),
  };
  return t(
    `It has loop points, from ${from} to ${to}${way[mode]}. In the game it repeats until it is stopped.`,
    `Il a des points de boucle, de ${from} à ${to}${way[mode]}. Dans le jeu, il se répète jusqu’à ce qu’on l’arrête.`,
  );
}

/** Who can give an event a sound of their own, which its id decides. */
export function eventScopeWords(event: string, t: Translate): string {
  if (event.startsWith('enemy_attack_'))
    return t(
      'Each enemy, level and attack can have its own sound.',
      'Chaque ennemi, niveau et attaque peut avoir son propre son.',
    );
  if (event.startsWith('enemy_'))
    return t('Each enemy and level can have its own sound.', 'Chaque ennemi et niveau peut avoir son propre son.');
  if (event.startsWith('player_attack_'))
    return t('Each weapon and player can have its own sound.', 'Chaque arme et joueur peut avoir son propre son.');
  if (event.startsWith('player_'))
    return t('Each player can have their own sound.', 'Chaque joueur peut avoir son propre son.');
  if (event.startsWith('dungeon_'))
    return t('Each room and biome can have its own sound.', 'Chaque salle et biome peut avoir son propre son.');
  return t(
    'It has one sound for the whole game. Start the id with enemy_, player_ or dungeon_ to let records have their own.',
    'Il a un seul son pour tout le jeu. Commencez l’identifiant par enemy_, player_ ou dungeon_ pour que des fiches aient le leur.',
  );
}

export const STATES = ['unused', 'missing', 'problem', 'duplicate', 'unheard'] as const;
export type State = (typeof STATES)[number];

const STATE_WORDS: Readonly<Record<State, Phrase>> = {
  unused: phrase('Unused', 'Inemployé'),
  missing: phrase('Missing', 'Manquant'),
  problem: phrase('Problem', 'Problème'),
  duplicate: phrase('Duplicate', 'Doublon'),
  unheard: phrase('Not yet listened to', 'Pas encore écouté'),
};

export function stateWords(state: State, t: Translate): string {
  return t(STATE_WORDS[state]);
}

const OUTCOME_WORDS: Readonly<Record<Outcome, Phrase>> = {
  started: phrase('Started', 'Démarré'),
  none: MODE_WORDS.none,
  silent: MODE_WORDS.silent,
  cooldown: phrase('Cooldown', 'Délai'),
  voice_cap: phrase('Voice cap', 'Plafond de voix'),
  probability: phrase('Probability', 'Probabilité'),
  no_clip: phrase('No clip to play', 'Aucun clip jouable'),
};

export function outcomeWords(outcome: Outcome, t: Translate): string {
  return t(OUTCOME_WORDS[outcome]);
}
