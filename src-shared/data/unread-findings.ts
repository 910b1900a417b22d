import { asObject, type Json } from '../change/json';
import type { Path } from '../change/path';
import { type Finding, finding } from './finding';
import type { Format } from './format';
import { type UnreadPart, unreadParts } from './schema-marks';

export function needsNewerSchema(path: Path): Finding {
  return finding(
    'needs_newer_schema',
    path,
    `"${path.at(-1)}" means nothing to Hatchery in schema 92. It would once the project is upgraded to 93.`,
    `« ${path.at(-1)} » n’a pas de sens pour Hatchery au schéma 92. Il en prendrait un après la mise à niveau vers le 93.`,
  );
}

export function unreadInWorld(path: Path, name: string, { world }: Format): Finding {
  return world === 'map'
    ? finding('unread_field', path, `A map does not read "${name}".`, `Une carte ne lit pas « ${name} ».`)
    : finding(
        'unread_field',
        path,
        `Only a map reads "${name}", and this world has no starting room.`,
        `Seule une carte lit « ${name} », et ce monde n’a pas de salle de départ.`,
      );
}

function findingOf({ path: inside, value, cause, isStep }: UnreadPart, record: Path, format: Format): Finding {
  const path = [...record, ...inside];
  const name = String(isStep ? asObject(value).type : path.at(-1));
  if (cause === 'world') return unreadInWorld(path, name, format);
  if (!isStep) return needsNewerSchema(path);
  return finding(
    'invalid_value',
    [...path, 'type'],
    `Schema 92 has no "${name}" step. Upgrade the project to 93 to use it.`,
    `Le schéma 92 n’a pas d’étape « ${name} ». Passez le projet au 93 pour l’employer.`,
  );
}

/** A finding for each part of a record that belongs to a later schema, or to the other kind of world. */
export function unreadFindings(name: string, record: Json, path: Path, format: Format): Finding[] {
  return unreadParts(name, record, format).map((part) => findingOf(part, path, format));
}
