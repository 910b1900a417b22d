import { type FormEvent, type ReactNode, useState } from 'react';
import { LONGEST_STRING, toPrecision } from '../../src-shared/data/values/value';
import { answerAction } from '../../src-shared/play/actions';
import type { WaitingQuestion } from '../../src-shared/play/state';
import type { PlayWording } from '../../src-shared/play/wording';
import { Button } from '../ui/Button';
import { NumberInput } from '../ui/inputs';

interface TypedAnswerProps {
  readonly wording: PlayWording;
  readonly question: WaitingQuestion;
  onAnswer(action: string): void;
}

/** Where the answers to a question are too many to list, the author types one. */
export function TypedAnswer({ wording: { rules, t }, question, onAnswer }: TypedAnswerProps): ReactNode {
  const [text, setText] = useState('');
  const [number, setNumber] = useState<number>();
  const { answers, use } = question;
  if (answers.listed || use.kind === 'ignored') return null;
  const isText = typeof answers.samples[0] === 'string';
  const answer = isText ? text : number === undefined ? undefined : toPrecision(number);
  const isTaken = answer !== undefined && answers.accepts(answer);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (isTaken) onAnswer(answerAction(rules, answer).text);
  };
  const label = t('The answer', 'La réponse');
  return (
    <form className="row" onSubmit={submit}>
      {isText ? (
        <input
          className="input grow"
          aria-label={label}
          maxLength={LONGEST_STRING}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      ) : (
        <NumberInput
          label={label}
          value={number}
          aria-invalid={number !== undefined && !isTaken}
          onChange={setNumber}
        />
      )}
      <Button type="submit" disabled={!isTaken}>
        {t('Answer', 'Répondre')}
      </Button>
    </form>
  );
}
