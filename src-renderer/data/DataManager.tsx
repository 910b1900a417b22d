import { formatOf, isAvailable, isInSchema } from '../../src-shared/data/format';
import { draftDocument } from '../project/documents';
import { startCollectionFromCsv } from './record-actions';
import './manager.css';
import './form/form.css';
import './table/table.css';
import { CircleCheck, Languages, Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { asObject, keysOf, own } from '../../src-shared/change/json';
import { isBookkeeping, sectionOf, WORLD } from '../../src-shared/data/collections';
import { isError } from '../../src-shared/data/finding';
import { collectionNames, isCollection, recordField } from '../../src-shared/data/record-fields';
import { sectionName, type Wording } from '../../src-shared/data/words';
import { useActions } from '../project/actions';
import { sectionFor } from '../project/features';
import { hrefOf, openRecord, recordRoute, useRoute } from '../project/route';
import { useProjectContext } from '../project/session';
import { Boundary } from '../ui/Boundary';
import { IconButton } from '../ui/Button';
import { Select } from '../ui/inputs';
import { CollectionPage } from './CollectionPage';
import { useCanEdit, useWording } from './edit';
import { askForFields } from './FieldsDialog';
import { FindingList } from './FindingList';
import { useFindings, useProblems } from './findings';
import { Form } from './form/FieldEditor';
import { useProblemsPanel } from './PublishBar';
import { Translations } from './views/Translations';

/** No id holds an @, so no collection can take this page's place. */
const TRANSLATIONS = '@translations';

/** The pages of this schema and this world. One of the other world is listed only while it has records. */
function groupsOf({ data, schemas, t }: Wording, tables: readonly string[]): [title: string, names: string[]][] {
  const format = formatOf(data);
  const teams = [...new Set([...collectionNames(data, schemas), ...keysOf(data)])].filter(
    (name) => !sectionOf(name, format) && name !== 'schema_version' && !isBookkeeping(name),
  );
  const isOwned = (name: string): boolean => format.inventory.includes(name);
  const isOffered = (name: string): boolean =>
    isAvailable(sectionOf(name, format) ?? {}, format) || keysOf(asObject(own(data, name))).length > 0;
  const groups: [string, string[]][] = [
    ['', ['rooms', 'enemies', 'audio_defaults']],
    [
      t('Story', 'Histoire'),
      ['quests', 'characters', 'story_scenes', 'story_triggers', 'facts', ...teams.filter(isOwned), 'key_items'],
    ],
    [
      { map: t('Map', 'Carte'), dungeon: t('Dungeon', 'Donjon'), open: t('Settings', 'Réglages') }[format.world],
      [
        ...(isInSchema(WORLD, format) ? ['world'] : []),
        'dimensions',
        'biomes',
        'room_elements',
        'attack_patterns',
        'weapons',
        'player_configs',
        'rewards',
      ],
    ],
    [t('Restaurant', 'Restaurant'), ['customer_profiles', 'employees', 'recipes', 'ingredients']],
    [
      t('More', 'Et aussi'),
      ['story_functions', 'story_enums', 'audio_clips', 'path_settings', ...teams.filter((name) => !isOwned(name))],
    ],
  ];
  const isListed = (name: string): boolean => isOffered(name) && !tables.includes(name);
  const all: [string, string[]][] = [
    [t('Your tables', 'Vos tables'), [...tables]],
    ...groups.map(([title, names]): [string, string[]] => [
      title || (tables.length > 0 ? t('Game', 'Jeu') : ''),
      names.filter(isListed),
    ]),
  ];
  return all.filter(([, names]) => names.length > 0);
}

function Navigation({ current }: { current: string }): ReactNode {
  const wording = useWording();
  const { data, schemas, t } = wording;
  const canEdit = useCanEdit();
  const withErrors = new Set(
    useFindings()
      .filter(isError)
      .map(({ path }) => path[0]),
  );
  const groups = groupsOf(wording, keysOf(useProjectContext().tables));
  const pages = groups.flatMap(([, names]) => names).map((value) => ({ value, label: sectionName(wording, value) }));
  const tools = [
    {
      label: t('Missing translations', 'Textes à traduire'),
      icon: Languages,
      run: () => openRecord(TRANSLATIONS),
    },
    { label: t('New collection…', 'Nouvelle collection…'), icon: Plus, run: () => askForFields() },
  ].filter(() => canEdit);
  useActions([
    ...tools,
    {
      label: t('New collection from a CSV file…', 'Nouvelle collection depuis un fichier CSV…'),
      disabled: !canEdit,
      run: () => void startCollectionFromCsv(),
    },
    ...pages.map(({ value, label }) => ({
      label: t(`Go to ${label}`, `Aller à : ${label}`),
      run: () => openRecord(value),
    })),
  ]);
  return (
    <nav className="data-nav scroll no-print" aria-label={t('Collections', 'Collections')}>
      <Select
        label={t('Collections', 'Collections')}
        value={current}
        options={pages}
        onChange={(name) => openRecord(name)}
      />
      {groups.map(([title, names]) => (
        <div key={title}>
          {title && <h2 className="eyebrow">{title}</h2>}
          {names.map((name) => (
            <a
              key={name}
              className="list-item"
              href={hrefOf(recordRoute(name))}
              aria-current={name === current ? 'page' : undefined}
            >
              <span className="grow truncate">{sectionName(wording, name)}</span>
              {withErrors.has(name) && (
                <span className="error-dot" role="img" aria-label={t('Has errors', 'Contient des erreurs')} />
              )}
              {isCollection(name, own(data, name), schemas, formatOf(data)) && (
                <span className="muted small">{keysOf(asObject(own(data, name))).length || ''}</span>
              )}
            </a>
          ))}
        </div>
      ))}
      <div>
        {tools.map(({ label, icon: Icon, run }) => (
          <button key={label} type="button" className="list-item muted" onClick={run}>
            <Icon aria-hidden />
            <span className="truncate">{label}</span>
          </button>
        ))}
      </div>
    </nav>
  );
}

function Problems(): ReactNode {
  const { data, t } = useWording();
  const findings = useProblems();
  return (
    <section className="problems" aria-label={t('Problems', 'Problèmes')}>
      <header className="toolbar">
        <h2 className="grow">{t('Problems', 'Problèmes')}</h2>
        <IconButton
          icon={X}
          label={t('Hide the problems', 'Masquer les problèmes')}
          onClick={() => useProblemsPanel.setState({ open: false })}
        />
      </header>
      <div className="scroll">
        {findings.length === 0 && (
          <p className="list-item muted">
            <CircleCheck aria-hidden />
            {t('No error and no warning.', 'Ni erreur ni avertissement.')}
          </p>
        )}
        <FindingList data={data} findings={findings} onOpen={() => undefined} />
      </div>
    </section>
  );
}

function Page({ name, id }: { name: string; id: string | undefined }): ReactNode {
  const wording = useWording();
  const canEdit = useCanEdit();
  const [value, Section] = [own(wording.data, name), sectionFor(name)];
  if (name === TRANSLATIONS && canEdit) return <Translations />;
  if (Section) return <Section />;
  if (isCollection(name, value, wording.schemas, formatOf(wording.data)))
    return <CollectionPage collection={name} id={id} />;
  const title = sectionName(wording, name);
  return (
    <section className="collection-list" aria-label={title}>
      <div className="toolbar">
        <h2>{title}</h2>
      </div>
      <div className="record-body scroll">
        <Form
          path={[name]}
          field={recordField(name, wording.schemas, formatOf(wording.data))}
          value={value}
          label={title}
        />
        {value === undefined && !canEdit && (
          <p className="muted">{wording.t('Nothing is set here.', 'Rien n’est réglé ici.')}</p>
        )}
      </div>
    </section>
  );
}

export function DataManager(): ReactNode {
  const isOpen = draftDocument.use(({ value }) => formatOf(value).world === 'open');
  const { tables } = useProjectContext();
  const sizeOf = (table: string): number => keysOf(asObject(own(draftDocument.value, table))).length;
  const [largest] = useState(() => keysOf(tables).toSorted((a, b) => sizeOf(b) - sizeOf(a))[0]);
  const [firstPage = isOpen ? 'story_scenes' : 'rooms'] =
    largest !== undefined && own(tables, largest) ? [largest] : keysOf(tables);
  const [name = firstPage, id] = useRoute(({ path }) => path);
  const showsProblems = useProblemsPanel(({ open }) => open);
  return (
    <div className="data-manager">
      <Navigation current={name} />
      <div className="data-page">
        <Boundary key={name}>
          <Page name={name} id={id} />
        </Boundary>
        {showsProblems && <Problems />}
      </div>
    </div>
  );
}
