import { asList, equal } from '../../change/json';
import { getAt, setAt } from '../../change/path';
import { parseAddress, type RecordForm } from '../../data/address';
import { BASE_SCHEMA } from '../../data/format';
import { parseRecordRef } from '../../data/names';
import type { Clause, Condition } from '../../data/schema/rules';
import { scriptNodes } from '../../data/steps';
import { eventTitle } from '../../story/event-title';
import { clausesOf } from '../../story/guards';
import type { StoryEvent } from '../graph/event';
import type { EventKind } from '../plan';
import { adds, createNamed, type IdeaContext, is, type StoryContext, sets, some } from './context';
import { isAlternative, takesAnyParent } from './motifs';
import { inRole } from './records';
import { counterRole, wayRole } from './roles';
import { conditionOf } from './things';
import { createWayTriggers } from './way-triggers';

/** Past this many ways to an idea, a counter is clearer than a trigger for each. */
const MOST_WAYS = 6;

/** The record that tells whether an idea has happened, as `COLLECTION:ID`: a trigger, a fact or a scene. */
export type DoneRecord = string;

export function doneFact(context: StoryContext, title: string, role = `${context.set.idea} done`): string {
  return createNamed(context, 'facts', context.say(`${title} (done)`, `${title} (fait)`), {}, role);
}

/** In schema 92 a scene has no counter of its own: it is made to set a fact as it opens. */
function sceneHasPlayed(context: StoryContext, scene: string, title: string): Condition {
  if (context.game.format.version > BASE_SCHEMA) return some('story_scenes.*.times_played', scene);
  const fact = context.set.shared(`played ${inRole('story_scenes', scene)}`, (role) => {
    const id = doneFact(context, title, role);
    context.set.insert('story_scenes', scene, 'steps', [{ type: 'set_value', ...sets('fact.*', id) }], 0);
    return id;
  });
  return is('fact.*', fact);
}

export function doneCondition(context: StoryContext, done: DoneRecord, title: string): Condition {
  const { collection, id = '' } = parseRecordRef(done) ?? {};
  if (collection === 'story_triggers') return some('story_triggers.*.times_fired', id);
  return collection === 'facts' ? is('fact.*', id) : sceneHasPlayed(context, id, title);
}

/** One outcome of a scene is known by a fact of its own, set beside its first effect. */
function outcomeReached(context: StoryContext, { record, changes }: StoryEvent, title: string): Condition {
  const fact = context.set.shared(
    `outcome ${inRole('story_scenes', record)} ${changes[0]?.effect.address} ${changes[0]?.effect.value}`,
    (role) => {
      const id = doneFact(context, title, role);
      const [scene = {}, first] = [context.set.get('story_scenes', record), changes[0]?.at ?? []];
      const written = getAt(context.present.data, first);
      const nodes = scriptNodes(scene.steps, ['steps']).filter(({ value }) => equal(value, written));
      const { path = [], value } = nodes.find((node) => equal(node.path, first.slice(2))) ?? nodes[0] ?? {};
      const mark = { type: 'set_value', ...sets('fact.*', id), conditions: value?.conditions };
      const [list, rank] = [path.slice(0, -1), Number(path.at(-1))];
      if (value)
        context.set.update(
          'story_scenes',
          record,
          setAt(scene, list, asList(getAt(scene, list)).toSpliced(rank, 0, mark)),
        );
      return id;
    },
  );
  return is('fact.*', fact);
}

const COUNTED: Partial<Record<EventKind, RecordForm>> = {
  trigger: 'story_triggers.*.times_fired',
  served: 'customer_profiles.*.times_served',
  defeated: 'enemies.*.times_killed',
};

/** A condition that holds for good once a real event has happened. */
export function hasHappened(context: StoryContext, event: StoryEvent): Condition {
  const counter = COUNTED[event.kind];
  if (counter) return some(counter, event.record);
  const title = eventTitle(context.present, event, context.say);
  if (event.kind === 'outcome') return outcomeReached(context, event, title);
  if (event.kind === 'line' || event.kind === 'used' || event.kind === 'started')
    return sceneHasPlayed(context, event.scene ?? '', title);
  const moment: Clause[] =
    event.kind === 'wave'
      ? [is('rooms.*.current', event.record), ...clausesOf(event.own.map(({ test }) => test))]
      : event.changes.slice(0, 1).map(({ effect }): Condition => ({ address: effect.address, op: '>=', value: 1 }));
  const latch = context.set.shared(
    `latch ${event.kind} ${inRole(event.collection, event.record)} ${event.index ?? 0}`,
    (role) => createNamed(context, 'story_triggers', title, { conditions: moment, once: true }, role),
  );
  return some('story_triggers.*.times_fired', latch);
}

/** What an idea waits for, as an AND of ORs. */
function groupsOf(context: IdeaContext): Condition[][] {
  const { idea, after } = context;
  const groups: Condition[][] = [];
  (idea.when ?? []).forEach((entry, i) => {
    if (!isAlternative(idea, i)) groups.push([]);
    const condition = conditionOf(context, entry);
    if (!condition) return;
    groups.at(-1)?.push(condition);
    const { form, collection = '', id = '' } = parseAddress(condition.address) ?? {};
    context.sources.set(condition, [`${form} ${inRole(collection, id)}`]);
  });
  const parents = takesAnyParent(idea) ? [[...after]] : after.map((condition) => [condition]);
  return [...parents, ...groups].filter((group) => group.length > 0);
}

function counted(context: IdeaContext, groups: readonly Condition[][]): Clause[] {
  const sure = takesAnyParent(context.idea) ? [] : context.after;
  return groups.flatMap((group): Clause[] => {
    if (group.length === 1) return group;
    if (context.game.format.version > BASE_SCHEMA) return [{ any: group.map((condition) => [condition]) }];
    const counter = createNamed(
      context,
      'facts',
      context.say(`${context.title} (ways)`, `${context.title} (voies)`),
      {
        type: 'int',
        max: group.length,
      },
      counterRole(context.set.idea),
    );
    const triggers = group.map((condition, i) => ({
      way: [condition],
      name: context.say(`${context.title} (way ${i + 1})`, `${context.title} (voie ${i + 1})`),
      fields: { conditions: [...sure, condition], once: true, on_fired: [adds('fact.*', counter, 1)] },
    }));
    createWayTriggers(context, wayRole(context.set.idea), triggers);
    return [some('fact.*', counter)];
  });
}

/** One list of conditions, for a record that cannot be repeated for each way: in schema 92, every OR becomes a counter. */
export function gateOf(context: IdeaContext): Clause[] {
  return counted(context, groupsOf(context));
}

/** Each list of conditions that is enough for an idea to happen. */
export function waysOf(context: IdeaContext): Clause[][] {
  const groups = groupsOf(context);
  const count = groups.reduce((product, group) => product * group.length, 1);
  if (context.game.format.version > BASE_SCHEMA || context.idea.or_as === 'counter' || count > MOST_WAYS)
    return [counted(context, groups)];
  return groups.reduce<Condition[][]>(
    (ways, group) => ways.flatMap((way) => group.map((condition) => [...way, condition])),
    [[]],
  );
}
