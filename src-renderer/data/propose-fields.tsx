import type { ReactNode } from 'react';
import { equal, type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { dotted } from '../../src-shared/change/path';
import { type Definition, defineFields, type Migration } from '../../src-shared/data/define-fields';
import { withoutSchemas } from '../../src-shared/data/draft/schemas';
import { isError } from '../../src-shared/data/finding';
import { isRenamed } from '../../src-shared/data/team-fields';
import { placeWords } from '../../src-shared/data/words';
import { draftDocument } from '../project/documents';
import { currentT } from '../project/preferences';
import { publishedSchemas } from '../project/session';
import { Notice } from '../ui/Notice';
import { useWording } from './edit';
import { findingsOf } from './findings';
import { askAboutNumbers } from './NumberQuestion';
import { proposeChange } from './proposal';

const MOST_LISTED = 200;

function Misfits({ misfits }: Pick<Migration, 'misfits'>): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const more = misfits.length - MOST_LISTED;
  return (
    misfits.length > 0 && (
      <Notice tone="warning">
        {t('These do not fit, and will be cleared:', 'Ces valeurs ne conviennent pas et seront effacées :')}
        <ul>
          {misfits.slice(0, MOST_LISTED).map(({ path, value }) => (
            <li key={dotted(path)}>
              {placeWords(wording, path).slice(1).join(' › ')} <code>{stringifyJson(value)}</code>
            </li>
          ))}
          {more > 0 && <li>{t(`and ${more} more`, `et ${more} de plus`)}</li>}
        </ul>
      </Notice>
    )
  );
}

/** Puts a definition in the draft as one undo step, after a preview if it changes values or brings errors. False if the author declines. */
export async function proposeFields(definition: Definition): Promise<boolean> {
  const t = currentT();
  const { doubts } = defineFields(draftDocument.value, publishedSchemas(), definition);
  const reading = doubts.length > 0 ? await askAboutNumbers(doubts) : undefined;
  if (doubts.length > 0 && !reading) return false;
  const migrate = (data: JsonObject): Migration => defineFields(data, publishedSchemas(), { ...definition, reading });
  const [before, after] = [draftDocument.value, migrate(draftDocument.value).data];
  const errorsIn = (data: JsonObject): number => findingsOf(data).filter(isError).length;
  if (equal(withoutSchemas(before), withoutSchemas(after)) && errorsIn(after) <= errorsIn(before))
    return draftDocument.edit(() => after);
  const renames = definition.fields
    .filter(isRenamed)
    .map(({ from, key }) => `${from} → ${key}`)
    .join(', ');
  return proposeChange({
    title: t('Convert the values', 'Convertir les valeurs'),
    verb: t('Convert', 'Convertir'),
    allowErrors: true,
    intro: renames !== '' && (
      <Notice>
        {t(
          `Once published, the game’s code must read the new keys: ${renames}.`,
          `Après publication, le code du jeu devra lire les nouvelles clés : ${renames}.`,
        )}
      </Notice>
    ),
    outlook: (_after, draft) => <Misfits misfits={migrate(draft).misfits} />,
    change: (draft) => migrate(draft).data,
  });
}
