import { asList, asObject, type Json } from '../../change/json';
import { addressOf, holds } from '../../data/address';
import { type Condition, condition as conditionSchema, type Effect } from '../../data/schema/rules';
import { nameKey, recordNamed } from '../writing/catalogue';
import { createNamed, is, type Job, remark, sets, some } from './job';
import { characterOf, roomOf, seat, speakerOf, standIn } from './things';
import { doneFact, type Witness } from './ways';

type Ways = readonly (readonly Condition[])[];

/** "Name: words" is said by that character. Any other line goes on with the same speaker. */
function spokenSteps(job: Job): Json[] {
  const cast = new Map((job.idea.who ?? []).map((entry) => [nameKey(entry.text), characterOf(job, entry)]));
  let speaker = speakerOf(job);
  const lines = (job.idea.script ?? '').split('\n').filter((line) => line.trim() !== '');
  return lines.map((line) => {
    const [, name = '', words = ''] = /^([^:]{1,60}):(.+)$/.exec(line) ?? [];
    const named =
      cast.get(nameKey(name)) ??
      job.made.get(`characters:${nameKey(name)}`) ??
      recordNamed(job.game, name, ['characters'])?.id;
    speaker = named ?? speaker;
    return { type: 'line', ...(speaker && { speaker }), text: job.text((named ? words : line).trim()) };
  });
}

/** An idea that settles the quest must not undo an ending. */
function whileUnsettled(job: Job): Condition[] {
  if (!job.outcome) return [];
  const address = addressOf('quests.*.state', job.quest());
  return [{ address, op: job.questState === undefined ? '<=' : '==', value: job.questState ?? 1 }];
}

interface TriggerOptions {
  readonly repeats?: boolean;
  readonly room?: string;
}

/** One trigger for each way. Where there are several, a fact sees to it that only one of them fires. */
export function triggerMoment(
  job: Job,
  ways: Ways,
  effects: readonly Effect[],
  { repeats, room = roomOf(job) }: TriggerOptions = {},
): Witness {
  const steps = spokenSteps(job);
  const scene = steps.length > 0 ? createNamed(job, 'story_scenes', job.title, { steps }) : undefined;
  if (!scene && (job.idea.who?.length ?? 0) > 0) {
    remark(job, 'text', 'Nothing is said yet: it has no scene.', 'Rien n’est encore dit : pas de scène.');
  }
  const done = ways.length > 1 ? doneFact(job, job.title) : undefined;
  const [first] = ways.map((way, i) =>
    createNamed(job, 'story_triggers', ways.length > 1 ? `${job.title} (${i + 1})` : job.title, {
      place: room ? 'dungeon' : (job.idea.where?.[0]?.place ?? 'anywhere'),
      conditions: [
        ...(room ? [is('rooms.*.current', room)] : []),
        ...way,
        ...whileUnsettled(job),
        ...(done && !repeats ? [is('fact.*', done, false)] : []),
      ],
      once: repeats ? undefined : true,
      on_fired: [...(done ? [sets('fact.*', done)] : []), ...effects],
      scene,
      character: scene && speakerOf(job),
    }),
  );
  return done ? `facts:${done}` : `story_triggers:${first}`;
}

function conditionsOfLine(line: Json): Condition[] {
  return asList(asObject(line).conditions).flatMap((value) => conditionSchema.safeParse(value).data ?? []);
}

/** `first` is said at the first meeting, `once` steps aside when it has been said, and `chat` is said again and again. */
export type Lifetime = 'first' | 'once' | 'chat';

/**
 * The first line that holds is said, so a new line must neither be masked nor take another's turn. One that steps aside
 * goes on top and lets a first meeting pass; one that repeats goes below the game's own, above any fallback.
 */
function addLines(job: Job, character: string, ways: Ways, scene: string, lifetime: Lifetime): void {
  const talks = addressOf('characters.*.times_talked', character);
  const lines = job.set.list('characters', character, 'dialogues').map(conditionsOfLine);
  const meeting = lines.findLastIndex((line) =>
    line.some((one) => one.address === talks && holds(one, 0) && !holds(one, 1)),
  );
  const chat = job.made.get(`chat:${character}`);
  const fallback = job.set
    .list('characters', character, 'dialogues')
    .findIndex((line, i) => lines[i]?.length === 0 || asObject(line).scene === chat);
  if (lifetime === 'first' && (job.game.characters.get(character)?.dialogues?.length ?? 0) > 0) {
    remark(
      job,
      'question',
      'This character has lines already: if one of them is said first, this meeting never happens.',
      'Ce personnage a déjà des répliques : si l’une est dite d’abord, cette rencontre n’a jamais lieu.',
    );
  }
  const guard = {
    first: [is('characters.*.times_talked', character, 0)],
    once: meeting < 0 ? [] : [some('characters.*.times_talked', character)],
    chat: [],
  }[lifetime];
  const at = { first: meeting + 1, once: 0, chat: fallback < 0 ? Infinity : fallback }[lifetime];
  if (lifetime === 'chat') job.made.set(`chat:${character}`, scene);
  job.set.insert(
    'characters',
    character,
    'dialogues',
    ways.map((way) => ({ conditions: [...way, ...guard], scene })),
    at,
  );
}

/** One line for each way, all with the same scene, and somewhere for the character to be. */
export function lineMoment(
  job: Job,
  character: string,
  ways: Ways,
  effects: readonly Effect[],
  lifetime: Lifetime,
  done = lifetime === 'once' ? doneFact(job, job.title) : undefined,
): Witness {
  const room = roomOf(job);
  if (room) standIn(job, character, room);
  else seat(job, character);
  const spoken = spokenSteps(job);
  if (spoken.length === 0) {
    remark(
      job,
      'text',
      'Nothing is said yet: its description stands in for the words.',
      'Rien n’est encore dit : sa description tient lieu de paroles.',
    );
    spoken.push({ type: 'line', speaker: character, text: job.text(job.idea.text?.trim() || job.title) });
  }
  const closesItself = done !== undefined && job.idea.motif?.kind !== 'turns_hostile';
  const written = [...(closesItself ? [sets('fact.*', done)] : []), ...effects];
  const scene = createNamed(job, 'story_scenes', job.title, {
    steps: [...spoken, ...written.map((effect) => ({ type: 'set_value', ...effect }))],
  });
  const common = [
    ...(room ? [is('rooms.*.current', room)] : []),
    ...whileUnsettled(job),
    ...(done ? [is('fact.*', done, false)] : []),
    ...(lifetime === 'chat' && job.during ? [is('quests.*.state', job.during, 1)] : []),
  ];
  addLines(
    job,
    character,
    ways.map((way) => [...way, ...common]),
    scene,
    lifetime,
  );
  return done ? `facts:${done}` : `story_scenes:${scene}`;
}
