import { RefreshCw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Game } from '../../src-shared/data/game';
import { KIND_NAMES } from '../../src-shared/narrative/board/event-words';
import { storyIndex } from '../../src-shared/narrative/graph/story-index';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { isBroken, isDecided, UNKNOWN_QUEST } from '../../src-shared/play/prover/verdict';
import { eventName, named, runawaySentence, type Teller } from '../../src-shared/play/wording';
import { useActions } from '../project/actions';
import { hrefOf, recordRoute } from '../project/route';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import type { Source } from './playtest';
import { useProof } from './proofs';
import { Answer, ProofProgress, QuestAnswers, VerdictBadge } from './QuestVerdict';
import { useTeller } from './teller';

const EVENTS_LISTED = 200;

export function runawayStory(teller: Teller, witness: readonly string[]): string {
  return runawaySentence(teller, lastMoment(playThrough(teller.rules, witness)).runaway ?? []);
}

function EventList({ teller, events }: { teller: Teller; events: readonly string[] }): ReactNode {
  const { game, t } = teller;
  return (
    <ul className="plain-list">
      {events.slice(0, EVENTS_LISTED).map((event) => {
        const [kind, id = '', index] = event.split(':');
        const card = storyIndex(game).events.get(event);
        const collection = card?.collection ?? 'rooms';
        const hint =
          kind === 'line'
            ? `${named(teller, collection, id)}, ${t('line', 'réplique')} ${Number(index) + 1}`
            : t(KIND_NAMES[card?.kind ?? 'enter']);
        return (
          <li key={event}>
            <a
              className="list-item"
              href={hrefOf(recordRoute(collection, id, kind === 'line' ? ['dialogues', Number(index)] : []))}
            >
              <span className="grow">{eventName(teller, event)}</span>
              <span className="muted small">{hint}</span>
            </a>
          </li>
        );
      })}
      {events.length > EVENTS_LISTED && <li className="list-item muted">+{events.length - EVENTS_LISTED}</li>}
    </ul>
  );
}

export function Verdicts({ game, source }: { game: Game; source: Source }): ReactNode {
  const teller = useTeller(game);
  const { t } = teller;
  const proof = useProof(game.data);
  const { verdict, status, isBusy } = proof;
  const answersOf = (id: string): typeof UNKNOWN_QUEST => verdict?.quests.get(id) ?? UNKNOWN_QUEST;
  const rank = (id: string): number => (isBroken(answersOf(id)) ? 0 : isDecided(answersOf(id)) ? 2 : 1);
  const quests = [...game.quests.keys()].sort((a, b) => (isBusy ? 0 : rank(a) - rank(b)));
  const isOpen =
    !verdict ||
    verdict.runaway === 'unknown' ||
    verdict.undecided.length > 0 ||
    !quests.every((id) => isDecided(answersOf(id)));
  const seconds = status === 'done' ? proof.seconds * 5 : proof.seconds;
  const again = {
    label: t(`Prove again, for up to ${seconds} s`, `Prouver à nouveau, ${seconds} s au plus`),
    icon: RefreshCw,
    disabled: isBusy || !isOpen,
    run: () => proof.start(seconds),
  };
  useActions([
    again,
    { label: t('Stop proving', 'Arrêter la preuve'), icon: Square, disabled: !isBusy, run: proof.stop },
  ]);
  const loops = {
    yes: verdict?.runaway_witness ? runawayStory(teller, verdict.runaway_witness) : '',
    no: t(
      'Play can never run away: every action comes to an end.',
      'Le jeu ne peut pas s’emballer : chaque action se termine.',
    ),
    unknown: t('Whether play can run away is not known.', 'On ne sait pas si le jeu peut s’emballer.'),
  }[verdict?.runaway ?? 'unknown'];
  return (
    <div className="scroll grow">
      <div className="play-verdicts stack loose">
        {isBusy && <ProofProgress proof={proof} />}
        {!again.disabled && (
          <Notice
            tone={status === 'failed' ? 'danger' : 'neutral'}
            actions={
              <Button icon={RefreshCw} onClick={again.run}>
                {again.label}
              </Button>
            }
          >
            {status === 'failed'
              ? `${t('The prover failed:', 'La preuve a échoué :')} ${proof.fault ?? ''}`
              : t(
                  'Some questions are still open. The answers below are certain.',
                  'Des questions restent ouvertes. Les réponses ci-dessous sont certaines.',
                )}
          </Notice>
        )}
        <section className="stack">
          <h2>{t('Quests', 'Quêtes')}</h2>
          {quests.length === 0 && (
            <p className="muted">
              {t(
                'There is no quest yet. Add one in the data manager, and its verdict will be here.',
                'Il n’y a pas encore de quête. Ajoutez-en une dans les données : son verdict sera ici.',
              )}
            </p>
          )}
          {quests.map((id) => (
            <article key={id} className="box stack" aria-label={named(teller, 'quests', id)}>
              <div className="row">
                <h3>{named(teller, 'quests', id)}</h3>
                <VerdictBadge game={game} quest={id} />
              </div>
              <QuestAnswers game={game} quest={id} source={source} />
            </article>
          ))}
        </section>
        {verdict && (
          <section className="stack">
            <h2>{t('What can never happen', 'Ce qui ne peut jamais arriver')}</h2>
            <div className="box stack">
              {verdict.unreachable.length > 0 && <EventList teller={teller} events={verdict.unreachable} />}
              {verdict.unreachable.length + verdict.undecided.length === 0 && (
                <p>
                  {t(
                    'Every trigger can fire, every line can be said, and every room can be entered.',
                    'Chaque déclencheur peut partir, chaque réplique être dite, chaque salle être visitée.',
                  )}
                </p>
              )}
              {verdict.undecided.length > 0 && (
                <details>
                  <summary>
                    {t.count(
                      verdict.undecided.length,
                      ['is undecided', 'are undecided'],
                      ['reste indécis', 'restent indécis'],
                    )}
                  </summary>
                  <EventList teller={teller} events={verdict.undecided} />
                </details>
              )}
            </div>
            <h2 className="play-gap">{t('Loops', 'Boucles')}</h2>
            <div className="box">
              <Answer
                text={loops}
                actions={verdict.runaway_witness}
                source={source}
                label={t('Replay the runaway', 'Rejouer l’emballement')}
              />
            </div>
          </section>
        )}
        <p className="muted small">
          {t(
            'The prover assumes that a fight that can be won is won, that chance may fall either way, and that the game’s code may set coins, ingredients and its own facts to any value. It says “not known” sooner than guess.',
            'La preuve suppose qu’un combat gagnable est gagné, que le hasard peut tomber d’un côté comme de l’autre, et que le code du jeu peut donner toute valeur aux pièces, aux ingrédients et à ses propres faits. Elle dit « on ne sait pas » plutôt que de deviner.',
          )}
        </p>
      </div>
    </div>
  );
}
