import { type Declaration, type Declarations, noDeclarations } from './declarations';
import {
  CSHARP,
  closeOf,
  findOutside,
  GDSCRIPT,
  is,
  listAt,
  spell,
  splitAt,
  type Token,
  type Tokens,
  tokensOf,
} from './tokens';

const MODIFIERS = [
  'public',
  'private',
  'protected',
  'internal',
  'static',
  'readonly',
  'const',
  'new',
  'virtual',
  'override',
  'required',
];
const DEEPEST = 20;

const TYPES: readonly (readonly [RegExp, string])[] = [
  [/\?|\b(?:Godot|System)\.(?:Collections\.)?/g, ''],
  [/^string\[\]$/, 'PackedStringArray'],
  [/^int\[\]$/, 'PackedInt32Array'],
  [/^long\[\]$/, 'PackedInt64Array'],
  [/^float\[\]$/, 'PackedFloat32Array'],
  [/^double\[\]$/, 'PackedFloat64Array'],
  [/^(byte|Vector[234]|Color)\[\]$/, 'Variant'],
  [/^(.+)\[\]$/, 'Array[$1]'],
  [/</g, '['],
  [/>/g, ']'],
  [/\b(?:u?long|u?short|s?byte|uint)\b/g, 'int'],
  [/\bdouble\b/g, 'float'],
  [/\bstring\b/g, 'String'],
  [/\b(Vector[234]|Rect2)I\b/g, '$1i'],
];

function typeOf(tokens: Tokens): Tokens {
  return tokensOf(
    TYPES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), spell(tokens)),
    GDSCRIPT,
  );
}

const sign = (text: string): Token => ({ kind: 'sign', text });

/** `new Vector2(1, 2)` and `new() { 1, 2 }` as GDScript writes them. */
function initialOf(tokens: Tokens, type: Tokens): Tokens {
  if (/^[sS]tring\.Empty$/.test(spell(tokens)) || (spell(tokens) === 'null' && is(type[0], 'String')))
    return [{ kind: 'string', text: '' }];
  if (!is(tokens[0], 'new', '{')) return tokens;
  const brace = findOutside(tokens, 0, '{');
  const isEmpty = brace === tokens.length && spell(tokens.slice(-2)) === '()';
  if (/Array$/.test(type[0]?.text ?? '') && (isEmpty || brace < tokens.length))
    return [sign('['), ...tokens.slice(brace + 1, -1), sign(']')];
  if (is(type[0], 'Dictionary') && isEmpty) return [sign('{'), sign('}')];
  return brace < tokens.length ? tokens : [...type, ...tokens.slice(findOutside(tokens, 0, '('))];
}

function hintOf(attribute: Tokens): Pick<Declaration, 'hint' | 'hintArguments'> {
  const [kind = [], text = []] = listAt(attribute, 1);
  const hint = (kind.at(-1)?.text ?? '').toLowerCase().replace('multilinetext', 'multiline');
  const parts = text.at(-1)?.kind === 'string' ? (text.at(-1)?.text.split(',') ?? []) : [];
  const hintArguments = parts.map(
    (part): Tokens =>
      hint === 'range' && /\d\s*$/.test(part) ? tokensOf(part, GDSCRIPT) : [{ kind: 'string', text: part.trim() }],
  );
  return { hint, hintArguments };
}

/** One declaration of a namespace or a class: `head { body } = initial;`, with what stands above it. */
interface Member {
  readonly doc: string;
  readonly attributes: readonly Tokens[];
  readonly head: Tokens;
  readonly body: Tokens;
  readonly initial: Tokens;
}

function membersOf(tokens: Tokens): Member[] {
  const members: Member[] = [];
  for (let at = 0; at < tokens.length; ) {
    const docs: string[] = [];
    const attributes: Tokens[] = [];
    for (let token = tokens[at]; token && (token.kind === 'doc' || is(token, '[')); token = tokens[++at]) {
      if (token.kind === 'doc') docs.push(token.text.replace(/<[^>]*>/g, '').trim());
      else {
        attributes.push(...listAt(tokens, at));
        at = closeOf(tokens, at);
      }
    }
    const headEnd = findOutside(tokens, at, '{', ';', '=', '=>');
    const hasBody = is(tokens[headEnd], '{');
    const next = hasBody ? closeOf(tokens, headEnd) + 1 : headEnd;
    const end = hasBody && !is(tokens[next], '=') ? next : findOutside(tokens, next, ';') + 1;
    members.push({
      doc: docs.filter(Boolean).join(' '),
      attributes,
      head: tokens.slice(at, headEnd),
      body: hasBody ? tokens.slice(headEnd + 1, next - 1) : [],
      initial: is(tokens[next], '=') ? tokens.slice(next + 1, end - 1) : [],
    });
    at = end;
  }
  return members;
}

function readMembers(tokens: Tokens, name: string, found: Declarations, isOwn: boolean, depth: number): void {
  for (const { doc, attributes, head, body, initial } of depth < DEEPEST ? membersOf(tokens) : []) {
    const keyword = findOutside(head, 0, 'class', 'enum', 'namespace');
    const declared = head[keyword + 1]?.text ?? '';
    const words = head.filter((token) => !is(token, ...MODIFIERS));
    const exported = attributes.find(([first]) => is(first, 'Export'));
    if (is(head[keyword], 'enum')) {
      const members = splitAt(
        body.filter(({ kind }) => kind !== 'doc'),
        ',',
      );
      found.enums.set(declared, { members, isFlags: attributes.some((each) => is(each.at(-1), 'Flags')) });
    } else if (keyword < head.length) {
      const isClass = is(head[keyword], 'class') && declared === name;
      if (isClass) {
        found.name = name;
        found.base = splitAt(head.slice(findOutside(head, keyword, ':') + 1), ',')[0]?.slice(-1) ?? [];
      }
      readMembers(body, name, found, isClass, depth + 1);
    } else if (isOwn && is(words[0], name) && is(words[1], '(')) {
      for (const [at, token] of body.entries()) if (is(body[at + 1], '=')) found.assigned.set(token.text, []);
    } else {
      const type = typeOf(words.slice(0, -1));
      const variable = { name: words.at(-1)?.text ?? '', type, initial: initialOf(initial, type) };
      if (isOwn && exported) found.exports.push({ ...variable, ...hintOf(exported), doc });
      else if (head.some((token) => is(token, 'const', 'static'))) found.constants.set(variable.name, variable.initial);
      else if (isOwn && head.some((token) => is(token, '_Set'))) found.setsAnyName = true;
      else if (isOwn) found.unexported.push(variable.name);
    }
  }
}

/** The class of a C# file, which Godot requires to have the file's name, and all the file's enums and constants. */
export function readCsharp(source: string, name: string): Declarations {
  const found = noDeclarations();
  readMembers(tokensOf(source, CSHARP), name, found, false, 0);
  return found;
}
