import { asList, equal, type JsonObject } from '../../change/json';
import { getAt } from '../../change/path';
import type { Clause } from '../../data/schema/rules';
import { createNamed, type IdeaContext } from './context';

// An idea with several ways has a trigger for each. A sending notes the sources of each trigger: the links, the cards
// and the records that its conditions came from. That is how a trigger is found again when the ways change.

type Sources = readonly string[];

const sourcePrefix = (role: string): string => `source of ${role}: `;

/** What a way has that some other lacks. */
function ownSources(way: Sources, all: readonly Sources[]): Sources {
  return way.filter((source) => !all.every((other) => other.includes(source)));
}

/** They agree on every source that both sendings have, and one of those sets each apart from its own siblings. */
function isSameWay(was: Sources, before: readonly Sources[], now: Sources, after: readonly Sources[]): boolean {
  const lasting = before.flat().filter((source) => after.flat().includes(source));
  const standsOut = (way: Sources, all: readonly Sources[]): boolean =>
    all.length === 1 || ownSources(way, all).some((source) => lasting.includes(source));
  return (
    lasting.every((source) => was.includes(source) === now.includes(source)) &&
    standsOut(was, before) &&
    standsOut(now, after)
  );
}

export interface WayTrigger {
  readonly way: readonly Clause[];
  readonly name: string;
  readonly fields: JsonObject;
}

/** Makes the triggers of an idea's ways, under roles that start with `stem`, and gives their ids. */
export function createWayTriggers(context: IdeaContext, stem: string, triggers: readonly WayTrigger[]): string[] {
  const { set, sources } = context;
  const earlier = [...set.earlier]
    .filter(([role]) => role.replace(/ \d+$/, '') === stem && !set.roles.has(role))
    .map(([role, { collection, id }]) => ({
      role,
      conditions: asList(getAt(set.sent, [collection, id, 'conditions'])),
      noted: [...set.earlier.keys()].flatMap((other) =>
        other.startsWith(sourcePrefix(role)) ? other.slice(sourcePrefix(role).length) : [],
      ),
    }));
  const before = earlier.map(({ noted }) => noted);
  const after = triggers.map(({ way }) => way.flatMap((clause) => sources.get(clause) ?? []));
  let count = 0;
  const unused = (): string => {
    const role = ++count === 1 ? stem : `${stem} ${count}`;
    return set.earlier.has(role) || set.roles.has(role) ? unused() : role;
  };
  return triggers.map(({ way, name, fields }, index) => {
    const now = after[index] ?? [];
    const same = earlier.find(({ role, noted, conditions }) => {
      if (set.roles.has(role)) return false;
      if (before.length === 1 && after.length === 1) return true;
      // Release 0.1 noted no sources: there, a way must be unchanged.
      return before.flat().length === 0
        ? way.every((clause) => conditions.some((one) => equal(one, clause)))
        : isSameWay(noted, before, now, after);
    });
    const role = same?.role ?? unused();
    const id = createNamed(context, 'story_triggers', name, fields, role);
    for (const source of now) set.roles.set(sourcePrefix(role) + source, { collection: 'story_triggers', id });
    return id;
  });
}
