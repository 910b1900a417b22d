import {
  ArrowLeft,
  Ellipsis,
  Eraser,
  ImageDown,
  type LucideIcon,
  Maximize,
  Moon,
  MousePointer2,
  Music,
  Route,
  Scaling,
  Table,
  Trash2,
  UserRound,
  Volume2,
  VolumeX,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { nameOf } from '../../src-shared/data/names';
import type { Material } from '../../src-shared/data/schema/layout';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { MATERIALS } from '../../src-shared/paths/cells';
import { MATERIAL_NAMES } from '../../src-shared/paths/words';
import { useCanEdit } from '../data/edit';
import { type Action, useActions } from '../project/actions';
import { draftDocument } from '../project/documents';
import { useT } from '../project/preferences';
import { openRecord } from '../project/route';
import { undoAction } from '../project/undo';
import { Button, IconButton } from '../ui/Button';
import { showDialog } from '../ui/Dialog';
import { Segmented } from '../ui/inputs';
import { Menu } from '../ui/Menu';
import { toast } from '../ui/toast';
import type { Pen } from './art/pen';
import { drawEntrance, drawPoint, drawWall } from './art/props';
import { drawTile } from './art/tiles';
import { exportAtlas, exportMaskTable } from './atlas';
import { setOptions, useOptions } from './options';
import { Picture } from './Picture';
import { ResizeDialog } from './ResizeDialog';
import { builds, type RoomEditor, type Tool } from './room-editor';

interface ToolEntry {
  readonly tool: Tool;
  readonly name: Phrase;
  readonly keys: string;
  readonly icon?: LucideIcon;
  draw?(pen: Pen): void;
}

function propIcon(scale: number, floor: number, draw: (pen: Pen) => void): (pen: Pen) => void {
  return (pen) => {
    pen.transform(scale, 0, 0, scale, 22, floor);
    draw(pen);
  };
}

function materialEntry(material: Material, rank: number): ToolEntry {
  const draw = propIcon(0.95, 16, (pen) =>
    drawTile(pen, { material, ground: 'plain', mask: 0, corners: 0, variant: 2 }),
  );
  return { tool: material, name: MATERIAL_NAMES[material], keys: `${rank + 1}`, draw };
}

const TOOLS: readonly ToolEntry[] = [
  { tool: 'select', name: phrase('Select', 'Choisir'), keys: 'V', icon: MousePointer2 },
  { tool: 'route', name: phrase('Route', 'Itinéraire'), keys: 'R', icon: Route },
  ...MATERIALS.map(materialEntry),
  { tool: 'eraser', name: phrase('Eraser', 'Gomme'), keys: 'E', icon: Eraser },
  {
    tool: 'wall',
    name: phrase('Wall', 'Mur'),
    keys: 'W',
    draw: propIcon(0.52, 21, (pen) => drawWall(pen, 'plain', 3)),
  },
  {
    tool: 'point',
    name: phrase('Point', 'Point'),
    keys: 'P',
    draw: propIcon(0.46, 25, (pen) => drawPoint(pen, 'plain', 'shop', 0)),
  },
  {
    tool: 'entrance',
    name: phrase('Entrance', 'Entrée'),
    keys: 'D',
    draw: propIcon(0.48, 26, (pen) => drawEntrance(pen, 'plain', false)),
  },
];

export function ToolPalette({ editor }: { editor: RoomEditor }): ReactNode {
  const [t, canEdit, current] = [useT(), useCanEdit(), editor.use(({ tool }) => tool)];
  const tools = TOOLS.filter(({ tool }) => canEdit || !builds(tool));
  useActions(
    tools.map(({ tool, name, keys }) => ({
      label: t(`Tool: ${name.en}`, `Outil : ${name.fr}`),
      keys,
      run: () => editor.choose(tool),
    })),
  );
  return (
    <fieldset className="layout-tools scroll" aria-label={t('Layout tools', 'Outils du plan')}>
      {tools.map(({ tool, name, keys, icon: Icon, draw }) => (
        <button
          key={tool}
          type="button"
          aria-pressed={tool === current}
          aria-keyshortcuts={keys}
          onClick={() => editor.choose(tool)}
        >
          {Icon && <Icon aria-hidden />}
          {draw && <Picture width={44} height={32} draw={draw} />}
          {t(name)}
          <kbd aria-hidden>{keys}</kbd>
        </button>
      ))}
    </fieldset>
  );
}

function useViewActions(editor: RoomEditor): (Action & { icon: LucideIcon; isOn?: boolean })[] {
  const [t, night, { muted, music }] = [useT(), editor.use((state) => state.night), useOptions()];
  const { camera } = editor;
  const moving = (move: () => void) => (): void => {
    move();
    editor.redraw();
  };
  return [
    { label: t('Zoom out', 'Zoom arrière'), icon: ZoomOut, keys: '-', run: moving(() => camera.zoomBy(1 / 1.4)) },
    { label: t('Zoom in', 'Zoom avant'), icon: ZoomIn, keys: '+', run: moving(() => camera.zoomBy(1.4)) },
    {
      label: t('Show the whole room', 'Voir toute la salle'),
      icon: Maximize,
      keys: 'F',
      run: moving(() => camera.fit(editor.grid)),
    },
    {
      label: t('Night preview', 'Aperçu de nuit'),
      icon: Moon,
      keys: 'N',
      isOn: night,
      run: () => editor.set({ night: !night }),
    },
    {
      label: t('Music while building', 'Musique de construction'),
      icon: Music,
      isOn: music,
      run: () => setOptions({ music: !music }),
    },
    {
      label: t('Mute the editor', 'Couper le son de l’éditeur'),
      icon: muted ? VolumeX : Volume2,
      keys: 'M',
      isOn: muted,
      run: () => setOptions({ muted: !muted }),
    },
  ];
}

export function LayoutToolbar({ editor }: { editor: RoomEditor }): ReactNode {
  const [t, canEdit, size, { skin }] = [useT(), useCanEdit(), editor.use((state) => state.size), useOptions()];
  const name = draftDocument.use(({ value }) => nameOf(value, 'rooms', editor.roomId, t.language));
  const sizeText = editor.use(() => `${editor.grid.width} × ${editor.grid.height}`);
  const view = useViewActions(editor);
  const back = {
    label: t('Back to the room', 'Retour à la salle'),
    icon: ArrowLeft,
    run: () => openRecord('rooms', editor.roomId),
  };
  const resize = {
    label: t('Resize the room…', 'Redimensionner la salle…'),
    icon: Scaling,
    disabled: !canEdit,
    run: () => showDialog((close) => <ResizeDialog editor={editor} onClose={close} />),
  };
  const removeLayout = (): void => {
    if (editor.write(undefined))
      toast(t('The layout was removed.', 'Le plan a été supprimé.'), { action: undoAction(draftDocument) });
  };
  const more: Action[][] = [
    [
      {
        label: t('Export the tile atlas (PNG)', 'Exporter l’atlas des tuiles (PNG)'),
        icon: ImageDown,
        run: exportAtlas,
      },
      {
        label: t('Export the mask table (JSON)', 'Exporter la table des masques (JSON)'),
        icon: Table,
        run: exportMaskTable,
      },
    ],
    [
      {
        label: t('Change the visitor', 'Changer de visiteur'),
        icon: UserRound,
        run: () => setOptions({ skin: skin === 'man' ? 'woman' : 'man' }),
      },
    ],
    canEdit ? [{ label: t('Remove the layout', 'Supprimer le plan'), icon: Trash2, run: removeLayout }] : [],
  ];
  useActions([
    back,
    resize,
    ...view,
    ...more.flat(),
    {
      label: t('Next brush size', 'Taille de pinceau suivante'),
      keys: 'B',
      disabled: !canEdit,
      run: () => editor.set({ size: (size % 3) + 1 }),
    },
  ]);
  return (
    <div className="toolbar">
      <IconButton icon={back.icon} label={back.label} onClick={back.run} />
      <h2 className="truncate">{name}</h2>
      <Button
        kind="quiet"
        icon={Scaling}
        title={resize.label}
        aria-label={`${resize.label} ${sizeText}`}
        disabled={!canEdit}
        onClick={resize.run}
      >
        {sizeText}
      </Button>
      <span className="grow" />
      {canEdit && (
        <>
          <span className="muted">{t('Brush', 'Pinceau')}</span>
          <Segmented
            label={t('Brush size', 'Taille du pinceau')}
            value={`${size}`}
            options={['1', '2', '3'].map((value) => ({ value, label: `${value} × ${value}` }))}
            onChange={(value) => {
              editor.set({ size: Number(value) });
              editor.focus();
            }}
          />
          <span className="grow" />
        </>
      )}
      {view.map(({ label, icon, isOn, run }) => (
        <IconButton key={label} icon={icon} label={label} aria-pressed={isOn} onClick={run} />
      ))}
      <Menu groups={more.filter((group) => group.length > 0)}>
        <IconButton icon={Ellipsis} label={t('More for this layout', 'Autres actions sur ce plan')} />
      </Menu>
    </div>
  );
}
