import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { LiveSlots } from '../../../src-shared/prover/explicit/live-slots';
import { runs } from '../../support/runs';
import { checkVerdict } from './check-verdict';
import { countedProof, rulesOf } from './games';
import { plainSearch } from './plain-search';
import { randomGame94 } from './random-game-94';
import { longStory } from './shapes';

afterEach(() => vi.restoreAllMocks());

it.each([undefined, 59])('sixty menus in a row are listed at once, with a dead end at menu %s', (planted) => {
  const { data, never } = longStory(60, planted);
  const verdict = countedProof(data, { events: true, methods: ['explicit'], seconds: 1 });
  expect(verdict.quests.get('tale')).toMatchObject({ completable: 'yes', dead_end: planted ? 'yes' : 'no' });
  expect([verdict.unreachable_options, verdict.undecided_options]).toEqual([never, []]);
});

it('a trigger with no conditions starts its story once, whether or not it says so', () => {
  const { data, never } = longStory(60);
  delete data.story_triggers.begin.once;
  const verdict = countedProof(data, { events: true, methods: ['explicit'], seconds: 1 });
  expect([verdict.quests.get('tale').dead_end, verdict.unreachable_options]).toEqual(['no', never]);
});

it('sixty menus that the game may start again have no dead end, whichever options are left @wide', () => {
  const { data } = longStory(60);
  Object.assign(data, { schema_version: 94, world: { open: true }, rooms: {} });
  data.story_scenes.s0.started_by_game = {};
  expect(countedProof(data, { methods: ['projection'], seconds: 1 }).quests.get('tale').dead_end).toBe('no');
});

it('a listing that forgets agrees with a plain search, on games whose scenes are played once', {
  timeout: runs(60_000),
}, () => {
  const asked = vi.spyOn(LiveSlots.prototype, 'at');
  let forgetful = 0;
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
      const data = { ...randomGame94(seed, false), characters: { ann: {} } };
      for (const scene of Object.values(data.story_scenes))
        if (scene.started_by_game) scene.started_by_game.once = true;
      for (const record of Object.values({ ...data.story_triggers, ...data.room_elements })) record.once = true;
      for (const trigger of Object.values(data.story_triggers ?? {}))
        if (!trigger.conditions?.length) trigger.once = seed % 2 === 0;
      const rules = rulesOf(data);
      const plain = plainSearch(rules, ['a', 'b'], { limit: 1500, horizon: 9 });
      fc.pre(plain !== undefined && rules.mistakes.length === 0);
      asked.mockClear();
      const verdict = countedProof(data, { events: true, methods: ['explicit'] });
      checkVerdict(rules, plain, verdict, { isExact: !plain.partial, asksEvents: true, tally: new Map() });
      forgetful += Number(asked.mock.contexts.some(({ forgotten }) => forgotten > 0));
    }),
    { numRuns: runs(30) },
  );
  expect(forgetful).toBeGreaterThan(runs(30) / 4);
});
