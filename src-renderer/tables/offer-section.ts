import type { ReactElement } from 'react';
import type { Phrase } from '../../src-shared/messages/language';

export interface OfferProps {
  readonly folder: string;
  readonly isNew: boolean;
  /** Runs slow work, and shows its progress or its failure. */
  attempt(work: () => Promise<unknown>): void;
}

/** One kind of thing that the offer finds in a game. A hook makes it, and `AdoptDialog` lists the hooks. */
export interface OfferSection {
  /** It needs a `key`. */
  readonly view: ReactElement;
  /** Such as "3 tables". Undefined while nothing is ticked. */
  readonly chosen: string | undefined;
  readonly unread: readonly Phrase[];
  readonly isReady: boolean;
  /** What the user must correct first. */
  readonly fault: string | undefined;
  take(): Promise<unknown>;
}
