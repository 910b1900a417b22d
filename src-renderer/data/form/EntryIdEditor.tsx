import { Plus, TextCursorInput } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { entryIdRefusal, freeEntryId, renameEntry } from '../../../src-shared/data/journal-ids';
import { draftDocument } from '../../project/documents';
import type { EditorProps } from '../../project/features';
import { useT } from '../../project/preferences';
import { Button, IconButton } from '../../ui/Button';
import { Dialog, showDialog } from '../../ui/Dialog';
import { setDraftValue, useWording } from '../edit';
import { IdField } from '../record-dialogs';

function RenameDialog({ quest, entry, onClose }: { quest: string; entry: string; onClose(): void }): ReactNode {
  const { data, schemas, t } = useWording();
  const [id, setId] = useState(entry);
  const refusal = id === entry ? undefined : entryIdRefusal(data, quest, id);
  const run = (): void => {
    onClose();
    draftDocument.edit((draft) => renameEntry(draft, schemas, quest, entry, id));
  };
  return (
    <Dialog
      title={t('Rename the journal entry', 'Renommer l’entrée du journal')}
      onClose={onClose}
      submit={{ label: t('Rename', 'Renommer'), disabled: id === entry || refusal !== undefined, run }}
    >
      <IdField id={id} problem={refusal && t(refusal)} onChange={setId} />
      <p className="muted small">
        {t(
          'The conditions, effects and texts that name it follow.',
          'Les conditions, effets et textes qui la nomment suivent.',
        )}
      </p>
    </Dialog>
  );
}

/** The id of a journal entry. It is renamed in one step, since addresses hold it. */
export function EntryIdEditor({ path, value }: EditorProps): ReactNode {
  const t = useT();
  const quest = String(path[1]);
  if (typeof value !== 'string') {
    return (
      <Button kind="quiet" icon={Plus} onClick={() => setDraftValue(path, freeEntryId(draftDocument.value, quest))}>
        {t('Give it an id', 'Lui donner un identifiant')}
      </Button>
    );
  }
  return (
    <div className="row">
      <code>{value}</code>
      <IconButton
        icon={TextCursorInput}
        label={t(`Rename ${value}`, `Renommer ${value}`)}
        onClick={() => showDialog((close) => <RenameDialog quest={quest} entry={value} onClose={close} />)}
      />
    </div>
  );
}
