import { describe, expect, test } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { overlap } from '../../../src-shared/narrative/board/boxes';
import { canonicalPlan, planSchema } from '../../../src-shared/narrative/plan';
import {
  annotate,
  duplicate,
  link,
  place,
  remove,
  setRealisedBy,
  tidy,
  withStory,
} from '../../../src-shared/narrative/writing/edits';
import { entryFromText, entryLabel, recordEntry, withRule } from '../../../src-shared/narrative/writing/entries';
import { answerIncarnation, incarnationsOf } from '../../../src-shared/narrative/writing/incarnations';
import { inventionsOf, redefine } from '../../../src-shared/narrative/writing/invented';
import { addOutline, parseOutline } from '../../../src-shared/narrative/writing/outline';
import { detach, mismatchesOf, repoint } from '../../../src-shared/narrative/writing/reconcile';
import { referenceTo } from '../../../src-shared/narrative/writing/references';
import { bob } from '../play/games';
import { BOB, t, writing } from './author';

const proposed = (board) =>
  board.arrows.filter(({ kind }) => kind === 'proposed').map(({ from, to }) => `${from}>${to}`);

describe('ideas', () => {
  test('only moved cards have a position, and tidying leaves nothing behind', () => {
    const author = writing(bob(), BOB).edit(place, new Map([['line:bob:1', { x: 10.4, y: -900 }]]));
    expect(author.board().cards.get('line:bob:1').box).toMatchObject({ x: 10, y: -900 });
    expect(author.plan.events.size).toBe(1);
    expect(planSchema.safeParse(author.data).success).toBe(true);
    expect(author.edit(tidy).plan.events.size).toBe(0);
  });

  test('an idea goes to the right of what it follows, and on no other card', () => {
    const author = writing(bob(), BOB)
      .idea('a', { after: ['trigger:bob_arrives'] })
      .idea('b', { after: ['a'] })
      .idea('c', { after: ['a'] })
      .idea('d', { at: { x: 0, y: 0 } })
      .idea('e', { at: { x: 5, y: 5 } });
    const { cards } = author.board();
    const boxes = [...cards.values()].map(({ box }) => box);
    expect(boxes.filter((box, i) => boxes.slice(0, i).some((other) => overlap(box, other)))).toEqual([]);
    expect(cards.get('a').box.x).toBeGreaterThan(cards.get('trigger:bob_arrives').box.x);
    expect(cards.get('c').box.x).toBe(cards.get('b').box.x);
  });

  test('a link is made once, copied with its ideas, and removed with them', () => {
    const author = writing(bob())
      .idea('a', { after: ['served:bob_guest'] })
      .idea('b', { after: ['a'] })
      .edit(link, 'a', 'b')
      .edit(link, 'b', 'b');
    author.edit(
      duplicate,
      new Map([
        ['a', 'a2'],
        ['b', 'b2'],
      ]),
    );
    expect(proposed(author.board())).toEqual(['served:bob_guest>a', 'a>b', 'served:bob_guest>a2', 'a2>b2']);
    author.edit(remove, ['a', 'a2']);
    expect(proposed(author.board())).toEqual(['served:bob_guest>b', 'served:bob_guest>b2']);
    author.edit(remove, ['b', 'b2']);
    expect([author.plan.links.size, author.plan.events.size]).toEqual([0, 0]);
  });

  test('the stable order sorts tables and keeps what is already sorted', () => {
    const sorted = canonicalPlan(writing(bob()).idea('z').idea('a').data);
    expect(Object.keys(sorted.ideas)).toEqual(['a', 'z']);
    expect(canonicalPlan(sorted)).toBe(sorted);
  });
});

test.each([
  ['spaces and dashes', '- One\n  - Left\n    - Deep\n  - Right\n- Two\n'],
  ['tabs, numbers and Windows line ends', '\uFEFF1. One\r\n\t1) Left\r\n\t\tDeep\r\n\r\n\t2) Right\r\n2. Two'],
  ['a margin, bullets and boxes', '    • One\n       * [ ] Left\n          * [x] Deep\n       * Right\n    • Two'],
])('a pasted list with %s makes linked ideas', (_, text) => {
  const items = parseOutline(text);
  const author = writing({}).edit(
    addOutline,
    items,
    items.map(({ title }) => title),
    {},
  );
  expect(proposed(author.board())).toEqual(['One>Left', 'Left>Deep', 'One>Right', 'One>Two']);
});

describe('names', () => {
  test('one that matches a record in any language is in the game; any other is to create', () => {
    const author = writing(bob())
      .idea('a', {
        who: ['BOB', 'Mina %%'],
        where: ['la planque de bob', 'restaurant'],
        rewards: ['lance-oeufs', '20 coins', 'Spoon'],
      })
      .idea('b', { who: ['mina'] });
    expect(
      inventionsOf(author.game, author.plan, 'tale').map(({ name, collection, ideas }) => [name, collection, ideas]),
    ).toEqual([
      ['Mina', 'characters', ['a', 'b']],
      ['Spoon', 'key_items', ['a']],
    ]);
    expect(
      author.plan.ideas.get('a').rewards.map((entry) => entryLabel(author.game, author.plan, 'rewards', entry, t)),
    ).toEqual(['The player gets “Egg launcher”', 'The player gets 20 coins', 'The player gets “Spoon”']);

    author.data = redefine(
      author.data,
      author.game,
      'tale',
      { name: 'Mina', collection: 'characters' },
      { ref: referenceTo(author.game, 'en', 'characters', 'chef') },
    );
    expect(author.plan.ideas.get('b').who[0].ref.id).toBe('chef');
    expect(inventionsOf(author.game, author.plan, 'tale')).toHaveLength(1);
  });

  test('an invented thing is the same thing in another list', () => {
    expect(entryFromText(readGame({}), 'en', 'when', 'or spoon', new Map([['spoon', 'key_items']]))).toEqual({
      text: 'spoon',
      create: 'key_items',
      or: true,
    });
  });

  test('incarnations are proposed, and the copy is never merged by its name', () => {
    const author = writing(bob());
    const standings = () =>
      Object.fromEntries(
        incarnationsOf(author.game, author.plan, 'bob').map(({ collection, id, standing }) => [
          `${collection}:${id}`,
          standing,
        ]),
      );
    author.data = answerIncarnation(
      author.data,
      author.game,
      'en',
      'bob',
      { collection: 'employees', id: 'bob_the_horse' },
      true,
    );
    expect(standings()).toEqual({
      'customer_profiles:bob_guest': 'declared',
      'room_elements:bob_npc': 'declared',
      'enemies:bob_the_horse': 'proposed',
      'employees:bob_the_horse': 'confirmed',
      'employees:bob_the_horse_copy': 'proposed',
    });
  });
});

describe('after the game changes', () => {
  const changed = (change) => {
    const data = bob();
    change(data);
    return readGame(data);
  };
  const renamed = (table, from, to) => {
    table[to] = table[from];
    delete table[from];
  };
  const acceptAll = (author, game) => {
    for (const mismatch of mismatchesOf(game, author.plan, 'en')) {
      expect(mismatch.matches[0].isLikely).toBe(true);
      author.data = repoint(author.data, game, mismatch, mismatch.matches[0].ref);
    }
    expect(mismatchesOf(game, author.plan, 'en')).toEqual([]);
  };
  const notes = (board) =>
    Object.fromEntries(
      [...board.cards.values()]
        .filter(({ kind, pin }) => kind === 'event' && pin?.note)
        .map(({ face, pin }) => [face.title, pin.note]),
    );

  test('a note waits for an answer, and never lands on the line that took its place', () => {
    const author = writing(bob(), BOB)
      .edit(annotate, 'line:bob:2', { note: 'dish' })
      .edit(annotate, 'line:bob:3', { note: 'hunger' })
      .idea('a', { after: ['line:bob:2'] });
    const game = changed(({ characters: { bob } }) => bob.dialogues.push(...bob.dialogues.splice(2, 1)));
    expect(notes(author.board(game))).toEqual({});
    expect([...author.board(game).cards.values()].filter(({ kind }) => kind === 'vanished')).toHaveLength(2);
    acceptAll(author, game);
    expect(notes(author.board(game))).toEqual({ 'Bob gets his dish': 'dish', 'Bob is still hungry': 'hunger' });
    expect(proposed(author.board(game))).toEqual(['line:bob:3>a']);
  });

  test('a note written meanwhile joins the old one', () => {
    const author = writing(bob(), BOB).edit(annotate, 'line:bob:0', { note: 'old' });
    const game = changed(({ characters: { bob } }) => bob.dialogues.reverse());
    author.data = annotate(author.data, { ...author.editing, game }, 'line:bob:3', { note: 'new' });
    acceptAll(author, game);
    expect(notes(author.board(game))).toEqual({ 'Bob says goodbye': 'old\n\nnew' });
  });

  test('a renamed record and a moved journal entry are proposed', () => {
    const author = writing(bob(), BOB);
    const stage = withRule(author.game, 'en', recordEntry(author.game, 'en', 'quests', BOB.id), {
      form: 'quests.*.stage',
      op: '>=',
      value: 1,
    });
    author.idea('a', { who: ['Bob'], when: [stage], after: ['line:bob:1'] });
    const game = changed((data) => {
      data.quests[BOB.id].stages.reverse();
      renamed(data.characters, 'bob', 'robert');
      renamed(data.quests, BOB.id, 'hunger');
    });
    acceptAll(author, game);
    expect(author.plan.ideas.get('a')).toMatchObject({
      who: [{ ref: { id: 'robert' } }],
      when: [{ ref: { id: 'hunger' }, rule: { value: 2 } }],
    });
    expect([...author.plan.stories.values()][0].about.id).toBe('hunger');
    expect([...author.plan.events.values()][0].ref).toMatchObject({ id: 'robert', index: 1 });
  });

  test('what was written about a deleted record stays, as an idea', () => {
    const author = writing(bob(), BOB)
      .edit(annotate, 'trigger:bob_apology', { note: 'Too quick?' })
      .idea('a', { after: ['trigger:bob_apology'] })
      .idea('b')
      .edit(setRealisedBy, 'b', ['trigger:bob_apology']);
    const game = changed((data) => delete data.story_triggers.bob_apology);
    const [mismatch] = mismatchesOf(game, author.plan, 'en');
    expect(mismatch).toMatchObject({ matches: [], notes: ['Too quick?'] });
    author.data = detach(author.data, mismatch, (data) => withStory(data, author.editing));
    const [key, idea] = [...author.plan.ideas].at(-1);
    expect(idea).toMatchObject({ title: 'Bob apologises', notes: 'Too quick?' });
    expect(proposed(author.board(game))).toEqual([`${key}>a`]);
    expect(author.plan.ideas.get('b').status).toBe('ready');
    expect(planSchema.safeParse(author.data).success).toBe(true);
  });
});
