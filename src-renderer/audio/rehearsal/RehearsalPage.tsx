import { Square } from 'lucide-react';
import { memo, type ReactNode, useEffect, useReducer, useState } from 'react';
import { type Arrangement, BURST_COUNT, Rehearsal } from '../../../src-shared/audio/director/rehearsal';
import { defaultPlayer } from '../../../src-shared/audio/owners';
import { type Context, contextOf, contextsOf, type Place } from '../../../src-shared/audio/resolve';
import { byFamily, contextWords, eventWords } from '../../../src-shared/audio/words';
import { type JsonObject, keysOf, own } from '../../../src-shared/change/json';
import { readGame } from '../../../src-shared/data/game';
import { nameOf } from '../../../src-shared/data/names';
import type { Wording } from '../../../src-shared/data/words';
import { useWording } from '../../data/edit';
import { useActions } from '../../project/actions';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { useProjectContext } from '../../project/session';
import { Button } from '../../ui/Button';
import { Segmented } from '../../ui/inputs';
import { Picker } from '../../ui/Picker';
import { NoEvents } from '../events/NoEvents';
import { MixerPanel } from '../MixerPanel';
import { liveContext, Speakers } from '../sound/speakers';
import { Fight, Tables } from './Cast';
import { Log, NowPlaying } from './Monitor';
import { ScenePlayer } from './ScenePlayer';

const [TICK_MS, DRAW_MS] = [10, 100];
const SteadyLog = memo(Log);

/** The place and the cast as they were when the page was left. */
let lastArrangement: Arrangement | undefined;

function openRehearsal(arrangement?: Arrangement): { rehearsal: Rehearsal; speakers: Speakers } {
  const data = (): JsonObject => draftDocument.value;
  const speakers = new Speakers(data);
  const rehearsal = new Rehearsal(liveContext(data, speakers));
  rehearsal.equip({ player: defaultPlayer(data()), weapon: [...readGame(data()).weapons.keys()][0] });
  if (arrangement) rehearsal.arrange(arrangement);
  return { rehearsal, speakers };
}

function placeWords({ data, t }: Wording, place: Place): string {
  if (place.room !== undefined) return nameOf(data, 'rooms', place.room, t.language);
  const dimension = place.dimension === undefined ? '' : `, ${nameOf(data, 'dimensions', place.dimension, t.language)}`;
  return contextWords(data, contextOf(place), t) + dimension;
}

function placesOf(wording: Wording): { place: Place; label: string; hint: string | undefined }[] {
  const { dimensions, rooms } = readGame(wording.data);
  const orElse = (places: Place[], context: Context): Place[] => (places.length > 0 ? places : [{ context }]);
  const places: Place[] = [
    { context: 'home' },
    { context: 'intro' },
    ...orElse(
      [...dimensions.keys()].map((dimension) => ({ dimension })),
      'restaurant',
    ),
    ...orElse(
      [...rooms.keys()].map((room) => ({ room })),
      'dungeon',
    ),
  ];
  return places
    .filter((place) => contextsOf(wording.data).includes(contextOf(place)))
    .map((place) => ({
      place,
      label: placeWords(wording, place),
      hint: place.room === undefined ? undefined : contextWords(wording.data, 'dungeon', wording.t),
    }));
}

const Events = memo(function Events({ rehearsal }: { rehearsal: Rehearsal }): ReactNode {
  const [t, { contract }] = [useT(), useProjectContext()];
  const [count, setCount] = useState('one');
  const events = keysOf(contract.events);
  return (
    <section className="box stack">
      <div className="row">
        <h3 className="grow">{t('Events', 'Événements')}</h3>
        <Segmented
          label={t('How many', 'Combien')}
          value={count}
          options={[
            { value: 'one', label: t('Singly', 'Un seul') },
            { value: 'burst', label: t(`Burst of ${BURST_COUNT}`, `Rafale de ${BURST_COUNT}`) },
          ]}
          onChange={setCount}
        />
      </div>
      {events.length === 0 && <NoEvents />}
      {[...byFamily(events, t)].map(([family, members]) => (
        <div key={family} className="stack">
          <h4 className="eyebrow">{family}</h4>
          <div className="row wrap small">
            {members.map((event) => (
              <Button
                key={event}
                title={event}
                onClick={() => rehearsal.fire(event, count === 'one' ? 1 : BURST_COUNT)}
              >
                {eventWords(contract, event, t)}
                {own(contract.events, event)?.loop && ' ↻'}
              </Button>
            ))}
          </div>
        </div>
      ))}
    </section>
  );
});

/** The draft, heard as the game would play it. */
export function RehearsalPage(): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const [{ rehearsal, speakers }, setOpened] = useState(() => openRehearsal(lastArrangement));
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timers = [setInterval(() => rehearsal.tick(), TICK_MS), setInterval(redraw, DRAW_MS)];
    return () => {
      for (const timer of timers) clearInterval(timer);
      speakers.stopAll();
      lastArrangement = rehearsal.arrangement;
    };
  }, [rehearsal, speakers]);
  const stop = {
    label: t('Stop everything', 'Tout arrêter'),
    icon: Square,
    run: () => setOpened(openRehearsal()),
  };
  useActions([stop]);
  const context = rehearsal.place && contextOf(rehearsal.place);
  return (
    <div className="audio-split">
      <div className="audio-page scroll">
        <section className="box stack">
          <div className="row">
            <h3>{t('Place', 'Lieu')}</h3>
            <Picker
              label={t('Place', 'Lieu')}
              shown={rehearsal.place && placeWords(wording, rehearsal.place)}
              options={() => placesOf(wording).map((option, rank) => ({ ...option, value: String(rank) }))}
              onPick={(rank) => {
                rehearsal.goTo(placesOf(wording)[Number(rank)]?.place);
                redraw();
              }}
            />
            <span className="grow muted truncate">
              {!context &&
                t(
                  'Pick a place to hear it, and to stage who is there.',
                  'Choisissez un lieu pour l’entendre, et y mettre du monde.',
                )}
            </span>
            <Button icon={stop.icon} onClick={stop.run}>
              {stop.label}
            </Button>
          </div>
          {context === 'dungeon' && <Fight rehearsal={rehearsal} />}
          {context === 'restaurant' && <Tables rehearsal={rehearsal} />}
        </section>
        <section className="box stack" aria-label={t('Scene', 'Scène')}>
          <ScenePlayer rehearsal={rehearsal} />
        </section>
        <Events rehearsal={rehearsal} />
      </div>
      <aside className="audio-side stack" aria-label={t('What is heard', 'Ce qu’on entend')}>
        <h3>{t('Playing now', 'En ce moment')}</h3>
        <NowPlaying director={rehearsal.director} />
        <h3>{t('Mixer', 'Mixage')}</h3>
        <MixerPanel />
        <h3>{t('Log', 'Journal')}</h3>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus */}
        <section className="scroll grow rehearsal-log" tabIndex={0} aria-label={t('Log', 'Journal')}>
          <SteadyLog entries={rehearsal.director.log} />
        </section>
      </aside>
    </div>
  );
}
