import { type ReactNode, useMemo, useState } from 'react';
import type { Part } from '../../src-shared/data/schema/layout';
import { MAX_SIDE } from '../../src-shared/data/schema/layout';
import type { Translate } from '../../src-shared/messages/language';
import { resized } from '../../src-shared/paths/edits';
import { isSide } from '../../src-shared/paths/grid';
import { useT } from '../project/preferences';
import { Dialog } from '../ui/Dialog';
import { NumberInput } from '../ui/inputs';
import { Notice } from '../ui/Notice';
import type { RoomEditor } from './room-editor';

function lossWords(part: Part, count: number, t: Translate): string {
  if (part === 'entrance') return t('the entrance', 'l’entrée');
  if (part === 'blocked') return t.count(count, ['wall', 'walls'], ['mur', 'murs']);
  return part === 'points'
    ? t.count(count, ['point', 'points'], ['point', 'points'])
    : t.count(count, ['tile', 'tiles'], ['tuile', 'tuiles']);
}

export function ResizeDialog({ editor, onClose }: { editor: RoomEditor; onClose(): void }): ReactNode {
  const t = useT();
  const layout = editor.use(() => editor.grid.layout);
  const [width, setWidth] = useState<number | undefined>(editor.grid.width);
  const [height, setHeight] = useState<number | undefined>(editor.grid.height);
  const result = useMemo(
    () => (isSide(width) && isSide(height) ? resized(layout, { width, height }) : undefined),
    [layout, width, height],
  );
  const losses = new Intl.ListFormat(t.language).format(
    [...(result?.lost ?? [])].map(([part, count]) => lossWords(part, count, t)),
  );
  const submit = {
    label: losses ? t('Cut off and resize', 'Couper et redimensionner') : t('Resize', 'Redimensionner'),
    danger: losses !== '',
    disabled: !result,
    run: () => {
      if (result && editor.write(result.layout)) onClose();
    },
  };
  return (
    <Dialog title={t('Resize the room', 'Redimensionner la salle')} onClose={onClose} submit={submit}>
      <div className="row">
        {t('Width', 'Largeur')}
        <NumberInput label={t('Width', 'Largeur')} value={width} aria-invalid={!isSide(width)} onChange={setWidth} />
        {t('Height', 'Hauteur')}
        <NumberInput
          label={t('Height', 'Hauteur')}
          value={height}
          aria-invalid={!isSide(height)}
          onChange={setHeight}
        />
      </div>
      <p className="muted">
        {t(
          `Whole numbers from 1 to ${MAX_SIDE}. The room grows and shrinks by its two near edges.`,
          `Des entiers de 1 à ${MAX_SIDE}. La salle grandit et rétrécit par ses deux bords proches.`,
        )}
      </p>
      <div role="status">
        {losses && <Notice tone="warning">{t(`This cuts off ${losses}.`, `Cela coupe ${losses}.`)}</Notice>}
      </div>
    </Dialog>
  );
}
