import {
  CircleAlert,
  CircleCheck,
  CircleHelp,
  CornerDownRight,
  Footprints,
  LoaderCircle,
  type LucideIcon,
  RefreshCw,
  TriangleAlert,
} from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Path } from '../../src-shared/change/path';
import type { Game } from '../../src-shared/data/game';
import type { PlayWording } from '../../src-shared/play/wording';
import { deadEndStory } from '../../src-shared/prover/dead-end';
import {
  DEFAULT_SECONDS,
  doubtsOf,
  isBroken,
  isDecided,
  type Need,
  UNKNOWN_QUEST,
} from '../../src-shared/prover/verdict';
import { beatsOf, causeSentence, needSentence, unknownStory } from '../../src-shared/prover/verdict-words';
import { useT } from '../project/preferences';
import { hrefOf, recordRoute } from '../project/route';
import { Button } from '../ui/Button';
import { Badge, type Tone } from '../ui/Notice';
import { usePlayWording } from './play-wording';
import { replay, type Source } from './playtest';
import { type ProofHandle, useProof } from './proofs';
import { Reliance } from './Reliance';

interface Asked {
  game: Game;
  quest: string;
  /** The actions after which the question is asked. None, unless told. */
  after?: readonly string[] | undefined;
}

/** A shorter play is taken in at a glance in the playtest. */
const WORTH_TELLING = 6;

export function fieldHref([collection, id, ...field]: Path): string {
  return hrefOf(recordRoute(String(collection), String(id), field));
}

function Needs({ wording, needs = [] }: { wording: PlayWording; needs: readonly Need[] | undefined }): ReactNode {
  if (needs.length === 0) return undefined;
  return (
    <ul className="plain-list">
      {needs.map((need) => (
        <li key={JSON.stringify(need)}>
          <a className="list-item" href={fieldHref(need.at)}>
            <CornerDownRight size={14} aria-hidden />
            <span className="grow">{needSentence(wording, need)}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

/** The beats are only worked out once they are asked for, since that plays the whole list. */
function Beats({ wording, actions }: { wording: PlayWording; actions: readonly string[] | null }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!actions || actions.length < WORTH_TELLING) return undefined;
  return (
    <details className="small" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="muted">{wording.t('The way there', 'Le chemin')}</summary>
      <ol>{isOpen && [...beatsOf(wording, actions).entries()].map(([rank, beat]) => <li key={rank}>{beat}</li>)}</ol>
    </details>
  );
}

export function VerdictBadge({ game, quest, after }: Asked): ReactNode {
  const t = useT();
  const { verdict, status, isBusy } = useProof(game.data, after);
  const answers = verdict?.quests.get(quest) ?? UNKNOWN_QUEST;
  const [tone, icon, words] = ((): [Tone, LucideIcon, string] => {
    if (status === 'refused') return ['neutral', CircleHelp, t('Story has errors', 'Histoire en erreur')];
    if (answers.completable === 'no') return ['danger', CircleAlert, t('Cannot succeed', 'Impossible')];
    if (answers.dead_end === 'yes') return ['warning', TriangleAlert, t('Dead end', 'Impasse')];
    if (verdict && isDecided(answers) && doubtsOf(verdict, quest).length > 0)
      return ['accent', CircleHelp, t('Proved if…', 'Prouvée si…')];
    if (isDecided(answers)) return ['success', CircleCheck, t('Proved', 'Prouvée')];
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

export function Answer({
  text,
  actions,
  source,
  label,
}: {
  text: string;
  actions: readonly string[] | null;
  source: Source;
  label: string;
}): ReactNode {
  return (
    <div className="row play-answer">
      <p className="grow">{text}</p>
      {actions && (
        <Button icon={Footprints} onClick={() => replay(actions, source)}>
          {label}
        </Button>
      )}
    </div>
  );
}

/** The two answers about a quest, each with the play that shows it. */
export function QuestAnswers({ game, quest, source, after }: Asked & { source: Source }): ReactNode {
  const wording = usePlayWording(game);
  const { t } = wording;
  const { verdict, isBusy, status, start } = useProof(game.data, after);
  const answers = verdict?.quests.get(quest) ?? UNKNOWN_QUEST;
  const { completable, witness, dead_end, dead_end_witness } = answers;
  const [cause, noReturn] = [verdict?.causes.get(quest), verdict?.noReturns.get(quest)];
  // Each report brings new objects, and telling a dead end plays it through.
  const told = useRef({ key: '', game, t, story: '' });
  const key = JSON.stringify([dead_end_witness, verdict?.losses.get(quest), noReturn]);
  if (dead_end_witness && (told.current.key !== key || told.current.game !== game || told.current.t !== t))
    told.current = {
      key,
      game,
      t,
      story: deadEndStory(wording, dead_end_witness, verdict?.losses.get(quest) ?? [], noReturn),
    };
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
  const deadEnd = {
    yes: told.current.story,
    no:
      completable === 'no'
        ? t('It never starts, or can always fail.', 'Elle ne commence jamais, ou peut toujours échouer.')
        : t(
            'It has no dead end: once started, it can always be brought to an end.',
            'Elle n’a pas d’impasse : une fois commencée, elle peut toujours se terminer.',
          ),
    unknown: isBusy
      ? t('Looking for dead ends…', 'Recherche d’impasses…')
      : t('Whether it has a dead end is not known.', 'On ne sait pas si elle a une impasse.'),
  }[dead_end];
  return (
    <>
      <Answer text={success} actions={witness} source={source} label={t('Replay the success', 'Rejouer la réussite')} />
      <Needs wording={wording} needs={cause?.needs} />
      <Beats wording={wording} actions={witness} />
      <Answer
        text={deadEnd}
        actions={dead_end_witness}
        source={source}
        label={t('Replay the dead end', 'Rejouer l’impasse')}
      />
      {noReturn?.stopsAt && (
        <a className="list-item" href={fieldHref(noReturn.stopsAt)}>
          <CornerDownRight size={14} aria-hidden />
          {t('Where that branch stops', 'Là où cette branche s’arrête')}
        </a>
      )}
      <Needs wording={wording} needs={noReturn?.needs} />
      <Beats wording={wording} actions={dead_end_witness} />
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
