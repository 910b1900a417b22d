import type { JsonObject } from '../../change/json';
import { type Path, setAt } from '../../change/path';
import type { CollectionName } from '../../data/collections';
import type { Game } from '../../data/game';
import { type Entry, type Idea, LISTS } from '../plan';
import { ideasOf, type Plan, readPlan } from '../read-plan';
import { nameKey } from './catalogue';
import { type EntryField, meaningOf } from './entries';
import { withoutMarkers } from './markers';

export interface PlacedEntry {
  readonly field: EntryField;
  readonly entry: Entry;
  /** From the root of the plan. */
  readonly at: Path;
}

function subjectField({ motif }: Idea): EntryField {
  return motif?.kind === 'set_aside' ? 'dish' : 'enemy';
}

export function entriesOfSet(plan: Plan, key: string): PlacedEntry[] {
  return (plan.reward_sets.get(key)?.rewards ?? []).map((entry, i) => ({
    field: 'rewards',
    entry,
    at: ['reward_sets', key, 'rewards', i],
  }));
}

export function entriesOfIdea(key: string, idea: Idea): PlacedEntry[] {
  const listed = LISTS.flatMap((field) =>
    (idea[field] ?? []).map((entry, i): PlacedEntry => ({ field, entry, at: ['ideas', key, field, i] })),
  );
  const { subject, dimension } = idea.motif ?? {};
  if (subject) listed.push({ field: subjectField(idea), entry: subject, at: ['ideas', key, 'motif', 'subject'] });
  if (dimension) listed.push({ field: 'dimension', entry: dimension, at: ['ideas', key, 'motif', 'dimension'] });
  return listed;
}

export interface Invention {
  readonly name: string;
  readonly collection: CollectionName;
  readonly ideas: readonly string[];
  readonly uses: readonly PlacedEntry[];
}

/** "To create in the game": each name of a story that matches no record, once. */
export function inventionsOf(game: Game, plan: Plan, story: string | undefined): Invention[] {
  const found = new Map<string, Invention>();
  for (const [key, idea] of ideasOf(plan, story)) {
    const own = entriesOfIdea(key, idea);
    for (const use of [...own, ...own.flatMap(({ entry }) => entriesOfSet(plan, entry.reward_set ?? ''))]) {
      const meaning = meaningOf(game, use.field, use.entry);
      const name = withoutMarkers(use.entry.text);
      if (meaning.is !== 'to_create' || name === '') continue;
      const id = `${meaning.collection}:${nameKey(name)}`;
      const known = found.get(id) ?? { name, collection: meaning.collection, ideas: [], uses: [] };
      found.set(id, { ...known, ideas: [...new Set([...known.ideas, key])], uses: [...known.uses, use] });
    }
  }
  return [...found.values()];
}

/** Says what an invented name is, wherever the story uses it: a record of the game, or another kind of thing. */
export function redefine(
  data: JsonObject,
  game: Game,
  story: string,
  { name, collection }: Pick<Invention, 'name' | 'collection'>,
  as: Pick<Entry, 'ref' | 'create'>,
): JsonObject {
  const invention = inventionsOf(game, readPlan(data), story).find(
    (other) => other.collection === collection && nameKey(other.name) === nameKey(name),
  );
  const keepsKind = (as.ref?.collection ?? as.create) === collection;
  return (invention?.uses ?? []).reduce(
    (result, { at, entry: { create: _, rule, ...entry } }) =>
      setAt(result, at, { ...entry, ...as, ...(keepsKind && rule && { rule }) }),
    data,
  );
}
