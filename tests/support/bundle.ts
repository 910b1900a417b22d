import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { ROOT, tempFolder } from './project';

/** Builds a script that imports the source into one that Node starts quickly, and gives its path. */
export async function bundle(script) {
  const folder = tempFolder();
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
  await build({
    configFile: false,
    logLevel: 'silent',
    ssr: { noExternal: true },
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    build: { ssr: script, outDir: join(folder, 'out'), rolldownOptions: { output: { entryFileNames: 'script.mjs' } } },
  });
  return join(folder, 'out/script.mjs');
}
