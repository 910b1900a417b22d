import { type ReactNode, useState } from 'react';
import { followPath } from '../../../src-shared/change/follow';
import { asList, asObject, type JsonList, type JsonObject } from '../../../src-shared/change/json';
import { getAt, type Path } from '../../../src-shared/change/path';
import { BASE_SCHEMA, formatOf } from '../../../src-shared/data/format';
import { journalOf, renumberStages, stageUses, unrenumberedUses } from '../../../src-shared/data/journal';
import { freeEntryId } from '../../../src-shared/data/journal-ids';
import { textIn } from '../../../src-shared/data/names';
import { draftDocument } from '../../project/documents';
import type { EditorProps } from '../../project/features';
import { useMasterGame } from '../../project/session';
import { Dialog, showDialog } from '../../ui/Dialog';
import { Select } from '../../ui/inputs';
import { Notice } from '../../ui/Notice';
import { useWording, withList } from '../edit';
import { UnrenumberedUses } from '../UnrenumberedUses';
import { UseList } from '../UseList';
import { ListEditor } from './containers';

/** Writes a journal made of the very entries that it had, and renumbers the rules in the same undo step. */
function setJournal(schemas: JsonObject, path: Path, entries: JsonList, stageForRemoved = 0): void {
  draftDocument.edit((data) => {
    const numbers = asList(getAt(data, path)).map((entry) => entries.indexOf(entry) + 1 || stageForRemoved);
    // Rules inside the entries themselves are renumbered where they now stand.
    return renumberStages(withList(data, path, entries), schemas, String(path[1]), numbers);
  });
}

function RemoveDialog({ path, index, onClose }: { path: Path; index: number; onClose(): void }): ReactNode {
  const { data, schemas, t } = useWording();
  const [opened] = useState(data);
  const [heir, setHeir] = useState(index - 1);
  const entries = asList(getAt(data, path));
  const present = (was: number): number => Number(followPath(opened, data, [...path, was])?.at(-1) ?? -1);
  const kept = entries.filter((_, rank) => rank !== present(index));
  const uses = stageUses(data, schemas, String(path[1])).filter(({ stage }) => stage === present(index) + 1);
  const others = asList(getAt(opened, path)).flatMap((entry, rank) =>
    rank === index ? [] : { value: String(rank), label: `${rank + 1}. ${textIn(asObject(entry).text, t.language)}` },
  );
  const label = t('They will name', 'Elles nommeront');
  const run = (): void => {
    onClose();
    setJournal(schemas, path, kept, kept.indexOf(entries[present(heir)] ?? null) + 1);
  };
  return (
    <Dialog
      title={t(`Remove entry ${index + 1} of the journal?`, `Retirer l’entrée ${index + 1} du journal ?`)}
      onClose={onClose}
      submit={{ label: t('Remove', 'Retirer'), danger: true, run }}
    >
      <Notice tone="warning">
        {t.count(uses.length, ['rule names it.', 'rules name it.'], ['règle la nomme.', 'règles la nomment.'])}
      </Notice>
      <UseList uses={uses} onOpen={onClose} />
      <div className="row">
        <span className="muted">{label}</span>
        <Select
          label={label}
          value={String(heir)}
          options={[{ value: '-1', label: t('No entry (stage 0)', 'Aucune entrée (étape 0)') }, ...others]}
          onChange={(picked) => setHeir(Number(picked))}
        />
      </div>
    </Dialog>
  );
}

/** A quest's journal. Conditions and effects name its entries by number, so they follow each move. */
export function JournalEditor(props: EditorProps): ReactNode {
  const { data, schemas } = useWording();
  const { path, value } = props;
  const quest = String(path[1]);
  const published = useMasterGame().data;
  const [opened] = useState(data);
  const earlier = journalOf(published, quest).length > 0 ? published : opened;
  const change = (entries: JsonList): void => {
    const uses = stageUses(data, schemas, quest);
    const removed = asList(value).findIndex((entry) => !entries.includes(entry));
    if (removed >= 0 && uses.some(({ stage }) => stage === removed + 1)) {
      showDialog((close) => <RemoveDialog path={path} index={removed} onClose={close} />);
      return;
    }
    setJournal(schemas, path, entries);
  };
  const blank = (): JsonObject => (formatOf(data).version === BASE_SCHEMA ? {} : { id: freeEntryId(data, quest) });
  return (
    <div className="stack">
      <ListEditor {...props} blank={blank} onRearrange={change} />
      <UnrenumberedUses uses={unrenumberedUses(earlier, data, schemas, quest)} />
    </div>
  );
}
