import { DoorOpen, Terminal, Zap } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { parseAddress } from '../../src-shared/data/address';
import { quoted } from '../../src-shared/data/sentences';
import { writingLanguage } from '../../src-shared/data/translations';
import { commandWords } from '../../src-shared/data/words';
import { storyIndex } from '../../src-shared/narrative/graph/story-index';
import type { Beat } from '../../src-shared/play/playthrough';
import { saidIn } from '../../src-shared/play/report';
import {
  actionLabel,
  changeSentence,
  eventName,
  named,
  type PlayWording,
  runawaySentence,
} from '../../src-shared/play/wording';
import { commandOf } from '../../src-shared/play/words';
import { at } from '../../src-shared/story/rules';
import { useLanguages } from '../data/edit';
import { Portrait } from '../images/Portrait';
import { hrefOf, recordRoute } from '../project/route';
import { Notice } from '../ui/Notice';
import { RichWords } from '../ui/RichWords';
import { TakeButton } from '../voice/TakeButton';
import { useSpoken } from '../voice/use-spoken';
import { usePlayWording } from './play-wording';
import { goTo, isByChance, type Play } from './playtest';

const BEATS_OF_A_RUNAWAY = 24;
const MOMENTS_SHOWN = 60;

/** One beat, with its line in `language`. `source` is the game's first language. Null for one that is not worth showing. */
export function beatView(wording: PlayWording, beat: Beat, language: string, source: string): ReactNode {
  const { game, rules, t } = wording;
  if (beat.kind === 'change') {
    if (parseAddress(beat.address)?.access !== 'writable') return null;
    return (
      <p className="play-change" title={`${beat.address}: ${beat.before} → ${beat.after}`}>
        {changeSentence(wording, beat.address, beat.before, beat.after)}
      </p>
    );
  }
  if (beat.kind === 'event') {
    const { kind, record: id } = beat.event;
    const name = eventName(wording, beat.event.id);
    if (kind === 'scene') {
      return (
        <a className="link eyebrow" href={hrefOf(recordRoute('story_scenes', id))}>
          {name}
        </a>
      );
    }
    const isNews =
      kind === 'trigger' ||
      (kind === 'cleared' && game.rooms.get(id)?.waves?.length) ||
      (kind === 'wave' && !!storyIndex(game).event(beat.event.id));
    if (!isNews) return null;
    return (
      <p className="row muted small">
        <Zap aria-hidden />
        {name}
      </p>
    );
  }
  if (beat.kind === 'step' && (beat.step.kind === 'command' || beat.step.kind === 'move')) {
    const { step } = beat;
    const room = step.kind === 'move' ? quoted(named(wording, 'rooms', at(rules.rooms, step.room).id), t) : '';
    return (
      <p className="row muted small">
        {step.kind === 'command' ? <Terminal aria-hidden /> : <DoorOpen aria-hidden />}
        {step.kind === 'command' ? (
          <code>{commandWords(commandOf(rules, step, beat.values))}</code>
        ) : (
          t(`The player is taken to ${room}`, `Le joueur est mené à ${room}`)
        )}
      </p>
    );
  }
  const step = saidIn(rules, beat, language, source);
  if (!step) return null;
  const name = step.name ?? (step.speaker && named(wording, 'characters', step.speaker));
  const { color, portrait } = game.characters.get(step.speaker ?? '') ?? {};
  return (
    <p className="play-line" style={{ borderLeftColor: color }}>
      <Portrait path={portrait} size={36} />
      <TakeButton id={step.id} language={language} />
      {name && <strong>{name}</strong>}
      <RichWords text={step.text} ranges={step.markup} />
    </p>
  );
}

export function momentLabel(wording: PlayWording, { run }: Play, position: number): string {
  const { action } = at(run.moments, position);
  return action === undefined
    ? wording.t('New game', 'Nouvelle partie')
    : actionLabel(wording, at(run.moments, position - 1).state, action);
}

/** What has happened, up to the present moment, which it keeps in view. */
export function Transcript({ play, count = MOMENTS_SHOWN }: { play: Play; count?: number }): ReactNode {
  const wording = usePlayWording(play.game);
  const languages = useLanguages();
  const language = writingLanguage(languages, wording.t.language);
  const present = useRef<HTMLElement>(null);
  useEffect(() => {
    const view = present.current;
    if (play.moment && view) view.parentElement?.scrollTo({ top: view.offsetTop - 12 });
  }, [play.moment]);
  // A roll goes with the action that led to it.
  const first = play.run.moments.findLastIndex(
    (_, position) => position <= play.position && !isByChance(play.run, position),
  );
  useSpoken(
    play.position,
    play.run.moments.slice(first, play.position + 1).flatMap(({ beats }) => beats),
    language,
  );
  const shown = [...play.run.moments.entries()].slice(Math.max(0, first + 1 - count), play.position + 1);
  return (
    <div
      className="play-transcript scroll"
      role="log"
      aria-label={wording.t('What happened', 'Ce qui s’est passé')}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
    >
      {shown.map(([position, { beats, runaway, fault }]) => (
        <article
          key={position}
          className="play-moment"
          aria-current={position === play.position}
          ref={position === first ? present : null}
        >
          <h3>{momentLabel(wording, play, position)}</h3>
          {[...beats.slice(0, runaway ? BEATS_OF_A_RUNAWAY : undefined).entries()].map(([rank, beat]) => {
            const view = beatView(wording, beat, language, languages[0] ?? language);
            return view && <div key={rank}>{view}</div>;
          })}
          {isByChance(play.run, position) && (
            <button type="button" className="link small" onClick={() => goTo(position - 1)}>
              {wording.t('Pick another outcome', 'Choisir une autre issue')}
            </button>
          )}
          {runaway && <Notice tone="danger">{runawaySentence(wording, { runaway, fault })}</Notice>}
        </article>
      ))}
    </div>
  );
}
