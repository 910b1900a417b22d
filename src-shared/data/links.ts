import { asList, asObject, entriesOf, isList, isObject, type Json, type JsonObject, keysOf } from '../change/json';
import { type Path, pathTo } from '../change/path';
import { type Address, addressIn, parseAddress } from './address';
import { type Field, idNamedBy, memberField } from './fields';
import { type Finding, finding } from './finding';
import { BASE_SCHEMA, type Format, LATEST_SCHEMA } from './format';
import { keptText } from './godot-values';
import { checkChannel, checkSound } from './record-rules';
import { addressesShown } from './text-values';
import { partsOf } from './values/expressions';
import { isSceneQuery, sceneIdOf } from './values/operations';

/** One place that names a record: in a field, as a key, or inside an address that is read, written or shown in a text. */
export interface Link {
  readonly path: Path;
  readonly collection: string;
  readonly id: string;
  readonly how: 'field' | 'key' | 'read' | 'write' | 'text';
  readonly address?: Address;
  /** Found by its shape in a field that no schema describes: it is followed, and never an error. */
  readonly guessed?: boolean;
}

/** What a walk through a value finds. */
export interface Survey {
  readonly links: Link[];
  readonly findings: Finding[];
  /** The path of each sound setting; its last step is the event. */
  readonly sounds: Path[];
  /** Each text that is a `res://` path, in whatever field. */
  readonly resources: { readonly path: Path; readonly resource: string }[];
}

function laterAddress({ text, collection }: Address, at: Path, format: Format): Finding {
  return format.version === BASE_SCHEMA
    ? finding(
        'invalid_address',
        at,
        `"${text}" is no known form of address in schema 92. Upgrading the project adds more.`,
        `« ${text} » n’est pas une forme d’adresse connue du schéma 92. La mise à niveau du projet en ajoute.`,
      )
    : finding(
        'invalid_address',
        at,
        `"${text}" cannot be owned: world.inventory does not list "${collection}".`,
        `« ${text} » ne peut pas être possédé : world.inventory ne cite pas « ${collection} ».`,
      );
}

/** The workshop's marks, where they stand apart: "Run!!" is a shout. */
const MARKER = /(?<=^|\s)(?:!!|%%)(?![!%])/;

/** Most texts show no value and hold no marker, in any language. */
function mayHaveMarks(text: Json | undefined): boolean {
  return typeof text === 'string' ? /\{|!!|%%/.test(text) : isObject(text) && Object.values(text).some(mayHaveMarks);
}

function surveyText(text: Json, path: Path, out: Survey, format: Format): void {
  if (isObject(text))
    for (const [language, words] of entriesOf(text)) surveyText(words, [...path, language], out, format);
  if (typeof text !== 'string') return;
  const [marker] = MARKER.exec(text) ?? [];
  if (marker) {
    out.findings.push(
      finding(
        'unfinished_text',
        path,
        `Players would read "${marker}", which marks a text as unfinished.`,
        `Les joueurs liraient « ${marker} », qui marque un texte inachevé.`,
      ),
    );
  }
  for (const address of addressesShown(text, format))
    if (address.collection)
      out.links.push({ path, collection: address.collection, id: address.id, how: 'text', address });
}

function surveyAddress(
  rule: JsonObject,
  path: Path,
  how: 'read' | 'write',
  guessed: boolean,
  out: Survey,
  format: Format,
): void {
  const text = rule.address;
  if (typeof text !== 'string') return;
  const at = pathTo(path, 'address');
  const address = addressIn(format, text);
  if (address?.collection) {
    out.links.push({
      path: at,
      collection: address.collection,
      id: address.id,
      how,
      address,
      guessed,
    });
  }
  if (guessed) return;
  const later = address ? undefined : parseAddress(text);
  if (later) out.findings.push(laterAddress(later, at, format));
  else if (!address) {
    out.findings.push(
      finding(
        'invalid_address',
        at,
        `"${text}" is no known form of address.`,
        `« ${text} » n’est pas une forme d’adresse connue.`,
      ),
    );
  } else if (how === 'write' && address.access !== 'writable') {
    out.findings.push(
      finding(
        'read_only_address',
        at,
        `The game keeps ${text} itself: no effect may write it.`,
        `Le jeu tient ${text} lui-même : aucun effet ne peut l’écrire.`,
      ),
    );
  }
}

function surveyClause(clause: JsonObject, path: Path, out: Survey, format: Format): void {
  if (format.version === BASE_SCHEMA || clause.any === undefined)
    surveyAddress(clause, path, 'read', false, out, format);
  else if (isList(clause.any) && clause.any.length === 0)
    out.findings.push(
      finding(
        'never_holds',
        [...path, 'any'],
        'An OR with nothing in it never holds.',
        'Un OU vide n’est jamais vrai.',
      ),
    );
}

function surveyRole(role: string | undefined, member: JsonObject, path: Path, out: Survey, format: Format): void {
  if (role === 'conditions') surveyClause(member, path, out, format);
  else if (role === 'effects' || (role === 'steps' && (member.type === 'set_value' || member.type === 'assign')))
    surveyAddress(member, path, 'write', false, out, format);
  else if (role === 'audio') out.findings.push(...checkChannel(member, path));
  else if (role === 'sounds') {
    out.sounds.push(path);
    out.findings.push(...checkSound(member, path));
  }
}

/** The keys by which an expression names a record. */
const NAMED_IN_EXPRESSIONS = { scene: 'story_scenes', enum: 'story_enums', function: 'story_functions' };

/** A text where a scene is meant. Yarn lets it name none. */
export function speltScene(text: string, path: Path): Link {
  return { path, collection: 'story_scenes', id: sceneIdOf(text), how: 'field', guessed: true };
}

function surveyExpression(expression: Json, path: Path, out: Survey, format: Format): void {
  for (const { part, path: at } of format.version === LATEST_SCHEMA ? partsOf(expression, path) : []) {
    surveyAddress(part, at, 'read', false, out, format);
    const [first] = asList(part.args);
    if (isSceneQuery(part.op) && typeof first === 'string') out.links.push(speltScene(first, pathTo(at, 'args', 0)));
    for (const [key, collection] of Object.entries(NAMED_IN_EXPRESSIONS)) {
      const id = part[key];
      if (typeof id === 'string') out.links.push({ path: pathTo(at, key), collection, id, how: 'field' });
    }
  }
}

const ROLES_WITHOUT_LINKS = new Set(['text', 'prose', 'layout']);

function isResource(value: Json): value is string {
  return typeof value === 'string' && value.startsWith('res://');
}

export function survey(field: Field | undefined, value: Json, path: Path, out: Survey, format: Format): void {
  const named = idNamedBy(field, value);
  if (field?.kind === 'reference' && named !== undefined)
    out.links.push({ path, collection: field.collection, id: named, how: 'field' });
  if (isResource(value)) out.resources.push({ path, resource: value });
  if (typeof value !== 'object' || value === null || ROLES_WITHOUT_LINKS.has(field?.role ?? '')) return;
  if (field?.role === 'expression') {
    surveyExpression(value, path, out, format);
    return;
  }
  if (isObject(value) && (field === undefined || field.kind === 'any') && typeof value.op === 'string') {
    surveyAddress(value, path, value.op === 'set' || value.op === 'add' ? 'write' : 'read', true, out, format);
  }
  if (field?.kind === 'map' && field.keyCollection && keptText(value) === undefined) {
    for (const id of keysOf(asObject(value)))
      out.links.push({ path: [...path, id], collection: field.keyCollection, id, how: 'key' });
  }
  const holder = field?.kind === 'variant' ? field.cases.get(String(asObject(value).type)) : field;
  if (isList(value))
    for (let rank = 0; rank < value.length; rank++)
      surveyMember(field, memberField(holder, value, rank), value[rank], path, rank, out, format);
  else
    for (const key of keysOf(value))
      surveyMember(field, memberField(holder, value, key), value[key], path, key, out, format);
}

function surveyMember(
  outer: Field | undefined,
  field: Field | undefined,
  member: Json | undefined,
  holder: Path,
  step: string | number,
  out: Survey,
  format: Format,
): void {
  if (member === undefined || member === null) return;
  const role = field?.role;
  if ((role === 'prose' || role === 'template') && mayHaveMarks(member))
    surveyText(member, pathTo(holder, step), out, format);
  if (typeof member !== 'object' && field?.kind !== 'reference' && !isResource(member)) return;
  const at = pathTo(holder, step);
  if (field && isObject(member)) surveyRole(outer?.role, member, at, out, format);
  survey(field, member, at, out, format);
}
