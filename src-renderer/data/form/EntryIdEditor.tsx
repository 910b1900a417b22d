import { Plus, TextCursorInput } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Path } from '../../../src-shared/change/path';
import { entryIdRefusal, freeEntryId, renameEntry } from '../../../src-shared/data/journal-ids';
import { draftDocument } from '../../project/documents';
import type { EditorProps } from '../../project/features';
import { useT } from '../../project/preferences';
import { Button, IconButton } from '../../ui/Button';
import { Dialog, showDialog } from '../../ui/Dialog';
import { setDraftValue, useWording } from '../edit';
import { IdField } from '../record-dialogs';

/** `path` is that of the id. With an empty `entry`, there is nothing to rename yet. */
function RenameDialog({ path, entry, onClose }: { path: Path; entry: string; onClose(): void }): ReactNode {
  const { data, schemas, t } = useWording();
  const [id, setId] = useState(entry);
  const owner = { collection: String(path[0]), id: String(path[1]) };
  const refusal = id === entry ? undefined : entryIdRefusal(data, owner, id);
  const run = (): void => {
    onClose();
    if (entry === '') setDraftValue(path, id);
    else draftDocument.edit((draft) => renameEntry(draft, schemas, owner.id, entry, id, owner.collection));
  };
  const renaming =
    owner.collection === 'quests'
      ? t('Rename the journal entry', 'Renommer l’entrée du journal')
      : t('Rename the case', 'Renommer le cas');
  const label = entry === '' ? t('Give it an id', 'Lui donner un identifiant') : t('Rename', 'Renommer');
  return (
    <Dialog
      title={entry === '' ? label : renaming}
      onClose={onClose}
      submit={{ label, disabled: id === entry || refusal !== undefined, run }}
    >
      <IdField id={id} problem={refusal && t(refusal)} onChange={setId} />
      {entry !== '' && (
        <p className="muted small">
          {t(
            'The conditions, effects and texts that name it follow.',
            'Les conditions, effets et textes qui l’emploient suivent.',
          )}
        </p>
      )}
    </Dialog>
  );
}

/** The id of a journal entry, or of a case of an enum. It is renamed in one step, since rules hold it. */
export function EntryIdEditor({ path, value }: EditorProps): ReactNode {
  const t = useT();
  const entry = typeof value === 'string' ? value : '';
  const ask = (): void => showDialog((close) => <RenameDialog path={path} entry={entry} onClose={close} />);
  if (entry === '') {
    // Scripts spell a case by its id, so no made-up one would do.
    const give =
      path[0] === 'quests' ? () => setDraftValue(path, freeEntryId(draftDocument.value, String(path[1]))) : ask;
    return (
      <Button kind="quiet" icon={Plus} onClick={give}>
        {t('Give it an id', 'Lui donner un identifiant')}
      </Button>
    );
  }
  return (
    <div className="row">
      <code>{entry}</code>
      <IconButton icon={TextCursorInput} label={t(`Rename ${entry}`, `Renommer ${entry}`)} onClick={ask} />
    </div>
  );
}
