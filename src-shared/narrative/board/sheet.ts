import { memoize } from '../../change/memo';
import { parseAddress } from '../../data/address';
import type { Game } from '../../data/game';
import type { Change } from '../graph/event';
import type { Card } from '../graph/story';
import { LISTS } from '../plan';
import { meaningOf } from '../writing/entries';
import type { Board } from './board';
import { isReward } from './event-words';

/** What a story is made of, gathered from its cards. */
export interface Sheet {
  readonly characters: readonly string[];
  readonly rooms: readonly string[];
  readonly rewards: readonly Change[];
  /** Addresses. */
  readonly values: readonly string[];
  /** As `COLLECTION:ID`: the records whose warnings concern it. */
  readonly records: ReadonlySet<string>;
}

export const sheetOf: (game: Game) => (board: Board) => Sheet = memoize((game: Game) =>
  memoize(({ cards, subject }: Board) => {
    const real: Card[] = [...cards.values()].flatMap((card) => (card.kind === 'event' ? [card.card] : []));
    const named = [...cards.values()]
      .flatMap((card) =>
        card.kind === 'idea'
          ? LISTS.flatMap((list) => (card.idea[list] ?? []).map((entry) => meaningOf(game, list, entry)))
          : [],
      )
      .filter((meaning) => meaning.is === 'in_game');
    const namedIn = (collection: string): string[] =>
      [subject, ...named].filter((record) => record.collection === collection).map(({ id }) => id);
    const changes = real.flatMap(({ event }) => event.changes.filter(({ implicit }) => !implicit));
    const read = real.flatMap(({ needs }) =>
      needs.flatMap(({ comparisons }) => comparisons.map(({ address }) => address)),
    );
    const values = [...new Set([...changes.map(({ effect }) => effect.address), ...read])].filter((text) =>
      ['writable', 'counter'].includes(parseAddress(text)?.access ?? ''),
    );
    const characters = [...new Set([...namedIn('characters'), ...real.flatMap(({ event }) => event.characters)])];
    return {
      characters,
      rooms: [
        ...new Set([...real.flatMap(({ event }) => (event.rooms.length <= 4 ? event.rooms : [])), ...namedIn('rooms')]),
      ],
      rewards: changes.filter(isReward),
      values,
      records: new Set([
        `${subject.collection}:${subject.id}`,
        ...real.flatMap(({ event }) => [`${event.collection}:${event.record}`, `story_scenes:${event.scene}`]),
        ...real.flatMap(({ opens, closes }) =>
          [...opens, ...closes].map(({ collection, id }) => `${collection}:${id}`),
        ),
        ...values.map((text) => `${parseAddress(text)?.collection}:${parseAddress(text)?.id}`),
        ...characters.map((id) => `characters:${id}`),
      ]),
    };
  }),
);
