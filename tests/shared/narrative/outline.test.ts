import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readGame } from '../../../src-shared/data/game';
import { overlap } from '../../../src-shared/narrative/board/boxes';
import { storyOf } from '../../../src-shared/narrative/graph/story';
import { beatFace, beatHeight } from '../../../src-shared/narrative/outline/beat-face';
import { outlineOf } from '../../../src-shared/narrative/outline/beats';
import { questGroups } from '../../../src-shared/narrative/outline/quest-map';
import { rolesOf } from '../../../src-shared/narrative/outline/roles';
import { layOutRows } from '../../../src-shared/narrative/outline/rows';
import { storyReport } from '../../../src-shared/narrative/story-report';
import { annotate } from '../../../src-shared/narrative/writing/edits';
import { detach, mismatchesOf } from '../../../src-shared/narrative/writing/reconcile';
import { add, bob, ferry, is, set, step, when } from '../play/games';
import { randomGame93 } from '../play/random-game-93';
import { BOB, t, writing } from './author';

const quest = (id) => ({ collection: 'quests', id });

test('Bob’s 27 cards make no more boxes than the reference’s 17, with his start, fork and two successes', () => {
  const board = writing(bob(), BOB).board();
  const { beats, arrows } = outlineOf(readGame(bob()), board);
  const withRole = (role) => beats.filter(({ main }) => rolesOf(board, main).includes(role)).map(({ id }) => id);
  expect([board.cards.size, beats.length]).toEqual([27, 13]);
  expect([withRole('starts'), withRole('succeeds').sort()]).toEqual([
    ['trigger:el_tuna_first_meeting'],
    ['line:bob:2', 'served:bob_guest'],
  ]);
  expect(arrows.filter(({ from }) => from === 'trigger:bob_arrives')).toHaveLength(3);
});

test('on any game, each card is in the outline once, no ending is folded away, and no arrow passes behind a box', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const data = randomGame93(seed, true);
      for (const id of readGame(data).quests.keys()) {
        const author = writing(data, quest(id));
        const board = author.board();
        const { beats, arrows, asides } = outlineOf(author.game, board);
        const told = [...beats.flatMap(({ cards }) => cards), ...asides].map((card) => card.id);
        expect(told.sort()).toEqual([...board.cards.keys()].sort());
        expect(asides.flatMap((card) => rolesOf(board, card))).toEqual([]);
        for (const { main, cards } of beats)
          expect(rolesOf(board, main)).toEqual(
            expect.arrayContaining(cards.flatMap((card) => rolesOf(board, card)).filter((role) => role !== 'starts')),
          );
        const faces = new Map(beats.map((beat) => [beat.id, beatFace(author.game, board, beat, t)]));
        const { boxes, routes } = layOutRows([...faces.keys()], arrows, 800, (one, width) =>
          beatHeight(faces.get(one), width),
        );
        for (const points of routes.values()) {
          for (const [rank, { x, y }] of points.slice(1).entries()) {
            const from = points[rank];
            const swept = {
              x: Math.min(x, from.x),
              y: from.y + 1,
              width: Math.abs(x - from.x),
              height: y - from.y - 2,
            };
            expect(swept.height).toBeGreaterThan(0);
            expect([...boxes.values()].filter((box) => overlap(box, swept))).toEqual([]);
          }
        }
      }
    }),
    { numRuns: 60 },
  );
});

test('each outcome of a scene is a card with its title, its conditions and what it leads to', () => {
  const game = readGame(ferry());
  const story = storyOf(game, quest([...game.quests.keys()][0]));
  const { cards, arrows } = storyReport(game, story, t);
  const idOf = (title) => cards.find((card) => card.title === title).id;
  const parents = (id) => arrows.filter(({ to }) => to === id).map(({ from }) => from);
  const [paid, sang] = [idOf('I paid my way.'), idOf('I sang my way.')];
  const needs = (id) => story.cards.find((card) => card.id === id).needs.map(({ test }) => test.address);
  expect([needs(paid), needs(sang)]).toEqual([['items.Silver Coin.owned'], ['fact.knows_hymn']]);
  expect(parents(paid).sort()).toEqual(['line:oswin:1', 'used:alms_box']);
  expect(parents('enter:island').sort()).toEqual([paid, sang]);
  expect(parents('trigger:landed')).toEqual(['enter:island']);
});

/** Quests that each start and end by a trigger, and pay in one reputation that their starts ask for. */
function town(count) {
  const ids = Array.from({ length: count }, (_, i) => `q${i}`);
  const triggers = ids.flatMap((id, i) => [
    [
      `${id}_start`,
      {
        once: true,
        conditions: [when('fact.fame', '>=', i), ...(i === 1 ? [is('quests.q0.state', 2)] : [])],
        on_fired: [set(`quests.${id}.state`)],
      },
    ],
    [
      `${id}_end`,
      {
        once: true,
        conditions: [is(`quests.${id}.state`)],
        on_fired: [set(`quests.${id}.state`, 2), add('fact.fame')],
      },
    ],
  ]);
  return {
    facts: { fame: { type: 'int' } },
    quests: Object.fromEntries(ids.map((id) => [id, {}])),
    story_triggers: Object.fromEntries(triggers),
  };
}

test('a value that many quests share links them, and pulls none onto the board', () => {
  const game = readGame(town(6));
  const { cards, linkedQuests } = storyOf(game, quest('q3'));
  expect(cards.map(({ id }) => id)).toEqual(['trigger:q3_start', 'trigger:q3_end']);
  expect(linkedQuests.toSorted()).toEqual(['q0', 'q1', 'q2', 'q4', 'q5']);
  expect(questGroups(game)).toEqual([
    { quests: ['q0', 'q1'], links: [{ from: 'q0', to: 'q1' }] },
    { quests: ['q2', 'q3', 'q4', 'q5'], links: [] },
  ]);
});

test('a note on a deleted event stays in its own story, whichever board is open', () => {
  const author = writing(town(2), quest('q1')).edit(annotate, 'trigger:q1_end', { note: 'Too short' });
  const data = town(2);
  delete data.story_triggers.q1_end;
  const game = readGame(data);
  const [mismatch] = mismatchesOf(game, author.plan, 'en');
  author.data = detach(author.data, mismatch, { ...author.editing, game, subject: quest('q0') });
  const [idea] = author.plan.ideas.values();
  expect([idea.notes, author.plan.stories.get(idea.story).about.id]).toEqual(['Too short', 'q1']);
});

test('a long quest is told by its journal in 25 boxes, with no flag and no card lost', () => {
  const ids = Array.from({ length: 40 }, (_, i) => `e${i}`);
  const scene = (id, i) => ({
    steps: [
      {
        type: 'if',
        branches: [
          {
            conditions: [is(`fact.${id}`)],
            steps: [set(`quests.q.reached.${id}`), set('quests.q.state', i === 39 ? 2 : 1)].map(step),
          },
          { conditions: i > 0 ? [is(`quests.q.reached.e${i - 1}`)] : [], steps: [step(set(`fact.${id}`))] },
        ],
      },
    ],
  });
  const byId = (make) => Object.fromEntries(ids.map((id, i) => [id, make(id, i)]));
  const author = writing(
    {
      schema_version: 94,
      world: { open: true },
      facts: byId(() => ({})),
      quests: { q: { stages: ids.map((id) => ({ id, text: `Entry ${id}.` })) } },
      story_scenes: byId(scene),
      characters: byId((id) => ({ dialogues: [{ scene: id }] })),
    },
    quest('q'),
  );
  const board = author.board();
  const { beats, asides } = outlineOf(author.game, board);
  const faces = beats.map((beat) => beatFace(author.game, board, beat, t));
  expect(beats).toHaveLength(25);
  expect(beats.flatMap(({ journal }) => journal.entries)).toEqual(ids.map((_, i) => i + 1));
  expect(faces.filter(({ title }) => !title.startsWith('Entry e'))).toEqual([]);
  expect(faces.flatMap(({ roles }) => roles)).toEqual(['starts', 'succeeds']);
  expect(beats.flatMap(({ cards }) => cards).length + asides.length).toBe(board.cards.size);
});
