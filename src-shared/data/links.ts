import { asObject, entriesOf, isList, isObject, type Json, type JsonObject, keysOf } from '../change/json';
import type { Path } from '../change/path';
import { type Address, parseAddress } from './address';
import { type Field, memberField } from './fields';
import { type Finding, finding } from './finding';
import { checkChannel, checkSound } from './record-rules';

/** One place that names a record: in a field, as a key, or inside an address. */
export interface Link {
  readonly path: Path;
  readonly collection: string;
  readonly id: string;
  readonly how: 'field' | 'key' | 'read' | 'write';
  readonly address?: Address & { readonly text: string };
  /** Found by its shape in a field that no schema describes: it is followed, and never an error. */
  readonly guessed?: boolean;
}

/** What a walk through a value finds. */
export interface Survey {
  readonly links: Link[];
  readonly findings: Finding[];
  /** The path of each sound setting; its last step is the event. */
  readonly sounds: Path[];
}

function surveyAddress(rule: JsonObject, path: Path, how: 'read' | 'write', guessed: boolean, out: Survey): void {
  const text = rule.address;
  if (typeof text !== 'string') return;
  const at = [...path, 'address'];
  const address = parseAddress(text);
  if (address?.collection) {
    out.links.push({
      path: at,
      collection: address.collection,
      id: address.id,
      how,
      address: { ...address, text },
      guessed,
    });
  }
  if (guessed) return;
  if (!address) {
    out.findings.push(
      finding(
        'invalid_address',
        at,
        `"${text}" is no known form of address.`,
        `« ${text} » n’est pas une forme d’adresse connue.`,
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

function surveyRole(role: string | undefined, member: JsonObject, path: Path, out: Survey): void {
  if (role === 'conditions') surveyAddress(member, path, 'read', false, out);
  else if (role === 'effects' || (role === 'steps' && member.type === 'set_value'))
    surveyAddress(member, path, 'write', false, out);
  else if (role === 'audio') out.findings.push(...checkChannel(member, path));
  else if (role === 'sounds') {
    out.sounds.push(path);
    out.findings.push(...checkSound(member, path));
  }
}

const ROLES_WITHOUT_LINKS = new Set(['text', 'prose', 'layout']);

export function survey(field: Field | undefined, value: Json, path: Path, out: Survey): void {
  if (field?.kind === 'reference' && typeof value === 'string')
    out.links.push({ path, collection: field.collection, id: value, how: 'field' });
  if (typeof value !== 'object' || value === null || ROLES_WITHOUT_LINKS.has(field?.role ?? '')) return;
  if (isObject(value) && (field === undefined || field.kind === 'any') && typeof value.op === 'string') {
    surveyAddress(value, path, value.op === 'set' || value.op === 'add' ? 'write' : 'read', true, out);
  }
  if (field?.kind === 'map' && field.keyCollection) {
    for (const id of keysOf(asObject(value)))
      out.links.push({ path: [...path, id], collection: field.keyCollection, id, how: 'key' });
  }
  for (const [step, member] of isList(value) ? value.entries() : entriesOf(value)) {
    const inner = memberField(field, value, step);
    if (typeof member !== 'object' && inner?.kind !== 'reference') continue;
    const at = [...path, step];
    if (inner && isObject(member)) surveyRole(field?.role, member, at, out);
    survey(inner, member, at, out);
  }
}
