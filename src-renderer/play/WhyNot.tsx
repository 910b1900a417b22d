import { CircleHelp, Play as PlayIcon, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { KIND_NAMES } from '../../src-shared/narrative/board/event-words';
import { storyIndex } from '../../src-shared/narrative/graph/story-index';
import { whyNot } from '../../src-shared/play/why-not';
import { actionLabel, eventName, named } from '../../src-shared/play/wording';
import { askedEvents } from '../../src-shared/story/parts';
import { useActions } from '../project/actions';
import { Button, IconButton } from '../ui/Button';
import { Picker, type PickerOption } from '../ui/Picker';
import { usePlayWording } from './play-wording';
import { act, cardsAround, type Play } from './playtest';

const EVENTS_SHOWN = 8;

/** Why a card cannot happen now. Each card that it names can be asked about in turn. */
export function Explanation({ play, event }: { play: Play; event: string }): ReactNode {
  const wording = usePlayWording(play.game);
  const { t } = wording;
  const [followed, follow] = useState<string>();
  const { state, runaway } = play.moment;
  const action = cardsAround(play).next.get(event);
  if (runaway)
    return <p>{t('Play has run away, so nothing can happen.', 'Le jeu s’est emballé : plus rien ne peut arriver.')}</p>;
  if (action !== undefined) {
    return (
      <div className="stack">
        <p>{t('It can happen next.', 'Cela peut arriver tout de suite.')}</p>
        <button type="button" className="list-item play-offer" onClick={() => act(action)}>
          <PlayIcon aria-hidden />
          {actionLabel(wording, state, action)}
        </button>
      </div>
    );
  }
  return (
    <div className="stack">
      <ul className="plain-list stack">
        {[...whyNot(wording, state, event).entries()].map(([rank, { text, condition, events }]) => (
          <li key={rank} className="play-reason">
            <p>{condition ? t('Needs: ', 'Il faut : ') + text : text}</p>
            {condition && (
              <p className="muted small" title={condition.address}>
                {`${t('Now', 'Pour l’instant')} — ${condition.present}. ${condition.note ?? ''}`}
              </p>
            )}
            {events.length > 0 && (
              <p className="row wrap small play-events">
                <span className="muted">
                  {condition ? t('Could change with', 'Peut changer avec') : t('See', 'Voir')}
                </span>
                {events.slice(0, EVENTS_SHOWN).map((other) => (
                  <button
                    key={other}
                    type="button"
                    className="link"
                    aria-expanded={other === followed}
                    onClick={() => follow(other === followed ? undefined : other)}
                  >
                    {eventName(wording, other)}
                  </button>
                ))}
                {events.length > EVENTS_SHOWN && <span className="muted">+{events.length - EVENTS_SHOWN}</span>}
              </p>
            )}
          </li>
        ))}
      </ul>
      {followed !== undefined && (
        <div className="stack play-followed">
          <h4>{eventName(wording, followed)}</h4>
          <Explanation key={followed} play={play} event={followed} />
        </div>
      )}
    </div>
  );
}

export function WhyNot({ play }: { play: Play }): ReactNode {
  const wording = usePlayWording(play.game);
  const { game, rules, t } = wording;
  const [event, ask] = useState<string>();
  const [button, setButton] = useState<HTMLButtonElement | null>(null);
  const title = t('Why not?', 'Pourquoi pas ?');
  useActions([{ label: title, icon: CircleHelp, keys: 'W', run: () => button?.click() }]);
  const options = (): PickerOption[] => {
    const cards = new Map(
      storyIndex(game)
        .allEvents()
        .map((card) => [card.id, card]),
    );
    return [...new Set([...cards.keys(), ...askedEvents(rules)])].map((value) => {
      const card = cards.get(value);
      const hint =
        card?.kind === 'line'
          ? `${named(wording, 'characters', card.record)}, ${(card.index ?? 0) + 1}`
          : card && t(KIND_NAMES[card.kind]);
      return { value, label: eventName(wording, value), hint };
    });
  };
  const trigger = (
    <Button ref={setButton} icon={CircleHelp}>
      {t('Ask about a card, a line or a room', 'Choisir une carte, réplique ou salle')}
    </Button>
  );
  return (
    <section className="stack" aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      <Picker label={title} options={options} value={event} onPick={ask} trigger={trigger} />
      {event !== undefined && (
        <div className="box stack">
          <div className="row">
            <h3 className="grow">{eventName(wording, event)}</h3>
            <IconButton icon={X} label={t('Close', 'Fermer')} onClick={() => ask(undefined)} />
          </div>
          <Explanation key={event} play={play} event={event} />
        </div>
      )}
    </section>
  );
}
