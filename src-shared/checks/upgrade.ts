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
import { BASE_SCHEMA, BRANCHING_SCHEMA, type Format, formatOf, LATEST_SCHEMA } from '../data/format';
import type { ProjectContext } from '../data/project-context';
import { unreadParts } from '../data/schema-marks';
import { scriptNodes } from '../data/steps';
import { addressesShown } from '../data/text-values';
import { inLatestSchema, laterParts } from './latest-schema';
import { validate } from './validate';

/** What moving a game to the next schema would do. */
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
      ? text.includes('\\{') || addressesShown(text, format).length > 0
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

function gainingInBranches(data: JsonObject, upgraded: JsonObject): Path[] {
  const inRecords = COLLECTION_NAMES.flatMap((name) =>
    entriesOf(asObject(own(data, name))).flatMap(([id, record]) =>
      unreadParts(name, record, formatOf(data)).flatMap(({ path, since }) =>
        since < LATEST_SCHEMA ? [[name, id, ...path]] : [],
      ),
    ),
  );
  const inWorld = keysOf(asObject(data.world)).filter((key) => key === 'start' || key === 'inventory');
  return [...inWorld.map((key) => ['world', key]), ...inRecords, ...textsGaining(data, formatOf(upgraded))];
}

/** Schema 93 moves on by itself, so it only has to be asked where it has fields that would gain a meaning. */
export function canUpgrade(data: JsonObject): boolean {
  const { version } = formatOf(data);
  return version === BASE_SCHEMA || (version === BRANCHING_SCHEMA && laterParts(data).length > 0);
}

/** Undefined where there is nothing to upgrade. */
export function previewUpgrade(data: JsonObject, projectContext: ProjectContext): UpgradePreview | undefined {
  if (!canUpgrade(data)) return undefined;
  const isBase = formatOf(data).version === BASE_SCHEMA;
  const upgraded = isBase ? withKey(data, 'schema_version', BRANCHING_SCHEMA, 0) : inLatestSchema(data);
  const placeOf = ({ code, path }: Finding): string => `${code} ${dotted(path)}`;
  const known = new Set(validate(data, projectContext).filter(isError).map(placeOf));
  return {
    upgraded,
    gaining: isBase ? gainingInBranches(data, upgraded) : laterParts(data).map(({ path }) => path),
    newErrors: validate(upgraded, projectContext).filter((found) => isError(found) && !known.has(placeOf(found))),
  };
}
