import {
  ChefHat,
  Dices,
  DoorOpen,
  Hand,
  House,
  type LucideIcon,
  MessageCircle,
  MessageSquareReply,
  Orbit,
  Swords,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { type Action, possibleActions } from '../../src-shared/play/actions';
import { unmet } from '../../src-shared/play/reasons';
import { waitingChoice } from '../../src-shared/play/state';
import { actionLabel, optionText } from '../../src-shared/play/wording';
import { useActions } from '../project/actions';
import { usePlayWording } from './play-wording';
import { act, type Play } from './playtest';
import { WalkTo } from './WalkTo';

const ICONS: Readonly<Record<Action['kind'], LucideIcon>> = {
  enter: DoorOpen,
  leave: House,
  fight: Swords,
  attack: Swords,
  use: Hand,
  roll: Dices,
  answer: Dices,
  continue: MessageSquareReply,
  talk: MessageCircle,
  choose: MessageSquareReply,
  chore: ChefHat,
  next_dimension: Orbit,
  game: Orbit,
};

/** The possible actions. With `hasKeys`, the first nine answer to their digit. */
export function Choices({ play, hasKeys }: { play: Play; hasKeys: boolean }): ReactNode {
  const wording = usePlayWording(play.game);
  const { t } = wording;
  const { state, runaway } = play.moment;
  const choice = runaway ? undefined : waitingChoice(play.rules, state);
  const offers = (runaway ? [] : possibleActions(play.rules, state)).map(({ kind, text, index }, rank) => ({
    label: kind === 'choose' || kind === 'roll' ? optionText(wording, state, index) : actionLabel(wording, state, text),
    icon: ICONS[kind],
    ...(hasKeys && rank < 9 && { keys: String(rank + 1) }),
    run: () => act(text),
  }));
  useActions(offers);
  return (
    <section className="play-choices stack scroll" aria-label={t('Possible actions', 'Actions possibles')}>
      <h2 className="eyebrow">
        {
          {
            choice: t('The player answers', 'Le joueur répond'),
            random: t('Chance gives', 'Le sort donne'),
            none: t('The player can', 'Le joueur peut'),
          }[choice?.kind ?? 'none']
        }
      </h2>
      {offers.length === 0 && (
        <p className="muted">
          {play.position === 0
            ? t(
                'There is nothing to play yet. Write a story in the workshop, and send it to the draft.',
                'Il n’y a encore rien à jouer. Écrivez une histoire dans l’atelier, puis envoyez-la au brouillon.',
              )
            : t(
                'Nothing is possible from here. Step back to try another way.',
                'Rien n’est possible d’ici. Reculez pour essayer autrement.',
              )}
        </p>
      )}
      <div className="play-offers" data-waiting={choice !== undefined}>
        {/* Keyed by rank, so that the focus stays in the list when the actions change. */}
        {[...offers.entries()].map(([rank, { label, icon: Icon, keys, run }]) => (
          <button key={rank} type="button" className="list-item play-offer" aria-keyshortcuts={keys} onClick={run}>
            <Icon aria-hidden />
            <span className="grow">{label}</span>
            {keys && <kbd aria-hidden>{keys}</kbd>}
          </button>
        ))}
      </div>
      {play.rules.format.world === 'map' && !choice && !runaway && <WalkTo play={play} hasKeys={hasKeys} />}
      {[...(choice?.options.entries() ?? [])].map(([index, { tests }]) => {
        const missing = unmet(wording, state, tests).map(({ text }) => text);
        return (
          missing.length > 0 && (
            <p key={index} className="muted small">
              <s>{optionText(wording, state, index)}</s> {t('needs:', 'demande :')} {missing.join(' · ')}
            </p>
          )
        );
      })}
    </section>
  );
}
