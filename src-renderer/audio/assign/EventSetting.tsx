import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { sharesOf } from '../../../src-shared/audio/director/draw';
import { soundChainAt } from '../../../src-shared/audio/owners';
import { resolveSound } from '../../../src-shared/audio/resolve';
import { eventWords } from '../../../src-shared/audio/words';
import { asList, asObject, type JsonList, own } from '../../../src-shared/change/json';
import { dotted, getAt, type Path } from '../../../src-shared/change/path';
import { setDraftValue, useCanEdit, useWording } from '../../data/edit';
import { useRoute } from '../../project/route';
import { useProjectContext } from '../../project/session';
import { Button, IconButton } from '../../ui/Button';
import { Checkbox } from '../../ui/inputs';
import { useItemKeys } from '../../ui/use-item-keys';
import { editEvent } from '../events/EventDialog';
import { auditionEvent } from '../sound/audition';
import { percent } from './Chain';
import { Amount, ClipPicker, LabelledAmount } from './fields';
import { replaceSetting, SettingRow } from './SettingRow';

function Variants({
  path,
  variants,
  avoidsRepeats,
}: {
  path: Path;
  variants: JsonList;
  avoidsRepeats: boolean;
}): ReactNode {
  const [{ t }, canEdit] = [useWording(), useCanEdit()];
  const keys = useItemKeys(variants);
  const weighted = variants
    .map(asObject)
    .map(({ clip, weight }) => ({ clip: String(clip), weight: typeof weight === 'number' ? weight : 1 }));
  const columns = [
    ['weight', t('Weight', 'Poids'), 1, 1],
    ['gain_db', t('Gain (dB)', 'Gain (dB)'), 0, 1],
    ['pitch_min', t('Pitch from', 'Haut. min'), 1, 0.05],
    ['pitch_max', t('Pitch to', 'Haut. max'), 1, 0.05],
  ] as const;
  return (
    <table className="variants small">
      <thead className="muted">
        <tr>
          <th>{t('Clip', 'Clip')}</th>
          <th>{t('Share', 'Part')}</th>
          {columns.map(([key, label]) => (
            <th key={key}>{label}</th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody>
        {[...sharesOf({ variants: weighted, avoid_repeat: avoidsRepeats }).entries()].map(([index, share]) => {
          const [at, { clip }] = [[...path, 'variants', index], asObject(variants[index])];
          return (
            <tr key={keys[index]} data-path={dotted(at)}>
              <td>
                <ClipPicker
                  label={t(`Clip ${index + 1}`, `Clip ${index + 1}`)}
                  kind="sfx"
                  clip={typeof clip === 'string' ? clip : undefined}
                  onPick={(picked) => setDraftValue([...at, 'clip'], picked)}
                />
              </td>
              <td>{percent(share)}</td>
              {columns.map(([key, label, fallback, step]) => (
                <td key={key}>
                  <Amount path={[...at, key]} label={label} fallback={fallback} step={step} />
                </td>
              ))}
              <td>
                {canEdit && (
                  <IconButton
                    icon={X}
                    label={t(`Remove clip ${index + 1}`, `Retirer le clip ${index + 1}`)}
                    onClick={() => setDraftValue(at, undefined)}
                  />
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function Details({ path, add }: { path: Path; add(clip: string): void }): ReactNode {
  const [{ data, t }, canEdit] = [useWording(), useCanEdit()];
  const terms = own(useProjectContext().contract.events, String(path.at(-1)));
  const setting = asObject(getAt(data, path));
  const [variants, addWords] = [asList(setting.variants), t('Add a clip', 'Ajouter un clip')];
  return (
    <div className="setting-fields stack">
      {variants.length > 0 && (
        <Variants path={path} variants={variants} avoidsRepeats={setting.avoid_repeat === true} />
      )}
      <div className="row wrap small">
        <ClipPicker label={addWords} kind="sfx" trigger={<Button icon={Plus}>{addWords}</Button>} onPick={add} />
        <Checkbox
          checked={setting.avoid_repeat === true}
          disabled={!canEdit}
          onChange={(checked) => setDraftValue([...path, 'avoid_repeat'], checked || undefined)}
        >
          {t('Never the same clip twice in a row', 'Jamais deux fois de suite le même clip')}
        </Checkbox>
      </div>
      <div className="row wrap">
        <LabelledAmount
          path={[...path, 'probability']}
          label={t('Probability (%)', 'Probabilité (%)')}
          fallback={100}
          scale={100}
          step={5}
        />
        <LabelledAmount
          path={[...path, 'cooldown_seconds']}
          label={t('Cooldown (s)', 'Délai (s)')}
          fallback={terms?.cooldown_seconds ?? 0}
          step={0.05}
        />
        <LabelledAmount
          path={[...path, 'max_instances']}
          label={t('Voices', 'Voix')}
          fallback={terms?.max_instances || '∞'}
        />
      </div>
    </div>
  );
}

/** One event's setting. Where most events are custom, as in the defaults, `folded` keeps their fields a click away. */
export function EventSetting({ path, folded = false }: { path: Path; folded?: boolean }): ReactNode {
  const [{ data, t }, { contract }] = [useWording(), useProjectContext()];
  const event = String(path.at(-1));
  const chain = soundChainAt(data, path);
  const found = resolveSound(data, chain ?? [path]);
  const { mode, variants } = asObject(getAt(data, path));
  const isAimedAt = useRoute(({ query }) => query.field?.split('.').includes(event) ?? false);
  const [startsFolded] = useState(folded && mode === 'custom' && asList(variants).length > 0);
  const add = (clip: string): void => {
    const variant = { clip, weight: 1 };
    if (mode === 'custom') setDraftValue([...path, 'variants'], [...asList(variants), variant]);
    else
      replaceSetting(path, {
        ...asObject(getAt(data, path)),
        mode: 'custom',
        variants: [...asList(variants), variant],
      });
  };
  const warning = own(contract.events, event)
    ? !chain && t('Never read here', 'Jamais lu ici')
    : t('Not in the contract', 'Hors contrat');
  const [isOpen, setOpen] = useState<boolean>();
  const showsFields = isOpen ?? (!startsFolded || isAimedAt);
  return (
    <SettingRow
      path={path}
      name={eventWords(contract, event, t)}
      found={found}
      warning={warning || undefined}
      fold={{ isOpen: showsFields, setOpen }}
      play={found.mode === 'custom' ? () => auditionEvent(dotted(path), event, found) : undefined}
      onClip={add}
      onDescribe={folded ? () => editEvent(event) : undefined}
    >
      {mode === 'custom' && showsFields && <Details path={path} add={add} />}
    </SettingRow>
  );
}
