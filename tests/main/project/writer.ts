import { writeSync } from 'node:fs';
import { draftOf } from '../../../src-main/data/draft';
import { Project } from '../../../src-main/project/project';
import { setAt } from '../../../src-shared/change/path';

// A process that saves, and publishes every few saves. It prints each edit once that edit is acknowledged.
const [folder, name, count, publishEvery] = process.argv.slice(2);
const project = Project.open(folder);
for (let n = 1; n <= Number(count); n++) {
  await draftOf(project).update((data) => setAt(data, ['facts', `${name}_${n}`], { name: `Edit ${n}` }));
  writeSync(1, `${name}_${n}\n`);
  if (n % Number(publishEvery) === 0) await draftOf(project).publish();
}
await project.close();
