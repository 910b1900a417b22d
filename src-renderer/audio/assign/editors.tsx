import { Library } from 'lucide-react';
import type { ReactNode } from 'react';
import { channelChainAt, soundChainAt } from '../../../src-shared/audio/owners';
import { CHANNELS } from '../../../src-shared/audio/resolve';
import { KIND_WORDS } from '../../../src-shared/audio/words';
import { asObject, keysOf, own } from '../../../src-shared/change/json';
import { setDraftValue, useCanEdit, useWording } from '../../data/edit';
import type { EditorProps } from '../../project/features';
import { useT } from '../../project/preferences';
import { useProjectContext } from '../../project/session';
import { Button } from '../../ui/Button';
import { Select } from '../../ui/inputs';
import { Popover } from '../../ui/Menu';
import { Shelf } from '../clips/Shelf';
import { NoEvents } from '../events/NoEvents';
import { ChannelSetting } from './ChannelSetting';
import { EventSetting } from './EventSetting';

/** The events that the game reads at this place, then any other that is set there. */
export function SoundsEditor({ path, value }: EditorProps): ReactNode {
  const [{ data, t }, canEdit, { contract }] = [useWording(), useCanEdit(), useProjectContext()];
  const read = keysOf(contract.events).filter((event) => soundChainAt(data, [...path, event]));
  const events = [...new Set([...read, ...keysOf(asObject(value))])];
  if (events.length === 0) return <NoEvents />;
  return (
    <div className="sound-settings">
      {canEdit && (
        <Popover
          label={t('Clips', 'Clips')}
          trigger={
            <Button kind="quiet" icon={Library} className="shelf-button">
              {t('Clips to drag', 'Clips à glisser')}
            </Button>
          }
        >
          <Shelf />
        </Popover>
      )}
      {events.map((event) => (
        <EventSetting key={event} path={[...path, event]} />
      ))}
    </div>
  );
}

export function AudioEditor({ path, value }: EditorProps): ReactNode {
  const { data } = useWording();
  return CHANNELS.filter(
    (channel) => own(asObject(value), channel) !== undefined || channelChainAt(data, [...path, channel], channel),
  ).map((channel) => <ChannelSetting key={channel} path={[...path, channel]} channel={channel} />);
}

export function AudioStepEditor({ path, value }: EditorProps): ReactNode {
  const [t, canEdit] = [useT(), useCanEdit()];
  const channel = asObject(value).channel === 'ambience' ? 'ambience' : 'music';
  return (
    <div className="grow">
      {canEdit && (
        <Select
          label={t('Channel', 'Canal')}
          value={channel}
          options={CHANNELS.map((name) => ({ value: name, label: t(KIND_WORDS[name]) }))}
          onChange={(name) => setDraftValue([...path, 'channel'], name)}
        />
      )}
      <ChannelSetting path={path} channel={channel} />
    </div>
  );
}
