import type { Face, Row } from './face';

export const CARD_WIDTH = 320;
export const GRID = 20;

/** In pixels. The card's style sheet takes them from here. */
export const METRICS = { frame: 44, padding: 14, titleLine: 20, rowLine: 17, rowGap: 4, label: 58 } as const;

function isLabelled({ kind }: Row): boolean {
  return !['quote', 'prose', 'note', 'flag'].includes(kind);
}

/** A generous width in ems, so that the text fits in the lines that it is given. */
function widthOf(word: string): number {
  let width = 0;
  for (const letter of word) {
    if (letter > '\u2e7f') width += 1.05;
    else if ("iljtfr.,:;'’!·() ".includes(letter)) width += 0.34;
    else width += /[A-Zmw%]/.test(letter) ? 0.78 : 0.59;
  }
  return width;
}

export function linesOf(text: string, ems: number, most: number): number {
  let lines = 1;
  let used = 0;
  for (const word of text.slice(0, 2000).split(/\s+/)) {
    const width = widthOf(word);
    if (used > 0 && used + width > ems) [lines, used] = [lines + 1, 0];
    lines += Math.floor(width / ems);
    used += (width % ems) + 0.29;
  }
  return Math.min(lines, most);
}

export interface Measure {
  readonly height: number;
  readonly titleLines: number;
  readonly rowLines: readonly number[];
}

/** A card's size comes from its words, so that a board is laid out without drawing it. A taller card shows more. */
export function measure({ title, rows }: Face, width = CARD_WIDTH, height?: number): Measure {
  const inner = width - 2 * METRICS.padding;
  const titleLines = linesOf(title, inner / 14.8, 3);
  const fit = (most: number): Measure => {
    const rowLines = rows.map((row) => linesOf(row.text, (inner - (isLabelled(row) ? METRICS.label : 0)) / 12, most));
    const body = rowLines.reduce((sum, lines) => sum + lines * METRICS.rowLine + METRICS.rowGap, 0);
    return { titleLines, rowLines, height: METRICS.frame + titleLines * METRICS.titleLine + body };
  };
  const natural = fit(5);
  if (height === undefined || height <= natural.height) return natural;
  const fullest = [40, 20, 12, 8].map(fit).find((candidate) => candidate.height <= height) ?? natural;
  return { ...fullest, height };
}
