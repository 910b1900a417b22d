import { asObject, entriesOf, isList, type Json, type JsonObject, objectOf, own } from '../../change/json';
import { reach } from '../../change/multimap';
import { getAt, type Path, setAt } from '../../change/path';
import type { Game } from '../../data/game';
import { takesAnyParent } from '../motifs/motifs';
import { withEndingHeld } from '../motifs/outcomes';
import type { Idea, PinnedEvent, Placement, PlanStory } from '../plan';
import { INTRIGUE, ideasOf, linksOf, readPlan, type Subject, storyKeyOf } from '../read-plan';
import { pinCards, pinKeys, withoutIdlePins } from './pins';
import { referenceTo } from './references';

/** Where the author is writing. Every function here gives a new plan and touches nothing else. */
export interface EditContext {
  readonly game: Game;
  readonly subject: Subject;
  readonly language: string;
  newKey(): string;
}

/** Sets fields, and removes those that are empty, so that the file holds only what was written. */
export function withFields(data: JsonObject, at: Path, fields: JsonObject): JsonObject {
  return Object.keys(fields).reduce((result, field) => {
    const value: Json | undefined = fields[field];
    const isEmpty = value === false || (value === '' && field !== 'title') || (isList(value) && value.length === 0);
    return setAt(result, [...at, field], isEmpty ? undefined : value);
  }, data);
}

export function withStory(data: JsonObject, { game, subject, language }: EditContext): [JsonObject, string] {
  const plan = readPlan(data);
  const known = subject.collection === INTRIGUE ? subject.id : storyKeyOf(plan, subject);
  if (known !== undefined) return [data, known];
  let key = `${subject.collection}-${subject.id}`;
  while (plan.stories.has(key)) key += 'x';
  return [setAt(data, ['stories', key], { about: referenceTo(game, language, subject.collection, subject.id) }), key];
}

export function addIntrigue(data: JsonObject, key: string, title: string, language: string): JsonObject {
  return setAt(data, ['stories', key], { title, language });
}

export function changeStory(data: JsonObject, editing: EditContext, fields: Partial<PlanStory>): JsonObject {
  const [result, story] = withStory(data, editing);
  return withFields(result, ['stories', story], fields);
}

function without(data: JsonObject, at: Path, keys: readonly string[]): JsonObject {
  const gone = new Set(keys);
  const records = entriesOf(asObject(getAt(data, at)));
  return records.some(([key]) => gone.has(key))
    ? setAt(data, at, objectOf(records.filter(([key]) => !gone.has(key))))
    : data;
}

export function removeStory(data: JsonObject, story: string): JsonObject {
  const plan = readPlan(data);
  let result = without(data, ['stories'], [story]);
  for (const table of ['ideas', 'links', 'sendings'] as const) {
    result = without(
      result,
      [table],
      [...plan[table]].filter(([, item]) => item.story === story).map(([key]) => key),
    );
  }
  return withoutIdlePins(result);
}

function addLink(
  data: JsonObject,
  editing: EditContext,
  fromCard: string,
  toCard: string,
  reason?: string,
): JsonObject {
  if (fromCard === toCard) return data;
  const [started, story] = withStory(data, editing);
  const [result, [from, to]] = pinCards(started, editing.game, editing.language, [fromCard, toCard]);
  if (linksOf(readPlan(result), story).some(([, other]) => other.from === from && other.to === to)) return data;
  return withFields(result, ['links', editing.newKey()], { story, from, to, reason });
}

export function link(data: JsonObject, editing: EditContext, from: string, to: string, reason?: string): JsonObject {
  const linked = addLink(data, editing, from, to, reason);
  return withEndingHeld(data, linked, storyKeyOf(readPlan(linked), editing.subject) ?? '');
}

export function place(data: JsonObject, editing: EditContext, places: ReadonlyMap<string, Placement>): JsonObject {
  if (places.size === 0) return data;
  const [started, story] = withStory(data, editing);
  const [pinned, keys] = pinCards(started, editing.game, editing.language, [...places.keys()]);
  const at = ['stories', story, 'placements'];
  const placements = new Map(entriesOf(asObject(getAt(pinned, at))));
  [...places.values()].forEach((placement, i) => {
    const key = keys[i] ?? '';
    const rounded = entriesOf(placement).map(([field, value]) => [field, Math.round(value)] as const);
    placements.set(key, { ...asObject(placements.get(key)), ...objectOf(rounded) });
  });
  return setAt(pinned, at, objectOf(placements));
}

export interface NewIdea {
  readonly key: string;
  readonly fields?: Partial<Idea>;
  readonly after?: readonly string[];
  readonly at?: Placement;
}

export function addIdea(
  data: JsonObject,
  editing: EditContext,
  { key, fields = {}, after = [], at }: NewIdea,
): JsonObject {
  const [started, story] = withStory(data, editing);
  const rank = (ideasOf(readPlan(started), story).at(-1)?.[1].rank ?? 0) + 1;
  const added = withFields(started, ['ideas', key], { title: '', ...fields, story, rank });
  const linked = after.reduce((result, parent) => addLink(result, editing, parent, key), added);
  return at ? place(linked, editing, new Map([[key, at]])) : linked;
}

/** Puts a new idea on a link. The link itself goes on to the same card, so that what was sent for it is found again. */
export function insertIdea(data: JsonObject, editing: EditContext, linkKey: string, idea: NewIdea): JsonObject {
  const cut = readPlan(data).links.get(linkKey);
  if (!cut) return data;
  const added = setAt(addIdea(data, editing, idea), ['links', linkKey, 'from'], idea.key);
  return setAt(added, ['links', editing.newKey()], { story: cut.story, from: cut.from, to: idea.key });
}

export function changeIdea(data: JsonObject, key: string, fields: Partial<Idea>): JsonObject {
  return readPlan(data).ideas.has(key) ? withFields(data, ['ideas', key], fields) : data;
}

/** What any card can carry, be it an idea or a real event. */
export function annotate(
  data: JsonObject,
  editing: EditContext,
  card: string,
  fields: Omit<PinnedEvent, 'kind' | 'ref'>,
): JsonObject {
  const [result, [key = '']] = pinCards(data, editing.game, editing.language, [card]);
  if (readPlan(result).ideas.has(key)) return withFields(result, ['ideas', key], fields);
  const board = 'note' in fields && {
    written_on: fields.note && `${editing.subject.collection}:${editing.subject.id}`,
  };
  return withoutIdlePins(withFields(result, ['events', key], { ...fields, ...board }));
}

export function setRealisedBy(
  data: JsonObject,
  editing: EditContext,
  key: string,
  cards: readonly string[],
): JsonObject {
  const [result, realised_by] = pinCards(data, editing.game, editing.language, [...new Set(cards)]);
  const status = readPlan(data).ideas.get(key)?.status;
  const untied = status === 'in_game' ? 'ready' : status;
  return withoutIdlePins(changeIdea(result, key, { realised_by, status: cards.length > 0 ? 'in_game' : untied }));
}

/** Links what came after an idea to what came before it, unless another way already leads from one to the other. */
function bypass(data: JsonObject, editing: EditContext, key: string): JsonObject {
  const plan = readPlan(data);
  const idea = plan.ideas.get(key);
  if (!idea) return data;
  const links = linksOf(plan, idea.story);
  const others = links.flatMap(([, one]) => (one.from === key || one.to === key ? [] : one));
  const parents = links.flatMap(([, { from, to }]) => (to === key ? from : []));
  const leadsTo = (from: string, to: string): boolean =>
    reach([from], (card) => others.flatMap((one) => (one.from === card ? one.to : []))).has(to);
  let result = data;
  for (const [linkKey, out] of links.filter(([, { from }]) => from === key)) {
    const joined = parents.filter((parent) => !leadsTo(parent, out.to));
    for (const [rank, from] of joined.entries())
      result = setAt(result, ['links', rank === 0 ? linkKey : editing.newKey()], { ...out, from });
    if (joined.length > 1 && takesAnyParent(idea) && !others.some(({ to }) => to === out.to))
      result = changeIdea(result, out.to, { after_any: true });
  }
  // Its own links go now, so that the next idea to be removed does not take them for another way.
  const left = linksOf(readPlan(result), idea.story).filter(([, { from, to }]) => from === key || to === key);
  return without(
    result,
    ['links'],
    left.map(([linkKey]) => linkKey),
  );
}

/** Removes ideas, whose neighbours are joined, and links. A real event only loses its links and its place on this board. */
export function remove(data: JsonObject, editing: EditContext, items: readonly string[]): JsonObject {
  const plan = readPlan(data);
  const story = storyKeyOf(plan, editing.subject);
  if (story === undefined) return data;
  const pins = pinKeys(editing.game, plan);
  const keys = items.map((item) => pins.get(item) ?? item);
  const gone = new Set(keys);
  const joined = keys.reduce((result, key) => bypass(result, editing, key), without(data, ['links'], keys));
  const cut = linksOf(readPlan(joined), story).filter(([, { from, to }]) => gone.has(from) || gone.has(to));
  const unlinked = without(
    joined,
    ['links'],
    cut.map(([key]) => key),
  );
  const left = without(without(unlinked, ['ideas'], keys), ['stories', story, 'placements'], keys);
  return withEndingHeld(data, withoutIdlePins(left), story);
}

/** Copies ideas, each under its new key, with the links among them and those that lead to them. The quest keeps its start and its success. */
export function duplicate(data: JsonObject, editing: EditContext, copies: ReadonlyMap<string, string>): JsonObject {
  const plan = readPlan(data);
  const story = storyKeyOf(plan, editing.subject);
  let result = data;
  for (const [original, idea] of ideasOf(plan, story)) {
    const key = copies.get(original);
    if (key === undefined) continue;
    const status = idea.status === 'in_game' ? undefined : idea.status;
    const outcome = idea.outcome === 'starts' || idea.outcome === 'succeeds' ? undefined : idea.outcome;
    const fields = { ...idea, status, outcome, realised_by: undefined, sent_as: undefined, checked_in_play: undefined };
    const { x, y, ...size } = own(plan.stories.get(story ?? '')?.placements, original) ?? {};
    const at = x === undefined || y === undefined ? undefined : { ...size, x: x + 40, y: y + 40 };
    result = addIdea(result, editing, { key, fields, at });
  }
  for (const [, { from, to, reason }] of linksOf(plan, story)) {
    const target = copies.get(to);
    if (target !== undefined) result = addLink(result, editing, copies.get(from) ?? from, target, reason);
  }
  return result;
}

/** Hands cards back to the layout: these, or all of the board's. A pinned event stays on its intrigue. */
export function tidy(data: JsonObject, editing: EditContext, cards?: readonly string[]): JsonObject {
  const plan = readPlan(data);
  const story = storyKeyOf(plan, editing.subject);
  if (story === undefined) return data;
  const pins = pinKeys(editing.game, plan);
  const chosen = cards && new Set(cards.map((card) => pins.get(card) ?? card));
  const kept = entriesOf(plan.stories.get(story)?.placements).flatMap(([key, placement]): [string, Placement][] => {
    if (chosen && !chosen.has(key)) return [[key, placement]];
    return editing.subject.collection === INTRIGUE && plan.events.has(key) ? [[key, {}]] : [];
  });
  return withoutIdlePins(setAt(data, ['stories', story, 'placements'], kept.length > 0 ? objectOf(kept) : undefined));
}
