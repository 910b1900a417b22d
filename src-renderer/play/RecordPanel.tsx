import type { ReactNode } from 'react';
import { useT } from '../project/preferences';
import { useDraftGame, useReadOnly } from '../project/session';
import { QuestAnswers, VerdictBadge } from './QuestVerdict';

export function RecordPanel({ collection, id }: { collection: string; id: string }): ReactNode {
  const t = useT();
  const [game, isReadOnly] = [useDraftGame(), useReadOnly()];
  if (collection !== 'quests' || !game.quests.has(id)) return null;
  return (
    <section className="stack play-record" aria-label={t('Verdict', 'Verdict')}>
      <div className="row">
        <h3 className="eyebrow">{t('Verdict', 'Verdict')}</h3>
        <VerdictBadge game={game} quest={id} />
      </div>
      <QuestAnswers game={game} quest={id} source={isReadOnly ? 'published' : 'draft'} />
    </section>
  );
}
