import { type ReactNode, useCallback, useRef, useState } from 'react';
import { type Failure, toFailure } from '../../src-shared/messages/failure';
import { useT } from '../project/preferences';
import { Busy, Notice } from './Notice';

export interface Attempt {
  readonly busy: boolean;
  /** What to show in place: progress, the reason for a failure, or nothing. */
  readonly status: ReactNode;
  readonly failure: Failure | undefined;
  attempt(work: () => unknown): void;
}

/** Work that a dialog waits for. */
export function useAttempt(progress: string): Attempt {
  const t = useT();
  const [state, setState] = useState<Failure | 'busy'>();
  const running = useRef(0);
  const attempt = useCallback((work: () => unknown) => {
    setState('busy');
    running.current++;
    new Promise((resolve) => resolve(work()))
      .finally(() => running.current--)
      .then(
        // One piece of work does not end another's wait, nor hide its failure.
        () => running.current === 0 && setState((now) => (now === 'busy' ? undefined : now)),
        (error: unknown) => setState(toFailure(error)),
      );
  }, []);
  const status = state === 'busy' ? <Busy>{progress}</Busy> : state && <Notice tone="danger">{t(state.words)}</Notice>;
  return { busy: state === 'busy', status, failure: state === 'busy' ? undefined : state, attempt };
}
