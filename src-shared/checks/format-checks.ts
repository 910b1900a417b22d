import { asObject, type JsonObject } from '../change/json';
import { sectionOf } from '../data/collections';
import { type Finding, finding } from '../data/finding';
import { BASE_SCHEMA, BRANCHING_SCHEMA, type Format } from '../data/format';
import type { SectionSurvey } from '../data/section-survey';
import { needsNewerSchema, unreadInWorld } from '../data/unread-findings';

export function checkVersion({ schema_version: version }: JsonObject): Finding[] {
  return version === undefined || Number.isInteger(version)
    ? []
    : [finding('invalid_value', ['schema_version'], 'Expected a whole number.', 'Attendu : un nombre entier.')];
}

/** Top-level keys that this schema or this world does not read. */
export function checkSections(data: JsonObject, surveys: readonly SectionSurvey[], format: Format): Finding[] {
  const { start, inventory } = asObject(data.world);
  if (format.version === BASE_SCHEMA)
    return start === undefined && inventory === undefined
      ? []
      : [needsNewerSchema(['world'], format, BRANCHING_SCHEMA)];
  return surveys
    .filter(({ name, ids }) => ids.size > 0 && (sectionOf(name)?.world ?? format.world) !== format.world)
    .map(({ name }) => unreadInWorld([name], name, format));
}
