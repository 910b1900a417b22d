import { readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { libraryOf } from '../../src-main/audio/library';
import { Project } from '../../src-main/project/project';
import { wav } from '../shared/audio/files';
import { projectWith, write } from '../support/project';
import { race, ratio } from './measure';

const folder = projectWith({});
const put = (name, level) => write(folder, `assets/audio/sfx/${name}.wav`, wav({ level, frames: 8 }));
for (let rank = 0; rank < 10_000; rank++) put(`bank ${rank % 100}/hit ${rank}`, rank);
const project = Project.open(folder);
const library = libraryOf(project);
await library.scan();

const peak = () => process.resourceUsage().maxRSS / 1024;
const small = peak();
truncateSync(put('long', 10_000), 1 << 30);
ratio('files read for one new file', (await library.scan()).read, 1, { atMost: 1, unit: 'files' });
ratio('peak memory after a 1 GB file', peak(), small, { atMost: 1.1, unit: 'MB' });

await library.refresh();
function bareWalk(directory) {
  for (const name of readdirSync(directory))
    if (statSync(join(directory, name)).isDirectory()) bareWalk(join(directory, name));
}
const times = await race({ rescan: () => library.refresh(), walk: () => bareWalk(project.path('audio')) }, 9);
ratio('rescan of 10,000 unchanged files against a bare walk', times.rescan, times.walk, { atMost: 2 });
await project.close();
