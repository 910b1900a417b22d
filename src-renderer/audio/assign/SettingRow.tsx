import { ChevronDown, ChevronRight, Pencil } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { Resolution } from '../../../src-shared/audio/resolve';
import { modeWords } from '../../../src-shared/audio/words';
import { asList, asObject, entriesOf, type JsonObject, objectOf } from '../../../src-shared/change/json';
import { dotted, getAt, type Path } from '../../../src-shared/change/path';
import { channelSetting, soundSetting } from '../../../src-shared/data/schema/audio';
import { setDraftValue, useCanEdit } from '../../data/edit';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { IconButton } from '../../ui/Button';
import { Segmented } from '../../ui/inputs';
import { Badge } from '../../ui/Notice';
import { useClipDrop } from '../clip-drag';
import { PlayButton } from '../PlayButton';
import { Chain, type Setting } from './Chain';

const MODES = ['inherit', 'silent', 'custom'] as const;
const OWN_KEYS = new Set([...Object.keys(soundSetting.shape), ...Object.keys(channelSetting.shape)]);

/** Puts one setting in the place of another. A step's type and channel, and a team's own fields, stay. */
export function replaceSetting(path: Path, setting: JsonObject): void {
  const others = entriesOf(asObject(getAt(draftDocument.value, path))).filter(([key]) => !OWN_KEYS.has(key));
  const isBlank = setting.mode === 'inherit' && others.length === 0;
  const own = entriesOf(setting).filter(([key]) => OWN_KEYS.has(key));
  setDraftValue(path, isBlank ? undefined : objectOf([...others, ...own]));
}

function holdsClips({ clip, variants }: JsonObject): boolean {
  return clip !== undefined || asList(variants).length > 0;
}

interface SettingRowProps {
  readonly path: Path;
  readonly name: string;
  /** Its chain starts at `path`. */
  readonly found: Resolution<Setting>;
  readonly beneath?: string | undefined;
  readonly warning?: string | undefined;
  /** The fields of its own setting. */
  readonly children: ReactNode;
  readonly fold?: { readonly isOpen: boolean; setOpen(isOpen: boolean): void };
  readonly play: (() => void) | undefined;
  onClip(clip: string): void;
  /** Opens the event's entry in the contract. */
  readonly onDescribe?: (() => void) | undefined;
}

/** The one control for every event and channel: Inherit, Silent or Custom, beside what would really play. */
export function SettingRow(props: SettingRowProps): ReactNode {
  const { path, name, found, beneath, warning, fold, children, play, onClip, onDescribe } = props;
  const [t, canEdit] = [useT(), useCanEdit()];
  const beforeInherit = useRef<{ at: string; setting: JsonObject }>(undefined);
  const mode = found.chain[0]?.setting?.mode ?? 'inherit';
  const drop = useClipDrop(canEdit ? onClip : undefined);
  // Silent keeps the clips in the data, unheard. Inherit leaves nothing there, so the row remembers them while it is shown.
  const choose = (next: (typeof MODES)[number]): void => {
    const own = asObject(getAt(draftDocument.value, path));
    const remembered = beforeInherit.current?.at === dotted(path) ? beforeInherit.current.setting : {};
    const kept = [own, remembered].find(holdsClips);
    // A first Custom copies what was inherited, so that one gain can be changed without choosing the clips again.
    const inherited = next === 'custom' && found.mode === 'custom' ? found.winner?.setting : {};
    if (next === 'inherit') beforeInherit.current = { at: dotted(path), setting: own };
    replaceSetting(path, next === 'inherit' ? { mode: next } : { ...(kept ?? inherited), mode: next });
    fold?.setOpen(true);
  };
  return (
    <fieldset className="sound-setting" aria-label={name} data-path={dotted(path)} {...drop}>
      <div className="row">
        <PlayButton owner={dotted(path)} name={name} play={play} />
        <div className="grow">
          <div className="row" title={String(path.at(-1))}>
            <span className="truncate">{name}</span>
            {warning && <Badge tone="warning">{warning}</Badge>}
          </div>
          <Chain found={found} beneath={beneath} />
        </div>
        {fold && mode === 'custom' && (
          <IconButton
            icon={fold.isOpen ? ChevronDown : ChevronRight}
            label={t(`Variants of ${name}`, `Variantes de ${name}`)}
            aria-expanded={fold.isOpen}
            onClick={() => fold.setOpen(!fold.isOpen)}
          />
        )}
        {canEdit && onDescribe && (
          <IconButton icon={Pencil} label={t(`Describe ${name}`, `Décrire ${name}`)} onClick={onDescribe} />
        )}
        {canEdit ? (
          <Segmented
            label={name}
            value={mode}
            options={MODES.map((value) => ({ value, label: modeWords(value, t) }))}
            onChange={choose}
          />
        ) : (
          <Badge tone={mode === 'custom' ? 'accent' : 'neutral'}>{modeWords(mode, t)}</Badge>
        )}
      </div>
      {children}
    </fieldset>
  );
}
