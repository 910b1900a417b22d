import { type Availability, type Format, isAvailable } from '../../data/format';
import { type Phrase, phrase } from '../../messages/language';
import { type Idea, MOTIF_KINDS, type MotifKind, type OrTranslation } from '../plan';

/** What a motif asks the author for. */
export type Ask = 'who' | 'where' | 'room' | 'when' | 'alternatives' | 'rewards' | 'dish' | 'enemy' | 'odds';

export interface MotifSpec extends Availability {
  readonly name: Phrase;
  /** How the engine does it. */
  readonly translation: Phrase;
  readonly asks: readonly Ask[];
}

function motif(name: Phrase, asks: readonly Ask[], en: string, fr: string): MotifSpec {
  return { name, asks, translation: phrase(en, fr) };
}

function dungeonMotif(...parts: Parameters<typeof motif>): MotifSpec {
  return { ...motif(...parts), world: 'dungeon' };
}

function roomMotif(...parts: Parameters<typeof motif>): MotifSpec {
  return { ...motif(...parts), needsRooms: true };
}

export const MOTIFS: Readonly<Record<MotifKind, MotifSpec>> = {
  first_meeting: motif(
    phrase('First meeting', 'Première rencontre'),
    ['who', 'where'],
    'A line that holds only while the character has never been talked to.',
    'Une réplique vraie tant qu’on n’a jamais parlé au personnage.',
  ),
  progress_line: motif(
    phrase('Speaks as the story moves', 'Parle selon l’avancement'),
    ['who', 'where'],
    'A line that waits for what comes before it, ranked above the character’s earlier ones.',
    'Une réplique qui attend ce qui la précède, rangée au-dessus des répliques antérieures du personnage.',
  ),
  room_moment: roomMotif(
    phrase('On entering a room', 'À l’entrée d’une salle'),
    ['room'],
    'A trigger that fires once, when the player is in the room.',
    'Un déclencheur qui part une fois quand le joueur est dans la salle.',
  ),
  repeatable: motif(
    phrase('Repeatable moment', 'Moment répétable'),
    ['when'],
    'Some effect makes a fact true; a trigger plays the scene and makes it false again.',
    'Un effet rend un fait vrai ; un déclencheur joue la scène et le remet à faux.',
  ),
  room_variant: dungeonMotif(
    phrase('Room variant', 'Variante de salle'),
    ['room', 'odds'],
    'A room that may replace those of a level while its conditions hold. It is eligible, not guaranteed.',
    'Une salle qui peut remplacer celles d’un niveau quand ses conditions sont vraies. Admissible, pas garantie.',
  ),
  turns_hostile: roomMotif(
    phrase('Vanishes, then fights', 'Disparaît et revient en combat'),
    ['who', 'room', 'enemy'],
    'One fact makes the NPC vanish and wakes a wave; clearing the room makes it false again.',
    'Un même fait efface le PNJ et réveille une vague ; nettoyer la salle le remet à faux.',
  ),
  set_aside: dungeonMotif(
    phrase('Dish to set aside', 'Plat à mettre de côté'),
    ['dish', 'who', 'where'],
    'The quest lets a dish be put aside as a key item, which a line then takes back.',
    'La quête permet de mettre un plat de côté comme objet de quête, qu’une réplique reprend ensuite.',
  ),
  reward: motif(
    phrase('Reward handed over', 'Récompense remise'),
    ['rewards'],
    'A trigger that fires once and whose effects give the reward. Owned is not equipped.',
    'Un déclencheur qui part une fois et dont les effets donnent la récompense. Possédé n’est pas équipé.',
  ),
  joins_staff: dungeonMotif(
    phrase('Joins the staff', 'Rejoint la brigade'),
    ['who'],
    'A fact that the employee’s condition reads. Able to be hired is not hired.',
    'Un fait lu par la condition de l’employé. Recrutable n’est pas embauché.',
  ),
  either: motif(
    phrase('An OR', 'Un OU'),
    ['alternatives'],
    'Any one way is enough. Schema 92 only reads AND: there it becomes several triggers, several lines, or a counter.',
    'Une seule voie suffit. Le schéma 92 ne lit que des ET : cela y devient plusieurs déclencheurs, plusieurs répliques, ou un compteur.',
  ),
};

export function motifsFor(format: Format): MotifKind[] {
  return MOTIF_KINDS.filter((kind) => isAvailable(MOTIFS[kind], format));
}

/** Whether an idea becomes a line that a character says. */
export function isSpeech({ motif, or_as }: Idea): boolean {
  const kind = motif?.kind ?? 'either';
  return kind === 'first_meeting' || kind === 'progress_line' || (kind === 'either' && or_as === 'lines');
}

export const OR_NAMES: Readonly<Record<OrTranslation, Phrase>> = {
  triggers: phrase('Several triggers, one for each way', 'Plusieurs déclencheurs, un par voie'),
  lines: phrase('Several lines, one for each way', 'Plusieurs répliques, une par voie'),
  counter: phrase('A counter that each way raises', 'Un compteur que chaque voie augmente'),
};

export const ASK_NAMES: Readonly<Record<Ask, Phrase>> = {
  who: phrase('who', 'qui'),
  where: phrase('where', 'où'),
  room: phrase('a room', 'une salle'),
  when: phrase('the fact that arms it', 'le fait qui l’arme'),
  alternatives: phrase('two ways to get there', 'deux façons d’y arriver'),
  rewards: phrase('a reward', 'une récompense'),
  dish: phrase('a dish', 'un plat'),
  enemy: phrase('the enemy', 'l’ennemi'),
  odds: phrase('level and chance', 'niveau et chance'),
};

/** Whether the i-th entry of "when" is an alternative to the one above it. In an OR motif they all are. */
export function isAlternative(idea: Idea, i: number): boolean {
  return i > 0 && (idea.motif?.kind === 'either' || idea.when?.[i]?.or === true);
}

/** Whether one of the cards that lead to an idea is enough. */
export function takesAnyParent(idea: Idea): boolean {
  return idea.after_any === true || (idea.motif?.kind === 'either' && (idea.when?.length ?? 0) < 2);
}

export function hasOr(idea: Idea): boolean {
  return takesAnyParent(idea) || (idea.when ?? []).some((_, i) => isAlternative(idea, i));
}

/** What a motif still lacks. The rest of what it asks has a sensible default. */
export function missingFrom(idea: Idea, parents: number): Ask[] {
  const { who = [], where = [], when = [], rewards = [], motif: brick } = idea;
  const isAnswered: Partial<Record<Ask, boolean>> = {
    who: who.length > 0,
    room: where.some(({ place }) => place === undefined),
    when: when.some(
      ({ ref, create, rule }) =>
        (ref?.collection ?? create ?? 'facts') === 'facts' &&
        Number(rule?.value ?? 1) === 1 &&
        rule?.form !== 'player.coins',
    ),
    alternatives: when.length > 1 || parents > 1,
    rewards: rewards.length > 0,
    dish: brick?.subject !== undefined,
  };
  const asks = brick ? MOTIFS[brick.kind].asks : [];
  const speaks = brick?.kind === 'either' && idea.or_as === 'lines';
  return [...asks, ...(speaks ? (['who'] as const) : [])].filter((ask) => isAnswered[ask] === false);
}
