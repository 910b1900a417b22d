import type { RecordForm } from '../../data/address';
import type { Clause, Condition } from '../../data/schema/rules';
import { eventTitle } from '../../story/event-title';
import { clausesOf } from '../../story/guards';
import type { StoryEvent } from '../graph/event';
import type { EventKind } from '../plan';
import { adds, createNamed, is, type Job, once, type Site, sets, some } from './job';
import { isAlternative, takesAnyParent } from './motifs';
import { conditionOf } from './things';

/** Past this many ways to an idea, a counter is clearer than a trigger for each. */
const MOST_WAYS = 6;

/** The record that tells whether an idea has happened, as `COLLECTION:ID`: a trigger, a fact or a scene. */
export type Witness = string;

export function doneFact(site: Site, title: string): string {
  return createNamed(site, 'facts', site.say(`${title} (done)`, `${title} (fait)`));
}

/** A scene has no counter of its own: it is made to set a fact as it opens. */
function sceneHasPlayed(site: Site, scene: string, title: string): Condition {
  const fact = once(site, `played:${scene}`, () => {
    const id = doneFact(site, title);
    site.set.insert('story_scenes', scene, 'steps', [{ type: 'set_value', ...sets('fact.*', id) }], 0);
    return id;
  });
  return is('fact.*', fact);
}

export function witnessed(site: Site, witness: Witness, title: string): Condition {
  const [collection, id = ''] = witness.split(':');
  if (collection === 'story_triggers') return some('story_triggers.*.times_fired', id);
  return collection === 'facts' ? is('fact.*', id) : sceneHasPlayed(site, id, title);
}

const COUNTED: Partial<Record<EventKind, RecordForm>> = {
  trigger: 'story_triggers.*.times_fired',
  served: 'customer_profiles.*.times_served',
  defeated: 'enemies.*.times_killed',
};

/** A condition that holds for good once a real event has happened. */
export function hasHappened(site: Site, event: StoryEvent): Condition {
  const counter = COUNTED[event.kind];
  if (counter) return some(counter, event.record);
  const title = eventTitle(site.game, event, site.say);
  if (event.kind === 'line' || event.kind === 'used') return sceneHasPlayed(site, event.scene ?? '', title);
  const moment: Clause[] =
    event.kind === 'wave'
      ? [is('rooms.*.current', event.record), ...clausesOf(event.own.map(({ test }) => test))]
      : event.changes.slice(0, 1).map(({ effect }): Condition => ({ address: effect.address, op: '>=', value: 1 }));
  const latch = once(site, `latch:${event.id}`, () =>
    createNamed(site, 'story_triggers', title, { conditions: moment, once: true }),
  );
  return some('story_triggers.*.times_fired', latch);
}

/** What an idea waits for, as an AND of ORs. */
function groupsOf(job: Job): Condition[][] {
  const { idea, after } = job;
  const groups: Condition[][] = [];
  (idea.when ?? []).forEach((entry, i) => {
    if (!isAlternative(idea, i)) groups.push([]);
    const condition = conditionOf(job, entry);
    if (condition) groups.at(-1)?.push(condition);
  });
  const parents = takesAnyParent(idea) ? [[...after]] : after.map((condition) => [condition]);
  return [...parents, ...groups].filter((group) => group.length > 0);
}

function counted(job: Job, groups: readonly Condition[][]): Condition[] {
  const sure = takesAnyParent(job.idea) ? [] : job.after;
  return groups.flatMap((group) => {
    if (group.length === 1) return group;
    const counter = createNamed(job, 'facts', job.say(`${job.title} (ways)`, `${job.title} (voies)`), {
      type: 'int',
      max: group.length,
    });
    group.forEach((condition, i) => {
      const name = job.say(`${job.title} (way ${i + 1})`, `${job.title} (voie ${i + 1})`);
      createNamed(job, 'story_triggers', name, {
        conditions: [...sure, condition],
        once: true,
        on_fired: [adds('fact.*', counter, 1)],
      });
    });
    return [some('fact.*', counter)];
  });
}

/** One list of conditions, for a record that cannot be repeated for each way: every OR becomes a counter. */
export function gateOf(job: Job): Condition[] {
  return counted(job, groupsOf(job));
}

/** Each list of conditions that is enough for an idea to happen. */
export function waysOf(job: Job): Condition[][] {
  const groups = groupsOf(job);
  const count = groups.reduce((product, group) => product * group.length, 1);
  if (job.idea.or_as === 'counter' || count > MOST_WAYS) return [counted(job, groups)];
  return groups.reduce<Condition[][]>(
    (ways, group) => ways.flatMap((way) => group.map((condition) => [...way, condition])),
    [[]],
  );
}
