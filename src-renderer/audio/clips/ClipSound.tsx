import { Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { idFromPath } from '../../../src-shared/audio/file-names';
import type { Row } from '../../../src-shared/audio/rows';
import { relink } from '../../../src-shared/audio/sync';
import { setDraftValue, useCanEdit } from '../../data/edit';
import { draftDocument } from '../../project/documents';
import type { OutletProps } from '../../project/features';
import { useT } from '../../project/preferences';
import { useProjectContext } from '../../project/session';
import { Button } from '../../ui/Button';
import { Notice } from '../../ui/Notice';
import { Picker, type PickerOption } from '../../ui/Picker';
import { useRows } from '../catalogue';
import { FileNotices } from './FileNotices';
import { Waveform } from './Waveform';

function Missing({ row, rows }: { row: Row; rows: readonly Row[] }): ReactNode {
  const [t, canEdit, projectContext] = [useT(), useCanEdit(), useProjectContext()];
  const { schemas, soundRoot } = projectContext;
  // A renamed file has most likely come in as a new, unused clip of the same kind.
  const likelihood = ({ uses, kind, path }: Row): number =>
    4 * Number(idFromPath(path) === idFromPath(row.path)) + 2 * Number(uses.length === 0) + Number(kind === row.kind);
  const options = (): PickerOption[] =>
    rows
      .filter(({ id, file }) => id !== undefined && file?.sound)
      .sort((a, b) => likelihood(b) - likelihood(a))
      .map(({ key, name, path }) => ({
        value: key,
        label: name,
        hint: path.slice(path.startsWith(soundRoot) ? soundRoot.length : 'res://'.length),
      }));
  const label = t('Relink…', 'Relier…');
  if (row.uses.length === 0)
    return (
      <Notice
        tone="warning"
        actions={
          canEdit && (
            <Button onClick={() => setDraftValue(['audio_clips', row.key], undefined)}>{t('Remove', 'Retirer')}</Button>
          )
        }
      >
        {t(
          'Its file is not on this machine. It may still be on its way from a teammate, so its name and tags are kept.',
          'Son fichier n’est pas sur ce poste. Il est peut-être encore en route : son nom et ses étiquettes sont gardés.',
        )}
      </Notice>
    );
  return (
    <Notice
      tone="warning"
      actions={
        canEdit && (
          <Picker
            label={label}
            trigger={<Button icon={Link2}>{label}</Button>}
            options={options}
            onPick={(other) => draftDocument.edit((data) => relink(data, schemas, projectContext, row.key, other))}
          />
        )
      }
    >
      {t(
        'Its file is gone. The clip stays while it is in use: put the file back, or relink the clip to another.',
        'Son fichier a disparu. Le clip reste tant qu’il est employé : remettez le fichier, ou reliez le clip à un autre.',
      )}
    </Notice>
  );
}

/** A clip's sound, or what keeps it from having one. */
export function ClipSound({ row, rows }: { row: Row; rows: readonly Row[] }): ReactNode {
  const { file, key, name, isMissing } = row;
  if (isMissing) return <Missing row={row} rows={rows} />;
  return (
    file && (
      <div className="stack">
        {file.sound && <Waveform key={`${key} ${file.hash}`} clip={key} name={name} file={file} sound={file.sound} />}
        <FileNotices file={file} />
      </div>
    )
  );
}

function OneClip({ id }: { id: string }): ReactNode {
  const rows = useRows();
  const row = rows.find((candidate) => candidate.id === id);
  return row && <ClipSound row={row} rows={rows} />;
}

export function ClipRecordPanel({ collection, id }: OutletProps['recordPanel']): ReactNode {
  return collection === 'audio_clips' && <OneClip id={id} />;
}
