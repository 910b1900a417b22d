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
import { type Path, startsWith } from '../change/path';
import { isBookkeeping, sectionOf } from './collections';
import { conform } from './conform';
import { faultWords } from './fault-words';
import { fieldFromJsonSchema, fieldFromZod, fieldInSchema, memberField } from './fields';
import { type Finding, finding, isError } from './finding';
import { type Format, formatOf } from './format';
import { type InnerNames, idFindings, innerNames } from './inner-names';
import { type Link, type Survey, survey } from './links';
import { isCollection, isScripted, ownSchemaOf, recordField, teamChecker } from './record-fields';
import { RECORD_RULES } from './record-rules';
import { playedPart, recordInSchema } from './schema-marks';
import { scriptFindings } from './script-findings';
import { unreadFindings } from './unread-findings';

const fieldOfScript = memoize(fieldFromJsonSchema);

function schemaFindings(name: string, record: Json, path: Path, schemas: JsonObject, format: Format): Finding[] {
  const [ours, teams] = [ownSchemaOf(name, format), own(schemas, name)];
  const faults = ours ? [...conform(ours, recordInSchema(name, record, format)).faults] : [];
  const script = isScripted(teams) ? scriptFindings(fieldOfScript(asObject(teams)), record, path) : undefined;
  if (isObject(teams) && !script) {
    // A schema written for a list of records asks for the `id` that is their key here.
    const withId = isObject(record) && record.id === undefined ? withKey(record, 'id', String(path[1])) : record;
    faults.push(
      ...conform(teamChecker(teams), withId).faults.filter(({ issue }) => issue.code !== 'unrecognized_keys'),
    );
  }
  const found = faults.map(
    (fault): Finding => ({
      level: 'error',
      code: 'invalid_value',
      path: [...path, ...fault.path],
      words: faultWords(fault),
    }),
  );
  return script ? [...found, ...script] : found;
}

type RecordSurvey = Survey & InnerNames;

function surveyRecord(name: string, record: Json, path: Path, schemas: JsonObject, format: Format): RecordSurvey {
  const read = asObject(recordInSchema(name, record, format));
  const unread = unreadFindings(name, record, path, format);
  const findings = schemaFindings(name, record, path, schemas, format)
    .filter(({ path: at }) => !unread.some((found) => isError(found) && startsWith(at, found.path)))
    .concat(unread);
  const { declared, jumps } = innerNames(name, read, path, format, findings);
  const out: RecordSurvey = { links: [], sounds: [], resources: [], findings, declared, jumps };
  survey(recordField(name, schemas, format), record, path, out, format);
  for (const found of RECORD_RULES.get(name)?.(read, path) ?? []) findings.push(found);
  const id = path[1];
  if (typeof id === 'string' && (ownSchemaOf(name, format) || own(schemas, name)))
    findings.push(...idFindings(id, path, format));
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
    'Chaque fiche d’une liste doit avoir son propre « id ».',
  );
}

/** All that the checks across records need to know of one top-level key. */
export interface SectionSurvey extends RecordSurvey {
  readonly name: string;
  readonly ids: ReadonlySet<string>;
  /** The addresses named where play does not look: in a team's own fields, or in a text. */
  readonly linksOutsidePlay: readonly Link[];
}

function sectionSurvey(
  name: string,
  records: JsonObject,
  parts: readonly RecordSurvey[],
  format: Format,
): SectionSurvey {
  // `flatMap` takes several times as long on a large section.
  const all = <T>(listOf: (part: RecordSurvey) => readonly T[]): T[] => {
    const items: T[] = [];
    for (const part of parts) for (const item of listOf(part)) items.push(item);
    return items;
  };
  const links = all((part) => part.links);
  const section = sectionOf(name, format);
  const ours = section && fieldInSchema(fieldFromZod(section.schema), format);
  const isOutsidePlay = ({ address, guessed, how, path }: Link): boolean =>
    address !== undefined && (guessed || how === 'text' || !memberField(ours, undefined, path[2] ?? '')?.played);
  return {
    name,
    linksOutsidePlay: links.filter(isOutsidePlay),
    ids: new Set(keysOf(records)),
    links,
    sounds: all(({ sounds }) => sounds),
    resources: all(({ resources }) => resources),
    findings: all(({ findings }) => findings),
    declared: all(({ declared }) => declared),
    jumps: all(({ jumps }) => jumps),
  };
}

/** After an edit one record is walked again, and a section whose links, findings and played fields stand keeps the very same survey. */
function sectionSurveyor(name: string, schemas: JsonObject, format: Format): (value: Json) => SectionSurvey {
  const known = new WeakMap<object, { id: string; survey: RecordSurvey }>();
  const ofRecord = (id: string, record: Json): RecordSurvey => {
    const earlier = isObject(record) ? known.get(record) : undefined;
    if (earlier?.id === id) return earlier.survey;
    const made = surveyRecord(name, record, [name, id], schemas, format);
    if (isObject(record)) known.set(record, { id, survey: made });
    return made;
  };
  const gist = (id: string, record: Json): string =>
    stringifyJson([ofRecord(id, record), playedPart(recordField(name, schemas, format), record)]);
  const ofRecords = memoizeByRecords(
    (records) =>
      sectionSurvey(
        name,
        records,
        entriesOf(records).map(([id, record]) => ofRecord(id, record)),
        format,
      ),
    (id, before, after) => gist(id, before) !== gist(id, after),
  );
  let other: { value: Json; survey: SectionSurvey } | undefined;
  return (value) => {
    const holdsRecords = isCollection(name, value, schemas, format);
    if (holdsRecords && (isObject(value) || (isList(value) && value.length === 0))) return ofRecords(asObject(value));
    if (other?.value === value) return other.survey;
    const part = holdsRecords
      ? { links: [], sounds: [], resources: [], declared: [], jumps: [], findings: [notACollection(name, value)] }
      : surveyRecord(name, value, [name], schemas, format);
    other = { value, survey: sectionSurvey(name, asObject(value), [part], format) };
    return other.survey;
  };
}

const surveyors = memoize((schemas: JsonObject) =>
  memoize((format: Format) => byName((name) => sectionSurveyor(name, schemas, format))),
);

/** The links, sound settings and local findings of each top-level key, in file order. */
export function surveySections(data: JsonObject, schemas: JsonObject): SectionSurvey[] {
  return entriesOf(data)
    .filter(([name]) => !isBookkeeping(name))
    .map(([name, value]) => surveyors(schemas)(formatOf(data))(name)(value));
}
