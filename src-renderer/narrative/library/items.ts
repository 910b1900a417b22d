import type { CollectionName } from '../../../src-shared/data/collections';
import { COLLECTIONS } from '../../../src-shared/data/collections';
import type { Game } from '../../../src-shared/data/game';
import { nameOf } from '../../../src-shared/data/names';
import type { Translate } from '../../../src-shared/messages/language';
import { roomOdds } from '../../../src-shared/narrative/board/event-words';
import { MOTIFS, motifsFor } from '../../../src-shared/narrative/motifs/motifs';
import type { Entry, ListName, MotifKind } from '../../../src-shared/narrative/plan';
import type { Subject } from '../../../src-shared/narrative/read-plan';
import { coinsEntry, idsIn, placesIn, type Rule, recordEntry } from '../../../src-shared/narrative/writing/entries';
import { placementOf } from '../../../src-shared/story/placement';

export type DragPayload =
  | { readonly kind: 'entry'; readonly list: ListName; entry(): Entry }
  | { readonly kind: 'motif'; readonly motif: MotifKind }
  | { readonly kind: 'scene'; readonly scene: string }
  | { readonly kind: 'engine' | 'failure' };

export interface Item {
  readonly key: string;
  readonly label: string;
  /** The heading that it stands under, within its shelf. */
  readonly hint?: string;
  /** Shown on hovering. */
  readonly help?: string;
  /** The board that a click opens. */
  readonly opens?: Subject;
  readonly payload: DragPayload;
}

export interface Shelf {
  readonly key: string;
  readonly title: string;
  readonly items: readonly Item[];
}

/** What is being dragged from the library. A drag's own data cannot be read before the drop. */
export const dragged: { item: Item | undefined } = { item: undefined };

export function recordItem(
  game: Game,
  t: Translate,
  collection: string,
  id: string,
  list: ListName,
  rule?: Rule,
): Item {
  return {
    key: `${collection}:${id}`,
    label: nameOf(game.data, collection, id, t.language),
    payload: {
      kind: 'entry',
      list,
      entry: () => ({ ...recordEntry(game, t.language, collection, id), ...(rule && { rule }) }),
    },
  };
}

/** The shelves that come from the game alone. */
export function shelvesOf(game: Game, t: Translate): Shelf[] {
  const all = (collection: string, list: ListName, more: Partial<Item> = {}, rule?: Rule): Item[] =>
    idsIn(game, collection).map((id) => ({ ...recordItem(game, t, collection, id, list, rule), ...more }));
  const boards = (collection: 'quests' | 'characters', list: ListName): Item[] =>
    [...game[collection].keys()].map((id) => ({
      ...recordItem(game, t, collection, id, list),
      opens: { collection, id },
    }));
  const kind = (collection: CollectionName): Partial<Item> => ({ hint: t(COLLECTIONS[collection].many) });
  const rooms = [...game.rooms]
    .map(([id, room]) => ({ id, ...placementOf(room) }))
    .map((room) => ({
      ...room,
      rank: room.kind === 'ordinary' ? (game.dimensions.get(room.dimension ?? '')?.order ?? 1e6) : 1e7,
    }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ id, kind, dimension }) => ({
      ...recordItem(game, t, 'rooms', id, 'where'),
      help: roomOdds(game, id, t),
      hint:
        game.format.world === 'map'
          ? t(COLLECTIONS.rooms.many)
          : kind !== 'ordinary'
            ? t('Variants', 'Variantes')
            : dimension
              ? nameOf(game.data, 'dimensions', dimension, t.language)
              : t('Every dimension', 'Toutes dimensions'),
    }));
  const setback = t('A setback', 'Une conséquence négative');
  const rewards: Item[] = [
    {
      key: 'coins',
      label: t('Coins', 'Des pièces'),
      payload: { kind: 'entry', list: 'rewards', entry: () => coinsEntry('rewards', t('Coins', 'Pièces'), 10) },
    },
    ...all('weapons', 'rewards', {
      hint: t('Give a weapon', 'Donner une arme'),
      help: t('Owned is not equipped.', 'Possédée n’est pas équipée.'),
    }),
    ...all('key_items', 'rewards', {
      hint: t('Hand over an item', 'Remettre un objet'),
      help: t('Within its maximum and its scope.', 'Selon son plafond et sa portée.'),
    }),
    ...game.format.inventory.flatMap((collection) => all(collection, 'rewards', { hint: collection })),
    ...all('ingredients', 'rewards', { hint: t('Give a material', 'Donner un matériau') }),
    ...all('recipes', 'rewards', { hint: t('Unlock a dish', 'Débloquer un plat') }),
    ...all('employees', 'rewards', {
      hint: t('Unlock an employee', 'Débloquer un employé'),
      help: t('Able to be hired is not hired.', 'Recrutable n’est pas embauché.'),
    }),
    ...all('rooms', 'rewards', {
      hint: t('Open a room', 'Ouvrir une salle'),
      ...(game.format.world === 'dungeon' && {
        help: t('Eligible is not guaranteed.', 'Admissible n’est pas garanti.'),
      }),
    }),
    ...all('rewards', 'rewards', {
      hint: t('A temporary bonus', 'Un bonus temporaire'),
      help: t(
        'A dive card: giving one needs engine work.',
        'Une carte de plongée : la donner est à implémenter moteur.',
      ),
    }),
    { key: 'failure', label: t('The quest fails', 'La quête échoue'), hint: setback, payload: { kind: 'failure' } },
    ...all(
      'key_items',
      'changes',
      { hint: t('Take an item back', 'Reprendre un objet') },
      { form: 'key_items.*.owned', op: 'add', value: -1 },
    ),
  ];
  const motifs: Item[] = motifsFor(game.format).map((motif) => ({
    key: motif,
    label: t(MOTIFS[motif].name),
    help: t(MOTIFS[motif].translation),
    payload: { kind: 'motif', motif },
  }));
  const places = placesIn(game).map(
    ([place, name]): Item => ({
      key: place,
      label: t(name),
      payload: { kind: 'entry', list: 'where', entry: () => ({ text: t(name), place }) },
    }),
  );
  const scenes = [...game.story_scenes.keys()].map(
    (scene): Item => ({
      key: scene,
      label: nameOf(game.data, 'story_scenes', scene, t.language),
      payload: { kind: 'scene', scene },
    }),
  );
  const counters = [
    ...all('characters', 'when', { hint: t('Has spoken', 'A déjà parlé') }),
    ...all('enemies', 'when', { hint: t('Was defeated', 'A été vaincu') }),
    ...all('story_triggers', 'when', { hint: t('Has happened', 'A eu lieu') }),
  ];
  return [
    { key: 'quests', title: t(COLLECTIONS.quests.many), items: boards('quests', 'when') },
    { key: 'characters', title: t(COLLECTIONS.characters.many), items: boards('characters', 'who') },
    {
      key: 'motifs',
      title: 'Motifs',
      items: [
        ...motifs,
        {
          key: 'engine',
          label: t('Something new for the engine', 'Du neuf pour le moteur'),
          payload: { kind: 'engine' },
        },
      ],
    },
    { key: 'places', title: t('Places', 'Lieux'), items: [...places, ...rooms] },
    { key: 'scenes', title: t(COLLECTIONS.story_scenes.many), items: scenes },
    { key: 'states', title: t('States', 'États'), items: [...all('facts', 'when', kind('facts')), ...counters] },
    {
      key: 'items',
      title: t('Items', 'Objets'),
      items: [
        ...all('key_items', 'when', kind('key_items')),
        ...all('weapons', 'when', kind('weapons')),
        ...game.format.inventory.flatMap((collection) => all(collection, 'when', { hint: collection })),
      ],
    },
    { key: 'rewards', title: t('Rewards', 'Récompenses'), items: rewards },
  ];
}
