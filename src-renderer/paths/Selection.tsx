import { Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { asList, type Json, type JsonObject, withKey } from '../../src-shared/change/json';
import { textIn, withText } from '../../src-shared/data/names';
import { BARE, isTile, maskAt, sidesOf } from '../../src-shared/paths/cells';
import { speedOn } from '../../src-shared/paths/movement';
import { decimal, placeAt } from '../../src-shared/paths/words';
import { useCanEdit } from '../data/edit';
import { useActions } from '../project/actions';
import { useT } from '../project/preferences';
import { IconButton } from '../ui/Button';
import { Select } from '../ui/inputs';
import type { RoomEditor } from './room-editor';

function PointFields({ editor, cell, point }: { editor: RoomEditor; cell: number; point: JsonObject }): ReactNode {
  const [t, input, isNaming] = [useT(), useRef<HTMLInputElement>(null), editor.use((state) => state.isNaming)];
  useEffect(() => {
    if (!isNaming) return;
    input.current?.focus();
    input.current?.select();
    editor.set({ isNaming: false });
  }, [editor, isNaming]);
  const change = (key: string, value: Json): void => {
    const { layout } = editor.grid;
    const points = asList(layout.points).map((each) => (each === point ? withKey(point, key, value) : each));
    editor.write(withKey(layout, 'points', points), `point ${cell} ${key}`);
  };
  return (
    <div className="row">
      <input
        ref={input}
        onKeyDown={({ key, nativeEvent }) =>
          (key === 'Enter' || key === 'Escape') && !nativeEvent.isComposing && editor.focus()
        }
        className="input grow"
        aria-label={t('Name of the point', 'Nom du point')}
        value={textIn(point.name, t.language)}
        onChange={({ target }) => change('name', withText(point.name, t.language, target.value))}
      />
      <Select
        label={t('Kind of point', 'Type de point')}
        value={typeof point.kind === 'string' ? point.kind : ''}
        options={[
          { value: 'shop', label: t('Shop', 'Boutique') },
          { value: 'service', label: t('Service', 'Service') },
          { value: 'sight', label: t('Sight', 'Curiosité') },
        ]}
        onChange={(pointKind) => {
          change('kind', pointKind);
          editor.set({ pointKind });
        }}
      />
    </div>
  );
}

export function Selection({ editor }: { editor: RoomEditor }): ReactNode {
  const [t, canEdit, { selected: cell = -1 }] = [useT(), useCanEdit(), editor.use()];
  const { grid, movement } = editor;
  const [kind = BARE, point] = [grid.kinds[cell], grid.points.get(cell)];
  const remove = {
    label: t('Remove the selection', 'Supprimer la sélection'),
    disabled: !canEdit || kind === BARE,
    run: () => editor.remove(cell),
  };
  useActions([{ ...remove, icon: Trash2, keys: 'Delete' }]);
  if (kind === BARE) return null;
  const [visitor, staff] = (['visitor', 'staff'] as const).map((walker) =>
    decimal(speedOn(kind, walker, movement), t, 3),
  );
  const sides = sidesOf(maskAt(grid, cell)).join(', ');
  return (
    <section className="box stack" aria-label={t('Selection', 'Sélection')}>
      <div className="row">
        <h3 className="grow truncate">{placeAt(grid, cell, t)}</h3>
        {canEdit && <IconButton icon={Trash2} label={remove.label} onClick={remove.run} />}
      </div>
      {point && canEdit && <PointFields editor={editor} cell={cell} point={point} />}
      {isTile(kind) && (
        <p className="muted small">
          {t(
            `Speed ${visitor} for a visitor, ${staff} for staff.`,
            `Vitesse ${visitor} pour un visiteur, ${staff} pour le personnel.`,
          )}{' '}
          {sides && t(`Joined at ${sides}.`, `Raccordé vers ${sides.replace('W', 'O')}.`)}
        </p>
      )}
    </section>
  );
}
