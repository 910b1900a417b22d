import { describe, expect, it } from 'vitest';
import { prove } from '../../../src-shared/play/prover/prove';
import { newlyBroken } from '../../../src-shared/play/prover/verdict';
import { add, expected, is, lighthouse, rulesOf, set, step, when } from './games';
import { hasPlantedDeadEnd, manyQuests } from './many-quests';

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
    const { losses, ...verdict } = proof(lighthouse());
    expect(losses.get('dark_lamp')).toContain('key_items.lamp_oil.owned');
    expect({ ...verdict, quests: Object.fromEntries(verdict.quests) }).toEqual(expected('prove'));
  });

  it.each([0.5, 1])('decides forty quests that share a dungeon, with variants of chance %d', (chance) => {
    const { quests, ...rest } = proof(manyQuests(40, { chance }), { forceReductions: true });
    expect([...quests.values()].map((quest) => [quest.completable, quest.dead_end])).toEqual(
      Array.from({ length: 40 }, (_, index) => ['yes', hasPlantedDeadEnd(index) ? 'yes' : 'no']),
    );
    expect(rest).toMatchObject({ unreachable: [], undecided: [], runaway: 'no', runaway_witness: null });
  });

  it('decides quests that all go through one pedlar', () => {
    const game = manyQuests(24);
    const ids = Object.keys(game.quests);
    game.characters.pedlar = { dialogues: ids.map((id) => game.characters[id].dialogues.pop()) };
    game.customer_profiles.pedlar = { character: 'pedlar' };
    const { quests } = proof(game, { events: false });
    expect([...quests.values()].map((quest) => quest.dead_end === 'yes')).toEqual(
      ids.map((_, index) => hasPlantedDeadEnd(index)),
    );
    expect([...quests.values()].every((quest) => quest.completable === 'yes' && quest.dead_end !== 'unknown')).toBe(
      true,
    );
  });

  it('completes a finale that depends on every other quest, and still decides those', () => {
    const game = manyQuests(24);
    const all = Object.keys(game.quests).map((id) => is(`quests.${id}.state`, 2));
    game.quests.q = {};
    game.story_triggers.finale = { conditions: all, on_fired: [set(STATE, 2)] };
    // The clock stands still until the answer comes, so that the test does not depend on the machine's speed.
    let clock = 0;
    const onProgress = ({ verdict }) => {
      if (verdict.quests.get('q').completable === 'yes') clock = Infinity;
    };
    const options = { quests: ['q'], events: false, seconds: 1e6, now: () => (clock += 10), onProgress };
    expect(answers(game, options)[0]).toBe('yes');
    expect(proof(game, { quests: ['q0'], events: false })).toMatchObject({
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
    const [completable, deadEnd] = answers(errand([is('fact.n', 3)], customers), { seconds: 1 });
    expect([completable === 'yes', deadEnd === 'no']).toEqual([false, false]);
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
    expect(answers(game, { forceReductions: true })).toEqual(['yes', 'no']);
  });

  it('finds the dead end in another story’s scene that never lets go', () => {
    const steps = [
      { type: 'label', name: 'top' },
      { type: 'choice', options: [{ goto: 'top' }] },
    ];
    const more = { characters: { bore: { dialogues: [{ scene: 'rant' }] } }, story_scenes: { rant: { steps } } };
    const game = errand([is('fact.n')], { up: { on_seated: [set('fact.n')] }, bore: { character: 'bore' } }, more);
    expect(proof(game, { forceReductions: true }).quests.get('q').dead_end_witness).toEqual(['seat bore', 'talk bore']);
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
    expect(answers(game, { forceReductions: true })).toEqual(['yes', deadEnd]);
  });

  it('does not count on a weapon that another story can take away', () => {
    const more = {
      rooms: { lair: { level: 1, waves: [{ enemies: ['boss'] }] } },
      enemies: { boss: { resistances: { direct: 0 } } },
      weapons: { axe: { damage_types: ['edge'], starting: true } },
    };
    const game = errand([is('rooms.lair.cleared')], { thief: { on_seated: [set('weapons.axe.owned', 0)] } }, more);
    expect(answers(game, { forceReductions: true })).toEqual(['yes', 'yes']);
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
      seconds: 2,
      now: () => (clock += 5),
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
      deadEnds: [],
      unreachable: ['trigger:maelle_greets', 'line:maelle:0'],
      runaway: false,
    });
  });
});
