import { asList, asObject, equal, type Json } from '../../change/json';
import { addressOf, holds } from '../../data/address';
import { BASE_SCHEMA } from '../../data/format';
import { type Clause, type Condition, condition as conditionSchema, type Effect } from '../../data/schema/rules';
import { createNamed, type IdeaContext, is, isInDungeon, remark, sets, some } from './context';
import type { Fork } from './forks';
import { choiceRole } from './roles';
import { mayLeaveEarly, spokenSteps } from './spoken';
import { nameIn, placeSomewhere, roomOf, speakerOf, standIn } from './things';
import { createWayTriggers } from './way-triggers';
import { type DoneRecord, doneFact } from './ways';

type Ways = readonly (readonly Clause[])[];

/** An idea that settles the quest must not undo an ending. */
function whileUnsettled(context: IdeaContext): Condition[] {
  if (!context.outcome && !context.fork?.mayEnd) return [];
  const address = addressOf('quests.*.state', context.quest());
  return [{ address, op: context.questState === undefined ? '<=' : '==', value: context.questState ?? 1 }];
}

interface TriggerOptions {
  readonly repeats?: boolean;
  readonly room?: string;
}

/** One trigger for each way. Where there are several, a fact sees to it that only one of them fires. */
export function triggerMoment(
  context: IdeaContext,
  ways: Ways,
  effects: readonly Effect[],
  { repeats, room = roomOf(context) }: TriggerOptions = {},
): DoneRecord {
  const steps = spokenSteps(context);
  const scene = steps.length > 0 ? createNamed(context, 'story_scenes', context.title, { steps }) : undefined;
  if (!scene && (context.idea.who?.length ?? 0) > 0) {
    remark(context, 'text', 'Nothing is said yet: it has no scene.', 'Rien n’est encore dit : pas de scène.');
  }
  const done = ways.length > 1 ? doneFact(context, context.title) : undefined;
  const place = room ? 'dungeon' : (context.idea.where?.[0]?.place ?? 'anywhere');
  const triggers = ways.map((way, i) => ({
    way,
    name: ways.length > 1 ? `${context.title} (${i + 1})` : context.title,
    fields: {
      place: isInDungeon(context) ? place : undefined,
      conditions: [
        ...(room ? [is('rooms.*.current', room)] : []),
        ...way,
        ...whileUnsettled(context),
        ...(done && !repeats ? [is('fact.*', done, false)] : []),
      ],
      once: repeats ? undefined : true,
      on_fired: [...(done ? [sets('fact.*', done)] : []), ...effects],
      scene,
      character: scene && speakerOf(context),
    },
  }));
  const [first] = createWayTriggers(context, `${context.set.idea} story_triggers`, triggers);
  return done ? `facts:${done}` : `story_triggers:${first}`;
}

function conditionsOfLine(line: Json): Condition[] {
  return asList(asObject(line).conditions).flatMap((value) => conditionSchema.safeParse(value).data ?? []);
}

/** One line plays the same scene as another, whenever the other would. */
function covers(wide: Json, narrow: Json): boolean {
  const asked = asList(asObject(narrow).conditions);
  return (
    asObject(wide).scene === asObject(narrow).scene &&
    asList(asObject(wide).conditions).every((condition) => asked.some((other) => equal(other, condition)))
  );
}

/** `first` is said at the first meeting, `once` is said one time, and `chat` is said again and again. */
export type Lifetime = 'first' | 'once' | 'chat';

/**
 * A character says the first of its lines that holds, so a new line must not hide another, nor be hidden. A `once` line
 * goes at the top, but does not take the place of a first meeting. A `chat` line goes below the game's own lines, above
 * any that has no conditions.
 */
function addLines(context: IdeaContext, character: string, ways: Ways, scene: string, lifetime: Lifetime): void {
  const talks = addressOf('characters.*.times_talked', character);
  const lines = context.set.list('characters', character, 'dialogues').map(conditionsOfLine);
  const greeting = lines.findLastIndex((line) =>
    line.some((one) => one.address === talks && holds(one, 0) && !holds(one, 1)),
  );
  const chat = context.chats.get(character);
  const fallback = context.set
    .list('characters', character, 'dialogues')
    .findIndex((line, i) => lines[i]?.length === 0 || asObject(line).scene === chat);
  if (lifetime === 'first' && (context.game.characters.get(character)?.dialogues?.length ?? 0) > 0) {
    remark(
      context,
      'question',
      'This character has lines already: if one of them is said first, this meeting never happens.',
      'Ce personnage a déjà des répliques : si l’une est dite d’abord, cette rencontre n’a jamais lieu.',
    );
  }
  const guard = {
    first: [is('characters.*.times_talked', character, 0)],
    once: greeting < 0 ? [] : [some('characters.*.times_talked', character)],
    chat: [],
  }[lifetime];
  const at = { first: greeting + 1, once: 0, chat: fallback < 0 ? Infinity : fallback }[lifetime];
  if (lifetime === 'chat') context.chats.set(character, scene);
  const known = context.set.list('characters', character, 'dialogues');
  const added = ways
    .map((way) => ({ conditions: [...way, ...guard], scene }))
    .filter((line) => !known.some((other) => covers(other, line)));
  const all = known.toSpliced(at, 0, ...added);
  context.set.update('characters', character, {
    dialogues: all.filter((line) => !added.some((other) => covers(other, line) && !covers(line, other))),
  });
}

/** Gives the character somewhere to be, and the conditions under which it says anything of this idea. */
function meeting(context: IdeaContext, character: string, lifetime: Lifetime): Condition[] {
  const room = roomOf(context);
  if (room) standIn(context, character, room);
  else placeSomewhere(context, character);
  return [
    ...(room ? [is('rooms.*.current', room)] : []),
    ...whileUnsettled(context),
    ...(lifetime === 'chat' && context.during ? [is('quests.*.state', context.during, 1)] : []),
  ];
}

function speechSteps(context: IdeaContext, character: string, effects: readonly Effect[]): Json[] {
  const spoken = spokenSteps(context);
  if (spoken.length === 0) {
    remark(
      context,
      'text',
      'Nothing is said yet: its description stands in for the words.',
      'Rien n’est encore dit : sa description tient lieu de paroles.',
    );
    spoken.push({ type: 'line', speaker: character, text: context.text(context.idea.text?.trim() || context.title) });
  }
  const written = effects.map((effect) => ({ type: 'set_value', ...effect }));
  return mayLeaveEarly(spoken) ? [...written, ...spoken] : [...spoken, ...written];
}

/** One line for each way, all with the same scene. */
export function lineMoment(
  context: IdeaContext,
  character: string,
  ways: Ways,
  effects: readonly Effect[],
  lifetime: Lifetime,
  done = lifetime === 'once' ? doneFact(context, context.title) : undefined,
): DoneRecord {
  const common = [...meeting(context, character, lifetime), ...(done ? [is('fact.*', done, false)] : [])];
  const closesItself = done !== undefined && context.idea.motif?.kind !== 'turns_hostile';
  const steps = speechSteps(context, character, [...(closesItself ? [sets('fact.*', done)] : []), ...effects]);
  const scene = createNamed(context, 'story_scenes', context.title, { steps });
  const lines = ways.map((way) => [...way, ...common]);
  addLines(context, character, lines, scene, lifetime);
  return done ? `facts:${done}` : `story_scenes:${scene}`;
}

/** One option, under the idea's title, of the choice that it shares with the other ideas of its fork. */
export function optionMoment(
  context: IdeaContext,
  fork: Fork,
  character: string,
  gate: readonly Clause[],
  effects: readonly Effect[],
): DoneRecord {
  const { set, say, matters } = context;
  const lifetime = fork.repeats ? 'chat' : 'once';
  const rolesFor = (part: 'choice' | 'chosen'): string[] => fork.options.map((idea) => choiceRole(idea, part));
  const speaker = nameIn(context, { collection: 'characters', id: character });
  const name = say(`${speaker}: a choice`, `${speaker} : un choix`);
  const done = context.hasFollowers || (matters && !fork.isExclusive) ? doneFact(context, context.title) : undefined;
  const closes =
    matters && fork.isExclusive ? set.together(rolesFor('chosen'), (role) => doneFact(context, name, role)) : done;
  const open = [...gate, ...meeting(context, character, lifetime), ...(closes ? [is('fact.*', closes, false)] : [])];
  const marks = [...new Set([closes, done])].flatMap((fact) => (fact ? sets('fact.*', fact) : []));
  const steps = speechSteps(context, character, [...marks, ...effects]);

  const scene = set.together(rolesFor('choice'), (role) => createNamed(context, 'story_scenes', name, {}, role));
  const [choice, ...bodies] = set.list('story_scenes', scene, 'steps');
  const conditions = [
    ...gate.filter((clause) => !context.after.some((parent) => parent === clause)),
    ...(done && !fork.isExclusive ? [is('fact.*', done, false)] : []),
  ];
  const label =
    context.game.format.version === BASE_SCHEMA
      ? set.idFor(`${set.idea} label`, 'labels', context.title, {})
      : undefined;
  const option = {
    text: context.text(context.title),
    ...(conditions.length > 0 && { conditions }),
    ...(label ? { goto: label } : { steps }),
  };
  context.places.set(set.idea, { ...context.places.get(set.idea), option: asList(asObject(choice).options).length });
  set.update('story_scenes', scene, {
    steps: [
      { type: 'choice', options: [...asList(asObject(choice).options), option] },
      ...bodies,
      ...(label ? [{ type: 'label', name: label }, ...steps, { type: 'end' }] : []),
    ],
  });
  // An option that changes nothing must not keep the choice open once the others are spent.
  if (matters || fork.repeats) addLines(context, character, [open], scene, lifetime);
  return done ? `facts:${done}` : `story_scenes:${scene}`;
}
