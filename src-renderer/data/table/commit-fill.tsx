import type { NumberReading } from '../../../src-shared/data/sheet/numbers';
import { draftDocument } from '../../project/documents';
import { askAboutNumbers } from '../NumberQuestion';
import { asNewRecords } from '../record-actions';
import type { TableSource } from './columns';
import { applyFill, doubtsIn, type Fill } from './fill';

/** Writes a fill to the draft as one undo step, after asking about any number that could be read two ways. */
export function commitFill(source: TableSource, fill: Fill, onWritten?: () => void): void {
  const write = (answer?: NumberReading): void => {
    if (draftDocument.edit((data) => asNewRecords(data, applyFill({ ...source, data }, fill, answer)))) onWritten?.();
  };
  const doubts = doubtsIn(fill);
  if (doubts.length > 0) void askAboutNumbers(doubts).then((answer) => answer && write(answer));
  else write();
}
