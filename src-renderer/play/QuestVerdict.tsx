import {
  CircleAlert,
  CircleCheck,
  CircleHelp,
  LoaderCircle,
  type LucideIcon,
  RefreshCw,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Game } from '../../src-shared/data/game';
import type { PlayWording } from '../../src-shared/play/wording';
import { deadEndStory } from '../../src-shared/prover/dead-end';
import {
  DEFAULT_SECONDS,
  isBroken,
  isDecided,
  standingOf,
  UNKNOWN_QUEST,
  type Verdict,
} from '../../src-shared/prover/verdict';
import { causeSentence, unknownStory } from '../../src-shared/prover/verdict-words';
import { useT } from '../project/preferences';
import { Button } from '../ui/Button';
import { Badge, type Tone } from '../ui/Notice';
import { usePlayWording } from './play-wording';
import type { Source } from './playtest';
import { type ProofHandle, useProof } from './proofs';
import { Reliance } from './Reliance';
import { Answer, Beats, Mends } from './VerdictParts';

interface Asked {
  game: Game;
  quest: string;
  /** The actions after which the question is asked. None, unless told. */
  after?: readonly string[] | undefined;
}

export function VerdictBadge({ game, quest, after }: Asked): ReactNode {
  const t = useT();
  const { verdict, status, isBusy } = useProof(game.data, after);
  const answers = verdict?.quests.get(quest) ?? UNKNOWN_QUEST;
  const [tone, icon, words] = ((): [Tone, LucideIcon, string] => {
    if (status === 'refused') return ['neutral', CircleHelp, t('Story has errors', 'Histoire en erreur')];
    const standing = standingOf(verdict, quest);
    if (standing === 'cannot_succeed') return ['danger', CircleAlert, t('Cannot succeed', 'Impossible')];
    if (standing === 'dead_end') return ['warning', TriangleAlert, t('Dead end', 'Impasse')];
    if (standing === 'proved_if') return ['accent', CircleHelp, t('Proved if…', 'Prouvée si…')];
    if (standing === 'proved') return ['success', CircleCheck, t('Proved', 'Prouvée')];
    if (standing === 'proved_outside') return ['accent', CircleCheck, t('Proved, traps aside', 'Prouvée, hors pièges')];
    if (isBusy) return ['neutral', LoaderCircle, t('Proving…', 'Preuve…')];
    return [
      'neutral',
      CircleHelp,
      answers.completable === 'yes' ? t('Partly proved', 'Preuve partielle') : t('Unknown', 'Inconnu'),
    ];
  })();
  return (
    <Badge tone={tone} icon={icon}>
      {words}
    </Badge>
  );
}

/** A quest's own dead end, with the fields to look at. */
export function DeadEnd(props: {
  wording: PlayWording;
  verdict: Verdict;
  quests: readonly string[];
  source: Source;
}): ReactNode {
  const { wording, verdict, quests, source } = props;
  const { t } = wording;
  const [first = ''] = quests;
  const [actions = null, noReturn] = [verdict.quests.get(first)?.own_dead_end_witness, verdict.ownNoReturns.get(first)];
  // Each report brings new objects, and telling a dead end plays it through.
  const told = JSON.stringify([actions, noReturn]);
  const story = useMemo(() => deadEndStory(wording, actions ?? [], noReturn), [wording, told]);
  const mends = quests.flatMap((quest) => verdict.ownNoReturns.get(quest)?.mends ?? []);
  return (
    <>
      <Answer text={story} actions={actions} source={source} label={t('Replay the dead end', 'Rejouer l’impasse')} />
      <Mends wording={wording} mends={[...new Map(mends.map((mend) => [JSON.stringify(mend), mend])).values()]} />
      <Beats wording={wording} actions={actions} />
    </>
  );
}

/** The two answers about a quest, each with the play that shows it. */
export function QuestAnswers({ game, quest, source, after }: Asked & { source: Source }): ReactNode {
  const wording = usePlayWording(game);
  const { t } = wording;
  const { verdict, isBusy, status, start } = useProof(game.data, after);
  const answers = verdict?.quests.get(quest) ?? UNKNOWN_QUEST;
  const { completable, witness, dead_end, own_dead_end, dead_end_witness } = answers;
  const cause = verdict?.causes.get(quest);
  if (status === 'refused')
    return (
      <p className="muted">
        {t('Mend the story’s errors to get a verdict.', 'Corrigez les erreurs de l’histoire pour avoir un verdict.')}
      </p>
    );
  const steps = t.count(witness?.length ?? 0, ['action', 'actions'], ['action', 'actions']);
  const success = {
    yes: t(`It can succeed, in ${steps}.`, `Elle peut réussir, en ${steps}.`),
    no: `${t('No way of playing makes it succeed.', 'Aucune façon de jouer ne la fait réussir.')} ${cause ? causeSentence(wording, cause) : ''}`,
    unknown: isBusy
      ? t('Looking for a way to succeed…', 'Recherche d’une façon de réussir…')
      : t('Whether it can succeed is not known.', 'On ne sait pas si elle peut réussir.'),
  }[completable];
  const noDeadEnd = (): string => {
    if (own_dead_end === 'unknown')
      return isBusy
        ? t('Looking for dead ends…', 'Recherche d’impasses…')
        : t('Whether it has a dead end is not known.', 'On ne sait pas si elle a une impasse.');
    if (dead_end !== 'no')
      return t(
        'It has no dead end of its own: a player who keeps out of the traps can always bring it to an end.',
        'Elle n’a pas d’impasse à elle : un joueur qui évite les pièges peut toujours la terminer.',
      );
    return completable === 'no'
      ? t('It never starts, or can always fail.', 'Elle ne commence jamais, ou peut toujours échouer.')
      : t(
          'It has no dead end: once started, it can always be brought to an end.',
          'Elle n’a pas d’impasse : une fois commencée, elle peut toujours se terminer.',
        );
  };
  return (
    <>
      <Answer text={success} actions={witness} source={source} label={t('Replay the success', 'Rejouer la réussite')} />
      <Mends wording={wording} mends={cause?.mends} />
      <Beats wording={wording} actions={witness} />
      {verdict && own_dead_end === 'yes' ? (
        <DeadEnd wording={wording} verdict={verdict} quests={[quest]} source={source} />
      ) : (
        <Answer
          text={noDeadEnd()}
          actions={own_dead_end === 'no' ? dead_end_witness : null}
          source={source}
          label={t('Replay its loss in a trap', 'Rejouer sa perte dans un piège')}
        />
      )}
      {verdict && !isBroken(answers) && <Reliance wording={wording} verdict={verdict} quest={quest} />}
      {verdict && !isBusy && !isDecided(answers) && (
        <div className="row play-answer">
          <p className="muted grow">{unknownStory(wording, answers, verdict.attempts.get(quest))}</p>
          <Button icon={RefreshCw} onClick={() => start(DEFAULT_SECONDS, quest)}>
            {t('Prove this one alone', 'Prouver celle-ci seule')}
          </Button>
        </div>
      )}
    </>
  );
}

export function ProofProgress({ proof }: { proof: ProofHandle }): ReactNode {
  const t = useT();
  return (
    <div className="row">
      <span className="muted">{t('Proving…', 'Preuve en cours…')}</span>
      <progress className="grow" value={proof.progress} aria-label={t('Questions answered', 'Questions résolues')} />
      <Button onClick={proof.stop}>{t('Stop', 'Arrêter')}</Button>
    </div>
  );
}
