import { entriesOf, isList, isNumber, isObject, type Json, type JsonObject, keysOf } from '../change/json';
import { type Path, pathTo } from '../change/path';
import { type Phrase, phrase } from '../messages/language';
import { type Field, memberField } from './fields';
import { type Finding, finding } from './finding';
import { classOf, isDropped, isGodotPath, keptText } from './godot-values';

/** What a value should be, where Godot could not store it in this field. */
function expectation(field: Field, value: Json): Phrase | undefined {
  const unless = (fits: boolean, en: string, fr: string): Phrase | undefined => (fits ? undefined : phrase(en, fr));
  if (field.role === 'resource') {
    const isLink = field.kind === 'reference' ? typeof value === 'string' : value === '' || isGodotPath(value);
    return unless(
      value === null || isLink || classOf(value) !== undefined,
      'a resource, such as res://icon.png',
      'une ressource, comme res://icon.png',
    );
  }
  const isWord = field.kind === 'choice' && typeof field.options[0]?.value === 'string';
  if (field.kind === 'string' || isWord) return unless(typeof value === 'string', 'a text', 'un texte');
  if (field.kind === 'choice' || (field.kind === 'number' && field.integer))
    return unless(typeof value === 'bigint' || Number.isSafeInteger(value), 'a whole number', 'un nombre entier');
  if (field.kind === 'number') return unless(isNumber(value), 'a number', 'un nombre');
  if (field.kind === 'boolean') return unless(typeof value === 'boolean', 'yes or no', 'oui ou non');
  if (field.kind === 'list') return unless(isList(value), 'a list', 'une liste');
  return unless(field.kind === 'any' || isObject(value), 'values between { and }', 'des valeurs entre { et }');
}

/** Godot's inspector keeps to a range or an enum, but a file may hold any value, and the game loads it. */
function oddity(field: Field, value: Json): Phrase | undefined {
  if (field.kind === 'choice' && value !== field.initial && !field.options.some((option) => option.value === value))
    return phrase(
      `${value} is none of the values that the script names.`,
      `${value} n’est aucune des valeurs que le script nomme.`,
    );
  if (field.kind !== 'number' || !isNumber(value) || value === field.initial) return undefined;
  const { min = -Infinity, max = Infinity } = field;
  if (value < min) return phrase(`The script asks for at least ${min}.`, `Le script demande au moins ${min}.`);
  return value > max ? phrase(`The script asks for at most ${max}.`, `Le script demande au plus ${max}.`) : undefined;
}

/** The values that Godot ignores, as it does once their `@export` is renamed. */
function droppedFindings(field: Field, object: JsonObject, path: Path): Finding[] {
  const name = classOf(object);
  const script = name === undefined ? field : field.embedded?.(name);
  if (script?.kind !== 'object') return [];
  return keysOf(object)
    .filter((key) => !script.fields.has(key) && isDropped(key, script.alsoLoads))
    .map((key) =>
      finding(
        'unread_field',
        pathTo(path, key),
        `The script has no variable "${key}", so Godot ignores this value. If it was renamed, move the value to its new field.`,
        `Le script n’a pas de variable « ${key} » : Godot ignore donc cette valeur. Si elle a été renommée, reportez la valeur dans son nouveau champ.`,
      ),
    );
}

/** The faults of a value whose fields come from a Godot script. */
export function scriptFindings(field: Field | undefined, value: Json, path: Path, found: Finding[] = []): Finding[] {
  if (!field || keptText(value) !== undefined) return found;
  const expected = expectation(field, value);
  const odd = expected ? undefined : oddity(field, value);
  if (expected) found.push(finding('invalid_value', path, `Expected ${expected.en}.`, `Attendu : ${expected.fr}.`));
  else if (odd) found.push(finding('unusual_value', path, odd.en, odd.fr));
  else if (typeof value === 'object' && value !== null)
    for (const [step, member] of isList(value) ? value.entries() : entriesOf(value))
      scriptFindings(memberField(field, value, step), member, pathTo(path, step), found);
  if (!expected && isObject(value)) found.push(...droppedFindings(field, value, path));
  return found;
}
