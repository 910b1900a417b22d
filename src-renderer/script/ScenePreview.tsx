import { Dices, Plus, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { getAt } from '../../src-shared/change/path';
import { readGame } from '../../src-shared/data/game';
import { addressName } from '../../src-shared/data/sentences';
import type { Value } from '../../src-shared/data/values/value';
import { parseAction, possibleActions } from '../../src-shared/play/actions';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { optionWords } from '../../src-shared/play/report';
import { rolled } from '../../src-shared/play/roll';
import { isWaiting, valueAt, waitingChoice, waitingQuestion } from '../../src-shared/play/state';
import {
  actionLabel,
  answerName,
  optionText,
  type PlayWording,
  questionText,
  runawaySentence,
  waitingWords,
} from '../../src-shared/play/wording';
import { numberInSlot } from '../../src-shared/story/pool';
import { at, type OptionRule, type State } from '../../src-shared/story/rules';
import { useLanguages } from '../data/edit';
import { usePlayWording } from '../play/play-wording';
import { SlotInput } from '../play/SlotInput';
import { beatView } from '../play/Transcript';
import { TypedAnswer } from '../play/TypedAnswer';
import { Button, IconButton } from '../ui/Button';
import { Notice } from '../ui/Notice';
import { Picker } from '../ui/Picker';
import { RichWords } from '../ui/RichWords';
import { useSpoken } from '../voice/use-spoken';

const BEATS_SHOWN = 60;
const VALUES_SHOWN = 12;
type Values = ReadonlyMap<string, Value>;

/** The addresses that a scene's conditions and expressions read, or that its texts show. */
function addressesRead(data: JsonObject, scene: string): string[] {
  const json = stringifyJson(getAt(data, ['story_scenes', scene, 'steps']));
  return [...json.matchAll(/"address":"([^"]+)"(?:,"op":"[=!<>]|\})|\{([^{}":]+)\}/g)].map(
    ([, tested, shown]) => tested ?? shown ?? '',
  );
}

interface ValuesProps {
  readonly wording: PlayWording;
  readonly scene: string;
  readonly start: State;
  readonly values: Values;
  onChange(values: Values): void;
}

function StartingValues({ wording, scene, start, values, onChange }: ValuesProps): ReactNode {
  const { game, rules, t } = wording;
  const read = useMemo(() => [...new Set(addressesRead(game.data, scene))].slice(0, VALUES_SHOWN), [game, scene]);
  const set = (address: string, value: Value): void => onChange(new Map(values).set(address, value));
  const another = t('Set another value', 'Régler une autre valeur');
  return (
    <div className="script-values">
      {[...new Set([...read, ...values.keys()])].map((address) => {
        const slot = rules.slots[rules.slotOf.get(address) ?? -1];
        return (
          slot && (
            <SlotInput
              key={address}
              isLive
              wording={wording}
              slot={slot}
              value={values.get(address) ?? valueAt(rules, start, address)}
              onSet={(value) => set(address, value)}
            />
          )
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
        onPick={(address) => set(address, valueAt(rules, start, address))}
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
  const { rules, t } = wording;
  const [source = language] = useLanguages();
  const [actions, setActions] = useState<readonly string[]>([]);
  const [values, setValues] = useState<Values>(new Map());
  const log = useRef<HTMLDivElement>(null);
  const { opening, run } = useMemo(() => {
    const slots = new Map(
      [...values].flatMap(([address, value]) => {
        const slot = rules.slotOf.get(address);
        const stored = slot === undefined ? undefined : numberInSlot(rules.pool, at(rules.slots, slot), value);
        return slot === undefined || stored === undefined ? [] : [[slot, stored] as const];
      }),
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
  const isStopped = !runaway && isWaiting(state);
  const question = runaway ? undefined : waitingQuestion(rules, state);
  const wordsOf = (from: State, option: OptionRule): ReactNode => {
    const { text, markup } = optionWords(rules, from, option, language, source);
    return <RichWords text={text} ranges={markup} />;
  };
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
                → {wordsOf(at(run.moments, Math.max(0, position - 1)).state, beat.option)}
              </button>
            ) : (
              beatView(wording, beat, language, source)
            );
          return view && <div key={rank}>{view}</div>;
        })}
        {runaway && <Notice tone="danger">{runawaySentence(wording, lastMoment(run))}</Notice>}
        {isStopped && !waiting && (
          <p className="muted small">
            {waitingWords(wording, state)} {question && <code>{questionText(wording, state)}</code>}
          </p>
        )}
        {question && <TypedAnswer key={run.moments.length} wording={wording} question={question} onAnswer={play} />}
        {isStopped && !waiting && (
          <div className="row wrap">
            {possibleActions(rules, state).map(({ kind, text }) => (
              <Button key={text} onClick={() => play(text)}>
                {kind === 'answer'
                  ? answerName(wording, state, parseAction(text).value ?? '')
                  : actionLabel(wording, state, text)}
              </Button>
            ))}
          </div>
        )}
        {isStopped && rolled(rules, state, 0) && (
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
            <span>{waiting?.kind === 'choice' ? wordsOf(state, option) : optionText(wording, state, index)}</span>
          </Button>
        ))}
        <div className="row muted small">
          <span className="grow">{!isStopped && !runaway && t('The scene ends.', 'La scène se termine.')}</span>
          {run.moments.length > 1 && (
            <IconButton icon={RotateCcw} label={t('Play again', 'Rejouer')} onClick={() => setActions([])} />
          )}
        </div>
      </div>
      <StartingValues wording={wording} scene={scene} start={opening.state} values={values} onChange={setValues} />
    </section>
  );
}
