import type { ReactNode } from 'react';
import { setAt } from '../../../src-shared/change/path';
import { readPlan } from '../../../src-shared/narrative/read-plan';
import { changeIdea } from '../../../src-shared/narrative/writing/edits';
import { randomKey } from '../../project/random-key';
import { Button } from '../../ui/Button';
import { Dialog, showDialog } from '../../ui/Dialog';
import { current, usePlan, write } from '../on-screen';
import { EntryList } from './EntryList';

/** The ideas that used it get its rewards one by one. */
function ungroupRewardSet(key: string): void {
  const { plan } = current();
  const inner = plan.reward_sets.get(key)?.rewards ?? [];
  const users = [...plan.ideas].filter(([, { rewards }]) => rewards?.some(({ reward_set }) => reward_set === key));
  write((data) =>
    users.reduce(
      (result, [idea, { rewards = [] }]) =>
        changeIdea(result, idea, { rewards: rewards.flatMap((entry) => (entry.reward_set === key ? inner : [entry])) }),
      setAt(data, ['reward_sets', key], undefined),
    ),
  );
}

function RewardSetDialog({ setKey, onClose }: { setKey: string; onClose(): void }): ReactNode {
  const { t } = current();
  const set = usePlan().reward_sets.get(setKey);
  const onDissolve = (): void => {
    onClose();
    ungroupRewardSet(setKey);
  };
  return (
    set && (
      <Dialog
        title={t('Reward set', 'Ensemble de récompenses')}
        onClose={onClose}
        actions={
          <>
            <Button kind="danger" onClick={onDissolve}>
              {t('Dissolve the set', 'Dissoudre l’ensemble')}
            </Button>
            <Button kind="primary" onClick={onClose}>
              {t('Done', 'Terminé')}
            </Button>
          </>
        }
      >
        <input
          className="input"
          aria-label={t('Name', 'Nom')}
          value={set.name}
          onChange={({ target }) =>
            write((data) => setAt(data, ['reward_sets', setKey, 'name'], target.value), `${setKey} name`)
          }
        />
        <div className="reward-set">
          <EntryList
            field="rewards"
            label={t('Rewards', 'Gains')}
            placeholder={t('20 coins, an item…', '20 pièces, un objet…')}
            entries={set.rewards}
            onChange={(update, group) =>
              write((data) => {
                const latest = readPlan(data).reward_sets.get(setKey);
                return latest
                  ? setAt(
                      data,
                      ['reward_sets', setKey, 'rewards'],
                      update(latest.rewards).filter(({ reward_set }) => !reward_set),
                    )
                  : data;
              }, group)
            }
          />
        </div>
      </Dialog>
    )
  );
}

export function editRewardSet(key: string): void {
  showDialog((close) => <RewardSetDialog setKey={key} onClose={close} />);
}

/** Gathers an idea's rewards under a name that other ideas can use. */
export function makeRewardSet(idea: string): void {
  const { plan, t } = current();
  const key = randomKey();
  const { title = '', rewards = [] } = plan.ideas.get(idea) ?? {};
  const name = t(`Reward for ${title}`, `Récompense : ${title}`);
  const gathered = rewards.flatMap((entry) => plan.reward_sets.get(entry.reward_set ?? '')?.rewards ?? [entry]);
  write((data) =>
    changeIdea(setAt(data, ['reward_sets', key], { name, rewards: gathered }), idea, {
      rewards: [{ text: name, reward_set: key }],
    }),
  );
  editRewardSet(key);
}
