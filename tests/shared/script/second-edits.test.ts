import { describe, expect, test } from 'vitest';
import { validate } from '../../../src-shared/checks/validate';
import { renameEntry } from '../../../src-shared/data/journal-ids';
import { mergeGames } from '../../../src-shared/data/merge/merge-games';
import { EMPTY_CONTEXT, NO_SCHEMAS } from '../../../src-shared/data/project-context';
import { dropRename, reviewOf } from '../../../src-shared/data/review-renames';
import { exportSheet } from '../../../src-shared/data/sheet/export';
import { importSheet } from '../../../src-shared/data/sheet/import';
import { renameRecord } from '../../../src-shared/data/uses';
import { importStrings } from '../../../src-shared/strings/import';
import { translatedRows } from '../../../src-shared/strings/progress';
import { imported, node, OPEN, played } from './yarn-support';

const renamed = (data, id, to) => renameRecord(data, NO_SCHEMAS, { collection: 'story_scenes', id }, to);
const FOOD = '<<enum Food>>\n<<case Fig>>\n<<case Pear>>\n<<endenum>>\n<<declare $food = Food.Pear>>';

describe('a renamed scene', () => {
  test('is still where a jump through a variable leads, and other texts keep its old name', () => {
    const { data } = imported(
      OPEN,
      node(
        'Start',
        '<<declare $next = "Yard">>\n<<declare $sign = "Hall">>\n<<set $later to "Hall">>\n<<jump {$next}>>',
      ),
      node('Yard', '<<set $next to $later>>\n<<if $next == "Hall">>\nTo the {$sign}.\n<<endif>>\n<<jump {$next}>>'),
      node('Hall', 'Inside.'),
    );
    expect(played(renamed(renamed(data, 'Yard', 'Court'), 'Hall', 'Lobby')).lines).toEqual(['To the Hall.', 'Inside.']);
  });

  test('is still what visited() reads in a file that came in before it', () => {
    const first = imported(OPEN, node('Hall', 'Seen, {visited("Start")}')).data;
    const { data } = imported(first, node('Start', '<<detour Yard>>\n<<jump Hall>>') + node('Yard', 'Out.'));
    expect(played(renamed(renamed(data, 'Start', 'Gate'), 'Gate', 'Start')).lines).toEqual(['Out.', 'Seen, True']);
    expect(JSON.stringify(renamed(data, 'Start', 'Gate').story_scenes.Hall)).toContain('"Gate"');
  });
});

test('a renamed case is written wherever its enum has it, and nowhere else', () => {
  const trees = '<<enum Tree>>\n<<case Pear>>\n<<endenum>>\n<<declare $tree = Tree.Pear>>';
  const { data } = imported(OPEN, node('Start', `${FOOD}\n${trees}\nRipe. <<if $food == .Pear and $tree == .Pear>>`));
  const after = renameEntry(data, NO_SCHEMAS, 'Food', 'Pear', 'Quince', 'story_enums');
  expect(after.story_enums.Food.cases).toEqual([{ id: 'Fig' }, { id: 'Quince' }]);
  expect([after.facts.food.default, after.facts.tree.default]).toEqual(['Quince', 'Pear']);
  expect(validate(after, EMPTY_CONTEXT).filter(({ level }) => level === 'error')).toEqual([]);
  expect(played(after).lines).toEqual(['Ripe.']);
});

test('a teammate’s new use of a case follows its rename, which the review shows as one change', () => {
  const { data } = imported(OPEN, node('Start', FOOD));
  const ours = renameEntry(data, NO_SCHEMAS, 'Food', 'Pear', 'Quince', 'story_enums');
  const theirs = imported(data, node('Hall', '<<set $food to .Pear>>')).data;
  const listRenamed = renameRecord(theirs, NO_SCHEMAS, { collection: 'story_enums', id: 'Food' }, 'Meal');
  const { value, conflicts } = mergeGames(data, ours, listRenamed);
  expect(conflicts).toEqual([]);
  expect(value.story_scenes.Hall.steps[0].to).toEqual({ enum: 'Meal', case: 'Quince' });
  const { list } = reviewOf(data, ours, NO_SCHEMAS);
  expect(list).toEqual([
    { path: ['story_enums', 'Food', 'cases', 1, 'id'], kind: 'renamed', before: 'Pear', after: 'Quince' },
  ]);
  expect(dropRename(ours, NO_SCHEMAS, list[0]).facts).toEqual(data.facts);
});

describe('a spreadsheet', () => {
  const load = (into, collection, text) =>
    importSheet(into, {}, { text, file: 'f.csv', collection, languages: ['en'] }).data;
  const body = `${FOOD}\n<<declare $code = "007">>\n<<declare $speed = 1.5>>\n<<declare $fast = $speed > 2>>`;
  const { data } = imported(
    OPEN,
    node('Start', `${body}\n<<if $fast>>\n[b]{$speed * 2}[/b]\n<<set $code to "x">>\n<<endif>>`),
  );

  test.each(['story_enums', 'facts', 'story_scenes'])('brings new %s to a game of schema 94 or 93', (collection) => {
    for (const game of [OPEN, { schema_version: 93 }])
      expect(load(game, collection, exportSheet(data[collection]))[collection]).toEqual(data[collection]);
  });

  test('gives a text to a fact that holds one, whatever it looks like', () => {
    const { facts } = load(data, 'facts', 'id,default\ncode,012\nspeed,2.5');
    expect([facts.code.default, facts.speed.default]).toEqual(['012', 2.5]);
    expect(load(data, 'facts', 'id,default,type\nword,true,string').facts.word.default).toBe('true');
  });

  test('is refused for what no schema takes', () => {
    expect(() => load({ schema_version: 93 }, 'facts', 'id,type,min\nn,int,1.5')).toThrow(/min/);
  });
});

test('a shadow is not sent to a translator, and follows each translation of its source', () => {
  const translate = (data, translation) => {
    const context = { data, schemas: {}, languages: ['en', 'de'] };
    const rows = translatedRows(context, 'de', {}, {});
    expect(rows.map(({ key }) => key)).toEqual(['line:hi']);
    const entries = [{ line: 1, key: 'line:hi', source: 'Hello', translation }];
    return importStrings(context, rows, 'de', { entries }, 'de.po').data;
  };
  const { data } = imported(OPEN, node('Start', 'Hello #line:hi\nHello #shadow:hi'));
  expect(played(translate(translate(data, 'Halo'), 'Hallo'), [], 'de').lines).toEqual(['Hallo', 'Hallo']);
});

test('a name that no script writes is told once, however many lines show it', () => {
  const { data } = imported(OPEN, node('Start', '<<declare $cat = "Tom">>\n{$cat}: Hi.\n{$cat}: I am {$cat}.'));
  expect(validate(data, EMPTY_CONTEXT).map(({ words }) => words.en)).toEqual([
    expect.stringContaining('No effect writes fact.cat, which 3 places read.'),
  ]);
});
