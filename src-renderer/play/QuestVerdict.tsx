import {
  CircleAlert,
  CircleCheck,
  CircleHelp,
  Footprints,
  LoaderCircle,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Game } from '../../src-shared/data/game';
import { deadEndStory } from '../../src-shared/play/dead-end';
import { isDecided, UNKNOWN_QUEST } from '../../src-shared/play/prover/verdict';
import { useT } from '../project/preferences';
import { Button } from '../ui/Button';
import { Badge, type Tone } from '../ui/Notice';
import { replay, type Source } from './playtest';
import { type ProofHandle, useProof } from './proofs';
import { useTeller } from './teller';

export function VerdictBadge({ game, quest }: { game: Game; quest: string }): ReactNode {
  const t = useT();
  const { verdict, status, isBusy } = useProof(game.data);
  const answers = verdict?.quests.get(quest) ?? UNKNOWN_QUEST;
  const [tone, icon, words] = ((): [Tone, LucideIcon, string] => {
    if (status === 'refused') return ['neutral', CircleHelp, t('Story has errors', 'Histoire en erreur')];
    if (answers.completable === 'no') return ['danger', CircleAlert, t('Cannot succeed', 'Impossible')];
    if (answers.dead_end === 'yes') return ['warning', TriangleAlert, t('Dead end', 'Impasse')];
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
export function QuestAnswers({ game, quest, source }: { game: Game; quest: string; source: Source }): ReactNode {
  const teller = useTeller(game);
  const { t } = teller;
  const { verdict, isBusy, status } = useProof(game.data);
  if (status === 'refused')
    return (
      <p className="muted">
        {t('Mend the story’s errors to get a verdict.', 'Corrigez les erreurs de l’histoire pour avoir un verdict.')}
      </p>
    );
  const { completable, witness, dead_end, dead_end_witness } = verdict?.quests.get(quest) ?? UNKNOWN_QUEST;
  const steps = t.count(witness?.length ?? 0, ['action', 'actions'], ['action', 'actions']);
  const success = {
    yes: t(`It can succeed, in ${steps}.`, `Elle peut réussir, en ${steps}.`),
    no: t('No way of playing makes it succeed.', 'Aucune façon de jouer ne la fait réussir.'),
    unknown: isBusy
      ? t('Looking for a way to succeed…', 'Recherche d’une façon de réussir…')
      : t('Whether it can succeed is not known.', 'On ne sait pas si elle peut réussir.'),
  }[completable];
  const deadEnd = {
    yes: dead_end_witness ? deadEndStory(teller, dead_end_witness, verdict?.losses.get(quest) ?? []) : '',
    no: t(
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
      <Answer
        text={deadEnd}
        actions={dead_end_witness}
        source={source}
        label={t('Replay the dead end', 'Rejouer l’impasse')}
      />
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
