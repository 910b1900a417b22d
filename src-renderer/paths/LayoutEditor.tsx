import { ArrowLeft, Route } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { asObject, isObject } from '../../src-shared/change/json';
import { getAt } from '../../src-shared/change/path';
import { WALL } from '../../src-shared/paths/cells';
import { Grid, isSide } from '../../src-shared/paths/grid';
import { eraserWords, placeAt, refusalWords } from '../../src-shared/paths/words';
import { useCanEdit } from '../data/edit';
import { draftDocument } from '../project/documents';
import { usePreferences, useT } from '../project/preferences';
import { openRecord, useRoute } from '../project/route';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Notice';
import { Guide } from './Guide';
import { followGestures } from './gestures';
import { useOptions } from './options';
import { Panels } from './Panels';
import { CreateLayout } from './previews';
import { builds, layoutPath, RoomEditor } from './room-editor';
import { RoomRenderer } from './room-renderer';
import { startLoop } from './sounds';
import { LayoutToolbar, ToolPalette } from './Tools';

function StatusLine({ editor }: { editor: RoomEditor }): ReactNode {
  const [t, { tool }] = [useT(), editor.use()];
  editor.useCursor();
  const { grid, cursorIndex, ghost, movement } = editor;
  const [refusal] = ghost?.refusals.values() ?? [];
  const describe = tool === 'eraser' && (grid.kinds[cursorIndex] ?? 0) > WALL ? eraserWords : placeAt;
  const hint = builds(tool)
    ? t(
        'Drag, or hold Space and use the arrows. Right-drag pans.',
        'Glissez, ou tenez Espace avec les flèches. Le bouton droit déplace la vue.',
      )
    : tool === 'route'
      ? t('Click the start, then the end.', 'Cliquez le départ, puis l’arrivée.')
      : t(
          'Click to select, drag to pan, scroll to zoom.',
          'Cliquez pour choisir, glissez pour déplacer la vue, molette pour zoomer.',
        );
  const grounds = { plain: t('Plain ground', 'Sol ordinaire'), mud: t('Mud', 'Boue'), snow: t('Snow', 'Neige') };
  return (
    <p className="layout-status row small">
      <span className="grow truncate" aria-live="polite">
        {refusal ? refusalWords(grid, refusal, t) : cursorIndex >= 0 && describe(grid, cursorIndex, t)}
      </span>
      <span className="muted truncate">
        {grounds[movement.ground]} · {hint}
      </span>
    </p>
  );
}

function Workspace({ editor }: { editor: RoomEditor }): ReactNode {
  const [t, canEdit, { muted, music }] = [useT(), useCanEdit(), useOptions()];
  const [isBuilding, night] = [editor.use(({ tool }) => builds(tool)), editor.use((state) => state.night)];
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    const [renderer, listeners] = [new RoomRenderer(canvas.current, editor), new AbortController()];
    followGestures(canvas.current, editor, renderer, listeners.signal);
    editor.focus = () => canvas.current?.focus();
    editor.focus();
    editor.follow();
    const stops = [
      draftDocument.use.subscribe(() => editor.follow()),
      usePreferences.subscribe(() => editor.redraw()),
      useOptions.subscribe(() => editor.redraw()),
    ];
    return () => {
      for (const stop of stops) stop();
      listeners.abort();
      renderer.close();
    };
  }, [editor]);
  useEffect(() => (isBuilding && music && !muted ? startLoop() : undefined), [isBuilding, music, muted]);
  useEffect(() => {
    if (!canEdit && isBuilding) editor.choose('select');
  }, [editor, canEdit, isBuilding]);
  return (
    <div className="layout-editor">
      <LayoutToolbar editor={editor} />
      <ToolPalette editor={editor} />
      <div className="layout-canvas" data-night={night} data-building={isBuilding}>
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it takes the arrow keys for itself */}
        <canvas
          ref={canvas}
          tabIndex={0}
          role="application"
          aria-label={t(
            'The room. The arrows move the cursor, and Space uses the tool.',
            'La salle. Les flèches déplacent le curseur, et Espace applique l’outil.',
          )}
        />
        <Guide editor={editor} />
      </div>
      <StatusLine editor={editor} />
      <Panels editor={editor} />
    </div>
  );
}

function OpenRoom({ roomId }: { roomId: string }): ReactNode {
  const [editor] = useState(() => {
    const grid = Grid.of(getAt(draftDocument.value, layoutPath(roomId)));
    return grid && new RoomEditor(roomId, grid);
  });
  return editor && <Workspace editor={editor} />;
}

export function LayoutEditor(): ReactNode {
  const t = useT();
  const [roomId = ''] = useRoute(({ path }) => path);
  const state = draftDocument.use(({ value }) => {
    const room = getAt(value, ['rooms', roomId]);
    const { width, height } = asObject(asObject(room).layout);
    return !isObject(room) ? 'gone' : isSide(width) && isSide(height) ? 'ready' : 'blank';
  });
  if (state === 'ready') return <OpenRoom key={roomId} roomId={roomId} />;
  const isGone = state === 'gone';
  const actions = (
    <>
      {!isGone && <CreateLayout roomId={roomId} />}
      <Button icon={ArrowLeft} onClick={() => openRecord('rooms', isGone ? undefined : roomId)}>
        {isGone ? t('See the rooms', 'Voir les salles') : t('Back to the room', 'Retour à la salle')}
      </Button>
    </>
  );
  const title = isGone
    ? t('There is no such room', 'Cette salle n’existe pas')
    : t('This room has no layout', 'Cette salle n’a pas de plan');
  return <Empty icon={Route} title={title} actions={actions} />;
}
