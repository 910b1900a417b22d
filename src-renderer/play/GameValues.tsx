import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { memoize } from '../../src-shared/change/memo';
import { addressName } from '../../src-shared/data/sentences';
import { findAction, spelt } from '../../src-shared/play/actions';
import { gameMaySet } from '../../src-shared/play/state';
import { limitSentence } from '../../src-shared/play/wording';
import { allReadings } from '../../src-shared/story/parts';
import { valueInSlot } from '../../src-shared/story/pool';
import { at, type Rules } from '../../src-shared/story/rules';
import { Button } from '../ui/Button';
import { Picker } from '../ui/Picker';
import { toast } from '../ui/toast';
import { usePlayWording } from './play-wording';
import { act, type Play } from './playtest';
import { SlotInput } from './SlotInput';

/** With more than this, only the values that were changed or asked for are listed. */
const MOST_LISTED = 12;

/** The slots that the game may set, less the goods that no condition reads. */
const settableSlots = memoize((rules: Rules): number[] => {
  const read = new Set(allReadings(rules).map(({ address }) => address));
  return rules.slots.flatMap((slot, index) =>
    slot.kind === 'value' && slot.setByGame && (read.has(slot.key) || !slot.address.form.endsWith('.owned'))
      ? index
      : [],
  );
});

/** Stands in for the game's own code: each change is a `game` action. */
export function GameValues({ play }: { play: Play }): ReactNode {
  const wording = usePlayWording(play.game);
  const { game, rules, t } = wording;
  const { state, runaway } = play.moment;
  const [asked, setAsked] = useState<readonly string[]>([]);
  const all = settableSlots(rules).map((index) => ({ index, slot: at(rules.slots, index) }));
  if (all.length === 0) return null;
  const shown = all.filter(
    ({ index, slot }) => all.length <= MOST_LISTED || state[index] !== slot.start || asked.includes(slot.key),
  );
  const [title, more] = [
    t('Set by the game’s code', 'Écrit par le code du jeu'),
    t('Set another value', 'Régler une autre valeur'),
  ];
  return (
    <fieldset disabled={runaway !== undefined || !gameMaySet(rules, state)}>
      <section className="stack" aria-label={title}>
        <h2 className="eyebrow">{title}</h2>
        {shown.map(({ index, slot }) => (
          <SlotInput
            key={slot.key}
            wording={wording}
            slot={slot}
            value={valueInSlot(rules, index, at(state, index))}
            onSet={(value) => {
              setAsked([...asked, slot.key]);
              const action = `game ${slot.key} ${spelt(value)}`;
              if (findAction(rules, state, action)) act(action);
              else toast(limitSentence(wording, state, index), { tone: 'warning' });
            }}
          />
        ))}
        {shown.length < all.length && (
          <Picker
            label={more}
            options={() => all.map(({ slot: { key } }) => ({ value: key, label: addressName(game, key, t) }))}
            onPick={(key) => setAsked([...asked, key])}
            trigger={<Button icon={Plus}>{more}</Button>}
          />
        )}
      </section>
    </fieldset>
  );
}
