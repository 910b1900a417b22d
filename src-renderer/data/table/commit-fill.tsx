import type { ReactNode } from 'react';
import type { AmbiguousNumber } from '../../../src-shared/data/sheet/numbers';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { Button } from '../../ui/Button';
import { Dialog, showDialog } from '../../ui/Dialog';
import { asNewRecords } from '../record-actions';
import type { TableSource } from './columns';
import { applyFill, doubtsIn, type Fill } from './fill';

type Answer = 'whole' | 'decimal';

interface QuestionProps {
  readonly doubt: AmbiguousNumber;
  readonly others: number;
  onAnswer(answer: Answer): void;
  onClose(): void;
}

function NumberQuestion({ doubt, others, onAnswer, onClose }: QuestionProps): ReactNode {
  const t = useT();
  const answers = (['decimal', 'whole'] as const).map((answer) => (
    <Button
      key={answer}
      onClick={() => {
        onClose();
        onAnswer(answer);
      }}
    >
      {doubt[answer]}
    </Button>
  ));
  return (
    <Dialog title={t('Which number?', 'Quel nombre ?')} onClose={onClose} actions={answers}>
      <p>
        {t(`“${doubt.text}” can be read in two ways.`, `« ${doubt.text} » peut se lire de deux façons.`)}{' '}
        {others > 0 &&
          t(
            `Your answer holds for ${others} more like it.`,
            `Votre réponse vaut pour ${others} autre(s) du même genre.`,
          )}
      </p>
    </Dialog>
  );
}

/** Writes a fill to the draft as one undo step, after asking about any number that could be read two ways. */
export function commitFill(source: TableSource, fill: Fill, onWritten?: () => void): void {
  const write = (answer?: Answer): void => {
    if (draftDocument.edit((data) => asNewRecords(data, applyFill({ ...source, data }, fill, answer)))) onWritten?.();
  };
  const doubts = doubtsIn(fill);
  const [doubt] = doubts;
  const others = new Set(doubts.map(({ text }) => text)).size - 1;
  if (doubt) showDialog((close) => <NumberQuestion doubt={doubt} others={others} onAnswer={write} onClose={close} />);
  else write();
}
