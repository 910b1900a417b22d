import type { ReactNode } from 'react';
import type { AmbiguousNumber, NumberReading } from '../../src-shared/data/sheet/numbers';
import { useT } from '../project/preferences';
import { Button } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';

interface QuestionProps {
  readonly doubt: AmbiguousNumber;
  readonly others: number;
  onAnswer(answer: NumberReading): void;
  onClose(): void;
}

function NumberQuestion({ doubt, others, onAnswer, onClose }: QuestionProps): ReactNode {
  const t = useT();
  const answers = (['decimal', 'whole'] as const).map((answer) => (
    <Button
      key={answer}
      onClick={() => {
        onAnswer(answer);
        onClose();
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

/** Asks once about numbers that can each be read in two ways. Undefined if the author declines. */
export function askAboutNumbers(doubts: readonly AmbiguousNumber[]): Promise<NumberReading | undefined> {
  const [doubt] = doubts;
  const others = new Set(doubts.map(({ text }) => text)).size - 1;
  return new Promise((resolve) =>
    showDialog((close) => {
      const onClose = (): void => {
        close();
        resolve(undefined);
      };
      return doubt && <NumberQuestion doubt={doubt} others={others} onAnswer={resolve} onClose={onClose} />;
    }),
  );
}
