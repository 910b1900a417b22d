import {
  asList,
  asObject,
  entriesOf,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  own,
  withKey,
} from '../change/json';
import { dotted, type Path } from '../change/path';
import { COLLECTION_NAMES } from '../data/collections';
import { type Finding, isError } from '../data/finding';
import { type Format, formatOf, LATEST_SCHEMA } from '../data/format';
import type { ProjectContext } from '../data/project-context';
import { unreadParts } from '../data/schema-marks';
import { scriptNodes } from '../data/steps';
import { fillText } from '../data/text-values';
import { validate } from './validate';

/** What moving a game to the latest schema would do. */
export interface UpgradePreview {
  readonly upgraded: JsonObject;
  /** The fields that mean nothing today and would gain a meaning. With none, the game plays as before. */
  readonly gaining: readonly Path[];
  /** The errors that it would have, and has not today. */
  readonly newErrors: readonly Finding[];
}

/** The texts in which a brace would start to show a value. */
function textsGaining(data: JsonObject, format: Format): Path[] {
  const changes = (text: Json | undefined): boolean =>
    typeof text === 'string'
      ? fillText(text, format, () => 0) !== text
      : isObject(text) && entriesOf(text).some(([, words]) => changes(words));
  const lines = entriesOf(asObject(data.story_scenes)).flatMap(([id, scene]) =>
    scriptNodes(asObject(scene).steps, ['story_scenes', id, 'steps']),
  );
  const entries = entriesOf(asObject(data.quests)).flatMap(([id, quest]) =>
    asList(asObject(quest).stages).map((stage, index) => ({
      value: asObject(stage),
      path: ['quests', id, 'stages', index],
    })),
  );
  return [...lines, ...entries].filter(({ value }) => changes(value.text)).map(({ path }) => [...path, 'text']);
}

/** Undefined where the game is already in the latest schema. Only `schema_version` changes. */
export function previewUpgrade(data: JsonObject, projectContext: ProjectContext): UpgradePreview | undefined {
  const format = formatOf(data);
  if (format.version === LATEST_SCHEMA) return undefined;
  const upgraded = withKey(data, 'schema_version', LATEST_SCHEMA, 0);
  const inRecords = COLLECTION_NAMES.flatMap((name) =>
    entriesOf(asObject(own(data, name))).flatMap(([id, record]) =>
      unreadParts(name, record, format).map(({ path }) => [name, id, ...path]),
    ),
  );
  const inWorld = keysOf(asObject(data.world)).filter((key) => key === 'start' || key === 'inventory');
  const placeOf = ({ code, path }: Finding): string => `${code} ${dotted(path)}`;
  const known = new Set(validate(data, projectContext).filter(isError).map(placeOf));
  return {
    upgraded,
    gaining: [...inWorld.map((key) => ['world', key]), ...inRecords, ...textsGaining(data, formatOf(upgraded))],
    newErrors: validate(upgraded, projectContext).filter((found) => isError(found) && !known.has(placeOf(found))),
  };
}
