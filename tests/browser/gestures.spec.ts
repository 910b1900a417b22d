import fc from 'fast-check';
import { expect, saved, test } from '../support/browser';
import { button, cellAt, draftOnDisk, paste, tableTexts } from '../support/data-manager';
import { hatchery, MASTER, projectWith, write } from '../support/project';
import { runs, SEED } from '../support/runs';

const KEYS = ['name', 'health', 'note'];
const LABELS = ['Name', 'Health', 'Note'];

const gestures = (kinds, count, seed) =>
  fc.sample(fc.noBias(fc.tuple(fc.constantFrom(...kinds), fc.nat(999), fc.nat(999))), { seed, numRuns: count });

/** What the author of the gestures means, with nothing of the product in it. */
class TableModel {
  records = {};
  rows = [];
  filter = '';
  sort;
  /** The active cell, the selected ids, and the cell being typed in. */
  active;
  selected = [];
  open;
  steps = [];
  touched = new Set();

  constructor(records, hasIds) {
    this.hasIds = hasIds;
    this.records = structuredClone(records);
    this.arrange();
  }

  textOf(id) {
    return [...(this.hasIds ? [id] : []), ...Object.values(this.records[id])].join(' ');
  }

  arrange() {
    const { records, filter, sort } = this;
    const found = (id) => this.textOf(id).includes(filter);
    const text = (id) => String(records[id][sort.key]);
    this.rows = Object.keys(records).filter(found);
    if (sort) this.rows.sort((a, b) => sort.way * text(a).localeCompare(text(b), 'en', { numeric: true }));
  }

  get shown() {
    return this.rows.filter((id) => this.selected.includes(id));
  }

  select(row, column, extend = false) {
    const id = this.rows[Math.min(row, this.rows.length - 1)];
    if (!extend || !this.rows.includes(this.anchor)) this.anchor = id;
    const ends = [this.rows.indexOf(this.anchor), this.rows.indexOf(id)];
    this.selected = this.rows.slice(Math.min(...ends), Math.max(...ends) + 1);
    this.active = { id, key: KEYS[Math.min(column, 2)] };
    this.open = undefined;
  }

  /** Writes `[id, key, value]` cells as one undo step, or as more of the open cell's. */
  write(cells) {
    const step = this.open?.step ?? cells.map(([id, key]) => [id, key, this.records[id][key]]);
    if (this.steps.at(-1) === step) this.steps.pop();
    for (const [id, key, value] of cells) {
      this.records[id][key] = key === 'health' ? Number(value) : value;
      this.touched.add(id);
    }
    const isChange = step.some(([id, key, value]) => this.records[id][key] !== value);
    if (isChange) this.steps.push(step);
    if (this.open) this.open.step = isChange ? step : undefined;
  }

  begin(text) {
    const { key } = this.active;
    this.open = { text, before: this.shown.map((id) => [id, key, this.records[id][key]]) };
  }
}

async function playTable(page, publish, model, master, [kind, a, b], number) {
  const { keyboard } = page;
  const [row, column] = [model.rows.indexOf(model.active?.id), KEYS.indexOf(model.active?.key)];
  const [anyRow, anyColumn] = [a % model.rows.length, b % 3];
  const isInOpenCell = model.open && anyRow === row && anyColumn === column;
  if (kind === 'click' || kind === 'double click' || (row < 0 && kind !== 'filter')) {
    if (isInOpenCell) return;
    await cellAt(page, anyRow, anyColumn).click({ clickCount: kind === 'double click' ? 2 : 1 });
    model.select(anyRow, anyColumn);
    if (kind === 'double click') model.begin(String(model.records[model.active.id][model.active.key]));
  } else if (kind === 'type') {
    if (!model.open) model.begin('');
    if (model.open.text.length > 9) return;
    for (const letter of column === 1 ? String(a + 1) : `${'xyz'[a % 3]}${b}`) {
      await keyboard.press(letter);
      model.open.text += letter;
      model.write(model.open.before.map(([id, key]) => [id, key, model.open.text]));
    }
  } else if (kind === 'Enter' && !model.open) {
    await keyboard.press('Enter');
    model.begin(String(model.records[model.active.id][model.active.key]));
  } else if ((kind === 'Enter' || kind === 'Tab') && model.open) {
    await keyboard.press(kind);
    model.open = undefined;
    if (model.shown.length === 1) model.select(row + Number(kind === 'Enter'), column + Number(kind === 'Tab'));
  } else if (kind === 'Escape' && model.open) {
    await keyboard.press('Escape');
    model.write(model.open.before);
    model.open = undefined;
  } else if (kind === 'extend' && !model.open) {
    await keyboard.press('Shift+ArrowDown');
    model.select(row + 1, column, true);
  } else if (kind === 'sort') {
    await button(page.getByRole('grid'), LABELS[anyColumn]).click();
    const way = model.sort?.key === KEYS[anyColumn] ? model.sort.way : 0;
    model.sort = way === -1 ? undefined : { key: KEYS[anyColumn], way: way === 1 ? -1 : 1 };
    model.open = undefined;
    model.arrange();
  } else if (kind === 'filter') {
    // A table with no row has no cell to go on from.
    if (!Object.keys(model.records).some((id) => model.textOf(id).includes('odd')) && model.filter === '') return;
    model.filter = model.filter === '' ? 'odd' : '';
    await page.getByRole('searchbox', { name: 'Filter' }).fill(model.filter);
    await page.getByRole('textbox', { name: 'Cells of' }).focus();
    model.open = undefined;
    model.arrange();
  } else if (kind === 'paste' && !model.open && a % 3 > 0) {
    const targets = model.shown.length > 1 ? model.shown : model.rows.slice(model.rows.indexOf(model.shown[0]));
    if (targets.length < 2) return;
    const values = [a, b].map((value) => (column === 1 ? String(value) : `p${value}`));
    await paste(page, `${values.join('\r\n')}\r\n`);
    model.write(values.map((value, rank) => [targets[rank], KEYS[column], value]));
  } else if (kind === 'paste' && !model.open) {
    await paste(page, String(b));
    model.write(model.shown.map((id) => [id, KEYS[column], String(b)]));
  } else if (kind === 'undo' && !model.open && model.steps.length > 0) {
    const step = model.steps.pop();
    if (!step.every(([id]) => model.rows.includes(id))) return void model.steps.push(step);
    await keyboard.press('ControlOrMeta+z');
    for (const [id, key, value] of step) model.records[id][key] = value;
    // Undo may go to what it changed.
    model.active = undefined;
  } else if (kind === 'outside edit') {
    const gone = Object.keys(model.records).find((id) => !model.touched.has(id) && !model.selected.includes(id));
    const [id, record] = [`odd_new_${number}`, { name: `New ${number}`, health: a, note: 'odd' }];
    for (const records of [master.beasts, model.records]) delete records[gone];
    master.beasts = { [id]: record, ...master.beasts };
    model.records = { [id]: { ...record }, ...model.records };
    const rest = model.rows.filter((other) => other !== gone);
    model.rows = model.sort ? [...rest, id] : [id, ...rest];
    // Someone else's edit ends an undo step.
    if (model.open) model.open.step = undefined;
    publish();
  }
}

const seeds = Array.from({ length: runs(0.5) }, (_, rank) => SEED + rank);

for (const [seed, hasIds] of seeds.flatMap((each) => [
  [each, true],
  [each, false],
])) {
  test(`random gestures in a table ${hasIds ? 'with' : 'without'} ids write what was meant (seed ${seed})${hasIds ? ' @wide' : ''}`, async ({
    page,
    open,
  }) => {
    const beasts = Object.fromEntries(
      [30, 10, 20, 70, 50, 40, 60].map((health, rank) => [
        `${rank % 2 ? 'even' : 'odd'}_${rank}`,
        { name: `Beast ${health % 7}`, health, note: `${rank % 2 ? 'even' : 'odd'}${rank}` },
      ]),
    );
    const master = { schema_version: 92, beasts };
    const [folder, model] = [projectWith(hasIds ? master : { schema_version: 92 }), new TableModel(beasts, hasIds)];
    const publish = () =>
      hasIds ? write(folder, MASTER, master) : write(folder, 'beasts.json', Object.values(master.beasts));
    publish();
    if (!hasIds) write(folder, 'hatchery.json', { collections: [{ name: 'beasts', file: 'beasts.json' }] });
    await open(folder, { route: '#/data/beasts' });
    const kinds = ['click', 'double click', 'type', 'type', 'type', 'Enter', 'Enter', 'Tab', 'Escape', 'extend'];
    const outside = Array(hasIds ? 1 : 3).fill('outside edit');
    const all = gestures([...kinds, 'sort', 'filter', 'paste', 'paste', 'undo', ...outside], hasIds ? 90 : 60, seed);
    for (const [number, gesture] of all.entries()) {
      await playTable(page, publish, model, master, gesture, number);
      const expected = model.rows.map((id) => KEYS.map((key) => String(model.records[id][key])));
      const trail = all.slice(Math.max(0, number - 8), number + 1).join(' | ');
      await expect.poll(() => tableTexts(page), { message: `gesture ${number}: ${trail}` }).toEqual(expected);
    }
    expect(model.touched.size).toBeGreaterThan(3);
    const drafted = (await draftOnDisk(page, folder)).beasts;
    // The file has yet to take in an outside edit that came after the last save.
    if (hasIds) expect(hatchery('get', folder, 'beasts', '--draft', '--json').json).toEqual(model.records);
    else
      expect(Object.values(drafted)).toEqual(expect.arrayContaining([...model.touched].map((id) => model.records[id])));
  });
}

test('random gestures in a script keep the caret in its line @wide', async ({ page, open }) => {
  const line = (text) => ({ type: 'line', text });
  const published = ['First.', 'Second.', 'Third.', 'Fourth.'];
  const scene = () => ({ schema_version: 92, story_scenes: { hi: { name: 'Hi', steps: published.map(line) } } });
  const folder = projectWith(scene());
  await open(folder, { route: '#/data/story_scenes/hi' });
  const fields = page.getByRole('textbox', { name: 'Text', exact: true });
  const lines = published.map((text) => ({ was: text, text }));
  let caret = null;
  const kinds = ['click', 'type', 'type', 'type', 'insert', 'remove'];
  for (const [number, [kind, a]] of gestures(kinds, 40, SEED).entries()) {
    const index = a % lines.length;
    if (kind === 'click' || !caret) {
      caret = lines[index];
      await fields.nth(index).click();
      await page.keyboard.press('End');
    } else if (kind === 'type') {
      await page.keyboard.type(String(a % 10));
      caret.text += a % 10;
    } else {
      const [added, isFree] = [`Line ${number}.`, lines[index] !== caret && lines[index].was === lines[index].text];
      if (kind === 'remove' && !isFree) continue;
      if (kind === 'insert') lines.splice(index, 0, { was: added, text: added });
      else lines.splice(index, 1);
      published.splice(0, Infinity, ...lines.map(({ was }) => was));
      await saved(page);
      write(folder, MASTER, scene());
    }
    await expect
      .poll(() => fields.evaluateAll((all) => all.map(({ value }) => value)), { message: `gesture ${number}: ${kind}` })
      .toEqual(lines.map(({ text }) => text));
    await expect(fields.nth(lines.indexOf(caret))).toBeFocused();
  }
  await page.keyboard.type('!');
  caret.text += '!';
  expect((await draftOnDisk(page, folder)).story_scenes.hi.steps).toEqual(lines.map(({ text }) => line(text)));
});
