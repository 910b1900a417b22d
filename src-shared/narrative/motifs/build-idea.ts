import { asObject, equal } from '../../change/json';
import { parseAddress, rangeOf } from '../../data/address';
import { isAvailable } from '../../data/format';
import type { Effect } from '../../data/schema/rules';
import type { MotifKind } from '../plan';
import { meaningOf } from '../writing/entries';
import { adds, createNamed, type IdeaContext, is, isInDungeon, remark, sets, some } from './context';
import { lineMoment, optionMoment, triggerMoment } from './moments';
import { isSpeech, MOTIFS } from './motifs';
import { inRole } from './records';
import { SET_ASIDE_ROLE } from './roles';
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
import { type DoneRecord, doneFact, gateOf, waysOf } from './ways';

type Builder = (context: IdeaContext) => DoneRecord;

const moment: Builder = (context) => triggerMoment(context, waysOf(context), effectsOf(context));

const speech: Builder = (context) => {
  const character = speakerOf(context);
  if (!character) return moment(context);
  if (context.fork) return optionMoment(context, context.fork, character, gateOf(context), effectsOf(context));
  const [ways, effects] = [waysOf(context), effectsOf(context)];
  if (context.idea.motif?.kind === 'first_meeting') return lineMoment(context, character, ways, effects, 'first');
  return lineMoment(context, character, ways, effects, context.matters ? 'once' : 'chat');
};

const repeatable: Builder = (context) => {
  const resets = (context.idea.when ?? []).flatMap((entry): Effect[] => {
    const condition = conditionOf(context, entry);
    const address = condition && parseAddress(condition.address);
    if (address?.form !== 'fact.*' || Number(condition?.value) !== 1) return [];
    return [sets('fact.*', address.id, rangeOf(context.game, address).isFlag ? false : 0)];
  });
  // To let the trigger fire again, it is enough to clear the first fact of each alternative.
  const armed = resets.filter((_, i) => i === 0 || context.idea.when?.[i]?.or);
  return triggerMoment(context, waysOf(context), [...armed, ...effectsOf(context)], { repeats: true });
};

const roomVariant: Builder = (context) => {
  const named = roomOf(context);
  if (!named) return moment(context);
  const { set, idea } = context;
  const base = levelOf(context, named);
  const replaces = {
    dimension: thingOf(context, 'dimension', idea.motif?.dimension)?.id ?? base.dimension,
    level: idea.motif?.level ?? base.level ?? 1,
    chance: idea.motif?.chance ?? DEFAULT_CHANCE,
  };
  // A room of the game is not rewritten: it gets a variant at its level.
  const isNew = context.scaffolding.delete(`rooms:${named}`);
  const room = isNew ? named : createNamed(context, 'rooms', context.title);
  const gate = gateOf(context);
  const kept = set
    .list('rooms', room, 'conditions')
    .filter((condition) => !context.history.some((known) => equal(known, condition)));
  set.update('rooms', room, { replaces, conditions: [...gate, ...kept] });
  return triggerMoment(context, [[]], effectsOf(context), { room });
};

const turnsHostile: Builder = (context) => {
  const [character, room] = [speakerOf(context), roomOf(context)];
  if (!character || !room) return moment(context);
  const { set, say } = context;
  const name = nameIn(context, { collection: 'characters', id: character });
  const element = standIn(context, character, room);
  const angry = createNamed(
    context,
    'facts',
    say(`${name} is hostile`, `${name} est hostile`),
    isInDungeon(context) ? { scope: 'run' } : {},
  );
  if (set.list('room_elements', element, 'vanish_conditions').length === 0) {
    set.update('room_elements', element, { vanish_conditions: [is('fact.*', angry)] });
  }
  const enemy =
    thingOf(context, 'enemy', context.idea.motif?.subject)?.id ??
    [...context.game.enemies].find(([, record]) => record.character === character)?.[0] ??
    set.shared(`enemy ${inRole('characters', character)}`, (role) =>
      createNamed(context, 'enemies', name, { character }, role),
    );
  set.insert('rooms', room, 'waves', [{ conditions: [is('fact.*', angry)], enemies: [enemy] }]);
  const done = doneFact(context, context.title);
  lineMoment(context, character, waysOf(context), [sets('fact.*', angry)], 'once', done);
  createNamed(
    context,
    'story_triggers',
    say(`${context.title} (after the fight)`, `${context.title} (après le combat)`),
    {
      place: isInDungeon(context) ? 'dungeon' : undefined,
      conditions: [is('rooms.*.cleared', room), is('fact.*', angry)],
      on_fired: [sets('fact.*', angry, false), sets('fact.*', done), ...effectsOf(context)],
    },
  );
  return `facts:${done}`;
};

const setAside: Builder = (context) => {
  const { set, say } = context;
  const [character, dish, quest] = [
    speakerOf(context),
    thingOf(context, 'dish', context.idea.motif?.subject),
    context.quest(),
  ];
  if (!character || !dish) return moment(context);
  const taken = asObject(set.get('quests', quest)?.set_aside);
  if (taken.recipe !== undefined && taken.recipe !== dish.id) {
    remark(
      context,
      'engine',
      'A quest can set only one dish aside: this second one is not asked for.',
      'Une quête ne met qu’un plat de côté : ce second plat n’est pas demandé.',
    );
    return speech(context);
  }
  const name = nameIn(context, dish);
  const item =
    typeof taken.key_item === 'string'
      ? taken.key_item
      : createNamed(context, 'key_items', say(`${name} to go`, `${name} à emporter`), { max: 1 }, SET_ASIDE_ROLE);
  if (taken.recipe === undefined) set.update('quests', quest, { set_aside: { recipe: dish.id, key_item: item } });
  const gate = gateOf(context);
  if (!context.game.recipes.has(dish.id) && taken.recipe === undefined)
    set.insert('recipes', dish.id, 'conditions', gate);
  // A dish can only be put aside during the quest, so the quest cannot wait for its delivery to start.
  const starts = context.outcome === 'starts';
  if (starts) {
    const conditions = [...gate, is('quests.*.state', quest, 0)];
    createNamed(context, 'story_triggers', say(`${context.title} (start)`, `${context.title} (début)`), {
      conditions,
      once: true,
      on_fired: [sets('quests.*.state', quest, 1)],
    });
  }
  const delivery = starts ? { ...context, outcome: undefined } : context;
  const effects = [adds('key_items.*.owned', item, -1), ...effectsOf(delivery)];
  return lineMoment(delivery, character, [[...gate, some('key_items.*.owned', item)]], effects, 'once');
};

const joinsStaff: Builder = (context) => {
  const [who] = context.idea.who ?? [];
  if (!who) return moment(context);
  const meaning = meaningOf(context.present, 'who', who);
  const isEmployee = 'collection' in meaning && meaning.collection === 'employees';
  const hire = (character = ''): string =>
    context.set.shared(`employee ${inRole('characters', character)}`, (role) =>
      createNamed(
        context,
        'employees',
        nameIn(context, { collection: 'characters', id: character }),
        { character },
        role,
      ),
    );
  const id = isEmployee ? (thingOf(context, 'who', who)?.id ?? '') : hire(characterOf(context, who));
  return triggerMoment(context, waysOf(context), [
    unlock(context, { collection: 'employees', id }),
    ...effectsOf(context),
  ]);
};

const BUILDERS: Readonly<Record<MotifKind, Builder>> = {
  first_meeting: speech,
  progress_line: speech,
  room_moment: moment,
  repeatable,
  room_variant: roomVariant,
  turns_hostile: turnsHostile,
  set_aside: setAside,
  reward: moment,
  joins_staff: joinsStaff,
  either: (context) => (isSpeech(context.idea) ? speech : moment)(context),
};

/** Builds an idea. One with no motif is taken for a moment that happens by itself. */
export function build(context: IdeaContext): DoneRecord {
  const kind = context.idea.motif?.kind ?? 'either';
  return BUILDERS[isAvailable(MOTIFS[kind], context.game.format) ? kind : 'either'](context);
}
