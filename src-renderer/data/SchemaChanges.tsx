import type { ReactNode } from 'react';
import { equal, own } from '../../src-shared/change/json';
import { isNameTaken } from '../../src-shared/data/record-fields';
import { fieldsInUse, TYPE_NAMES } from '../../src-shared/data/team-fields';
import { sectionName, type Wording } from '../../src-shared/data/words';

/** By key, each field of a collection, as `Moored at: Reference (Rooms)`. */
function fieldLines(wording: Wording, name: string): Map<string, string> {
  const { data, schemas, t } = wording;
  const fields = isNameTaken(data, schemas, name) ? fieldsInUse(wording, name) : [];
  return new Map(
    fields.map(({ key, label, type, isList, choices, collection }) => {
      const detail = collection ? sectionName(wording, collection) : choices.join(', ');
      const list = isList ? t(', a list', ', une liste') : '';
      return [key, `${label}${t(': ', ' : ')}${t(TYPE_NAMES[type])}${detail && ` (${detail})`}${list}`];
    }),
  );
}

/** The fields that a collection's schema gains, loses or defines otherwise. */
export function SchemaChanges({ name, was, now }: { name: string; was: Wording; now: Wording }): ReactNode {
  const { t } = now;
  const [before, after] = [fieldLines(was, name), fieldLines(now, name)];
  const keys = [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));
  if (keys.length === 0)
    return equal(own(was.schemas, name), own(now.schemas, name))
      ? t('The same as the published ones.', 'Identiques à ceux qui sont publiés.')
      : t(
          'The schema changes, but no field’s name or type.',
          'Le schéma change, mais ni le nom ni le type d’un champ.',
        );
  return keys.map((key) => (
    <div key={key} className="difference-field">
      {before.has(key) && <del>{before.get(key)}</del>}
      {before.has(key) && after.has(key) && ' → '}
      {after.has(key) && <ins>{after.get(key)}</ins>} <code className="muted">{key}</code>
    </div>
  ));
}
