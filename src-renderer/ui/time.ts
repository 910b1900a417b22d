import type { Translate } from '../../src-shared/messages/language';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

export function timeAgo(time: number, t: Translate): string {
  const age = Date.now() - time;
  const [unit, length] = UNITS.find(([, size]) => age >= size) ?? [];
  return unit && length
    ? new Intl.RelativeTimeFormat(t.language).format(-Math.floor(age / length), unit)
    : t('just now', 'à l’instant');
}

export function dateAndTime(time: number, t: Translate): string {
  return new Date(time).toLocaleString(t.language, { dateStyle: 'medium', timeStyle: 'medium' });
}
