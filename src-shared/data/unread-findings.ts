import { asObject, type Json } from '../change/json';
import type { Path } from '../change/path';
import { type Finding, finding } from './finding';
import type { Format } from './format';
import { type UnreadPart, unreadParts } from './schema-marks';

export function needsNewerSchema(path: Path, { version }: Format, since: number): Finding {
  return finding(
    'needs_newer_schema',
    path,
    `"${path.at(-1)}" means nothing to Hatchery in schema ${version}. It would once the project is upgraded to ${since}.`,
    `« ${path.at(-1)} » n’a pas de sens pour Hatchery au schéma ${version}. Il en prendrait un après la mise à niveau vers le ${since}.`,
  );
}

export function unreadInWorld(path: Path, name: string, { world }: Format): Finding {
  const words = {
    map: [`A map does not read "${name}".`, `Une carte ne lit pas « ${name} ».`],
    open: [`An open world does not read "${name}".`, `Un monde ouvert ne lit pas « ${name} ».`],
    dungeon: [
      `A dungeon does not read "${name}": this world has no starting room, and is not open.`,
      `Un donjon ne lit pas « ${name} » : ce monde n’a pas de salle de départ, et n’est pas ouvert.`,
    ],
  } as const;
  return finding('unread_field', path, words[world][0], words[world][1]);
}

function findingOf({ path: inside, value, cause, kind, since }: UnreadPart, record: Path, format: Format): Finding {
  const path = [...record, ...inside];
  const name = String(kind === 'step' ? asObject(value).type : kind === 'word' ? value : path.at(-1));
  const { version } = format;
  if (cause === 'world') return unreadInWorld(path, name, format);
  if (kind === 'field') return needsNewerSchema(path, format, since);
  return finding(
    'invalid_value',
    kind === 'step' ? [...path, 'type'] : path,
    `Schema ${version} has no "${name}" ${kind === 'step' ? 'step' : 'type'}. Upgrade the project to ${since} to use it.`,
    `Le schéma ${version} n’a pas ${kind === 'step' ? 'd’étape' : 'de type'} « ${name} ». Passez le projet au ${since} pour l’employer.`,
  );
}

/** A finding for each part of a record that belongs to a later schema, or to the other kind of world. */
export function unreadFindings(name: string, record: Json, path: Path, format: Format): Finding[] {
  return unreadParts(name, record, format).map((part) => findingOf(part, path, format));
}
