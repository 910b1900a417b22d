import { Footprints } from 'lucide-react';
import { Dialog } from 'radix-ui';
import type { ReactNode } from 'react';
import type { Game } from '../../src-shared/data/game';
import { quoted } from '../../src-shared/data/sentences';
import { storyErrors } from '../../src-shared/play/playable';
import { eventName, named, type PlayWording } from '../../src-shared/play/wording';
import { deadEndStory } from '../../src-shared/prover/dead-end';
import { trapName, trapStory } from '../../src-shared/prover/traps/trap-words';
import { isDecided, newlyBroken, type Verdict } from '../../src-shared/prover/verdict';
import { causeSentence, doubtQuestion, mendSentence } from '../../src-shared/prover/verdict-words';
import { Button } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { usePlayWording } from './play-wording';
import { replay } from './playtest';
import { useProof } from './proofs';
import { ProofProgress } from './QuestVerdict';
import { useCheckedRuns } from './SavedRuns';
import { StoryChanges } from './StoryChanges';
import { runawayStory } from './Verdicts';

interface Harm {
  readonly text: string;
  readonly actions?: readonly string[] | null;
}

const EVENTS_NAMED = 10;

function harmsOf(wording: PlayWording, before: Verdict | undefined, after: Verdict): Harm[] {
  const { t } = wording;
  const { cannotSucceed, deadEnds, traps, doubts, unreachable, runaway } = newlyBroken(before, after);
  const name = (quest: string): string => quoted(named(wording, 'quests', quest), t);
  const events =
    unreachable
      .slice(0, EVENTS_NAMED)
      .map((event) => eventName(wording, event))
      .join(' · ') + (unreachable.length > EVENTS_NAMED ? ` +${unreachable.length - EVENTS_NAMED}` : '');
  return [
    ...traps.map((trap) => {
      const [place, { text }] = [quoted(trapName(wording, trap), t), trapStory(wording, trap)];
      return {
        text: t(`${place} is a new trap. ${text}`, `${place} est un nouveau piège. ${text}`),
        actions: trap.witness,
      };
    }),
    ...cannotSucceed.map((quest) => {
      const cause = after.causes.get(quest);
      const why = cause
        ? [causeSentence(wording, cause), ...cause.mends.map((mend) => `${mendSentence(wording, mend)}.`)]
        : [];
      return { text: [t(`${name(quest)} cannot succeed.`, `${name(quest)} ne peut pas réussir.`), ...why].join(' ') };
    }),
    ...deadEnds.map((quest) => {
      const actions = after.quests.get(quest)?.own_dead_end_witness ?? [];
      const story = deadEndStory(wording, actions, after.ownNoReturns.get(quest));
      return {
        text: t(`${name(quest)} has a new dead end. ${story}`, `${name(quest)} a une nouvelle impasse. ${story}`),
        actions,
      };
    }),
    ...doubts.map(({ quest, name: help }) => ({
      text: `${t(`${name(quest)} now counts on the game.`, `${name(quest)} compte désormais sur le jeu.`)} ${doubtQuestion(wording, help)}`,
    })),
    ...(runaway ? [{ text: runawayStory(wording, after.runaway_witness ?? []), actions: after.runaway_witness }] : []),
    ...(unreachable.length > 0
      ? [{ text: t(`Can never happen: ${events}.`, `Ne peut jamais arriver : ${events}.`) }]
      : []),
  ];
}

function Review({ master, draft }: { master: Game; draft: Game }): ReactNode {
  const wording = usePlayWording(draft);
  const { t } = wording;
  const [before, after, runs] = [useProof(master.data), useProof(draft.data), useCheckedRuns(draft)];
  const brokenBefore = new Set(useCheckedRuns(master).flatMap(({ id, fault }) => (fault ? id : [])));
  const broken = runs.flatMap(({ id, name, run, fault, isOnDraft }) => {
    const text =
      brokenBefore.has(id) && !isOnDraft
        ? t(`The saved run “${name}” is still broken. ${fault}`, `Le parcours « ${name} » est toujours cassé. ${fault}`)
        : t(`The saved run “${name}” is broken. ${fault}`, `Le parcours « ${name} » est cassé. ${fault}`);
    return fault ? [{ text, actions: run.actions }] : [];
  });
  const proved = after.verdict && !before.isBusy ? harmsOf(wording, before.verdict, after.verdict) : [];
  const harms: Harm[] = [...broken, ...proved];
  const busy = [after, before].find(({ isBusy }) => isBusy);
  const { verdict } = after;
  const isWhole =
    verdict !== undefined &&
    verdict.runaway !== 'unknown' &&
    verdict.undecided.length + verdict.undecided_traps.length === 0 &&
    [...verdict.quests.values()].every(isDecided);
  const replayed = t.count(
    runs.filter(({ fault }) => !fault).length,
    ['saved run still works.', 'saved runs still work.'],
    ['parcours enregistré fonctionne toujours.', 'parcours enregistrés fonctionnent toujours.'],
  );
  const stopBoth = (): void => {
    for (const proof of [before, after]) if (proof.isBusy) proof.stop();
  };
  return (
    <section className="stack" aria-label={t('The story', 'L’histoire')}>
      <StoryChanges before={master} after={draft} />
      {[...harms.entries()].map(([rank, { text, actions }]) => (
        <Notice
          key={rank}
          tone="warning"
          actions={
            actions && (
              <Dialog.Close asChild>
                <Button icon={Footprints} onClick={() => replay(actions, 'draft')}>
                  {t('Replay', 'Rejouer')}
                </Button>
              </Dialog.Close>
            )
          }
        >
          {text}
        </Notice>
      ))}
      {busy && <ProofProgress proof={{ ...busy, stop: stopBoth }} />}
      {!busy && !isWhole && (
        <Notice>
          {t(
            'The prover left some questions open, so the draft may break more than is shown.',
            'La preuve laisse des questions ouvertes : le brouillon casse peut-être plus que ce qui est montré.',
          )}
        </Notice>
      )}
      {!busy && isWhole && harms.length === 0 && (
        <Notice tone="success">
          {t('The draft breaks nothing new in the story.', 'Le brouillon ne casse rien de nouveau dans l’histoire.')}{' '}
          {runs.some(({ fault }) => !fault) && replayed}
        </Notice>
      )}
      {harms.length > 0 && (
        <p className="muted small">{t('None of this blocks publishing.', 'Rien de cela ne bloque la publication.')}</p>
      )}
    </section>
  );
}

/** What the draft newly breaks. With errors in the story there is nothing to say: the review lists those itself. */
export function PublishReview({ master, draft }: { master: Game; draft: Game }): ReactNode {
  return storyErrors(draft.data).length === 0 && <Review master={master} draft={draft} />;
}
