import type { ReactNode } from 'react';
import { isPossession, parseAddress } from '../../src-shared/data/address';
import { addressName, questStateName, valueName } from '../../src-shared/data/sentences';
import { journalOf } from '../../src-shared/play/journal';
import { valueAt, valuesOf } from '../../src-shared/play/state';
import { enemyNames, named, type PlayWording } from '../../src-shared/play/wording';
import { at } from '../../src-shared/story/rules';
import { Badge, type Tone } from '../ui/Notice';
import { GameValues } from './GameValues';
import { usePlayWording } from './play-wording';
import type { Play } from './playtest';

const STATE_TONES: readonly Tone[] = ['neutral', 'accent', 'success', 'danger'];

export function placeName(wording: PlayWording, { onScreen }: Play): string {
  if (wording.game.format.world === 'open') return wording.t('In the game', 'Dans le jeu');
  const place =
    onScreen.room === undefined ? wording.t('The restaurant', 'Le restaurant') : named(wording, 'rooms', onScreen.room);
  return onScreen.dimension === undefined ? place : `${place} · ${named(wording, 'dimensions', onScreen.dimension)}`;
}

function Part({ title, empty, children }: { title: string; empty: string; children: readonly ReactNode[] }): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      {children.length > 0 ? children : <p className="muted">{empty}</p>}
    </section>
  );
}

/** Where the player is, the journal, the inventory and the values. */
export function Situation({ play }: { play: Play }): ReactNode {
  const wording = usePlayWording(play.game);
  const { game, rules, t } = wording;
  const { enemies, customers } = play.onScreen;
  const values = valuesOf(rules, play.moment.state);
  const listed = [...values].map(([text, value]) => ({ text, value, address: parseAddress(text) }));
  const isHeld = ({ address }: (typeof listed)[number]): boolean =>
    address?.form === 'employees.*.hired' || (address?.collection !== undefined && isPossession(address));
  const holdings =
    game.format.world === 'dungeon' ? t('Inventory and staff', 'Inventaire et brigade') : t('Inventory', 'Inventaire');
  const others = listed.filter(
    (each) => !isHeld(each) && each.address?.collection !== 'quests' && each.address?.access !== 'computed',
  );
  return (
    <>
      <section className="stack" aria-label={t('Place', 'Lieu')}>
        <h2>{placeName(wording, play)}</h2>
        {enemies.length > 0 && (
          <p>
            {t('Standing: ', 'Debout : ') +
              enemyNames(
                wording,
                enemies.map((id) => ({ id })),
              )}
          </p>
        )}
        {customers.length > 0 && (
          <p>
            {t('Seated: ', 'À table : ') + customers.map((id) => named(wording, 'customer_profiles', id)).join(', ')}
          </p>
        )}
      </section>
      <Part title={t('Journal', 'Journal')} empty={t('No quest has started.', 'Aucune quête n’a commencé.')}>
        {journalOf(game, (address) => valueAt(rules, play.moment.state, address), t.language).map(
          ({ quest, state, entries }) => (
            <div key={quest} className="box stack">
              <div className="row">
                <strong className="grow">{named(wording, 'quests', quest)}</strong>
                <Badge tone={at(STATE_TONES, state)}>{questStateName(state, t)}</Badge>
              </div>
              {entries.map(({ index, text }) => (
                <p key={index}>{text}</p>
              ))}
            </div>
          ),
        )}
      </Part>
      <section className="stack" aria-label={holdings}>
        <h2 className="eyebrow">{holdings}</h2>
        <div className="row wrap">
          {!listed.some(isHeld) && <p className="muted">{t('Nothing yet.', 'Rien pour l’instant.')}</p>}
          {listed.filter(isHeld).map(({ text, value, address }) => (
            <Badge
              key={text}
              tone={
                address?.collection === 'key_items'
                  ? 'violet'
                  : address?.collection === 'employees'
                    ? 'teal'
                    : 'neutral'
              }
            >
              {named(wording, address?.collection ?? '', address?.id ?? '') + (Number(value) > 1 ? ` × ${value}` : '')}
            </Badge>
          ))}
        </div>
      </section>
      <GameValues play={play} />
      {others.length > 0 && (
        <details>
          <summary className="eyebrow">{t('Facts and counters', 'Faits et compteurs')}</summary>
          {others.map(({ text, value }) => (
            <p key={text} className="row small" title={text}>
              <span className="grow">{addressName(game, text, t)}</span>
              {valueName(game, text, value, t)}
            </p>
          ))}
        </details>
      )}
    </>
  );
}
