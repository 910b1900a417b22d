import { type ReactNode, useState } from 'react';
import { filterRows } from '../../../src-shared/audio/rows';
import { useT } from '../../project/preferences';
import { SearchInput } from '../../ui/inputs';
import { useRows } from '../catalogue';
import { ClipList } from './ClipList';

/** The clips, at hand beside the events that they can be dragged onto. */
export function Shelf(): ReactNode {
  const t = useT();
  const [text, setText] = useState('');
  const [selected, setSelected] = useState<string>();
  const rows = filterRows(useRows(), { text }, new Set()).filter(({ id }) => id !== undefined);
  return (
    <div className="clip-shelf stack">
      <SearchInput label={t('Search the clips', 'Chercher un clip')} value={text} onChange={setText} />
      <p className="muted small">
        {rows.length > 0
          ? t('Click to listen. Drag onto an event to assign.', 'Cliquez pour écouter. Glissez sur un événement.')
          : t('No clip. Drop sound files on this window.', 'Aucun clip. Déposez des sons sur cette fenêtre.')}
      </p>
      {rows.length > 0 && <ClipList compact rows={rows} selected={selected} onSelect={({ key }) => setSelected(key)} />}
    </div>
  );
}
