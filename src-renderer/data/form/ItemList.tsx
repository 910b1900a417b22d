import { GripVertical, X } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Json } from '../../../src-shared/change/json';
import type { Path } from '../../../src-shared/change/path';
import { useT } from '../../project/preferences';
import { IconButton } from '../../ui/Button';
import { useItemKeys } from '../../ui/use-item-keys';
import { setDraftList, useCanEdit } from '../edit';
import { Anchor } from './Anchor';

interface ItemListProps {
  readonly path: Path;
  readonly items: readonly Json[];
  readonly label: string;
  /** Each item in a frame, with its number. */
  readonly boxed?: boolean;
  /** Left out where order means nothing. */
  readonly sortable?: boolean;
  /** Whether an item shows the findings of all that it holds. */
  readonly deep?: boolean | ((item: Json) => boolean);
  /** Takes the list once an item is moved or removed, where more than the list must change. */
  readonly onRearrange?: ((items: readonly Json[]) => void) | undefined;
  children(item: Json, index: number): ReactNode;
}

/** A list of the draft whose items are dragged, or moved with the arrow keys on their handle, and removed. */
export function ItemList({
  path,
  items,
  label,
  boxed,
  sortable,
  deep = false,
  onRearrange = (next) => setDraftList(path, next),
  children,
}: ItemListProps): ReactNode {
  const t = useT();
  const canEdit = useCanEdit();
  const list = useRef<HTMLOListElement>(null);
  const keys = useItemKeys(items);
  const [dragged, setDrag] = useState<{ key: number | undefined; to: number }>();
  const drag = dragged && { from: keys.indexOf(dragged.key ?? -1), to: dragged.to };
  const rows = (): Element[] => [...(list.current?.children ?? [])];
  const move = (from: number, to: number): void => {
    const item = items[from];
    if (item === undefined || to < 0 || to >= items.length || to === from) return;
    rows()[from]?.querySelector<HTMLElement>(':scope > .handle')?.focus();
    onRearrange(items.toSpliced(from, 1).toSpliced(to, 0, item));
  };
  if (items.length === 0) return null;
  return (
    <ol ref={list} className={boxed ? 'items boxed' : 'items'} aria-label={label}>
      {[...items.entries()].map(([rank, item]) => (
        <li
          key={keys[rank]}
          data-dragged={drag?.from === rank || undefined}
          data-drop={
            drag && drag.to === rank && drag.from !== rank ? (drag.to < drag.from ? 'above' : 'below') : undefined
          }
        >
          {canEdit && sortable && (
            <IconButton
              className="handle"
              icon={GripVertical}
              label={t(`Move ${rank + 1} (drag, or arrow keys)`, `Déplacer ${rank + 1} (glisser, ou flèches)`)}
              onPointerDown={(event) => {
                event.currentTarget.setPointerCapture(event.pointerId);
                setDrag({ key: keys[rank], to: rank });
              }}
              onPointerMove={({ clientY }) =>
                drag &&
                setDrag({
                  key: keys[rank],
                  to: Math.max(
                    0,
                    rows().findLastIndex((row) => row.getBoundingClientRect().top <= clientY),
                  ),
                })
              }
              onPointerUp={() => drag && move(drag.from, drag.to)}
              onLostPointerCapture={() => setDrag(undefined)}
              onKeyDown={(event) => {
                if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
                event.preventDefault();
                move(rank, rank + (event.key === 'ArrowUp' ? -1 : 1));
              }}
            />
          )}
          {boxed && <span className="item-rank muted small">{rank + 1}</span>}
          <Anchor path={[...path, rank]} deep={typeof deep === 'boolean' ? deep : deep(item)}>
            {children(item, rank)}
          </Anchor>
          {canEdit && (
            <IconButton
              className="remove"
              icon={X}
              label={t(`Remove ${rank + 1} from ${label}`, `Retirer ${rank + 1} de ${label}`)}
              // The second click of a double one would remove the item that has slid under the pointer.
              onClick={({ detail }) => detail < 2 && onRearrange(items.toSpliced(rank, 1))}
            />
          )}
        </li>
      ))}
    </ol>
  );
}
