import { own } from '../change/json';
import { textIn } from '../data/names';
import type { AudioContract } from '../data/schema/audio';
import { type Phrase, phrase, type Translate } from '../project/language';
import type { Kind } from './api';
import type { Outcome } from './director/director';
import type { Context } from './resolve';
import type { State } from './rows';

export const KIND_WORDS: Readonly<Record<Kind, Phrase>> = {
  music: phrase('Music', 'Musique'),
  ambience: phrase('Ambience', 'Ambiance'),
  sfx: phrase('Effects', 'Effets'),
};

export const CONTEXT_WORDS: Readonly<Record<Context, Phrase>> = {
  home: phrase('Home', 'Accueil'),
  intro: phrase('Intro', 'Intro'),
  restaurant: phrase('Restaurant', 'Restaurant'),
  dungeon: phrase('Dungeon', 'Donjon'),
};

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
  ['dungeon', CONTEXT_WORDS.dungeon],
  ['restaurant', CONTEXT_WORDS.restaurant],
  ['ui', phrase('Interface', 'Interface')],
]);

/** Events under the name of their family, which is the first word of their id. */
export function byFamily(events: readonly string[], t: Translate): Map<string, string[]> {
  const families = new Map<string, string[]>();
  for (const event of events) {
    const name = t(FAMILY_WORDS.get(event.split('_')[0] ?? '') ?? phrase('Other', 'Autres'));
    families.set(name, [...(families.get(name) ?? []), event]);
  }
  return families;
}

export function eventWords(contract: AudioContract, event: string, t: Translate): string {
  return textIn(own(contract.events, event)?.description, t.language) || event;
}

export function numberWords(value: number, digits: number, t: Translate): string {
  return value.toLocaleString(t.language, { maximumFractionDigits: digits, useGrouping: false });
}

export function durationWords(seconds: number, t: Translate): string {
  if (seconds < 59.95) return `${numberWords(seconds, seconds < 10 ? 2 : 1, t)} s`;
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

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
