import { Plus } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { CHANNELS, contextsOf } from '../../../src-shared/audio/resolve';
import { byFamily, contextWords, eventWords } from '../../../src-shared/audio/words';
import { asObject, keysOf } from '../../../src-shared/change/json';
import { getAt } from '../../../src-shared/change/path';
import { fold } from '../../../src-shared/data/names';
import { useCanEdit, useWording } from '../../data/edit';
import { useFindings } from '../../data/findings';
import { Anchor, FormFindings, useLanding } from '../../data/form/Anchor';
import { useProjectContext } from '../../project/session';
import { Button } from '../../ui/Button';
import { SearchInput } from '../../ui/inputs';
import { Shelf } from '../clips/Shelf';
import { editEvent } from '../events/EventDialog';
import { NoEvents } from '../events/NoEvents';
import { ChannelSetting } from './ChannelSetting';
import { EventSetting } from './EventSetting';

const ROOT = 'audio_defaults';

/** What plays when no record says otherwise: the four contexts, then every event. */
export function SoundsPage(): ReactNode {
  const [{ data, t }, canEdit, { contract }] = [useWording(), useCanEdit(), useProjectContext()];
  const [text, setText] = useState('');
  const form = useRef<HTMLDivElement>(null);
  useLanding(form, [ROOT]);
  const findings = useFindings().filter(({ path }) => path[0] === ROOT);
  const matches = (words: string): boolean => fold(words).includes(fold(text.trim()));
  const all = [...new Set([...keysOf(contract.events), ...keysOf(asObject(getAt(data, [ROOT, 'events'])))])];
  const events = all.filter((event) => matches(`${event} ${eventWords(contract, event, t)}`));
  const contexts = contextsOf(data).filter((context) => matches(contextWords(data, context, t)));
  return (
    <div className="audio-split">
      <section className="audio-column" aria-label={t('Default sounds', 'Sons par défaut')}>
        <div className="toolbar">
          <h2>{t('Default sounds', 'Sons par défaut')}</h2>
          <span className="muted grow truncate">
            {t('What plays when no record says otherwise.', 'Sauf choix contraire d’une fiche.')}
          </span>
          <SearchInput label={t('Search the events', 'Chercher un événement')} value={text} onChange={setText} />
          {canEdit && all.length > 0 && (
            <Button
              icon={Plus}
              onClick={() => {
                setText('');
                editEvent();
              }}
            >
              {t('Add an event…', 'Ajouter un événement…')}
            </Button>
          )}
        </div>
        <div ref={form} className="audio-page scroll">
          <FormFindings value={findings}>
            <div className="sound-cards">
              {contexts.map((context) => (
                <section key={context} className="box" aria-label={contextWords(data, context, t)}>
                  <h3>{contextWords(data, context, t)}</h3>
                  <Anchor deep path={[ROOT, 'contexts', context]}>
                    {CHANNELS.map((channel) => (
                      <ChannelSetting key={channel} path={[ROOT, 'contexts', context, channel]} channel={channel} />
                    ))}
                  </Anchor>
                </section>
              ))}
            </div>
            {all.length === 0 && <NoEvents />}
            {[...byFamily(events, t)].map(([family, members]) => (
              <section key={family} className="box">
                <h3>{t(`Events: ${family}`, `Événements : ${family}`)}</h3>
                {members.map((event) => (
                  <Anchor key={event} deep path={[ROOT, 'events', event]}>
                    <EventSetting folded path={[ROOT, 'events', event]} />
                  </Anchor>
                ))}
              </section>
            ))}
            {events.length + contexts.length === 0 && (
              <p className="muted">{t('Nothing matches.', 'Rien ne correspond.')}</p>
            )}
          </FormFindings>
        </div>
      </section>
      {canEdit && (
        <aside className="audio-side narrow" aria-label={t('Clips', 'Clips')}>
          <Shelf />
        </aside>
      )}
    </div>
  );
}
