import './play.css';
import { Gamepad2, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { phrase } from '../../src-shared/messages/language';
import { useActions } from '../project/actions';
import { planDocument } from '../project/documents';
import type { Feature } from '../project/features';
import { useT } from '../project/preferences';
import { navigate } from '../project/route';
import { PlayIdeas, QuestOutlook } from './Ideas';
import { useKeptPlaytest } from './kept-playtest';
import { BoardPanel, CardBadge, CardDetails, QuestBadge, QuestReasons } from './OnTheBoard';
import { PlayView } from './PlayView';
import { PublishReview } from './PublishReview';
import { useSource } from './playtest';
import { RecordPanel } from './RecordPanel';
import { StoryChanges } from './StoryChanges';

function Shortcuts(): ReactNode {
  const t = useT();
  useKeptPlaytest();
  useActions([
    {
      label: t('Show the verdicts', 'Voir les verdicts'),
      icon: ShieldCheck,
      run: () => navigate({ tab: 'play', path: ['verdicts'] }),
    },
  ]);
  return null;
}

export const feature: Feature = {
  tabs: [
    {
      id: 'play',
      title: phrase('Play', 'Jouer'),
      icon: Gamepad2,
      order: 40,
      useSource: () => (useSource() === 'published' ? 'published' : 'draft'),
      document: planDocument,
      View: PlayView,
    },
  ],
  outlets: {
    background: Shortcuts,
    cardBadge: CardBadge,
    cardDetails: CardDetails,
    questBadge: QuestBadge,
    questReasons: QuestReasons,
    questOutlook: QuestOutlook,
    storyChanges: StoryChanges,
    playIdeas: PlayIdeas,
    boardPanel: BoardPanel,
    recordPanel: RecordPanel,
    publishReview: PublishReview,
  },
};
