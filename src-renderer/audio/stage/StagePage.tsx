import { Square } from 'lucide-react';
import { memo, type ReactNode, useEffect, useReducer, useState } from 'react';
import { BURST_COUNT, Rehearsal } from '../../../src-shared/audio/director/rehearsal';
import { contextOf, type Place } from '../../../src-shared/audio/resolve';
import { byFamily, CONTEXT_WORDS, eventWords } from '../../../src-shared/audio/words';
import { type JsonObject, keysOf, own } from '../../../src-shared/change/json';
import { readGame } from '../../../src-shared/data/game';
import { nameOf } from '../../../src-shared/data/names';
import type { Wording } from '../../../src-shared/data/words';
import { useWording } from '../../data/edit';
import { useActions } from '../../project/actions';
import { draftDocument } from '../../project/documents';
import { useT } from '../../project/preferences';
import { useSurroundings } from '../../project/session';
import { Button } from '../../ui/Button';
import { Segmented } from '../../ui/inputs';
import { Picker } from '../../ui/Picker';
import { NoEvents } from '../assign/editors';
import { MixerPanel } from '../MixerPanel';
import { liveSurround, Speakers } from '../sound/speakers';
import { Fight, Tables } from './Cast';
import { Log, NowPlaying } from './Monitor';
import { ScenePlayer } from './ScenePlayer';

const [TICK_MS, DRAW_MS] = [10, 100];
const SteadyLog = memo(Log);

function openStage(): { stage: Rehearsal; speakers: Speakers } {
  const data = (): JsonObject => draftDocument.value;
  const speakers = new Speakers(data);
  const stage = new Rehearsal(liveSurround(data, speakers));
  const { player_configs: players, weapons } = readGame(data());
  stage.equip({ player: [...players.keys()][0], weapon: [...weapons.keys()][0] });
  return { stage, speakers };
}

function placesOf({ data, t }: Wording): { place: Place; label: string; hint?: string }[] {
  const { dimensions, rooms } = readGame(data);
  const name = (collection: string, id: string): string => nameOf(data, collection, id, t.language);
  const plain = (context: keyof typeof CONTEXT_WORDS): { place: Place; label: string } => ({
    place: { context },
    label: t(CONTEXT_WORDS[context]),
  });
  return [
    plain('home'),
    plain('intro'),
    ...(dimensions.size === 0 ? [plain('restaurant')] : []),
    ...[...dimensions.keys()].map((dimension) => ({
      place: { dimension },
      label: `${t(CONTEXT_WORDS.restaurant)}, ${name('dimensions', dimension)}`,
    })),
    ...(rooms.size === 0 ? [plain('dungeon')] : []),
    ...[...rooms.keys()].map((room) => ({
      place: { room },
      label: name('rooms', room),
      hint: t(CONTEXT_WORDS.dungeon),
    })),
  ];
}

const Events = memo(function Events({ stage }: { stage: Rehearsal }): ReactNode {
  const [t, { contract }] = [useT(), useSurroundings()];
  const [count, setCount] = useState('one');
  const events = keysOf(contract.events);
  return (
    <section className="box stack">
      <div className="row">
        <h3 className="grow">{t('Events', 'Évènements')}</h3>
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
              <Button key={event} title={event} onClick={() => stage.fire(event, count === 'one' ? 1 : BURST_COUNT)}>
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
export function StagePage(): ReactNode {
  const wording = useWording();
  const { t } = wording;
  const [{ stage, speakers }, setOpened] = useState(openStage);
  const [placeName, setPlaceName] = useState<string>();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timers = [setInterval(() => stage.tick(), TICK_MS), setInterval(redraw, DRAW_MS)];
    return () => {
      for (const timer of timers) clearInterval(timer);
      speakers.stopAll();
    };
  }, [stage, speakers]);
  const stop = {
    label: t('Stop everything', 'Tout arrêter'),
    icon: Square,
    run(): void {
      setOpened(openStage());
      setPlaceName(undefined);
    },
  };
  useActions([stop]);
  const context = stage.place && contextOf(stage.place);
  return (
    <div className="audio-split">
      <div className="audio-page scroll">
        <section className="box stack">
          <div className="row">
            <h3>{t('Place', 'Lieu')}</h3>
            <Picker
              label={t('Place', 'Lieu')}
              shown={placeName}
              options={() => placesOf(wording).map((option, rank) => ({ ...option, value: String(rank) }))}
              onPick={(rank) => {
                const option = placesOf(wording)[Number(rank)];
                stage.goTo(option?.place);
                setPlaceName(option?.label);
              }}
            />
            <span className="grow muted truncate">
              {!context &&
                t(
                  'Pick a room to stage a fight, or the restaurant.',
                  'Choisissez une salle où combattre, ou le restaurant.',
                )}
            </span>
            <Button icon={stop.icon} onClick={stop.run}>
              {stop.label}
            </Button>
          </div>
          {context === 'dungeon' && <Fight stage={stage} />}
          {context === 'restaurant' && <Tables stage={stage} />}
        </section>
        <section className="box stack" aria-label={t('Scene', 'Scène')}>
          <ScenePlayer stage={stage} />
        </section>
        <Events stage={stage} />
      </div>
      <aside className="audio-side stack" aria-label={t('What is heard', 'Ce qu’on entend')}>
        <h3>{t('Playing now', 'En ce moment')}</h3>
        <NowPlaying director={stage.director} />
        <h3>{t('Mixer', 'Mixage')}</h3>
        <MixerPanel />
        <h3>{t('Log', 'Journal')}</h3>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else to focus */}
        <section className="scroll grow stage-log" tabIndex={0} aria-label={t('Log', 'Journal')}>
          <SteadyLog entries={stage.director.log} />
        </section>
      </aside>
    </div>
  );
}
