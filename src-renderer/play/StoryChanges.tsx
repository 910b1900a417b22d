import { type ReactNode, useMemo } from 'react';
import type { Game } from '../../src-shared/data/game';
import { storyErrors } from '../../src-shared/play/playable';
import { storyChanges, type Version } from '../../src-shared/play/story-changes';
import type { Verdict } from '../../src-shared/prover/verdict';
import { useT } from '../project/preferences';
import { Notice } from '../ui/Notice';
import { useProof } from './proofs';

function versionOf(game: Game, verdict: Verdict | undefined): Version {
  return { game, witness: (quest) => verdict?.quests.get(quest)?.witness };
}

/** A witness may still get shorter while its proof runs. */
function useFinalVerdict(game: Game): Verdict | undefined {
  const { verdict, isBusy } = useProof(game.data);
  return isBusy ? undefined : verdict;
}

export function StoryChanges({ before, after }: { before: Game; after: Game }): ReactNode {
  const t = useT();
  const was = useFinalVerdict(before);
  const now = useFinalVerdict(after);
  const sentences = useMemo(
    () =>
      [before, after].some(({ data }) => storyErrors(data).length > 0)
        ? []
        : storyChanges(versionOf(before, was), versionOf(after, now), t),
    [before, after, was, now, t],
  );
  return (
    sentences.length > 0 && (
      <Notice>
        <ul className="plain-list" aria-label={t('What changes in the story', 'Ce qui change dans l’histoire')}>
          {[...new Set(sentences)].map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
      </Notice>
    )
  );
}
