import { CircleAlert, CircleCheck, Footprints, Users, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { withKey } from '../../src-shared/change/json';
import { cellAt } from '../../src-shared/paths/cells';
import { CRUSH } from '../../src-shared/paths/crowd';
import { withoutStrays } from '../../src-shared/paths/edits';
import { decimal, placeAt, thingAt } from '../../src-shared/paths/words';
import { useCanEdit } from '../data/edit';
import { useActions } from '../project/actions';
import { useT } from '../project/preferences';
import { Button } from '../ui/Button';
import { Checkbox, Segmented, Select } from '../ui/inputs';
import { Notice } from '../ui/Notice';
import { FigureList } from './FigureList';
import type { RoomEditor } from './room-editor';
import { Selection } from './Selection';
import { WALKER_NAMES } from './walkers';

type Props = { readonly editor: RoomEditor };

function Routes({ editor }: Props): ReactNode {
  const t = useT();
  const { walkers } = editor;
  const { from, to, offPath, routes, noRoute, crowd, worst } = walkers.use();
  editor.use(() => editor.grid.layout);
  const { grid } = editor;
  const ends = [...new Set([grid.entrance, ...grid.points.keys(), from ?? -1, to ?? -1])].filter((cell) => cell >= 0);
  const options = [
    { value: '', label: t('Choose…', 'Choisir…') },
    ...ends.map((cell) => ({ value: `${cell}`, label: placeAt(grid, cell, t) })),
  ];
  const cellOf = (value: string): number | undefined => (value === '' ? undefined : Number(value));
  return (
    <>
      <div className="layout-ends">
        {t('From', 'De')}
        <Select
          label={t('From', 'De')}
          value={`${from ?? ''}`}
          options={options}
          onChange={(value) => walkers.walk({ from: cellOf(value) })}
        />
        {t('To', 'À')}
        <Select
          label={t('To', 'À')}
          value={`${to ?? ''}`}
          options={options}
          onChange={(value) => walkers.walk({ to: cellOf(value) })}
        />
      </div>
      <Checkbox checked={offPath} onChange={(checked) => walkers.walk({ offPath: checked })}>
        {t('Allow bare ground', 'Autoriser le sol nu')}
      </Checkbox>
      {noRoute && <Notice tone="danger">{t(noRoute.words)}</Notice>}
      {routes.map(({ walker, route }) => (
        <p key={walker} className="row layout-route" data-walker={walker}>
          <span className="grow">{t(WALKER_NAMES[walker])}</span>
          <span className="muted">{t.count(route.cells.length - 1, ['step', 'steps'], ['pas', 'pas'])}</span>
          <strong>{decimal(route.time, t)} s</strong>
        </p>
      ))}
      {routes.some(({ route }) => route.offPath) && (
        <Notice tone="warning">{t('This route leaves the paths.', 'Cet itinéraire quitte les chemins.')}</Notice>
      )}
      {routes.length > 0 ? (
        <Button icon={Footprints} onClick={() => walkers.walk()}>
          {t('Walk it again', 'Refaire le trajet')}
        </Button>
      ) : (
        !noRoute && (
          <p className="muted small">
            {t(
              'Choose two ends here, or click them with the Route tool.',
              'Choisissez deux extrémités ici, ou cliquez-les avec l’outil Itinéraire.',
            )}
          </p>
        )
      )}
      <h3 className="eyebrow">{t('Crowd', 'Foule')}</h3>
      <Button icon={crowd ? X : Users} onClick={() => (crowd ? walkers.dismissCrowd() : walkers.sendCrowd())}>
        {crowd
          ? t('End the crowd preview', 'Arrêter l’aperçu de foule')
          : t('Send in a crowd', 'Faire entrer une foule')}
      </Button>
      {worst && (
        <Notice tone={worst.count >= CRUSH ? 'warning' : 'neutral'}>
          {t(
            `Busiest: ${placeAt(grid, worst.cell, t)}, ${worst.count} at once. Tiles turn yellow at 2, orange at 3 and red at ${CRUSH}.`,
            `Au plus dense : ${placeAt(grid, worst.cell, t)}, ${worst.count} à la fois. Jaune à 2, orange à 3, rouge à ${CRUSH}.`,
          )}
        </Notice>
      )}
    </>
  );
}

function Connectivity({ editor }: Props): ReactNode {
  const [t, canEdit, unreached] = [useT(), useCanEdit(), new Set(editor.use(({ figures }) => figures).unreached)];
  const { grid } = editor;
  const show = (cell: number): void => {
    editor.camera.centre(cellAt(grid, cell));
    editor.set({ selected: cell });
    if (grid.entrance >= 0) editor.walkers.walk({ from: grid.entrance, to: cell });
  };
  return (
    <>
      {grid.points.size === 0 && (
        <p className="muted">
          {t(
            'No point to reach yet. Place one with the Point tool.',
            'Aucun point à atteindre. Placez-en un avec l’outil Point.',
          )}
        </p>
      )}
      <ul className="plain-list">
        {[...grid.points.keys()].map((cell) => (
          <li key={cell}>
            <button
              type="button"
              className="list-item layout-point"
              data-reached={!unreached.has(cell)}
              onClick={() => show(cell)}
            >
              {unreached.has(cell) ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
              <span className="grow truncate">{thingAt(grid, cell, t)}</span>
              <small>{unreached.has(cell) ? t('cut off', 'isolé') : t('reached', 'relié')}</small>
            </button>
          </li>
        ))}
      </ul>
      <Checkbox
        checked={grid.protectsAccess}
        disabled={!canEdit}
        onChange={(on) => editor.write(withKey(grid.layout, 'protect_access', on))}
      >
        {t('Refuse to erase the only way to a point', 'Refuser d’effacer le seul accès à un point')}
      </Checkbox>
    </>
  );
}

function Log({ editor }: Props): ReactNode {
  const [t, lines] = [useT(), editor.journal.use((state) => state.lines)];
  if (lines.length === 0)
    return (
      <p className="muted">
        {t(
          'Paint or walk: the game’s events show here.',
          'Peignez ou marchez : les événements du jeu s’affichent ici.',
        )}
      </p>
    );
  return (
    <ol
      className="plain-list layout-log small"
      aria-label={t('Events, the latest first', 'Événements, du plus récent')}
    >
      {lines.map(({ id, code, words }) => (
        <li key={id} data-code={code}>
          <code>{code}</code> <span className="muted">{t(words)}</span>
        </li>
      ))}
    </ol>
  );
}

function Standing({ editor }: Props): ReactNode {
  const [t, canEdit, figures] = [useT(), useCanEdit(), editor.use((state) => state.figures)];
  const { grid } = editor;
  const tidy = canEdit && <Button onClick={() => editor.write(withoutStrays(grid))}>{t('Remove', 'Retirer')}</Button>;
  return (
    <>
      <FigureList figures={figures} />
      {grid.entrance < 0 && (
        <Notice tone="warning">{t('This room has no entrance yet.', 'Cette salle n’a pas encore d’entrée.')}</Notice>
      )}
      {grid.strays > 0 && (
        <Notice tone="danger" actions={tidy}>
          {t.count(grid.strays, ['item is', 'items are'], ['élément est', 'éléments sont'])}{' '}
          {t('off the grid or on a taken cell.', 'hors de la grille ou sur une case prise.')}
        </Notice>
      )}
    </>
  );
}

const PANELS = { routes: Routes, connectivity: Connectivity, log: Log };

export function Panels({ editor }: Props): ReactNode {
  const [t, panel] = [useT(), editor.use((state) => state.panel)];
  const { walkers } = editor;
  const options = [
    { value: 'routes', label: t('Routes', 'Itinéraires') },
    { value: 'connectivity', label: t('Connectivity', 'Connectivité') },
    { value: 'log', label: t('Log', 'Journal') },
  ] as const;
  useActions([
    ...options.map(({ value, label }) => ({
      label: t(`Show the panel: ${label}`, `Afficher le panneau : ${label}`),
      run: () => editor.set({ panel: value }),
    })),
    { label: t('Walk the route again', 'Refaire le trajet'), icon: Footprints, keys: 'G', run: () => walkers.walk() },
    { label: t('Send in a crowd', 'Faire entrer une foule'), icon: Users, keys: 'C', run: () => walkers.sendCrowd() },
    {
      label: t(
        'Cancel the stroke, or clear the route and the crowd',
        'Annuler le trait, ou effacer l’itinéraire et la foule',
      ),
      keys: 'Escape',
      run: () => {
        if (editor.stroke) editor.cancel();
        else {
          walkers.clear();
          editor.journal.say(undefined);
          editor.set({ selected: undefined });
        }
      },
    },
  ]);
  const Panel = PANELS[panel];
  return (
    <aside className="layout-side" aria-label={t('About this layout', 'À propos de ce plan')}>
      <Standing editor={editor} />
      <Selection editor={editor} />
      <Segmented
        label={t('Panel', 'Panneau')}
        value={panel}
        options={options}
        onChange={(value) => editor.set({ panel: value })}
      />
      <section
        className="stack scroll grow"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        aria-label={options.find(({ value }) => value === panel)?.label}
      >
        <Panel editor={editor} />
      </section>
    </aside>
  );
}
