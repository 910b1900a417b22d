import { type ReactNode, useState } from 'react';
import { parseAddress } from '../../src-shared/data/address';
import { textIn } from '../../src-shared/data/names';
import { addressName, questStateName, valueName } from '../../src-shared/data/sentences';
import { allTests } from '../../src-shared/play/parts';
import { at, WAITING_SCENE } from '../../src-shared/play/rules';
import { valuesOf } from '../../src-shared/play/state';
import { enemyNames, named, type Teller } from '../../src-shared/play/wording';
import { Checkbox, NumberInput } from '../ui/inputs';
import { Badge, type Tone } from '../ui/Notice';
import { act, type Play } from './playtest';
import { useTeller } from './teller';

const STATE_TONES: readonly Tone[] = ['neutral', 'accent', 'success', 'danger'];

export function placeName(teller: Teller, { stage }: Play): string {
  const place =
    stage.room === undefined ? teller.t('The restaurant', 'Le restaurant') : named(teller, 'rooms', stage.room);
  return stage.dimension === undefined ? place : `${place} · ${named(teller, 'dimensions', stage.dimension)}`;
}

function Part({ title, empty, children }: { title: string; empty: string; children: readonly ReactNode[] }): ReactNode {
  return (
    <section className="stack" aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      {children.length > 0 ? children : <p className="muted">{empty}</p>}
    </section>
  );
}

/** A number becomes an action once it is confirmed, not at each key. */
function GameNumber({
  label,
  value,
  max,
  onSet,
}: {
  label: string;
  value: number;
  max: number;
  onSet(value: number): void;
}): ReactNode {
  const [typed, setTyped] = useState<{ value: number | undefined }>();
  const confirm = (): void => {
    const wanted = Math.max(0, Math.min(max, Number.MAX_SAFE_INTEGER, Math.round(typed?.value ?? value)));
    setTyped(undefined);
    if (wanted !== value) onSet(wanted);
  };
  return (
    <div className="row">
      <span className="grow">{label}</span>
      <NumberInput
        label={label}
        value={typed ? typed.value : value}
        onChange={(next) => setTyped({ value: next })}
        onBlurCapture={confirm}
        onKeyDownCapture={({ key }) => key === 'Enter' && confirm()}
      />
    </div>
  );
}

function GameValues({ play }: { play: Play }): ReactNode {
  const { game, rules, t } = useTeller(play.game);
  const { state, runaway } = play.moment;
  const read = new Set(allTests(rules).map(({ address }) => address));
  const slots = [...rules.slots.entries()].filter(
    ([, { setByGame, address }]) => setByGame && (read.has(address) || !address.startsWith('ingredients.')),
  );
  return (
    <fieldset disabled={runaway !== undefined || state[WAITING_SCENE] !== 0}>
      <Part title={t('Set by the game’s code', 'Écrit par le code du jeu')} empty="">
        {slots.map(([slot, { address, max }]) => {
          const [label, value] = [addressName(game, address, t), at(state, slot)];
          const set = (next: number | boolean): void => act(`game ${address} ${Number(next)}`);
          return max === 1 ? (
            <Checkbox key={address} checked={value === 1} onChange={set}>
              {label}
            </Checkbox>
          ) : (
            <GameNumber key={address} label={label} value={value} max={max} onSet={set} />
          );
        })}
      </Part>
    </fieldset>
  );
}

/** Where the player is, the journal, the inventory and the values. */
export function Situation({ play }: { play: Play }): ReactNode {
  const teller = useTeller(play.game);
  const { game, rules, t } = teller;
  const { enemies, customers } = play.stage;
  const values = valuesOf(rules, play.moment.state);
  const listed = [...values].map(([text, value]) => ({ text, value, address: parseAddress(text) }));
  const isHeld = ({ text }: { text: string }): boolean => /\.(owned|hired)$/.test(text);
  const others = listed.filter(
    (each) => !isHeld(each) && each.address?.collection !== 'quests' && each.address?.access !== 'computed',
  );
  return (
    <>
      <section className="stack" aria-label={t('Place', 'Lieu')}>
        <h2>{placeName(teller, play)}</h2>
        {enemies.length > 0 && (
          <p>
            {t('Standing: ', 'Debout : ') +
              enemyNames(
                teller,
                enemies.map((id) => ({ id })),
              )}
          </p>
        )}
        {customers.length > 0 && (
          <p>
            {t('Seated: ', 'À table : ') + customers.map((id) => named(teller, 'customer_profiles', id)).join(', ')}
          </p>
        )}
      </section>
      <Part title={t('Journal', 'Journal')} empty={t('No quest has started.', 'Aucune quête n’a commencé.')}>
        {[...game.quests].flatMap(([id, { stages }]) => {
          const [state, stage] = [values.get(`quests.${id}.state`) ?? 0, values.get(`quests.${id}.stage`) ?? 0];
          if (state === 0 && stage === 0) return [];
          return (
            <div key={id} className="box stack">
              <div className="row">
                <strong className="grow">{named(teller, 'quests', id)}</strong>
                <Badge tone={at(STATE_TONES, state)}>{questStateName(state, t)}</Badge>
              </div>
              {stage > 0 && <p>{textIn(stages?.[stage - 1]?.text, t.language)}</p>}
            </div>
          );
        })}
      </Part>
      <section className="stack" aria-label={t('Inventory and staff', 'Inventaire et brigade')}>
        <h2 className="eyebrow">{t('Inventory and staff', 'Inventaire et brigade')}</h2>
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
              {named(teller, address?.collection ?? '', address?.id ?? '') + (value > 1 ? ` × ${value}` : '')}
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
