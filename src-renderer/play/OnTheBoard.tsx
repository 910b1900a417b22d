import { ArrowRight, Ban, Gamepad2, Maximize2, X, Zap } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { parseRecordRef } from '../../src-shared/data/names';
import { standingOf } from '../../src-shared/prover/verdict';
import { compile } from '../../src-shared/story/compile';
import { eventId } from '../../src-shared/story/events';
import { findEvent } from '../../src-shared/story/parts';
import { useActions } from '../project/actions';
import type { OutletProps } from '../project/features';
import { useT } from '../project/preferences';
import { navigate } from '../project/route';
import { useMasterGame } from '../project/session';
import { Button, IconButton } from '../ui/Button';
import { Badge, Notice } from '../ui/Notice';
import { Choices } from './Choices';
import { usePlayWording } from './play-wording';
import { cardsAround, type Play, setDocked, usePlay, usePlaytest, useShowsPlay } from './playtest';
import { useProof } from './proofs';
import { QuestAnswers, VerdictBadge } from './QuestVerdict';
import { placeName } from './Situation';
import { Refusal, StepButtons } from './Steps';
import { Transcript } from './Transcript';
import { Explanation } from './WhyNot';

/** A room that can never be entered makes the cards of its waves and of its clearing unreachable too. */
function useIsUnreachable(cardId: string): boolean {
  const game = useMasterGame();
  const { verdict } = useProof(game.data);
  const event = findEvent(compile(game), cardId);
  const asked = event?.kind === 'wave' || event?.kind === 'cleared' ? eventId('enter', event.record) : cardId;
  return verdict?.unreachable.includes(asked) ?? false;
}

export function CardBadge({ cardId }: { cardId: string }): ReactNode {
  const t = useT();
  const [play, isUnreachable] = [usePlay(), useIsUnreachable(cardId)];
  const around = play && cardsAround(play);
  const [light, badge] = around?.happened.has(cardId)
    ? [
        'now',
        <Badge key="now" tone="success" icon={Zap}>
          {t('Just happened', 'Vient d’arriver')}
        </Badge>,
      ]
    : around?.next.has(cardId)
      ? [
          'next',
          <Badge key="next" tone="accent" icon={ArrowRight}>
            {t('Can be next', 'Peut suivre')}
          </Badge>,
        ]
      : [
          'never',
          isUnreachable && (
            <Badge tone="danger" icon={Ban}>
              {t('Never happens', 'N’arrive jamais')}
            </Badge>
          ),
        ];
  return (
    badge && (
      <span className="play-light" data-light={light}>
        {badge}
      </span>
    )
  );
}

export function CardDetails({ cardId }: { cardId: string }): ReactNode {
  const t = useT();
  const [play, isUnreachable] = [usePlay(), useIsUnreachable(cardId)];
  const isOn = usePlaytest((playtest) => playtest.isOn);
  return (
    <section className="stack play-details" aria-label={t('Why not?', 'Pourquoi pas ?')}>
      <h3 className="eyebrow">
        {play && play.source !== 'published'
          ? t('In the playtest of the draft', 'Dans l’essai du brouillon')
          : t('In the playtest', 'Dans la partie d’essai')}
      </h3>
      {isUnreachable && (
        <Notice tone="warning">
          {t(
            'It is proved that this never happens in the published game.',
            'Il est prouvé que cela n’arrive jamais dans le jeu publié.',
          )}
        </Notice>
      )}
      {play && <Explanation key={cardId} play={play} event={cardId} />}
      {!play && isOn && (
        <p className="muted">
          {t('The story has errors, and cannot be played.', 'L’histoire a des erreurs, et ne peut pas être jouée.')}
        </p>
      )}
      {!isOn && (
        <Button icon={Gamepad2} onClick={() => setDocked(true)}>
          {t('Why not? Start the playtest', 'Pourquoi pas ? Lancer l’essai')}
        </Button>
      )}
    </section>
  );
}

export function QuestBadge({ questId }: { questId: string }): ReactNode {
  return <VerdictBadge game={useMasterGame()} quest={questId} />;
}

export function QuestReasons({ questId }: { questId: string }): ReactNode {
  const [game, t] = [useMasterGame(), useT()];
  const { verdict, isBusy } = useProof(game.data);
  const standing = standingOf(verdict, questId);
  if (!verdict?.quests.has(questId) || standing === 'proved' || (isBusy && standing === 'unknown')) return null;
  return (
    <section className="stack play-reasons" aria-label={t('Verdict', 'Verdict')}>
      <QuestAnswers game={game} quest={questId} source="published" />
    </section>
  );
}

function Dock({ play }: { play: Play }): ReactNode {
  const wording = usePlayWording(play.game);
  const { t } = wording;
  useShowsPlay();
  return (
    <section className="play-dock no-print" aria-label={t('Playtest', 'Partie d’essai')}>
      <header className="row">
        <Badge tone={play.source !== 'published' ? 'warning' : 'success'}>
          {play.source !== 'published' ? t('Draft', 'Brouillon') : t('Published', 'Publié')}
        </Badge>
        <strong className="grow truncate">{placeName(wording, play)}</strong>
        <StepButtons play={play} hasKeys={false} />
        <IconButton
          icon={Maximize2}
          label={t('Open the full playtest', 'Ouvrir la partie d’essai en grand')}
          onClick={() => navigate({ tab: 'play' })}
        />
        <IconButton
          icon={X}
          label={t('Close the playtest', 'Fermer la partie d’essai')}
          onClick={() => setDocked(false)}
        />
      </header>
      <Transcript play={play} count={1} />
      <Refusal play={play} />
      <Choices play={play} hasKeys={false} />
    </section>
  );
}

export function BoardPanel({ story, onHappen }: OutletProps['boardPanel']): ReactNode {
  const t = useT();
  const [game, play, isDocked] = [useMasterGame(), usePlay(), usePlaytest((playtest) => playtest.isDocked)];
  const subject = parseRecordRef(story);
  const quest = subject?.collection === 'quests' && game.quests.has(subject.id) ? subject.id : undefined;
  const label = t('Play on the board', 'Jouer sur le tableau');
  useActions([
    {
      label: isDocked ? t('Close the playtest', 'Fermer la partie d’essai') : label,
      icon: Gamepad2,
      run: () => setDocked(!isDocked),
    },
  ]);
  useEffect(() => {
    if (play && isDocked) onHappen([...cardsAround(play).happened]);
  }, [play, isDocked, onHappen]);
  if (play && isDocked) return <Dock play={play} />;
  return (
    <div className="play-dock folded no-print">
      {quest !== undefined && (
        <details>
          <summary>
            {t('Verdict', 'Verdict')} <VerdictBadge game={game} quest={quest} />
          </summary>
          <div className="stack">
            <QuestAnswers game={game} quest={quest} source="published" />
          </div>
        </details>
      )}
      <Button icon={Gamepad2} onClick={() => (isDocked ? navigate({ tab: 'play' }) : setDocked(true))}>
        {isDocked ? t('See the errors that stop the playtest', 'Voir les erreurs qui bloquent l’essai') : label}
      </Button>
    </div>
  );
}
