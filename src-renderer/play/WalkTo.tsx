import { Footprints } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { memoize } from '../../src-shared/change/memo';
import { walksFrom } from '../../src-shared/play/walk';
import { named } from '../../src-shared/play/wording';
import { at } from '../../src-shared/story/rules';
import { useActions } from '../project/actions';
import { Button } from '../ui/Button';
import { Picker, type PickerOption } from '../ui/Picker';
import { usePlayWording } from './play-wording';
import { act, type Play } from './playtest';

const walksOf = memoize(({ rules, moment }: Play) => walksFrom(rules, moment.state));

/** Goes to any room that can be reached on foot, found by its name or by who and what is in it. */
export function WalkTo({ play, hasKeys }: { play: Play; hasKeys: boolean }): ReactNode {
  const wording = usePlayWording(play.game);
  const { rules, t } = wording;
  const [button, setButton] = useState<HTMLButtonElement | null>(null);
  const label = t('Walk to…', 'Marcher jusqu’à…');
  useActions([{ label, icon: Footprints, ...(hasKeys && { keys: 'G' }), run: () => button?.click() }]);
  const options = (): PickerOption[] =>
    [...walksOf(play).distances].map(([index, distance]) => {
      const { id, elements } = at(rules.rooms, index);
      const people = elements.flatMap(({ character }) =>
        character === undefined ? [] : named(wording, 'characters', at(rules.characters, character).id),
      );
      const hint = [t.count(distance, ['step', 'steps'], ['pas', 'pas']), ...new Set(people)].join(' · ');
      return { value: String(index), label: named(wording, 'rooms', id), hint };
    });
  return (
    <div className="row">
      <Picker
        label={label}
        options={options}
        onPick={(room) => act(...(walksOf(play).actionsTo(Number(room)) ?? []))}
        trigger={
          <Button ref={setButton} icon={Footprints}>
            {label}
          </Button>
        }
      />
    </div>
  );
}
