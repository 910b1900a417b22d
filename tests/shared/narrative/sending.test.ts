import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { setAt } from '../../../src-shared/change/path';
import { validate } from '../../../src-shared/checks/validate';
import { withIds } from '../../../src-shared/data/carry-renames';
import { isBookkeeping } from '../../../src-shared/data/collections';
import { readGame } from '../../../src-shared/data/game';
import { renumberStages } from '../../../src-shared/data/journal';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { renameRecord } from '../../../src-shared/data/uses';
import { motifsFor } from '../../../src-shared/narrative/motifs/motifs';
import { remove, setRealisedBy } from '../../../src-shared/narrative/writing/edits';
import { entryFromText, recordEntry } from '../../../src-shared/narrative/writing/entries';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { playReport } from '../../../src-shared/play/report';
import { valuesOf } from '../../../src-shared/play/state';
import { prove } from '../../../src-shared/prover/prove';
import { runs } from '../../support/runs';
import { ferry, lighthouse, rulesOf } from '../play/games';
import { EXAMPLES } from './author';
import { errors, line, studio, tale } from './studio';

const verdict = (data) => {
  const quest = [...readGame(data).quests].find(([, { name }]) => name === 'A tale')[0];
  return prove(rulesOf(data), { quests: [quest], events: false, seconds: 4, now: Date.now }).quests.get(quest);
};
const valueAfter = (data, actions, address) => {
  const run = playThrough(rulesOf(data), actions);
  expect(run.refused).toBeUndefined();
  return valuesOf(run.rules, lastMoment(run).state).get(address) ?? 0;
};
// An invented room keeps the neighbour that it was first given.
const withoutDoors = (records = {}) =>
  JSON.parse(JSON.stringify(records, (key, value) => (key === 'exits' ? undefined : value)));
const doorCount = ({ rooms = {} }) => Object.values(rooms).flatMap(({ exits = [] }) => exits).length;
const talks = (count) => ['seat mina', ...Array(count).fill('talk mina')];
const said = (data, scene) => data.story_scenes[scene].steps.flatMap(({ text }) => text ?? []);

describe.each([
  ['an empty game', () => ({})],
  ['a dungeon', lighthouse],
  ['a map', ferry],
])('in %s', (_, data) => {
  const kinds = motifsFor(readGame(data()).format);

  test('sending in any batches gives the same game as sending once', () => {
    const idea = fc.record({
      kind: fc.constantFrom(...kinds, 'progress_line', 'progress_line', 'progress_line'),
      parent: fc.nat(),
      isInserted: fc.boolean(),
      hasJournal: fc.boolean(),
      next: fc.constantFrom('write on', 'send', 'send', 'publish', 'undo'),
    });
    fc.assert(
      fc.property(fc.array(idea, { minLength: 1, maxLength: 6 }), (ideas) => {
        const author = tale(data());
        for (const [i, { kind, parent, isInserted, hasJournal, next }] of ideas.entries()) {
          const draft = author.draft;
          if (next !== 'write on') author.send();
          if (next === 'publish') author.publish();
          if (next === 'undo') author.draft = draft;
          const fields = { kind, ...EXAMPLES[kind], journal: hasJournal ? `Entry ${i}` : undefined };
          // Of two records with one name, the first that is sent gets the plain id.
          if (kind === 'turns_hostile') fields.who = [`Foe ${i}`];
          const links = [...author.plan.links.values()];
          const { from, to } = links[parent % links.length];
          if (isInserted) author.insert(`Idea ${i}`, from, to, fields);
          else author.idea(`Idea ${i}`, { after: [parent % 2 ? from : to], ...fields });
        }
        expect(author.preview().conflicts).toEqual([]);
        const fresh = Object.assign(studio(data()), { data: { ...author.data, sendings: {} } }).send();
        const { draft } = author.send();
        // Two choices of one speaker have one name, so their ids go by the order of sending.
        const [first, later] = [fresh, author].map((one) => one.preview().sending.roles);
        const choices = new Map(
          Object.keys(first).flatMap((role) => (/ (choice|chosen)$/.test(role) ? [[first[role], later[role]]] : [])),
        );
        const renames = [...choices].map(([from, to]) => ({
          collection: from.split(':')[0],
          from: from.split(':')[1],
          to: to.split(':')[1],
        }));
        const once = withIds(
          fresh.draft,
          {},
          renames.filter(({ from, to }) => from !== to),
        );
        for (const collection of Object.keys({ ...once, ...draft }).filter((name) => !isBookkeeping(name)))
          expect(withoutDoors(draft[collection]), collection).toEqual(withoutDoors(once[collection]));
        expect(doorCount(draft)).toBe(doorCount(once));
        expect(Object.keys(draft.story_triggers ?? {})).toEqual(Object.keys(once.story_triggers ?? {}));
        expect(errors(draft)).toEqual([]);
        expect(author.send().draft).toEqual(draft);
      }),
      { numRuns: runs(7), endOnFailure: true },
    );
  });

  test('two branches with one speaker are the options of a choice, and one closes the other', () => {
    const { draft } = tale(data())
      .idea('Refuse', line('A pity.', { after: ['Hello'], outcome: 'fails' }))
      .send();
    expect(errors(draft)).toEqual([]);
    const { completable, witness } = verdict(draft);
    expect([completable, witness.at(-1)]).toEqual(['yes', 'choose 0']);
    const asked = playReport(playThrough(rulesOf(draft), witness.slice(0, -1)), 'en');
    expect(asked.available).toEqual(['choose 0', 'choose 1']);
    const refused = [...witness.slice(0, -1), 'choose 1'];
    expect(valueAfter(draft, refused, 'quests.a_tale.state')).toBe(3);
    expect(valueAfter(draft, refused, 'key_items.golden_spoon.owned')).toBe(0);
    expect(valueAfter(draft, witness, 'key_items.golden_spoon.owned')).toBe(1);
  });

  test('options that a later idea needs together can each be taken', () => {
    const author = tale(data()).idea('Other', line('And this.', { after: ['Hello'] }));
    const { draft } = author.idea('Both', line('Both.', { after: ['End', 'Other'] })).send();
    expect(verdict(draft)).toMatchObject({ completable: 'yes', dead_end: 'no' });
  });
});

test.each(motifsFor(readGame(ferry()).format))(
  'on a map, %s can be finished and has no field of the dungeon',
  (kind) => {
    const author = tale(ferry()).change('Hello', { changes: [{ text: 'The bell rings', create: 'facts' }] });
    const { draft } = author
      .insert('Middle', 'Hello', 'End', { kind, ...EXAMPLES[kind], ...(kind === 'progress_line' && { where: [] }) })
      .send();
    const codes = (data) =>
      validate(data, EMPTY_CONTEXT)
        .filter(({ path }) => !/bell.rings|it.rains|spoon/i.test(path[1]))
        .map(({ code }) => code);
    expect(codes(draft).filter((code) => !codes(ferry()).includes(code) && code !== 'no_declared_producer')).toEqual(
      [],
    );
    expect(verdict(draft).completable).toBe('yes');
    expect(JSON.stringify(author.preview().sending.records)).not.toMatch(/"place"|"scope"|replaces|customer/);
  },
);

test('a rewritten line arrives, an inserted idea lands in the middle, and each idea says where it stands', () => {
  const author = tale();
  expect(author.states()).toEqual({ Hello: 'unsent', End: 'unsent' });
  expect(author.send().states()).toEqual({ Hello: 'draft', End: 'draft' });
  author.publish().edit(setRealisedBy, 'Hello', []).change('Hello', { status: 'in_game' });
  expect(author.states()).toEqual({ Hello: 'published', End: 'published' });
  expect(author.change('Hello', { script: 'Good day.\nHelp me.' }).states()).toEqual({
    Hello: 'changed',
    End: 'published',
  });
  author.insert('Middle', 'Hello', 'End', line('Go on.', { journal: 'Halfway.' }));
  expect(author.send().states()).toEqual({ Hello: 'draft', Middle: 'draft', End: 'draft' });
  const { draft } = author;
  expect(said(draft, 'hello')).toEqual(['Good day.', 'Help me.']);
  expect(draft.quests.a_tale.stages.map(({ text }) => text)).toEqual(['Met Mina.', 'Halfway.', 'Done.']);
  expect([1, 2, 3].map((count) => valueAfter(draft, talks(count), 'quests.a_tale.stage'))).toEqual([1, 2, 3]);
  author.draft = author.master;
  expect(author.states()).toEqual({ Hello: 'changed', Middle: 'unsent', End: 'changed' });
  expect(author.send().draft).toEqual(draft);
});

test('edits in the data manager are kept, and a true clash asks once', () => {
  const author = tale().send().set(['story_scenes', 'hello', 'steps', 2, 'text'], 'Help me, please.');
  author.change('Hello', { script: 'Hi.\nHelp me.' });
  expect(author.preview().conflicts).toEqual([]);
  expect(said(author.send().draft, 'hello')).toEqual(['Hi.', 'Help me, please.']);
  author.change('Hello', { script: 'Hi.\nHelp me now.' });
  expect(author.preview().conflicts).toEqual([
    { path: ['story_scenes', 'hello', 'steps', 2, 'text'], ours: 'Help me, please.', theirs: 'Help me now.' },
  ]);
  expect(
    said(
      author.preview().applied(() => 'theirs'),
      'hello',
    )[1],
  ).toBe('Help me now.');
  expect(said(author.send('ours').draft, 'hello')[1]).toBe('Help me, please.');
  expect(author.preview().conflicts).toEqual([]);
});

test('journal entries added on both sides keep their meaning', () => {
  const author = tale().send();
  author.draft = renumberStages(author.draft, {}, 'a_tale', [2, 3]);
  author.set(['quests', 'a_tale', 'stages'], [{ text: 'A rumour.' }, ...author.draft.quests.a_tale.stages]);
  const rule = { address: 'quests.a_tale.stage', op: '>=', value: 3 };
  author.set(['story_triggers', 'after'], { conditions: [rule] });
  const { draft } = author.insert('Middle', 'Hello', 'End', line('Go on.', { journal: 'Halfway.' })).send();
  expect(draft.quests.a_tale.stages.map(({ text }) => text)).toEqual(['A rumour.', 'Met Mina.', 'Halfway.', 'Done.']);
  expect([1, 2, 3].map((count) => valueAfter(draft, talks(count), 'quests.a_tale.stage'))).toEqual([2, 3, 4]);
  expect(draft.story_triggers.after.conditions[0].value).toBe(4);
});

test('every sent record can get a new id and a new name, and is not sent again', () => {
  const author = tale(lighthouse()).idea('Tip', {
    kind: 'room_moment',
    where: ['The attic'],
    after: ['End'],
    script: 'Mina: Dust.',
  });
  const { roles } = author.preview().sending;
  const sent = author.send().draft;
  const records = [...new Set(Object.values(roles))].map((name) => name.split(':'));
  const rename = (data, [collection, id]) => renameRecord(data, {}, { collection, id }, `new_${id}`);
  const renamed = records.map(([collection, id]) =>
    setAt(rename(sent, [collection, id]), [collection, `new_${id}`, 'name'], 'Other'),
  );
  for (const draft of [...renamed, records.reduce(rename, sent)]) {
    author.draft = draft;
    expect([author.preview().conflicts, author.preview().applied()]).toEqual([[], draft]);
    expect(new Set(Object.values(author.states()))).toEqual(new Set(['draft']));
  }
  expect(said(author.change('End', { script: 'Ta.' }).send().draft, 'new_end')).toEqual(['Ta.']);
});

test('an undone sending is not mistaken for the game’s own lines', () => {
  const author = studio(lighthouse()).idea('Gift', line('Here.', { who: ['Maëlle'], where: ['The jetty'] }));
  const { draft } = author.send();
  author.draft = author.master;
  expect([author.states(), author.send().draft]).toEqual([{ Gift: 'unsent' }, draft]);
});

test('a deleted idea leaves the game, but not a record that something else uses', () => {
  const author = tale().send();
  author.set(['story_triggers', 'shine'], {
    conditions: [{ address: 'key_items.golden_spoon.owned', op: '>=', value: 1 }],
  });
  const { draft } = author.edit(remove, ['End']).send();
  expect([Object.keys(draft.story_scenes), Object.keys(draft.key_items), errors(draft)]).toEqual([
    ['hello'],
    ['golden_spoon'],
    [],
  ]);
});

test('a record deleted in the data manager is asked about, and comes back whole', () => {
  const author = tale().send();
  const whole = author.draft;
  author
    .set(['story_scenes', 'end'], undefined)
    .set(['characters', 'mina', 'dialogues'], whole.characters.mina.dialogues.slice(1));
  expect(author.preview().conflicts.map(({ path }) => path)).toEqual([['story_scenes', 'end']]);
  expect(author.preview().applied()).toEqual(author.draft);
  expect(author.send('theirs').draft).toEqual(whole);
});

test('an unready idea never takes sent ones out of the game', () => {
  const author = tale().send().insert('Vague', 'Hello', 'End', {});
  expect(() => author.preview()).toThrow(/“End” was sent before.*It comes after “Vague”/);
  expect(verdict(author.preview('brief').applied()).completable).toBe('yes');
});

test('a published invention that is picked from the game is still the story’s own', () => {
  const author = tale().send().publish();
  const mina = recordEntry(readGame(author.master), 'en', 'characters', 'mina');
  const { draft } = author.idea('Later', line('Mina: Bye.', { who: [mina], after: ['End'] })).send();
  expect([Object.keys(draft.characters), verdict(draft).completable]).toEqual([['mina'], 'yes']);
});

test('a speaker who is not under Who says their own line, and marks are pointed out', () => {
  const translation = tale()
    .change('Hello', { script: 'Old Tom: Evening. !!\nMina: One thing: hush.\nListen to me, friend: run.' })
    .preview();
  expect(
    translation
      .applied()
      .story_scenes.hello.steps.slice(1, 4)
      .map(({ speaker, text }) => [speaker, text]),
  ).toEqual([
    ['old_tom', 'Evening. !!'],
    ['mina', 'One thing: hush.'],
    ['mina', 'Listen to me, friend: run.'],
  ]);
  expect(translation.remarks.filter(({ kind }) => kind === 'text').map(({ words }) => words.en)).toEqual([
    'Players would read its mark: “Old Tom: Evening. !!”',
  ]);
  const marked = validate(translation.applied(), EMPTY_CONTEXT).filter(({ code }) => code === 'unfinished_text');
  expect(marked.map(({ level, path }) => [level, path.join('.')])).toEqual([
    ['warning', 'story_scenes.hello.steps.1.text'],
  ]);
});

test('a name is one thing, whichever list has it first', () => {
  const author = tale().change('End', { when: [{ text: 'Rusty key', create: 'facts' }] });
  const { draft } = author.change('Hello', { rewards: [{ text: 'rusty key', create: 'key_items' }] }).send();
  expect([draft.facts.rusty_key, verdict(draft).completable]).toEqual([undefined, 'yes']);
});

test.each([
  ['20 gold', { rule: { form: 'player.coins', op: 'add', value: 20 } }],
  ['20 pièces d’or', { rule: { form: 'player.coins', value: 20 } }],
  ['3 Pea soup', { text: 'Pea soup', create: 'key_items', rule: { form: 'key_items.*.owned', op: 'add', value: 3 } }],
  [
    '2 × Silver coins',
    { ref: { collection: 'items', id: 'Silver Coin' }, rule: { form: 'INVENTORY.*.owned', value: 2 } },
  ],
  ['7th seal', { text: '7th seal' }],
])('“%s” is read with its count', (text, entry) => {
  expect(entryFromText(readGame(ferry()), 'en', 'rewards', text, new Map())).toMatchObject(entry);
});

test('as many as were promised can be held', () => {
  const { draft } = studio({})
    .idea('Gift', { kind: 'reward', rewards: ['3 Pea soup'] })
    .send();
  expect(valueAfter(draft, [], 'key_items.pea_soup.owned')).toBe(3);
});

test('ideas that the release sent stay as they are', () => {
  const author = tale();
  author.draft = author.preview().applied();
  author.change('Hello', { sent_as: ['story_scenes:hello'] }).change('End', { sent_as: ['facts:end_done'] });
  author.data = setAt(author.data, ['stories', 'tale', 'sent_as'], 'a_tale');
  expect([author.preview().records, author.states()]).toEqual([[], { Hello: 'draft', End: 'draft' }]);
});

test.each([
  ['schema 92', () => ({})],
  ['schema 93', ferry],
])('in %s, what is said is a script with options, and an error names its line', (_, data) => {
  const script = 'Will you?\n-> Yes\n    Mina: Good.\n    <<set $was_kind to true>>\n-> No\n    Old Tom: Pity.';
  const author = tale(data()).change('End', { script });
  const { draft } = author.send();
  const { witness } = verdict(draft);
  expect(errors(draft)).toEqual([]);
  const fact = Object.keys(draft.facts).find((id) => /kind/i.test(id));
  const after = (option, address) => valueAfter(draft, [...witness.slice(0, -1), `choose ${option}`], address);
  expect([0, 1].map((option) => [after(option, `fact.${fact}`), after(option, 'quests.a_tale.state')])).toEqual([
    [1, 2],
    [0, 2],
  ]);
  expect(author.send().draft).toEqual(draft);
  expect(() => author.change('End', { script: 'Hello.\n<<endif>>' }).preview()).toThrow(/What is said, line 2: /);
});
