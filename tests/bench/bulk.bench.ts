import { draftOf } from '../../src-main/data/draft';
import { historyOf } from '../../src-main/data/history';
import { Project } from '../../src-main/project/project';
import { Batch } from '../../src-shared/change/batch';
import { stringifyJson } from '../../src-shared/change/json';
import { merge } from '../../src-shared/change/merge';
import { parseMessage } from '../../src-shared/change/parse';
import { apply, diff, invert, patchSchema } from '../../src-shared/change/patch';
import { setAt } from '../../src-shared/change/path';
import { deleteRecords } from '../../src-shared/data/records';
import { differences } from '../../src-shared/data/review';
import { importSheet } from '../../src-shared/data/sheet/import';
import { renameRecord } from '../../src-shared/data/uses';
import { packUnsaved } from '../../src-shared/project/unsaved';
import { projectWith } from '../support/project';
import { largeProject } from './large-project';
import { race, ratio } from './measure';

const ids = (count) => Array.from({ length: count }, (_, n) => `foe_${n}`);

function open(count) {
  const enemy = (id) => [id, { name: `The ${id}`, health: 1, attacks: [{ pattern: 'even', damage: 2 }] }];
  const game = { attack_patterns: { even: { name: 'Lunge' } }, enemies: Object.fromEntries(ids(count).map(enemy)) };
  return { count, project: Project.open(projectWith(game)) };
}

/** All that the page and the handler do with one edit: undo step, recovery copy, review, patch, file and history. */
async function save({ project }, edit) {
  const { value: before, version } = draftOf(project).read();
  const after = edit(before);
  differences(before, after);
  stringifyJson(packUnsaved(before, after));
  const patch = patchSchema.parse(parseMessage(stringifyJson(diff(before, after))));
  await draftOf(project).update((data) => apply(data, patch), version);
  return patch;
}

let turn = 1;

function fill(data, count, field) {
  const batch = new Batch(data);
  turn++;
  for (const id of ids(count)) batch.set(['enemies', id, field], turn);
  return batch.result();
}

const JOBS = {
  'renaming a record': (side) =>
    save(side, (data) => {
      const [id] = Object.keys(data.attack_patterns);
      return renameRecord(data, {}, { collection: 'attack_patterns', id }, id === 'even' ? 'odd' : 'even');
    }),
  'setting cells': (side) => save(side, (data) => fill(data, side.count, 'health')),
  'importing rows': (side) =>
    save(side, (data) => {
      turn++;
      const text = ['id,health', ...ids(side.count).map((id) => `${id},${turn}`)].join('\n');
      return importSheet(data, {}, { text, file: 'in.csv', collection: 'enemies', languages: ['en'] }).data;
    }),
  'deleting rows and undoing it': async (side) => {
    const doomed = ids(side.count).filter((_, n) => n % 2 === 0);
    const patch = await save(side, (data) => deleteRecords(data, 'enemies', doomed));
    await save(side, (data) => apply(data, invert(patch)));
  },
  'merging two sets of cells': ({ project, count }) => {
    const { value } = draftOf(project).read();
    merge(value, fill(value, count, 'health'), fill(value, count, 'speed'));
  },
};

const [few, many] = [open(1000), open(10_000)];
for (const [name, job] of Object.entries(JOBS)) {
  const times = await race({ few: () => job(few), many: () => job(many) }, 7);
  ratio(`${name}, 10,000 against 1,000`, times.many, times.few, { atMost: 12 });
}

const project = Project.open(largeProject(1));
const facts = Object.keys(draftOf(project).read().value.facts);
for (let n = 0; n < 700; n++) {
  const touched = n % 100 === 50 ? facts : [facts[n % facts.length]];
  await draftOf(project).update((data) =>
    touched.reduce((game, id) => setAt(game, ['facts', id, 'name'], `${n}`), data),
  );
}
await draftOf(project).publish();
const history = historyOf(project);
const entries = history.list();
const once = (id) => {
  const started = performance.now();
  history.dataAt(id);
  return performance.now() - started;
};
// One reading of each finds the candidates, and the race decides among them. The latest, a publishing, is the quickest kind.
const slowest = entries
  .filter((_, index) => index % 5 === 1)
  .map(({ id }) => ({ id, time: Math.min(once(id), once(id)) }))
  .sort((a, b) => b.time - a.time)
  .slice(0, 5);
const { latest, ...older } = await race({
  latest: () => history.dataAt(entries[0].id),
  ...Object.fromEntries(slowest.map(({ id }) => [`entry ${id}`, () => history.dataAt(id)])),
});
ratio(
  `the slowest of ${entries.length} history entries, against the latest`,
  Math.max(...Object.values(older)),
  latest,
  {
    atMost: 2,
  },
);
for (const opened of [few.project, many.project, project]) await opened.close();
