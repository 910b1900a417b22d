import { useMemo, useRef } from 'react';
import type { Board } from '../../../src-shared/narrative/board/board';
import { layoutKey, type Router, routerOf } from '../../../src-shared/narrative/board/routes';

/** Each keystroke makes a new board. Its arrows are routed again only if a card has moved or changed size. */
export function useRouter(board: Board): Router {
  const last = useRef<{ key: string; router: Router }>(undefined);
  return useMemo(() => {
    const key = layoutKey(board);
    if (last.current?.key !== key) last.current = { key, router: routerOf(board) };
    return last.current.router;
  }, [board]);
}
