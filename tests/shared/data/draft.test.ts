import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { equal, stringifyJson } from '../../../src-shared/change/json';
import { parseJson } from '../../../src-shared/change/parse';
import { setAt } from '../../../src-shared/change/path';
import { applyDraft, rebaseDraft } from '../../../src-shared/data/draft/changes';
import { changesIn, withOrigin } from '../../../src-shared/data/draft/format';
import { mergeDrafts } from '../../../src-shared/data/draft/merge-drafts';
import { mergeGames } from '../../../src-shared/data/merge/merge-games';
import { differences } from '../../../src-shared/data/review';
import { someEdits } from '../../support/json-values';
import { runs } from '../../support/runs';

const GAME = {
  enemies: {
    gull: {
      name: 'Gull',
      health: 4,
      attacks: [
        { pattern: 'lunge', damage: 1 },
        { pattern: 'peck', damage: 2 },
      ],
    },
    crab: { name: 'Crab', health: 9, sounds: { hit: 'a' } },
    moth: { name: 'Moth', health: 1 },
  },
  facts: { lit: { name: 'Lit' }, low: { name: 'Low' } },
};
const set = (game, path, value) =>
  setAt(
    game,
    path.split('.').map((step) => (/^\d$/.test(step) ? Number(step) : step)),
    value,
  );
const stored = (changes) => parseJson(stringifyJson(withOrigin(changes.value, changes)));
const edit = (changes, master, change, isSettled = false) => {
  const shown = applyDraft(changes, master).value;
  return rebaseDraft(changes, master, { shown, edited: change(shown), isSettled });
};
const listed = (changes, master) =>
  differences(master, applyDraft(changes, master).value).map(({ path, kind }) => `${kind} ${path.join('.')}`);
const clashes = (changes, master) => applyDraft(changes, master).conflicts.map(({ path }) => path.join('.'));
const draft = (change, base = GAME) => ({ base, value: change(base) });
const reversed = (game) => ({ ...game, enemies: Object.fromEntries(Object.entries(game.enemies).reverse()) });
const elsewhere = (game) => set(game, 'facts.lit.name', 'Alight');

const CHANGES = [
  ['changed enemies.gull.health', (game) => set(game, 'enemies.gull.health', 5)],
  ['changed enemies.gull.attacks.1.damage', (game) => set(game, 'enemies.gull.attacks.1.damage', 7)],
  ['added enemies.gull.attacks.2', (game) => set(game, 'enemies.gull.attacks.2', { pattern: 'dive' })],
  ['removed enemies.gull.attacks.1', (game) => set(game, 'enemies.gull.attacks.1', undefined)],
  ['added enemies.gull.sounds', (game) => set(game, 'enemies.gull.sounds.hit', 'b')],
  ['added enemies.wasp', (game) => set(game, 'enemies.wasp', { name: 'Wasp' })],
  ['added boats.skiff', (game) => set(game, 'boats.skiff', { name: 'Skiff' })],
  ['removed enemies.moth', (game) => set(game, 'enemies.moth', undefined)],
  ['reordered enemies', reversed],
];

describe('a draft on another master', () => {
  test.each(CHANGES)('%s outlives an edit made where it is already published', (said, change) => {
    const visited = edit(draft(change), change(GAME), (game) => set(game, 'enemies.gull.attacks.0.damage', 3));
    const back = changesIn(stored(visited), GAME, 'draft');
    expect(listed(back, GAME).sort()).toEqual([said, 'changed enemies.gull.attacks.0.damage'].sort());
    expect(clashes(back, GAME)).toEqual([]);
  });

  test.each(CHANGES)('%s, seen published on another branch, does not come back in the draft', (_said, change) => {
    const visited = edit(draft(elsewhere), change(GAME), (game) => set(game, 'facts.low.name', 'Ebb'));
    expect(listed(changesIn(stored(visited), GAME, 'draft'), GAME)).toEqual([
      'changed facts.lit.name',
      'changed facts.low.name',
    ]);
  });

  test('a clash stays through other edits, until it is settled or the published value is typed', () => {
    const changes = draft((game) => set(set(game, 'enemies.moth', undefined), 'enemies.gull.attacks.1.damage', 7));
    const master = set(set(GAME, 'enemies.moth.speed', 2), 'enemies.gull.attacks.1.damage', 8);
    const later = edit(changes, master, (game) => set(game, 'enemies.gull.attacks.0.damage', 3));
    expect(clashes(later, master)).toEqual(['enemies.gull.attacks.1.damage', 'enemies.moth']);
    expect(
      clashes(
        edit(later, master, (game) => game, true),
        master,
      ),
    ).toEqual([]);
    const typed = edit(later, master, (game) => set(game, 'enemies.gull.attacks.1.damage', 8));
    expect(clashes(typed, master)).toEqual(['enemies.moth']);
  });

  test('a master without the collection gets the changed record, and not its neighbours', () => {
    expect(listed(draft(elsewhere), { enemies: GAME.enemies })).toEqual(['added facts.lit']);
  });

  test('whatever the draft and the master did, a save gives back what was on screen, and brings no new clash', () => {
    fc.assert(
      fc.property(
        someEdits,
        someEdits,
        someEdits,
        fc.boolean(),
        fc.boolean(),
        (mine, yours, next, isShared, isSettled) => {
          const changes = draft((game) => mine(game));
          const master = yours(isShared ? changes.value : GAME);
          const saved = edit(changes, master, next, isSettled);
          const { value, conflicts } = applyDraft(saved, master);
          expect(differences(saved.value, value)).toEqual([]);
          if (isSettled || clashes(changes, master).length === 0) expect(conflicts).toEqual([]);
        },
      ),
      { numRuns: runs(500) },
    );
  });
});

describe('the file', () => {
  test.each(CHANGES)('holds "%s" by itself', (_said, change) => {
    expect(equal(changesIn(stored(draft(change)), {}, 'draft'), draft(change), true)).toBe(true);
  });

  test('an edit made in a text editor is a change, and a clash where the master has changed that record too', () => {
    const file = set(set(stored(draft(elsewhere)), 'enemies.crab.health', 10), 'enemies.moth', undefined);
    const on = (master) => changesIn(file, master, 'draft');
    const [apart, same] = [set(GAME, 'enemies.gull.health', 6), set(GAME, 'enemies.crab.name', 'King')];
    expect(listed(on(apart), apart)).toEqual([
      'changed enemies.crab.health',
      'removed enemies.moth',
      'changed facts.lit.name',
    ]);
    expect(clashes(on(apart), apart)).toEqual([]);
    expect(clashes(on(same), same)).toEqual(['enemies.crab']);
    const saved = stored(edit(on(same), same, (game) => set(game, 'facts.low.name', 'Ebb')));
    expect(clashes(changesIn(saved, same, 'draft'), same)).toEqual(['enemies.crab']);
    expect(clashes(changesIn(saved, GAME, 'draft'), GAME)).toEqual([]);
  });

  test('a damaged or later origin is refused, by name', () => {
    const file = stored(draft(elsewhere));
    expect(() => changesIn(set(file, '$draft.before', 3), GAME, 'd.json')).toThrow('d.json: $draft.before is damaged');
    expect(() => changesIn(set(file, '$draft.format', 2), GAME, 'd.json')).toThrow('Update Hatchery');
  });
});

describe('merging two drafts', () => {
  test.each(CHANGES)('%s joins the other side’s change, and goes once that side has dropped it', (said, change) => {
    const other = (game) => set(game, 'enemies.gull.attacks.0.damage', 3);
    const both = [said, 'changed enemies.gull.attacks.0.damage'].sort();
    for (const turn of [(sides) => sides, (sides) => sides.toReversed()]) {
      const first = mergeDrafts(undefined, ...turn([draft(change), draft(other)]));
      expect([listed(first.changes, GAME).sort(), first.conflicts]).toEqual([both, []]);
      const later = mergeDrafts(draft(change), ...turn([draft(elsewhere), draft((game) => other(change(game)))]));
      expect(listed(later.changes, GAME)).toEqual(['changed enemies.gull.attacks.0.damage', 'changed facts.lit.name']);
    }
  });

  test.each(CHANGES)('%s, which one side saw published, is no change of the merge', (_said, change) => {
    const sides = [draft(elsewhere, change(GAME)), draft((game) => set(game, 'enemies.gull.name', 'Mew'))];
    for (const [ours, theirs] of [sides, sides.toReversed()])
      for (const master of [GAME, change(GAME)])
        expect(listed(mergeDrafts(undefined, ours, theirs).changes, master)).toEqual([
          'changed enemies.gull.name',
          'changed facts.lit.name',
        ]);
  });

  test('two records made with one id conflict, in drafts and in masters, unless they are the same', () => {
    const [wasp, hornet] = [{ name: 'Wasp' }, { health: 3 }].map((record) => set(GAME, 'boats.wasp', record));
    const conflicts = [{ path: ['boats', 'wasp'], ours: { name: 'Wasp' }, theirs: { health: 3 } }];
    expect(mergeGames(GAME, wasp, hornet)).toEqual({ value: wasp, conflicts });
    expect(
      mergeDrafts(
        undefined,
        draft(() => wasp),
        draft(() => hornet),
      ).conflicts,
    ).toEqual(conflicts);
    expect(mergeGames(GAME, wasp, elsewhere(wasp)).conflicts).toEqual([]);
    const settings = ['music', 'ambience'].map((key) => set(GAME, `audio_defaults.restaurant.${key}`, 'x'));
    expect(mergeGames(GAME, ...settings).conflicts).toEqual([]);
  });
});
