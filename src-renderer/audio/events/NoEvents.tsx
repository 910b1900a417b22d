import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { STARTER_EVENTS } from '../../../src-shared/audio/contract';
import { asObject, entriesOf, keysOf } from '../../../src-shared/change/json';
import { useCanEdit } from '../../data/edit';
import { useT } from '../../project/preferences';
import { useProjectContext } from '../../project/session';
import { Button } from '../../ui/Button';
import { useAttempt } from '../../ui/use-attempt';
import { saveEvents } from './contract';
import { editEvent } from './EventDialog';

function addStarterEvents(): Promise<unknown> {
  return saveEvents(
    ...entriesOf(STARTER_EVENTS).map(([event, fields]) => ({
      action: 'add' as const,
      event,
      fields: asObject(fields),
    })),
  );
}

export function NoEvents(): ReactNode {
  const [t, canEdit, { contract }] = [useT(), useCanEdit(), useProjectContext()];
  const { busy, status, attempt } = useAttempt(t('Saving…', 'Enregistrement…'));
  return (
    <div className="stack">
      <p className="muted">
        {t(
          'No event to set. An event is a moment at which the game asks for a sound.',
          'Aucun événement à régler. Un événement est un moment où le jeu demande un son.',
        )}
      </p>
      {canEdit && (
        <div className="row wrap">
          <Button icon={Plus} onClick={() => editEvent()}>
            {t('Add an event…', 'Ajouter un événement…')}
          </Button>
          {keysOf(contract.events).length === 0 && (
            <Button disabled={busy} onClick={() => attempt(addStarterEvents)}>
              {t('Start with the usual events', 'Partir des événements usuels')}
            </Button>
          )}
        </div>
      )}
      {status}
    </div>
  );
}
