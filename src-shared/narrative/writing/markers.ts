import { type Idea, LISTS } from '../plan';

/** `!!` is "to continue" and `%%` is "to decide". */
export const MARKERS = ['!!', '%%'] as const;
export type Marker = (typeof MARKERS)[number];

export function countMarker(texts: readonly string[], marker: Marker): number {
  return texts.reduce((count, text) => count + text.split(marker).length - 1, 0);
}

/** Cuts a text so that every odd piece is a marker. */
export function splitAtMarkers(text: string): string[] {
  return text.split(/(!!|%%)/);
}

export function withoutMarkers(text: string): string {
  return text.replace(/\s*(!!|%%)/g, '').trim();
}

export function textsOf(idea: Idea): string[] {
  const listed = LISTS.flatMap((list) => (idea[list] ?? []).map(({ text }) => text));
  return [idea.title, idea.text, idea.script, idea.journal, idea.notes, idea.motif?.subject?.text, ...listed].flatMap(
    (text) => text || [],
  );
}

/** An idea's title as the game shows it. */
export function titleOf(idea: { readonly title: string } | undefined): string {
  return withoutMarkers(idea?.title ?? '').replace(/\s+/g, ' ') || '…';
}
