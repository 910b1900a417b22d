import type { ReactNode } from 'react';
import type { Json, JsonObject } from '../../../src-shared/change/json';
import type { Path } from '../../../src-shared/change/path';
import { ANY } from '../../../src-shared/data/fields';
import { labelsIn } from '../../../src-shared/data/labels';
import { lineIdSource } from '../../../src-shared/data/line-ids';
import { blankExpression, writableAddresses } from '../../../src-shared/data/rule-choices';
import { addressName } from '../../../src-shared/data/sentences';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { useDraftData, useDraftGame } from '../../project/session';
import { Checkbox, Select } from '../../ui/inputs';
import { Picker } from '../../ui/Picker';
import { blankAt, setDraftValue, withValue } from '../edit';
import { JsonEditor, StringEditor } from './leaves';
import { ReferencePicker } from './ReferencePicker';

interface LabelSelectProps {
  readonly path: Path;
  readonly scene: string;
  readonly value: Json | undefined;
  /** What no label means, where that is allowed. */
  readonly none?: string | undefined;
}

export function LabelSelect({ path, scene, value, none }: LabelSelectProps): ReactNode {
  const t = useT();
  const labels = new Set(labelsIn(useDraftData(), scene).map(({ name }) => name));
  const options = [
    ...(none ? [{ value: '', label: none }] : []),
    ...[...labels].map((label) => ({ value: label, label })),
  ];
  return (
    <Select
      label={t('Go to', 'Aller à')}
      value={String(value ?? '')}
      options={options}
      onChange={(label) => setDraftValue(path, label || undefined)}
    />
  );
}

/** A jump to a label of this scene, or with `canLeave` to another scene. */
export function GotoFields({ path, value, canLeave }: { path: Path; value: JsonObject; canLeave: boolean }): ReactNode {
  const t = useT();
  const scene = canLeave && typeof value.scene === 'string' ? value.scene : undefined;
  return (
    <div className="sentence">
      <LabelSelect
        path={[...path, 'label']}
        scene={scene ?? String(path[1])}
        value={value.label}
        none={scene && t('the start', 'le début')}
      />
      {canLeave && <span className="muted">{t('of', 'de')}</span>}
      {canLeave && (
        <ReferencePicker
          collection="story_scenes"
          id={scene}
          placeholder={t('this scene', 'cette scène')}
          label={t('Scene', 'Scène')}
          clearable
          write={(data, id) =>
            id === scene ? data : withValue(withValue(data, [...path, 'scene'], id), [...path, 'label'], undefined)
          }
        />
      )}
    </div>
  );
}

/** The value that an `assign` step sets. */
export function AssignedPicker({ path, value }: { path: Path; value: JsonObject }): ReactNode {
  const t = useT();
  const game = useDraftGame();
  const address = typeof value.address === 'string' ? value.address : undefined;
  const pick = (picked: string): void =>
    setDraftValue(path, { ...value, address: picked, to: value.to ?? blankExpression(game, picked) });
  return (
    <Picker
      label={t('What changes', 'Ce qui change')}
      value={address}
      shown={address && addressName(game, address, t)}
      options={() => writableAddresses(game).map((each) => ({ value: each, label: addressName(game, each, t) }))}
      onPick={pick}
    />
  );
}

export function CommandFields({ path, value }: { path: Path; value: JsonObject }): ReactNode {
  const t = useT();
  return (
    <div className="grow script-command">
      <span className="muted">{t('Name', 'Nom')}</span>
      <StringEditor path={[...path, 'name']} field={ANY} value={value.name} label={t('Command', 'Commande')} />
      <span className="muted">{t('Arguments, as [1.5, "left"]', 'Arguments, tels [1.5, "left"]')}</span>
      <div>
        <JsonEditor path={[...path, 'args']} field={ANY} value={value.args} label={t('Arguments', 'Arguments')} />
      </div>
    </div>
  );
}

/** A saved game remembers what is spent by its id, so ticking this gives one. */
export function OnceToggle({ path, value }: { path: Path; value: JsonObject }): ReactNode {
  const t = useT();
  const toggle = (isOnce: boolean): unknown =>
    draftDocument.edit((data) => {
      const named =
        isOnce && value.id === undefined ? withValue(data, [...path, 'id'], lineIdSource(data)(String(path[1]))) : data;
      return withValue(named, [...path, 'once'], isOnce || blankAt([...path, 'once'], false));
    });
  return (
    <Checkbox checked={value.once === true} onChange={toggle}>
      {t('Only once', 'Une seule fois')}
    </Checkbox>
  );
}
