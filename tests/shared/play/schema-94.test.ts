import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { setAt } from '../../../src-shared/change/path';
import { withSchemaNeeded } from '../../../src-shared/checks/latest-schema';
import { previewUpgrade } from '../../../src-shared/checks/upgrade';
import { validate } from '../../../src-shared/checks/validate';
import { reportOf } from '../../../src-shared/data/finding';
import { readGame } from '../../../src-shared/data/game';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { renameRecord } from '../../../src-shared/data/uses';
import { translators } from '../../../src-shared/messages/language';
import { storyErrors } from '../../../src-shared/play/playable';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { playReport } from '../../../src-shared/play/report';
import { runawaySentence } from '../../../src-shared/play/wording';
import { unknownStory } from '../../../src-shared/prover/verdict-words';
import { runs } from '../../support/runs';
import { add, countedProof, ferry, is, played, rulesOf, set, step } from './games';
import { plainSearch } from './plain-search';
import { randomGame93 } from './random-game-93';
import { assign, fact, op, randomGame94 } from './random-game-94';
import { randomWalk } from './random-walk';

const line = (text, more) => ({ type: 'line', text, ...more });
const when = (holds, ...steps) => ({ type: 'if', branches: [{ conditions: [{ holds }], steps }] });
const open = (steps, more = {}) => ({
  schema_version: 94,
  quests: {},
  ...more,
  world: { open: true, ...more.world },
  story_scenes: { start: { started_by_game: {}, steps }, ...more.story_scenes },
});
const after = (data, ...actions) => played(data, ['start start', ...actions]);
const texts = (report) => report.said.map(({ text }) => text);
const errors = (data) =>
  storyErrors(data)
    .map(reportOf)
    .map(({ at, message }) => `${at}: ${message}`);
const wordingOf = (data) => ({ game: readGame(data), rules: rulesOf(data), t: translators.en });

describe('an expression', () => {
  it.each([
    [op('+', 0.1, 0.2), '0.3'],
    [op('/', 1, 3), '0.33333334'],
    [op('+', 16_777_216, 1), '16777217'],
    [op('-', 10, 3, 2), '5'],
    [op('%', 7.5, 3), '2'],
    [op('%', -7, 3), '-1'],
    [op('round', 2.5), '2'],
    [op('round', -3.5), '-4'],
    [op('round_places', 2.345678, 2), '2.35'],
    [op('inc', -1.5), '-1'],
    [op('dec', 2), '1'],
    [op('decimal', -2.25), '-0.25'],
    [op('negate', 0), '0'],
    [op('/', 1, 0), 'Infinity'],
    [op('number', ' 4.5'), '4.5'],
    [op('bool', 'TRUE'), 'True'],
    [op('+', 'a', op('string', false)), 'aFalse'],
    [op('format', '{0:N1} {{}} {0:00000} {0:P0}', 1234.56), '1,234.6 {} 01235 123,456%'],
  ])('%j shows as %s', (value, shown) =>
    expect(texts(after(open([line('{x}', { values: { x: value } })])))).toEqual([shown]),
  );

  it.each([
    [when(op('+', true, false)), 'holds.args.0: Only numbers or texts can be added.'],
    [when(3), 'holds: This needs a yes or no, and is given a number.'],
    [when(op('==', fact('mood'), 0)), 'args.1: This needs one of Mood, and is given a number.'],
    [when(op('==', fact('mood'), { enum: 'Mood', case: 'Sad' })), 'case: Mood has no case "Sad".'],
    [when({ function: 'knows', args: [] }), 'knows takes 1 value, and is given 0.'],
    [assign('n', op('/', fact('n'), 2)), 'to: This may be a decimal, and fact.n holds whole numbers.'],
    [assign('rich', true), 'fact.rich is worked out, so nothing may set it.'],
    [step(set('fact.mood', 1)), 'This needs one of Mood, and is given a number.'],
    [{ type: 'goto', scene_named: fact('n') }, 'scene_named: This needs a text, and is given a number.'],
    [when(fact('nobody')), 'There is no "nobody" in Facts.'],
  ])('of the wrong type is an error at its field: %j', (wrong, message) => {
    const data = open([wrong], {
      facts: { n: { type: 'int' }, mood: { type: 'enum', enum: 'Mood' }, rich: { computed: op('>', fact('n'), 9) } },
      story_enums: { Mood: { cases: [{ id: 'Calm' }] } },
      story_functions: { knows: { parameters: [{ type: 'string' }] } },
    });
    expect(errors(data).join('\n')).toContain(message);
  });

  it('is refused where a computed fact needs itself, doubles for ever, or rolls outside a scene', () => {
    expect(errors(open([], { facts: { a: { computed: fact('b') }, b: { computed: fact('a') } } })).join()).toContain(
      'from itself',
    );
    const doubling = Array.from({ length: 22 }, (_, rank) => [
      `c${rank}`,
      { computed: rank === 0 ? fact('f') : op('xor', fact(`c${rank - 1}`), fact(`c${rank - 1}`)) },
    ]);
    expect(errors(open([], { facts: { f: {}, ...Object.fromEntries(doubling) } })).join()).toContain('too large');
    const trigger = { conditions: [{ holds: op('==', op('dice', 6), 1) }] };
    expect(errors(open([], { story_triggers: { trigger } }))).toEqual([
      expect.stringContaining('Only a step of a scene can wait'),
    ]);
  });

  it('follows the rename of each record that it names', () => {
    const holds = op('and', op('visited', { scene: 'start' }), {
      function: 'likes',
      args: [{ enum: 'Food', case: 'Pie' }, fact('n')],
    });
    const data = open([when(holds)], {
      facts: { n: { type: 'int' } },
      story_enums: { Food: { cases: [{ id: 'Pie' }] } },
      story_functions: { likes: { parameters: [{ type: 'enum', enum: 'Food' }, {}] } },
    });
    const renames = { facts: 'n', story_enums: 'Food', story_functions: 'likes', story_scenes: 'start' };
    const renamed = Object.entries(renames).reduce(
      (game, [collection, id]) => renameRecord(game, {}, { collection, id }, `${id}2`),
      data,
    );
    expect(errors(renamed)).toEqual([]);
    expect(renamed.story_scenes.start2.steps[0].branches[0].conditions[0].holds).toEqual(
      op('and', op('visited', { scene: 'start2' }), {
        function: 'likes2',
        args: [{ enum: 'Food2', case: 'Pie' }, fact('n2')],
      }),
    );
  });
});

describe('markup', () => {
  const said = (text, language = 'en') => {
    const data = open([line(text, { markup: true, values: { n: fact('n'), name: '[b]x' } })], {
      facts: { n: { type: 'int', default: 22 } },
    });
    return playReport(playThrough(rulesOf(data), ['start start']), language).said[0];
  };

  it.each([
    ['That is [b]very[/b] far.', 'That is very far.'],
    ['Wait [pause=500/] for it.', 'Wait for it.'],
    ['\\[sic\\] and [nomarkup][b]x[/b][/nomarkup]', '[sic] and [b]x[/b]'],
    ['[i]{name}[/i] {hero}', '[b]x {hero}'],
    ['[select value={name} a="a" other="\\% %"/]', '% [b]x'],
    ['[ordinal value={n} one="%st" two="%nd" other="%th"/] try', '22nd try'],
    ['Press [E], {n}', 'Press [E], 22'],
  ])('%s reads %s', (text, plain) => expect(said(text).text).toBe(plain));

  it('gives ranges in Unicode characters, which may overlap', () =>
    expect(said('😀[b]a[wave size=1.5 on={n}]b[/b]c[/]').markup).toEqual([
      { name: 'b', start: 1, length: 2, properties: {} },
      { name: 'wave', start: 2, length: 2, properties: { size: 1.5, on: 22 } },
    ]));

  it('counts by the language of the words that are shown', () => {
    const words = '[plural value={n} few="few" other="other"/]';
    expect([said({ en: words, ru: words }, 'ru').text, said({ en: words }, 'ru').text]).toEqual(['few', 'other']);
  });

  it('that is wrong in one language is a warning there', () => {
    const data = open([line({ en: '[b]a[/b]', fr: '[b]a' }, { markup: true })]);
    expect(validate(data, EMPTY_CONTEXT).map(reportOf)).toMatchObject([
      { code: 'invalid_markup', at: 'story_scenes.start.steps.0.text.fr' },
    ]);
  });
});

describe('play', () => {
  const detour = (scene) => ({ type: 'detour', scene });

  it('comes back from a detour that stopped at a choice, and a jump gives every detour up', () => {
    const choice = {
      type: 'choice',
      options: [{ text: 'Back' }, { text: 'Away', steps: [{ type: 'goto', scene: 'far' }] }],
    };
    const data = open([detour('inner'), line('Home')], {
      story_scenes: { inner: { steps: [choice] }, far: { steps: [line('{story_scenes.start.times_played}')] } },
    });
    expect([texts(after(data, 'choose 0')), texts(after(data, 'choose 1'))]).toEqual([['Home'], ['1']]);
  });

  it('picks the least seen of a group, then the most specific', () => {
    const candidate = (text, conditions) => ({ conditions, steps: [line(text)] });
    const data = open(
      [{ type: 'group', options: [candidate('a'), candidate('b'), candidate('c', [is('fact.f', false)])] }],
      { facts: { f: {} } },
    );
    expect(after(data).available).toEqual(['roll 2']);
    expect(after(data, 'roll 2', 'start start').available).toEqual(['roll 0', 'roll 1']);
    expect(after(data, 'roll 2', 'start start', 'roll 1', 'start start').available).toEqual(['roll 0']);
  });

  it('asks for a branch only once those before it have failed, and refuses an answer of another type', () => {
    const branches = ['swim', 'climb'].map((skill) => ({
      conditions: [{ holds: { function: 'can', args: [skill] } }],
      steps: [line(skill)],
    }));
    const data = open([{ type: 'if', branches }], { story_functions: { can: { parameters: [{}] } } });
    expect(after(data)).toMatchObject({
      question: { name: 'can', args: ['swim'] },
      available: ['answer false', 'answer true'],
    });
    expect(after(data, 'answer true')).toMatchObject({ said: [{ text: 'swim' }], available: ['start start'] });
    expect(after(data, 'answer false').question.args).toEqual(['climb']);
    expect(after(data, 'answer 3').refused).toBe(1);
  });

  it('lets a condition after a command see what the game set', () => {
    const steps = [
      { type: 'command', name: 'fade' },
      { type: 'command', name: 'ask_name' },
      when(op('==', fact('name'), 'Ann Lee'), line('Hello, {fact.name}.')),
    ];
    const data = open(steps, { facts: { name: { type: 'string', set_by_game: true } } });
    expect(after(data)).toMatchObject({ available: ['continue'], commands: [{ name: 'fade' }, { name: 'ask_name' }] });
    expect(texts(after(data, 'game fact.name "Ann Lee"', 'continue'))).toEqual(['Hello, Ann Lee.']);
  });

  it.each([
    [[detour('start')], 'more than 100 detours are open at once'],
    [[assign('s', op('+', fact('s'), fact('s'))), { type: 'goto', scene: 'start' }], '“s” would pass 10000 characters'],
    [[assign('d', op('/', 1, fact('d')))], '“d” would be Infinity'],
    [[{ type: 'goto', scene_named: fact('s') }], 'there is no scene “x”'],
  ])('stops with a clear error, which the prover finds: %j', (steps, message) => {
    const data = open(steps, { facts: { s: { type: 'string', default: 'x' }, d: { type: 'number' } } });
    expect(runawaySentence(wordingOf(data), lastMoment(playThrough(rulesOf(data), ['start start'])))).toContain(
      message,
    );
    expect(countedProof(data)).toMatchObject({ runaway: 'yes', runaway_witness: ['start start'] });
  });
});

describe('the prover', () => {
  const quest = (state) => step(set('quests.q.state', state));
  const counts = { a: { type: 'int' }, b: { type: 'int' } };
  const menu = (...steps) => ({ type: 'choice', options: steps.map((each) => ({ steps: [each] })) });

  it('names the expression that it cannot work out', () => {
    const ending = when(
      op('==', op('*', fact('a'), fact('a')), op('+', op('*', 2, fact('b'), fact('b')), -4)),
      quest(2),
    );
    const data = open([quest(1), menu(step(add('fact.a', 4)), step(add('fact.b', 2))), ending], {
      quests: { q: {} },
      facts: counts,
    });
    const { quests, attempts } = countedProof(data, { methods: ['projection'], seconds: 1 });
    expect(quests.get('q').dead_end).toBe('unknown');
    expect(unknownStory(wordingOf(data), quests.get('q'), attempts.get('q'))).toContain(
      '“(a × a) = ((2 × b × b) + -4)”, in “start”',
    );
  });

  it('decides a quest beside values that grow for ever', () => {
    const steps = [
      quest(1),
      menu(step(add('fact.a')), step(add('fact.b'))),
      when(op('>', fact('a'), fact('b')), line('Ahead')),
      when(op('>', { function: 'luck', args: [] }, 7), quest(2)),
    ];
    const data = open(steps, { quests: { q: {} }, facts: counts, story_functions: { luck: { type: 'number' } } });
    expect(countedProof(data).quests.get('q')).toMatchObject({ completable: 'yes', dead_end: 'no' });
  });

  describe.each([['explicit'], ['projection'], ['symbolic']])('by %s', (method) => {
    const state = 'quests.q.state';
    const answers = (data) => {
      const { completable, dead_end } = countedProof(data, { methods: ['planning', method] }).quests.get('q');
      return [completable, dead_end];
    };
    const ofGame = { set_by_game: true, game_always_gives: true };
    const win = step(set(state, 2));
    const lucky = [is('fact.luck')];

    it.each([
      ['its scene', { scene: 'prize' }, [{ ...win, conditions: lucky }]],
      ['the line that it prompts', { dialogue: 'host' }, [win]],
    ])('follows what the game set at a command into a trigger, and %s', (_, plays, steps) => {
      const roll = { type: 'command', name: 'roll' };
      const data = open([], {
        quests: { q: {} },
        facts: { luck: ofGame },
        characters: { host: { dialogues: [{ scene: 'prize', conditions: [...lucky, is('fact.rolling')] }] } },
        story_triggers: { after: { once: true, conditions: [is(state)], ...plays } },
        story_scenes: {
          start: { started_by_game: { once: true }, steps: [set(state), set('fact.luck', 0)].map(step).concat(roll) },
          prize: { steps },
        },
      });
      // Only the trigger can have the host speak: the next one closes the line.
      data.facts.rolling = {};
      data.story_triggers.after.on_fired = [set('fact.rolling')];
      data.story_triggers.close = { conditions: [is('fact.rolling')], on_fired: [set('fact.rolling', 0)] };
      expect(after(data, 'game fact.luck 1', 'continue').refused).toBeNull();
      const alone = countedProof(data, { methods: [method] }).quests.get('q');
      expect(alone.completable).not.toBe('no');
      expect(answers(data)).toEqual(['yes', 'yes']);
    });

    it.each([
      ['the scene', [step(set('fact.key', 0))], {}],
      ['a trigger', [], { search: { once: true, conditions: [is(state)], on_fired: [set('fact.key', 0)] } }],
    ])('sees that the only key, given at a command, is then taken by %s', (_, steps, story_triggers) => {
      const data = open([], {
        quests: { q: {} },
        facts: { key: { set_by_game: true, game_gives_at_most: 1, game_never_takes: true } },
        story_triggers,
        story_scenes: {
          start: {
            started_by_game: { once: true, conditions: [is('fact.key', 0)] },
            steps: [step(set(state)), { type: 'command', name: 'loot' }, ...steps],
          },
          door: { started_by_game: { conditions: [is(state), is('fact.key')] }, steps: [win] },
        },
      });
      expect(answers(data)).toEqual(['yes', 'yes']);
    });

    it('has the game set an enum only to its cases', () => {
      const type = { type: 'enum', enum: 'Side' };
      const isNeither = ['Left', 'Right'].map((id) => ({ holds: op('!=', fact('side'), { enum: 'Side', case: id }) }));
      const data = open([step(set(state)), assign('side', { function: 'pick', args: [] })], {
        quests: { q: {} },
        facts: { side: { ...type, ...ofGame } },
        story_enums: { Side: { cases: ['Left', 'Right'].map((id) => ({ id, value: id })) } },
        story_functions: { pick: type },
        story_scenes: { neither: { started_by_game: { conditions: isNeither }, steps: [win] } },
      });
      expect(errors(data)).toEqual([]);
      const [completable, deadEnd] = answers(data);
      if (method === 'explicit') expect([completable, deadEnd]).toEqual(['no', 'yes']);
      expect([completable === 'yes', deadEnd === 'no']).toEqual([false, false]);
    });
  });

  it('loses nothing by stopping at only some commands', { timeout: runs(60_000) }, () => {
    const answers = (rules) => {
      const plain = plainSearch(rules, ['a', 'b'], { limit: 1000, horizon: 9 });
      fc.pre(plain?.partial === false);
      return [
        plain.runaway,
        [...plain.reached].sort(),
        [...plain.quests.values()].map(({ success, deadEnd }) => [success >= 0, deadEnd >= 0]),
      ];
    };
    fc.assert(
      fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
        const rules = rulesOf(randomGame94(seed, false));
        const mayWait = (each) => each.kind === 'command' && !each.isInstant && each.does === 'go';
        const all = rules.scenes.flatMap(({ steps }) => steps);
        fc.pre(
          all.some(mayWait) && JSON.stringify(all.map(({ tests }) => tests)).match(/fact\.(told|warned)/) !== null,
        );
        const scenes = rules.scenes.map((scene) => ({
          ...scene,
          steps: scene.steps.map((each) => (mayWait(each) ? { ...each, does: 'pause' } : each)),
        }));
        const some = answers(rules);
        // A loop through a command that waits is no runaway.
        fc.pre(!some[0]);
        expect(answers({ ...rules, scenes })).toEqual(some);
      }),
      { numRuns: runs(8), maxSkipsPerRun: 1000 },
    );
  });
});

describe('a game of schema 93', () => {
  const withText = (data) => setAt(data, ['facts', 'nickname'], { type: 'string' });

  it('moves to 94 with the first edit that uses it, and not before', () => {
    const before = ferry();
    expect(withSchemaNeeded(setAt(before, ['facts', 'more'], { type: 'int' }), before).schema_version).toBe(93);
    expect(withSchemaNeeded(withText(before), before).schema_version).toBe(94);
    expect(withSchemaNeeded(setAt(before, ['story_enums', 'Food'], { cases: [] }), before).schema_version).toBe(94);
    expect(previewUpgrade(before, EMPTY_CONTEXT)).toBeUndefined();
  });

  it('keeps a field of its own that 94 has a meaning for, until it is upgraded on purpose', () => {
    const before = setAt(ferry(), ['story_scenes', 'own'], { steps: [line('Press [E]', { markup: 'loud' })] });
    expect(errors(before)).toEqual([]);
    expect(
      withSchemaNeeded(setAt(before, ['story_scenes', 'own', 'steps', 1], line('', { markup: 1 })), before)
        .schema_version,
    ).toBe(93);
    expect(() => withSchemaNeeded(withText(before), before)).toThrow(
      'your own story_scenes.own.steps.0.markup would gain a meaning',
    );
    expect(previewUpgrade(before, EMPTY_CONTEXT)).toMatchObject({
      upgraded: { schema_version: 94 },
      gaining: [['story_scenes', 'own', 'steps', 0, 'markup']],
    });
  });

  it('plays every run, and says every text, as it did before it moved', () => {
    let marked = 0;
    fc.assert(
      fc.property(fc.integer(), (seed) => {
        const before = randomGame93(seed, false);
        const moved = withSchemaNeeded(withText(before), before);
        const actions = randomWalk(before, seed, 20, (list) => played(before, list));
        marked += Number(JSON.stringify(moved).includes('no_wait'));
        expect([moved.schema_version, played(moved, actions)]).toEqual([94, played(before, actions)]);
        // With no stop that it did not have, the prover sees the same game.
        expect(
          rulesOf(moved)
            .scenes.flatMap(({ steps }) => steps)
            .filter(({ does }) => does === 'pause'),
        ).toEqual([]);
      }),
      { numRuns: runs(40) },
    );
    expect(marked).toBeGreaterThan(0);
  });
});

it('a team’s own field means nothing, even with the name of another step’s field', () => {
  const own = { options: [{ steps: [line('Never.')] }], branches: 3, speaker_name: 5, markup: 'yes' };
  const steps = [{ type: 'command', name: 'shake', ...own }, line('One.', { options: 7 }), { type: 'return', ...own }];
  const story_scenes = { s: { started_by_game: {}, steps } };
  const { said, commands } = played({ schema_version: 94, world: { open: true }, story_scenes }, ['start s']);
  expect([said.map(({ text }) => text), commands]).toEqual([['One.'], [{ name: 'shake', args: [] }]]);
});
