import { type ReactNode, useState } from 'react';
import { asObject, type JsonObject, own } from '../../src-shared/change/json';
import { decodeUpload } from '../../src-shared/data/api';
import { sectionOf } from '../../src-shared/data/collections';
import { nameOf, type RecordRef } from '../../src-shared/data/names';
import { createRecord, deleteRecords, duplicateRecord, freeId } from '../../src-shared/data/records';
import { exportSheet } from '../../src-shared/data/sheet/export';
import { importSheet } from '../../src-shared/data/sheet/import';
import { languagesOf, withWords, writingLanguage } from '../../src-shared/data/translations';
import { idRefusal, renameRecord, usesOf } from '../../src-shared/data/uses';
import { phrase } from '../../src-shared/project/language';
import { draftDocument } from '../project/documents';
import { currentT, useT } from '../project/preferences';
import { navigate, openRecord, recordRoute } from '../project/route';
import { useSession } from '../project/session';
import { call } from '../project/transport';
import { Dialog, showDialog } from '../ui/Dialog';
import { chooseFiles, download } from '../ui/files';
import { Notice } from '../ui/Notice';
import { toast, toastFailure } from '../ui/toast';
import { useWording } from './edit';
import { proposeChange } from './proposal';
import { UseList } from './UseList';

function schemas(): JsonObject {
  return useSession.getState().surroundings.schemas;
}

function languages(): readonly string[] {
  const { master, session } = useSession.getState();
  return languagesOf(master.data, session?.project?.languages ?? []);
}

/** Adds a record that has only this name, in the language of whoever typed it. */
export function withNamedRecord(
  data: JsonObject,
  record: RecordRef,
  name: string,
  fields: JsonObject = {},
): JsonObject {
  const all = languages();
  const text = name === '' ? undefined : withWords(undefined, writingLanguage(all, currentT().language), name, all);
  return createRecord(data, schemas(), record, { name: text, ...fields });
}

function IdField({
  id,
  problem,
  onChange,
}: {
  id: string;
  problem: string | undefined;
  onChange(id: string): void;
}): ReactNode {
  const t = useT();
  return (
    <>
      <label className="stack">
        <span className="muted">
          {t('Id, as the game’s code names it', 'Identifiant, tel que le code du jeu le nomme')}
        </span>
        <input
          className="input mono"
          spellCheck={false}
          aria-invalid={problem !== undefined}
          value={id}
          onChange={({ target }) => onChange(target.value)}
        />
      </label>
      {problem && <Notice tone="danger">{problem}</Notice>}
    </>
  );
}

function CreateDialog({
  collection,
  fields,
  onClose,
}: {
  collection: string;
  fields: JsonObject;
  onClose(): void;
}): ReactNode {
  const { data, t } = useWording();
  const [name, setName] = useState('');
  const [typedId, setTypedId] = useState<string>();
  const id = typedId ?? (name.trim() === '' ? '' : freeId(data, collection, name));
  const refusal = id === '' ? undefined : idRefusal(data, { collection, id });
  const kind = t(sectionOf(collection)?.one ?? phrase('Record', 'Fiche'));
  const run = (): void => {
    onClose();
    if (draftDocument.edit((draft) => withNamedRecord(draft, { collection, id }, name.trim(), fields)))
      openRecord(collection, id);
  };
  return (
    <Dialog
      title={t(`New ${kind.toLowerCase()}`, `Créer : ${kind.toLowerCase()}`)}
      onClose={onClose}
      submit={{ label: t('Create', 'Créer'), disabled: id === '' || refusal !== undefined, run }}
    >
      <label className="stack">
        <span className="muted">{t('Name', 'Nom')}</span>
        <input className="input" value={name} onChange={({ target }) => setName(target.value)} />
      </label>
      <IdField id={id} problem={refusal && t(refusal.words)} onChange={setTypedId} />
    </Dialog>
  );
}

export function askToCreate(collection: string, fields: JsonObject = {}): void {
  showDialog((close) => <CreateDialog collection={collection} fields={fields} onClose={close} />);
}

function RenameDialog({ record, onClose }: { record: RecordRef; onClose(): void }): ReactNode {
  const { data, t } = useWording();
  const [id, setId] = useState(record.id);
  const refusal = id === record.id ? undefined : idRefusal(data, { ...record, id });
  const uses = usesOf(data, schemas(), record);
  const run = (): void => {
    onClose();
    if (draftDocument.edit((draft) => renameRecord(draft, schemas(), record, id)))
      navigate(recordRoute(record.collection, id), { replace: true });
  };
  return (
    <Dialog
      title={t('Rename the id', 'Renommer l’identifiant')}
      onClose={onClose}
      submit={{ label: t('Rename', 'Renommer'), disabled: id === record.id || refusal !== undefined, run }}
    >
      <IdField id={id} problem={refusal && t(refusal.words)} onChange={setId} />
      <h3>
        {t.count(
          uses.length,
          ['use will be rewritten', 'uses will be rewritten'],
          ['emploi sera réécrit', 'emplois seront réécrits'],
        )}
      </h3>
      <UseList uses={uses} onOpen={onClose} />
      <p className="muted small">
        {t(
          'The game’s own code and players’ saves are not rewritten.',
          'Le code du jeu et les sauvegardes des joueurs ne sont pas réécrits.',
        )}
      </p>
    </Dialog>
  );
}

export function askToRename(record: RecordRef): void {
  showDialog((close) => <RenameDialog record={record} onClose={close} />);
}

function DeleteDialog({
  collection,
  ids,
  onClose,
}: {
  collection: string;
  ids: readonly string[];
  onClose(): void;
}): ReactNode {
  const { data, t } = useWording();
  const after = deleteRecords(data, collection, ids);
  const uses = ids.flatMap((id) => usesOf(after, schemas(), { collection, id }));
  const what =
    ids.length === 1
      ? nameOf(data, collection, ids[0] ?? '', t.language)
      : t.count(ids.length, ['record', 'records'], ['fiche', 'fiches']);
  const run = (): void => {
    onClose();
    if (draftDocument.edit(() => after)) navigate(recordRoute(collection), { replace: true });
  };
  return (
    <Dialog
      title={t(`Delete ${what}?`, `Supprimer ${what} ?`)}
      onClose={onClose}
      submit={{ label: t('Delete', 'Supprimer'), danger: true, run }}
    >
      {uses.length === 0 ? (
        <p>
          {t(
            'Nothing in the data uses it. You can undo this.',
            'Rien ne l’emploie dans les données. Vous pourrez annuler.',
          )}
        </p>
      ) : (
        <Notice tone="warning">
          {t.count(
            uses.length,
            ['place would break', 'places would break'],
            ['endroit serait cassé', 'endroits seraient cassés'],
          )}
          {t(', and block publishing until mended.', ', ce qui bloque la publication jusqu’à correction.')}
        </Notice>
      )}
      <UseList uses={uses} onOpen={onClose} />
    </Dialog>
  );
}

export function askToDelete(collection: string, ids: readonly string[]): void {
  showDialog((close) => <DeleteDialog collection={collection} ids={ids} onClose={close} />);
}

export function duplicate(collection: string, ids: readonly string[]): void {
  let copyId: string | undefined;
  draftDocument.edit((draft) =>
    ids.reduce((data, id) => {
      copyId = freeId(data, collection, `${id}_copy`);
      return duplicateRecord(data, { collection, id }, copyId, currentT()(' (copy)', ' (copie)'));
    }, draft),
  );
  openRecord(collection, copyId);
}

export function copyLink(): void {
  navigator.clipboard
    .writeText(location.href)
    .then(() => toast(currentT()('The link is copied.', 'Le lien est copié.')), toastFailure);
}

export function exportCsv(collection: string): void {
  download(`${collection}.csv`, exportSheet(asObject(own(draftDocument.value, collection))), 'text/csv');
}

export async function importCsv(collection: string): Promise<void> {
  const t = currentT();
  const [file] = await chooseFiles('.csv,.tsv,.txt');
  const text = file && (await call(decodeUpload, {}, file).catch(toastFailure));
  if (!file || text === undefined) return;
  await proposeChange({
    title: t(`Import ${file.name}`, `Importer ${file.name}`),
    verb: t('Import into the draft', 'Importer dans le brouillon'),
    allowErrors: true,
    change: (draft) =>
      importSheet(draft, schemas(), { text, file: file.name, collection, languages: languages() }).data,
  });
}
