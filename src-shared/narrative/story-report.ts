import type { Game } from '../data/game';
import type { Translate } from '../messages/language';
import { eventTitle } from '../story/event-title';
import type { Gate } from '../story/rules';
import { stageName } from './board/event-words';
import { eventFace, ROW_NAMES } from './board/face';
import type { QuestPhase, Story } from './graph/story';

export interface StoryReport {
  readonly cards: readonly {
    readonly id: string;
    readonly title: string;
    readonly column: number;
    readonly stage: QuestPhase | null;
    readonly opens: readonly string[];
    readonly closes: readonly string[];
    readonly blocked_by: readonly string[];
  }[];
  readonly arrows: readonly { readonly from: string; readonly to: string; readonly kind: string }[];
  readonly quest: string | null;
  readonly linked_quests: readonly string[];
}

export function storyReport(game: Game, story: Story, t: Translate): StoryReport {
  const named = (gates: readonly Gate[]): string[] => [
    ...new Set(gates.map(({ collection, id }) => `${collection}:${id}`)),
  ];
  return {
    cards: story.cards.map(({ id, event, column, stage, opens, closes, blockedBy }) => ({
      id,
      title: eventTitle(game, event, t),
      column,
      stage,
      opens: named(opens),
      closes: named(closes),
      blocked_by: blockedBy.map((blocker) => blocker.id),
    })),
    arrows: story.arrows.map(({ from, to, kind }) => ({ from, to, kind })),
    quest: story.quest ?? null,
    linked_quests: story.linkedQuests,
  };
}

/** The board from left to right, as lines for a terminal. */
export function storyText(game: Game, story: Story, t: Translate): string {
  const labels = new Map<string, string>(Object.entries(ROW_NAMES).map(([kind, name]) => [kind, t(name)]));
  const lines = story.cards.flatMap((card, i) => {
    const { title, rows } = eventFace(game, card, t);
    const opensStage = card.stage !== null && card.stage !== story.cards[i - 1]?.stage;
    return [
      ...(opensStage && card.stage !== null ? [`== ${stageName(card.stage, t)} ==`, ''] : []),
      `${title}  [${card.id}]`,
      ...rows.map(({ kind, text }) => `  ${(labels.get(kind) ?? '').padEnd(8)}${text}`),
      '',
    ];
  });
  return (
    lines.join('\n').trimEnd() ||
    t('Nothing in the game reads or writes it yet.', 'Rien dans le jeu ne le lit ni ne l’écrit encore.')
  );
}
