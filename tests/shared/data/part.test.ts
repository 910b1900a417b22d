import fc from 'fast-check';
import { expect, test } from 'vitest';
import { setAt } from '../../../src-shared/change/path';
import { validate } from '../../../src-shared/checks/validate';
import { partOf, unitOf } from '../../../src-shared/data/draft/part';
import { renumberStages } from '../../../src-shared/data/journal';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { moveRecords } from '../../../src-shared/data/records';
import { differences } from '../../../src-shared/data/review';
import { renameRecord } from '../../../src-shared/data/uses';
import { is, lighthouse, set } from '../play/games';

const check = (data) => validate(data, EMPTY_CONTEXT);
const master = lighthouse();
const part = (draft, ...only) => partOf({ master, draft, schemas: {}, only, check });
const changed = (from, to) => [...new Set(differences(from, to).map(({ path }) => unitOf(path)))].sort();
const [fact] = Object.keys(master.facts);

const EDITS = {
  health: (data) => setAt(data, ['enemies', 'gull', 'health'], 9),
  trigger: (data) =>
    setAt(setAt(data, ['facts', 'fresh'], {}), ['story_triggers', 'late'], {
      conditions: [is('fact.fresh')],
      on_fired: [set('player.coins')],
    }),
  rename: (data) => renameRecord(data, {}, { collection: 'facts', id: fact }, 'renamed'),
  journal: (data) =>
    setAt(
      renumberStages(data, {}, 'dark_lamp', [2, 3, 4, 5, 6]),
      ['quests', 'dark_lamp', 'stages'],
      [{ text: 'First.' }, ...data.quests.dark_lamp.stages],
    ),
  order: (data) => moveRecords(data, 'story_triggers', [Object.keys(master.story_triggers).at(-1)], 0),
  setting: (data) => setAt(data, ['title'], 'Other'),
};

test('a record takes along the new record that it names, and nothing else', () => {
  const draft = EDITS.health(EDITS.trigger(master));
  const { data, neededBy } = part(draft, 'story_triggers:late');
  expect([...neededBy]).toEqual([['facts:fresh', 'story_triggers:late']]);
  expect(changed(data, draft)).toEqual(['enemies:gull']);
  expect(changed(master, part(draft, 'facts:fresh').data)).toEqual(['facts:fresh']);
});

test.each(['rename', 'journal'])('a %s goes whole, whichever of its records is asked for', (edit) => {
  const draft = EDITS.health(EDITS[edit](master));
  const units = changed(master, EDITS[edit](master));
  expect(units.length).toBeGreaterThan(2);
  for (const unit of units) expect(changed(part(draft, unit).data, draft), unit).toEqual(['enemies:gull']);
});

test('a jump takes along the scene that has its new label', () => {
  const base = { schema_version: 93, story_scenes: { a: { steps: [] }, b: { steps: [] } } };
  const story_scenes = {
    a: { steps: [{ type: 'goto', scene: 'b', label: 'x' }] },
    b: { steps: [{ type: 'label', name: 'x' }] },
  };
  const { units } = partOf({
    master: base,
    draft: { ...base, story_scenes },
    schemas: {},
    only: ['story_scenes:a'],
    check,
  });
  expect([...units]).toEqual(['story_scenes:a', 'story_scenes:b']);
});

test('any part of a valid draft is valid, holds what was asked, and leaves exactly the rest', () => {
  fc.assert(
    fc.property(
      fc.shuffledSubarray(Object.keys(EDITS), { minLength: 1 }),
      fc.array(fc.nat(), { maxLength: 3 }),
      (edits, picks) => {
        const draft = edits.reduce((data, edit) => EDITS[edit](data), master);
        const all = changed(master, draft);
        const only = picks.map((pick) => all[pick % all.length]);
        const { data, units } = part(draft, ...only);
        expect(check(data).filter(({ level }) => level === 'error')).toEqual([]);
        expect(changed(master, data)).toEqual(expect.arrayContaining(only));
        expect([changed(master, data), changed(data, draft)]).toEqual([
          [...units].sort(),
          all.filter((unit) => !units.has(unit)),
        ]);
      },
    ),
    { numRuns: 40, endOnFailure: true },
  );
});
