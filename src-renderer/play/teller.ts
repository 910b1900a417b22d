import type { Game } from '../../src-shared/data/game';
import { compile } from '../../src-shared/play/compile';
import type { Teller } from '../../src-shared/play/wording';
import { useT } from '../project/preferences';

export function useTeller(game: Game): Teller {
  return { game, rules: compile(game), t: useT() };
}
