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
  Play as PlayIcon,
  StepForward,
  Swords,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { type Action, parseAction, possibleActions } from '../../src-shared/play/actions';
import { unmet } from '../../src-shared/play/reasons';
import { isWaiting, waitingChoice, waitingQuestion } from '../../src-shared/play/state';
import { actionLabel, answerName, optionText, questionText, waitingWords } from '../../src-shared/play/wording';
import { useActions } from '../project/actions';
import { usePlayWording } from './play-wording';
import { act, type Play } from './playtest';
import { TypedAnswer } from './TypedAnswer';
import { WalkTo } from './WalkTo';

const ICONS: Readonly<Record<Action['kind'], LucideIcon>> = {
  enter: DoorOpen,
  leave: House,
  fight: Swords,
  attack: Swords,
  use: Hand,
  roll: Dices,
  answer: MessageSquareReply,
  continue: StepForward,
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
  const question = runaway ? undefined : waitingQuestion(play.rules, state);
  const labelOf = ({ kind, text, index }: Action): string => {
    if (kind === 'answer') return answerName(wording, state, parseAction(text).value ?? '');
    return kind === 'choose' || kind === 'roll' ? optionText(wording, state, index) : actionLabel(wording, state, text);
  };
  const offers = (runaway ? [] : possibleActions(play.rules, state)).map((action, rank) => ({
    label: labelOf(action),
    icon: parseAction(action.text).verb === 'start' ? PlayIcon : ICONS[action.kind],
    ...(hasKeys && rank < 9 && { keys: String(rank + 1) }),
    run: () => act(action.text),
  }));
  useActions(offers);
  return (
    <section className="play-choices stack scroll" aria-label={t('Possible actions', 'Actions possibles')}>
      <h2 className="eyebrow">{waitingWords(wording, state)}</h2>
      {question && <code>{questionText(wording, state)}</code>}
      {question && <TypedAnswer key={play.position} wording={wording} question={question} onAnswer={act} />}
      {offers.length === 0 && !question && (
        <p className="muted">
          {play.position > 0
            ? t(
                'Nothing is possible from here. Step back to try another way.',
                'Rien n’est possible d’ici. Reculez pour essayer autrement.',
              )
            : play.game.format.world === 'open' && play.game.story_scenes.size > 0
              ? t(
                  'The game starts no scene yet. Open a scene, and tick “The game may start it”.',
                  'Le jeu ne lance encore aucune scène. Ouvrez une scène, et cochez « Le jeu peut la lancer ».',
                )
              : t(
                  'There is nothing to play yet. Write a story in the workshop, and send it to the draft.',
                  'Il n’y a encore rien à jouer. Écrivez une histoire dans l’atelier, puis envoyez-la au brouillon.',
                )}
        </p>
      )}
      <div className="play-offers" data-waiting={!runaway && isWaiting(state)}>
        {/* Keyed by rank, so that the focus stays in the list when the actions change. */}
        {[...offers.entries()].map(([rank, { label, icon: Icon, keys, run }]) => (
          <button key={rank} type="button" className="list-item play-offer" aria-keyshortcuts={keys} onClick={run}>
            <Icon aria-hidden />
            <span className="grow">{label}</span>
            {keys && <kbd aria-hidden>{keys}</kbd>}
          </button>
        ))}
      </div>
      {play.rules.format.world === 'map' && !isWaiting(state) && !runaway && <WalkTo play={play} hasKeys={hasKeys} />}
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
