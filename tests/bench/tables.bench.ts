import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { masterOf } from '../../src-main/data/master';
import { Project } from '../../src-main/project/project';
import { adopt } from '../../src-main/tables/adopt';
import { offerIn } from '../../src-main/tables/offer';
import { parseResource } from '../../src-shared/godot/resources/file';
import { ROOT, read, tempFolder, write } from '../support/project';
import { race, ratio } from './measure';

const SAMPLE = join(ROOT, 'fixtures/resources');

function gameOf(count, fileOf) {
  const folder = tempFolder();
  cpSync(SAMPLE, folder, { recursive: true });
  for (let n = 0; n < count; n++) write(folder, ...fileOf(n));
  return folder;
}

const potion = read(SAMPLE, 'data/items/potion.tres');
const resource = (n) => [`data/many/item${n}.tres`, potion.replace('bpotion1', `b${n}`).replace('25', String(n % 999))];
const table = (n) => [`tables/t${n}.json`, [0, 1, 2, 3].map((row) => ({ id: `r${n}_${row}`, hp: row, kind: 'plain' }))];
const record = (n) => [`spells/s${n}.json`, { id: `s${n}`, cost: n, next: `s${n >> 1}` }];

const adopting = (folder) => async () => {
  for (const made of ['hatchery.json', 'data/game_data_master.json', 'data/schemas'])
    rmSync(join(folder, made), { recursive: true, force: true });
  await adopt(folder, offerIn(folder).tables);
};

for (const [kind, fileOf] of Object.entries({ 'JSON tables': table, 'JSON records': record, resources: resource })) {
  const { few, many } = await race({ few: adopting(gameOf(120, fileOf)), many: adopting(gameOf(1200, fileOf)) }, 3);
  ratio(`adopting 1,200 ${kind}, over 120`, many, few, { atMost: 12 });
}

const large = gameOf(5000, resource);
await adopting(large)();
const eachFile = (use) => () =>
  readdirSync(join(large, 'data/many')).map((name) => use(readFileSync(join(large, 'data/many', name), 'utf8'), name));
const { opening, bytes, parsing } = await race(
  {
    opening: () => masterOf(Project.open(large, { readOnly: true })).data,
    bytes: eachFile((text) => text),
    parsing: eachFile(parseResource),
  },
  5,
);
ratio('opening 5,000 resources, over reading and parsing them', opening, parsing, { atMost: 3 });
console.log(`       over only reading their text: ${(opening / bytes).toFixed(1)}x`);
