import { type ReactNode, useState } from 'react';
import type { JsonObject } from '../../src-shared/change/json';
import type { Conflict } from '../../src-shared/change/merge';
import { dotted, type Path } from '../../src-shared/change/path';
import { placeWords, valueWords } from '../../src-shared/data/words';
import { useT } from '../project/preferences';
import { useProjectContext } from '../project/session';
import { Dialog } from '../ui/Dialog';
import { Notice } from '../ui/Notice';

interface ConflictDialogProps {
  readonly title: string;
  readonly sides: readonly [ours: string, theirs: string];
  readonly data: JsonObject;
  readonly conflicts: readonly Conflict[];
  onSettle(takesTheirs: (path: Path) => boolean): void;
  readonly onClose?: () => void;
}

/** Shows both values of each true clash, and asks which to keep. */
export function ConflictDialog({ title, sides, data, conflicts, onSettle, onClose }: ConflictDialogProps): ReactNode {
  const t = useT();
  const context = { data, schemas: useProjectContext().schemas, t };
  // Nothing is ticked at first, so that a keystroke meant for the form cannot answer for the user.
  const [chosen, setChosen] = useState<ReadonlyMap<string, number>>(new Map());
  const submit = {
    label: t('Keep these', 'Garder ces valeurs'),
    disabled: conflicts.some(({ path }) => !chosen.has(dotted(path))),
    run: () => onSettle((path) => chosen.get(dotted(path)) === 1),
  };
  return (
    <Dialog wide title={title} onClose={onClose} submit={submit}>
      <p className="muted">
        {t(
          'Everything else has been merged. Choose which value to keep.',
          'Tout le reste a été fusionné. Choisissez la valeur à garder.',
        )}
      </p>
      {[...conflicts.entries()].map(([rank, { path, ours, theirs, doubt }]) => (
        <fieldset key={rank} className="conflict">
          <legend>{placeWords(context, path).join(' › ')}</legend>
          {doubt && <Notice tone="warning">{doubt[t.language]}</Notice>}
          {(doubt ? [ours] : [ours, theirs]).map((value, side) => (
            <label key={sides[side]} className="box row">
              <input
                type="radio"
                name={`conflict-${rank}`}
                checked={chosen.get(dotted(path)) === side}
                onChange={() => setChosen(new Map(chosen).set(dotted(path), side))}
              />
              <span className="stack">
                <span className="eyebrow">{doubt ? t('Keep it', 'La garder') : sides[side]}</span>
                {value === undefined ? <em>{t('Removed', 'Supprimé')}</em> : valueWords(context, path, value)}
              </span>
            </label>
          ))}
        </fieldset>
      ))}
    </Dialog>
  );
}
