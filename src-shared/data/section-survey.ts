import {
  asList,
  asObject,
  entriesOf,
  isList,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  own,
  stringifyJson,
  withKey,
} from '../change/json';
import { byName, memoize, memoizeByRecords } from '../change/memo';
import type { Path } from '../change/path';
import { isCollectionName, sectionOf } from './collections';
import { conform } from './conform';
import { faultWords } from './fault-words';
import { type Finding, finding } from './finding';
import { type Survey, survey } from './links';
import { isValidId } from './names';
import { RECORD_RULES } from './record-rules';
import { isCollection, recordField, teamChecker } from './surroundings';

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

/** All that the checks across records need to know of one top-level key. */
export interface SectionSurvey extends Survey {
  readonly name: string;
  readonly ids: ReadonlySet<string>;
  /** The facts that the game sets, and the weapons owned from the start. */
  readonly writtenByGame: ReadonlySet<string>;
  readonly withLines: readonly string[];
}

function isWrittenByGame(record: Json): boolean {
  return asObject(record).set_by_game === true || asObject(record).starting === true;
}

function hasLines(record: Json): boolean {
  return asList(asObject(record).dialogues).length > 0;
}

function sectionSurvey(name: string, records: JsonObject, parts: readonly Survey[]): SectionSurvey {
  const idsWhere = (test: (record: Json) => boolean): string[] =>
    keysOf(records).filter((id) => test(records[id] ?? null));
  return {
    name,
    ids: new Set(keysOf(records)),
    writtenByGame: new Set(name === 'facts' || name === 'weapons' ? idsWhere(isWrittenByGame) : []),
    withLines: name === 'characters' ? idsWhere(hasLines) : [],
    links: parts.flatMap(({ links }) => links),
    sounds: parts.flatMap(({ sounds }) => sounds),
    findings: parts.flatMap(({ findings }) => findings),
  };
}

/** After an edit one record is walked again, and a section whose links and findings stand keeps the very same survey. */
function sectionSurveyor(name: string, schemas: JsonObject): (value: Json) => SectionSurvey {
  const known = new WeakMap<object, { id: string; survey: Survey }>();
  const ofRecord = (id: string, record: Json): Survey => {
    const earlier = isObject(record) ? known.get(record) : undefined;
    if (earlier?.id === id) return earlier.survey;
    const made = surveyRecord(name, record, [name, id], schemas);
    if (isObject(record)) known.set(record, { id, survey: made });
    return made;
  };
  const gist = (id: string, record: Json): string =>
    stringifyJson([ofRecord(id, record), isWrittenByGame(record), hasLines(record)]);
  const ofRecords = memoizeByRecords(
    (records) =>
      sectionSurvey(
        name,
        records,
        entriesOf(records).map(([id, record]) => ofRecord(id, record)),
      ),
    (id, before, after) => gist(id, before) !== gist(id, after),
  );
  let other: { value: Json; survey: SectionSurvey } | undefined;
  return (value) => {
    const holdsRecords = isCollection(name, value, schemas);
    if (holdsRecords && (isObject(value) || (isList(value) && value.length === 0))) return ofRecords(asObject(value));
    if (other?.value === value) return other.survey;
    const part = holdsRecords
      ? { links: [], sounds: [], findings: [notACollection(name, value)] }
      : surveyRecord(name, value, [name], schemas);
    other = { value, survey: sectionSurvey(name, asObject(value), [part]) };
    return other.survey;
  };
}

const surveyors = memoize((schemas: JsonObject) => byName((name) => sectionSurveyor(name, schemas)));

/** The links, sound settings and local findings of each top-level key, in file order. */
export function surveySections(data: JsonObject, schemas: JsonObject): SectionSurvey[] {
  return entriesOf(data).map(([name, value]) => surveyors(schemas)(name)(value));
}
