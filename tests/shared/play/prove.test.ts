import { describe, expect, it } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { translators } from '../../../src-shared/messages/language';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { deadEndStory } from '../../../src-shared/prover/dead-end';
import { prove } from '../../../src-shared/prover/prove';
import { newlyBroken } from '../../../src-shared/prover/verdict';
import { beatsOf, unknownStory } from '../../../src-shared/prover/verdict-words';
import { add, expected, expectedOfFerry, ferry, is, lighthouse, rulesOf, set, step, when } from './games';
import { hasPlantedDeadEnd, manyQuests } from './many-quests';
import { SHAPES } from './shapes';

const proof = (data, options = {}) =>
  prove(rulesOf(data), {
    quests: Object.keys(data.quests),
    events: true,
    seconds: 50,
    now: () => performance.now(),
    ...options,
  });
const answers = (data, options) => {
  const { completable, dead_end } = proof(data, options).quests.get('q');
  return [completable, dead_end];
};
const REDUCED = { methods: ['planning', 'late', 'projection', 'symbolic'] };
const STATE = 'quests.q.state';

/** A quest that starts at once, and succeeds when `goal` holds. Serving a customer applies its effects. */
const errand = (goal, customers, more = {}) => ({
  facts: { n: { type: 'int' }, sealed: {} },
  quests: { q: {} },
  customer_profiles: customers,
  ...more,
  story_triggers: {
    start: { once: true, on_fired: [set(STATE)] },
    win: { conditions: goal, on_fired: [set(STATE, 2)] },
    ...more.story_triggers,
  },
});

describe('the prover', () => {
  it('gives the lighthouse its verdict', () => {
    const verdict = proof(lighthouse());
    expect(verdict.noReturns.get('dark_lamp').losses).toContain('key_items.lamp_oil.owned');
    expect({ ...verdict, quests: Object.fromEntries(verdict.quests) }).toMatchObject(expected('prove'));
  });

  it('gives the ferry its verdict, with witnesses as short', () => {
    const { quests, ...rest } = proof(ferry());
    const { quests: wanted, ...others } = expectedOfFerry('prove');
    const lengths = ([id, { own_dead_end, own_dead_end_witness, ...quest }]) => [
      id,
      { ...quest, witness: quest.witness?.length, dead_end_witness: quest.dead_end_witness?.length },
    ];
    expect([...quests].map(lengths)).toEqual(Object.entries(wanted).map(lengths));
    expect(rest).toMatchObject(others);
    for (const [id, { dead_end_witness: actions }] of [...quests].filter(([, quest]) => quest.dead_end_witness)) {
      const { state } = lastMoment(playThrough(rulesOf(ferry()), actions));
      expect(proof(ferry(), { from: state }).quests.get(id)).toMatchObject({ completable: 'no', dead_end_witness: [] });
    }
  });

  describe.each(['dungeon', 'map'])('in a %s', (world) => {
    it.each([
      ['innkeeper', 8],
      ['mainLine', 8],
      ['finale', 8],
      ['reputation', 6],
      ['menu', 24],
      ['bobs', 2],
    ])('finds the one dead end planted in %s', (shape, count) => {
      const { data, deadEnds } = SHAPES[shape](count, world, 1);
      const { quests } = proof(data, { ...REDUCED, events: false });
      expect([...quests].map(([id, quest]) => [id, quest.completable, quest.dead_end])).toEqual(
        Object.keys(data.quests).map((id) => [id, 'yes', deadEnds.includes(id) ? 'yes' : 'no']),
      );
    });
  });

  it('says why a quest cannot succeed', () => {
    const causeOf = (data) => proof(data).causes.get('q');
    expect(causeOf({ quests: { q: {} } })).toEqual({ kind: 'no_ending', ending: undefined, mends: [] });
    const locked = { conditions: [is('fact.sealed')], on_seated: [set('fact.n')] };
    expect(causeOf(errand([is('fact.n')], { locked }))).toMatchObject({
      kind: 'blocked',
      mends: [
        { condition: { address: 'fact.sealed' }, at: ['customer_profiles', 'locked', 'conditions', 0] },
        { condition: { address: 'fact.n' }, at: ['story_triggers', 'win', 'conditions', 0] },
      ],
    });
    expect(causeOf(errand([is('fact.n'), is('fact.n', 0)], { up: { on_seated: [set('fact.n')] } })).kind).toBe(
      'never_together',
    );
  });

  it('plays nothing for the sake of a reason where a new game runs away', () => {
    const flip = (from) => ({ conditions: [is('fact.sealed', from)], on_fired: [set('fact.sealed', 1 - from)] });
    const data = errand(
      [is('fact.n')],
      { up: { on_seated: [set('fact.n')] } },
      { story_triggers: { on: flip(0), off: flip(1) } },
    );
    data.customer_profiles.up.on_seated.push(set(STATE, 2));
    Object.assign(data.story_triggers.on, { conditions: [is('fact.sealed', 0), is('fact.n', 0)] });
    expect(answers(data)).toEqual(['no', 'no']);
  });

  it('has the game set a value high enough to pay a toll before a condition reads it', () => {
    const facts = { purse: { type: 'int', max: 9, set_by_game: true } };
    const steps = [
      step(add('fact.purse', -3)),
      { ...step(set('quests.q.state', 2)), conditions: [when('fact.purse', '>=', 2)] },
    ];
    const { quests } = proof(
      {
        schema_version: 93,
        world: { start: 'bridge' },
        facts,
        quests: { q: {} },
        rooms: { bridge: { elements: ['toll'] } },
        room_elements: { toll: { scene: 'toll' } },
        story_scenes: { toll: { steps } },
      },
      { methods: ['explicit'] },
    );
    expect(quests.get('q').witness).toEqual([expect.stringMatching(/^game fact.purse [5-9]$/), 'use toll']);
  });

  it('does not say that a count is lost for good where it may rise again, only not enough', () => {
    const { data } = SHAPES.reputation(4, 'map', 0);
    const wording = { game: readGame(data), rules: rulesOf(data), t: translators.en };
    const { quests, noReturns } = proof(data, { methods: undefined });
    const actions = quests.get('title').dead_end_witness;
    expect(deadEndStory(wording, actions, noReturns.get('title'))).toMatch(/“fame” goes from 3 to 2\.$/);
  });

  it('names the step of no return and the field that needs what was lost, and folds the walking', () => {
    const { data } = SHAPES.innkeeper(3, 'map', 2);
    const wording = { game: readGame(data), rules: rulesOf(data), t: translators.en };
    const { quests, noReturns } = proof(data);
    const actions = quests.get('q2').dead_end_witness;
    expect(noReturns.get('q2')).toMatchObject({
      step: actions.length,
      isExact: true,
      mends: [
        { kind: 'effect', address: 'key_items.q2.owned' },
        { at: ['characters', 'innkeeper', 'dialogues', 4, 'conditions', 1] },
      ],
    });
    expect(deadEndStory(wording, actions, noReturns.get('q2'))).toMatch(
      /^Choose “Drop it”.*Nothing gives “q2” back\.$/,
    );
    expect(beatsOf(wording, actions).at(-1)).toBe('Talk to innkeeper: “Drop it”');
    expect(beatsOf(wording, actions)).toContain('Walk to “q2” (2 rooms)');
  });

  it('blames a forgotten jump on its branch, and not on a condition further on', () => {
    const unbribed = (steps) => ({ conditions: [is('fact.bribed', 0)], steps });
    const data = {
      schema_version: 94,
      world: { open: true },
      quests: { q: {} },
      facts: { bribed: {} },
      story_scenes: {
        gate: {
          started_by_game: { once: true },
          steps: [
            step(set('quests.q.state')),
            { type: 'choice', options: [{}, { steps: [step(set('fact.bribed'))] }] },
            { type: 'goto', scene: 'yard' },
          ],
        },
        yard: {
          steps: [
            { type: 'if', branches: [unbribed([{ type: 'goto', scene: 'hall' }]), { steps: [{ type: 'line' }] }] },
          ],
        },
        hall: { steps: [{ type: 'if', branches: [unbribed([{ type: 'line' }])] }, step(set('quests.q.state', 2))] },
      },
    };
    const { mends } = proof(data).noReturns.get('q');
    expect(mends.slice(0, 2).map(({ at }) => at.join('.'))).toEqual([
      'story_scenes.yard.steps.0.branches.1.steps.0',
      'story_scenes.yard.steps.0.branches.0.conditions.0',
    ]);
  });

  it('lists the scenes and options that no play reaches', () => {
    const { data } = SHAPES.menu(2, 'map');
    data.story_scenes.cut = { steps: [] };
    data.story_scenes.questions.steps[3].options[3].conditions = [is('quests.inquest.state', 3)];
    expect(proof(data)).toMatchObject({
      unreachable_scenes: ['cut'],
      unreachable_options: ['story_scenes.questions.steps.3.options.3'],
    });
  });

  it('finds the runaway in a loop that counts down what the game may set', () => {
    const { data } = SHAPES.menu(1, 'map');
    const again = { type: 'goto', label: 'top', conditions: [when('player.coins', '>', 0)] };
    data.story_scenes.questions.steps = [{ type: 'label', name: 'top' }, step(add('player.coins', -1)), again];
    expect(proof(data, { methods: ['planning'] }).runaway_witness).toEqual(['game player.coins 20000', 'talk witness']);
  });

  it.each([0.5, 1])('decides twenty quests that share a dungeon, with variants of chance %d', (chance) => {
    const { quests, ...rest } = proof(manyQuests(20, { chance }), REDUCED);
    expect([...quests.values()].map((quest) => [quest.completable, quest.dead_end])).toEqual(
      Array.from({ length: 20 }, (_, index) => ['yes', hasPlantedDeadEnd(index) ? 'yes' : 'no']),
    );
    expect(rest).toMatchObject({ unreachable: [], undecided: [], runaway: 'no', runaway_witness: null });
  });

  it('decides quests that all go through one pedlar', () => {
    const game = manyQuests(12);
    const ids = Object.keys(game.quests);
    game.characters.pedlar = { dialogues: ids.map((id) => game.characters[id].dialogues.pop()) };
    game.customer_profiles.pedlar = { character: 'pedlar' };
    const { quests } = proof(game, { ...REDUCED, events: false });
    expect([...quests.values()].map((quest) => quest.dead_end === 'yes')).toEqual(
      ids.map((_, index) => hasPlantedDeadEnd(index)),
    );
    expect([...quests.values()].every((quest) => quest.completable === 'yes' && quest.dead_end !== 'unknown')).toBe(
      true,
    );
  });

  it('completes a finale that depends on every other quest, and still decides those', () => {
    const game = manyQuests(12);
    const all = Object.keys(game.quests).map((id) => is(`quests.${id}.state`, 2));
    game.quests.q = {};
    game.story_triggers.finale = { conditions: all, on_fired: [set(STATE, 2)] };
    // The clock stands still until the answer comes, so that the test does not depend on the machine's speed.
    let clock = 0;
    const onProgress = ({ verdict }) => {
      if (verdict.quests.get('q').completable === 'yes') clock = Infinity;
    };
    const options = { ...REDUCED, quests: ['q'], events: false, seconds: 1e6, now: () => (clock += 10), onProgress };
    expect(answers(game, options)[0]).toBe('yes');
    expect(proof(game, { ...REDUCED, quests: ['q0'], events: false })).toMatchObject({
      runaway: 'no',
      quests: new Map([['q0', expect.objectContaining({ dead_end: 'no' })]]),
    });
  });

  it('counts far', () => {
    const verdict = proof(errand([when('fact.n', '>=', 300)], { up: { on_seated: [add('fact.n')] } }));
    expect(verdict.quests.get('q')).toMatchObject({ completable: 'yes', dead_end: 'no', witness: { length: 599 } });
  });

  it('knows that a value with no maximum can always be brought back down', () => {
    const customers = { up: { on_seated: [add('fact.n')] }, down: { on_seated: [add('fact.n', -1)] } };
    const hire = { employees: { cook: { conditions: [when('fact.n', '>', 5)] } } };
    expect(answers(errand([is('fact.n', 2), is('employees.cook.hired')], customers, hire))).toEqual(['yes', 'no']);
  });

  it('does not lose count of a value that went past every number it is compared with', () => {
    const spend = { conditions: [when('fact.n', '>', 0)], on_seated: [add('fact.n', -1), add('fact.spent')] };
    const game = (wanted) =>
      errand(
        [when('fact.spent', '>=', wanted)],
        { spend },
        { facts: { n: { type: 'int', default: 40 }, spent: { type: 'int' } } },
      );
    expect([answers(game(40)), answers(game(41))]).toEqual([
      ['yes', 'no'],
      ['no', 'yes'],
    ]);
  });

  it('says unknown, not yes, where only parity rules a value out', () => {
    const customers = { up: { on_seated: [add('fact.n', 2)] }, down: { on_seated: [add('fact.n', -2)] } };
    const data = errand([is('fact.n', 3)], customers);
    let clock = 0;
    const { quests, attempts } = proof(data, { seconds: 2, now: () => clock++, methods: ['planning', 'symbolic'] });
    expect(quests.get('q')).toMatchObject({ completable: 'unknown', dead_end: 'unknown' });
    expect(unknownStory({ game: readGame(data), t: translators.en }, quests.get('q'), attempts.get('q'))).toMatch(
      /^No condition rules its success out, but no play was found that meets them all/,
    );
  });

  it('handles large prices', () => {
    const buy = {
      conditions: [when('player.coins', '>=', 50_000)],
      on_seated: [add('player.coins', -50_000), add('fact.n')],
    };
    expect(answers(errand([is('fact.n', 2)], { buy }))).toEqual(['yes', 'no']);
  });

  it('sees a success that only shows while another story waits on a choice', () => {
    const story_triggers = {
      aside: { conditions: [is('fact.n')], scene: 'aside' },
      undo: { conditions: [is(STATE, 2)], on_fired: [set(STATE, 3)] },
    };
    const story_scenes = { aside: { steps: [{ type: 'choice', options: [{}] }] } };
    const game = errand([is('fact.n')], { up: { on_seated: [set('fact.n')] } }, { story_triggers, story_scenes });
    expect(answers(game, REDUCED)).toEqual(['yes', 'no']);
  });

  it('finds the dead end in another story’s scene that never lets go', () => {
    const steps = [
      { type: 'label', name: 'top' },
      { type: 'choice', options: [{ goto: 'top' }] },
    ];
    const more = { characters: { bore: { dialogues: [{ scene: 'rant' }] } }, story_scenes: { rant: { steps } } };
    const game = errand([is('fact.n')], { up: { on_seated: [set('fact.n')] }, bore: { character: 'bore' } }, more);
    expect(proof(game, REDUCED).quests.get('q').dead_end_witness).toEqual(['seat bore', 'talk bore']);
  });

  it.each([
    ['hides the room', { replaces: { level: 2, chance: 1 } }, 'yes'],
    ['stands beside the room', { replaces: { level: 2, chance: 0.5 } }, 'no'],
    ['puts an unbeatable enemy before the room', { level: 1, waves: [{ enemies: ['wall'] }] }, 'yes'],
    ['puts a beatable enemy before the room', { level: 1, waves: [{ enemies: ['rat'] }] }, 'no'],
  ])('knows what follows when another story %s', (_, other, deadEnd) => {
    const more = {
      rooms: { goal: { level: 2 }, other: { ...other, conditions: [is('fact.sealed')] } },
      enemies: { rat: {}, wall: { resistances: { direct: 0 } } },
    };
    const game = errand([is('rooms.goal.current')], { seal: { on_seated: [set('fact.sealed')] } }, more);
    expect(answers(game, REDUCED)).toEqual(['yes', deadEnd]);
  });

  it('does not count on a weapon that another story can take away', () => {
    const more = {
      rooms: { lair: { level: 1, waves: [{ enemies: ['boss'] }] } },
      enemies: { boss: { resistances: { direct: 0 } } },
      weapons: { axe: { damage_types: ['edge'], starting: true } },
    };
    const game = errand([is('rooms.lair.cleared')], { thief: { on_seated: [set('weapons.axe.owned', 0)] } }, more);
    expect(answers(game, REDUCED)).toEqual(['yes', 'yes']);
  });

  it('finds a runaway with no loop, made of more than 1,000 triggers', () => {
    const story_triggers = Object.fromEntries(
      Array.from({ length: 1000 }, (_, n) => [`t${n}`, { once: true, conditions: [is('fact.n')] }]),
    );
    const verdict = proof(errand([is('fact.n')], { up: { on_seated: [set('fact.n')] } }, { story_triggers }), {
      events: false,
    });
    expect(verdict.runaway_witness).toEqual(['seat up']);
    expect(verdict.quests.get('q')).toMatchObject({ completable: 'no', dead_end: 'yes' });
  });

  it('says unknown when its time is up, and reports its progress until then', () => {
    let clock = 0;
    const reports = [];
    const verdict = proof(manyQuests(40), {
      seconds: 1,
      now: () => (clock += 4),
      onProgress: (progress) => reports.push(progress.done),
    });
    expect([verdict.quests.get('q0').completable, verdict.quests.get('q39').completable]).toEqual(['yes', 'unknown']);
    expect([verdict.unreachable, verdict.undecided.includes('enter:q39')]).toEqual([[], true]);
    expect(reports.at(-1)).toBeGreaterThan(reports[0]);
  });

  it('tells what an edit newly breaks', () => {
    const edited = lighthouse();
    edited.story_scenes.lamp_lit.steps = [step(set('fact.oil_sold'))];
    expect(newlyBroken(proof(lighthouse()), proof(edited))).toEqual({
      cannotSucceed: ['dark_lamp'],
      doubts: [],
      traps: [],
      deadEnds: [],
      unreachable: ['trigger:maelle_greets', 'line:maelle:0'],
      runaway: false,
    });
  });
});
