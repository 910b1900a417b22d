import { Zap } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { parseAddress } from '../../src-shared/data/address';
import { textIn } from '../../src-shared/data/names';
import { storyIndex } from '../../src-shared/narrative/graph/story-index';
import type { Beat } from '../../src-shared/play/playthrough';
import { at } from '../../src-shared/play/rules';
import {
  actionLabel,
  changeSentence,
  eventName,
  named,
  runawaySentence,
  type Teller,
} from '../../src-shared/play/wording';
import { hrefOf, recordRoute } from '../project/route';
import { Notice } from '../ui/Notice';
import type { Play } from './playtest';
import { useTeller } from './teller';

const BEATS_OF_A_RUNAWAY = 24;
const MOMENTS_SHOWN = 60;

function beatView(teller: Teller, beat: Beat): ReactNode {
  const { game, t } = teller;
  if (beat.kind === 'change') {
    if (parseAddress(beat.address)?.access !== 'writable') return null;
    return (
      <p className="play-change" title={`${beat.address}: ${beat.before} → ${beat.after}`}>
        {changeSentence(teller, beat.address, beat.before, beat.after)}
      </p>
    );
  }
  if (beat.kind === 'event') {
    const [kind, id] = beat.event.split(':');
    const name = eventName(teller, beat.event);
    if (kind === 'scene') {
      return (
        <a className="link eyebrow" href={hrefOf(recordRoute('story_scenes', id))}>
          {name}
        </a>
      );
    }
    const isNews =
      kind === 'trigger' ||
      (kind === 'cleared' && game.rooms.get(id ?? '')?.waves?.length) ||
      (kind === 'wave' && storyIndex(game).events.has(beat.event));
    if (!isNews) return null;
    return (
      <p className="row muted small">
        <Zap aria-hidden />
        {name}
      </p>
    );
  }
  const step = game.story_scenes.get(beat.scene)?.steps?.[beat.step];
  if (step?.type !== 'line') return null;
  const color = step.speaker === undefined ? undefined : game.characters.get(step.speaker)?.color;
  return (
    <p className="play-line" style={{ borderLeftColor: color }}>
      {step.speaker !== undefined && <strong>{named(teller, 'characters', step.speaker)}</strong>}
      {textIn(step.text, t.language)}
    </p>
  );
}

export function momentLabel(teller: Teller, { run }: Play, position: number): string {
  const { action } = at(run.moments, position);
  return action === undefined
    ? teller.t('New game', 'Nouvelle partie')
    : actionLabel(teller, at(run.moments, position - 1).state, action);
}

/** What has happened, up to the present moment, which it keeps in view. */
export function Transcript({ play, count = MOMENTS_SHOWN }: { play: Play; count?: number }): ReactNode {
  const teller = useTeller(play.game);
  const present = useRef<HTMLElement>(null);
  useEffect(() => {
    const view = present.current;
    if (play.moment && view) view.parentElement?.scrollTo({ top: view.offsetTop - 12 });
  }, [play.moment]);
  const shown = [...play.run.moments.entries()].slice(Math.max(0, play.position + 1 - count), play.position + 1);
  return (
    <div
      className="play-transcript scroll"
      role="log"
      aria-label={teller.t('What happened', 'Ce qui s’est passé')}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
    >
      {shown.map(([position, { beats, runaway }]) => (
        <article
          key={position}
          className="play-moment"
          aria-current={position === play.position}
          ref={position === play.position ? present : null}
        >
          <h3>{momentLabel(teller, play, position)}</h3>
          {[...beats.slice(0, runaway ? BEATS_OF_A_RUNAWAY : undefined).entries()].map(([rank, beat]) => {
            const view = beatView(teller, beat);
            return view && <div key={rank}>{view}</div>;
          })}
          {runaway && <Notice tone="danger">{runawaySentence(teller, runaway)}</Notice>}
        </article>
      ))}
    </div>
  );
}
