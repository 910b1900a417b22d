import { type Phrase, phrase } from '../../messages/language';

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

/** A text such as `1,200`, whose mark may part thousands or start decimals. */
export interface AmbiguousNumber {
  readonly text: string;
  readonly whole: number;
  readonly decimal: number;
}

export type NumberReading = 'whole' | 'decimal';

export function doubtWords({ text, whole, decimal }: AmbiguousNumber): Phrase {
  // A fourth decimal cannot be taken for thousands, whatever the mark.
  const clear = /\.\d{3}$/.test(String(decimal)) ? `${decimal}0` : decimal;
  return phrase(
    `"${text}" could be ${whole} or a decimal: write ${whole}, or ${clear}`,
    `« ${text} » peut valoir ${whole} ou un décimal : écrivez ${whole}, ou ${clear}`,
  );
}

/** Full-width forms, which input methods type, and the digits and marks of Arabic and Persian keyboards. */
function inAscii(text: string): string {
  return text
    .replace(/[！-～]/g, (sign) => sign.normalize('NFKC'))
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace('٫', '.')
    .replaceAll('٬', ' ')
    .replace(/^[−–]/, '-');
}

/**
 * A number as people and spreadsheets write it, for forms, cells and sheets alike; undefined where it is none.
 * `mark` is what the cells around it show.
 */
export function readNumber(cell: string, mark?: DecimalMark): number | bigint | AmbiguousNumber | undefined {
  const trimmed = inAscii(cell.trim());
  if (trimmed.length > 400) return undefined;
  const scaled = (number: number): number => (trimmed.endsWith('%') ? Number((number / 100).toPrecision(15)) : number);
  let text = trimmed.replace(/\s*%$/, '').replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))/g, '');
  const doubtful = /^[-+]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
  if ((doubtful === ',' && mark === undefined) || (doubtful === '.' && mark === ',')) {
    const [whole, decimal] = [scaled(Number(text.replace(/[.,]/, ''))), scaled(Number(text.replace(',', '.')))];
    return { text: trimmed, whole, decimal };
  }
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(text) && !(doubtful && mark === ',')) text = text.replaceAll(',', '');
  else if (/^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$/.test(text) && !doubtful) text = text.replaceAll('.', '');
  text = text.replace(',', '.');
  if (!/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) || !Number.isFinite(Number(text))) return undefined;
  const isBig = /^[-+]?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) && !trimmed.endsWith('%');
  return isBig ? BigInt(text) : scaled(Number(text));
}
