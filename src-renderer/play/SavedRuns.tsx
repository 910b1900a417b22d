import { CircleAlert, CircleCheck, Save, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { getAt, setAt } from '../../src-shared/change/path';
import type { Game } from '../../src-shared/data/game';
import { proposeId, textIn } from '../../src-shared/data/names';
import { conditionSentence } from '../../src-shared/data/sentences';
import { runsFollowing, runToStore } from '../../src-shared/play/follow-runs';
import { endingsOf, faultOfRun } from '../../src-shared/play/run-check';
import { compile } from '../../src-shared/story/compile';
import type { SavedRun } from '../../src-shared/story/saved-run';
import { useActions } from '../project/actions';
import { planDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { useReadOnly, useSession } from '../project/session';
import { undoAction } from '../project/undo';
import { Button, IconButton } from '../ui/Button';
import { Dialog, showDialog } from '../ui/Dialog';
import { Checkbox } from '../ui/inputs';
import { toast } from '../ui/toast';
import { OpenGameRun } from './OpenGameRun';
import { type Play, replay } from './playtest';

export interface CheckedRun {
  readonly id: string;
  readonly name: string;
  readonly run: SavedRun;
  readonly fault: string | undefined;
  /** The master never played it. */
  readonly isOnDraft: boolean;
}

/** The plan's runs, each replayed on this game. On the draft, they are as publishing it would leave them. */
export function useCheckedRuns(game: Game): CheckedRun[] {
  const t = useT();
  const runs = planDocument.use(({ value }) => value.runs);
  const master = useSession((state) => state.master.data);
  return useMemo(
    () =>
      runsFollowing({ runs }, master, game.data).map(([id, run]) => ({
        id,
        run,
        isOnDraft: getAt(runs, [id, 'on_draft']) === true,
        name: textIn(run.name, t.language) || id,
        fault: faultOfRun({ game, rules: compile(game), t }, run),
      })),
    [runs, master, game, t],
  );
}

function SaveDialog({ play, onClose }: { play: Play; onClose(): void }): ReactNode {
  const t = useT();
  const endings = endingsOf(play.rules, play.moment.state);
  const [name, setName] = useState('');
  const [ticked, setTicked] = useState(
    endings.map(({ address }) => address).filter((address) => address.endsWith('.state')),
  );
  const namesake = useCheckedRuns(play.game).find((run) => run.name === name.trim());
  const save = (): void => {
    const run = {
      name: namesake?.run.name ?? name.trim(),
      actions: play.actions.slice(0, play.position),
      ends_with: endings.filter(({ address }) => ticked.includes(address)),
    };
    const isSaved = planDocument.edit((plan) =>
      setAt(
        plan,
        ['runs', namesake?.id ?? proposeId(name, (id) => getAt(plan, ['runs', id]) !== undefined, 'run')],
        runToStore(run, useSession.getState().master.data, play.game.data),
      ),
    );
    if (isSaved) onClose();
  };
  return (
    <Dialog
      title={t('Save this run', 'Enregistrer ce parcours')}
      onClose={onClose}
      submit={{
        label: namesake ? t('Replace', 'Remplacer') : t('Save', 'Enregistrer'),
        disabled: name.trim() === '',
        run: save,
      }}
    >
      <p className="muted">
        {t(
          'It is kept in the plan, and replayed before each publication.',
          'Il est gardé dans le plan, et rejoué avant chaque publication.',
        )}
      </p>
      <label className="stack">
        {t('Name', 'Nom')}
        <input className="input" value={name} onChange={({ target }) => setName(target.value)} />
      </label>
      <fieldset className="stack">
        <legend className="eyebrow play-legend">{t('It must end with', 'Il doit finir par')}</legend>
        {endings.map((ending) => (
          <Checkbox
            key={ending.address}
            checked={ticked.includes(ending.address)}
            onChange={(on) =>
              setTicked(on ? [...ticked, ending.address] : ticked.filter((address) => address !== ending.address))
            }
          >
            {conditionSentence(play.game, ending, t)}
          </Checkbox>
        ))}
      </fieldset>
    </Dialog>
  );
}

export function SaveButton({ play }: { play: Play }): ReactNode {
  const t = useT();
  const label = t('Save this run…', 'Enregistrer ce parcours…');
  const disabled = play.position === 0 || play.moment.runaway !== undefined;
  const run = (): void => showDialog((close) => <SaveDialog play={play} onClose={close} />);
  useActions([{ label, icon: Save, keys: 'S', disabled, run }]);
  return (
    <Button icon={Save} disabled={disabled} onClick={run}>
      {label}
    </Button>
  );
}

export function SavedRuns({ play }: { play: Play }): ReactNode {
  const t = useT();
  const isReadOnly = useReadOnly();
  const runs = useCheckedRuns(play.game);
  useActions(
    runs.map(({ name, run }) => ({
      label: t(`Replay “${name}”`, `Rejouer « ${name} »`),
      run: () => replay(run.actions, play.source),
    })),
  );
  const remove = ({ id, name }: CheckedRun): void => {
    if (planDocument.edit((plan) => setAt(plan, ['runs', id], undefined)))
      toast(t(`“${name}” was deleted.`, `« ${name} » est supprimé.`), { action: undoAction(planDocument) });
  };
  if (isReadOnly && runs.length === 0) return null;
  return (
    <section className="stack" aria-label={t('Saved runs', 'Parcours enregistrés')}>
      <h2 className="eyebrow">{t('Saved runs', 'Parcours enregistrés')}</h2>
      {runs.length === 0 && (
        <p className="muted small">
          {t(
            'Play, then save the run to have it checked before each publication.',
            'Jouez, puis enregistrez le parcours pour le faire vérifier avant chaque publication.',
          )}
        </p>
      )}
      <ul className="plain-list">
        {runs.map((each) => (
          <li key={each.id} className="play-run" data-tone={each.fault ? 'danger' : 'success'}>
            <button type="button" className="list-item" onClick={() => replay(each.run.actions, play.source)}>
              {each.fault ? (
                <CircleAlert aria-label={t('Broken', 'Cassé')} />
              ) : (
                <CircleCheck aria-label={t('Works', 'Fonctionne')} />
              )}
              <span className="grow">
                {each.name}
                {each.fault && <span className="muted small play-fault">{each.fault}</span>}
              </span>
            </button>
            {!isReadOnly && (
              <IconButton
                icon={Trash2}
                label={t(`Delete “${each.name}”`, `Supprimer « ${each.name} »`)}
                onClick={() => remove(each)}
              />
            )}
          </li>
        ))}
      </ul>
      {!isReadOnly && <OpenGameRun play={play} />}
    </section>
  );
}
