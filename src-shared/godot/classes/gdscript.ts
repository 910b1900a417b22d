import { type Declaration, type Declarations, noDeclarations } from './declarations';
import {
  closeOf,
  depthChange,
  findOutside,
  GDSCRIPT,
  is,
  listAt,
  splitAt,
  type Token,
  type Tokens,
  tokensOf,
} from './tokens';

interface Line {
  readonly indent: number;
  readonly tokens: Token[];
}

/** A line goes on for as long as a bracket is open. An enum may open its own on the next line. */
function linesOf(source: string): Line[] {
  const lines: Line[] = [{ indent: 0, tokens: [] }];
  let depth = 0;
  for (const token of tokensOf(source, GDSCRIPT)) {
    depth = Math.max(0, depth + depthChange(token));
    const { tokens = [] } = lines.at(-1) ?? {};
    const awaitsBrace = is(tokens[0], 'enum') && tokens.length <= 2;
    if (token.kind !== 'newline') tokens.push(token);
    else if (depth === 0 && !awaitsBrace) lines.push({ indent: token.text.length, tokens: [] });
  }
  return lines;
}

/** `name: Type = value`, where a last colon opens a setter. */
function variableIn(tokens: Tokens): Pick<Declaration, 'name' | 'type' | 'initial'> {
  const typeStart = is(tokens[1], ':') ? 2 : 1;
  const typeEnd = findOutside(tokens, typeStart, '=', ':');
  return {
    name: tokens[0]?.text ?? '',
    type: tokens.slice(typeStart, typeEnd),
    initial: is(tokens[typeEnd], '=') ? tokens.slice(typeEnd + 1, findOutside(tokens, typeEnd, ':')) : [],
  };
}

/** Every variable of a script's own class, exported or not. `:=` gives a variable the type of its first value. */
export function variablesOf(source: string): (ReturnType<typeof variableIn> & { readonly isInferred: boolean })[] {
  return linesOf(source).flatMap(({ indent, tokens }) => {
    const start = indent === 0 ? tokens.findIndex((token) => is(token, 'var')) + 1 : 0;
    const isInferred = is(tokens[start + 1], ':') && is(tokens[start + 2], '=');
    return start > 0 ? { ...variableIn(tokens.slice(start)), isInferred } : [];
  });
}

/** `load()` calls `_init` with no argument, so `hp = p_hp` gives that parameter's default. */
function readConstructor(head: Tokens, body: readonly Line[], { assigned }: Declarations): void {
  const parameters = new Map(listAt(head, 2).map((tokens) => [tokens[0]?.text, variableIn(tokens).initial]));
  const lines = body.filter(({ tokens }) => tokens.length > 0);
  for (const { indent, tokens } of lines) {
    const [name, sign, ...value] = is(tokens[0], 'self') ? tokens.slice(2) : tokens;
    const isChange = is(sign, '+=', '-=', '*=', '/=', '[') || (is(sign, '.') && !is(value[0], 'connect'));
    if (!name || !(is(sign, '=') || isChange)) continue;
    const given = value.flatMap((token) => (token.kind === 'word' && parameters.get(token.text)) || [token]);
    assigned.set(name.text, !isChange && indent === lines[0]?.indent ? given : []);
  }
}

/** The class of a GDScript file: its name, base, constants, enums and `@export`s. Inner classes are left out. */
export function readGdscript(source: string): Declarations {
  const found = noDeclarations();
  const lines = linesOf(source);
  let docs: string[] = [];
  let hint: Pick<Declaration, 'hint' | 'hintArguments'> | undefined;
  const readStatement = (statement: Tokens, index: number): void => {
    let tokens = statement;
    while (is(tokens[0], '@')) {
      const hasArguments = is(tokens[2], '(');
      const word = /^export(?:_(?!category|group|subgroup|tool_button)(\w+))?$/.exec(tokens[1]?.text ?? '');
      if (word) hint = { hint: word[1] ?? '', hintArguments: hasArguments ? listAt(tokens, 2) : [] };
      tokens = tokens.slice(hasArguments ? closeOf(tokens, 2) + 1 : 2);
    }
    const [first, second] = tokens;
    if (!first) return;
    if (is(first, 'class_name')) found.name = second?.text;
    if (is(first, 'class_name', 'extends') && findOutside(tokens, 0, 'extends') < tokens.length)
      found.base = tokens.slice(
        findOutside(tokens, 0, 'extends') + 1,
        is(first, 'extends') ? findOutside(tokens, 0, 'class_name') : undefined,
      );
    if (is(first, 'extends') && findOutside(tokens, 0, 'class_name') < tokens.length) found.name = tokens.at(-1)?.text;
    if (is(first, 'enum'))
      found.enums.set(is(second, '{') ? `#${index}` : (second?.text ?? ''), {
        members: listAt(tokens, findOutside(tokens, 0, '{')),
      });
    if (is(first, 'const') || (is(first, 'static') && is(second, 'var'))) {
      const { name, initial } = variableIn(tokens.slice(is(first, 'const') ? 1 : 2));
      found.constants.set(name, initial);
    }
    if (is(first, 'var') && hint) found.exports.push({ ...variableIn(tokens.slice(1)), ...hint, doc: docs.join(' ') });
    else if (is(first, 'var') && second) found.unexported.push(second.text);
    if (is(first, 'func') && is(second, '_set')) found.setsAnyName = true;
    if (is(first, 'func') && is(second, '_init')) {
      const end = lines.findIndex((line, at) => at > index && line.indent === 0 && line.tokens.length > 0);
      readConstructor(tokens, lines.slice(index + 1, end < 0 ? undefined : end), found);
    }
    docs = [];
    hint = undefined;
  };
  for (const [index, { indent, tokens }] of lines.entries()) {
    const last = tokens.at(-1);
    if (!last) docs = [];
    if (indent > 0) continue;
    if (last?.kind === 'doc') docs.push(last.text.trim());
    for (const statement of splitAt(last?.kind === 'doc' ? tokens.slice(0, -1) : tokens, ';'))
      readStatement(statement, index);
  }
  return found;
}
