import { type Phrase, phrase } from '../../project/language';

/** Which decimal mark a sheet is seen to use. */
export type DecimalMark = ',' | '.' | undefined;

/** A mark that cannot be a thousands separator: after a lone zero, or not before exactly three digits. */
function proves(mark: ',' | '.', cells: readonly string[]): boolean {
  const pattern = new RegExp(`^\\s*-?(0[${mark}]\\d+|\\d[\\d\\s.,']*[${mark}](\\d{1,2}|\\d{4,}))\\s*%?\\s*$`);
  return cells.some((cell) => cell.length < 40 && pattern.test(cell));
}

export function decimalMarkOf(cells: readonly string[], delimiter: string): DecimalMark {
  const [comma, point] = [proves(',', cells), proves('.', cells)];
  if (comma !== point) return comma ? ',' : '.';
  return !comma && delimiter === ';' && !cells.some((cell) => /^\s*-?\d+\.\d+\s*$/.test(cell)) ? ',' : undefined;
}

/** A number as people and spreadsheets write it; a Phrase where it could be read two ways; undefined where it is none. */
export function readNumber(cell: string, mark: DecimalMark): number | bigint | Phrase | undefined {
  const trimmed = cell.trim().replace(/^[−–]/, '-');
  if (trimmed.length > 400) return undefined;
  const isPercent = trimmed.endsWith('%');
  let text = trimmed.replace(/\s*%$/, '').replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, '');
  const doubtful = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
  if ((doubtful === ',' && mark === undefined) || (doubtful === '.' && mark === ',')) {
    const [whole, decimal] = [text.replace(/[.,]/, ''), `${text.replace(',', '.')}0`];
    return phrase(
      `"${trimmed}" could be ${whole} or a decimal: write ${whole}, or ${decimal}`,
      `« ${trimmed} » peut valoir ${whole} ou un décimal : écrivez ${whole}, ou ${decimal}`,
    );
  }
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text) && !(doubtful && mark === ',')) text = text.replaceAll(',', '');
  else if (/^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(text) && !doubtful) text = text.replaceAll('.', '');
  text = text.replace(',', '.');
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) || !Number.isFinite(Number(text))) return undefined;
  if (isPercent) return Number((Number(text) / 100).toPrecision(15));
  return /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text);
}
