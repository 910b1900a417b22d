import { defineConfig, type Plugin, type UserConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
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

const HOSTS = { cli: 'src-main/hosts/cli.ts', desktop: 'src-main/hosts/electron-entry.ts' };

/** Each host is built apart, so that the command line starts from one file that holds only what it needs. */
function host(name: keyof typeof HOSTS): UserConfig {
  return {
    plugins: [bundledNotices(`licenses-${name}.txt`).inBuild, name === 'cli' && installedNotices],
    ssr: { noExternal: true, external: ['electron', ...Object.keys(manifest.dependencies)] },
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    build: {
      ssr: true,
      outDir: 'dist/main',
      emptyOutDir: name === 'cli',
      target: 'node20',
      rolldownOptions: {
        input: { [name]: HOSTS[name] },
        output: {
          minify: { mangle: false },
          codeSplitting: name === 'cli' && {
            groups: [{ name: 'start', tags: ['$initial'], test: (id) => !id.endsWith('hosts/cli.ts') }],
          },
          chunkFileNames: '[name]-[hash].js',
          banner: (chunk) => (chunk.name === 'cli' ? '#!/usr/bin/env node' : ''),
        },
        checks: { ineffectiveDynamicImport: false },
      },
    },
  };
}

export default defineConfig(({ mode }) => ({
  logLevel: 'warn',
  ...(mode === 'cli' || mode === 'desktop' ? host(mode) : page),
}));
