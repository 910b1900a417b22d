import { Copy, Ellipsis, Link2, SearchX, TextCursorInput, Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { getAt } from '../../src-shared/change/path';
import type { Field } from '../../src-shared/data/fields';
import { nameOf, type RecordRef } from '../../src-shared/data/names';
import { usesOf } from '../../src-shared/data/uses';
import { GameUses } from '../godot/GameUses';
import { useMentions } from '../godot/levels';
import { type Action, useActions } from '../project/actions';
import { copyLink } from '../project/copy-link';
import { Outlet } from '../project/features';
import { useRecordKey } from '../project/record-moves';
import { openRecord } from '../project/route';
import { IconButton } from '../ui/Button';
import { Menu } from '../ui/Menu';
import { Empty } from '../ui/Notice';
import { useCanEdit, useWording } from './edit';
import { Form } from './form/FieldEditor';
import { duplicate } from './record-actions';
import { askToDelete, askToRename } from './record-dialogs';
import { PutInRoom } from './rooms/PutInRoom';
import { UseList } from './UseList';

interface RecordPanelProps extends RecordRef {
  readonly fields: ReadonlyMap<string, Field>;
  /** The rows selected in the table, which Duplicate and Delete act on. */
  readonly selected: readonly string[];
}

export function RecordPanel({ collection, id, fields, selected }: RecordPanelProps): ReactNode {
  const { data, schemas, t } = useWording();
  const canEdit = useCanEdit();
  const formKey = useRecordKey(collection, id);
  const record = getAt(data, [collection, id]);
  const name = nameOf(data, collection, id, t.language);
  const uses = usesOf(data, schemas, { collection, id });
  const mentions = useMentions({ collection, id });
  const ids = selected.includes(id) ? selected : [id];
  const many = ids.length > 1 ? ` (${ids.length})` : '';
  const edits: Action[] = [
    { label: t('Duplicate', 'Dupliquer') + many, icon: Copy, keys: 'Mod+D', run: () => duplicate(collection, ids) },
    {
      label: t('Rename the id…', 'Renommer l’identifiant…'),
      icon: TextCursorInput,
      run: () => askToRename({ collection, id }),
    },
    {
      label: t('Delete…', 'Supprimer…') + many,
      icon: Trash2,
      keys: 'Shift+Delete',
      run: () => askToDelete(collection, ids),
    },
  ];
  const actions = [
    { label: t('Copy the link', 'Copier le lien'), icon: Link2, run: copyLink },
    ...(canEdit && record !== undefined ? edits : []),
  ];
  useActions(actions);
  return (
    <section className="record-panel" aria-label={name}>
      <header className="toolbar">
        <h2 className="truncate">{name}</h2>
        <code className="muted grow truncate">{id}</code>
        <Menu groups={[actions]}>
          <IconButton icon={Ellipsis} label={t('Actions on this record', 'Actions sur cette fiche')} />
        </Menu>
        <IconButton icon={X} label={t('Close the record', 'Fermer la fiche')} onClick={() => openRecord(collection)} />
      </header>
      {record === undefined ? (
        <Empty icon={SearchX} title={t('This record is not here', 'Cette fiche n’est pas là')}>
          {t(
            'It may have been renamed or deleted. Pick one from the list.',
            'Elle a peut-être été renommée ou supprimée. Choisissez-en une dans la liste.',
          )}
        </Empty>
      ) : (
        // A reviewer's form may have no control, and must still scroll by keyboard
        <div key={formKey} className="record-body scroll" tabIndex={canEdit ? undefined : 0}>
          <PutInRoom collection={collection} id={id} />
          <Form path={[collection, id]} field={{ kind: 'object', fields }} value={record} label={name} />
          <Outlet name="recordPanel" props={{ collection, id }} />
          <section className="stack">
            <h3>{t('Used by', 'Employé par')}</h3>
            {uses.length === 0 ? (
              <p className="muted">
                {t('Nothing in the data names this record.', 'Rien ne nomme cette fiche dans les données.')}
              </p>
            ) : (
              <UseList uses={uses} />
            )}
          </section>
          <GameUses mentions={mentions} />
        </div>
      )}
    </section>
  );
}
