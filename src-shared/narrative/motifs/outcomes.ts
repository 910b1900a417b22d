import type { JsonObject } from '../../change/json';
import { MultiMap, reach } from '../../change/multimap';
import { getAt, setAt } from '../../change/path';
import type { Outcome } from '../plan';
import { ideasOf, linksOf, type Plan, readPlan } from '../read-plan';
import { inStoryOrder } from '../story-order';
import { outcomesOfOldSending } from './old-sendings';
import { sendingsOf } from './sendings';

/** Release 0.1 wrote no outcome on an idea. Until the story is sent again, its records say where they are. */
function oldOutcomes(plan: Plan, story: string): Map<string, Outcome> | undefined {
  const [, latest] = sendingsOf(plan, story)[0] ?? [];
  const isOld = latest && !latest.renames && !plan.stories.get(story)?.decided;
  return isOld ? outcomesOfOldSending(latest, plan) : undefined;
}

/** Where the line that was written first ends, so that no branch added later takes the ending. */
function likelyEnding(
  plan: Plan,
  story: string,
  free: readonly string[],
  start: string | undefined,
): string | undefined {
  const followers = new MultiMap<string>();
  for (const [, { from, to }] of linksOf(plan, story)) followers.add(from, to);
  const below = (key: string): string[] => [...reach([key], (one) => followers.get(one))];
  const ends = new Set(free.filter((key) => !followers.has(key)));
  const firstRank = (key: string): number =>
    Math.min(...below(key).map((one) => plan.ideas.get(one)?.rank ?? Infinity));
  const line = new Set(start === undefined ? [] : [start]);
  for (const key of line) {
    if (ends.has(key)) return key;
    const open = followers.get(key).filter((next) => !line.has(next));
    const [next] =
      open.length > 1
        ? open.filter((one) => below(one).some((end) => ends.has(end))).sort((a, b) => firstRank(a) - firstRank(b))
        : open;
    if (next !== undefined) line.add(next);
  }
  return [...ends].at(-1) ?? free.at(-1);
}

/**
 * What each idea does to the quest. An intrigue that says nothing starts with its first idea and succeeds at the end of
 * its first line. Sending writes both on their ideas, and the ending is never assumed again.
 */
export function outcomesOf(plan: Plan, story: string): Map<string, Outcome> {
  const ideas = ideasOf(plan, story);
  const outcomes = new Map(ideas.flatMap(([key, { outcome }]) => (outcome ? [[key, outcome] as const] : [])));
  const holder = (outcome: Outcome): string | undefined => [...outcomes].find(([, one]) => one === outcome)?.[0];
  const { about, sent_as, decided = [] } = plan.stories.get(story) ?? {};
  if (about || sent_as !== undefined) return outcomes;
  const old = oldOutcomes(plan, story);
  for (const [key, outcome] of old ?? [])
    if (plan.ideas.has(key) && !outcomes.has(key) && holder(outcome) === undefined) outcomes.set(key, outcome);
  const isOpen = (outcome: Outcome): boolean => holder(outcome) === undefined && !decided.includes(outcome);
  const order = inStoryOrder(
    ideas.map(([key]) => key),
    linksOf(plan, story).map(([, link]) => link),
  );
  const free = (): string[] =>
    order.filter((key) => !outcomes.has(key) && plan.ideas.get(key)?.motif?.kind !== 'repeatable');
  const [first] = free();
  if (first !== undefined && isOpen('starts')) outcomes.set(first, 'starts');
  const last = !old && isOpen('succeeds') ? likelyEnding(plan, story, free(), holder('starts')) : undefined;
  if (last !== undefined) outcomes.set(last, 'succeeds');
  return outcomes;
}

function withDecided(data: JsonObject, story: string, outcome: Outcome): JsonObject {
  const { about, decided = [] } = readPlan(data).stories.get(story) ?? {};
  return about || decided.includes(outcome) ? data : setAt(data, ['stories', story, 'decided'], [...decided, outcome]);
}

/** Writes outcomes on their ideas, where they stay until the author moves them. */
export function withOutcomesKept(data: JsonObject, story: string, outcomes: ReadonlyMap<string, Outcome>): JsonObject {
  const kept = [...outcomes]
    .filter(
      ([key]) => getAt(data, ['ideas', key]) !== undefined && getAt(data, ['ideas', key, 'outcome']) === undefined,
    )
    .reduce((result, [key, outcome]) => setAt(result, ['ideas', key, 'outcome'], outcome), data);
  return [...outcomes.values()].includes('succeeds') ? withDecided(kept, story, 'succeeds') : kept;
}

/** After links were made or cut: an assumed ending that still ends a line is written down, if another idea would take it. */
export function withEndingHeld(before: JsonObject, after: JsonObject, story: string): JsonObject {
  const [was, now] = [readPlan(before), readPlan(after)];
  const [ending] = [...outcomesOf(was, story)].find(([, outcome]) => outcome === 'succeeds') ?? [];
  if (ending === undefined || !now.ideas.has(ending) || outcomesOf(now, story).get(ending) === 'succeeds') return after;
  const wasLinked = linksOf(was, story).some(([, { to }]) => to === ending);
  const goesOn = linksOf(now, story).some(([, { from }]) => from === ending);
  return wasLinked && !goesOn ? withOutcomesKept(after, story, new Map([[ending, 'succeeds']])) : after;
}

/** The author's choice. One that is taken off an idea is not assumed of any other. */
export function setOutcome(data: JsonObject, key: string, outcome: Outcome | undefined): JsonObject {
  const plan = readPlan(data);
  const story = plan.ideas.get(key)?.story;
  if (story === undefined) return data;
  const shown = outcomesOf(plan, story);
  const was = shown.get(key);
  const kept = oldOutcomes(plan, story) ? withOutcomesKept(data, story, shown) : data;
  return setAt(was && !outcome ? withDecided(kept, story, was) : kept, ['ideas', key, 'outcome'], outcome);
}

/** Makes an idea the story's only success. */
export function moveEnding(data: JsonObject, key: string): JsonObject {
  const plan = readPlan(data);
  const cleared = [...outcomesOf(plan, plan.ideas.get(key)?.story ?? '')]
    .filter(([, outcome]) => outcome === 'succeeds')
    .reduce((result, [other]) => setOutcome(result, other, undefined), data);
  return setOutcome(cleared, key, 'succeeds');
}
