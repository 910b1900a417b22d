import type { ReactNode } from 'react';
import { asList } from '../../../src-shared/change/json';
import { isCollectionName } from '../../../src-shared/data/collections';
import { collectionNames } from '../../../src-shared/data/record-fields';
import { sectionName } from '../../../src-shared/data/words';
import type { EditorProps } from '../../project/features';
import { Checkbox } from '../../ui/inputs';
import { setDraftList, useWording } from '../edit';

/** `world.inventory`: a tick for each of the team's own collections. */
export function InventoryEditor({ path, value, label }: EditorProps): ReactNode {
  const wording = useWording();
  const { data, schemas, t } = wording;
  const listed = asList(value);
  const names = collectionNames(data, schemas).filter((name) => !isCollectionName(name) || listed.includes(name));
  return (
    <fieldset className="stack" aria-label={label}>
      {names.map((name) => (
        <Checkbox
          key={name}
          checked={listed.includes(name)}
          onChange={(isOn) => setDraftList(path, isOn ? [...listed, name] : listed.filter((other) => other !== name))}
        >
          {sectionName(wording, name)}
        </Checkbox>
      ))}
      {names.length === 0 && (
        <p className="muted">
          {t(
            'Make a collection of your own first, such as Items.',
            'Créez d’abord une collection à vous, par exemple Objets.',
          )}
        </p>
      )}
    </fieldset>
  );
}
