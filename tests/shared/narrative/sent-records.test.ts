import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getAt } from '../../../src-shared/change/path';
import { isBookkeeping } from '../../../src-shared/data/collections';
import { partOf } from '../../../src-shared/data/draft/part';
import { readGame } from '../../../src-shared/data/game';
import { mergeGames } from '../../../src-shared/data/merge/merge-games';
import { withCreationLogged } from '../../../src-shared/data/reused-ids';
import { differences } from '../../../src-shared/data/review';
import { scriptNodes } from '../../../src-shared/data/steps';
import { renameRecord } from '../../../src-shared/data/uses';
import { mergePlans } from '../../../src-shared/narrative/merge-plans';
import { outcomesOf } from '../../../src-shared/narrative/motifs/outcomes';
import { duplicate, link, remove } from '../../../src-shared/narrative/writing/edits';
import { recordEntry } from '../../../src-shared/narrative/writing/entries';
import { withLineIds } from '../../../src-shared/voice/lines';
import { runs } from '../../support/runs';
import { errors, line, studio, tale } from './studio';

const yard = () => ({ schema_version: 93, world: { start: 'yard' }, rooms: { yard: { name: 'The yard' } } });
const WORLDS = [
  ['schema 92', () => ({})],
  ['a map', yard],
];
const LOCK = [{ address: 'player.coins', op: '>=', value: 5 }];

const nodesOf = ({ story_scenes = {} }) =>
  Object.entries(story_scenes).flatMap(([id, { steps }]) => scriptNodes(steps, ['story_scenes', id, 'steps']));
const saying = (data, words) => nodesOf(data).filter(({ value }) => value.text?.startsWith(words));
const doorsOf = ({ rooms = {} }) =>
  Object.entries(rooms).flatMap(([id, { exits = [] }]) =>
    exits.map((exit, rank) => ({ exit, from: id, to: rooms[exit.room]?.name, path: ['rooms', id, 'exits', rank] })),
  );
const locksOf = (data) => doorsOf(data).flatMap(({ exit, from }) => (exit.conditions ? `${from} > ${exit.room}` : []));
const rename = (author, collection, id, to) =>
  Object.assign(author, { draft: renameRecord(author.draft, {}, { collection, id }, to) });
const mood = (author, words, value) => author.set([...saying(author.draft, words)[0].path, 'mood'], value);
const moment = (place, more) => ({ kind: 'room_moment', where: [place], script: `Mina: In ${place}.`, ...more });

/** Puts an idea between one card and all that follow it. */
function insertAfter(author, key, from, fields) {
  const links = [...author.plan.links].filter(([, one]) => one.from === from);
  author
    .edit(
      remove,
      links.map(([name]) => name),
    )
    .idea(key, { after: [from], ...fields });
  for (const [, { to }] of links) author.edit(link, key, to);
  return author;
}

describe.each(WORLDS)('in %s', (_, game) => {
  const forked = () => tale(game()).idea('Refuse', line('A pity.', { after: ['Hello'], outcome: 'fails' }));

  test('an idea inserted before a branch leaves the choice its scene, its fact and its edits', () => {
    const author = mood(forked().send(), 'A pity.', 'sad');
    const [{ path }] = saying(author.draft, 'A pity.');
    const facts = Object.keys(author.draft.facts);
    insertAfter(author, 'Middle', 'Hello', line('Go on.'));
    expect(author.preview().conflicts).toEqual([]);
    expect(getAt(author.send().draft, path)).toMatchObject({ text: 'A pity.', mood: 'sad' });
    expect(Object.keys(author.draft.facts).toSorted()).toEqual([...facts, 'middle_done'].toSorted());
  });

  test('an edit follows an idea out of a choice, and back into it', () => {
    const author = mood(forked().send(), 'Thanks.', 'glad');
    const moods = () => nodesOf(author.draft).flatMap(({ value, path }) => (value.mood ? [[path[1], value.text]] : []));
    expect(author.insert('Middle', 'Hello', 'End', line('Go on.')).preview().conflicts).toEqual([]);
    author.send();
    expect(moods()).toEqual([['end', 'Thanks.']]);
    author.edit(remove, ['Middle']).edit(link, 'Hello', 'End').send();
    expect(moods()).toEqual([['mina_a_choice', 'Thanks.']]);
  });

  test.each([0, 5])(
    'two authors who each send the story, and %i times more, keep the records and edits of both',
    (more) => {
      const start = forked().send().publish();
      const [mine, yours] = ['Mill', 'Barn'].map((place, side) => {
        const author = Object.assign(forked(), { data: start.data, draft: start.draft, master: start.master });
        // Each author's links have keys of their own.
        const links = { ...author.data.links, [place]: { from: side ? 'Hello' : 'End', to: place } };
        author.idea(place, side ? line('Third.', { journal: 'Third way.' }) : moment(place, { journal: 'Milled.' }));
        author.data = { ...author.data, links };
        author.send();
        if (side) author.change('Refuse', { script: 'A great pity.' }).send();
        for (let left = more; left > 0; left--)
          author
            .change(place, { script: (side ? 'Third.' : 'Mina: In Mill') + '!'.repeat(left - 1) })
            .send()
            .publish();
        return mood(author, side ? 'Third.' : 'In Mill', place);
      });
      for (const sides of [
        [mine, yours],
        [yours, mine],
      ]) {
        const game = mergeGames(start.draft, ...sides.map(({ draft }) => structuredClone(draft)));
        const plan = mergePlans(start.data, ...sides.map(({ data }) => data));
        expect([game.conflicts, plan.conflicts]).toEqual([[], []]);
        const author = Object.assign(forked(), { data: plan.value, draft: game.value }).publish();
        expect(new Set(Object.values(author.states()))).toEqual(new Set(['published']));
        author
          .change('Mill', { script: 'Mina: In Mill, then.' })
          .change('Barn', { script: 'Third, then.', journal: 'Hay way.' });
        author.change('Refuse', { script: 'No.' });
        expect(author.preview().conflicts).toEqual([]);
        const { draft } = author.send();
        const said = nodesOf(draft).flatMap(({ type, value }) =>
          type === 'line' ? value.text + (value.mood ?? '') : [],
        );
        expect(said.sort()).toEqual(['Hello.', 'Help me.', 'In Mill, then.Mill', 'No.', 'Thanks.', 'Third, then.Barn']);
        const entries = draft.quests.a_tale.stages.map(({ text }) => text);
        expect(entries.sort()).toEqual(['Done.', 'Hay way.', 'Met Mina.', 'Milled.']);
        expect([errors(draft), author.preview().applied()]).toEqual([[], draft]);
      }
    },
  );

  test('random insertions, deletions, renames and edits on both sides leave each idea its records', () => {
    fc.assert(
      fc.property(fc.infiniteStream(fc.noBias(fc.nat(9999))), (dice) => {
        const pick = (list) => list[dice.next().value % list.length];
        let count = 0;
        const fields = (key) => {
          const script = `Mina: ${key} says.`;
          return {
            ...pick([line(script), line(script), moment(`Place of ${key}`, { script })]),
            journal: `${key} noted`,
          };
        };
        const author = studio(game()).idea('I0.', {
          kind: 'first_meeting',
          who: ['Mina'],
          script: 'I0. says.',
          journal: 'I0. noted',
        });
        const newKey = () => `I${++count}.`;
        const keys = () => [...author.plan.ideas.keys()];
        const sent = () => keys().filter((key) => saying(author.draft, `${key} says`).length > 0);
        // What the data manager did, by the idea or the place that it was done to.
        const moods = new Set();
        const notes = new Set();
        const locks = new Set();
        const marks = new Set();
        const quest = () => Object.entries(author.draft.quests)[0];
        const triggerOf = (key) =>
          Object.entries(author.draft.story_triggers ?? {}).find(([, { name }]) => name.startsWith(key));
        const homeOf = (key) => {
          const [{ path }] = saying(author.draft, `${key} says`);
          const options = author.draft.story_scenes[path[1]].steps[0].options ?? [];
          return { scene: path[1], siblings: options.map(({ text }) => text.split(' ')[0]).toSorted() };
        };
        const branch = (key = newKey()) => author.idea(key, { after: [pick(keys())], ...fields(key) });
        const inTheWorkshop = [
          branch,
          (key = newKey()) => insertAfter(author, key, pick(keys()), fields(key)),
          (key = newKey(), one = pick([...author.plan.links.values()])) =>
            one && author.insert(key, one.from, one.to, fields(key)),
          (key = pick(keys())) => author.change(key, { title: `${key} title ${++count}` }),
          (key = pick(keys())) =>
            author.change(key, { script: `Mina: ${key} says ${++count}.`, journal: `${key} noted ${count}` }),
          (key = pick(keys().slice(1))) => {
            if (!key) return;
            const links = [...author.plan.links.values()];
            author.edit(remove, [key]);
            const { from } = links.find(({ to }) => to === key);
            for (const { to } of links.filter((one) => one.from === key)) author.edit(link, from, to);
          },
        ];
        const inTheDataManager = [
          (key = pick(sent())) => moods.add(key) && mood(author, `${key} says`, key),
          (key = pick(sent()), [id] = triggerOf(key) ?? []) =>
            id && notes.add(key) && author.set(['story_triggers', id, 'note'], key),
          (key = pick(sent()), door = doorsOf(author.draft).find(({ to }) => to === `Place of ${key}`)) => {
            const back = door && author.draft.rooms[door.exit.room].exits[0].room;
            const way = doorsOf(author.draft).find(({ from, to }) => to === door?.to && from === back);
            if (way) locks.add(way.to) && author.set([...way.path, 'conditions'], LOCK);
          },
          (key = pick(sent()), [id, { stages }] = quest()) =>
            marks.add(key) &&
            author.set(['quests', id, 'stages', stages.findIndex(({ text }) => text.startsWith(key)), 'mark'], key),
          () => Object.assign(author, { draft: withLineIds(author.draft) }),
          () => author.draft.world && rename(author, 'rooms', author.draft.world.start, `start_${++count}`),
          (
            name = pick(Object.keys(author.draft).filter((one) => !isBookkeeping(one) && !/world|schema/.test(one))),
          ) => {
            const id = pick(Object.keys(author.draft[name]));
            if (id) rename(author, name, id, `renamed_${++count}`);
          },
        ];

        for (let n = 0; n < 3; n++) branch();
        author.send();
        for (let round = 0; round < 3; round++) {
          for (let n = 0; n < 4; n++) pick(inTheDataManager)();
          if (pick([true, false])) author.publish();
          const homes = new Map(sent().map((key) => [key, homeOf(key)]));
          const before = keys();
          for (let n = 0; n < 2; n++) pick(inTheWorkshop)();
          // Only an idea that is deleted after its records were edited is worth a question.
          if (before.every((key) => keys().includes(key))) expect(author.preview().conflicts).toEqual([]);
          const { draft } = author.send('theirs');

          const said = nodesOf(draft).filter(({ type }) => type === 'line');
          expect(said.map(({ value }) => [value.text.split(' ')[0], value.mood]).sort()).toEqual(
            keys()
              .map((key) => [key, moods.has(key) ? key : undefined])
              .sort(),
          );
          for (const key of keys()) {
            expect(triggerOf(key)?.[1].note).toBe(notes.has(key) ? key : undefined);
            if (String(homes.get(key)?.siblings) === String(homeOf(key).siblings))
              expect(homeOf(key)).toEqual(homes.get(key));
          }
          const entries = quest()[1].stages.map(({ text, mark }) => [text.split(' ')[0], mark]);
          expect(entries.sort()).toEqual(
            keys()
              .map((key) => [key, marks.has(key) ? key : undefined])
              .sort(),
          );
          const places = [...author.plan.ideas.values()].flatMap(({ where = [] }) => where.map(({ text }) => text));
          const rooms = Object.values(draft.rooms ?? {}).map(({ name }) => name);
          expect(rooms.toSorted()).toEqual([...places, ...(draft.world ? ['The yard'] : [])].toSorted());
          expect(
            doorsOf(draft)
              .flatMap(({ exit, to }) => (exit.conditions ? to : []))
              .sort(),
          ).toEqual(places.filter((place) => locks.has(place)).sort());
          expect(errors(draft)).toEqual([]);
          expect(JSON.stringify(draft)).not.toContain('$idea');
        }
        expect(author.preview().applied()).toEqual(author.draft);
      }),
      { numRuns: runs(6), endOnFailure: true },
    );
  });
});

test('the copy of a sent idea neither starts the quest nor makes it succeed', () => {
  const author = tale(yard()).send();
  for (const key of ['Hello', 'End']) author.edit(duplicate, new Map([[key, `${key} again`]]));
  expect(Object.fromEntries(outcomesOf(author.plan, 'tale'))).toEqual({ Hello: 'starts', End: 'succeeds' });
});

test.each([
  ['reworded', 'Hello.\nHelp me now.', 'Help me now.'],
  ['wholly rewritten', 'Hello.\nThe well is dry.', 'The well is dry.'],
  ['moved past a rewritten one', 'Help me.\nGood day.', 'Help me.'],
])('a line that is %s in its idea keeps its translation and the id of its recording', (_, script, words) => {
  const author = tale(yard()).send();
  const lines = () => author.draft.story_scenes.hello.steps.filter(({ type }) => type === 'line');
  author.draft = withLineIds(author.draft);
  author.set([...saying(author.draft, 'Help me.')[0].path, 'text'], { en: 'Help me.', fr: 'Aide-moi.' });
  const { id } = lines()[1];
  author.change('Hello', { script }).send('theirs');
  expect(lines().map(({ text }) => text.en ?? text)).toEqual(script.split('\n'));
  expect(lines().find((one) => one.id === id).text).toEqual({ en: words, fr: 'Aide-moi.' });
});

test.each(['', ' <<once>>'])('an option%s that is wholly rewritten in its idea keeps its translation', (once) => {
  const author = tale(yard())
    .change('Hello', { script: `-> Yes please.${once}\n-> No.` })
    .send();
  author.set([...saying(author.draft, 'Yes')[0].path, 'text'], { en: 'Yes please.', fr: 'Oui.' });
  author.change('Hello', { script: `-> Gladly.${once}\n-> No.` }).send('theirs');
  const { options } = author.draft.story_scenes.hello.steps[0];
  expect(options.map(({ text }) => text)).toEqual([{ en: 'Gladly.', fr: 'Oui.' }, 'No.']);
});

test.each(['Help me now.', 'The well is dry.'])(
  'a text that lists its translation first keeps it beside “%s”',
  (words) => {
    const author = tale(yard()).send();
    author.set([...saying(author.draft, 'Help me.')[0].path, 'text'], { fr: 'Aide-moi.', en: 'Help me.' });
    author.change('Hello', { script: `Hello.\n${words}` }).send('theirs');
    expect(author.draft.story_scenes.hello.steps[1].text).toEqual({ fr: 'Aide-moi.', en: words });
  },
);

test('an idea inserted with a new place leaves a lock on its door', () => {
  const author = tale(yard())
    .idea('Vault', moment('The vault', { after: ['End'] }))
    .send();
  author.set(['rooms', 'yard', 'exits', 0, 'conditions'], LOCK).insert('Hall', 'End', 'Vault', moment('The hall'));
  expect(author.preview().conflicts).toEqual([]);
  expect(locksOf(author.send().draft)).toEqual(['yard > the_vault']);
  expect(doorsOf(author.draft)).toHaveLength(4);
});

test('a renamed start room is still the one room, and a new room with its old id inherits nothing', () => {
  const author = tale(yard())
    .idea('Vault', moment('The vault', { after: ['End'] }))
    .send();
  rename(author, 'rooms', 'yard', 'court')
    .set(['rooms', 'court', 'name'], 'The court')
    .set(['rooms', 'yard'], { name: 'Other' });
  const { draft } = author;
  expect(author.change('End', { script: 'Ta.' }).preview().conflicts).toEqual([]);
  const changes = differences(draft, author.send().draft).map(({ after }) => after);
  expect(changes.sort()).toEqual(['Mina (The court)', 'Ta.']);
});

test('an idea that names a room renamed in the draft is sent to that room', () => {
  const author = studio(yard());
  author.idea('Wait', moment(recordEntry(readGame(yard()), 'en', 'rooms', 'yard'), { script: 'Mina: Here.' })).send();
  expect(rename(author, 'rooms', 'yard', 'court').states()).toEqual({ Wait: 'draft' });
  author.change('Wait', { script: 'Mina: There.' }).send();
  expect(Object.keys(author.draft.rooms)).toEqual(['court']);
  expect(author.draft.story_triggers.wait.conditions[0].address).toBe('rooms.court.current');
});

test('a record renamed to the id of a sent one that was deleted is not that one', () => {
  const author = tale().send();
  const { dialogues } = author.draft.characters.mina;
  author.set(['story_scenes', 'end'], undefined).set(['characters', 'mina', 'dialogues'], dialogues.slice(1));
  rename(author, 'story_scenes', 'hello', 'end').send('theirs');
  expect(nodesOf(author.draft).flatMap(({ path, value }) => (value.text ? `${path[1]} ${value.text}` : []))).toEqual([
    'end Hello.',
    'end Help me.',
    'end_2 Thanks.',
  ]);
});

test('a record created under the id of a sent one that was deleted is not that one', () => {
  const author = tale().send().publish();
  const mine = { steps: [{ type: 'line', text: 'Mine.' }] };
  author.set(['story_scenes', 'end'], mine);
  author.draft = withCreationLogged(author.master, author.draft, { collection: 'story_scenes', id: 'end' });
  author.change('End', { script: 'Thanks a lot.' }).send('theirs');
  expect(author.draft.story_scenes.end).toEqual(mine);
  expect(author.draft.story_scenes.end_2.steps[0].text).toBe('Thanks a lot.');
});

test('an idea’s trigger stays its own when it gains another way', () => {
  const author = tale().idea('Bell', { kind: 'reward', after: ['End'], when: ['It rains'], rewards: ['5 coins'] });
  author.send().set(['story_triggers', 'bell', 'note'], 'mine');
  const when = [
    { text: 'It snows', create: 'facts' },
    { text: 'It rains', create: 'facts', or: true },
  ];
  const noted = () => Object.values(author.send().draft.story_triggers).filter(({ note }) => note);
  author.change('Bell', { when });
  expect(noted().map(({ conditions }) => conditions[1].address)).toEqual(['fact.it_rains']);
  author
    .change('Bell', { when: when.slice(1) })
    .send()
    .change('Bell', { when, or_as: 'counter' });
  expect(noted().map(({ name }) => name)).toEqual(['Bell']);
});

test('an option that is said once keeps its id and its edits when the idea rewords it', () => {
  const script = (words) => `Well?\n-> ${words} <<once>>\n-> Bye <<once>>\n-> Bye <<once>>`;
  const author = mood(
    tale(yard())
      .change('End', { script: script('What is that noise?') })
      .send(),
    'What is',
    'wary',
  );
  const [{ value }] = saying(author.draft, 'What is');
  expect(author.change('End', { script: script('What is that odd noise?') }).preview().conflicts).toEqual([]);
  expect(saying(author.send().draft, 'What is')[0].value).toEqual({ ...value, text: 'What is that odd noise?' });
  expect(errors(author.draft)).toEqual([]);
});

describe('the game says which sending it holds', () => {
  const twice = () =>
    tale().send().publish().change('End', { script: 'Ta.' }).change('Hello', { script: 'Hi.' }).send();

  test('so an edit back to the words of an earlier one is an edit', () => {
    const author = twice();
    for (const id of ['hello', 'end']) author.set(['story_scenes', id], author.master.story_scenes[id]);
    author.set(['story_scenes', 'end', 'name'], 'Farewell');
    expect(author.preview().records).toEqual([]);
  });

  test('but one whose every change was taken back is not held', () => {
    const author = twice();
    for (const id of ['hello', 'end']) author.set(['story_scenes', id], author.master.story_scenes[id]);
    expect(author.states()).toEqual({ Hello: 'changed', End: 'changed' });
    expect(saying(author.send().draft, 'Ta.')).toHaveLength(1);
  });

  test('and its mark is published with any of its records, and with no other', () => {
    const { master, draft } = twice().set(['facts', 'other'], { name: 'Other' });
    const marks = (unit) => partOf({ master, draft, schemas: {}, only: [unit], check: () => [] }).data.$sent;
    expect([marks('facts:other'), marks('story_scenes:end')]).toEqual([master.$sent, draft.$sent]);
  });
});

// Written by release 0.1: a choice, a counter and a place, with one scene renamed after the sending.
const OLD = JSON.parse(readFileSync(new URL('sent-by-0.1.json', import.meta.url), 'utf8'));

test.each(Object.keys(OLD))('in %s, what release 0.1 sent is found whole, and keeps its records', (name) => {
  const { master, draft, plan } = OLD[name];
  const author = Object.assign(studio(master), { draft, data: plan });
  expect(new Set(Object.values(author.states()))).toEqual(new Set(['draft']));
  const changed = differences(draft, author.preview().applied()).map(({ kind, path }) => `${kind} ${path.join('.')}`);
  // All that goes is a line that another of the same scene covers.
  expect([author.preview().conflicts, changed]).toEqual([[], ['removed characters.mina.dialogues.1']]);
  insertAfter(mood(author, 'A pity.', 'sad'), 'Middle', 'Hello', line('Go on.'));
  expect(author.preview().conflicts).toEqual([]);
  author.send();
  expect(saying(author.draft, 'A pity.').map(({ path, value }) => [path[1], value.mood])).toEqual([
    ['mina_a_choice', 'sad'],
  ]);
  const added = differences(draft, author.draft).filter(({ path }) => path.length === 2);
  expect(added.map(({ path }) => path.join(':')).sort()).toEqual(['facts:middle_done', 'story_scenes:middle']);
  author.draft = master;
  expect(new Set(Object.values(author.states()))).toEqual(new Set(['unsent']));
});

describe('where release 0.1 left no word', () => {
  const unmarked = (author) => {
    const sendings = Object.entries(author.data.sendings).map(([key, { renames, ...sending }]) => [key, sending]);
    author.data = { ...author.data, sendings: Object.fromEntries(sendings) };
    return author.set(['$sent'], undefined);
  };

  test('of which sending the game holds, a record that depends on it is asked about', () => {
    const author = tale().send();
    const { hello } = author.draft.story_scenes;
    unmarked(author.change('End', { script: 'Ta.' }).change('Hello', { script: 'Hi.' }).send());
    expect(author.preview().conflicts).toEqual([]);
    author.set(['story_scenes', 'hello'], hello);
    expect(author.preview().conflicts.map(({ path }) => path)).toEqual([['story_scenes', 'hello']]);
    expect(saying(author.preview().applied(), 'Hello.')).toHaveLength(1);
    expect(saying(author.send('theirs').draft, 'Hi.')).toHaveLength(1);
  });

  test('of a rename, a record is followed only if no other is as like it', () => {
    const author = unmarked(tale().send());
    const { end } = author.draft.story_scenes;
    rename(author, 'story_scenes', 'end', 'bye')
      .set(['$renames'], undefined)
      .set(['story_scenes', 'bye', 'steps', 0, 'text'], 'Ta.');
    expect(author.preview().conflicts).toEqual([]);
    author.set(['story_scenes', 'copy'], { ...end, steps: end.steps.slice(1) });
    expect(author.preview().conflicts.map(({ path }) => path)).toContainEqual(['story_scenes', 'end']);
  });
});
