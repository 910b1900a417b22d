import {
  ArrowDown,
  ArrowUp,
  Columns3,
  Download,
  Ellipsis,
  ListPlus,
  Plus,
  RefreshCw,
  SearchX,
  Table2,
  Upload,
} from 'lucide-react';
import { type ComponentType, type ReactNode, useState } from 'react';
import * as z from 'zod';
import { asObject, type JsonObject, keysOf, own } from '../../src-shared/change/json';
import type { Field } from '../../src-shared/data/fields';
import { BASE_SCHEMA, formatOf } from '../../src-shared/data/format';
import { fieldsOfCollection } from '../../src-shared/data/infer';
import { isScripted } from '../../src-shared/data/record-fields';
import { moveRecords } from '../../src-shared/data/records';
import { sectionName } from '../../src-shared/data/words';
import { type Phrase, phrase } from '../../src-shared/messages/language';
import { DraftScenes } from '../narrative/scenes/DraftScenes';
import { type Action, useActions } from '../project/actions';
import { draftDocument } from '../project/documents';
import { readLocal, writeLocal } from '../project/local';
import { useRecordMoves } from '../project/record-moves';
import { navigate, recordRoute, useRoute } from '../project/route';
import { useProjectContext } from '../project/session';
import { Button, IconButton } from '../ui/Button';
import { Checkbox, SearchInput, Segmented } from '../ui/inputs';
import { Menu, Popover } from '../ui/Menu';
import { Empty } from '../ui/Notice';
import { useCanEdit, useLanguages, useWording } from './edit';
import { askForFields } from './FieldsDialog';
import { useFindings } from './findings';
import { MapView } from './map/MapView';
import { RecordPanel } from './RecordPanel';
import { exportCsv, importCsv } from './record-actions';
import { askToCreate } from './record-dialogs';
import { columnsOf, leadingFields } from './table/columns';
import { type Sort, useRows } from './table/rows';
import { blockOf, followSelection, rowOf, type Selection, selectionOf } from './table/selection';
import { Table } from './table/Table';
import { EnemyChart } from './views/EnemyChart';
import { RoomLevels } from './views/RoomLevels';

/** A second way to see a collection, beside its table. */
const OVERVIEWS = new Map<
  string,
  { title: Phrase; View: ComponentType<{ ids: readonly string[]; openId: string | undefined }> }
>([
  ['rooms', { title: phrase('By level', 'Par niveau'), View: RoomLevels }],
  ['enemies', { title: phrase('Compare', 'Comparer'), View: EnemyChart }],
]);

const MAP = { title: phrase('Map', 'Carte'), View: MapView };
const GRAPH = { title: phrase('Graph', 'Graphe'), View: DraftScenes };

const settingsSchema = z.object({ overview: z.boolean(), toggled: z.array(z.string()) });

/** The view and the columns that this user chose for a collection. A link may ask for the second view. */
function useSettings(
  collection: string,
  overview: boolean,
): [z.infer<typeof settingsSchema>, (change: Partial<z.infer<typeof settingsSchema>>) => void] {
  const key = `table.${collection}`;
  const [settings, setSettings] = useState(() => {
    const kept = readLocal(key, settingsSchema) ?? { overview, toggled: [] };
    return useRoute.getState().query.view === 'overview' ? { ...kept, overview: true } : kept;
  });
  return [
    settings,
    (change) => {
      setSettings({ ...settings, ...change });
      writeLocal(key, { ...settings, ...change });
    },
  ];
}

/** A column inferred from the values stays once its last one is cleared, since the next may be on its way. */
function useFieldsSeen(fields: ReadonlyMap<string, Field>, schemas: JsonObject): ReadonlyMap<string, Field> {
  const [seen, setSeen] = useState({ from: fields, fields, schemas });
  if (seen.from === fields) return seen.fields;
  const kept = [...seen.fields].filter(([key, { required }]) => fields.has(key) || required === undefined);
  const next =
    seen.schemas !== schemas || kept.every(([key]) => fields.has(key)) ? fields : new Map([...kept, ...fields]);
  setSeen({ from: fields, fields: next, schemas });
  return next;
}

export function CollectionPage({ collection, id }: { collection: string; id: string | undefined }): ReactNode {
  const source = { ...useWording(), collection, languages: useLanguages() };
  const { data, schemas, languages, t } = source;
  const canEdit = useCanEdit();
  const isMap = collection === 'rooms' && formatOf(data).world === 'map';
  const [filter, setFilter] = useState('');
  const [sort, setSort] = useState<Sort>();
  const [{ overview, toggled }, setSettings] = useSettings(isMap ? 'map' : collection, isMap);
  const [picked, setPicked] = useState<Selection>();
  const follow = useRecordMoves(collection);
  if (follow && picked) setPicked(followSelection(picked, follow));

  const fields = fieldsOfCollection(data, schemas, collection);
  const table = own(useProjectContext().tables, collection);
  const seen = useFieldsSeen(fields, schemas);
  const [leading] = useState(() => (table ? leadingFields(seen, asObject(own(data, collection))) : undefined));
  const allColumns = columnsOf(seen, languages, t, leading);
  const columns = allColumns.filter(
    ({ key, shownAtFirst }, rank) => rank === 0 || shownAtFirst !== toggled.includes(key),
  );
  const allIds = keysOf(asObject(own(data, collection)));
  const { ids, rearrange, reveal } = useRows(source, columns, filter, sort);
  const grid = { source, ids, columns };
  const selection =
    id === undefined || picked?.focus.id === id ? picked : selectionOf(grid, { id, column: columns[0]?.key ?? '' });
  const selected = blockOf(grid, selection).ids;
  const findings = useFindings().filter(({ path }) => path[0] === collection);
  const levels = new Map(findings.reverse().map(({ path, level }) => [String(path[1]), level]));

  const move = (by: number): unknown =>
    draftDocument.edit((draft) => moveRecords(draft, collection, selected, rowOf(ids, selected[0]) + by));
  // Records that each have a file are in the order of their paths.
  const cannotMove = table?.files !== undefined || selected.length === 0 || sort !== undefined || filter !== '';
  const create: Action = {
    label: t('New record…', 'Nouvelle fiche…'),
    icon: Plus,
    keys: 'Alt+N',
    run: () => askToCreate(collection),
  };
  const edits: Action[] = [
    { label: t('Move up', 'Monter'), icon: ArrowUp, keys: 'Alt+ArrowUp', disabled: cannotMove, run: () => move(-1) },
    {
      label: t('Move down', 'Descendre'),
      icon: ArrowDown,
      keys: 'Alt+ArrowDown',
      disabled: cannotMove,
      run: () => move(1),
    },
    {
      label: t('Define fields…', 'Définir les champs…'),
      icon: ListPlus,
      disabled: isScripted(own(schemas, collection)),
      run: () => askForFields(collection),
    },
    { label: t('Import a CSV file…', 'Importer un fichier CSV…'), icon: Upload, run: () => void importCsv(collection) },
  ];
  const sortAgain = t('Sort and filter again', 'Trier et filtrer à nouveau');
  const actions = [
    { label: sortAgain, icon: RefreshCw, disabled: !rearrange, run: () => rearrange?.() },
    ...(canEdit ? edits : []),
    { label: t('Export as CSV', 'Exporter en CSV'), icon: Download, run: () => exportCsv(collection) },
  ];
  useActions(canEdit ? [create, ...actions] : actions);

  const hasJumps = collection === 'story_scenes' && formatOf(data).version > BASE_SCHEMA;
  const other = isMap ? MAP : hasJumps ? GRAPH : OVERVIEWS.get(collection);
  const select = (next: Selection, by: 'pointer' | 'keys'): void => {
    setPicked(next);
    if (next.focus.id !== id) navigate(recordRoute(collection, next.focus.id), { replace: by === 'keys' });
  };
  const newButton = canEdit && (
    <Button icon={Plus} onClick={create.run}>
      {t('New', 'Créer')}
    </Button>
  );
  const body = (): ReactNode => {
    if (allIds.length === 0) {
      return (
        <Empty
          icon={Table2}
          title={t('Nothing here yet', 'Rien ici pour l’instant')}
          actions={
            canEdit && (
              <Button kind="primary" icon={Plus} onClick={create.run}>
                {t('Create the first', 'Créer la première fiche')}
              </Button>
            )
          }
        >
          {canEdit &&
            t(
              'Give a record a name to start, or import a CSV file from the menu.',
              'Donnez un nom à une fiche pour commencer, ou importez un CSV depuis le menu.',
            )}
        </Empty>
      );
    }
    if (ids.length === 0)
      return (
        <Empty
          icon={SearchX}
          title={t('Nothing matches', 'Rien ne correspond')}
          actions={<Button onClick={() => setFilter('')}>{t('Clear the filter', 'Effacer le filtre')}</Button>}
        />
      );
    if (other && overview) return <other.View ids={ids} openId={id} />;
    return (
      <Table
        grid={grid}
        isFiltered={filter.trim() !== ''}
        onPasted={reveal}
        selection={selection}
        sort={sort}
        levels={levels}
        onSelect={select}
        onSort={setSort}
      />
    );
  };

  return (
    <div className="collection" data-open={id !== undefined}>
      <section className="collection-list" aria-label={t('Records', 'Fiches')}>
        <div className="toolbar">
          <h2>{sectionName(source, collection)}</h2>
          <span className="muted small grow">
            {selected.length > 1 ? t(`${selected.length} selected`, `${selected.length} choisies`) : ids.length}
          </span>
          {newButton}
          <Menu groups={[actions]}>
            <IconButton icon={Ellipsis} label={t('Actions on this collection', 'Actions sur cette collection')} />
          </Menu>
        </div>
        <div className="toolbar">
          <SearchInput className="grow" label={t('Filter', 'Filtrer')} value={filter} onChange={setFilter} />
          {rearrange && <IconButton icon={RefreshCw} label={sortAgain} onClick={rearrange} />}
          {other && (
            <Segmented
              label={t('View', 'Vue')}
              value={overview ? 'overview' : 'table'}
              options={[
                { value: 'table', label: t('Table', 'Tableau') },
                { value: 'overview', label: t(other.title) },
              ]}
              onChange={(view) => setSettings({ overview: view === 'overview' })}
            />
          )}
          <Popover
            label={t('Columns', 'Colonnes')}
            trigger={<IconButton icon={Columns3} label={t('Columns', 'Colonnes')} />}
          >
            {allColumns.slice(1).map((column) => (
              <Checkbox
                key={column.key}
                checked={columns.includes(column)}
                onChange={() =>
                  setSettings({
                    toggled: toggled.includes(column.key)
                      ? toggled.filter((key) => key !== column.key)
                      : [...toggled, column.key],
                  })
                }
              >
                {column.label}
              </Checkbox>
            ))}
          </Popover>
        </div>
        {body()}
      </section>
      {id !== undefined && <RecordPanel collection={collection} id={id} fields={fields} selected={selected} />}
    </div>
  );
}
