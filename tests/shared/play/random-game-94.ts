import { chance } from './chance';
import { add, set, step, when } from './games';

const SCENES = ['s0', 's1', 's2', 's3'];

export const op = (name, ...args) => ({ op: name, args });
export const fact = (id) => ({ address: `fact.${id}` });
export const assign = (id, to) => ({ type: 'assign', address: `fact.${id}`, to });

/**
 * A small game that uses all of schema 94, most often in an open world. Its values are finitely many, but for how often
 * the candidates of a group were seen. `wild` adds values that grow for ever, and answers that cannot be listed.
 */
export function randomGame94(seed, wild) {
  const { random, below, pick, maybe, upTo } = chance(seed ^ 0x2545f491);
  // Each game uses a few of the forms, so that its states can be listed and each form comes up often enough to matter.
  const keeps = new Map();
  const some = (forms) => {
    const kept = Object.keys(forms).filter((name, rank) => {
      if (!keeps.has(name)) keeps.set(name, random() < 0.45);
      return forms[name] && (rank === 0 || keeps.get(name));
    });
    return forms[pick(...kept)]();
  };
  const call = (name, ...args) => ({ function: name, args });
  const mood = () => ({ enum: 'Mood', case: pick('Calm', 'Sad', 'Wild') });
  let ids = 0;

  const whole = (asks, depth = 0) =>
    some({
      constant: () => below(4) - 1,
      n: () => fact(pick('n', 'n', 'm')),
      ofGame: () => fact('told'),
      sum: depth < 2 && (() => op(pick('+', '-', '*', 'min', 'max'), whole(asks, depth + 1), fact('n'))),
      rounded: depth < 2 && (() => op(pick('round', 'floor', 'ceil', 'inc', 'dec', 'int'), decimal(asks, depth + 1))),
      rest: depth < 2 && (() => op('%', whole(asks, depth + 1), pick(2, fact('m')))),
      die: asks && (() => pick(op('dice', 3), op('random_range', 0, fact('n')), op('random_range_float', -1, 1))),
      visits: wild && (() => op('visited_count', pick({ scene: pick(...SCENES) }, fact('next')))),
    });
  const decimal = (asks, depth = 0) =>
    some({
      half: () => pick(0.5, -1.5, 2.5, 0.1, fact('d')),
      ratio: depth < 2 && (() => op('/', whole(asks, depth + 1), pick(2, 3, fact('m')))),
      places: depth < 2 && (() => pick(op('round_places', op('/', fact('n'), 3), 1), op('decimal', fact('d')))),
      growth: wild && (() => op(pick('+', '*'), fact('d'), 1.5)),
      drawn: wild && asks && (() => pick(op('random'), call('luck'))),
    });
  const string = (asks) =>
    some({
      word: () => pick('a', 'b', '[b]', fact('s')),
      joined: () => op('+', 'a', pick(op('string', fact('n')), op('format', '{0:F1}', fact('d')))),
      longer: wild && (() => op('+', fact('s'), pick('a', fact('s')))),
      named: wild && asks && (() => call('nickname')),
    });
  const bool = (asks, depth = 0) =>
    some({
      flag: () => fact(pick('f', 'g')),
      compared: () => op(pick('<', '<=', '==', '!=', '>', '>='), fact('n'), whole(asks, 1)),
      decimals: () => op(pick('<', '==', '>='), fact('d'), decimal(asks, 1)),
      strings: () => op(pick('==', '!='), fact('s'), string(asks)),
      moods: () => op('==', asks && random() < 0.3 ? call('weather') : fact('mood'), mood()),
      logic:
        depth < 2 &&
        (() => op(pick('and', 'or', 'xor', '=='), bool(asks, depth + 1), op('not', bool(asks, depth + 1)))),
      smart: () => fact(asks && random() < 0.3 ? 'lucky' : 'rich'),
      visited: () => pick(op('visited', { scene: pick(...SCENES) }), op('visited', fact('next'))),
      content: () => op('has_any_content', pick({ scene: 'bark' }, fact('next'))),
      skill: asks && (() => call('has_skill', string(false))),
      odds:
        asks &&
        (() =>
          pick(
            op('<', op('random'), 0.5),
            op('>=', call('luck'), 2),
            op('==', 'a', call('nickname')),
            op('>', op('dice', 1000), 999),
          )),
      flagOfGame: () => fact('warned'),
    });
  const clause = (asks) =>
    pick(
      () => ({ holds: bool(asks) }),
      () => ({ holds: bool(asks) }),
      () => ({ any: [[{ holds: bool(asks) }], [when('fact.g', '==', true)]] }),
      () => when(`quests.${pick('a', 'b')}.state`, '==', below(2)),
      () => pick(when('fact.n', pick('<', '>='), 2), when('fact.d', '>', 0), when('fact.rich', '==', false)),
    )();
  const conditions = (odds, asks = true) => maybe(odds, () => [clause(asks)]);
  const spendable = () => ({ id: `l${++ids}`, once: maybe(0.15, () => true) });
  const words = () =>
    pick(
      () => ({ text: '[E] {fact.s} {fact.d} {fact.mood} {fact.rich} {hero}' }),
      () => ({ text: '{x} and {y}', values: { x: pick(bool, decimal, string)(true), y: whole(true) }, tags: ['loud'] }),
      () => ({
        speaker_name: 'Sir {fact.s}',
        markup: true,
        text: {
          en: '[b]é😀 [wave size={x} far=true]{fact.s}[/b] [pause=1.5/] \\[[plural value={x} one="% pie" other="% pies"/][/]',
          fr: '[ordinal value={x} one="%er" other="%e"/] [select value={fact.s} a="elle" other="il"/]',
        },
        values: { x: pick(whole, decimal)(true) },
      }),
    )();
  const toScene = () =>
    some({
      byId: () => ({ scene: pick(...SCENES, 'bark') }),
      byName: () => ({ scene_named: pick(fact('next'), op('+', 's', op('string', whole(true, 2)))) }),
    });
  const effect = () => set(`quests.${pick('a', 'a', 'b')}.state`, pick(1, 1, 1, 2, 2, 3));

  const body = (depth, own) =>
    [0, ...upTo(depth === 0 ? 3 : 1, () => 0)].map(() => ({ ...anyStep(depth, own), conditions: conditions(0.2) }));
  const options = (depth, own, more = () => ({})) =>
    [0, 0, ...upTo(1, () => 0)].map(() => ({
      ...spendable(),
      conditions: conditions(0.4),
      steps: maybe(0.8, () => body(depth + 1, own)),
      ...more(),
    }));
  const anyStep = (depth, own) =>
    random() < 0.25
      ? step(effect())
      : some({
          assigned: () =>
            some({
              toWhole: () => assign(pick('n', 'n', 'm'), whole(true)),
              toFlag: () => assign(pick('f', 'g'), bool(true)),
              toDecimal: () => pick(assign('d', decimal(true)), step((wild ? add : set)('fact.d', 1))),
              toString: () => assign('s', string(true)),
              toMood: () => assign('mood', pick(mood(), call('weather'))),
              toNext: () => assign('next', pick({ scene: pick(...SCENES) }, 's1', 'nowhere')),
            }),
          fixed: () => step(pick(add('fact.n', pick(1, -1)), set('fact.f', pick(true, false)))),
          line: () => ({ type: 'line', ...spendable(), ...words() }),
          command: () => ({
            type: 'command',
            ...pick(
              { name: 'shake' },
              { name: 'show{x}', args: ['{x}', 'a {x}', 2], values: { x: pick(bool, decimal)(true) } },
            ),
            no_wait: maybe(0.2, () => true),
          }),
          called: () => ({ type: 'call', expression: call('has_skill', string(true)) }),
          // Mostly to a later scene, since a game that always recurses shows little.
          detour: () => ({
            type: 'detour',
            ...(own < 3 && random() < 0.8
              ? { scene: SCENES[own + 1 + below(3 - own)] }
              : random() < 0.5
                ? { scene: 'bark' }
                : toScene()),
          }),
          leaving: () => pick({ type: 'end' }, { type: 'return' }, { type: 'goto', ...toScene() }),
          choice:
            depth < 2 &&
            (() => ({
              type: 'choice',
              options: options(depth, own, () => ({ ...words(), speaker: maybe(0.3, () => 'ann') })),
            })),
          branches: depth < 2 && (() => ({ type: 'if', branches: options(depth, own) })),
          group: depth < 2 && (() => ({ type: 'group', options: options(depth, own) })),
        });
  keeps.set('choice', true);

  const isOpen = random() < 0.75;
  const scenes = SCENES.map((id, rank) => [
    id,
    {
      steps: body(0, rank),
      untracked: maybe(0.1, () => true),
      started_by_game:
        isOpen && (rank === 0 || random() < 0.4)
          ? { once: random() < 0.6, conditions: conditions(rank === 0 ? 0 : 0.4, false) }
          : undefined,
    },
  ]);
  const candidates = ['bark_a', 'bark_b'].map((scene) => ({
    ...spendable(),
    conditions: maybe(0.6, () => [
      pick(when('fact.f', '==', true), { holds: op('xor', fact('g'), op('>', fact('n'), fact('m'))) }),
    ]),
    steps: [{ type: 'detour', scene }],
  }));
  const game = {
    schema_version: 94,
    world: {
      ...(isOpen ? { open: true } : { start: 'hall' }),
      saliency: pick(undefined, undefined, 'least_seen', 'best', 'first'),
    },
    story_enums: {
      Mood: {
        cases: ['Calm', 'Sad', 'Wild'].map((id) => ({ id, value: seed % 2 === 0 ? id.toLowerCase() : undefined })),
      },
    },
    story_functions: {
      has_skill: { parameters: [{ type: 'string' }] },
      luck: { type: 'number' },
      nickname: { type: 'string' },
      weather: { type: 'enum', enum: 'Mood' },
    },
    facts: {
      f: {},
      g: { default: true },
      n: { type: 'int', max: wild ? undefined : 2 },
      m: { type: 'int', min: -1, max: 1, default: 1 },
      d: { type: 'number', default: 0.5, set_by_game: wild && random() < 0.15 },
      s: { type: 'string', default: 'a', set_by_game: wild && random() < 0.15 },
      next: { type: 'string', default: 's3' },
      mood: { type: 'enum', enum: 'Mood', default: 'Sad', set_by_game: random() < 0.15 },
      told: { type: 'int', max: 2, set_by_game: true },
      warned: { set_by_game: true },
      rich: { computed: op('>', op('+', fact('n'), fact('m')), 1) },
      lucky: { computed: op('or', fact('rich'), op('==', op('dice', 2), 1)) },
    },
    quests: { a: {}, b: {} },
    characters: { ann: { dialogues: upTo(2, () => ({ scene: pick(...SCENES), conditions: conditions(0.7, false) })) } },
    story_scenes: {
      ...Object.fromEntries(scenes),
      bark: { node_group: true, steps: [{ type: 'group', options: candidates }] },
      bark_a: { steps: [step(effect())] },
      bark_b: { steps: [pick({ type: 'end' }, assign('g', op('not', fact('g'))), { type: 'line', text: 'Hm.' })] },
    },
    story_triggers: Object.fromEntries(
      upTo(2, (_, rank) => [
        `t${rank}`,
        {
          once: random() < 0.6,
          conditions: [clause(false)],
          on_fired: upTo(1, effect),
          scene: maybe(0.3, () => pick(...SCENES)),
        },
      ]),
    ),
    ...(!isOpen && {
      rooms: {
        hall: { elements: ['ann', 'bell'], exits: [{ room: 'yard', conditions: conditions(0.6, false) }] },
        yard: {
          elements: ['well'],
          exits: [
            {
              room: 'hall',
              conditions: maybe(0.3, () => [{ holds: op('xor', { address: 'rooms.yard.current' }, fact('f')) }]),
            },
          ],
        },
      },
      room_elements: {
        ann: { character: 'ann' },
        bell: { scene: 's0', once: random() < 0.5 },
        well: { scene: pick(...SCENES), conditions: conditions(0.4, false) },
      },
    }),
  };
  return JSON.parse(JSON.stringify(game));
}
