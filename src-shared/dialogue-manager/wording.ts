import { type Code, parseCode } from './expression';
import { UNEXPRESSED } from './notices';
import type { LineValues } from './values';

/** Godot's own tags that cover a stretch of text. Any other is one only if it is closed. */
const BBCODE = new Set(
  `b i u s code p center left right fill indent url hint font font_size dropcap opentype_features lang color bgcolor fgcolor
  outline_size outline_color table cell ul ol wave tornado shake fade rainbow pulse speed`.split(/\s+/),
);
const ALONE = new Set(['wait', 'next', 'hr']);
const SIGNS = new Map(Object.entries({ br: '\n', lb: '[', rb: ']' }));
/** The inside of a pair of brackets, which may hold one more pair. */
export const INSIDE = String.raw`(?:[^[\]]|\[[^[\]]*\])*?`;
const PIECE = new RegExp(
  [
    String.raw`\\(?<sign>[[\]])`,
    String.raw`\{\{(?<value>.*?)\}\}`,
    String.raw`\[\[(?<choices>.*?)\]\]`,
    String.raw`\[if (?<condition>${INSIDE})\](?<body>.*?)\[/if\]`,
    String.raw`\[(?<mutation>(?:do!?|set|\$>>?) ${INSIDE})\]`,
    String.raw`\[img[^\]]*\](?<image>.+?)\[/img\]`,
    String.raw`\[(?<closes>/)?(?<tag>[a-z][a-z\d_]*)(?<rest>[= ][^[\]]*|/)?\]`,
  ].join('|'),
  'g',
);
const PROPERTY = /(?:^|\s+)([a-z]\w*)?=("[^"]*"|(?:\{\{.*?\}\}|\S)+)/g;

const escaped = (words: string): string => words.replace(/[\\<>{}#/:[\]]/g, '\\$&').replaceAll('\n', '[br/]');
/** For what stands between the quotes of a marker. */
const quoted = (words: string): string => escaped(words.replace(/[\\%]/g, '\\$&')).replaceAll('"', '\\\\"');

/** Turns a line's text into a script's: values, picks and conditions inside it, and BBCode. */
export class Wording {
  /** The `[do …]` and `[set …]` that stood in it. */
  readonly mutations: string[] = [];
  private readonly open: string[] = [];
  private readonly picks = new Set<string>();

  constructor(private readonly values: LineValues) {}

  /** Where only words and values may stand: in a marker's quotes, or in a speaker's name. */
  plain(source: string, write = quoted): string {
    return this.pieces(source, write, ({ value, choices, body }, whole) => {
      if (value !== undefined) return `{${this.values.shown(parseCode(value)).value}}`;
      if (!/^\[\/?\w+\]$/.test(whole) || BBCODE.has(whole.replace(/\W/g, '')))
        this.values.list(UNEXPRESSED.dropped(whole));
      else return write(whole);
      return this.plain(choices?.split('|')[0] ?? body?.split('[else]')[0] ?? '', write);
    });
  }

  speaker(source: string): string {
    return this.plain(source, escaped);
  }

  text(source: string): string {
    const words = this.pieces(source, escaped, (groups, whole, after) => this.marked(groups, whole, after));
    const closed = words + this.open.reduceRight((all, name) => `${all}[/${name}]`, '');
    // An empty value keeps a text from being empty, or from starting as an option does.
    return /^([-=\s]|$)/.test(closed) ? `{""}${closed}` : closed;
  }

  private pieces(
    source: string,
    write: (words: string) => string,
    convert: (groups: Partial<Record<string, string>>, whole: string, after: string) => string,
  ): string {
    let result = '';
    let end = 0;
    for (const { 0: whole, groups = {}, index } of source.matchAll(PIECE)) {
      result += write(source.slice(end, index));
      end = index + whole.length;
      const sign = groups.sign ?? (groups.closes ? undefined : SIGNS.get(groups.tag ?? ''));
      result += sign === undefined ? convert(groups, whole, source.slice(end)) : write(sign);
    }
    return result + write(source.slice(end));
  }

  private select(value: string, cases: readonly (readonly [string | number, string])[]): string {
    return `[select value={${value}} ${cases.map(([key, words]) => `${key}="${this.plain(words)}"`).join(' ')}/]`;
  }

  private shown(code: Code): string {
    const { value, isFlag } = this.values.shown(code);
    return isFlag ? this.select(value, Object.entries({ true: 'true', false: 'false' })) : `{${value}}`;
  }

  private marked(groups: Partial<Record<string, string>>, whole: string, after: string): string {
    const { value, choices, condition, body = '', mutation, image, closes, tag = '', rest = '' } = groups;
    // A marker that stands alone would swallow the space after it.
    const alone = (inside: string): string => `[${inside}${/^[^\s[{]|^$/.test(after) ? '' : ' trimwhitespace=false'}/]`;
    if (value !== undefined) return this.shown(parseCode(value));
    if (choices !== undefined) {
      if (this.picks.has(choices)) this.values.list(UNEXPRESSED.pickedTwice(whole));
      this.picks.add(choices);
      const cases = choices.split('|').map((words, rank) => [rank + 1, words] as const);
      return this.select(`dice(${cases.length})`, cases);
    }
    if (condition !== undefined) {
      const [yes = '', no = ''] = body.split('[else]');
      return this.select(this.values.condition(parseCode(condition)), Object.entries({ true: yes, false: no }));
    }
    if (mutation !== undefined) {
      this.mutations.push(mutation.replace(/\s*\/$/, ''));
      return '';
    }
    if (image !== undefined) return alone(`img path="${this.plain(image)}"`);
    if (closes) {
      const rank = this.open.lastIndexOf(tag);
      if (rank >= 0) this.open.splice(rank, 1);
      return rank >= 0 ? whole : tag === 'speed' ? '' : escaped(whole);
    }
    if (tag === 'wait' && /^=\d*\.?\d+$/.test(rest)) return alone(`pause=${Math.round(Number(rest.slice(1)) * 1000)}`);
    const isKnown = ALONE.has(tag) || BBCODE.has(tag) || after.includes(`[/${tag}]`);
    if (!isKnown || /^(select|plural|ordinal|nomarkup)$/.test(tag))
      return `\\[${this.plain(whole.slice(1, -1), escaped)}\\]`;
    const properties = [...rest.replace(/\s*\/$/, '').matchAll(PROPERTY)].map(([, name, given = '']) => {
      const written = /^-?\d+(\.\d+)?$/.test(given) ? given : `"${this.plain(given.replace(/^"(.*)"$/, '$1'))}"`;
      return `${name === undefined ? '' : ` ${name}`}=${written}`;
    });
    const inside = tag + properties.join('');
    if (ALONE.has(tag)) return alone(inside);
    // A new speed replaces the last, where a colour nests in another.
    const ending = tag === 'speed' && this.open.includes(tag) ? '[/speed]' : '';
    if (!ending) this.open.push(tag);
    return `${ending}[${inside}]`;
  }
}
