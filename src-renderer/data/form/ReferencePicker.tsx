import { ArrowUpRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { asObject, type JsonObject, keysOf, own } from '../../../src-shared/change/json';
import { getAt } from '../../../src-shared/change/path';
import { nameOf } from '../../../src-shared/data/names';
import { freeId } from '../../../src-shared/data/records';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { hrefOf, openRecord, recordRoute } from '../../project/route';
import { IconButton } from '../../ui/Button';
import { type Opened, Picker } from '../../ui/Picker';
import { withNamedRecord } from '../record-actions';
import { peopleAsElements } from '../rooms/people';

interface ReferencePickerProps {
  readonly collection: string;
  readonly id?: string | undefined;
  readonly label: string;
  readonly trigger?: ReactElement;
  readonly opened?: Opened;
  readonly clearable?: boolean;
  /** What it shows while no record is chosen. */
  readonly placeholder?: string;
  /** Writes the choice into the draft. A record made on the way is part of the same undo step. */
  write(data: JsonObject, id: string | undefined): JsonObject;
  onCreated?(id: string): void;
}

function useRecordName(collection: string, id: string | undefined): string | undefined {
  const t = useT();
  return draftDocument.use(({ value }) =>
    id === undefined || getAt(value, [collection, id]) === undefined
      ? undefined
      : nameOf(value, collection, id, t.language),
  );
}

export function RecordLink({ collection, id }: { collection: string; id: string }): ReactNode {
  return (
    <a className="link" href={hrefOf(recordRoute(collection, id))}>
      {useRecordName(collection, id) ?? id}
    </a>
  );
}

export function ReferencePicker({
  collection,
  id,
  label,
  trigger,
  opened,
  clearable,
  placeholder,
  write,
  onCreated,
}: ReferencePickerProps): ReactNode {
  const t = useT();
  const name = useRecordName(collection, id);
  const create = {
    label: (typed: string) => t(`Create “${typed}”`, `Créer « ${typed} »`),
    run: (typed: string) => {
      const made = freeId(draftDocument.value, collection, typed);
      if (draftDocument.edit((data) => write(withNamedRecord(data, { collection, id: made }, typed), made)))
        onCreated?.(made);
    },
  };
  const people = collection === 'room_elements' ? peopleAsElements(write, t) : undefined;
  return (
    <span className="reference">
      <Picker
        label={label}
        value={id}
        shown={name ?? id ?? placeholder}
        invalid={id !== undefined && name === undefined}
        trigger={trigger}
        opened={opened}
        options={() => [
          ...keysOf(asObject(own(draftDocument.value, collection))).map((value) => ({
            value,
            label: nameOf(draftDocument.value, collection, value, t.language),
            hint: value,
          })),
          ...(people?.options() ?? []),
        ]}
        onPick={(picked) => people?.pick(picked) || draftDocument.edit((data) => write(data, picked))}
        onClear={clearable ? () => draftDocument.edit((data) => write(data, undefined)) : undefined}
        // A clip comes from a file, never from a name.
        create={collection === 'audio_clips' ? [] : (people?.create(create.run) ?? [create])}
      />
      {name !== undefined && !trigger && (
        <IconButton
          icon={ArrowUpRight}
          label={t(`Open ${name}`, `Ouvrir ${name}`)}
          onClick={() => openRecord(collection, id)}
        />
      )}
    </span>
  );
}
