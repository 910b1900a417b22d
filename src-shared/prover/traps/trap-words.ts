import type { Path } from '../../change/path';
import { quoted } from '../../data/sentences';
import { playThrough } from '../../play/playthrough';
import { actionLabel, named, type PlayWording } from '../../play/wording';
import { fieldOfAction } from '../moves';
import type { Mend, Trap } from '../verdict';

const ROOMS_NAMED = 3;

/** The record of a trap's place. For rooms, the first. */
export function trapRecord({ place }: Trap): Path {
  return 'scene' in place ? ['story_scenes', place.scene] : ['rooms', place.rooms[0] ?? ''];
}

export function trapName(wording: PlayWording, { place }: Trap): string {
  const { t } = wording;
  if ('scene' in place) return named(wording, 'story_scenes', place.scene);
  const names = place.rooms.slice(0, ROOMS_NAMED).map((room) => named(wording, 'rooms', room));
  const more = place.rooms.length - names.length;
  const others = t.count(more, ['other room', 'other rooms'], ['autre salle', 'autres salles']);
  return more > 0 ? `${names.join(', ')} ${t('and', 'et')} ${others}` : names.join(', ');
}

/** A trap in a sentence or two, the field of the step into it, and all the fields to look at. */
export function trapStory(wording: PlayWording, trap: Trap): { text: string; at: Path | undefined; mends: Mend[] } {
  const { rules, t } = wording;
  const { place, witness, doubts, mends = [] } = trap;
  const isScene = 'scene' in place;
  if (!witness && doubts)
    return { text: t('The way out counts on the game.', 'La sortie compte sur le jeu.'), at: undefined, mends: [] };
  if (!witness) {
    const text = isScene
      ? t(
          'Its conditions may leave the player with no way to end it. An option with no condition that ends it would settle that.',
          'Ses conditions ne laissent peut-être aucun moyen de la terminer. Une option sans condition qui la termine lèverait le doute.',
        )
      : t(
          'The way back has conditions that the player may be unable to meet there. An exit with no condition would settle that.',
          'Le retour a des conditions que le joueur ne peut peut-être pas y remplir. Une sortie sans condition lèverait le doute.',
        );
    return { text, at: undefined, mends: [...mends] };
  }
  const name = quoted(trapName(wording, trap), t);
  const outcome = isScene
    ? t(`the scene ${name} never ends.`, `la scène ${name} ne finit jamais.`)
    : t('there is no way back.', 'il n’y a pas de retour.');
  const [before, last] = [playThrough(rules, witness).moments.at(-2)?.state, witness.at(-1)];
  if (!before || last === undefined)
    return { text: `${t('From the very start,', 'Dès le début,')} ${outcome}`, at: undefined, mends: [...mends] };
  const at = fieldOfAction(rules, before, last);
  const text = `${actionLabel(wording, before, last)}, ${t('and', 'et')} ${outcome}`;
  return { text, at, mends: at ? [...mends, { kind: 'step', at }] : [...mends] };
}
