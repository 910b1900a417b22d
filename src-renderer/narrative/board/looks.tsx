import {
  Armchair,
  BookOpen,
  ChefHat,
  CircleX,
  DoorOpen,
  Flag,
  Hand,
  Lightbulb,
  type LucideIcon,
  MessageCircle,
  Play,
  ShieldCheck,
  Split,
  Swords,
  Trophy,
  UserPlus,
  Utensils,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Game } from '../../../src-shared/data/game';
import type { BoardCard } from '../../../src-shared/narrative/board/board';
import type { Role } from '../../../src-shared/narrative/outline/roles';
import type { EventKind } from '../../../src-shared/narrative/plan';
import type { Tone } from '../../ui/Notice';

const KIND_ICONS: Readonly<Record<EventKind, LucideIcon>> = {
  trigger: Zap,
  line: MessageCircle,
  outcome: Split,
  enter: DoorOpen,
  wave: Swords,
  cleared: ShieldCheck,
  seated: Armchair,
  served: Utensils,
  set_aside: ChefHat,
  defeated: Swords,
  hired: UserPlus,
  used: Hand,
  started: Play,
};

export const ROLE_LOOKS: Readonly<Record<Role, { readonly tone: Tone; readonly icon: LucideIcon }>> = {
  starts: { tone: 'accent', icon: Flag },
  succeeds: { tone: 'success', icon: Trophy },
  fails: { tone: 'danger', icon: CircleX },
};

export function KindIcon({ card }: { card: BoardCard }): ReactNode {
  const Icon = card.kind === 'event' ? KIND_ICONS[card.card.event.kind] : card.kind === 'idea' ? Lightbulb : BookOpen;
  return <Icon aria-hidden />;
}

/** The colour of the first character of a real event, if the game gives it one. */
export function speakerColor(game: Game, card: BoardCard): string | undefined {
  return card.kind === 'event' ? game.characters.get(card.card.event.characters[0] ?? '')?.color : undefined;
}
