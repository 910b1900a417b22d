import type { Game } from '../../src-shared/data/game';
import type { Teller } from '../../src-shared/play/wording';
import { compile } from '../../src-shared/story/compile';
import { useT } from '../project/preferences';

export function useTeller(game: Game): Teller {
  return { game, rules: compile(game), t: useT() };
}
