import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';

/** One of each kind of world. V8 compiles a function when it is first called, so each adds to the cache. */
const SAMPLES = ['bob', 'village', 'night-train'];

const KEEP_COMPILED = `const { script, CODE_CACHE } = require(process.argv[1]);
process.on('exit', () => fs.writeFileSync(CODE_CACHE, script.createCachedData()));`;

/** Leaves beside the command line the compiled code that `src-main/hosts/cli.ts` starts `check` from. */
export const codeCache: Plugin = {
  name: 'code-cache',
  generateBundle(_options, bundle) {
    const check = bundle['check-only.js'];
    if (check?.type !== 'chunk' || /\bimport\(/.test(check.code))
      this.error('check-only.js has an import(), which Node cannot resolve in code that comes from a cache.');
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
  writeBundle({ dir = '' }) {
    // V8 would take the cache of any earlier source that has the same length.
    for (const name of readdirSync(dir)) if (name.startsWith('check-only.js.')) rmSync(join(dir, name));
    for (const sample of SAMPLES) {
      const folder = join(import.meta.dirname, '../fixtures', sample);
      execFileSync(process.execPath, ['-e', KEEP_COMPILED, resolve(dir, 'cli.js'), 'check', folder, '--seconds', '0']);
    }
  },
};
