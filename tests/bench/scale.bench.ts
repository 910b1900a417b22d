import { readFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import { checkOnDisk } from '../../src-main/data/check';
import { draftOf } from '../../src-main/data/draft';
import { masterOf } from '../../src-main/data/master';
import { projectContextOf } from '../../src-main/data/project-context';
import { SearchIndex } from '../../src-main/data/search';
import { Project } from '../../src-main/project/project';
import { apply } from '../../src-shared/change/patch';
import { readGame } from '../../src-shared/data/game';
import { storyIndex } from '../../src-shared/narrative/graph/story-index';
import { DRAFT, MASTER, read } from '../support/project';
import { largeProject } from './large-project';
import { race, ratio } from './measure';

const [usual, big] = [largeProject(1), largeProject(10)];

function open(folder) {
  const project = Project.open(folder);
  const { data } = masterOf(project);
  const findings = checkOnDisk(project, data, projectContextOf(project));
  if (findings.some(({ level }) => level === 'error')) throw new Error('The generated project has errors');
  return { project, data, index: storyIndex(readGame(data)) };
}

function indexed({ data }) {
  const index = new SearchIndex();
  index.search(data, 'lantern');
  return () => ['harb', 'ete pepper', 'orchard marble 7', 'nowhere'].map((query) => index.search(data, query));
}

function editor(project) {
  let health = draftOf(project).read().value.enemies.enemy_3.health;
  return () =>
    draftOf(project).update((data) =>
      apply(data, [{ path: ['enemies', 'enemy_3', 'health'], before: health, after: ++health }]),
    );
}

function memory() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

const text = read(big, MASTER);
const opening = await race({ parse: () => JSON.parse(text), usual: () => open(usual), big: () => open(big) }, 21);
ratio('opening the big project, against JSON.parse', opening.big, opening.parse, { atMost: 15 });
ratio('opening the big project, against the usual one', opening.big, opening.usual, { atMost: 12 });

const sizes = [memory()];
const opened = [usual, big].map((folder) => {
  const project = open(folder);
  sizes.push(memory());
  return project;
});
const master = Buffer.byteLength(text) / 2 ** 20;
ratio('memory of the open big project, against its master’s size', sizes[2] - sizes[1], master, {
  atMost: 8,
  unit: 'MB',
});

const searching = await race({ usual: indexed(opened[0]), big: indexed(opened[1]) }, 40);
ratio('a search, big against usual', searching.big, searching.usual, { atMost: 2 });

/** Times a save against a write, fsync and rename of what `content` makes of the draft's bytes. */
async function saving({ project }, content, rounds) {
  const save = editor(project);
  await save();
  const [bytes, target] = [readFileSync(join(project.folder, DRAFT)), join(project.folder, 'bare.json')];
  const bare = async () => {
    const file = await fs.open(`${target}.tmp`, 'w');
    await file.writeFile(content(bytes));
    await file.sync();
    await file.close();
    await fs.rename(`${target}.tmp`, target);
  };
  const times = await race({ save, bare }, rounds);
  return [times.save, times.bare];
}

const plain = await saving(opened[0], () => JSON.stringify(opened[0].data, null, 2), 200);
ratio('saving one edit in the usual project, against JSON.stringify and a bare write', ...plain, { atMost: 1.5 });
ratio('saving one edit in the big project, against a bare write', ...(await saving(opened[1], (bytes) => bytes, 60)), {
  atMost: 3,
});

const save = editor(opened[0].project);
const growth = [];
for (let edit = 1; edit <= 5500; edit++) {
  await save();
  if (edit === 500 || edit === 5500) growth.push(memory());
}
ratio('memory of the handler after 5,000 more edits', growth[1], growth[0], { atMost: 1.1, unit: 'MB' });
for (const { project } of opened) await project.close();
