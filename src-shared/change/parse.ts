import { printParseErrorCode, visit } from 'jsonc-parser';
import { Failure } from '../messages/failure';
import { type Phrase, phrase } from '../messages/language';
import { type Entry, isList, type Json, objectOf } from './json';
import { endOfString } from './scan';

export const MAX_DEPTH = 100;

const CAUSES: Readonly<Record<string, Phrase>> = {
  CommaExpected: phrase('a comma is missing', 'il manque une virgule'),
  ColonExpected: phrase('a colon is missing', 'il manque un deux-points'),
  ValueExpected: phrase(
    'a value is missing, or a comma is one too many',
    'il manque une valeur, ou une virgule est en trop',
  ),
  PropertyNameExpected: phrase(
    'a quoted key is missing, or a comma is one too many',
    'il manque une clé entre guillemets, ou une virgule est en trop',
  ),
  CloseBraceExpected: phrase('a closing } is missing', 'il manque une accolade }'),
  CloseBracketExpected: phrase('a closing ] is missing', 'il manque un crochet ]'),
  EndOfFileExpected: phrase('there is text after the end of the data', 'du texte suit la fin des données'),
  InvalidCommentToken: phrase('JSON allows no comments', 'JSON n’admet pas de commentaires'),
  UnexpectedEndOfString: phrase('a closing quote is missing', 'il manque un guillemet fermant'),
};
const UNEXPECTED = phrase('this is not valid JSON', 'ce n’est pas du JSON valide');
export const TOO_DEEP = phrase(
  `more than ${MAX_DEPTH} levels of nesting`,
  `plus de ${MAX_DEPTH} niveaux d’imbrication`,
);
export const CONFLICT_MARKERS = phrase('git left conflict markers here', 'git a laissé ici des marques de conflit');

export function brokenAt(text: string, offset: number, file: string, cause: Phrase, code = 'broken_json'): Failure {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  const column = offset - (offset === 0 ? -1 : text.lastIndexOf('\n', offset - 1));
  return new Failure(
    code,
    phrase(
      `${file}, line ${line}, column ${column}: ${cause.en}.`,
      `${file}, ligne ${line}, colonne ${column} : ${cause.fr}.`,
    ),
    { details: { file, line, column } },
  );
}

/** Counts the keys, or gives -1 where `JSON.parse` would reorder one or round a number. */
function survey(text: string, file: string, maxDepth: number): number {
  let [keys, depth, digits, lastString, plain] = [0, 0, 0, 0, true];
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === 32) continue;
    digits = char >= 48 && char <= 57 ? digits + 1 : 0;
    if (char === 34) {
      lastString = at;
      at = endOfString(text, at) - 1;
    } else if (char === 58) {
      keys++;
      const first = text.charCodeAt(lastString + 1);
      if (first === 92 || (first >= 48 && first <= 57 && /^\d+"/.test(text.slice(lastString + 1, at)))) plain = false;
    } else if (char === 123 || char === 91) {
      if (++depth <= maxDepth) continue;
      throw brokenAt(text, at, file, TOO_DEEP, 'too_deep');
    } else if (char === 125 || char === 93) depth = Math.max(0, depth - 1);
    else if (digits === 16 && text.charCodeAt(at - 16) !== 46) plain = false;
  }
  return plain ? keys : -1;
}

/** NaN where a number overflowed, which sends the text to the careful reader too. */
function countKeys(value: Json | undefined): number {
  if (typeof value !== 'object' || value === null) return value === Infinity || value === -Infinity ? Number.NaN : 0;
  let keys = 0;
  if (isList(value)) for (const item of value) keys += countKeys(item);
  else for (const key in value) keys += 1 + countKeys(value[key]);
  return keys;
}

interface Open {
  readonly keys: Set<string>;
  readonly values: Json[];
}

function parseCarefully(text: string, file: string): Json {
  const marker = text.search(/^(<{7}|>{7})( |$)/m);
  if (marker >= 0) throw brokenAt(text, marker, file, CONFLICT_MARKERS);
  const stack: Open[] = [];
  let open: Open = { keys: new Set(), values: [] };
  const begin = (): void => {
    stack.push(open);
    open = { keys: new Set(), values: [] };
  };
  const end = (value: Json): void => {
    open = stack.pop() ?? open;
    open.values.push(value);
  };
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onArrayEnd: () => end(open.values),
      onObjectEnd: () => end(objectOf([...open.keys].map((key, i): Entry => [key, open.values[i] ?? null]))),
      onObjectProperty(key, offset) {
        if (open.keys.has(key))
          throw brokenAt(
            text,
            offset,
            file,
            phrase(`the key "${key}" stands twice`, `la clé "${key}" figure deux fois`),
          );
        open.keys.add(key);
      },
      onLiteralValue(value: string | number | boolean | null, offset, length) {
        const literal =
          typeof value === 'number' && !Number.isSafeInteger(value) ? text.slice(offset, offset + length) : '';
        if (/^-?\d+$/.test(literal)) open.values.push(BigInt(literal));
        else if (literal === '' || Number.isFinite(value)) open.values.push(value);
        else throw brokenAt(text, offset, file, phrase('this number is too large', 'ce nombre est trop grand'));
      },
      onError(error, offset) {
        const empty = text.trim() === '' ? phrase('the file is empty', 'le fichier est vide') : undefined;
        throw brokenAt(text, offset, file, empty ?? CAUSES[printParseErrorCode(error)] ?? UNEXPECTED);
      },
    },
    { disallowComments: true, allowTrailingComma: true },
  );
  return open.values[0] ?? null;
}

function parseQuickly(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads JSON, with a trailing comma as Godot allows, keeping key order and big integers. A fault is a Failure that gives file, line and column. */
export function parseJson(text: string, file = 'JSON', maxDepth = MAX_DEPTH): Json {
  const keys = survey(text, file, maxDepth);
  const value = keys < 0 ? undefined : parseQuickly(text);
  return value !== undefined && countKeys(value) === keys ? value : parseCarefully(text, file);
}

/** For calls and history, which wrap data that may itself be as deep as a file can be. */
export function parseMessage(text: string): Json {
  return parseJson(text, 'A message', MAX_DEPTH + 10);
}
