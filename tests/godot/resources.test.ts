import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { draftOf } from '../../src-main/data/draft';
import { masterOf } from '../../src-main/data/master';
import { projectContextOf } from '../../src-main/data/project-context';
import { installAddon } from '../../src-main/godot/install';
import { Project } from '../../src-main/project/project';
import { adopt } from '../../src-main/tables/adopt';
import { offerIn } from '../../src-main/tables/offer';
import { getAt, setAt } from '../../src-shared/change/path';
import { fieldFromJsonSchema, memberField } from '../../src-shared/data/fields';
import { createRecord, duplicateRecord } from '../../src-shared/data/records';
import { renameRecord } from '../../src-shared/data/uses';
import { godotTest, runGodot } from '../support/godot';
import { copyFixture, MASTER, ROOT, read, readJson, tempFolder, write } from '../support/project';
import { differencesFromGodot } from '../support/resources';
import { runs } from '../support/runs';
import { PRESET, probe } from './probe';

async function opened(files = {}) {
  const folder = copyFixture('resources');
  for (const [path, content] of Object.entries(files)) write(folder, path, content);
  await adopt(folder, offerIn(folder).tables);
  const project = Project.open(folder);
  onTestFinished(() => project.close());
  return project;
}

const text = fc.string({ unit: fc.constantFrom(...'a "\\\n\t\'é;[=😀'), maxLength: 6 });
const float = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.constantFrom(0.1, -2.75, 1e-7, 3e21));

/** Any value that a field takes. Godot loads no circle of links, so they all lead to one item. */
function valueFor(field, mayLink) {
  if (field.role === 'variant')
    return fc.oneof(
      float,
      text,
      fc.boolean(),
      fc.array(float, { maxLength: 2 }),
      fc.constant({ $class: 'Vector2', x: 1, y: 0.5 }),
    );
  if (field.className === 'Effect')
    return fc.record(
      {
        $class: fc.constant('Effect'),
        amount: fc.nat(5),
        extra: float,
        ...(mayLink && { gives: fc.constant('elixir') }),
      },
      { noNullPrototype: true },
    );
  if (field.role === 'resource')
    return fc.constantFrom(
      undefined,
      ...({ Item: mayLink ? ['elixir'] : [], Texture2D: ['res://art/flask.svg', 'res://art/blade.svg'] }[
        field.className
      ] ?? []),
    );
  if (field.kind === 'list') return fc.array(valueFor(field.item, mayLink), { maxLength: 3 });
  if (field.kind === 'object')
    return fc.record(Object.fromEntries([...field.fields].map(([key, inner]) => [key, valueFor(inner, mayLink)])), {
      noNullPrototype: true,
    });
  if (field.kind === 'map') {
    const key = field.keyCollection
      ? fc.constantFrom('potion', 'elixir')
      : field.names
        ? fc.constantFrom('-1', '0', '5')
        : text;
    return fc.dictionary(key, valueFor(field.item, mayLink), { maxKeys: 3, noNullPrototype: true });
  }
  if (field.kind === 'choice') return fc.constantFrom(...field.options.map(({ value }) => value));
  return { string: text, boolean: fc.boolean(), number: field.integer ? fc.nat(7) : float }[field.kind];
}

function editable(field, value, path) {
  const inner =
    value?.$class && value.$class !== 'Effect' ? [] : typeof value === 'object' && value ? Object.keys(value) : [];
  const keys =
    path.length === 2
      ? [...field.fields.keys()].filter((key) => key !== 'pose')
      : inner.filter((key) => key !== '$class');
  return keys.flatMap((key) => {
    const step = Array.isArray(value) ? Number(key) : key;
    const member = memberField(field, value, step);
    return [{ path: [...path, step], field: member }, ...editable(member, value[step], [...path, step])];
  });
}

godotTest('every value is what load() gives, also after random edits', async () => {
  const potion = read(ROOT, 'fixtures/resources/data/items/potion.tres');
  const project = await opened({
    'data/items/windows.tres': potion.replaceAll('\n', '\r\n').replace('bpotion1', 'bcrlf'),
  });
  const { schemas } = projectContextOf(project);
  runGodot(['--path', project.folder, '--import']);
  const first = differencesFromGodot(project);
  expect(first.differences).toEqual([]);
  expect(first.compared).toBeGreaterThan(90);

  const random = fc.sample(fc.gen(), 1)[0];
  for (let round = 0; round < runs(3, { quick: 1 }); round++) {
    let data = masterOf(project).data;
    data = duplicateRecord(data, { collection: 'monsters', id: 'cave/boss' }, `twin${round}`, '');
    data = createRecord(data, schemas, { collection: 'items', id: `fresh${round}` }, { name: 'Fresh' });
    for (let count = 0; count < 40; count++) {
      const places = ['items', 'monsters'].flatMap((name) =>
        Object.entries(data[name]).flatMap(([id, record]) =>
          editable(fieldFromJsonSchema(schemas[name]), record, [name, id]),
        ),
      );
      const { path, field } = random(fc.constantFrom, ...places);
      const old = getAt(data, path);
      const isTurned = Array.isArray(old) && old.length > 1 && count % 2 === 0;
      data = setAt(
        data,
        path,
        isTurned ? [...old.toReversed(), old[0]] : random(valueFor, field, path[1] !== 'elixir'),
      );
    }
    data = renameRecord(data, schemas, { collection: 'items', id: `fresh${round}` }, `named${round}`);
    await draftOf(project).update(() => data);
    expect(await draftOf(project).publish()).toMatchObject({ published: true });
    expect(masterOf(project).data).toEqual(data);
    const { differences, uids } = differencesFromGodot(project);
    expect(differences).toEqual([]);
    expect(new Set(Object.values(uids)).size).toBe(Object.keys(uids).length);
    for (const [path, uid] of Object.entries(uids))
      expect(read(project.folder, path.slice(6))).toContain(`uid="${uid}"`);
  }
});

godotTest(
  'the addon has the studio’s ids for a folder of records, and for resources that can be owned @wide',
  async () => {
    const spell = (cost) => ({ cost, school: 'fire' });
    const project = await opened({
      'spells/spark.json': spell(1),
      'spells/Flame.json': spell(2),
      'spells/sun.json': spell(9),
      'spells/order.json': [],
    });
    const { folder } = project;
    write(folder, MASTER, {
      ...readJson(folder, MASTER),
      world: { ...readJson(folder, MASTER).world, inventory: ['items', 'monsters'] },
    });
    await installAddon(folder);
    runGodot(['--path', folder, '--import']);
    const names = ['items', 'monsters', 'spells'];
    const found = probe(folder, 'record-files', { names });
    for (const name of names) expect(Object.keys(found[name])).toEqual(Object.keys(masterOf(project).data[name]));
    expect(found).toMatchObject({
      items: { elixir: { name: 'Élixir', price: 12 } },
      spells: { sun: spell(9) },
    });
    write(folder, 'export_presets.cfg', PRESET);
    const pack = join(tempFolder(), 'game.pck');
    runGodot(['--path', folder, '--export-pack', 'Game', pack]);
    expect({ ...probe(pack, 'record-files', { names }), stderr: '' }).toEqual({ ...found, stderr: '' });
    expect(found.stderr.match(/no value "[^"]*"/g)).toEqual(['no value "items.gone.owned"']);
  },
);
