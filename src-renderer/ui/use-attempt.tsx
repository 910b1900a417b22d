import { type ReactNode, useCallback, useState } from 'react';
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
  const attempt = useCallback((work: () => unknown) => {
    setState('busy');
    new Promise((resolve) => resolve(work())).then(
      () => setState(undefined),
      (error: unknown) => setState(toFailure(error)),
    );
  }, []);
  const status = state === 'busy' ? <Busy>{progress}</Busy> : state && <Notice tone="danger">{t(state.words)}</Notice>;
  return { busy: state === 'busy', status, failure: state === 'busy' ? undefined : state, attempt };
}
