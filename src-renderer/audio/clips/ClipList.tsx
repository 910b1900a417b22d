import { useVirtualizer } from '@tanstack/react-virtual';
import { AudioLines, FileWarning, type LucideIcon, Music, Repeat, Volume2, Wind } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef } from 'react';
import { isIn, type Row } from '../../../src-shared/audio/rows';
import { durationWords, stateWords } from '../../../src-shared/audio/words';
import type { Kind } from '../../../src-shared/project/sound-folders';
import { isTyping } from '../../project/keys';
import { useT } from '../../project/preferences';
import { Badge } from '../../ui/Notice';
import { useCatalogue } from '../catalogue';
import { startClipDrag } from '../clip-drag';
import { auditionClip, stopAudition, useAudition, useIsAuditioning } from '../sound/audition';

const ROW_HEIGHT = 30;
export const KIND_ICONS: Readonly<Record<Kind, LucideIcon>> = { music: Music, ambience: Wind, sfx: AudioLines };
const FLAGS = [
  ['problem', 'danger'],
  ['missing', 'danger'],
  ['duplicate', 'warning'],
  ['unused', 'neutral'],
] as const;

interface ClipListProps {
  readonly rows: readonly Row[];
  readonly selected: string | undefined;
  readonly compact?: boolean;
  onSelect(row: Row): void;
}

function Cells({ row, compact, isPlaying }: { row: Row; compact: boolean; isPlaying: boolean }): ReactNode {
  const t = useT();
  const listened = useCatalogue((state) => state.listened);
  const Icon = isPlaying ? Volume2 : row.id !== undefined && row.kind ? KIND_ICONS[row.kind] : FileWarning;
  const sound = row.file?.sound;
  const uses = row.uses.length + row.inGame.length;
  return (
    <>
      <Icon aria-hidden className={isPlaying ? 'sounding' : 'muted'} />
      <span className="truncate">{row.name}</span>
      {isIn('unheard', row, listened) && <span className="unheard" title={stateWords('unheard', t)} />}
      <span className="grow truncate muted small">{!compact && row.tags.join(', ')}</span>
      {sound?.loop && <Badge icon={Repeat}>{t('Loops', 'En boucle')}</Badge>}
      {FLAGS.slice(0, compact ? 2 : undefined).map(
        ([state, tone]) =>
          isIn(state, row, listened) && (
            <Badge key={state} tone={tone}>
              {stateWords(state, t)}
            </Badge>
          ),
      )}
      {!compact && uses > 0 && (
        <span className="muted small figure">{t.count(uses, ['use', 'uses'], ['emploi', 'emplois'])}</span>
      )}
      <span className="muted small figure">{sound && durationWords(sound.seconds, t)}</span>
    </>
  );
}

/** Whether ↑ and ↓ mean something of their own where the focus is. */
function needsArrows(target: EventTarget | null): boolean {
  if (!(target instanceof Element) || target.matches('input[type=search]:not([role=dialog] *)')) return false;
  return isTyping(target) || target.closest('[role=dialog], [role=menu], [role=listbox], [aria-haspopup]') !== null;
}

/** A click or an arrow key selects a clip and plays it; Space stops it, or plays it again. */
export function ClipList({ rows, selected, compact = false, onSelect }: ClipListProps): ReactNode {
  const [t, id, scroller] = [useT(), useId(), useRef<HTMLDivElement>(null)];
  useIsAuditioning(id);
  const playing = useAudition(({ voice }) => voice?.clip);
  const index = rows.findIndex(({ key }) => key === selected);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  useEffect(() => {
    if (index >= 0) list.scrollToIndex(index);
  }, [index, list]);
  const choose = (row: Row | undefined): void => {
    if (!row) return;
    onSelect(row);
    if (row.id !== undefined && row.file?.sound) auditionClip(id, row.id);
    else stopAudition();
  };
  const onKeyDown = (event: KeyboardEvent | globalThis.KeyboardEvent): void => {
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity, Enter: 0 };
    const step = event.key === ' ' ? 0 : new Map(Object.entries(steps)).get(event.key);
    if (step === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.key === ' ' && playing !== undefined) stopAudition();
    else choose(rows[Math.min(rows.length - 1, Math.max(0, index + step))]);
  };
  // The page's main list answers to ↑ and ↓ wherever the focus is, and takes it.
  useEffect(() => {
    if (compact) return;
    const listen = (event: globalThis.KeyboardEvent): void => {
      if (!['ArrowDown', 'ArrowUp'].includes(event.key) || needsArrows(event.target)) return;
      onKeyDown(event);
      if (!event.defaultPrevented) return;
      event.stopPropagation();
      scroller.current?.focus();
    };
    addEventListener('keydown', listen, { capture: true });
    return () => removeEventListener('keydown', listen, { capture: true });
  });
  const items = list.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="clip-list scroll"
      role="listbox"
      tabIndex={0}
      aria-label={t('Clips', 'Clips')}
      aria-activedescendant={items.some((item) => item.index === index) ? `${id}-${index}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: list.getTotalSize(), position: 'relative' }}>
        {items.map(({ index: rank, start }) => {
          const row = rows[rank];
          return (
            row && (
              // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and the keys
              <div
                key={row.key}
                id={`${id}-${rank}`}
                role="option"
                aria-selected={rank === index}
                aria-setsize={rows.length}
                aria-posinset={rank + 1}
                className="list-item clip-row"
                style={{ top: start, height: ROW_HEIGHT }}
                draggable={row.id !== undefined}
                onDragStart={(event) => startClipDrag(event, row.key)}
                onClick={() => choose(row)}
              >
                <Cells row={row} compact={compact} isPlaying={playing === row.key} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
