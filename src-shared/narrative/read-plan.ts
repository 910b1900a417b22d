import type * as z from 'zod';
import { asObject, entriesOf, type Json, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { conform } from '../data/conform';
import type { RecordRef } from '../data/names';
import {
  type Idea,
  type Incarnation,
  type Link,
  type PinnedEvent,
  PLAN_TABLES,
  type PlanStory,
  type RewardSet,
  type Sending,
} from './plan';
import { withOneKindPerName } from './writing/one-kind';

/** The typed view of a plan. */
export interface Plan {
  readonly data: JsonObject;
  readonly stories: ReadonlyMap<string, PlanStory>;
  readonly ideas: ReadonlyMap<string, Idea>;
  readonly links: ReadonlyMap<string, Link>;
  readonly events: ReadonlyMap<string, PinnedEvent>;
  readonly incarnations: ReadonlyMap<string, Incarnation>;
  readonly reward_sets: ReadonlyMap<string, RewardSet>;
  readonly sendings: ReadonlyMap<string, Sending>;
}

/** What a board is about: `quests:ID`, `characters:ID`, or an intrigue by its key in the plan. */
export type Subject = RecordRef;
export const INTRIGUE = 'intrigue';
/** The view of every quest at once, which has no board. */
export const WHOLE_GAME: Subject = { collection: 'game', id: 'quests' };
/** The graph of scenes. In a large game, its id names a scene of the conversation to show. */
export const SCENES: Subject = { collection: 'scenes', id: '*' };

function table<T>(schema: z.ZodType<T>, value: Json | undefined): Map<string, T> {
  const records = new Map<string, T>();
  for (const [key, record] of entriesOf(asObject(value))) {
    const read = conform(schema, record).value;
    if (read !== undefined) records.set(key, read);
  }
  return records;
}

export const readPlan: (data: JsonObject) => Plan = memoize((data: JsonObject) => {
  const stories = table(PLAN_TABLES.stories, data.stories);
  const ideas = withOneKindPerName(table(PLAN_TABLES.ideas, data.ideas));
  // A merge can bring an idea into an intrigue that the other side deleted. It must stay within reach.
  for (const { story } of ideas.values()) if (!stories.has(story)) stories.set(story, {});
  return {
    data,
    stories,
    ideas,
    links: table(PLAN_TABLES.links, data.links),
    events: table(PLAN_TABLES.events, data.events),
    incarnations: table(PLAN_TABLES.incarnations, data.incarnations),
    reward_sets: table(PLAN_TABLES.reward_sets, data.reward_sets),
    sendings: table(PLAN_TABLES.sendings, data.sendings),
  };
});

export function storyKeyOf(plan: Plan, { collection, id }: Subject): string | undefined {
  if (collection === INTRIGUE) return plan.stories.has(id) ? id : undefined;
  return [...plan.stories].find(([, { about }]) => about?.collection === collection && about.id === id)?.[0];
}

/** In the order of writing. */
export function ideasOf(plan: Plan, story: string | undefined): [string, Idea][] {
  return [...plan.ideas].filter(([, idea]) => idea.story === story).sort(([, a], [, b]) => a.rank - b.rank);
}

export function linksOf(plan: Plan, story: string | undefined): [string, Link][] {
  const exists = (key: string): boolean => plan.ideas.has(key) || plan.events.has(key);
  return [...plan.links].filter(([, link]) => link.story === story && exists(link.from) && exists(link.to));
}

export function intriguesOf(plan: Plan): [string, PlanStory][] {
  const intrigues = [...plan.stories].filter(([, { about }]) => about === undefined);
  return intrigues.sort(([, a], [, b]) => (a.title ?? '').localeCompare(b.title ?? ''));
}
