import { Dices, Plus, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { getAt } from '../../src-shared/change/path';
import { parseAddress, rangeOf } from '../../src-shared/data/address';
import { type Game, readGame } from '../../src-shared/data/game';
import { addressName } from '../../src-shared/data/sentences';
import { possibleActions } from '../../src-shared/play/actions';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { optionWords } from '../../src-shared/play/report';
import { rolled } from '../../src-shared/play/roll';
import { valueAt, waitingChoice } from '../../src-shared/play/state';
import { optionText, runawaySentence } from '../../src-shared/play/wording';
import { at, type Rules, type State } from '../../src-shared/story/rules';
import { usePlayWording } from '../play/play-wording';
import { beatView } from '../play/Transcript';
import { useT } from '../project/preferences';
import { Button, IconButton } from '../ui/Button';
import { Checkbox, NumberInput } from '../ui/inputs';
import { Notice } from '../ui/Notice';
import { Picker } from '../ui/Picker';
import { useSpoken } from '../voice/use-spoken';

const BEATS_SHOWN = 60;
const VALUES_SHOWN = 12;
type Values = ReadonlyMap<string, number>;

/** The addresses that a scene's conditions test, or that its texts show. */
function addressesRead(data: JsonObject, scene: string): string[] {
  const json = stringifyJson(getAt(data, ['story_scenes', scene, 'steps']));
  return [...json.matchAll(/"address":"([^"]+)","op":"[=!<>]|\{([^{}":]+)\}/g)].map(
    ([, tested, shown]) => tested ?? shown ?? '',
  );
}

interface ValuesProps {
  readonly game: Game;
  readonly rules: Rules;
  readonly scene: string;
  readonly start: State;
  readonly values: Values;
  onChange(values: Values): void;
}

function StartingValues({ game, rules, scene, start, values, onChange }: ValuesProps): ReactNode {
  const t = useT();
  const read = useMemo(() => [...new Set(addressesRead(game.data, scene))].slice(0, VALUES_SHOWN), [game, scene]);
  const set = (address: string, value: number): void => onChange(new Map(values).set(address, value));
  const another = t('Set another value', 'Régler une autre valeur');
  return (
    <div className="script-values">
      {[...new Set([...read, ...values.keys()])].map((text) => {
        const address = rules.slotOf.has(text) && parseAddress(text);
        if (!address) return null;
        const [label, { isFlag, min, max }] = [addressName(game, text, t), rangeOf(game, address)];
        const value = values.get(text) ?? Number(valueAt(rules, start, text));
        return isFlag ? (
          <Checkbox key={text} checked={value !== 0} onChange={(holds) => set(text, Number(holds))}>
            <span className="truncate">{label}</span>
          </Checkbox>
        ) : (
          <div key={text} className="row">
            <span className="grow truncate">{label}</span>
            <NumberInput
              label={label}
              value={value}
              onChange={(typed = 0) => set(text, Math.max(min, Math.min(max, Math.round(typed))))}
            />
          </div>
        );
      })}
      <Picker
        label={another}
        trigger={
          <Button kind="quiet" icon={Plus}>
            {another}
          </Button>
        }
        options={() =>
          rules.slots.flatMap(({ kind, key }) =>
            kind === 'value' ? { value: key, label: addressName(game, key, t) } : [],
          )
        }
        onPick={(address) => set(address, Number(valueAt(rules, start, address)))}
      />
    </div>
  );
}

/** A scene played from a new game, and played again with the same answers whenever it changes. */
export function ScenePreview({
  data,
  scene,
  language,
}: {
  data: JsonObject;
  scene: string;
  language: string;
}): ReactNode {
  const wording = usePlayWording(readGame(data));
  const { game, rules, t } = wording;
  const [actions, setActions] = useState<readonly string[]>([]);
  const [values, setValues] = useState<Values>(new Map());
  const log = useRef<HTMLDivElement>(null);
  const { opening, run } = useMemo(() => {
    const slots = new Map(
      [...values].flatMap(([address, value]) =>
        rules.slotOf.has(address) ? [[rules.slotOf.get(address) ?? 0, value] as const] : [],
      ),
    );
    const index = rules.scenes.findIndex(({ id }) => id === scene);
    return {
      opening: lastMoment(playThrough(rules, [], { values: slots })),
      run: playThrough(rules, actions, { values: slots, scene: index < 0 ? undefined : index }),
    };
  }, [rules, scene, values, actions]);
  useEffect(() => {
    if (run) log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [run]);

  const { state, runaway } = lastMoment(run);
  const beats = run.moments
    .flatMap((moment, position) => moment.beats.map((beat) => ({ beat, position })))
    .slice(opening.beats.length + 1);
  useSpoken(
    actions,
    beats.flatMap(({ beat, position }) => (position === run.moments.length - 1 ? beat : [])),
    language,
  );
  const waiting = runaway ? undefined : waitingChoice(rules, state);
  const open = new Map((waiting ? possibleActions(rules, state) : []).map(({ index, text }) => [index, text]));
  const play = (action: string | undefined): void =>
    setActions([...actions.slice(0, run.moments.length - 1), action ?? '']);
  return (
    <section className="script-preview" aria-label={t('The scene, played', 'La scène, jouée')}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div ref={log} className="stack scroll grow" tabIndex={0}>
        {[...beats.entries()].slice(-BEATS_SHOWN).map(([rank, { beat, position }]) => {
          const view =
            beat.kind === 'option' && beat.option.text !== undefined ? (
              <button
                type="button"
                className="link"
                title={t('Answer otherwise', 'Répondre autrement')}
                onClick={() => setActions(actions.slice(0, position - 1))}
              >
                → {optionWords(rules, at(run.moments, Math.max(0, position - 1)).state, beat.option, language).text}
              </button>
            ) : (
              beatView(wording, beat, language)
            );
          return view && <div key={rank}>{view}</div>;
        })}
        {runaway && <Notice tone="danger">{runawaySentence(wording, lastMoment(run))}</Notice>}
        {waiting?.kind === 'random' && (
          <Button icon={Dices} onClick={() => play(rolled(rules, state, Math.random())?.text)}>
            {t('Roll', 'Tirer au sort')}
          </Button>
        )}
        {[...(waiting?.options ?? []).entries()].map(([index, option]) => (
          <Button
            key={index}
            className="script-option"
            disabled={!open.has(index)}
            onClick={() => play(open.get(index))}
          >
            {waiting?.kind === 'choice'
              ? optionWords(rules, state, option, language).text
              : optionText(wording, state, index)}
          </Button>
        ))}
        <div className="row muted small">
          <span className="grow">{!waiting && !runaway && t('The scene ends.', 'La scène se termine.')}</span>
          {run.moments.length > 1 && (
            <IconButton icon={RotateCcw} label={t('Play again', 'Rejouer')} onClick={() => setActions([])} />
          )}
        </div>
      </div>
      <StartingValues
        game={game}
        rules={rules}
        scene={scene}
        start={opening.state}
        values={values}
        onChange={setValues}
      />
    </section>
  );
}
