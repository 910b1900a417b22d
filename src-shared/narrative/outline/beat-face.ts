import { parseAddress } from '../../data/address';
import type { Game } from '../../data/game';
import { nameOf } from '../../data/names';
import { addressName } from '../../data/sentences';
import { type Phrase, phrase, type Translate } from '../../messages/language';
import type { Board } from '../board/board';
import { linesOf } from '../board/measure';
import type { Change } from '../graph/event';
import { questsMoved } from '../graph/search';
import type { Beat } from './beats';
import { type Role, rewardsOf, rolesOf, Weight, weightOf } from './roles';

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

export function beatFace(game: Game, board: Board, { main, cards }: Beat, t: Translate): BeatFace {
  const roles = [...new Set(cards.flatMap((card) => rolesOf(board, card)))];
  const row = (kind: string): string | undefined => main.face.rows.find((one) => one.kind === kind)?.text;
  const moved = main.kind === 'event' ? questsMoved(main.card.event) : [];
  const elsewhere = moved.includes(board.story?.quest ?? '') ? undefined : moved[0];
  const tags = [
    ...roles.map((role) => t(ROLE_NAMES[role])),
    elsewhere && `↗ ${nameOf(game.data, 'quests', elsewhere, t.language)}`,
    row('who')?.split(', ')[0] ?? row('where') ?? main.face.tag,
  ];
  const before = cards.slice(0, cards.indexOf(main));
  const weighty = before.filter((card) => weightOf(board, card) > Weight.noChange);
  const told =
    weighty.length > 0
      ? weighty
      : before.filter((card) => card.kind === 'event' && card.card.event.kind !== 'line').slice(0, 1);
  const rewards = new Set(cards.flatMap(rewardsOf).map((change) => rewardName(game, change, t)));
  return {
    roles,
    tag: tags.filter(Boolean).join(' · '),
    title: main.face.title || t('Untitled', 'Sans titre'),
    note: told.length > 0 ? `${t('After:', 'Après :')} ${told.map((card) => card.face.title).join(', ')}` : '',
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
