import { isPossession, parseAddress } from '../../data/address';
import { COLLECTIONS } from '../../data/collections';
import { BASE_SCHEMA } from '../../data/format';
import type { Game } from '../../data/game';
import { nameOf } from '../../data/names';
import { assignmentSentence, conditionSentence, effectSentence, quoted } from '../../data/sentences';
import { type Phrase, phrase, type Translate } from '../../messages/language';
import { compile } from '../../story/compile';
import { eventTitle } from '../../story/event-title';
import { nodesFrom } from '../../story/flow';
import { sceneIndex } from '../../story/parts';
import { placementOf } from '../../story/placement';
import type { Gate } from '../../story/rules';
import { plainWords } from '../../story/worded';
import type { Change, Need, StoryEvent } from '../graph/event';
import type { Card, QuestPhase } from '../graph/story';
import { eventsNamed, storyIndex } from '../graph/story-index';
import type { EventKind } from '../plan';

export const KIND_NAMES: Readonly<Record<EventKind, Phrase>> = {
  trigger: phrase('Happens by itself', 'Automatique'),
  line: phrase('Line', 'Réplique'),
  outcome: phrase('Outcome', 'Issue'),
  enter: phrase('Room', 'Salle'),
  wave: phrase('Wave', 'Vague'),
  cleared: phrase('Room cleared', 'Salle nettoyée'),
  seated: phrase('Customer', 'Client'),
  served: phrase('Service', 'Service'),
  set_aside: phrase('Kitchen', 'Cuisine'),
  defeated: phrase('Fight', 'Combat'),
  hired: phrase('Hiring', 'Embauche'),
  started: phrase('Started by the game', 'Lancée par le jeu'),
  used: phrase('Thing used', 'Objet utilisé'),
};

export function stageName(stage: QuestPhase, t: Translate): string {
  if (typeof stage === 'number')
    return stage === 0 ? t('In progress', 'En cours') : t(`Stage ${stage}`, `Étape ${stage}`);
  return {
    before: t('Before the quest', 'Avant la quête'),
    succeeded: t('Succeeded', 'Quête réussie'),
    failed: t('Failed', 'Quête échouée'),
    off_plot: t('Off the plot', 'Hors de la trame'),
  }[stage];
}

export function stageReason(game: Game, { stage, after }: Card, t: Translate): string {
  if (after) {
    const cause = quoted(eventTitle(game, after, t), t);
    return t(`It cannot happen before ${cause}.`, `Cela ne peut pas arriver avant ${cause}.`);
  }
  if (stage === 'before')
    return t(
      'It needs no progress, and it leads to the quest or needs it unknown.',
      'Cela n’exige aucun avancement, et mène à la quête ou la veut inconnue.',
    );
  if (stage === 'off_plot')
    return t(
      'It needs no progress, and leads to nothing that moves the quest.',
      'Cela n’exige aucun avancement, et ne mène à rien qui fasse avancer la quête.',
    );
  return t('Its conditions allow nothing earlier.', 'Ses conditions ne permettent rien de plus tôt.');
}

export function needSentence(game: Game, { test }: Need, t: Translate): string {
  return conditionSentence(game, test, t);
}

export function changeSentence(game: Game, { effect, branch, to }: Change, t: Translate): string {
  // In schema 93, what depends on a choice has a card of its own.
  const doubt =
    game.format.version === BASE_SCHEMA
      ? t(' (depends on a choice)', ' (selon un choix)')
      : t(' (not always)', ' (pas toujours)');
  const sentence = to === undefined ? effectSentence(game, effect, t) : assignmentSentence(game, effect.address, to, t);
  return sentence + (branch === undefined ? '' : doubt);
}

export function isReward({ effect: { address, value }, to }: Change): boolean {
  const parsed = parseAddress(address);
  return (
    to === undefined &&
    Number(value) > 0 &&
    parsed !== undefined &&
    (isPossession(parsed) || parsed.form === 'employees.*.hired')
  );
}

export function gateName(game: Game, { collection, id }: Pick<Gate, 'collection' | 'id'>, t: Translate): string {
  return `${nameOf(game.data, collection, id, t.language)} (${t(COLLECTIONS[collection].one).toLowerCase()})`;
}

export function whereOf(game: Game, event: StoryEvent, t: Translate): string {
  const restaurant = t('In the restaurant', 'Au restaurant');
  const rooms = event.rooms.map((room) => nameOf(game.data, 'rooms', room, t.language));
  const atTable = eventsNamed(storyIndex(game), event.places.flat()).some(({ kind }) => kind === 'seated');
  if (rooms.length > 3)
    rooms.splice(2, Infinity, t(`${rooms.length - 2} more rooms`, `${rooms.length - 2} autres salles`));
  if (rooms.length > 0) return [...rooms, ...(atTable && !event.confined ? [restaurant] : [])].join(' · ');
  if (atTable || ['seated', 'set_aside', 'hired'].includes(event.kind)) return restaurant;
  if (event.kind !== 'trigger') return '';
  const place = compile(game).triggers.find(({ id }) => id === event.record)?.place ?? 'anywhere';
  if (game.format.world === 'open') return '';
  return { outside: restaurant, inRoom: t('In the dungeon', 'Au donjon'), anywhere: t('Anywhere', 'Partout') }[place];
}

/** Where a room comes up in the dungeon, and how likely it is. */
export function roomOdds(game: Game, id: string, t: Translate): string {
  const room = game.rooms.get(id);
  if (!room || game.format.world === 'map') return '';
  const { dimension, level, kind, chance } = placementOf(room);
  return [
    dimension && nameOf(game.data, 'dimensions', dimension, t.language),
    level && t(`level ${level}`, `niveau ${level}`),
    kind !== 'ordinary' && t(`${Math.round(chance * 100)}% chance`, `${Math.round(chance * 100)} % de chances`),
  ]
    .filter(Boolean)
    .join(', ');
}

export interface Spoken {
  readonly speaker: string;
  readonly text: string;
  readonly isChoice: boolean;
}

/** The words of a scene that can be said, in reading order, then those of the scenes that it jumps to. */
export function scriptOf(game: Game, scene: string | undefined, t: Translate): Spoken[] {
  const rules = compile(game);
  const nodes = nodesFrom(rules, scene === undefined ? undefined : sceneIndex(rules, scene));
  const live = new Set(nodes.map(({ step }) => step));
  return [...new Set(nodes.map((node) => node.scene))]
    .flatMap(({ steps }) => steps.filter((step) => live.has(step)))
    .flatMap((step): Spoken[] => {
      if (step.kind === 'choice')
        return step.options.map((option) => ({ speaker: '', text: plainWords(option, t.language), isChoice: true }));
      if (step.kind !== 'line') return [];
      const speaker =
        step.wording?.speakerName ?? (step.speaker ? nameOf(game.data, 'characters', step.speaker, t.language) : '');
      return [{ speaker, text: plainWords(step, t.language), isChoice: false }];
    });
}
