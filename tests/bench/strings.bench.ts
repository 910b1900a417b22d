import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { MASTER, ROOT } from '../support/project';
import { ratio } from './measure';
import { realProject } from './real';

const TIMES = 10;
const PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS/1024))';

function hatchery(...args) {
  const line = ['--import', PEAK, join(ROOT, 'dist/main/cli.js'), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, line, { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  return { text: stdout, memory: Number(stderr.trim().split('\n').at(-1)) };
}

/** Each record ten times over, with line ids of its own, and one record to a line as the real game has them. */
function multiplied(game) {
  const copies = (records) =>
    Array.from({ length: TIMES }, (_, copy) => (copy === 0 ? '' : `_${copy}`)).flatMap((suffix) =>
      Object.entries(records).map(
        ([id, record]) => `  "${id}${suffix}": ${JSON.stringify(record).replace(/("id":"[^"]+)"/g, `$1${suffix}"`)}`,
      ),
    );
  const sections = Object.entries(game).map(([name, value]) =>
    name === 'world' || typeof value !== 'object'
      ? ` "${name}": ${JSON.stringify(value)}`
      : ` "${name}": {\n${copies(value).join(',\n')}\n }`,
  );
  return `{\n${sections.join(',\n')}\n}\n`;
}

const folder = realProject();
const [master, sheet] = [join(folder, MASTER), join(folder, 'de.csv')];
writeFileSync(master, multiplied(JSON.parse(readFileSync(master, 'utf8'))));
hatchery('strings', 'export', folder, sheet, '--language', 'de');
const { data: rows } = Papa.parse(readFileSync(sheet, 'utf8'), { header: true, skipEmptyLines: true });
// A letter outside Latin-1 doubles the room that a text takes.
writeFileSync(sheet, Papa.unparse(rows.map((row) => ({ ...row, de: `„${row.source}“` }))));

const { text, memory } = hatchery('strings', 'import', folder, sheet);
if (!text.includes(`${rows.length} texts in de changed`))
  throw new Error(`Not every text was imported: ${text.slice(-200)}`);
ratio(`importing ${rows.length} translations, peak memory against 1.5 GB`, memory, 1536, { atMost: 1, unit: 'MB' });
