import { parseAddress } from '../../data/address';
import { COLLECTIONS } from '../../data/collections';
import type { Game } from '../../data/game';
import { nameOf, textIn } from '../../data/names';
import type { Effect } from '../../data/schema/rules';
import { conditionSentence, effectSentence, quoted } from '../../data/sentences';
import { type Phrase, phrase, type Translate } from '../../project/language';
import type { Change, Need, StoryEvent } from '../graph/event';
import type { Gate } from '../graph/gates';
import type { Card, Stage } from '../graph/story';
import type { EventKind } from '../plan';

export const KIND_NAMES: Readonly<Record<EventKind, Phrase>> = {
  trigger: phrase('Happens by itself', 'Part tout seul'),
  line: phrase('Line', 'Réplique'),
  enter: phrase('Room', 'Salle'),
  wave: phrase('Wave', 'Vague'),
  cleared: phrase('Room cleared', 'Salle nettoyée'),
  seated: phrase('Customer', 'Client'),
  served: phrase('Service', 'Service'),
  set_aside: phrase('Kitchen', 'Cuisine'),
  defeated: phrase('Fight', 'Combat'),
  hired: phrase('Hiring', 'Embauche'),
};

export function eventTitle(game: Game, event: StoryEvent, t: Translate): string {
  const name = (collection: string, id = ''): string => nameOf(game.data, collection, id, t.language);
  const x = name(event.collection, event.record);
  switch (event.kind) {
    case 'trigger':
      return x;
    case 'line':
      return name('story_scenes', event.scene);
    case 'enter':
      return t(`Entering “${x}”`, `Entrée dans « ${x} »`);
    case 'wave': {
      const enemies = new Set(game.rooms.get(event.record)?.waves?.[event.index ?? 0]?.enemies);
      const names = [...enemies].map((enemy) => name('enemies', enemy)).join(', ') || x;
      return t(`A wave wakes: ${names}`, `Une vague se réveille : ${names}`);
    }
    case 'cleared':
      return t(`“${x}” is cleared`, `« ${x} » est nettoyée`);
    case 'seated':
      return t(`${x} sits down`, `${x} s’attable`);
    case 'served':
      return t(`${x} is served`, `On sert ${x}`);
    case 'set_aside': {
      const dish = name('recipes', game.quests.get(event.record)?.set_aside?.recipe);
      return t(`“${dish}” is put aside`, `On met « ${dish} » de côté`);
    }
    case 'defeated':
      return t(`${x} is defeated`, `Victoire sur ${x}`);
    case 'hired':
      return t(`${x} is hired`, `On embauche ${x}`);
  }
}

export function stageName(stage: Stage, t: Translate): string {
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

export function needSentence(game: Game, { anyOf }: Need, t: Translate): string {
  return anyOf.map((condition) => conditionSentence(game, condition, t)).join(t(', or ', ', ou '));
}

export function changeSentence(game: Game, { effect, branch }: Change, t: Translate): string {
  return (
    effectSentence(game, effect, t) + (branch === undefined ? '' : t(' (depends on a choice)', ' (selon un choix)'))
  );
}

export function isReward({ address, value }: Effect): boolean {
  const form = parseAddress(address)?.form ?? '';
  return Number(value) > 0 && (form.endsWith('.owned') || form === 'player.coins' || form === 'employees.*.hired');
}

export function gateName(game: Game, { collection, id }: Pick<Gate, 'collection' | 'id'>, t: Translate): string {
  return `${nameOf(game.data, collection, id, t.language)} (${t(COLLECTIONS[collection].one).toLowerCase()})`;
}

export function whereOf(game: Game, event: StoryEvent, t: Translate): string {
  const restaurant = t('In the restaurant', 'Au restaurant');
  const rooms = event.rooms.map((room) => nameOf(game.data, 'rooms', room, t.language));
  const atTable = event.places.flat().some((place) => place.startsWith('seated:'));
  if (rooms.length > 3)
    rooms.splice(2, Infinity, t(`${rooms.length - 2} more rooms`, `${rooms.length - 2} autres salles`));
  if (rooms.length > 0) return [...rooms, ...(atTable && !event.confined ? [restaurant] : [])].join(' · ');
  if (atTable || ['seated', 'set_aside', 'hired'].includes(event.kind)) return restaurant;
  if (event.kind !== 'trigger') return '';
  const place = game.story_triggers.get(event.record)?.place ?? 'anywhere';
  return { restaurant, dungeon: t('In the dungeon', 'Au donjon'), anywhere: t('Anywhere', 'Partout') }[place];
}

/** Where a room comes up in the dungeon, and how likely it is. */
export function roomOdds(game: Game, id: string, t: Translate): string {
  const room = game.rooms.get(id);
  const { dimension, level } = room?.replaces ?? room ?? {};
  const chance = room?.replaces?.chance;
  return [
    dimension && nameOf(game.data, 'dimensions', dimension, t.language),
    level && t(`level ${level}`, `niveau ${level}`),
    chance !== undefined && t(`${Math.round(chance * 100)}% chance`, `${Math.round(chance * 100)} % de chances`),
  ]
    .filter(Boolean)
    .join(', ');
}

export interface Spoken {
  readonly speaker: string;
  readonly text: string;
  readonly isChoice: boolean;
}

/** The words of a scene, in the order of its steps. */
export function scriptOf(game: Game, scene: string | undefined, t: Translate): Spoken[] {
  return (game.story_scenes.get(scene ?? '')?.steps ?? []).flatMap((step): Spoken[] => {
    if (step.type === 'choice')
      return (step.options ?? []).map(({ text }) => ({ speaker: '', text: textIn(text, t.language), isChoice: true }));
    if (step.type !== 'line') return [];
    const speaker = step.speaker ? nameOf(game.data, 'characters', step.speaker, t.language) : '';
    return [{ speaker, text: textIn(step.text, t.language), isChoice: false }];
  });
}
