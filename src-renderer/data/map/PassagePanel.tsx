import { Trash2, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dotted, getAt } from '../../../src-shared/change/path';
import { fieldFromZod } from '../../../src-shared/data/fields';
import { nameOf } from '../../../src-shared/data/names';
import { conditionList } from '../../../src-shared/data/schema/rules';
import { useActions } from '../../project/actions';
import { draftDocument } from '../../project/documents';
import { IconButton } from '../../ui/Button';
import { Checkbox } from '../../ui/inputs';
import { useCanEdit, useWording } from '../edit';
import { Form } from '../form/FieldEditor';
import { exitPaths, withExit, withoutExit } from './exits';

function Direction({ from, to }: { from: string; to: string }): ReactNode {
  const { data, t } = useWording();
  const paths = exitPaths(data, from, to).map((path) => [...path, 'conditions']);
  const label = [from, to].map((room) => nameOf(data, 'rooms', room, t.language)).join(' → ');
  return (
    <div>
      <Checkbox
        checked={paths.length > 0}
        disabled={!useCanEdit()}
        onChange={(isOn) => draftDocument.edit((draft) => (isOn ? withExit : withoutExit)(draft, from, to))}
      >
        {label}
      </Checkbox>
      {paths.map((path) => (
        <Form
          key={dotted(path)}
          path={path}
          field={fieldFromZod(conditionList)}
          value={getAt(data, path)}
          label={label}
        />
      ))}
    </div>
  );
}

/** The exits between two rooms, each way with its conditions. */
export function PassagePanel({ from, to, onClose }: { from: string; to: string; onClose(): void }): ReactNode {
  const { t } = useWording();
  const canEdit = useCanEdit();
  const remove = {
    label: t('Remove the exits both ways', 'Retirer les sorties dans les deux sens'),
    icon: Trash2,
    keys: 'Delete',
    run: (): void => {
      draftDocument.edit((draft) => withoutExit(withoutExit(draft, from, to), to, from));
      onClose();
    },
  };
  useActions(canEdit ? [remove] : []);
  return (
    <section className="map-passage box stack scroll" aria-label={t('Exits', 'Sorties')}>
      <header className="row">
        <h3 className="grow">{t('Exits', 'Sorties')}</h3>
        {canEdit && <IconButton icon={Trash2} label={remove.label} onClick={remove.run} />}
        <IconButton icon={X} label={t('Close', 'Fermer')} onClick={onClose} />
      </header>
      <Direction from={from} to={to} />
      <Direction from={to} to={from} />
    </section>
  );
}
