import { defineConfig, type Plugin, type Rolldown, type UserConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { cacheable, codeCache } from './scripts/code-cache.ts';
import { bundledNotices, installedNotices } from './scripts/notices.ts';

/** A page opened from the disk may load neither modules nor anything marked `crossorigin`. */
const plainScript: Plugin = {
  name: 'plain-script',
  transformIndexHtml: {
    order: 'post',
    handler: (html) => html.replace('type="module"', 'defer').replaceAll(' crossorigin', ''),
  },
};

/** A site copies the page's folder, so it carries these too. */
const pageNotices = bundledNotices('licenses.txt');

const page: UserConfig = {
  root: 'src-renderer',
  base: './',
  plugins: [plainScript, pageNotices.inBuild],
  worker: { plugins: () => [pageNotices.inWorker] },
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    assetsDir: '',
    cssCodeSplit: false,
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 3000,
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      output: {
        postBanner: '/*! The licences of the packages in this file are in licenses.txt. */',
        format: 'iife',
        entryFileNames: 'studio.js',
        assetFileNames: '[name][extname]',
      },
    },
  },
};

function forNode(
  entry: string,
  plugins: Plugin[],
  output: Rolldown.OutputOptions,
  treeshake: Rolldown.InputOptions['treeshake'] = true,
): UserConfig {
  return {
    plugins,
    ssr: { noExternal: true, external: ['electron', ...Object.keys(manifest.dependencies)] },
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    build: {
      ssr: true,
      outDir: 'dist/main',
      emptyOutDir: entry === 'any-command',
      target: 'node20',
      rolldownOptions: {
        input: `src-main/hosts/${entry}.ts`,
        output: { minify: { mangle: false }, codeSplitting: false, ...output },
        treeshake,
        checks: { ineffectiveDynamicImport: false, bundlerTimings: false },
      },
    },
  };
}

/** What `src-main/hosts/cli.ts` can run from V8's cache. */
const SCRIPT: Rolldown.OutputOptions = { format: 'cjs', strict: true, entryFileNames: '[name].js', charset: 'ascii' };

/** Each is built apart, so that it starts from one file that holds only what it needs. Node starts CommonJS sooner. */
const HOSTS: Record<string, UserConfig> = {
  commands: forNode('any-command', [cacheable, bundledNotices('licenses-cli.txt').inBuild, installedNotices], SCRIPT),
  cli: forNode('cli', [], { format: 'cjs', entryFileNames: '[name].js', banner: '#!/usr/bin/env node' }),
  check: forNode(
    'check-only',
    [cacheable, codeCache],
    { ...SCRIPT, minify: true },
    { moduleSideEffects: (id) => id.endsWith('no-eval.ts'), manualPureFunctions: ['z', 'endpoint', 'memoize'] },
  ),
  desktop: forNode('electron-entry', [bundledNotices('licenses-desktop.txt').inBuild], {
    entryFileNames: 'desktop.mjs',
  }),
};

export default defineConfig(({ mode }) => ({ logLevel: 'warn', ...(HOSTS[mode] ?? page) }));
