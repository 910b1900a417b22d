import * as z from 'zod';
import { entriesOf, isObject, type Json, type JsonObject, objectOf, withKey } from '../change/json';
import { objectSchema } from '../change/patch';
import { updateAt } from '../change/path';
import { comments } from '../comments/comments';
import { COMPARISONS } from '../data/schema/rules';
import { savedRun } from '../story/saved-run';

export const PLAN_VERSION = 1;

const EVENT_KINDS = [
  'trigger',
  'line',
  'enter',
  'wave',
  'cleared',
  'seated',
  'served',
  'set_aside',
  'defeated',
  'hired',
  'used',
  'started',
  'outcome',
] as const;
export const STATUSES = ['idea', 'refine', 'ready', 'in_game'] as const;
export const COLORS = ['red', 'orange', 'green', 'teal', 'blue', 'purple'] as const;
export const LISTS = ['when', 'where', 'who', 'changes', 'rewards'] as const;
export const OR_TRANSLATIONS = ['triggers', 'lines', 'counter'] as const;
export const MOTIF_KINDS = [
  'first_meeting',
  'progress_line',
  'room_moment',
  'repeatable',
  'room_variant',
  'turns_hostile',
  'set_aside',
  'reward',
  'joins_staff',
  'either',
] as const;

/** In the order of the quest states that they set, from 1. */
export const OUTCOMES = ['starts', 'succeeds', 'fails'] as const;

const outcome = z.enum(OUTCOMES);

const color = z.enum(COLORS).optional();

const reference = z
  .object({
    collection: z.string(),
    id: z.string(),
    index: z.int().min(0).optional().describe('The line, wave, effect or journal stage within the record, from 0.'),
    fingerprint: z.string().optional().describe('Of the content when the reference was made.'),
    was: z.string().optional().describe('Its name then: shown if it vanishes, never used to find it.'),
    renames: z
      .array(z.string())
      .optional()
      .describe('Keys of the game’s `$renames` that are about an earlier owner of this id.'),
  })
  .describe('A record of the game, or a part of one.');

const entry = z
  .object({
    text: z.string(),
    ref: reference.optional(),
    create: z.string().optional().describe('The collection that an invented name belongs in.'),
    place: z.enum(['restaurant', 'dungeon', 'anywhere']).optional(),
    rule: z
      .object({
        form: z.string().describe('An address, with * in place of the id.'),
        op: z.enum([...COMPARISONS, 'set', 'add']),
        value: z.union([z.boolean(), z.int()]),
      })
      .optional(),
    or: z.boolean().optional().describe('An alternative to the entry above it.'),
    reward_set: z.string().optional(),
  })
  .describe('One item of an idea’s list: free text, which may be tied to the game.');

const entries = z.array(entry).optional();

const motif = z.object({
  kind: z.enum(MOTIF_KINDS),
  subject: entry.optional().describe('The dish, the enemy or the employee that the motif is about.'),
  dimension: entry.optional(),
  level: z.int().min(1).optional(),
  chance: z.number().min(0).max(1).optional(),
});

const idea = z.object({
  story: z.string().describe('A key of `stories`.'),
  rank: z.number().describe('The order of writing.'),
  title: z.string(),
  text: z.string().optional(),
  script: z.string().optional().describe('What is said, one “Speaker: words” a line.'),
  journal: z.string().optional().describe('The journal entry that it writes.'),
  notes: z.string().optional(),
  when: entries,
  where: entries,
  who: entries,
  changes: entries,
  rewards: entries,
  after_any: z.boolean().optional().describe('One of the cards that lead to it is enough.'),
  or_as: z.enum(OR_TRANSLATIONS).optional(),
  outcome: outcome.optional().describe('What it does to the quest.'),
  motif: motif.optional(),
  needs_engine: z.boolean().optional(),
  status: z.enum(STATUSES).optional(),
  realised_by: z.array(z.string()).optional().describe('Keys of `events`.'),
  sent_as: z
    .array(z.string())
    .optional()
    .describe('Only read: what it became, as COLLECTION:ID, where no sending says.'),
  checked_in_play: z.boolean().optional(),
  color,
});

const placement = z.object({
  x: z.number().optional(),
  y: z.number().optional(),
  width: z.number().positive().optional(),
  height: z.number().positive().optional(),
});

const story = z
  .object({
    title: z.string().optional(),
    about: reference.optional().describe('Set on the board of a real quest or character; absent on an intrigue.'),
    summary: z.string().optional(),
    language: z.string().optional().describe('The language that its texts are written in.'),
    sent_as: z.string().optional().describe('Only read: the id of the quest that it became, where no sending says.'),
    decided: z.array(outcome).optional().describe('Outcomes that only the author gives to an idea from now on.'),
    color,
    placements: z.record(z.string(), placement).optional().describe('Cards moved by hand, by key of idea or event.'),
  })
  .describe('An intrigue, or the author’s work on the board of a quest or a character.');

const pinnedEvent = z
  .object({
    kind: z.enum(EVENT_KINDS),
    ref: reference,
    note: z.string().optional(),
    written_on: z.string().optional().describe('The board that its note was written on, as COLLECTION:ID.'),
    checked_in_play: z.boolean().optional(),
    color,
  })
  .describe('A real event that a link, a note or a position points at.');

const link = z
  .object({ story: z.string(), from: z.string(), to: z.string(), reason: z.string().optional() })
  .describe('A proposed arrow. Each end is a key of `ideas` or of `events`.');

const incarnation = z.object({
  character: reference,
  record: reference,
  confirmed: z.boolean().describe('False where the author turned the proposal down.'),
});

const rewardSet = z.object({ name: z.string(), rewards: z.array(entry) });

const sending = z
  .object({
    story: z.string(),
    rank: z.int().describe('The order of sending.'),
    records: objectSchema.describe('What the story made or changed, by collection and id.'),
    before: objectSchema.describe('The records that it changed, without its changes.'),
    roles: z.record(z.string(), z.string()).describe('What each record that it made is for, to COLLECTION:ID.'),
    ideas: z.record(
      z.string(),
      z.object({
        witness: z.string(),
        digest: z.string(),
        outcome: outcome.optional(),
        option: z.int().min(0).optional().describe('Its place in the choice that it is an option of.'),
        entry: z.int().min(0).optional().describe('The place of its journal entry, where entries have no id.'),
      }),
    ),
    follows: z.string().optional().describe('The key of the sending that the game held before.'),
    renames: objectSchema.optional().describe('The game’s renames that its ids go by. Absent in release 0.1.'),
  })
  .describe('What a story was when it was sent to the draft: the base of the next merge.');

export const planSchema = z.object({
  plan_version: z.literal(PLAN_VERSION),
  stories: z.record(z.string(), story).optional(),
  ideas: z.record(z.string(), idea).optional(),
  links: z.record(z.string(), link).optional(),
  events: z.record(z.string(), pinnedEvent).optional(),
  incarnations: z.record(z.string(), incarnation).optional(),
  reward_sets: z.record(z.string(), rewardSet).optional(),
  sendings: z.record(z.string(), sending).optional(),
  comments: comments.optional(),
  runs: z.record(z.string(), savedRun).optional(),
});

export type EventKind = (typeof EVENT_KINDS)[number];
export type Status = (typeof STATUSES)[number];
export type Color = (typeof COLORS)[number];
export type ListName = (typeof LISTS)[number];
export type OrTranslation = (typeof OR_TRANSLATIONS)[number];
export type MotifKind = (typeof MOTIF_KINDS)[number];
export type Reference = z.infer<typeof reference>;
export type Entry = z.infer<typeof entry>;
export type Motif = z.infer<typeof motif>;
export type Outcome = z.infer<typeof outcome>;
export type Idea = z.infer<typeof idea>;
export type Placement = z.infer<typeof placement>;
export type PlanStory = z.infer<typeof story>;
export type PinnedEvent = z.infer<typeof pinnedEvent>;
export type Link = z.infer<typeof link>;
export type Incarnation = z.infer<typeof incarnation>;
export type Sending = z.infer<typeof sending>;
export type RewardSet = z.infer<typeof rewardSet>;

/** The schema of one record of each of the workshop's tables. */
export const PLAN_TABLES = {
  stories: story,
  ideas: idea,
  links: link,
  events: pinnedEvent,
  incarnations: incarnation,
  reward_sets: rewardSet,
  sendings: sending,
} as const;

/** With those that the playtest and the reviewers fill. */
export const ALL_TABLES: readonly string[] = [...Object.keys(PLAN_TABLES), 'runs', 'comments'];

export const EMPTY_PLAN: JsonObject = {
  plan_version: PLAN_VERSION,
  stories: {},
  ideas: {},
  links: {},
  events: {},
  incarnations: {},
  reward_sets: {},
};

function sorted(table: Json | undefined): Json | undefined {
  if (!isObject(table)) return table;
  const records = entriesOf(table);
  const inOrder = records.every(([key], i) => i === 0 || (records[i - 1]?.[0] ?? '') < key);
  return inOrder ? table : objectOf(records.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Sorts every table by its random keys, so that two branches add their cards at different places of the file. */
export function canonicalPlan(plan: JsonObject): JsonObject {
  const stories = isObject(plan.stories) ? Object.keys(plan.stories) : [];
  const tables = ALL_TABLES.map((table) => [table]);
  const paths = [...stories.map((id) => ['stories', id, 'placements']), ...tables];
  return paths.reduce((result, path) => updateAt(result, path, sorted), plan);
}

/** A sending holds records of the draft, and a comment was written for the author. */
export function planForReviewers(plan: JsonObject): JsonObject {
  return withKey(withKey(plan, 'sendings', undefined), 'comments', undefined);
}
