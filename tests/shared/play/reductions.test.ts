import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { StateSpace } from '../../../src-shared/prover/symbolic/state-space';
import { isLongRun, runs } from '../../support/runs';
import { untilTallied } from '../../support/until-tallied';
import { chance } from './chance';
import { checkVerdict } from './check-verdict';
import { add, countedProof, is, rulesOf, set, step, when } from './games';
import { plainSearch } from './plain-search';
import { SHAPES } from './shapes';

const GAMES = runs(8);
const PROJECTION = { methods: ['projection'] };

afterEach(() => vi.restoreAllMocks());

/** A finale that needs three quests, or the trophies that they give. With no fights, it has few enough states to list. */
function smallFinale(world, needsTrophies) {
  const { data } = SHAPES.finale(3, world);
  const { king, q0 } = data.characters;
  Object.assign(data, { rooms: { square: data.rooms.square }, enemies: {}, story_triggers: {} });
  data.rooms.square.exits = [];
  for (const [index, id] of ['q0', 'q1', 'q2'].entries()) {
    data.facts[`${id}_trophy`] = {};
    data.story_scenes[`${id}_thanks`].steps[1].options[0].steps.push(step(set(`fact.${id}_trophy`)));
    data.story_scenes[`${id}_find`] = { steps: [step(set(`key_items.${id}.owned`))] };
    data.characters[id].dialogues.push({ conditions: [is(`quests.${id}.state`)], scene: `${id}_find` });
    if (needsTrophies) king.dialogues[0].conditions[index + 1] = is(`fact.${id}_trophy`);
  }
  q0.dialogues.push(...king.dialogues.splice(0));
  delete data.customer_profiles?.king;
  return data;
}

/** A few more options fail, reopen or rob its quests, and a reputation stands in their way. */
function randomFinale(seed) {
  const { pick, below, upTo, maybe } = chance(seed);
  const data = smallFinale(pick('map', 'map', 'map', 'dungeon'), pick(true, false));
  data.facts.fame = { type: 'int', max: 2 };
  const quest = () => `quests.${pick('q0', 'q1', 'q2', 'q0', 'q1', 'q2', 'finale')}.state`;
  const effect = () =>
    pick(set(quest(), pick(0, 1, 1, 2, 3)), add('fact.fame', pick(1, -1)), set(`key_items.q${below(3)}.owned`, 0));
  const condition = () => pick(is(quest(), below(3)), when('fact.fame', pick('>=', '<'), 1));
  const options = () => data.story_scenes[`q${below(3)}_thanks`].steps[1].options;
  const changes = [
    () => options().push({ steps: [step(effect())] }),
    () => options()[0].steps.push(step(effect())),
    () => pick(...data.characters[pick('q0', 'q1', 'q2')].dialogues).conditions.push(condition()),
    () =>
      Object.assign(data.story_triggers, {
        twist: { once: maybe(0.5, () => true), conditions: [condition()], on_fired: [effect()] },
      }),
  ];
  upTo(2, () => pick(...changes)());
  return data;
}

describe('each reduction of the prover does its work', () => {
  it('milestones: a gate takes its trophies as given, and does not follow how they are won', () => {
    const { quests, lemmas } = countedProof(smallFinale('map', true), { ...PROJECTION, quests: ['finale'] });
    expect(quests.get('finale').dead_end).toBe('no');
    const { assumes, slots } = lemmas.get('no_dead_end finale');
    expect(assumes).toEqual([0, 1, 2].map((index) => `milestone fact.q${index}_trophy == 1`));
    expect(slots).not.toContain('key_items.q2.owned');
  });

  it.each(['dungeon', 'map'])('side quests: a title in a %s follows the states of the others, and no item', (world) => {
    const { quests, lemmas } = countedProof(SHAPES.reputation(6, world).data, { ...PROJECTION, quests: ['title'] });
    expect(quests.get('title').dead_end).toBe('no');
    const { assumes, slots } = lemmas.get('no_dead_end title');
    expect(assumes).toHaveLength(6);
    expect(slots.filter((key) => key.startsWith('key_items.'))).toEqual([]);
  });

  it('side quests: one that can start again is none', () => {
    const { data } = SHAPES.finale(3, 'map');
    data.characters.q0.dialogues.push({ scene: 'q0_ask' });
    const { lemmas } = countedProof(data, { ...PROJECTION, quests: ['finale'] });
    expect([...lemmas.keys()]).not.toContain('side_quest quests.q0.state');
  });

  it('many quests at once: one backward search clears all that an innkeeper gives', () => {
    const growBack = vi.spyOn(StateSpace.prototype, 'growBack');
    const { quests } = countedProof(SHAPES.innkeeper(8, 'map').data, { methods: ['symbolic'] });
    expect([...quests.values()].map((quest) => quest.dead_end)).toEqual(Array(8).fill('no'));
    expect(growBack.mock.calls.filter(([, { mode }]) => mode === 'must')).toHaveLength(1);
  });

  it('looking late: after the other quests, a title that needs every point of fame is lost to one boast', () => {
    const { data } = SHAPES.reputation(30, 'map', 15);
    const { quests, noReturns } = countedProof(data, { methods: ['planning', 'late'], quests: ['title'] });
    const { dead_end, dead_end_witness } = quests.get('title');
    expect(dead_end).toBe('yes');
    expect(dead_end_witness).toContain('talk bard');
    expect(noReturns.get('title').mends.filter(({ kind }) => kind === 'condition')).toMatchObject([
      { condition: { address: 'fact.fame', op: '>=', value: 30 } },
    ]);
  });

  it('the wrong option of the last of thirty quests is found by planning alone', () => {
    const { quests } = countedProof(SHAPES.innkeeper(30, 'map', 29).data, { methods: ['planning'], seconds: 10 });
    expect(quests.get('q29').dead_end_witness.at(-1)).toBe('choose 1');
  });

  it('a dead end of one quest is followed to the finale that waits for it', () => {
    const { quests, noReturns } = countedProof(SHAPES.finale(20, 'map', 6).data, { methods: ['planning'], seconds: 4 });
    const [lost, finale] = ['q6', 'finale'].map((id) => quests.get(id).dead_end_witness);
    expect(finale.filter((action) => action !== 'talk king')).toEqual(lost);
    expect(finale[noReturns.get('finale').step - 1]).toBe('choose 1');
  });

  it.each([
    ['a scene', { spin: { conditions: [is('fact.lever')], scene: 'spin' } }],
    [
      'two triggers',
      {
        tick: { conditions: [is('fact.lever'), is('fact.beat', 0)], on_fired: [set('fact.beat')] },
        tock: { conditions: [is('fact.lever'), is('fact.beat')], on_fired: [set('fact.beat', 0)] },
      },
    ],
  ])('hazards: a loop of %s is not cleared because the game could set another value', (_, story_triggers) => {
    const steps = [{ type: 'label', name: 'top' }, step(set('fact.beat')), { type: 'goto', label: 'top' }];
    const facts = { lever: { set_by_game: true }, beat: {} };
    const data = { quests: { q: {} }, facts, story_triggers, story_scenes: { spin: { steps } } };
    expect(countedProof(data, { ...PROJECTION, seconds: 2 }).runaway).not.toBe('no');
    expect(countedProof(data).runaway_witness).toEqual(['game fact.lever 1']);
  });

  it('milestones and side quests never disagree with a plain search', { timeout: runs(120_000) }, async () => {
    const [tally, used] = [new Map(), new Set()];
    await untilTallied(
      fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
        const data = randomFinale(seed);
        const plain = plainSearch(rulesOf(data), Object.keys(data.quests), { limit: 6000 });
        fc.pre(plain !== undefined);
        const verdict = countedProof(data, { ...PROJECTION, seconds: 2 });
        checkVerdict(rulesOf(data), plain, verdict, { tally });
        for (const key of verdict.lemmas.get('no_dead_end finale')?.assumes ?? []) used.add(key.split(' ')[0]);
      }),
      GAMES,
      () => {
        if (isLongRun) console.log(tally);
        expect([...used].sort()).toEqual(['milestone', 'side_quest']);
        expect(tally.get('dead_end yes')).toBeGreaterThan(0);
      },
    );
  });
});

it('gives a model up, and not the proof, where its diagrams are too deep for the stack', () => {
  const endless = () => endless() + 1;
  vi.spyOn(StateSpace.prototype, 'explore').mockImplementation(endless);
  const { quests } = countedProof(smallFinale('map', true), { methods: ['planning', 'symbolic'], seconds: 2 });
  expect(quests.get('finale').completable).toBe('yes');
});
