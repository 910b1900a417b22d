import { describe, expect, it } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { translators } from '../../../src-shared/messages/language';
import { onScreenOf } from '../../../src-shared/play/on-screen';
import { playableRules, storyErrors } from '../../../src-shared/play/playable';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { endingsOf, faultOfRun } from '../../../src-shared/play/run-check';
import { nextEvents, whyNot } from '../../../src-shared/play/why-not';
import { eventName } from '../../../src-shared/play/wording';
import { deadEndStory } from '../../../src-shared/prover/dead-end';
import { prove } from '../../../src-shared/prover/prove';
import { savedRunsOf } from '../../../src-shared/story/saved-run';
import { bob, bobPlan, expected, is, lighthouse, rulesOf, set, step } from './games';

const playWordingOf = (data) => ({ game: readGame(data), rules: rulesOf(data), t: translators.en });
const after = ({ rules }, actions) => lastMoment(playThrough(rules, actions));
const why = (event, ...actions) => {
  const wording = playWordingOf(lighthouse());
  return whyNot(wording, after(wording, actions).state, event);
};
const proofOf = ({ game, rules }) =>
  prove(rules, { quests: [...game.quests.keys()], events: true, seconds: 50, now: () => performance.now() });

describe('why not', () => {
  it('names the false condition, its value and what could change it', () => {
    expect(why('enter:crab_cave', 'enter jetty')).toEqual([
      {
        text: 'The tide is low',
        condition: { address: 'fact.tide_low', present: 'The tide is low: no', note: 'The game’s own code sets it.' },
        events: [],
      },
      {
        text: 'Stage of “The dark lamp” is 2',
        condition: { address: 'quests.dark_lamp.stage', present: 'Stage of “The dark lamp”: 0', note: undefined },
        events: ['line:maelle:1'],
      },
    ]);
  });

  it('names the line above that wins', () => {
    expect(why('line:maelle:3', 'enter jetty')).toEqual([
      { text: 'A line above holds, and wins.', events: ['line:maelle:2'] },
    ]);
  });

  it('tells of places, levels, weapons and triggers that have fired', () => {
    expect(why('line:maelle:2')[0].events).toEqual(['enter:jetty', 'seated:maelle_guest', 'trigger:maelle_greets']);
    expect(why('enter:beach')[0].text).toBe('It is at level 2, and level 1 comes first.');
    expect(why('defeated:king_crab').at(-1)).toMatchObject({
      text: 'The player has “Harpoon”',
      events: ['line:maelle:1'],
    });
    expect(why('trigger:jetty_bell', 'enter jetty')[0].text).toMatch(/^It has fired/);
  });

  it('says what an outcome needs, and which event plays its scene', () => {
    const options = [
      { text: 'Keep it.' },
      { text: 'Give it.', conditions: [is('fact.ring')], steps: [step(set('fact.given'))] },
    ];
    const wording = playWordingOf({
      schema_version: 93,
      world: { start: 'yard' },
      facts: { ring: { name: 'Has the ring', set_by_game: true }, given: {} },
      rooms: { yard: { elements: ['ada'] } },
      room_elements: { ada: { character: 'ada' } },
      characters: { ada: { dialogues: [{ scene: 'ask' }] } },
      story_scenes: { ask: { steps: [{ type: 'choice', options }] } },
    });
    expect(eventName(wording, 'outcome:ask:0')).toBe('“Give it.”');
    expect(whyNot(wording, after(wording, []).state, 'outcome:ask:0')).toMatchObject([
      { text: 'Has the ring' },
      { text: 'The player must answer “Give it.” in its scene.', events: ['line:ada:0'] },
    ]);
    const asked = after(wording, ['game fact.ring 1', 'talk ada']);
    expect(nextEvents(wording.rules, asked.state).get('outcome:ask:0')).toBe('choose 1');
  });

  it('has a real reason for every card that is not one action away, all along the saved runs', () => {
    const wording = playWordingOf(bob());
    const { triggers, characters, rooms, world } = wording.rules;
    const events = [...triggers, ...characters.flatMap(({ lines }) => lines), ...rooms, ...world.chores].map(
      ({ event }) => event.id,
    );
    events.push('wave:bob_hideout:0', 'cleared:bob_hideout', 'defeated:el_tuna', 'defeated:bob_the_horse');
    for (const [, { actions }] of savedRunsOf(bobPlan())) {
      for (const { state } of playThrough(wording.rules, actions).moments) {
        const next = nextEvents(wording.rules, state);
        expect(
          events.filter((event) => !next.has(event) && /no such event/.test(whyNot(wording, state, event)[0].text)),
        ).toEqual([]);
      }
    }
  });
});

describe('verdicts in words', () => {
  it('tells the lighthouse’s dead end', () => {
    const wording = playWordingOf(lighthouse());
    const { quests, noReturns } = proofOf(wording);
    expect(deadEndStory(wording, quests.get('dark_lamp').dead_end_witness, noReturns.get('dark_lamp'))).toBe(
      'Choose “Sell it” in “The pedlar makes an offer”, and the quest can no longer succeed or fail. Nothing gives “Lamp oil” back.',
    );
  });

  it('proves the sample whole', () => {
    const { quests, ...rest } = proofOf(playWordingOf(bob()));
    expect(quests.get('bob_hungry_horse')).toMatchObject({ completable: 'yes', dead_end: 'no' });
    expect(rest).toMatchObject({ unreachable: [], undecided: [], runaway: 'no' });
  });
});

describe('saved runs', () => {
  const runs = savedRunsOf(bobPlan());

  it('replay in the sample', () => {
    expect(runs.map(([, run]) => faultOfRun(playWordingOf(bob()), run))).toEqual([
      undefined,
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('say which step or which ending an edit breaks', () => {
    const data = bob();
    data.rooms.bob_hideout.replaces.chance = 0;
    data.story_triggers.bob_gives_launcher.on_fired = [];
    const faults = new Map(runs.map(([id, run]) => [id, faultOfRun(playWordingOf(data), run)]));
    expect(faults.get('anger_and_apology')).toMatch(/^Step 10 is no longer possible: Enter/);
    expect(faults.get('served_at_table')).toMatch(/^It no longer ends with: The player has/);
  });

  it('do not pass on a record that is gone', () => {
    expect(faultOfRun(playWordingOf(lighthouse()), { name: '', actions: [], ends_with: [is('fact.gone', 0)] })).toMatch(
      /no longer ends/,
    );
  });

  it('are offered the quest’s state first as an ending', () => {
    const wording = playWordingOf(lighthouse());
    expect(endingsOf(wording.rules, after(wording, expected('play-success').actions).state)[0]).toEqual(
      is('quests.dark_lamp.state', 2),
    );
  });
});

it('gives what is on screen: the place, who is there, and the steps that ran', () => {
  const wording = playWordingOf(lighthouse());
  const { actions } = expected('play-dead-end');
  const onScreen = (length) => onScreenOf(wording.rules, after(wording, actions.slice(0, length)));
  expect(onScreen(8)).toEqual({
    dimension: 'coast',
    room: 'crab_cave',
    enemies: ['king_crab'],
    fallen: [],
    customers: [],
    scenes: [],
  });
  expect(onScreen(12)).toMatchObject({
    customers: ['pedlar_guest'],
    scenes: [{ scene: 'pedlar_offers', steps: [{ kind: 'line' }, { kind: 'choice' }], opens: true, waits: true }],
  });
  const passages = onScreen(13).scenes.map((passage) => ({
    ...passage,
    steps: passage.steps.map(({ at }) => at.at(-1)),
  }));
  expect(passages).toEqual([{ scene: 'pedlar_offers', steps: [3, 4, 5, 6], opens: false, waits: false }]);
});

describe('data with errors', () => {
  it.each([
    ['a condition on nothing', (data) => data.rooms.lamp_room.conditions.push(is('fact.typo'))],
    ['a bad comparison', (data) => Object.assign(data.story_triggers.light_lamp.conditions[0], { op: '=' })],
    ['a missing label', (data) => data.story_scenes.bell.steps.push({ type: 'goto', label: 'nowhere' })],
    ['a step of no known type', (data) => data.story_scenes.bell.steps.push({ type: 'jump' })],
    ['a missing enemy', (data) => data.rooms.beach.waves[0].enemies.push('ghost')],
    ['a dimension with no order', (data) => delete data.dimensions.open_sea.order],
    ['a level as text', (data) => Object.assign(data.rooms.beach, { level: '2' })],
  ])('is refused for %s', (_, spoil) => {
    const data = lighthouse();
    spoil(data);
    expect(() => playableRules(data)).toThrow(/^The story has 1 error and cannot be played. At \w+\./);
  });

  it('is played where they do not touch the story', () => {
    const data = lighthouse();
    Object.assign(data.enemies.gull, { health: -1 });
    Object.assign(data.story_scenes.bell.steps[0], { speaker: 'nobody' });
    Object.assign(data.rooms.jetty, { biome: 'nowhere' });
    expect(storyErrors(data)).toEqual([]);
  });
});
