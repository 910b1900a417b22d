import type { ReactNode } from 'react';
import { byName, memoize } from '../../src-shared/change/memo';
import { type Game, readGame } from '../../src-shared/data/game';
import { phrase } from '../../src-shared/messages/language';
import { type SendState, type SendStates, sendStates } from '../../src-shared/narrative/motifs/sent';
import type { Plan } from '../../src-shared/narrative/read-plan';
import { useT } from '../project/preferences';
import { useDraftData, useReadOnly } from '../project/session';
import { Badge } from '../ui/Notice';
import { useOnScreen } from './on-screen';

const LOOKS = {
  unsent: { tone: 'neutral', name: phrase('Unsent', 'Non envoyée') },
  draft: { tone: 'accent', name: phrase('In the draft', 'Au brouillon') },
  published: { tone: 'success', name: phrase('Published', 'Publiée') },
  changed: { tone: 'warning', name: phrase('Changed since sent', 'Modifiée depuis l’envoi') },
} as const;

const STATES: readonly SendState[] = ['unsent', 'changed', 'draft', 'published'];

const statesOf = memoize((master: Game) =>
  memoize((draft: Game) => memoize((plan: Plan) => byName((story) => sendStates(master, draft, plan, story)))),
);

/** Undefined for a reviewer, who is not shown the draft. */
function useSendStates(): SendStates | undefined {
  const [{ game, plan, board }, draft, isReadOnly] = [useOnScreen(), useDraftData(), useReadOnly()];
  return isReadOnly || board.storyKey === undefined ? undefined : statesOf(game)(readGame(draft))(plan)(board.storyKey);
}

/** How far an idea has gone. A card only says so once its story has been sent. */
export function SendBadge({ idea, onCard = false }: { idea: string; onCard?: boolean }): ReactNode {
  const t = useT();
  const states = useSendStates()?.ideas;
  const state = states?.get(idea);
  if (!states || !state || (onCard && [...states.values()].every((one) => one === 'unsent'))) return null;
  return (
    <span className="send-state">
      <Badge tone={LOOKS[state].tone}>{t(LOOKS[state].name)}</Badge>
    </span>
  );
}

export function SendSummary(): ReactNode {
  const t = useT();
  const { ideas = new Map<string, SendState>(), deleted = 0 } = useSendStates() ?? {};
  const counts = STATES.map((state) => [state, [...ideas.values()].filter((one) => one === state).length] as const);
  return (
    ideas.size + deleted > 0 && (
      <div className="row wrap send-summary">
        {counts.map(
          ([state, count]) =>
            count > 0 && (
              <Badge key={state} tone={LOOKS[state].tone}>
                {`${t(LOOKS[state].name)}${t(':', ' :')} ${count}`}
              </Badge>
            ),
        )}
        {deleted > 0 && (
          <Badge tone="warning">{t(`Deleted since sent: ${deleted}`, `Supprimées depuis l’envoi : ${deleted}`)}</Badge>
        )}
      </div>
    )
  );
}
