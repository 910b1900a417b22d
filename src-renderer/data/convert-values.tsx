import type { ReactNode } from 'react';
import { equal, type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { dotted } from '../../src-shared/change/path';
import { type Conversion, convertFields } from '../../src-shared/data/convert-field';
import { placeWords } from '../../src-shared/data/words';
import { draftDocument } from '../project/documents';
import { currentT } from '../project/preferences';
import { Notice } from '../ui/Notice';
import { useWording } from './edit';
import { proposeChange } from './proposal';

function Misfits({ misfits }: Pick<Conversion, 'misfits'>): ReactNode {
  const wording = useWording();
  return (
    <Notice tone="warning">
      {wording.t(
        'These do not fit the new type, and will be cleared:',
        'Ceci ne convient pas au nouveau type, et sera effacé :',
      )}
      <ul>
        {misfits.map(({ path, value }) => (
          <li key={dotted(path)}>
            {placeWords(wording, path).slice(1).join(' › ')} <code>{stringifyJson(value)}</code>
          </li>
        ))}
      </ul>
    </Notice>
  );
}

/** Offers to convert the draft's values of fields whose type changes. False if the author declines. */
export async function convertValues(
  collection: string,
  schemas: JsonObject,
  keys: readonly string[],
): Promise<boolean> {
  const t = currentT();
  const convert = (data: JsonObject): Conversion => convertFields(data, schemas, collection, keys);
  const { data, misfits } = convert(draftDocument.value);
  return (
    equal(data, draftDocument.value) ||
    proposeChange({
      title: t('Convert the values', 'Convertir les valeurs'),
      verb: t('Convert', 'Convertir'),
      schemas,
      allowErrors: true,
      intro: misfits.length > 0 && <Misfits misfits={misfits} />,
      change: (draft) => convert(draft).data,
    })
  );
}
