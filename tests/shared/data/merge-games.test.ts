import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { setAt, updateAt } from '../../../src-shared/change/path';
import { sharing } from '../../../src-shared/change/sharing';
import { UndoStack } from '../../../src-shared/change/undo';
import { applyDraft, rebaseDraft } from '../../../src-shared/data/draft/changes';
import { mergeDrafts } from '../../../src-shared/data/draft/merge-drafts';
import { followJournals, renumberStages } from '../../../src-shared/data/journal';
import { renameEntry } from '../../../src-shared/data/journal-ids';
import { mergeGames } from '../../../src-shared/data/merge/merge-games';
import { EMPTY_CONTEXT, NO_SCHEMAS } from '../../../src-shared/data/project-context';
import { renamesIn } from '../../../src-shared/data/renames';
import { differences } from '../../../src-shared/data/review';
import { renameRecord } from '../../../src-shared/data/uses';
import { packUnsaved, unpackUnsaved } from '../../../src-shared/project/unsaved';
import { draftMerging } from '../../../src-shared/tables/draft-merging';
import { runs } from '../../support/runs';

const CASES = JSON.parse(readFileSync(new URL('../../../fixtures/merges/merges.json', import.meta.url), 'utf8'));

/** Each place where two lines of work meet: git on masters, publishing over a master that moved, git on drafts. */
const MEETINGS = {
  games: mergeGames,
  publishing: (base, ours, theirs) => applyDraft({ base, value: ours }, theirs),
  drafts(base, ours, theirs) {
    const { changes, conflicts } = mergeDrafts(undefined, { base, value: ours }, { base, value: theirs });
    return { value: applyDraft(changes, base).value, conflicts };
  },
};

const rename = (game, from, to, collection = 'facts') => renameRecord(game, NO_SCHEMAS, { collection, id: from }, to);
const is = (address, value = true) => ({ address, op: '==', value });
const GAME = {
  schema_version: 93,
  facts: { a: { name: 'A' }, b: { name: 'B' } },
  quests: { q: { stages: [{ id: 'met', text: 'Met' }] } },
  story_triggers: { t: { conditions: [is('fact.a')] } },
};
const withTrigger = (game, ...conditions) => setAt(game, ['story_triggers', 'new'], { conditions });

describe.each(Object.entries(MEETINGS))('when %s meet', (_name, meet) => {
  const bothWays = (base, one, other) => [meet(base, one, other), meet(base, other, one)];

  test.each(CASES)('$name', ({ base, ours, theirs, right }) => {
    const { value, conflicts } = meet(base, ours, theirs);
    if (right === 'conflict') expect({ value, isAsked: conflicts.length > 0 }).toEqual({ value: ours, isAsked: true });
    else expect({ value, conflicts }).toEqual({ value: right, conflicts: [] });
  });

  test('an edit and a new use follow a rename, and a new record under the old id inherits neither', () => {
    const renamed = setAt(rename(GAME, 'a', 'c'), ['facts', 'a'], { name: 'Other' });
    const edited = withTrigger(setAt(GAME, ['facts', 'a', 'max'], 3), is('fact.a'));
    for (const { value, conflicts } of bothWays(GAME, renamed, edited)) {
      expect(conflicts).toEqual([]);
      expect(value.facts).toEqual({ a: { name: 'Other' }, b: { name: 'B' }, c: { name: 'A', max: 3 } });
      expect(value.story_triggers.new.conditions).toEqual([is('fact.c')]);
      expect(renamesIn(GAME, value, 'facts')).toEqual(new Map([['a', 'c']]));
    }
  });

  test('two records may swap their ids, and an entry be renamed in a quest that the other side renames', () => {
    const swapped = rename(rename(rename(GAME, 'a', 'x'), 'b', 'a'), 'x', 'b');
    const ours = renameEntry(swapped, NO_SCHEMAS, 'q', 'met', 'seen');
    const used = withTrigger(setAt(GAME, ['facts', 'a', 'max'], 3), is('fact.b'), is('quests.q.reached.met'));
    for (const { value, conflicts } of bothWays(GAME, ours, rename(used, 'q', 'tale', 'quests'))) {
      expect(conflicts).toEqual([]);
      expect(value.facts).toEqual({ a: { name: 'B' }, b: { name: 'A', max: 3 } });
      expect(value.story_triggers.new.conditions).toEqual([is('fact.a'), is('quests.tale.reached.seen')]);
    }
  });

  test('two new ids for one record ask which, and one new id for two records does too', () => {
    const { value, conflicts } = meet(GAME, rename(GAME, 'a', 'c'), rename(GAME, 'a', 'd'));
    expect(conflicts).toEqual([{ path: ['facts', 'a', 'id'], ours: 'c', theirs: 'd' }]);
    expect(Object.keys(value.facts)).toEqual(['c', 'b']);
    expect(renamesIn(GAME, value, 'facts')).toEqual(new Map([['a', 'c']]));
    expect(meet(GAME, rename(GAME, 'a', 'c'), rename(GAME, 'b', 'c')).conflicts).toMatchObject([
      { path: ['facts', 'c'] },
    ]);
  });

  test('an edit of a record that was deleted to free its id is not given to the one that took it', () => {
    const replaced = rename(setAt(GAME, ['facts', 'b'], undefined), 'a', 'b');
    for (const { conflicts } of bothWays(GAME, replaced, setAt(GAME, ['facts', 'b', 'max'], 3)))
      expect(conflicts).toMatchObject([{ path: ['facts', 'b'] }]);
    for (const { value, conflicts } of bothWays(GAME, replaced, setAt(GAME, ['facts', 'a', 'max'], 3)))
      expect({ facts: value.facts, conflicts }).toEqual({ facts: { b: { name: 'A', max: 3 } }, conflicts: [] });
  });

  test('a rule on a journal entry stays on that entry, or the merge asks', () => {
    const stages = ['quests', 'q', 'stages'];
    const withRule = (game, text) => {
      const value = game.quests.q.stages.findIndex((entry) => entry.text === text) + 1;
      return setAt(game, ['story_triggers', text], { conditions: [is('quests.q.stage', value)] });
    };
    const start = { schema_version: 92, quests: { q: { stages: ['one', 'two', 'three'].map((text) => ({ text })) } } };
    const base = withRule(start, 'two');
    const play =
      (side) =>
      (game, [verb, at, other], count) => {
        const was = game.quests.q.stages;
        const entry = was[at % was.length];
        const rest = was.filter((each) => each !== entry);
        if (verb === 'name') return withRule(game, entry.text);
        if (verb === 'remove' && (game.story_triggers[entry.text] || rest.length === 0)) return game;
        const now = {
          insert: was.toSpliced(other % (was.length + 1), 0, { text: `${side}${count}` }),
          move: rest.toSpliced(other % was.length, 0, entry),
          remove: rest,
        }[verb];
        const numbers = was.map((each) => now.indexOf(each) + 1);
        return renumberStages(setAt(game, stages, now), NO_SCHEMAS, 'q', numbers);
      };
    const verbs = fc.constantFrom('insert', 'insert', 'name', 'name', 'move', 'remove');
    const edits = fc.array(fc.tuple(verbs, fc.nat(11), fc.nat(11)), { minLength: 1, maxLength: 3 });
    let merged = 0;
    fc.assert(
      fc.property(edits, edits, (first, second) => {
        const { value, conflicts } = meet(base, first.reduce(play('ours'), base), second.reduce(play('theirs'), base));
        if (conflicts.length > 0) return;
        merged++;
        for (const [text, { conditions }] of Object.entries(value.story_triggers))
          expect(value.quests.q.stages[conditions[0].value - 1]).toEqual({ text });
      }),
      { numRuns: runs(150) },
    );
    expect(merged).toBeGreaterThan(90);
  });
});

describe('a bare "add 1" to a stage', () => {
  const STAGES = ['quests', 'q', 'stages'];
  const [met, won, fresh] = ['met', 'won', 'fresh'].map((id) => ({ id, text: id }));
  const add = { address: 'quests.q.stage', op: 'add', value: 1 };
  const base = withTrigger(setAt(GAME, STAGES, [met, won]), is('quests.q.stage', 2));
  const RULE = ['story_triggers', 't', 'effects', 0];
  const withAdd = (game) => setAt(game, RULE.slice(0, -1), [add]);
  const written = (game, ...entries) => followJournals(game, setAt(game, STAGES, entries), NO_SCHEMAS);
  const inserted = (game) => written(game, met, fresh, won).data;

  test.each(Object.entries(MEETINGS))('is kept and asked about when %s meet, if no one saw both', (_name, meet) => {
    const sides = [withAdd(base), inserted(base)];
    for (const [ours, theirs] of [sides, sides.toReversed()])
      expect(meet(base, ours, theirs)).toMatchObject({
        value: withAdd(inserted(base)),
        conflicts: [{ path: RULE, doubt: { en: expect.stringContaining('right entry') } }],
      });
    expect(meet(base, withAdd(base), written(base, met, won, fresh).data).conflicts).toEqual([]);
    expect(meet(withAdd(base), rename(withAdd(base), 'a', 'c'), inserted(withAdd(base))).conflicts).toEqual([]);
    expect(meet(base, withAdd(inserted(base)), rename(base, 'a', 'c')).conflicts).toEqual([]);
  });

  test('stays a question through other edits of the draft, until it is answered', () => {
    const [changes, master] = [{ base, value: withAdd(base) }, inserted(base)];
    const shown = applyDraft(changes, master).value;
    const edited = setAt(shown, ['facts', 'b', 'name'], 'Bee');
    const askedAfter = (isSettled) => applyDraft(rebaseDraft(changes, master, { shown, edited, isSettled }), master);
    expect(askedAfter(false)).toMatchObject({ value: edited, conflicts: [{ path: RULE }] });
    expect(askedAfter(true)).toEqual({ value: edited, conflicts: [] });
  });

  test.each([
    ['an entry is inserted', [met, fresh, won], 3, [RULE]],
    ['an entry is added at the end', [met, won, fresh], 2, []],
    ['an entry is written over', [met, fresh], 2, []],
    ['an entry is removed', [met], 1, [RULE, ['story_triggers', 'new', 'conditions', 0]]],
  ])('is listed, and other rules follow, in a journal written whole where %s', (_name, entries, stage, toCheck) => {
    const followed = written(withAdd(base), ...entries);
    expect([followed.data.story_triggers.new.conditions[0].value, followed.toCheck]).toEqual([stage, toCheck]);
  });

  test('renumbered neighbours are not taken for each other', () => {
    const LIST = ['story_triggers', 'new', 'conditions'];
    const not = (value) => ({ address: 'quests.q.stage', op: '!=', value });
    const start = setAt(base, LIST, [not(1), not(2)]);
    const master = structuredClone(setAt(written(start, fresh, met, won).data, [...LIST, 2], is('fact.a', 1)));
    // As a draft is read: its base's "not 2" is the very object of the master's, which was "not 1".
    const shared = sharing(master, start);
    const merged = applyDraft({ base: shared, value: setAt(shared, [...LIST, 1, 'op'], '<') }, master);
    expect(merged).toEqual({ value: setAt(master, [...LIST, 1, 'op'], '<'), conflicts: [] });
    expect(differences(master, merged.value).map(({ path }) => path)).toEqual([[...LIST, 1, 'op']]);
  });

  test('is not asked about where each side only rewrote an entry', () => {
    const journal = (...texts) =>
      setAt(
        base,
        STAGES,
        texts.map((text) => ({ text })),
      );
    const [start, ours, theirs] = [journal('Go', 'Win'), journal('Walk north', 'Win'), journal('Go', 'Beat him')];
    expect(mergeGames(start, withAdd(ours), theirs).conflicts).toEqual([]);
  });

  test.each([
    ['was renumbered ahead of its journal', 3, [fresh, met, won, { id: 'end' }]],
    ['has no entry left', 2, []],
  ])('a rule that %s keeps its number, and is listed', (_name, stage, entries) => {
    const rule = ['story_triggers', 'new', 'conditions', 0];
    const published = setAt(base, STAGES, [met, won, { id: 'end' }]);
    const before = setAt(published, [...rule, 'value'], stage);
    const after = setAt(before, STAGES, entries);
    expect(followJournals(before, after, NO_SCHEMAS, published)).toEqual({
      data: after,
      renumbered: [],
      toCheck: [rule],
    });
  });

  test.each([
    ['one was deleted', [2], 'ABC', 'XABC', [3]],
    ['one was put in front', [3, 1, 2], 'ABC', 'BAC', [3, 2, 1]],
    ['they changed places', [2, 1], 'ABC', 'XABC', [3, 2]],
    ['they followed an entry that is taken out again', [2, 3], 'XABC', 'ABC', [1, 2]],
    ['all were renumbered ahead', [2, 3], 'ABC', 'XABC', [2, 3]],
    ['all were renumbered ahead, and one was added', [2, 3, 3], 'ABC', 'XABC', [2, 3, 4]],
    ['the last was renumbered ahead', [1, 3], 'ABC', 'XABC', [2, 3]],
  ])('neighbours published on stages 1 and 2 each keep their entry, where %s', (_name, stages, was, now, expected) => {
    const LIST = ['story_triggers', 'new', 'conditions'];
    const game = (numbers, ids) => {
      const rules = numbers.map((value) => ({ address: 'quests.q.stage', op: '!=', value }));
      const entries = [...ids].map((id) => ({ id }));
      return setAt(setAt(base, LIST, rules), STAGES, entries);
    };
    const { data } = followJournals(game(stages, was), game(stages, now), NO_SCHEMAS, game([1, 2], 'ABC'));
    expect(data).toEqual(game(expected, now));
  });

  test('a rule that was renumbered in the same edit is left as it was written', () => {
    expect(followJournals(base, inserted(base), NO_SCHEMAS).data).toEqual(inserted(base));
  });
});

test('an entry that one side removed and the other named comes back with its rule, if that is the answer', () => {
  const base = { quests: { q: { stages: [{ text: 'one' }, { text: 'two' }, { text: 'three' }] } } };
  const ours = withTrigger(setAt(base, ['quests', 'q', 'stages', 1], undefined), is('quests.q.stage', 2));
  const theirs = setAt(base, ['story_triggers', 'on_two'], { conditions: [is('quests.q.stage', 2)] });
  const { value, conflicts } = mergeGames(base, ours, theirs, { keep: () => 'theirs' });
  expect(conflicts).toEqual([{ path: ['quests', 'q', 'stages', 1], theirs: { text: 'two' } }]);
  expect(value.quests).toEqual(base.quests);
  expect([value.story_triggers.new, value.story_triggers.on_two].map(({ conditions }) => conditions[0].value)).toEqual([
    3, 2,
  ]);
});

test.each([
  ['the draft', (game) => rename(game, 'a', 'c'), (game) => game],
  ['the master', (game) => game, (game) => rename(game, 'a', 'c')],
])('a clash in a record that %s renamed outlasts the next saves, and is alone', (_side, inDraft, inMaster) => {
  const master = inMaster(setAt(setAt(GAME, ['facts', 'a', 'max'], 5), ['facts', 'b', 'max'], 5));
  let changes = { base: GAME, value: inDraft(setAt(GAME, ['facts', 'a', 'max'], 3)) };
  for (const max of [6, 7]) {
    const shown = applyDraft(changes, master).value;
    changes = rebaseDraft(changes, master, { shown, edited: setAt(shown, ['facts', 'b', 'max'], max) });
    const { value, conflicts } = applyDraft(changes, master);
    expect(conflicts).toEqual([{ path: ['facts', 'c', 'max'], ours: 3, theirs: 5 }]);
    expect(value.facts).toEqual({ c: { name: 'A', max: 3 }, b: { name: 'B', max } });
  }
});

describe('a window’s own work', () => {
  const merging = draftMerging(() => ({ ...EMPTY_CONTEXT, tables: { waves: { idKind: 'place' } } }));
  const withRows = (game, rows) => ({ ...game, waves: { ...rows } });
  const [rats, bats, cats] = ['rat', 'bat', 'cat'].map((enemy) => ({ enemy, count: 1 }));
  const base = withRows(GAME, [rats, bats]);
  const typed = setAt(setAt(base, ['waves', '0', 'count'], 2), ['facts', 'a', 'max'], 3);
  const elsewhere = (game) => withRows(rename(game, 'a', 'c'), [{ ...cats, count: 2 }, ...Object.values(game.waves)]);

  test('follows a rename and a row that moved, from a recovery copy too', () => {
    const latest = elsewhere(base);
    const copy = unpackUnsaved(merging.follow(packUnsaved(base, typed), latest), latest);
    for (const work of [{ base, value: typed }, copy])
      expect(merging.merge(work.base, work.value, latest)).toEqual({ value: elsewhere(typed), conflicts: [] });
  });

  test('is undone and redone where it has gone', () => {
    const steps = new UndoStack(merging.merge);
    steps.record(base, typed, undefined, 0);
    const undone = steps.step('undo', elsewhere(typed));
    expect(undone).toEqual(elsewhere(base));
    expect(steps.step('redo', undone)).toEqual(elsewhere(typed));
  });

  test('is not mixed with a row that may have replaced its own', () => {
    const { conflicts } = merging.merge(
      base,
      typed,
      updateAt(base, ['waves', '0'], () => cats),
    );
    expect(conflicts).toEqual([{ path: ['waves', '0'], ours: typed.waves[0], theirs: cats }]);
  });
});

test.each(['ours', 'theirs'])(
  'asks about a record that one side renamed and the other deleted, and keeps %s',
  (side) => {
    const base = { schema_version: 93, facts: { rat: { name: 'Rat' }, cat: {} } };
    const renamed = renameRecord(base, {}, { collection: 'facts', id: 'rat' }, 'mouse');
    const deleted = { ...base, facts: { cat: {} } };
    for (const [ours, theirs] of [
      [renamed, deleted],
      [deleted, renamed],
    ]) {
      const { value, conflicts } = mergeGames(base, ours, theirs, { keep: () => side });
      expect(conflicts.map(({ path }) => path)).toEqual([['facts', 'mouse']]);
      expect(value.facts).toEqual({ ours, theirs }[side].facts);
    }
  },
);
