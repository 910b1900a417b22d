import { parseAddress } from '../../data/address';
import type { Game } from '../../data/game';
import { nameOf, textIn } from '../../data/names';
import { addressName, effectSentence } from '../../data/sentences';
import { type Phrase, phrase, type Translate } from '../../messages/language';
import type { Board, BoardCard } from '../board/board';
import { linesOf } from '../board/measure';
import type { Change } from '../graph/event';
import { questsMoved } from '../graph/search';
import type { Beat } from './beats';
import { entryOf } from './journal-outline';
import { movesOf, type Role, rewardsOf, rolesOf, Weight, weightOf } from './roles';

export const ROLE_NAMES: Readonly<Record<Role, Phrase>> = {
  starts: phrase('Starts', 'Début'),
  succeeds: phrase('Succeeds', 'Réussite'),
  fails: phrase('Fails', 'Échec'),
};

export interface BeatFace {
  readonly roles: readonly Role[];
  /** What it does to the quest, and with whom or where. */
  readonly tag: string;
  readonly title: string;
  /** The other cards of the beat that change something, or else how it comes about. */
  readonly note: string;
  readonly reward: string;
}

function rewardName(game: Game, { effect }: Change, t: Translate): string {
  const address = parseAddress(effect.address);
  const name = address?.collection
    ? nameOf(game.data, address.collection, address.id, t.language)
    : addressName(game, effect.address, t);
  return Number(effect.value) > 1 ? `${name} × ${effect.value}` : name;
}

const isOutcome = (card: BoardCard): boolean => card.kind === 'event' && card.card.event.kind === 'outcome';

/** An outcome is told by this quest's journal. With no entry and no option, its scene says more than its effect would. */
function titleOf(game: Game, board: Board, card: BoardCard, t: Translate, isByJournal = false): string {
  if (card.kind !== 'event' || !(isByJournal || isOutcome(card))) return card.face.title;
  const { event } = card.card;
  const stage = game.quests.get(board.story?.quest ?? '')?.stages?.[(entryOf(game, board, card) ?? 0) - 1];
  const isEffect = event.changes.some(({ effect }) => effectSentence(game, effect, t) === card.face.title);
  return (
    textIn(stage?.text, t.language) ||
    (isEffect ? nameOf(game.data, 'story_scenes', event.record, t.language) : card.face.title)
  );
}

export function beatFace(game: Game, board: Board, { main, cards, journal }: Beat, t: Translate): BeatFace {
  const roles = [...new Set(cards.flatMap((card) => rolesOf(board, card)))].filter(
    (role) => role !== 'starts' || journal?.isStart !== false,
  );
  const [first, ...others] = journal?.entries ?? [];
  const row = (kind: string): string | undefined => main.face.rows.find((one) => one.kind === kind)?.text;
  const moved = main.kind === 'event' ? questsMoved(main.card.event) : [];
  const elsewhere = moved.includes(board.story?.quest ?? '') ? undefined : moved[0];
  const tags = [
    ...roles.map((role) => t(ROLE_NAMES[role])),
    first &&
      (others.length > 0
        ? t(`Entries ${first}–${others.at(-1)}`, `Entrées ${first}–${others.at(-1)}`)
        : t(`Entry ${first}`, `Entrée ${first}`)),
    elsewhere && `↗ ${nameOf(game.data, 'quests', elsewhere, t.language)}`,
    row('who')?.split(', ')[0] ?? row('where') ?? main.face.tag,
  ];
  const before = journal ? [] : cards.slice(0, cards.indexOf(main));
  const own = journal
    ? cards.filter((card) => card.kind === 'event' && movesOf(card.card.event, board.story?.quest).length > 0)
    : cards;
  const weighty = before.filter((card) => weightOf(board, card) > (isOutcome(card) ? Weight.change : Weight.noChange));
  const told =
    weighty.length > 0
      ? weighty
      : before
          .filter((card) => card.kind === 'event' && card.card.event.kind !== 'line' && !isOutcome(card))
          .slice(0, 1);
  const title = titleOf(game, board, main, t, journal !== undefined);
  const earlier = [...new Set(told.map((card) => titleOf(game, board, card, t)))].filter((one) => one !== title);
  const rewards = new Set(own.flatMap(rewardsOf).map((change) => rewardName(game, change, t)));
  return {
    roles,
    tag: tags.filter(Boolean).join(' · '),
    title: title || t('Untitled', 'Sans titre'),
    note: earlier.length > 0 ? `${t('After:', 'Après :')} ${earlier.join(', ')}` : '',
    reward: rewards.size > 0 ? `+ ${[...rewards].join(', ')}` : '',
  };
}

/** In pixels. The style sheet takes them from here. */
export const BEAT_METRICS = { frame: 12, sides: 20, line: 15, titleLine: 16 } as const;
const TITLE_FONT = 13;
const MOST_TITLE_LINES = 4;

export function titleLines({ title }: BeatFace, width: number): number {
  return linesOf(title, (width - BEAT_METRICS.sides) / TITLE_FONT, MOST_TITLE_LINES);
}

export function beatHeight(face: BeatFace | undefined, width: number): number {
  if (!face) return 0;
  const { frame, line, titleLine } = BEAT_METRICS;
  return frame + titleLines(face, width) * titleLine + [face.tag, face.note, face.reward].filter(Boolean).length * line;
}
