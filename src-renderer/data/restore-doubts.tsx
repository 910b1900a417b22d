import { type ReactNode, useState } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import type { Namesakes } from '../../src-shared/data/api';
import { nameOf } from '../../src-shared/data/names';
import { withAllLogged } from '../../src-shared/data/renames';
import { takeover } from '../../src-shared/data/reused-ids';
import { sectionName } from '../../src-shared/data/words';
import { useT } from '../project/preferences';
import { useProjectContext, useSession } from '../project/session';
import { Button } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { Segmented } from '../ui/inputs';

type Answer = 'same' | 'different' | '';

interface Props {
  readonly state: JsonObject;
  readonly doubts: readonly Namesakes[];
  onDone(strangers?: readonly Namesakes[]): void;
}

function NamesakesDialog({ state, doubts, onDone }: Props): ReactNode {
  const t = useT();
  const { schemas } = useProjectContext();
  const master = useSession(({ master }) => master.data);
  const [answers, setAnswers] = useState(doubts.map((): Answer => ''));
  return (
    <Dialog
      wide
      title={t('Is it the same record?', 'Est-ce la même fiche ?')}
      onClose={() => onDone()}
      actions={
        doubts.length > 1 && (
          <Button onClick={() => setAnswers(answers.map((answer) => answer || 'same'))}>
            {t('The rest are the same', 'Les autres sont les mêmes')}
          </Button>
        )
      }
      submit={{
        label: t('Continue', 'Continuer'),
        disabled: answers.includes(''),
        run: () => onDone(doubts.filter((_, index) => answers[index] === 'different')),
      }}
    >
      <p>
        {t(
          'The published game has something else under these ids. The same record keeps its comments and its values in players’ saves. A different one starts afresh.',
          'Le jeu publié a autre chose sous ces identifiants. La même fiche garde ses commentaires et ses valeurs dans les sauvegardes des joueurs. Une autre repart de zéro.',
        )}
      </p>
      {doubts.map(({ collection, id, publishedId }, index) => {
        const [was, now] = [
          nameOf(state, collection, id, t.language),
          nameOf(master, collection, publishedId, t.language),
        ];
        const place = `${sectionName({ schemas, t }, collection)} › ${id}`;
        return (
          <div key={`${collection}:${id}`} className="box row">
            <div className="grow">
              <strong>{place}</strong>
              <div className="muted">
                {t(`Restored: “${was}”. Published: “${now}”.`, `Restaurée : « ${was} ». Publiée : « ${now} ».`)}
              </div>
            </div>
            <Segmented<Answer>
              label={place}
              value={answers[index] ?? ''}
              onChange={(answer) => setAnswers(answers.with(index, answer))}
              options={[
                { value: 'same', label: t('The same', 'La même') },
                { value: 'different', label: t('A different one', 'Une autre') },
              ]}
            />
          </div>
        );
      })}
    </Dialog>
  );
}

/** A past state, once the author has said which of its records are not the published ones. Undefined if they cancel. */
export async function withNamesakesSettled(
  state: JsonObject,
  doubts: readonly Namesakes[],
): Promise<JsonObject | undefined> {
  if (doubts.length === 0) return state;
  return new Promise((resolve) =>
    showDialog((close) => (
      <NamesakesDialog
        state={state}
        doubts={doubts}
        onDone={(strangers) => {
          close();
          resolve(strangers && withAllLogged(state, strangers.map(takeover)));
        }}
      />
    )),
  );
}
