import type { Game } from '../../src-shared/data/game';
import type { PlayWording } from '../../src-shared/play/wording';
import { compile } from '../../src-shared/story/compile';
import { useT } from '../project/preferences';

export function usePlayWording(game: Game): PlayWording {
  return { game, rules: compile(game), t: useT() };
}
