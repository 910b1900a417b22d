import type { ReactNode } from 'react';
import type { Json, JsonObject } from '../../../src-shared/change/json';
import { idNamedBy, referenceTo } from '../../../src-shared/data/fields';
import { draftDocument } from '../../project/documents';
import { Picker } from '../../ui/Picker';
import { ReferencePicker } from '../form/ReferencePicker';
import { cellValue, type TableSource, withCell } from './columns';
import { withEachRecord } from './fill';
import type { OpenCell } from './use-cell-edit';

interface CellPickerProps {
  readonly source: TableSource;
  readonly cell: OpenCell;
  onClose(hasPicked: boolean): void;
}

/** The open list of a cell that holds a reference or a choice. */
export function CellPicker({ source, cell: { id, ids, column, text }, onClose }: CellPickerProps): ReactNode {
  const { field, label } = column;
  const value = cellValue(source, id, column);
  const current = value === undefined ? undefined : String(value);
  const write = (data: JsonObject, picked: Json | undefined): JsonObject =>
    withEachRecord(data, source.collection, ids, (alone, each) => withCell(source, alone, each, column, picked));
  const shared = {
    label,
    opened: { query: text, onClose },
    trigger: <button type="button" className="cell-input" tabIndex={-1} aria-label={label} />,
  };
  if (field.kind === 'reference')
    return (
      <ReferencePicker
        {...shared}
        collection={field.collection}
        id={idNamedBy(field, value)}
        clearable
        write={(data, picked) => write(data, referenceTo(field, picked))}
      />
    );
  const options = field.kind === 'choice' ? field.options : [];
  const choose = (picked?: string): unknown =>
    draftDocument.edit((data) => write(data, options.find((option) => String(option.value) === picked)?.value));
  return (
    <Picker
      {...shared}
      value={current}
      options={() => options.map((option) => ({ value: String(option.value), label: source.t(option.label) }))}
      onPick={choose}
      onClear={choose}
    />
  );
}
