import { type ReactNode, useState } from 'react';
import { placeWords } from '../../src-shared/script/yarn-files';
import type { Rewording } from '../../src-shared/strings/find-rows';
import { useT } from '../project/preferences';
import { Dialog, showDialog } from '../ui/Dialog';
import { Checkbox } from '../ui/inputs';

/** With `place`, its `line` counts through several files. */
type Doubt = Rewording & { readonly place?: { readonly file: string; readonly line: number } };
type Answer = ReadonlySet<number> | undefined;

function RewordingsDialog({ doubts, onDone }: { doubts: readonly Doubt[]; onDone(answer: Answer): void }): ReactNode {
  const t = useT();
  const [ticked, setTicked] = useState<readonly number[]>([]);
  return (
    <Dialog
      wide
      title={t('Are these the same lines?', 'Est-ce que ce sont les mêmes répliques ?')}
      onClose={() => onDone(undefined)}
      submit={{ label: t('Continue', 'Continuer'), run: () => onDone(new Set(ticked)) }}
    >
      <p>
        {t(
          'Tick each line that was reworded: it keeps its translations and its recording. The others are new lines.',
          'Cochez chaque réplique reformulée : elle garde ses traductions et son enregistrement. Les autres sont nouvelles.',
        )}
      </p>
      {doubts.length > 1 && (
        <Checkbox
          checked={ticked.length === doubts.length}
          onChange={(isOn) => setTicked(isOn ? doubts.map(({ line }) => line) : [])}
        >
          {t('All of them', 'Toutes')}
        </Checkbox>
      )}
      {doubts.map(({ line, words, earlierWords, place }) => (
        <Checkbox
          key={line}
          checked={ticked.includes(line)}
          onChange={(isOn) => setTicked(isOn ? [...ticked, line] : ticked.filter((one) => one !== line))}
        >
          {place ? t(placeWords(place)) : t(`Line ${line}`, `Ligne ${line}`)}
          {t(`: “${earlierWords}” → “${words}”`, ` : « ${earlierWords} » → « ${words} »`)}
        </Checkbox>
      ))}
    </Dialog>
  );
}

/** None in a file that is refused: its preview says why. */
function listed(list: () => readonly Doubt[]): readonly Doubt[] {
  try {
    return list();
  } catch {
    return [];
  }
}

/** Asks which lines of a text edited elsewhere reword stored ones. Gives their numbers, or undefined if it is cancelled. */
export function askRewordings(list: () => readonly Doubt[]): Promise<Answer> {
  const doubts = listed(list);
  if (doubts.length === 0) return Promise.resolve(new Set());
  return new Promise((resolve) =>
    showDialog((close) => (
      <RewordingsDialog
        doubts={doubts}
        onDone={(answer) => {
          close();
          resolve(answer);
        }}
      />
    )),
  );
}
