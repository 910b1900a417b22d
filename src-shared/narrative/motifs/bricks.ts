import { asObject, equal } from '../../change/json';
import { parseAddress, rangeOf } from '../../data/address';
import type { Effect } from '../../data/schema/rules';
import type { MotifKind } from '../plan';
import { meaningOf } from '../writing/entries';
import { adds, createNamed, is, type Job, once, remark, sets, some } from './job';
import { lineMoment, triggerMoment } from './moments';
import {
  characterOf,
  conditionOf,
  DEFAULT_CHANCE,
  effectsOf,
  levelOf,
  nameIn,
  roomOf,
  speakerOf,
  standIn,
  thingOf,
  unlock,
} from './things';
import { doneFact, gateOf, type Witness, waysOf } from './ways';

type Brick = (job: Job) => Witness;

const moment: Brick = (job) => triggerMoment(job, waysOf(job), effectsOf(job));

const speech: Brick = (job) => {
  const character = speakerOf(job);
  if (!character) return moment(job);
  const [ways, effects] = [waysOf(job), effectsOf(job)];
  if (job.idea.motif?.kind === 'first_meeting') return lineMoment(job, character, ways, effects, 'first');
  return lineMoment(job, character, ways, effects, effects.length > 0 || job.hasFollowers ? 'once' : 'chat');
};

const repeatable: Brick = (job) => {
  const resets = (job.idea.when ?? []).flatMap((entry): Effect[] => {
    const condition = conditionOf(job, entry);
    const address = condition && parseAddress(condition.address);
    if (address?.form !== 'fact.*' || Number(condition?.value) !== 1) return [];
    return [sets('fact.*', address.id, rangeOf(job.game, address).isFlag ? false : 0)];
  });
  // Of several facts that must all hold, the first is the one that arms it.
  const armed = resets.filter((_, i) => i === 0 || job.idea.when?.[i]?.or);
  return triggerMoment(job, waysOf(job), [...armed, ...effectsOf(job)], { repeats: true });
};

const roomVariant: Brick = (job) => {
  const named = roomOf(job);
  if (!named) return moment(job);
  const { set, idea } = job;
  const base = levelOf(job, named);
  const replaces = {
    dimension: thingOf(job, 'dimension', idea.motif?.dimension)?.id ?? base.dimension,
    level: idea.motif?.level ?? base.level ?? 1,
    chance: idea.motif?.chance ?? DEFAULT_CHANCE,
  };
  // A room of the game is not rewritten: it gets a variant at its level.
  const isNew = job.scaffolding.delete(`rooms:${named}`);
  const room = isNew ? named : createNamed(job, 'rooms', job.title);
  const gate = gateOf(job);
  const kept = set
    .list('rooms', room, 'conditions')
    .filter((condition) => !job.history.some((known) => equal(known, condition)));
  set.update('rooms', room, { replaces, conditions: [...gate, ...kept] });
  return triggerMoment(job, [[]], effectsOf(job), { room });
};

const turnsHostile: Brick = (job) => {
  const [character, room] = [speakerOf(job), roomOf(job)];
  if (!character || !room) return moment(job);
  const { set, say } = job;
  const name = nameIn(job, { collection: 'characters', id: character });
  const element = standIn(job, character, room);
  const angry = createNamed(job, 'facts', say(`${name} is hostile`, `${name} est hostile`), { scope: 'run' });
  if (set.list('room_elements', element, 'vanish_conditions').length === 0) {
    set.update('room_elements', element, { vanish_conditions: [is('fact.*', angry)] });
  }
  const enemy =
    thingOf(job, 'enemy', job.idea.motif?.subject)?.id ??
    [...job.game.enemies].find(([, record]) => record.character === character)?.[0] ??
    once(job, `enemy:${character}`, () => createNamed(job, 'enemies', name, { character }));
  set.insert('rooms', room, 'waves', [{ conditions: [is('fact.*', angry)], enemies: [enemy] }]);
  const done = doneFact(job, job.title);
  lineMoment(job, character, waysOf(job), [sets('fact.*', angry)], 'once', done);
  createNamed(job, 'story_triggers', say(`${job.title} (after the fight)`, `${job.title} (après le combat)`), {
    place: 'dungeon',
    conditions: [is('rooms.*.cleared', room), is('fact.*', angry)],
    on_fired: [sets('fact.*', angry, false), sets('fact.*', done), ...effectsOf(job)],
  });
  return `facts:${done}`;
};

const setAside: Brick = (job) => {
  const { set, say } = job;
  const [character, dish, quest] = [speakerOf(job), thingOf(job, 'dish', job.idea.motif?.subject), job.quest()];
  if (!character || !dish) return moment(job);
  const taken = asObject(set.get('quests', quest)?.set_aside);
  if (taken.recipe !== undefined && taken.recipe !== dish.id) {
    remark(
      job,
      'engine',
      'A quest can set only one dish aside: this second one is not asked for.',
      'Une quête ne met qu’un plat de côté : ce second plat n’est pas demandé.',
    );
    return speech(job);
  }
  const name = nameIn(job, dish);
  const item =
    typeof taken.key_item === 'string'
      ? taken.key_item
      : createNamed(job, 'key_items', say(`${name} to go`, `${name} à emporter`), { max: 1 });
  if (taken.recipe === undefined) set.update('quests', quest, { set_aside: { recipe: dish.id, key_item: item } });
  const gate = gateOf(job);
  if (!job.game.recipes.has(dish.id) && taken.recipe === undefined) set.insert('recipes', dish.id, 'conditions', gate);
  // A dish can only be put aside during the quest, so the quest cannot wait for its delivery to start.
  const starts = job.outcome === 'starts';
  if (starts) {
    const conditions = [...gate, is('quests.*.state', quest, 0)];
    createNamed(job, 'story_triggers', say(`${job.title} (start)`, `${job.title} (début)`), {
      conditions,
      once: true,
      on_fired: [sets('quests.*.state', quest, 1)],
    });
  }
  const delivery = starts ? { ...job, outcome: undefined } : job;
  const effects = [adds('key_items.*.owned', item, -1), ...effectsOf(delivery)];
  return lineMoment(delivery, character, [[...gate, some('key_items.*.owned', item)]], effects, 'once');
};

const joinsStaff: Brick = (job) => {
  const [who] = job.idea.who ?? [];
  if (!who) return moment(job);
  const meaning = meaningOf(job.game, 'who', who);
  const isEmployee = 'collection' in meaning && meaning.collection === 'employees';
  const hire = (character = ''): string =>
    once(job, `employee:${character}`, () =>
      createNamed(job, 'employees', nameIn(job, { collection: 'characters', id: character }), { character }),
    );
  const id = isEmployee ? (thingOf(job, 'who', who)?.id ?? '') : hire(characterOf(job, who));
  return triggerMoment(job, waysOf(job), [unlock(job, { collection: 'employees', id }), ...effectsOf(job)]);
};

const BRICKS: Readonly<Record<MotifKind, Brick>> = {
  first_meeting: speech,
  progress_line: speech,
  room_moment: moment,
  repeatable,
  room_variant: roomVariant,
  turns_hostile: turnsHostile,
  set_aside: setAside,
  reward: moment,
  joins_staff: joinsStaff,
  either: (job) => (job.idea.or_as === 'lines' ? speech : moment)(job),
};

/** Builds an idea. One with no motif is taken for a moment that happens by itself. */
export function build(job: Job): Witness {
  return BRICKS[job.idea.motif?.kind ?? 'either'](job);
}
