import { ChevronRight, GripVertical, Network, Pencil, Plus, Waypoints } from 'lucide-react';
import { Fragment, type ReactNode, useMemo, useState } from 'react';
import { COLLECTIONS } from '../../../src-shared/data/collections';
import { BASE_SCHEMA } from '../../../src-shared/data/format';
import { storyTitle } from '../../../src-shared/narrative/brief';
import { INTRIGUE, intriguesOf, SCENES, WHOLE_GAME } from '../../../src-shared/narrative/read-plan';
import { incarnationsOf } from '../../../src-shared/narrative/writing/incarnations';
import { Outlet } from '../../project/features';
import { Button, IconButton } from '../../ui/Button';
import { SearchInput } from '../../ui/inputs';
import { filterOptions } from '../../ui/Picker';
import { COLOR_LOOKS } from '../board/tones';
import { newIntrigue, selectedCards } from '../ideas';
import { editRewardSet } from '../inspector/reward-sets';
import { useCanWrite, useOnScreen } from '../on-screen';
import { isNarrow, openStory, useView } from '../view-state';
import { dragged, type Item, recordItem, type Shelf, shelvesOf } from './items';
import { putOnBoard } from './put-on-board';

const PAGE = 60;
const FOR_READERS = ['intrigues', 'quests', 'characters'];

function Row({ item, isNested = false }: { item: Item; isNested?: boolean }): ReactNode {
  const { game, plan, board, t } = useOnScreen();
  const canWrite = useCanWrite();
  const { opens, label } = item;
  const isOpen = opens?.collection === board.subject.collection && opens.id === board.subject.id;
  const color = opens?.collection === INTRIGUE ? plan.stories.get(opens.id)?.color : undefined;
  const set = item.key.startsWith('set ') ? item.key.slice(4) : undefined;
  const add = (): void => {
    putOnBoard(item, selectedCards().at(-1));
    if (isNarrow()) useView.setState({ library: false });
  };
  const incarnations = isOpen && opens.collection === 'characters' ? incarnationsOf(game, plan, opens.id) : [];
  return (
    <>
      <li className="shelf-row" data-nested={isNested}>
        <button
          type="button"
          className="list-item"
          title={item.help ?? label}
          aria-current={isOpen}
          disabled={!opens && !canWrite}
          draggable={canWrite}
          onClick={opens ? () => openStory(opens) : add}
          onDragStart={({ dataTransfer }) => {
            dragged.item = item;
            dataTransfer.setData('text/plain', label);
          }}
          onDragEnd={() => {
            dragged.item = undefined;
          }}
        >
          {color && <span className="swatch" data-tone={COLOR_LOOKS[color].tone} />}
          <span className="grow truncate">{label}</span>
          {opens?.collection === 'quests' && <Outlet name="questBadge" props={{ questId: opens.id }} />}
          {!opens && canWrite && <GripVertical className="shelf-extra" aria-hidden />}
        </button>
        {opens && canWrite && !isOpen && (
          <IconButton
            className="shelf-extra"
            icon={Plus}
            label={t(`Put “${label}” on the board`, `Poser « ${label} » sur le tableau`)}
            onClick={add}
          />
        )}
        {set && (
          <IconButton
            className="shelf-extra"
            icon={Pencil}
            label={t(`Edit “${label}”`, `Modifier « ${label} »`)}
            onClick={() => editRewardSet(set)}
          />
        )}
      </li>
      {incarnations
        .filter(({ standing }) => standing === 'declared' || standing === 'confirmed')
        .map(({ collection, id }) => {
          const record = recordItem(game, t, collection, id, 'who');
          return (
            <Row
              key={record.key}
              isNested
              item={{ ...record, label: `${t(COLLECTIONS[collection].one)} · ${record.label}` }}
            />
          );
        })}
    </>
  );
}

function ShelfView({ shelf, query, children }: { shelf: Shelf; query: string; children?: ReactNode }): ReactNode {
  const { t } = useOnScreen();
  const [isUnfolded, setUnfolded] = useState([...FOR_READERS, 'motifs'].includes(shelf.key));
  const [limit, setLimit] = useState(PAGE);
  const found = useMemo(() => (query === '' ? shelf.items : filterOptions(shelf.items, query)), [shelf, query]);
  const isOpen = isUnfolded || query !== '';
  if (found.length === 0 && (query !== '' || !children)) return null;
  return (
    <section aria-label={shelf.title}>
      <button
        type="button"
        className="list-item eyebrow shelf-title"
        aria-expanded={isOpen}
        onClick={() => setUnfolded(!isUnfolded)}
      >
        <ChevronRight aria-hidden />
        <span className="grow">{shelf.title}</span>
        {found.length}
      </button>
      {isOpen && shelf.key === 'quests' && children}
      {isOpen && (
        <ul className="plain-list">
          {found.slice(0, limit).map((item, i) => (
            <Fragment key={`${item.hint} ${item.key}`}>
              {item.hint && item.hint !== found[i - 1]?.hint && (
                <li className="shelf-heading muted small">{item.hint}</li>
              )}
              <Row item={item} />
            </Fragment>
          ))}
        </ul>
      )}
      {isOpen && found.length > limit && (
        <Button kind="quiet" onClick={() => setLimit(limit + 5 * PAGE)}>
          {t('Show more', 'Voir plus')}
        </Button>
      )}
      {isOpen && shelf.key !== 'quests' && children}
    </section>
  );
}

export function Library(): ReactNode {
  const { game, plan, t } = useOnScreen();
  const canWrite = useCanWrite();
  const [query, setQuery] = useState('');
  const ofGame = useMemo(() => shelvesOf(game, t), [game, t]);
  const intrigues = intriguesOf(plan).map(([id]): Item => {
    const label = storyTitle(game, plan, id, t);
    return {
      key: id,
      label,
      opens: { collection: INTRIGUE, id },
      payload: {
        kind: 'entry',
        list: 'when',
        entry: () => ({ text: label, create: 'quests', rule: { form: 'quests.*.state', op: '==', value: 2 } }),
      },
    };
  });
  const sets = [...plan.reward_sets].map(
    ([key, { name }]): Item => ({
      key: `set ${key}`,
      label: name,
      payload: { kind: 'entry', list: 'rewards', entry: () => ({ text: name, reward_set: key }) },
    }),
  );
  const shelves = [
    { key: 'intrigues', title: 'Intrigues', items: intrigues },
    ...ofGame,
    { key: 'sets', title: t('Reward sets', 'Ensembles de récompenses'), items: sets },
  ];
  return (
    <nav className="library no-print" aria-label={t('Library', 'Bibliothèque')}>
      <SearchInput label={t('Search the library', 'Chercher un nom')} value={query} onChange={setQuery} />
      <div className="scroll">
        {game.story_scenes.size > 0 && game.format.version > BASE_SCHEMA && (
          <Button kind="quiet" icon={Network} onClick={() => openStory(SCENES)}>
            {t('The graph of scenes', 'Le graphe des scènes')}
          </Button>
        )}
        {shelves
          .filter(({ key }) => canWrite || FOR_READERS.includes(key))
          .filter(({ key }) => key !== 'places' || game.format.world !== 'open')
          .map((shelf) => (
            <ShelfView key={shelf.key} shelf={shelf} query={query.trim()}>
              {shelf.key === 'intrigues' && canWrite && (
                <Button
                  kind="quiet"
                  icon={Plus}
                  aria-label={t('New intrigue', 'Nouvelle intrigue')}
                  onClick={newIntrigue}
                >
                  Intrigue
                </Button>
              )}
              {shelf.key === 'quests' && shelf.items.length > 1 && (
                <Button kind="quiet" icon={Waypoints} onClick={() => openStory(WHOLE_GAME)}>
                  {t('The whole game', 'Tout le jeu')}
                </Button>
              )}
            </ShelfView>
          ))}
      </div>
    </nav>
  );
}
