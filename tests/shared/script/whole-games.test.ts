import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exportYarn } from '../../../src-shared/script/yarn-export';
import { importYarn } from '../../../src-shared/script/yarn-import';
import { ROOT } from '../../support/project';
import { contextOf, imported, node, OPEN, played, problems } from './yarn-support';

const fixture = (name) => readFileSync(`${ROOT}/fixtures/yarn/${name}.yarn`, 'utf8');
const start = (body, data = OPEN) => imported(data, node('Start', body)).data;
const stepsOf = (data, id = 'Start') => data.story_scenes[id].steps;

describe('a file plays as in Yarn', () => {
  test.each(['menu-spaces-only-line', 'menu-comment-then-blank'])('%s is one menu', (name) => {
    const { data, warnings } = imported(OPEN, fixture(name));
    expect([played(data).menu, warnings]).toEqual([['A', 'B'], []]);
  });

  test('an empty line in a body ends its menu, with a warning there', () => {
    const { data, warnings } = imported(OPEN, fixture('menu-blank-in-body'));
    expect(played(data).menu).toEqual(['A']);
    expect(played(data, ['choose 0'])).toMatchObject({ lines: ['a', 'a2'], menu: ['B'] });
    expect(warnings).toMatchObject([{ file: '1.yarn', line: 5 }]);
  });

  test('markup', () => {
    expect(played(imported(OPEN, fixture('markup')).data).lines).toEqual([
      'That is very far.',
      'Wait for it.',
      '[sic] and [b]x[/b]',
    ]);
  });

  test.each([
    ['<<set $a to true>>\n{$a} {not $a} {number($a)}', 'True False 1'],
    ['<<set $n to 1>>\n<<set $n -= 4>>\n{$n}', '-3'],
    ['<<set $n to 3>>\n<<set $m to $n / 2>>\n<<set $k to $m + 1>>\n{$n} {$m} {$k}', '3 1.5 2.5'],
    ['<<set $gold to 1>>\n<<set $Gold to 2>>\n{$gold}{$Gold}', '12'],
    ['<<set $s to "[b]">>\n<<set $s += "x">>\n[i]{$s}[/i] {"[u]"}', '[b]x [u]'],
    ['<<declare $n = 2>>\n<<declare $big = $n * 2 > 5>>\n<<set $n *= 2>>\n{$big}', 'True'],
    ['<<set $n to 2>> <<set $n += 1>> Now {$n}', 'Now 3'],
    ['<<set $n to 2>>\n[plural value={$n - 1} one="a \\\\"pie\\\\"" other="% pies"/]', 'a "pie"'],
    ['<<enum Food>>\n<<case Fig = "fig">>\n<<case Nut = "nut">>\n<<endenum>>\n<<set $f to .Nut>>\n{$f}', 'nut'],
    ['Press [E] to go', 'Press [E] to go'],
  ])('%j says %j', (body, words) => {
    expect(played(start(body)).lines).toEqual([words]);
  });

  test('an option has its speaker, and a speaker may be a value', () => {
    const { said, options } = played(start('<<declare $cat = "Tib">>\n{$cat}: Mew\n@ann: Hi\n-> Bob: Yes'));
    expect([...said, ...options]).toMatchObject([
      { name: 'Tib', text: 'Mew' },
      { name: '@ann', text: 'Hi' },
      { speaker: 'bob', text: 'Yes' },
    ]);
  });

  test('a group prefers the line in which Yarn counts the most conditions', () => {
    const body = '<<declare $a = true>>\n=> One <<if $a xor false>>\n=> Two <<if true and $a and $a>>\n=> None';
    expect(played(start(body)).available).toEqual(['roll 1']);
  });
});

describe('whose word it is', () => {
  const game = { ...OPEN, key_items: { sword: { name: 'Sword' } }, quests: { tale: { name: 'Tale' } } };
  const BODY = '<<give sword>>\n<<give_coins 5>>\nHi <<if has("x")>>';

  test('another game’s commands and functions are its own, also once exported', () => {
    const data = start(BODY, game);
    expect(stepsOf(data)).toMatchObject([
      { type: 'command', name: 'give', args: ['sword'] },
      { type: 'command', name: 'give_coins', args: [5] },
      { conditions: [{ holds: { function: 'has', args: ['x'] } }] },
    ]);
    const { text } = exportYarn(contextOf(data));
    expect(text).toContain('\n<<give_coins 5>> //');
    expect(imported(data, text).data).toBe(data);
  });

  test.each([
    ['our tag', `#hatchery\n${node('Start', '<<give_coins 5>>')}`],
    ['a record in quotes', node('Start', '<<give_coins 5>>\n<<start_quest "Tale">>')],
    ['a label and its goto', node('Start', '<<give_coins 5>>\n<<label a>>\n-> A\n  <<goto a>>')],
  ])('a file is ours by %s, and then by the scene that it replaces', (_, text) => {
    const { data } = imported(game, text);
    expect(stepsOf(data)[0]).toMatchObject({ address: 'player.coins', value: 5 });
    expect(stepsOf(start('<<give_coins 6>>', data))).toMatchObject([{ address: 'player.coins', value: 6 }]);
  });

  test('functions and members are declared from their use', () => {
    const body = '<<if Skills.has("swim") and Player.health > luck(1, true)>>\n{title()}\n<<call save()>>\n<<endif>>';
    expect(start(body).story_functions).toEqual({
      Skills_has: { type: 'bool', parameters: [{ type: 'string' }], member: 'Skills.has' },
      Player_health: { type: 'number', member: 'Player.health' },
      luck: { type: 'number', parameters: [{ type: 'number' }, { type: 'bool' }] },
      title: { type: 'string' },
      save: { type: 'bool' },
    });
  });

  test('a fact that is written by its address is that fact', () => {
    const named = { schema_version: 94, facts: { hero: { type: 'string', name: 'Player' }, rank: { name: 'hero' } } };
    const data = start('Hello, {fact.hero}.', named);
    expect([data.story_functions, data.story_scenes.Start.steps[0].text]).toEqual([undefined, 'Hello, {fact.hero}.']);
  });

  test('what schema 93 can hold leaves a project there, and anything else moves it', () => {
    const old = { schema_version: 93, quests: game.quests };
    expect(imported(old, fixture('forgotten-jump')).data.schema_version).toBe(93);
    expect(start('<<set $n to 2 * 3>>\n{$n} \\[E\\] <<if $n > 1 xor $a>>\n<<return>>', old).schema_version).toBe(93);
    for (const body of ['{$a} <<if $a>>', '[b]Hi[/b]', '<<declare $s = "">>', '=> A'])
      expect(start(body, old).schema_version).toBe(94);
  });

  test('an export of release 0.1 means what it meant', () => {
    const text = `#language:en\n\n${node('Start', '<<declare $a = false>>\n<<set $a to 1>>\n=> [b]{$a}[/b] <<if $a == 1>>\n-> Note: no')}`;
    const { data } = imported({ schema_version: 93 }, text);
    expect(data.schema_version).toBe(93);
    expect(played(data, ['roll 0'])).toMatchObject({ lines: ['[b]1[/b]'], menu: ['Note: no'] });
  });
});

describe('several files', () => {
  test('every problem is told at once, by file and line', () => {
    const found = problems(
      OPEN,
      node('A', '<<jump b>>\n<<declare $n = 1>>\n<<set $n to "x">>'),
      node('B', 'Hi {$who}\n<<declare $n = 2>>\n<<set $n to>>') + node('A', 'Again'),
    );
    expect(found.map((one) => one.split(' ')[0]).join(' ')).toBe(
      '1.yarn:3 1.yarn:5 2.yarn:3 2.yarn:4 2.yarn:5 2.yarn:7',
    );
  });

  test('the game may start what nothing jumps to, and one scene of a ring', () => {
    const ring = node('End', '<<jump Start>>') + node('Start', '<<detour Aside>>\n<<jump End>>');
    const { data, started } = imported(OPEN, ring, node('Aside', 'Hi') + node('Door', 'Shut') + node('Vars', ''));
    expect(started).toEqual(['Door', 'Start']);
    expect(data.story_scenes.Door.started_by_game).toEqual({});
  });

  test('a whole number becomes a decimal when its script needs it, unless it has a range', () => {
    const data = start('<<set $n to 3>>');
    expect(played(start('<<set $n to 3>>\n<<set $n /= 2>>\n{$n}', data)).lines).toEqual(['1.5']);
    const bounded = { ...OPEN, facts: { n: { type: 'int', max: 9 } } };
    expect(problems(bounded, node('Start', '<<set $n /= 2>>'))).toEqual([expect.stringMatching(/:3 .*decimal/)]);
  });

  test('a shadow is checked, and takes its source’s translations', () => {
    const source = { type: 'line', id: 'hi', text: { en: 'Hello', fr: 'Bonjour' } };
    const game = { ...OPEN, story_scenes: { A: { steps: [source] } } };
    expect(played(start('Hello #shadow:hi', game), [], 'fr').lines).toEqual(['Bonjour']);
    expect(problems(game, node('Start', 'Bye #shadow:hi\nHello #shadow:no'))).toHaveLength(2);
  });
});

describe('node groups', () => {
  const RAIN = node('Start', 'It rains on the harbour.', 'when: once if $wet');
  const SUN = node('Start', 'The sun is out at last.', 'when: always');
  const FOG = node('Start', 'Fog.', 'when: not $wet\nwhen: $cold\nsubtitle: Fog');

  test('are a hub and its members, and are exported as they came', () => {
    const { data } = imported(OPEN, RAIN + SUN, FOG);
    expect(Object.keys(data.story_scenes)).toEqual(['Start_1', 'Start_2', 'Start_Fog', 'Start']);
    expect(played(data, ['roll 1']).lines).toEqual(['The sun is out at last.']);
    const { text } = exportYarn(contextOf(data), 'Start_2');
    expect(text.match(/^when: .*/gm)).toEqual(['when: once if $wet', 'when: always', 'when: not $wet and $cold']);
    expect(imported(data, text).data).toBe(data);
    expect(imported(OPEN, text).data).toEqual(data);
  });

  test('a member keeps its scene and its lines when nodes are added or moved', () => {
    const { data } = imported(OPEN, RAIN + SUN);
    const after = imported(data, node('Start', 'Snow.', 'when: always') + SUN + RAIN).data;
    expect(after.story_scenes).toMatchObject({
      Start_1: data.story_scenes.Start_1,
      Start_2: data.story_scenes.Start_2,
    });
    expect(stepsOf(after)[0].options.slice(1)).toEqual(stepsOf(data)[0].options.toReversed());
  });

  describe('spread over files', () => {
    const from = (data, name, text) => importYarn(contextOf(data), [{ name, text }]);
    const members = (data) => stepsOf(data)[0].options.map(({ steps }) => steps[0].scene);
    const both = from(from(OPEN, 'sky/sun.yarn', SUN).data, 'rain.yarn', RAIN).data;

    test('a second file adds to the group, and either comes in again with no change', () => {
      expect(members(both)).toEqual(['Start_1', 'Start_2']);
      expect(both.story_scenes.Start_1.steps[0].text).toBe('The sun is out at last.');
      expect(from(both, 'sun.yarn', SUN).data).toBe(both);
      expect(from(both, 'rain.yarn', RAIN).data).toBe(both);
    });

    test('a file rewrites and removes its own members only', () => {
      const rewritten = from(both, 'sun.yarn', node('Start', 'Hail.', 'when: always')).data;
      expect(members(rewritten)).toEqual(['Start_1', 'Start_2']);
      expect(rewritten.story_scenes.Start_1.steps[0].text).toBe('Hail.');
      const wider = from(both, 'sun.yarn', SUN + FOG.replace('$cold', 'true')).data;
      expect(members(wider)).toEqual(['Start_1', 'Start_2', 'Start_Fog']);
      const { data, warnings } = from(wider, 'sun.yarn', SUN);
      expect(members(data)).toEqual(['Start_1', 'Start_2']);
      expect(warnings.map(({ words }) => words.en)).toEqual([expect.stringContaining('Start_Fog')]);
    });

    test('a node that moved to another file is the same one, and one that only looks like it is not', () => {
      expect(members(from(both, 'all.yarn', SUN + RAIN).data)).toEqual(['Start_1', 'Start_2']);
      expect(members(from(both, 'more.yarn', SUN.replace('last.', 'last. Or not.')).data)).toHaveLength(3);
    });
  });
});

test('an export has only what Yarn compiles', () => {
  const flag = (value) => [{ address: 'fact.flag', op: '==', value }];
  const said = (text) => [{ type: 'line', text }];
  const menu = (text) => ({ type: 'choice', options: [{ text, steps: said('x') }] });
  const steps = [
    ...said('{hero}, press [E]: {fact.flag}'),
    { type: 'command', name: 'log', args: ['a>b {c}'], tags: ['loud'] },
    {
      type: 'if',
      branches: [
        { id: 'a', once: true, steps: [menu('A'), menu('B')] },
        { conditions: flag(1), steps: said('B') },
        { steps: [{ type: 'goto', scene: 'Start', label: 'top' }] },
      ],
    },
    { type: 'label', name: 'top' },
  ];
  const data = { schema_version: 93, facts: { flag: {} }, story_scenes: { Start: { steps } } };
  const { text } = exportYarn(contextOf(data));
  expect(/---\n(.*)\n===/s.exec(text)[1].split('\n')).toEqual([
    '<<declare $flag = false>>',
    '<<declare $hatchery_placeholder = placeholder("") == "">>',
    '{placeholder("hero")}, press \\[E\\]\\: {number($flag)}',
    '<<log "a{">"}b {"{"}c}">>',
    '<<once>>',
    '    -> A',
    '        x',
    '    <<if false>><<endif>>',
    '    -> B',
    '        x',
    '<<else>> // next branch',
    '<<if $flag>>',
    '    B',
    '<<else>>',
    '    <<jump_at Start top>>',
    '<<endif>>',
    '<<endonce>>',
    '<<label top>>',
  ]);
  expect(imported(data, text).data).toBe(data);
});

test('an export makes Yarn count the visits that only a header reads', () => {
  const { data } = imported(OPEN, node('Start', 'Hi') + node('Bark', 'Again?', 'when: visited("Start")'));
  const { text } = exportYarn(contextOf(data));
  expect(text).toContain('---\n<<declare $hatchery_visits_1 = visited_count("Start")>>\nAgain?');
  expect(imported(data, text).data).toBe(data);
});

describe('limits', () => {
  test('a line with 48,000 values is refused', () => {
    for (const line of ['{$a}'.repeat(48_000), `<<say ${'{$a} '.repeat(48_000)}>>`])
      expect(problems(OPEN, node('Start', line))).toEqual(['1.yarn:3 A line holds 1000 values at most.']);
  });

  test('nesting past the limit says so, and nothing else', () => {
    const body = `${'<<if true>>\n'.repeat(30)}Hi\n${'<<endif>>\n'.repeat(30)}`;
    expect(problems(OPEN, node('Start', body))).toEqual(['1.yarn:23 A script nests 20 levels at most.']);
  });

  test('a long chain stays shallow, and what a file could not hold is refused', () => {
    const within = (depth, line) =>
      node('Start', `<<set $n to 1>>\n${'<<if true>>\n'.repeat(depth)}${line}\n${'<<endif>>\n'.repeat(depth)}`);
    expect(played(imported(OPEN, within(20, `{$n${' + $n'.repeat(499)}}`)).data).lines).toEqual(['500']);
    expect(problems(OPEN, within(20, `{${'floor('.repeat(9)}$n${')'.repeat(9)}}`))).toEqual([
      expect.stringMatching(/:24 .*too deeply/),
    ]);
  });
});
