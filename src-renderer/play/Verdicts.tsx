import { Footprints, RefreshCw, RotateCcw, Square } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { dotted, type Path } from '../../src-shared/change/path';
import type { Game } from '../../src-shared/data/game';
import { KIND_NAMES } from '../../src-shared/narrative/board/event-words';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { eventName, named, type PlayWording, runawaySentence } from '../../src-shared/play/wording';
import { optionAt } from '../../src-shared/prover/events';
import { byLostStep, isDecided, STANDINGS, standingOf, type Verdict } from '../../src-shared/prover/verdict';
import { optionName, ownerName } from '../../src-shared/prover/verdict-words';
import { EVENT_COLLECTIONS, eventId } from '../../src-shared/story/events';
import { findEvent } from '../../src-shared/story/parts';
import { useActions } from '../project/actions';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { usePlayWording } from './play-wording';
import { type Source, usePlay } from './playtest';
import { useProof } from './proofs';
import { DeadEnd, ProofProgress, QuestAnswers, VerdictBadge } from './QuestVerdict';
import { Traps } from './Traps';
import { Answer, fieldHref } from './VerdictParts';

const EVENTS_LISTED = 50;

export function runawayStory(wording: PlayWording, witness: readonly string[]): string {
  return runawaySentence(wording, lastMoment(playThrough(wording.rules, witness)));
}

interface Row {
  readonly name: string;
  readonly hint: string;
  readonly at: Path;
}

function eventRow(wording: PlayWording, id: string): Row[] {
  const { t, rules } = wording;
  const event = findEvent(rules, id);
  if (!event) return [];
  const { kind, record, index = 0 } = event;
  const [name, collection] = [eventName(wording, id), EVENT_COLLECTIONS[kind]];
  if (kind === 'scene') return [{ name, hint: t('Scene', 'Scène'), at: [collection, record] }];
  if (kind !== 'line')
    return [{ name, hint: t(KIND_NAMES[kind === 'trigger' ? kind : 'enter']), at: [collection, record] }];
  const hint = `${named(wording, collection, record)}, ${t('line', 'réplique')} ${index + 1}`;
  return [{ name, hint, at: [collection, record, 'dialogues', index] }];
}

function optionRow(wording: PlayWording, path: string): Row[] {
  const { t, rules } = wording;
  const option = optionAt(rules, path);
  if (!option) return [];
  const name = optionName(wording, option);
  return [{ name, hint: `${t('Option in', 'Option de')} ${ownerName(wording, option.at)}`, at: option.at }];
}

/** What can never happen, or what is undecided. */
function listed(
  verdict: Verdict | undefined,
  kind: 'unreachable' | 'undecided',
): { events: string[]; options: readonly string[]; count: number } {
  const events = verdict ? [...verdict[kind], ...verdict[`${kind}_scenes`].map((id) => eventId('scene', id))] : [];
  const options = verdict?.[`${kind}_options`] ?? [];
  return { events, options, count: events.length + options.length };
}

function EventList({ wording, list }: { wording: PlayWording; list: ReturnType<typeof listed> }): ReactNode {
  const [most, setMost] = useState(EVENTS_LISTED);
  const { events, options, count } = list;
  const rows = [
    ...events.slice(0, most).flatMap((event) => eventRow(wording, event)),
    ...options.slice(0, Math.max(0, most - events.length)).flatMap((path) => optionRow(wording, path)),
  ];
  return (
    <ul className="plain-list">
      {rows.map(({ name, hint, at }) => (
        <li key={dotted(at)}>
          <a className="list-item" href={fieldHref(at)}>
            <span className="grow">{name}</span>
            <span className="muted small">{hint}</span>
          </a>
        </li>
      ))}
      {count > most && (
        <li>
          <Button onClick={() => setMost(most + 4 * EVENTS_LISTED)}>
            {wording.t(`Show more (${count - most} left)`, `En voir plus (encore ${count - most})`)}
          </Button>
        </li>
      )}
    </ul>
  );
}

/** The actions that the playtest has played on this game, if there is a state to ask from. */
function usePlayed(game: Game): readonly string[] | undefined {
  const play = usePlay();
  return useMemo(
    () =>
      play?.game === game && play.position > 0 && !play.moment.runaway
        ? play.actions.slice(0, play.position)
        : undefined,
    [play, game],
  );
}

export function Verdicts({ game, source }: { game: Game; source: Source }): ReactNode {
  const wording = usePlayWording(game);
  const { t } = wording;
  const [played, [isFromPlay, setFromPlay]] = [usePlayed(game), useState(false)];
  const after = isFromPlay ? played : undefined;
  const proof = useProof(game.data, after);
  const { verdict, status, isBusy } = proof;
  const [never, undecided] = [listed(verdict, 'unreachable'), listed(verdict, 'undecided')];
  const steps = t.count(played?.length ?? 0, ['action', 'actions'], ['action', 'actions']);
  const rank = (id: string): number => (isBusy ? 0 : STANDINGS.indexOf(standingOf(verdict, id)));
  const quests = [...game.quests.keys()].sort((a, b) => rank(a) - rank(b));
  const entries = verdict && !isBusy ? byLostStep(verdict, quests) : quests.map((id) => [id]);
  const isOpen =
    !verdict ||
    verdict.runaway === 'unknown' ||
    undecided.count + verdict.undecided_traps.length > 0 ||
    ![...verdict.quests.values()].every(isDecided);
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
    yes: verdict?.runaway_witness ? runawayStory(wording, verdict.runaway_witness) : '',
    no: t(
      'Play can never run away: every action comes to an end.',
      'Le jeu ne peut pas s’emballer : chaque action se termine.',
    ),
    unknown: t('Whether play can run away is not known.', 'On ne sait pas si le jeu peut s’emballer.'),
  }[verdict?.runaway ?? 'unknown'];
  return (
    <div className="scroll grow">
      <div className="play-verdicts stack loose">
        {played && (
          <Notice
            actions={
              <Button icon={after ? RotateCcw : Footprints} onClick={() => setFromPlay(!after)}>
                {after
                  ? t('Ask from a new game', 'Prouver depuis le début')
                  : t('Ask from there', 'Prouver à partir de là')}
              </Button>
            }
          >
            {after
              ? t(
                  `These verdicts are about what can follow the playtest’s ${steps}.`,
                  `Ces verdicts portent sur ce qui peut suivre la partie en cours (${steps}).`,
                )
              : t(`The playtest stands after ${steps}.`, `La partie en cours en est à ${steps}.`)}
          </Notice>
        )}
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
        {verdict && <Traps wording={wording} verdict={verdict} source={source} isBusy={isBusy} />}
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
          {entries.map((ids) => {
            const [first = ''] = ids;
            const names = ids.map((id) => named(wording, 'quests', id)).join(', ');
            return (
              <article key={first} className="box stack" aria-label={names}>
                <div className="row">
                  <h3>{names}</h3>
                  <VerdictBadge game={game} quest={first} after={after} />
                </div>
                {verdict && ids.length > 1 ? (
                  <>
                    <p className="muted">
                      {t(
                        `These ${ids.length} quests are lost at the same step.`,
                        `Ces ${ids.length} quêtes se perdent au même pas.`,
                      )}
                    </p>
                    <DeadEnd wording={wording} verdict={verdict} quests={ids} source={source} />
                    {ids
                      .filter((id) => verdict.quests.get(id)?.witness)
                      .map((id) => (
                        <Answer
                          key={id}
                          text={t(
                            `“${named(wording, 'quests', id)}” can otherwise succeed.`,
                            `Sinon, « ${named(wording, 'quests', id)} » peut réussir.`,
                          )}
                          actions={verdict.quests.get(id)?.witness ?? null}
                          source={source}
                          label={t('Replay the success', 'Rejouer la réussite')}
                        />
                      ))}
                  </>
                ) : (
                  <QuestAnswers game={game} quest={first} source={source} after={after} />
                )}
              </article>
            );
          })}
        </section>
        {verdict && (
          <section className="stack">
            <h2>{t('What can never happen', 'Ce qui ne peut jamais arriver')}</h2>
            <div className="box stack">
              {never.count > 0 && <EventList wording={wording} list={never} />}
              {never.count + undecided.count === 0 && (
                <p>
                  {t(
                    'Every trigger can fire, every line can be said, and every room can be entered.',
                    'Chaque déclencheur peut s’activer, chaque réplique être dite, chaque salle être visitée.',
                  )}
                </p>
              )}
              {undecided.count > 0 && (
                <details>
                  <summary>
                    {t.count(undecided.count, ['is undecided', 'are undecided'], ['reste indécis', 'restent indécis'])}
                  </summary>
                  <EventList wording={wording} list={undecided} />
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
            'The prover assumes that a fight that can be won is won, that chance may fall either way, and that the game’s code sets coins, ingredients and its own facts as their records say. It says “not known” sooner than guess.',
            'La preuve suppose qu’un combat gagnable est gagné, que le hasard peut tomber d’un côté comme de l’autre, et que le code du jeu règle pièces, ingrédients et faits du jeu comme le disent leurs fiches. Elle dit « on ne sait pas » plutôt que de deviner.',
          )}
        </p>
      </div>
    </div>
  );
}
