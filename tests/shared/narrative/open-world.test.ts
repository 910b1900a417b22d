import { expect, test } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { newGame } from '../../../src-shared/data/new-game';
import { eventFace } from '../../../src-shared/narrative/board/face';
import { storyOf } from '../../../src-shared/narrative/graph/story';
import { motifsFor } from '../../../src-shared/narrative/motifs/motifs';
import { storyReport } from '../../../src-shared/narrative/story-report';
import { playableRules } from '../../../src-shared/play/playable';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { valueAt } from '../../../src-shared/play/state';
import { is, set } from '../play/games';
import { t } from './author';
import { errors, tale } from './studio';

const game = readGame({
  schema_version: 94,
  world: { open: true },
  quests: { q: {} },
  facts: { name: { name: 'Name', type: 'string' }, gold: { name: 'Gold', type: 'int', max: 9 } },
  story_scenes: {
    ask: {
      started_by_game: { once: true },
      steps: [
        { type: 'line', text: 'Who is [b]there[/b]?', markup: true },
        { type: 'assign', address: 'fact.name', to: 'Ada' },
        { type: 'set_value', ...set('quests.q.state', 1) },
      ],
    },
    earn: {
      started_by_game: {},
      steps: [{ type: 'assign', address: 'fact.gold', to: { op: '*', args: [{ op: 'dice', args: [3] }, 3] } }],
    },
    pay: {
      started_by_game: {
        conditions: [{ holds: { op: '==', args: [{ address: 'fact.name' }, 'Ada'] } }, is('fact.gold', 6)],
      },
      steps: [{ type: 'set_value', ...set('quests.q.state', 2) }],
    },
  },
});
const story = storyOf(game, { collection: 'quests', id: 'q' });

test('a scene that the game starts has a card, and an expression has arrows from what it reads', () => {
  const { arrows } = storyReport(game, story, t);
  expect(arrows.map(({ from, to }) => `${from} ${to}`).sort()).toEqual([
    'started:ask started:pay',
    'started:earn started:pay',
  ]);
});

test('a card says what is calculated, and shows no marker', () => {
  const rows = (id) =>
    eventFace(
      game,
      story.cards.find((card) => card.id === id),
      t,
    ).rows.map(({ text }) => text);
  expect(rows('started:ask')).toEqual(['“Who is there?”', expect.stringContaining('Name becomes “Ada”')]);
  expect(rows('started:earn')).toEqual(['Gold becomes dice(3) × 3']);
});

test('an outcome keeps its condition across a detour that others take too', () => {
  const detour = { type: 'detour', scene: 'aside' };
  const win = [detour, { type: 'set_value', ...set('quests.q.state', 2) }];
  const steps = [detour, { type: 'if', branches: [{ conditions: [is('fact.key')], steps: win }] }];
  const data = { schema_version: 94, world: { open: true }, quests: { q: {} }, facts: { key: {} } };
  const needs = (aside) =>
    storyOf(readGame({ ...data, story_scenes: { door: { started_by_game: {}, steps }, aside } }), {
      collection: 'quests',
      id: 'q',
    })
      .cards.find(({ id }) => id === 'outcome:door:0')
      .needs.map(({ test }) => test.address);
  expect(needs({ steps: [] })).toEqual(['fact.key']);
  expect(needs({ steps: [{ type: 'set_value', ...set('fact.key', false) }] })).toEqual([]);
});

test('ideas are sent with no room, and play to their end', () => {
  const { draft } = tale(newGame('open')).send();
  expect(errors(draft)).toEqual([]);
  expect([draft.rooms, draft.room_elements, draft.customer_profiles]).toEqual([undefined, undefined, undefined]);
  const rules = playableRules(draft);
  const { state } = lastMoment(playThrough(rules, ['talk mina', 'talk mina']));
  expect(valueAt(rules, state, `quests.${Object.keys(draft.quests)[0]}.state`)).toBe(2);
  expect(motifsFor(readGame(draft).format)).not.toContain('room_moment');
});

test.each([
  ['an open world', newGame('open')],
  ['a map of schema 93', newGame('map')],
])('in %s, an idea creates the enum, the facts and the function that its script brings', (_, data) => {
  const script = [
    '<<enum Food>>\n<<case Fig>>\n<<case Pear>>\n<<endenum>>\n<<declare $food = Food.Pear>>',
    '<<declare $ripe = $food == Food.Pear>>\nMina: A pear. <<if $ripe and Skills.has("cook")>>',
  ].join('\n');
  const author = tale(data).change('End', { script }).send();
  expect(errors(author.draft)).toEqual([]);
  expect(author.draft).toMatchObject({
    schema_version: 94,
    story_enums: { Food: { cases: [{ id: 'Fig' }, { id: 'Pear' }] } },
    story_functions: { Skills_has: { member: 'Skills.has' } },
    facts: { food: { enum: 'Food', default: 'Pear' }, ripe: { computed: { op: '==' } } },
  });
  expect(author.preview().records).toEqual([]);
  author
    .publish()
    .change('End', { script: script.replace('<<case Fig>>', '<<case Plum>>') })
    .send();
  expect(author.draft.story_enums.Food.cases).toEqual([{ id: 'Plum' }, { id: 'Pear' }]);
  expect(errors(author.draft)).toEqual([]);
});
