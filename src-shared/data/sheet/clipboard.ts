const QUOTED = /"([^"]*(?:""[^"]*)*)"(?=[\t\n]|$)/y;
const PLAIN = /[^\t\n]*/y;

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/**
 * The rows of pasted text. Unlike in a CSV file, most quotes here are the author's own, as in `"Why?"`:
 * a spreadsheet wraps only a cell that holds a tab, a line end or a doubled quote.
 */
export function splitPasted(source: string): string[][] {
  const text = source
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/\n$/, '');
  const rows: string[][] = [];
  for (let offset = 0; offset <= text.length; offset++) {
    if (text[offset - 1] !== '\t') rows.push([]);
    const [whole = '', inside = ''] = matchAt(QUOTED, text, offset) ?? [];
    const isWrapped = /[\t\n]|""/.test(inside);
    const cell = isWrapped ? whole : (matchAt(PLAIN, text, offset)?.[0] ?? '');
    rows.at(-1)?.push(isWrapped ? inside.replaceAll('""', '"') : cell);
    offset += cell.length;
  }
  return rows;
}

/** Text that `splitPasted` and spreadsheets read back as these rows. */
export function joinCopied(rows: readonly (readonly string[])[]): string {
  const wrapped = (cell: string): string => (/^"|[\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = rows.map((cells) => cells.map(wrapped).join('\t'));
  // An empty last row needs its own line end, or it would pass for the end of the row before.
  return lines.join('\r\n') + (lines.at(-1) === '' ? '\r\n' : '');
}
