import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { memoize } from '../../src-shared/change/memo';
import type { Bounds } from '../../src-shared/data/address';
import { addressName } from '../../src-shared/data/sentences';
import { allComparisons } from '../../src-shared/story/parts';
import { at, type Rules, WAITING_SCENE } from '../../src-shared/story/rules';
import { Button } from '../ui/Button';
import { Checkbox, NumberInput } from '../ui/inputs';
import { Picker } from '../ui/Picker';
import { usePlayWording } from './play-wording';
import { act, type Play } from './playtest';

/** With more than this, only the values that were changed or asked for are listed. */
const MOST_LISTED = 12;

/** The slots that the game may set, less the goods that no condition reads. */
const settableSlots = memoize((rules: Rules): number[] => {
  const read = new Set(allComparisons(rules).map(({ address }) => address));
  return rules.slots.flatMap((slot, index) =>
    slot.kind === 'value' && slot.setByGame && (read.has(slot.key) || !slot.address.form.endsWith('.owned'))
      ? index
      : [],
  );
});

/** A number becomes an action once it is confirmed, not at each key. */
function GameNumber({
  label,
  value,
  bounds,
  onSet,
}: {
  label: string;
  value: number;
  bounds: Bounds;
  onSet(value: number): void;
}): ReactNode {
  const [typed, setTyped] = useState<{ value: number | undefined }>();
  const confirm = (): void => {
    const wanted = Math.max(
      bounds.min,
      Math.min(bounds.max, Number.MAX_SAFE_INTEGER, Math.round(typed?.value ?? value)),
    );
    setTyped(undefined);
    if (wanted !== value) onSet(wanted);
  };
  return (
    <div className="row">
      <span className="grow">{label}</span>
      <NumberInput
        label={label}
        value={typed ? typed.value : value}
        onChange={(next) => setTyped({ value: next })}
        onBlurCapture={confirm}
        onKeyDownCapture={({ key }) => key === 'Enter' && confirm()}
      />
    </div>
  );
}

/** Stands in for the game's own code: each change is a `game` action. */
export function GameValues({ play }: { play: Play }): ReactNode {
  const { game, rules, t } = usePlayWording(play.game);
  const { state, runaway } = play.moment;
  const [asked, setAsked] = useState<readonly string[]>([]);
  const all = settableSlots(rules).map((index) => ({ ...at(rules.slots, index), value: at(state, index) }));
  const shown = all.filter(
    ({ key, value, start }) => all.length <= MOST_LISTED || value !== start || asked.includes(key),
  );
  const [title, more] = [
    t('Set by the game’s code', 'Écrit par le code du jeu'),
    t('Set another value', 'Régler une autre valeur'),
  ];
  return (
    <fieldset disabled={runaway !== undefined || state[WAITING_SCENE] !== 0}>
      <section className="stack" aria-label={title}>
        <h2 className="eyebrow">{title}</h2>
        {shown.map(({ key, value, min, max }) => {
          const label = addressName(game, key, t);
          const set = (next: number | boolean): void => {
            setAsked([...asked, key]);
            act(`game ${key} ${Number(next)}`);
          };
          return min === 0 && max === 1 ? (
            <Checkbox key={key} checked={value === 1} onChange={set}>
              {label}
            </Checkbox>
          ) : (
            <GameNumber key={key} label={label} value={value} bounds={{ min, max }} onSet={set} />
          );
        })}
        {shown.length < all.length && (
          <Picker
            label={more}
            options={() => all.map(({ key }) => ({ value: key, label: addressName(game, key, t) }))}
            onPick={(key) => setAsked([...asked, key])}
            trigger={<Button icon={Plus}>{more}</Button>}
          />
        )}
      </section>
    </fieldset>
  );
}
