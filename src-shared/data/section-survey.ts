import {
  asList,
  asObject,
  entriesOf,
  isList,
  isObject,
  type Json,
  type JsonObject,
  own,
  withKey,
} from '../change/json';
import { memoize } from '../change/memo';
import type { Path } from '../change/path';
import { isCollectionName, sectionOf } from './collections';
import { conform } from './conform';
import { faultWords } from './fault-words';
import { type Finding, finding } from './finding';
import { type Survey, survey } from './links';
import { isValidId } from './names';
import { RECORD_RULES } from './record-rules';
import { isCollection, recordField, teamChecker } from './surroundings';

interface Remembered {
  readonly section: string;
  readonly id: string | undefined;
  readonly survey: Survey;
}

/** Surveys by the identity of what was surveyed: after an edit, one record is walked again. */
const memories = memoize((_schemas: JsonObject) => new WeakMap<object, Remembered>());

function remembered(
  schemas: JsonObject,
  value: Json,
  section: string,
  id: string | undefined,
  make: () => Survey,
): Survey {
  if (typeof value !== 'object' || value === null) return make();
  const known = memories(schemas).get(value);
  if (known?.section === section && known.id === id) return known.survey;
  const made = make();
  memories(schemas).set(value, { section, id, survey: made });
  return made;
}

function schemaFindings(name: string, record: Json, path: Path, schemas: JsonObject): Finding[] {
  const [section, teams] = [sectionOf(name), own(schemas, name)];
  const faults = section ? [...conform(section.schema, record).faults] : [];
  if (isObject(teams)) {
    // A schema written for a list of records asks for the `id` that is their key here.
    const withId = isObject(record) && record.id === undefined ? withKey(record, 'id', String(path[1])) : record;
    faults.push(
      ...conform(teamChecker(teams), withId).faults.filter(({ issue }) => issue.code !== 'unrecognized_keys'),
    );
  }
  return faults.map((fault) => ({
    level: 'error',
    code: 'invalid_value',
    path: [...path, ...fault.path],
    words: faultWords(fault),
  }));
}

function surveyRecord(name: string, record: Json, path: Path, schemas: JsonObject): Survey {
  const out: Survey = { links: [], sounds: [], findings: schemaFindings(name, record, path, schemas) };
  survey(recordField(name, schemas), record, path, out);
  for (const found of RECORD_RULES.get(name)?.(asObject(record), path) ?? []) out.findings.push(found);
  const id = path[1];
  if (typeof id === 'string' && !isValidId(id) && (isCollectionName(name) || own(schemas, name))) {
    out.findings.push(
      finding(
        'invalid_value',
        path,
        `The id "${id}" may hold only a-z, 0-9 and _.`,
        `L’identifiant « ${id} » ne peut contenir que a-z, 0-9 et _.`,
      ),
    );
  }
  return out;
}

function notACollection(name: string, value: Json): Finding {
  const ids = asList(value).map((item) => asObject(item).id);
  const index = ids.findIndex((id, i) => typeof id !== 'string' || ids.indexOf(id) < i);
  if (index < 0)
    return finding(
      'invalid_value',
      [name],
      'Expected records, keyed by id.',
      'Attendu : des fiches, rangées par identifiant.',
    );
  return finding(
    'invalid_value',
    [name, index],
    'Each record of a list needs an "id" of its own.',
    'Chaque fiche d’une liste doit avoir son propre « id ».',
  );
}

function surveyCollection(name: string, value: Json, schemas: JsonObject): Survey {
  const out: Survey = { links: [], sounds: [], findings: [] };
  if (!isObject(value) && !(isList(value) && value.length === 0)) out.findings.push(notACollection(name, value));
  for (const [id, record] of entriesOf(asObject(value))) {
    const part = remembered(schemas, record, name, id, () => surveyRecord(name, record, [name, id], schemas));
    for (const link of part.links) out.links.push(link);
    for (const sound of part.sounds) out.sounds.push(sound);
    for (const found of part.findings) out.findings.push(found);
  }
  return out;
}

/** The links, sound settings and local findings of each top-level key, in file order. */
export function surveySections(data: JsonObject, schemas: JsonObject): Survey[] {
  return entriesOf(data).map(([name, value]) =>
    remembered(schemas, value, name, undefined, () =>
      isCollection(name, value, schemas)
        ? surveyCollection(name, value, schemas)
        : surveyRecord(name, value, [name], schemas),
    ),
  );
}
