import { followPath } from '../../change/follow';
import { type JsonObject, own } from '../../change/json';
import { getAt, setAt } from '../../change/path';
import { type Comment, commentsIn } from '../../comments/comments';
import type { Game } from '../../data/game';
import { type RecordRef, textIn } from '../../data/names';
import { followId, isReplaced, renameStamp, renamesOf, renamesSince } from '../../data/renames';
import { hrefOf, parseHref, type Route, recordStepOf } from '../../project/href';
import { EVENT_COLLECTIONS } from '../../story/events';
import type { Reference } from '../plan';
import { deletedId, followReference, idAfter, type Publishing, partsLike, referenceTo, revivedId } from './references';

/** The kinds of card that are one of several in their record. */
const NUMBERED = ['line', 'wave', 'outcome'];

interface Card extends Pick<Reference, 'collection' | 'id' | 'index'> {
  readonly kind: string;
}

/** Undefined for an idea, whose key never changes. */
function cardIn({ query: { card = '' } }: Route): Card | undefined {
  const [, kind = '', rest = ''] = /^(\w+):(.+)$/s.exec(card) ?? [];
  const collection = own<string>(EVENT_COLLECTIONS, kind);
  const [, id = rest, index] = (NUMBERED.includes(kind) && /^(.+):(\d+)$/s.exec(rest)) || [];
  return collection === undefined
    ? undefined
    : { kind, collection, id, index: index === undefined ? index : Number(index) };
}

function withCard(route: Route, card: Card | undefined): Route {
  const name = card && [card.kind, card.id, ...(card.index === undefined ? [] : [card.index])].join(':');
  return { ...route, query: { ...route.query, card: name } };
}

/** The record that a screen shows, and that of its card. */
export function recordsOn(route: Route): RecordRef[] {
  const [collection, step] = recordStepOf(route);
  const id = route.path[step];
  return [id === undefined ? [] : { collection, id }, cardIn(route) ?? []].flat();
}

function nameOn(route: Route, { data }: Game): string {
  const record = recordsOn(route).at(-1);
  return record ? textIn(getAt(data, [record.collection, record.id, 'name']), 'en') : '';
}

/**
 * The name of the record that a comment now leads to, where it was written about another name. Not every game records
 * its deletions, so that may be another record under the same id.
 */
export function otherNameOf(comment: Comment, game: Game): string | undefined {
  const name = comment.named && nameOn(routeOfComment(comment, game), game);
  return name && name !== comment.named ? name : undefined;
}

function withIds(route: Route, follow: (collection: string, id: string) => string): Route {
  const [collection, step] = recordStepOf(route);
  const card = cardIn(route);
  const moved = { ...route, path: route.path.map((id, index) => (index === step ? follow(collection, id) : id)) };
  return card ? withCard(moved, { ...card, id: follow(card.collection, card.id) }) : moved;
}

/** Where a comment stands once its author has said that its record is gone, and that another has the id. */
export function detachedPlace({ at }: Comment): string {
  const route = parseHref(at);
  const gone = recordsOn(route).at(-1);
  return hrefOf(
    withIds(route, (collection, id) => (collection === gone?.collection && id === gone.id ? deletedId(id) : id)),
  );
}

/** What a comment keeps about the game on screen, to find its place in a later one. */
export function marksFor(route: Route, game: Game): Pick<Comment, 'fingerprint' | 'renames' | 'named'> {
  const card = cardIn(route);
  const fingerprint =
    card?.index === undefined ? undefined : referenceTo(game, '', card.collection, card.id, card.index).fingerprint;
  // Those that gave its records their ids would else look like later ones that took the ids away.
  const arrivals = [...renamesOf(game.data)].flatMap(([key, { collection, to }]) =>
    recordsOn(route).some((record) => record.collection === collection && record.id === to) ? key : [],
  );
  const renames = [...new Set([...(renameStamp(game.data) ?? []), ...arrivals])];
  const named = nameOn(route, game);
  return { ...(named && { named }), ...(fingerprint && { fingerprint }), ...(renames.length > 0 && { renames }) };
}

/** Where a comment leads in this game. If its card cannot be told from the others, it leads to their board. */
export function routeOfComment({ at, fingerprint, renames: stamp }: Comment, game: Game): Route {
  const renames = renamesSince(game.data, stamp);
  const route = withIds(parseHref(at), (collection, id) =>
    isReplaced(renames, collection, id)
      ? deletedId(id)
      : revivedId(game, collection, followId(renames, collection, id)),
  );
  const card = cardIn(route);
  if (card?.index === undefined || fingerprint === undefined) return route;
  const alike = partsLike(game, { ...card, fingerprint });
  const index = alike.includes(card.index) ? card.index : alike.length === 1 ? alike[0] : undefined;
  return withCard(route, index === undefined ? undefined : { ...card, index });
}

function followRoute(start: Route, publishing: Publishing): Route {
  const { before, renamed, after } = publishing;
  const route = withIds(start, (collection, id) => idAfter(publishing, collection, id));
  const card = cardIn(start);
  if (card?.index !== undefined) {
    const ref = referenceTo(before, '', card.collection, card.id, card.index);
    const { id, index } = followReference(ref, publishing);
    const isThere = index !== undefined && publishing.partAfter({ ...card, id }) !== undefined;
    return withCard(route, isThere ? { ...card, id, index } : undefined);
  }
  const { field } = route.query;
  if (route.tab !== 'data' || field === undefined) return route;
  const inside = field.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  const moved = followPath(getAt(renamed.data, route.path), getAt(after.data, route.path), inside);
  return { ...route, query: { ...route.query, field: moved?.join('.') } };
}

/** The plan with each comment on the record, the card and the field that it was on before a publishing. */
export function withCommentsFollowing(plan: JsonObject, publishing: Publishing): JsonObject {
  return commentsIn(plan).reduce((result, [key, comment]) => {
    const route = followRoute(routeOfComment(comment, publishing.before), publishing);
    const isInPlace = hrefOf(route) === hrefOf(routeOfComment(comment, publishing.after));
    if (isInPlace && hrefOf(route) === hrefOf(parseHref(comment.at))) return result;
    const { fingerprint, renames } = marksFor(route, publishing.after);
    return Object.entries({ at: hrefOf(route), fingerprint, renames }).reduce(
      (all, [field, value]) => setAt(all, ['comments', key, field], value),
      result,
    );
  }, plan);
}
