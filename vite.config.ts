import { defineConfig, type Plugin, type UserConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

/** A page opened from the disk may load neither modules nor anything marked `crossorigin`. */
const plainScript: Plugin = {
  name: 'plain-script',
  transformIndexHtml: {
    order: 'post',
    handler: (html) => html.replace('type="module"', 'defer').replaceAll(' crossorigin', ''),
  },
};

const page: UserConfig = {
  root: 'src-renderer',
  base: './',
  plugins: [plainScript],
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
      output: { format: 'iife', entryFileNames: 'studio.js', assetFileNames: '[name][extname]' },
    },
  },
};

const main: UserConfig = {
  ssr: { noExternal: true, external: ['electron', ...Object.keys(manifest.dependencies)] },
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  build: {
    outDir: 'dist/main',
    target: 'node20',
    rolldownOptions: {
      input: { cli: 'src-main/hosts/cli.ts', desktop: 'src-main/hosts/electron-entry.ts' },
      output: {
        chunkFileNames: '[name]-[hash].js',
        banner: ({ name }) => (name === 'cli' ? '#!/usr/bin/env node' : ''),
      },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => ({ logLevel: 'warn', ...(isSsrBuild ? main : page) }));
