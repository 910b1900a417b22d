import { MapPin, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonObject } from '../../../src-shared/change/json';
import { BASE_SCHEMA, formatOf } from '../../../src-shared/data/format';
import { nameOf, type RecordRef } from '../../../src-shared/data/names';
import { hostOf, putInRoom, roomsWith, withLine } from '../../../src-shared/narrative/writing/put-in-room';
import { Button } from '../../ui/Button';
import { useCanEdit, useWording } from '../edit';
import { RecordLink, ReferencePicker } from '../form/ReferencePicker';
import { createInDraft } from './people';

/** At the top of a room, a character or a scene: puts someone in a room, as one undo step. */
export function PutInRoom({ collection, id }: RecordRef): ReactNode {
  const { data, t } = useWording();
  const canEdit = useCanEdit();
  const { world, version } = formatOf(data);
  if (!canEdit || world === 'open') return null;
  if (collection === 'rooms') {
    const label = t('Put someone here…', 'Placer quelqu’un ici…');
    return (
      <ReferencePicker
        collection="characters"
        label={label}
        trigger={<Button icon={UserPlus}>{label}</Button>}
        write={(draft, character) =>
          character === undefined
            ? draft
            : putInRoom(draft, { collection: 'characters', id: character }, id, createInDraft)
        }
      />
    );
  }
  const isScene = collection === 'story_scenes';
  const character = isScene ? hostOf(data, id) : collection === 'characters' ? id : undefined;
  if (character === undefined && (!isScene || version === BASE_SCHEMA)) return null;
  const placed = character === undefined ? { collection, id } : { collection: 'characters', id: character };
  const name = nameOf(data, placed.collection, placed.id, t.language);
  const label =
    character === undefined
      ? t('Put it in a room, as a thing to use…', 'La placer dans une salle, comme objet…')
      : t(`Put ${name} in a room…`, `Placer ${name} dans une salle…`);
  const write = (draft: JsonObject, room: string | undefined): JsonObject => {
    if (room === undefined) return draft;
    const there = putInRoom(draft, placed, room, createInDraft);
    return isScene && character !== undefined ? withLine(there, character, id, room) : there;
  };
  const rooms = roomsWith(data, placed);
  return (
    <div className="row wrap">
      <ReferencePicker
        collection="rooms"
        label={label}
        trigger={<Button icon={MapPin}>{label}</Button>}
        write={write}
      />
      {rooms.length > 0 && <span className="muted">{t('Now in:', 'Actuellement :')}</span>}
      {rooms.map((room) => (
        <RecordLink key={room} collection="rooms" id={room} />
      ))}
    </div>
  );
}
