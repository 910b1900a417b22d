import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { possibleActions } from '../../../src-shared/play/actions';
import { lastMoment, logOf, playThrough } from '../../../src-shared/play/playthrough';
import { valuesOf } from '../../../src-shared/play/state';
import { add, expected, is, lighthouse, rulesOf, set, step, when } from './games';

function play(data, ...actions) {
  const run = playThrough(rulesOf(data), actions);
  const { state, runaway } = lastMoment(run);
  const available = possibleActions(run.rules, state).map((action) => action.text);
  const values = Object.fromEntries(valuesOf(run.rules, state));
  return { values, log: logOf(run), available: available.sort(), refused: run.refused ?? null, runaway };
}

describe('the play model', () => {
  it.each(['play-success', 'play-dead-end', 'play-refused'])('matches the trace %s', (name) => {
    const { actions, result } = expected(name);
    expect(play(lighthouse(), ...actions)).toEqual(result);
  });

  it('skips levels with no candidate, and lets a sure variant hide the ordinary rooms only', () => {
    const rooms = {
      shut: { level: 1, conditions: [is('player.coins')] },
      plain: { level: 2 },
      rare: { replaces: { level: 2, chance: 0.1 } },
      sure: { replaces: { level: 2, chance: 1 }, conditions: [is('player.coins', 2)] },
      never: { replaces: { level: 2, chance: 0 } },
      nowhere: {},
    };
    expect(play({ rooms }).available).toEqual(['enter plain', 'enter rare']);
    expect(play({ rooms }, 'game player.coins 1').available).toEqual(['enter shut']);
    expect(play({ rooms }, 'game player.coins 2').available).toEqual(['enter rare', 'enter sure']);
  });

  it('turns a room uncleared when a wave wakes, and needs a weapon above 0.1', () => {
    const game = {
      rooms: {
        den: {
          level: 1,
          waves: [{ conditions: [is('player.coins'), is('rooms.den.cleared', 0)], enemies: ['golem'] }],
        },
      },
      enemies: { golem: { resistances: { direct: 0.1, fire: 0.1 } } },
      weapons: { torch: { damage_types: ['fire'], starting: true }, pick: { damage_types: ['constructor'] } },
      employees: { smith: { on_hired: [set('weapons.pick.owned')] } },
    };
    expect(play(game, 'enter den').values['rooms.den.cleared']).toBe(1);
    const woken = play(game, 'enter den', 'game player.coins 1');
    expect([woken.values['rooms.den.cleared'], woken.available]).toEqual([undefined, ['leave']]);
    expect(play(game, 'hire smith', 'enter den', 'game player.coins 1', 'fight').values['rooms.den.cleared']).toBe(1);
  });

  it('resets each scope at its own time', () => {
    const game = {
      facts: { run: { scope: 'run' }, age: { scope: 'dimension', type: 'int', default: 2 }, meta: {} },
      dimensions: { b: { order: 5 }, a: { order: 3 } },
      rooms: { hall: { level: 1 } },
      employees: { cook: { on_hired: [set('fact.run'), add('fact.age'), set('fact.meta', 7)] } },
    };
    expect(play(game, 'hire cook', 'enter hall', 'leave').values).toEqual({
      'fact.age': 3,
      'fact.meta': 1,
      'employees.cook.hired': 1,
      'player.dimension': 3,
    });
    expect(play(game, 'hire cook', 'next_dimension').values).toEqual({
      'fact.age': 2,
      'fact.meta': 1,
      'player.dimension': 5,
    });
  });

  it('serves a customer once for each sitting', () => {
    const game = { customer_profiles: { ann: {} } };
    expect(play(game, 'seat ann', 'serve ann', 'serve ann').refused).toBe(2);
    expect(play(game, 'seat ann', 'serve ann', 'dismiss ann', 'seat ann', 'serve ann').refused).toBeNull();
  });

  it('holds triggers back while a choice waits, and skips a choice with no option', () => {
    const closed = { conditions: [is('fact.a', 0)] };
    const game = {
      facts: { a: {} },
      story_scenes: {
        ask: {
          steps: [
            step(set('fact.a')),
            { type: 'choice', options: [closed] },
            { type: 'choice', options: [closed, {}] },
          ],
        },
      },
      story_triggers: { late: { conditions: [is('fact.a')] }, early: { scene: 'ask' } },
    };
    expect(play(game)).toMatchObject({ log: ['trigger:early', 'scene:ask'], available: ['choose 1'] });
    expect(play(game, 'game player.coins 1').refused).toBe(0);
    expect(play(game, 'choose 1').log.at(-1)).toBe('trigger:late');
  });

  it('runs away past 1,000 firings and no sooner, and names the loop', () => {
    const loop = (firings) => ({
      facts: { a: {}, n: { type: 'int' } },
      story_triggers: {
        on: { conditions: [is('fact.a', 0), when('fact.n', '<', firings)], on_fired: [set('fact.a'), add('fact.n')] },
        off: { conditions: [is('fact.a'), when('fact.n', '<', firings)], on_fired: [set('fact.a', 0), add('fact.n')] },
      },
    });
    expect(play(loop(1000)).runaway).toBeUndefined();
    expect(play(loop(1001)).runaway).toEqual(['trigger:on', 'trigger:off']);
    const steps = [
      { type: 'label', name: 'top' },
      { type: 'goto', label: 'top' },
    ];
    expect(play({ story_scenes: { spin: { steps } }, story_triggers: { go: { scene: 'spin' } } }).runaway).toEqual([
      'scene:spin',
    ]);
  });

  it('lets the game set its own values only, to a value that differs', () => {
    const refused = (text) => play(lighthouse(), text).refused === 0;
    const wrong = [
      'fact.oil_sold 1',
      'fact.tide_low 0',
      'player.coins 1.5',
      'player.coins',
      'player.coins 1 2',
      'at:place 1',
      'player.coins -3',
    ];
    expect(wrong.filter((words) => !refused(`game ${words}`))).toEqual([]);
    expect(['game fact.tide_low true', ' game  ingredients.clam.owned 40 '].filter(refused)).toEqual([]);
  });

  it('plays or refuses any text, and keeps every value in its range', () => {
    const rules = rulesOf(lighthouse());
    const word = fc.oneof(
      fc.constantFrom(
        'enter',
        'game',
        'choose',
        'talk',
        'jetty',
        '__proto__',
        'true',
        '1e9',
        '-1',
        ...rules.slotOf.keys(),
      ),
      fc.string(),
      fc.bigInt().map(String),
    );
    const game = fc.tuple(fc.constant('game'), fc.constantFrom('player.coins', 'fact.tide_low'), word);
    const text = fc.oneof(game, fc.array(word, { maxLength: 4 })).map((words) => words.join(' '));
    fc.assert(
      fc.property(text, (action) => {
        const { state } = lastMoment(playThrough(rules, [action]));
        return state.every(
          (value, slot) => Number.isSafeInteger(value) && value >= 0 && value <= rules.slots[slot].max,
        );
      }),
      { numRuns: 3000 },
    );
  });
});
