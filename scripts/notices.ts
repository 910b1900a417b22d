import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';
import * as z from 'zod';

const ROOT = join(import.meta.dirname, '..');

const manifestSchema = z.object({ name: z.string(), version: z.string(), license: z.string() });
const lockSchema = z.object({
  packages: z.record(z.string(), z.object({ dev: z.boolean().optional(), devOptional: z.boolean().optional() })),
});

const readJson = (path: string): unknown => JSON.parse(readFileSync(path, 'utf8'));

const LGPL_NOTICE = `Hatchery converts Ogg and FLAC sounds with codec-parser, by Ethan Halsall, which is under the GNU Lesser
General Public License, version 3 or later. That licence and the GNU General Public License, which it extends, are below.
Its source is in node_modules/codec-parser, and at https://github.com/eshaz/codec-parser.

@audio/decode-flac and @audio/decode-opus each carry a copy of it. Their source and build scripts are at
https://github.com/audiojs/decode. Hatchery bundles none of the three: it loads them from node_modules, which in the
installed app is in resources/app.asar.unpacked. You may replace them with versions that you have changed, and
reverse-engineer Hatchery to debug those changes.`;

function noticeOf(folder: string): string {
  const { name, version, license } = manifestSchema.parse(readJson(join(folder, 'package.json')));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const fallback = `Its package holds no licence text. See https://spdx.org/licenses/${license}.html`;
  return [`## ${name} - ${version} (${license})`, ...(texts.length > 0 ? texts : [fallback])].join('\n\n');
}

/** The folders of the packages that a bundle's code and assets come from. */
function packagesIn(bundle: Rolldown.OutputBundle, root: string): string[] {
  return Object.values(bundle)
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : file.originalFileNames))
    .filter((path) => !path.startsWith('\0'))
    .flatMap((path) => /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(resolve(root, path))?.[0] ?? []);
}

/** The notices of what a build bundles. Vite's own list leaves out fonts, and what only a worker uses. */
export function bundledNotices(fileName: string): { inBuild: Plugin; inWorker: Plugin } {
  const folders = new Set<string>();
  const collector = (isLast: boolean): Plugin => ({
    name: 'bundled-notices',
    generateBundle(_options, bundle) {
      for (const folder of packagesIn(bundle, this.environment.config.root)) folders.add(folder);
      if (!isLast) return;
      const parts = ['# Packages bundled in Hatchery', ...[...folders].sort().map(noticeOf)];
      this.emitFile({ type: 'asset', fileName, source: `${parts.join('\n\n')}\n` });
    },
  });
  return { inBuild: collector(true), inWorker: collector(false) };
}

/** The notices of the packages that are installed beside Hatchery. */
export const installedNotices: Plugin = {
  name: 'installed-notices',
  generateBundle() {
    const { packages } = lockSchema.parse(readJson(join(ROOT, 'package-lock.json')));
    const folders = Object.entries(packages)
      .filter(([path, { dev, devOptional }]) => path !== '' && !dev && !devOptional)
      .map(([path]) => join(ROOT, path))
      .filter((folder) => existsSync(folder));
    const gpl = readFileSync(join(ROOT, 'scripts/licences/GPL-3.0.txt'), 'utf8');
    const parts = ['# Packages installed with Hatchery', LGPL_NOTICE, ...folders.map(noticeOf), '## GNU GPL', gpl];
    this.emitFile({ type: 'asset', fileName: 'licenses-installed.txt', source: parts.join('\n\n') });
  },
};
