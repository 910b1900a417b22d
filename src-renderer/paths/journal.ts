import { create } from 'zustand';
import type { Phrase } from '../../src-shared/messages/language';
import type { PathEvent } from '../../src-shared/paths/events';
import type { Mood } from './art/people';

const LINES_KEPT = 150;

export interface Remark {
  readonly mood: Mood;
  readonly words: Phrase;
  readonly isRefusal?: boolean;
  /** Takes back the stroke that was partly refused. */
  cancel?(): void;
}

interface JournalState {
  /** The latest first. */
  readonly lines: readonly (PathEvent & { readonly id: number })[];
  readonly remark: Remark | undefined;
}

/** The log of events, and what the visitor has to say. */
export class Journal {
  readonly use = create<JournalState>(() => ({ lines: [], remark: undefined }));
  private nextId = 0;

  note(events: readonly PathEvent[]): void {
    const added = events.map((event) => ({ ...event, id: this.nextId++ })).reverse();
    this.use.setState(({ lines }) => ({ lines: [...added, ...lines].slice(0, LINES_KEPT) }));
  }

  say(remark: Remark | undefined): void {
    this.use.setState({ remark });
  }

  dismissRefusal(): void {
    if (this.use.getState().remark?.isRefusal) this.say(undefined);
  }
}
