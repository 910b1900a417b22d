import { beforeAll, expect } from 'vitest';
import { readMarkup } from '../../src-shared/data/values/markup';
import { applyOperation, isPure, OPERATIONS, SIGNATURES } from '../../src-shared/data/values/operations';
import { toPrecision } from '../../src-shared/data/values/value';
import { spelt } from '../../src-shared/play/actions';
import { chance } from '../shared/play/chance';
import { godot, godotTest } from '../support/godot';
import { runs, SEED } from '../support/runs';
import { gameWith, probe } from './probe';

const { random, below, pick, upTo } = chance(SEED);

const number = () =>
  pick(
    below(9) - 4,
    (below(41) - 20) / 2,
    (below(2001) - 1000) / 100,
    Number(((random() - 0.5) * 10 ** (below(30) - 14)).toPrecision(7)),
    pick(2 ** 53 - 1, 2 ** 24 + 0.5, 1e-30, 999.9995),
  );
const text = () =>
  pick(
    '',
    ' 1.50 ',
    '-.5',
    '+3.',
    '1e3',
    'TRUE ',
    'é😀',
    `{{{0:${pick('F0', 'f3', 'N', 'N1', 'P0', '00.0#', '0.##', '000', 'X')}}}} {0}`,
  );
const OF_TYPE = { number, string: text, bool: () => random() < 0.5 };

function expression(depth = 0) {
  const op = pick(...OPERATIONS.filter(isPure));
  const { takes, isInfix } = SIGNATURES[op];
  const shared = pick('number', 'number', 'string');
  const argument = (type) => {
    if (type === 'number' && depth < 2 && random() < 0.3)
      return { op: pick('/', '*', '%'), args: [number(), number()] };
    return OF_TYPE[type === 'any' ? pick('number', 'number', 'string', 'bool') : type in OF_TYPE ? type : shared]();
  };
  return { op, args: [...takes, ...(isInfix && random() < 0.2 ? [takes[0]] : [])].map(argument) };
}

const evaluate = (part) =>
  typeof part === 'object'
    ? applyOperation(part.op, part.args.map(evaluate))
    : typeof part === 'number'
      ? toPrecision(part)
      : part;

const VALUES = { n: 1, d: 2.5, yes: true, s: '[b]{n}' };
const PIECES = [
  ...[
    'a',
    ' ',
    '\u00a0',
    'é😀',
    '%',
    '\\[',
    '\\]',
    '\\{',
    '\\\\',
    '\\',
    ']',
    '{n}',
    '{s}',
    '{d}',
    '{yes}',
    '{who}',
    '{',
  ],
  ...[
    '[b]x[/b]',
    '[ é = 1.50\u00a0k="a\\"{n}%" z=True y=-2 w={d} v=#f00 ]y[/]',
    '[pause=5/] ',
    '[p trimwhitespace=false /] ',
  ],
  ...['[i][b]x[/i]y[/b]', '[nomarkup][b]{n}[/nomarkup]', '[select value={yes} true="% oui" other=x/]', '[/]'],
  ...['[plural value={n} one="%" other="%s"/]', '[ordinal value=22 two="%nd"/]', '[plural value={s} ONE=a/]'],
];
const FAULTS = ['[', '[b]', '[/b]', '[a=]', '[nomarkup]', '[plural one=a/]', '[select value=1]', '[a b=1x]'];

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const pairs = LETTERS.flatMap((a) => LETTERS.map((b) => a + b));
const triples = pairs.flatMap((pair) => LETTERS.map((c) => pair + c));
// Intl also takes other names for a language, such as "fra", which no Godot locale has.
const known = Intl.PluralRules.supportedLocalesOf([...pairs, ...triples]).filter((code) => !code.includes('-'));
const NUMBERS = [
  ...Array.from({ length: 125 }, (_, rank) => rank),
  ...[-1, -22, 200, 211, 800, 811, 1000, 1001, 21_000, 40_000, 100_000, 1_000_000, 2_000_000],
  ...[0.1, 0.5, 0.01, 0.11, 0.21, 0.111, 1.1, 1.5, 1.02, 2.2, 2.13, 3.4, 5.6, 10.5, 11.1, 20.9, 100.3],
];

const input = {
  operations: [
    { op: 'format', args: ['{0:P0}', 2 ** 53 - 1] },
    ...Array.from({ length: runs(3000) }, () => expression()),
  ],
  markup: Array.from({ length: runs(1000) }, () =>
    upTo(6, () => pick(...(random() < 0.05 ? FAULTS : PIECES))).join(''),
  ),
  values: VALUES,
  languages: [...known, 'iw', 'in', 'tl', 'pt_BR', 'zh-Hant', 'xx', ''],
  numbers: NUMBERS.map(String),
};

let found = {};
beforeAll(async () => {
  if (godot) found = probe(await gameWith({}), 'values', input, { seconds: 300 });
}, 300_000);

godotTest('every operator gives the studio’s value, shown with the same digits, and a save keeps it', () => {
  const results = input.operations.map((part, rank) => [part, spelt(evaluate(part)), found.operations[rank]]);
  expect(results.filter(([, studio, addon]) => studio !== addon).slice(0, 5)).toEqual([]);
  expect(found.saved).toBe(true);
});

godotTest('markup gives the studio’s text and ranges, wrong markers included', () => {
  for (const [rank, source] of input.markup.entries()) {
    const { text: plain, ranges } = readMarkup(source, (name) => VALUES[name], 'en');
    expect(found.markup[rank], source).toEqual({ text: plain, markup: ranges });
  }
});

// The rules are those of CLDR 48, and a few languages had others before.
godotTest.skipIf(Number.parseFloat(process.versions.cldr) < 48)(
  'plurals and ordinals are those of Intl, in every language that it knows',
  () => {
    expect(known.length).toBeGreaterThan(200);
    const faults = input.languages.flatMap((language) =>
      ['cardinal', 'ordinal'].flatMap((type, kind) => {
        const rules = new Intl.PluralRules([language.split(/[-_]/)[0] || 'en', 'en'], { type });
        const wrong = NUMBERS.filter((each, rank) => rules.select(each) !== found.plurals[language][kind][rank]);
        return wrong.length > 0 ? `${language} ${type} ${wrong}` : [];
      }),
    );
    expect(faults).toEqual([]);
  },
);
