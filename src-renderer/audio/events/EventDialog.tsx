import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { eventIdRefusal } from '../../../src-shared/audio/contract';
import { BUSES } from '../../../src-shared/audio/director/mixer';
import { eventScopeWords } from '../../../src-shared/audio/words';
import {
  asObject,
  entriesOf,
  equal,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
  own,
} from '../../../src-shared/change/json';
import { slug, textIn, withText } from '../../../src-shared/data/names';
import { currentT, useT } from '../../project/preferences';
import { useProjectContext } from '../../project/session';
import { Button } from '../../ui/Button';
import { Dialog, showDialog } from '../../ui/Dialog';
import { Checkbox, NumberInput, Select } from '../../ui/inputs';
import { Notice } from '../../ui/Notice';
import { toast, toastFailure } from '../../ui/toast';
import { useAttempt } from '../../ui/use-attempt';
import { openSetting } from '../routes';
import { saveEvents } from './contract';

const NEW_EVENT: JsonObject = { bus: 'SFX', loop: false };

interface EventDialogProps {
  /** An event that the contract lacks is added; with none, its id is asked for. */
  readonly event: string | undefined;
  close(): void;
}

async function remove(event: string): Promise<void> {
  const t = currentT();
  const fields = asObject(own(await saveEvents({ action: 'remove', event }), event));
  const run = (): void => void saveEvents({ action: 'add', event, fields }).catch(toastFailure);
  toast(t(`${event} left the contract.`, `${event} a quitté le contrat.`), {
    action: { label: t('Undo', 'Annuler'), run },
  });
}

function EventDialog({ event, close }: EventDialogProps): ReactNode {
  const [t, { contract }] = [useT(), useProjectContext()];
  const [before] = useState<JsonObject | undefined>(() => own(contract.events, event ?? ''));
  const [fields, setFields] = useState(before ?? NEW_EVENT);
  const [typedId, setTypedId] = useState(event);
  const { busy, status, attempt } = useAttempt(t('Saving…', 'Enregistrement…'));
  const set = (key: string, value: Json | undefined): void => setFields({ ...fields, [key]: value ?? null });
  const id = typedId?.trim() ?? slug(textIn(fields.description, t.language));
  const refusal = before || busy || id === '' ? undefined : eventIdRefusal(contract.events, id);
  const save = (): void =>
    attempt(async () => {
      const changed = objectOf(entriesOf(fields).filter(([key, value]) => !equal(value, before?.[key])));
      await saveEvents({ action: before ? 'change' : 'add', event: id, fields: changed });
      close();
      if (event === undefined) openSetting(['audio_defaults', 'events', id]);
    });
  const amount = (key: string, label: string, placeholder: string, step: number): ReactNode => (
    <div className="row">
      {label}
      <NumberInput
        label={label}
        placeholder={placeholder}
        step={step}
        value={typeof fields[key] === 'number' ? fields[key] : undefined}
        onChange={(value) => set(key, value)}
      />
    </div>
  );
  return (
    <Dialog
      title={before ? t('Describe the event', 'Décrire l’événement') : t('Add an event', 'Ajouter un événement')}
      onClose={close}
      submit={{
        label: before ? t('Save', 'Enregistrer') : t('Add', 'Ajouter'),
        disabled: busy || id === '' || refusal !== undefined,
        run: save,
      }}
      actions={
        before && (
          <>
            <Button icon={Trash2} disabled={busy} onClick={() => attempt(() => remove(id).then(close))}>
              {t('Remove', 'Retirer')}
            </Button>
            <span className="grow" />
          </>
        )
      }
    >
      <label className="stack">
        {t('What happens', 'Ce qui se passe')}
        <input
          className="input"
          placeholder={t('A door opens', 'Une porte s’ouvre')}
          value={
            isObject(fields.description)
              ? String(own(fields.description, t.language) ?? '')
              : textIn(fields.description, t.language)
          }
          onChange={({ target }) =>
            set('description', withText(fields.description, t.language, target.value) || undefined)
          }
        />
      </label>
      <label className="stack">
        {t('Id, as the game’s scripts play it', 'Identifiant, tel que les scripts du jeu le jouent')}
        <input
          className={event === undefined ? 'input' : 'input muted'}
          spellCheck={false}
          readOnly={event !== undefined}
          aria-invalid={refusal !== undefined}
          value={typedId ?? id}
          onChange={({ target }) => setTypedId(target.value)}
        />
      </label>
      {refusal ? <Notice tone="warning">{t(refusal)}</Notice> : <p className="muted small">{eventScopeWords(id, t)}</p>}
      <div className="row wrap event-terms">
        <div className="row">
          {t('Bus', 'Bus')}
          <Select
            label={t('Bus', 'Bus')}
            value={typeof fields.bus === 'string' ? fields.bus : 'SFX'}
            options={BUSES.map((bus) => ({ value: bus, label: bus }))}
            onChange={(bus: string) => set('bus', bus)}
          />
        </div>
        {amount('cooldown_seconds', t('Cooldown (s)', 'Délai (s)'), '0', 0.05)}
        {amount('max_instances', t('Voices', 'Voix'), '∞', 1)}
      </div>
      <Checkbox checked={fields.loop === true} onChange={(loop) => set('loop', loop)}>
        {t('Loops until its emitter or its scene is gone', 'Boucle tant que durent son émetteur et sa scène')}
      </Checkbox>
      <p className="muted small">
        {t(
          'Events belong to the audio contract, which has no draft: this is written at once.',
          'Les événements sont dans le contrat audio, qui n’a pas de brouillon : ceci est écrit aussitôt.',
        )}
      </p>
      {status}
    </Dialog>
  );
}

export function editEvent(event?: string): void {
  showDialog((close) => <EventDialog event={event} close={close} />);
}
