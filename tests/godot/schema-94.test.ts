import { beforeAll, expect } from 'vitest';
import { is } from '../shared/play/games';
import { assign, fact, op } from '../shared/play/random-game-94';
import { godot, godotTest } from '../support/godot';
import { ROOT, readJson } from '../support/project';
import { SEED } from '../support/runs';
import { gameWith, probe } from './probe';

const line = (text, more) => ({ type: 'line', text, ...more });
const command = (name, ...args) => ({ type: 'command', name, args });
const detour = (scene) => ({ type: 'detour', scene });
const call = (name, ...args) => ({ function: name, args });
const when = (holds) => ({ conditions: [{ holds }] });
const choice = (...options) => ({ type: 'choice', options });
const group = (...ids) => ({ type: 'group', options: ids.map((id) => ({ id, steps: [line(id)] })) });
const moods = (...ids) => ({ Mood: { cases: ids.map((id) => ({ id })) } });
const shows = (expression) => line('{x}', { values: { x: expression } });

const fork = (...texts) => ({
  type: 'if',
  branches: [{ ...when(op('not', call('has_skill', 'swim'))), steps: texts.map((text) => line(text)) }],
});

const nested = (step) => [line('Lead.'), { type: 'if', branches: [{ steps: [step] }] }];

const SCENES = {
  tooFew: [{ type: 'call', expression: call('has_skill') }, line('Went on.')],
  mistyped: [shows(call('named', 3))],
  nested: nested(group('a', 'b')),
  lead: [line('Lead.'), { type: 'goto', scene: 'bark' }],
  forks: [line('Before.'), fork('Sinks.'), line('After.')],
  held: [shows(call('in_list', 'swim')), shows(call('in_table', 'rope'))],
  train: [
    line('Before.'),
    command('roll_stats', 7),
    line('Strong.', { conditions: [is('fact.strength', 7)] }),
    line('Swims.', when(call('has_skill', 'swim'))),
  ],
  instant: [{ ...command('roll_stats', 7), no_wait: true }, line('At {fact.strength}.')],
  members: [shows(op('+', call('level'), 1)), shows(call('knows', 'swim'))],
  luck: [shows(call('luck'))],
  sky: [shows(op('==', call('weather'), { enum: 'Mood', case: 'Sad' }))],
  lost: [shows(call('lost'))],
  rich: [line('[b]{fact.name}[/b] {hero}', { markup: true, speaker_name: 'Sir {fact.name}', tags: ['loud'] })],
  outer: [line('Out.'), detour('inner'), line('Back.')],
  inner: [
    line('In.'),
    command('wait', 1),
    line('After.'),
    line('Swims.', when(call('has_skill', 'swim'))),
    line('Last.'),
  ],
  store: [assign('name', 'Zoé'), assign('d', op('/', 1, 3)), assign('mood', { enum: 'Mood', case: 'Sad' })],
  bark: [group('a', 'b', 'c')],
  menu: [
    choice({ text: 'Swim', ...when(call('has_skill', 'swim')) }, { text: '{x}', values: { x: op('dice', 1000) } }),
  ],
  twins: [
    {
      type: 'if',
      branches: [
        { conditions: [is('fact.strength', 9)], steps: [line('Secret.'), command('wait', 1), line('More secret.')] },
        { steps: [line('Plain.'), command('wait', 1), line('More plain.')] },
      ],
    },
    line('End.'),
  ],
  deep: [detour('deep')],
  grows: [assign('name', op('+', fact('name'), fact('name'))), { type: 'goto', scene: 'grows' }],
  nowhere: [{ type: 'goto', scene_named: fact('name') }],
  commands: [command('shake'), { type: 'goto', scene: 'commands' }],
  questions: [
    { type: 'call', expression: op('dice', 2) },
    { type: 'goto', scene: 'questions' },
  ],
  cycle: [shows(fact('itself'))],
};
const LOOPS = ['deep', 'grows', 'nowhere', 'commands', 'questions', 'cycle'];

const gameOf = (scenes = {}, more = {}) => ({
  schema_version: 94,
  world: { open: true, saliency: 'least_seen' },
  story_enums: moods('Calm', 'Sad', 'Wild'),
  story_functions: {
    has_skill: {},
    luck: { type: 'number' },
    weather: { type: 'enum', enum: 'Mood' },
    level: { type: 'number', member: 'Player.level' },
    knows: { member: 'Player.has_skill' },
    lost: { member: 'Player.bag.has' },
    named: { member: 'Player.has_node' },
    in_list: { member: 'Player.skills.has' },
    in_table: { member: 'Player.pockets.has' },
  },
  facts: {
    strength: { type: 'int', set_by_game: true },
    name: { type: 'string', default: '[i]Al', set_by_game: true },
    d: { type: 'number', default: 2, set_by_game: true },
    mood: { type: 'enum', enum: 'Mood', set_by_game: true },
    itself: { computed: op('or', fact('itself'), fact('itself')) },
  },
  story_scenes: Object.fromEntries(
    Object.entries({ ...SCENES, ...scenes })
      .filter(([, steps]) => steps)
      .map(([id, steps]) => [id, { steps, started_by_game: { once: id === 'store' || id === 'stored' } }]),
  ),
  ...more,
});
const GAME = gameOf();
const renames = (...pairs) => ({
  $renames: Object.fromEntries(pairs.map(([from, to]) => [from, { collection: 'story_scenes', from, to }])),
});

const RENAMED = gameOf(
  { outer: undefined, around: SCENES.outer },
  {
    story_enums: moods('Calm', 'Blue', 'Wild'),
    facts: { might: GAME.facts.strength, mood: GAME.facts.mood },
    $renames: {
      ...renames(['outer', 'around']).$renames,
      fact: { collection: 'facts', from: 'strength', to: 'might' },
      case: { collection: 'story_enums', record: 'Mood', from: 'Sad', to: 'Blue' },
    },
  },
);

const begin = (scene) => [
  ['publish', GAME],
  ['start', SEED],
  ['register', 'has_skill'],
  ['forget'],
  ['start_scene', scene],
];
const later = (master) => [['keep'], ['start'], ['publish', master], ['forget'], ['go_back']];
const read = (count) => Array.from({ length: count }, () => ['advance']);
const atCommand = [...begin('outer'), ...read(2)];
const atQuestion = [...atCommand, ['release']];
const inTwin = [...begin('twins'), ...read(1)];
const [secret, plain] = SCENES.twins[0].branches;

const OLD = readJson(ROOT, 'fixtures/released/save-93.json');

const music = (clip) => ({ music: { mode: 'custom', clip } });
const SCORED = {
  ...GAME,
  audio_clips: { waltz: {}, drums: {} },
  story_scenes: {
    dance: { started_by_game: {}, audio: music('waltz'), steps: [detour('aside'), detour('fight'), line('Back.')] },
    aside: { steps: [line('Aside.')] },
    fight: { audio: music('drums'), steps: [line('Fight.')] },
  },
};

const SCRIPTS = {
  music: [
    ['publish', SCORED],
    ['start'],
    ['forget'],
    ['start_scene', 'dance'],
    ['music'],
    ...read(1),
    ['keep'],
    ['go_back'],
    ['music'],
    ...read(1),
    ['music'],
  ],
  unregistered: [
    ['publish', GAME],
    ['start'],
    ['forget'],
    ['start_scene', 'luck'],
    ['start'],
    ['start_scene', 'members'],
  ],
  pace: [...begin('train'), ...read(3)],
  instant: begin('instant'),
  members: [['be_autoload', 'Player'], ...begin('members'), ...read(2), ['start_scene', 'lost']],
  held: [['be_autoload', 'Player'], ...begin('held'), ...read(1)],
  tooFew: begin('tooFew'),
  mistyped: [['be_autoload', 'Player'], ...begin('mistyped')],
  wrongType: [
    ['register', 'luck', 'much'],
    ...begin('luck'),
    ['register', 'weather', 'Windy'],
    ['start'],
    ['start_scene', 'sky'],
  ],
  byCase: [['register', 'weather', 'Sad'], ...begin('sky')],
  rich: [
    ['speak_in', 'en', { hero: '[u]' }],
    ...begin('rich'),
    ...['name', 'markup', 'tags'].map((key) => ['line_has', key]),
  ],
  setting: [
    ...begin('store'),
    ['forget'],
    ['set_value', 'fact.d', 0.1],
    ['add_value', 'fact.d', 0.2],
    ['set_value', 'fact.mood', 'Wild'],
    ['set_value', 'fact.name', '"3"'],
    ['set_value', 'fact.mood', 9],
    ['set_value', 'fact.name', 3],
    ['get_value', 'fact.name'],
    ['value', 'fact.name'],
  ],
  values: [
    ...begin('store'),
    ...later(
      gameOf(
        { store: undefined, stored: SCENES.store },
        { story_enums: moods('Wild', 'Calm', 'Sad'), ...renames(['store', 'stored']) },
      ),
    ),
    ...['name', 'd', 'mood'].map((id) => ['get_value', `fact.${id}`]),
    ['start_scene', 'stored'],
  ],
  caseGone: [
    ...begin('store'),
    ...later(gameOf({}, { story_enums: moods('Calm', 'Wild') })),
    ['get_value', 'fact.mood'],
    ['ask', 'notes'],
  ],
  seen: [
    ...begin('bark'),
    ...read(1),
    ...later(gameOf({ bark: undefined, barks: [line('Hm.'), group('a', 'c', 'b')] }, renames(['bark', 'barks']))),
    ['start_scene', 'barks'],
    ...read(1),
  ],
  answers: [...begin('menu'), ['current_options'], ['keep'], ['start', SEED + 1], ['go_back']],
  atCommand: [...atCommand, ...later(GAME), ...read(3)],
  edited: [
    ...atCommand,
    ...later(
      gameOf(
        {
          outer: [detour('bark'), line('Out!'), detour('within'), line('Back!')],
          inner: undefined,
          within: [command('wait', 1), line('New.'), ...SCENES.inner],
        },
        renames(['inner', 'within']),
      ),
    ),
    ...read(2),
  ],
  commandGone: [
    ...atCommand,
    ...later(gameOf({ inner: [line('In.'), line('After.')], outer: [line('Out.'), line('Back.')] })),
    ...read(1),
  ],
  sceneGone: [...atCommand, ...later(gameOf({ inner: undefined })), ['ask', 'notes']],
  atQuestion: [...atQuestion, ...later(gameOf({ inner: [line('New.'), ...SCENES.inner] })), ...read(2)],
  newCandidate: [...begin('lead'), ...later(gameOf({ bark: [group('new', 'a', 'b', 'c')] })), ...read(1)],
  nestedGroup: [...begin('nested'), ...later(gameOf({ nested: nested(group('new', 'a', 'b')) })), ...read(1)],
  rewordedFork: [
    ...begin('forks'),
    ...later(gameOf({ forks: [line('Before.'), line('New.'), fork('Sinks!', 'Glug.'), line('After.')] })),
    ...read(2),
  ],
  twinMoved: [...inTwin, ...later(gameOf({ twins: [{ type: 'if', branches: [plain, secret] }] }))],
  twinGone: [...inTwin, ...later(gameOf({ twins: [{ type: 'if', branches: [secret] }] }))],
  from93: [
    ['start'],
    ['publish', { ...OLD.master, schema_version: 94 }],
    ['take', OLD.save],
    ['forget'],
    ['go_back'],
    ...read(2),
    ['choose', 0],
  ],
  queuedCase: [
    ...begin('menu'),
    ['set_value', 'fact.mood', 1],
    ...later(gameOf({}, { story_enums: moods('Wild', 'Calm', 'Sad') })),
    ['choose', 1],
  ],
  queuedRenamedCase: [...begin('menu'), ['set_value', 'fact.mood', 'Sad'], ...later(RENAMED), ['choose', 1]],
  renamedInPlay: [
    ...begin('menu'),
    ['set_value', 'fact.strength', 4],
    ['play_scene', 'outer'],
    ['publish', RENAMED],
    ['forget'],
    ['choose', 1],
    ['publish', RENAMED],
    ...read(1),
  ],
  damage: [
    ...begin('store'),
    ['start_scene', 'bark'],
    ...read(1),
    ['start_scene', 'outer'],
    ...read(2),
    ['keep'],
    ['damage'],
  ],
  ...Object.fromEntries(LOOPS.map((scene) => [scene, begin(scene)])),
};

let heard = {};
beforeAll(async () => {
  if (godot) heard = probe(await gameWith(GAME), 'autoload', SCRIPTS, { seconds: 100 });
}, 100_000);
const failure = (pattern) => expect.stringMatching(new RegExp(`^failed .*${pattern}`));
const failuresOf = (name) => heard[name].filter((each) => /^failed/.test(each));

godotTest('a condition or a call after a command sees what it did, and is asked only once the reader is there', () => {
  expect(heard.pace).toEqual([
    'line Before.',
    'command roll_stats [7]',
    'fact.strength 0>7',
    'line Strong.',
    'asked swim',
    'line Swims.',
    'idle',
  ]);
  expect(heard.instant).toEqual(['command roll_stats [7]', 'line At 0.']);
});

godotTest('a function is what the game registered or an autoload’s member, and else a clear error', () => {
  expect(heard.members).toEqual(['line 4', 'asked swim', 'line False', 'idle', failure('Player has no "bag"'), 'idle']);
  expect(heard.byCase).toEqual(['line True']);
  expect(failuresOf('unregistered')).toEqual([
    failure('story_scenes.luck.steps.0: the game has no function luck.*register_function'),
    failure('no autoload "Player"'),
  ]);
  expect(failuresOf('wrongType')).toEqual([
    failure('luck\\(\\) must answer with a finite number, and gave much \\(String\\)'),
    failure('one of Calm, Sad, Wild'),
  ]);
});

godotTest('a function that does not take its arguments stops play, even where its answer is dropped', () => {
  expect(heard.tooFew).toEqual([failure('does not take the arguments of has_skill\\(\\)'), 'idle']);
  expect(heard.mistyped).toEqual([failure('does not take the arguments of named\\(3\\)'), 'idle']);
});

godotTest('a member may be a method of a list or of a dictionary', () => {
  expect(heard.held).toEqual(['line False', 'line True']);
});

godotTest('what the game reported while a scene waited follows renames, in a save and in a running game', () => {
  expect(heard.queuedRenamedCase).toContain('fact.mood 0>1');
  expect(heard.renamedInPlay).toEqual(['fact.might 0>4', 'line Out.', 'line In.']);
});

godotTest('a save does not skip a group or a branch that the player had not reached, once it is edited', () => {
  expect(heard.newCandidate).toEqual(['line Lead.', 'line new']);
  expect(heard.nestedGroup).toEqual(heard.newCandidate);
  expect(heard.rewordedFork).toEqual(['line Before.', 'line New.', 'asked swim', 'line Sinks!']);
});

godotTest('a line has its name, ranges and tags, and no value becomes markup', () => {
  expect(heard.rich).toEqual([
    'line [i]Al [u]',
    'Sir [i]Al',
    [{ name: 'b', start: 0, length: 5, properties: {} }],
    ['loud'],
  ]);
});

godotTest('the game sets and reads texts, decimals and cases', () => {
  expect(heard.setting.filter((each) => each !== 'idle' && each !== false)).toEqual([
    'fact.d 0.33333334>0.1',
    'fact.d 0.1>0.3',
    'fact.mood 1>2',
    'fact.name Zoé>"3"',
    failure('"fact.mood" cannot hold 9'),
    failure('"fact.name" cannot hold 3'),
    '"3"',
    failure('get_value'),
    0,
  ]);
});

godotTest('a save keeps values, cases by name, view counts and started scenes, across renames', () => {
  expect(heard.values).toEqual(['idle', 'Zoé', 0.33333334, 2, false]);
  expect(heard.caseGone).toEqual(['idle', 0, ['fact.mood can no longer hold its saved value.']]);
  expect(heard.queuedCase).toContain('fact.mood 0>2');
  expect(heard.seen).toEqual(['idle', 'line Hm.', 'line c']);
});

godotTest('a save at a choice keeps its dice and its answers, and asks nothing again', () => {
  const [asked, offered, options, ...rest] = heard.answers;
  expect([asked, options[0].open, rest]).toEqual(['asked swim', false, ['idle', offered]]);
});

godotTest('a save inside a detour, at a command or at a question, goes on there after edits', () => {
  expect(heard.atCommand).toEqual(['line After.', 'asked swim', 'line Last.', 'line Back.', 'idle']);
  expect(heard.edited).toEqual(['line After.', 'asked swim', 'line Last.', 'line Back!']);
  expect(heard.atQuestion).toEqual(['line After.', 'asked swim', 'line Last.', 'line Back.']);
  expect(heard.commandGone).toEqual(['line After.', 'line Back.']);
  expect(heard.sceneGone).toEqual(['line Back.', ['The step that waited in the scene "inner" no longer exists.']]);
});

godotTest('a detour keeps its caller’s music unless it has its own, and gives it back, across a save too', () => {
  expect(heard.music.filter((each) => !/^line /.test(each))).toEqual(
    ['dance', 'fight', 'dance'].map((id) => `story_scenes.${id}.audio.music`),
  );
});

godotTest('a save never resumes at the same command in another branch', () => {
  expect(heard.twinMoved).toEqual(['line More plain.']);
  expect(heard.twinGone).toEqual(['idle']);
});

godotTest('a save that the first release made in schema 93 opens whole in 94', () => {
  expect(heard.from93).toEqual([
    'line [E] one',
    'command shake []',
    'fact.strength 0>4',
    'line two',
    'choice Go',
    'line gone',
  ]);
});

godotTest('a damaged save is refused, or else plays without a script error', () => {
  expect(heard.damage).toEqual([{ refused: expect.toSatisfy((count) => count > 300), changed_play: 0 }]);
});

godotTest('each runaway is an error that names its cause and its place', () => {
  expect(LOOPS.flatMap(failuresOf)).toEqual([
    failure('story_scenes.deep.steps.0: more than 100 detours'),
    failure('story_scenes.grows.steps.0: fact.name would hold a text of more than 10000'),
    failure('story_scenes.nowhere.steps.0: there is no scene "\\[i\\]Al"'),
    failure('story_scenes.commands.steps.0: .*10000 commands'),
    failure('story_scenes.questions.steps.0: .*10000 commands and questions'),
    failure('story_scenes.cycle.steps.0: .*worked out from itself'),
  ]);
});
