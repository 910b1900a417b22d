import { Gamepad2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import { readGame } from '../../src-shared/data/game';
import { nameOf } from '../../src-shared/data/names';
import { useT } from '../project/preferences';
import { Button } from '../ui/Button';
import { playIdeas } from './playtest';
import { VerdictBadge } from './QuestVerdict';

export function PlayIdeas({ story }: { story: string }): ReactNode {
  const t = useT();
  return (
    <Button icon={Gamepad2} onClick={() => playIdeas(story)}>
      {t('Play the ideas', 'Jouer les idées')}
    </Button>
  );
}

export function QuestOutlook({ data, questId }: { data: JsonObject; questId: string }): ReactNode {
  const t = useT();
  const name = nameOf(data, 'quests', questId, t.language);
  return (
    <p className="row quest-outlook">
      {t(`“${name}”, once sent:`, `« ${name} », une fois envoyée :`)}
      <VerdictBadge game={readGame(data)} quest={questId} />
    </p>
  );
}
