import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';
import manifest from '../package.json' with { type: 'json' };

/** One of each kind of world. */
const SAMPLES = ['bob', 'village', 'night-train'];

const KEEP_COMPILED = `const { script, CODE_CACHE } = require(process.argv[1]);
process.on('exit', () => fs.writeFileSync(CODE_CACHE, script.createCachedData()));`;

/** Code that comes from a cache cannot `import()`, so `src-main/hosts/cli.ts` imports packages for it. */
export const cacheable: Plugin = {
  name: 'cacheable',
  transform: (code) =>
    code.replace(/\bimport(\(["']([^"']+)["']\))/g, (whole, call: string, name: string) =>
      name in manifest.dependencies ? `importPackage${call}` : whole,
    ),
  generateBundle(_options, bundle) {
    // The one that is let through is text, in the script that `own-command.ts` gives to git.
    for (const file of Object.values(bundle))
      if (file.type === 'chunk' && /\bimport\((?!url\.pathToFileURL\(cli\)\))/.test(file.code))
        this.error(`${file.fileName} has an import(), which Node cannot resolve in code that comes from a cache.`);
  },
};

const sample = (name: string): string => join(import.meta.dirname, '../fixtures', name);

/** V8 compiles a function when it is first called, so each of these adds to the cache of its bundle. */
function warmingCommands(scratch: string): string[][] {
  const copy = join(scratch, 'game');
  return [
    ...SAMPLES.map((name) => ['check', sample(name), '--seconds', '0']),
    ['init', copy, '--sample'],
    ['set', copy, 'facts.warm', '{}'],
    ['publish', copy],
    ['site', copy, join(scratch, 'site')],
  ];
}

/** Leaves beside the command line the compiled code that it starts from. */
export const codeCache: Plugin = {
  name: 'code-cache',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
  writeBundle({ dir = '' }) {
    // V8 would take the cache of any earlier source that has the same length.
    for (const name of readdirSync(dir)) if (name.includes('.js.')) rmSync(join(dir, name));
    const scratch = mkdtempSync(join(tmpdir(), 'hatchery-build-'));
    const env = { ...process.env, HATCHERY_HOME: join(scratch, 'home') };
    try {
      for (const command of warmingCommands(scratch))
        execFileSync(process.execPath, ['-e', KEEP_COMPILED, resolve(dir, 'cli.js'), ...command], { env });
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  },
};
