import './scenes.css';
import { CornerLeftUp, type Flag, MessageSquare, Square } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Game } from '../../../src-shared/data/game';
import { nameOf } from '../../../src-shared/data/names';
import type { Translate } from '../../../src-shared/messages/language';
import { ROLE_NAMES } from '../../../src-shared/narrative/outline/beat-face';
import { layOutRows } from '../../../src-shared/narrative/outline/rows';
import {
  conversationsOf,
  isShownWhole,
  type SceneBox,
  sceneGraph,
  scenesAround,
  unsaidLines,
} from '../../../src-shared/narrative/scenes/scene-graph';
import { compile } from '../../../src-shared/story/compile';
import { sceneIndex } from '../../../src-shared/story/parts';
import { plainWords } from '../../../src-shared/story/worded';
import { usePlay } from '../../play/playtest';
import { useProof } from '../../play/proofs';
import { useT } from '../../project/preferences';
import { Badge } from '../../ui/Notice';
import { Picker } from '../../ui/Picker';
import { ROLE_LOOKS } from '../board/looks';
import { Diagram, useRoom } from '../outline/Diagram';

const LINE = 15;
const FRAME = 12;

/** The scenes that the playtest has been through, in order. */
function usePlayedScenes(): readonly string[] {
  const play = usePlay();
  return useMemo(
    () =>
      (play?.run.moments.slice(0, play.position + 1) ?? [])
        .flatMap(({ beats }) => beats)
        .flatMap((beat) =>
          beat.kind === 'step'
            ? beat.scene.id
            : beat.kind === 'event' && beat.event.kind === 'scene'
              ? beat.event.record
              : [],
        ),
    [play],
  );
}

function marksOf({ isStart, stops, outcomes }: SceneBox, t: Translate): string {
  const ends = outcomes.filter((outcome) => outcome !== 'starts').map((outcome) => t(ROLE_NAMES[outcome]));
  const stop = { always: t('Ending', 'Fin'), sometimes: t('May end here', 'Peut finir ici'), never: '' }[stops];
  return [isStart && t('Start', 'Début'), ...(ends.length > 0 ? ends : [stop])].filter(Boolean).join(' · ');
}

function lookOf({ isStart, stops, outcomes }: SceneBox): { tone?: string; icon: typeof Flag } {
  const ending = outcomes.findLast((outcome) => outcome !== 'starts');
  if (ending) return ROLE_LOOKS[ending];
  if (isStart) return ROLE_LOOKS.starts;
  return stops === 'always' ? { tone: 'violet', icon: Square } : { icon: MessageSquare };
}

function unsaidWords(count: number, t: Translate): string {
  return t.count(
    count,
    ['line is never said', 'lines are never said'],
    ['réplique jamais dite', 'répliques jamais dites'],
  );
}

interface Props {
  readonly game: Game;
  /** A scene of the conversation to show, where the game is too large to be shown whole. */
  readonly around: string | undefined;
  /** Shows that conversation alone, in a game of any size. */
  readonly isAlone?: boolean;
  readonly openId?: string | undefined;
  /** The scenes that a filter keeps. */
  readonly kept: ReadonlySet<string>;
  onOpen(scene: string): void;
  onShow(scene: string): void;
  /** Given where the scenes can be edited: one was dragged onto another. */
  readonly onLink?: ((from: string, to: string) => void) | undefined;
  readonly tools?: ((scene: string) => ReactNode) | undefined;
}

/** Scenes and the jumps between them. */
export function SceneDiagram({ game, around, isAlone, openId, kept, onOpen, onShow, onLink, tools }: Props): ReactNode {
  const t = useT();
  const frame = useRef<HTMLDivElement>(null);
  const dragged = useRef<string>(undefined);
  const room = useRoom(frame);
  const rules = compile(game);
  const { verdict } = useProof(game.data);
  const played = usePlayedScenes();
  const isWhole = !isAlone && isShownWhole(rules);
  const shown = useMemo(
    () => (isWhole ? [...rules.scenes.keys()] : scenesAround(rules, around)),
    [rules, isWhole, around],
  );
  const { scenes, links } = useMemo(() => sceneGraph(rules, shown), [rules, shown]);
  const unsaid = useMemo(() => unsaidLines(rules, shown, verdict), [rules, shown, verdict]);
  const drawing = useMemo(() => {
    const heightOf = (id: string): number => {
      const scene = scenes.get(id);
      const extras = [scene && marksOf(scene, t), scene?.returns.length, unsaid.get(id)].filter(Boolean);
      return FRAME + LINE * (2 + extras.length);
    };
    const starts = new Set([...scenes.values()].flatMap(({ id, isStart }) => (isStart ? id : [])));
    return room && layOutRows([...scenes.keys()], links, room.width, heightOf, starts);
  }, [scenes, links, unsaid, room, t]);
  const followed = drawing && (openId ?? played.at(-1));
  useEffect(() => {
    if (followed !== undefined)
      frame.current
        ?.querySelector(`[data-scene="${CSS.escape(followed)}"]`)
        ?.scrollIntoView({ block: 'nearest', inline: 'center' });
  }, [followed]);

  const name = (id: string): string => nameOf(game.data, 'story_scenes', id, t.language);
  const taken = new Set(played.map((scene, rank) => `${played[rank - 1]}>${scene}`));
  const unsaidTotal = [...unsaid.values()].reduce((sum, count) => sum + count, 0);
  const endings = [...scenes.values()].filter(({ stops }) => stops === 'always').length;
  const sizeWords = (count: number): string => t.count(count, ['scene', 'scenes'], ['scène', 'scènes']);
  const box = (id: string): ReactNode => {
    const scene = scenes.get(id);
    if (!scene) return null;
    const { tone, icon: Icon } = lookOf(scene);
    const marks = marksOf(scene, t);
    const first = rules.scenes[sceneIndex(rules, id) ?? -1]?.steps.find((step) => step.kind === 'line');
    const returns = scene.returns.map(name).join(', ');
    const lost = unsaid.get(id) ?? 0;
    return (
      <>
        <button
          type="button"
          className="beat scene-box"
          data-scene={id}
          data-tone={tone}
          data-played={played.at(-1) === id ? 'now' : played.includes(id)}
          data-dimmed={!kept.has(id)}
          aria-current={id === openId}
          title={name(id)}
          draggable={onLink !== undefined}
          onClick={() => onOpen(id)}
          onDragStart={({ dataTransfer }) => {
            dragged.current = id;
            dataTransfer.setData('application/x-hatchery-scene', id);
          }}
          onDragEnd={() => {
            dragged.current = undefined;
          }}
          onDragOver={(event) => (dragged.current ?? id) !== id && event.preventDefault()}
          onDrop={() => dragged.current !== undefined && onLink?.(dragged.current, id)}
        >
          {marks && (
            <span className="beat-tag">
              <Icon aria-hidden />
              <span className="truncate">{marks}</span>
            </span>
          )}
          <strong className="truncate">{name(id)}</strong>
          <span className="truncate beat-note">{first?.kind === 'line' && plainWords(first, t.language)}</span>
          {returns && (
            <span className="beat-tag" title={returns}>
              <CornerLeftUp aria-hidden />
              <span className="truncate">{t(`Back to ${returns}`, `Retour à ${returns}`)}</span>
            </span>
          )}
          {lost > 0 && <span className="truncate scene-unsaid">{unsaidWords(lost, t)}</span>}
        </button>
        {tools?.(id)}
      </>
    );
  };
  return (
    <section className="scene-graph no-print" aria-label={t('Scenes and their jumps', 'Les scènes et leurs sauts')}>
      <header className="row wrap small">
        {!isWhole && !isAlone && (
          <Picker
            label="Conversation"
            shown={name([...scenes.keys()][0] ?? '')}
            options={() =>
              conversationsOf(rules).map(({ id, size }) => ({ value: id, label: name(id), hint: sizeWords(size) }))
            }
            onPick={onShow}
          />
        )}
        <span className="muted">
          {sizeWords(scenes.size)} · {t.count(endings, ['ending', 'endings'], ['fin', 'fins'])}
        </span>
        {unsaidTotal > 0 && <Badge tone="warning">{unsaidWords(unsaidTotal, t)}</Badge>}
        {onLink && (
          <span className="muted">
            {t('Drag a scene onto another to link them.', 'Glissez une scène sur une autre pour les relier.')}
          </span>
        )}
      </header>
      <div ref={frame} className="outline scroll">
        {drawing && room && (
          <Diagram
            drawing={drawing}
            links={links.map((link) => ({ ...link, isTaken: taken.has(`${link.from}>${link.to}`) }))}
            room={room}
            box={box}
          />
        )}
      </div>
    </section>
  );
}
