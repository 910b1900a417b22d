import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, ROOT, read, tempFolder, write } from '../support/project';

/** Does what a guide says: saves each block that names a file, runs its commands, and finds what it says they print. */
function follow(guide, folder) {
  const blocks = [...read(ROOT, `docs/guides/${guide}.md`).matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```/gm)];
  let printed = '';
  for (const [, language, file, text] of blocks) {
    if (file) write(folder, file, text);
    if (language === 'text') expect(printed, guide).toContain(text.trimEnd());
    if (language !== 'sh') continue;
    const env = { ...process.env, NODE: process.execPath, CLI };
    const { stdout, stderr } = spawnSync('sh', ['-c', `hatchery() { "$NODE" "$CLI" "$@"; }\n${text}`], {
      cwd: folder,
      env,
      encoding: 'utf8',
    });
    expect(stderr, text).toBe('');
    printed = stdout;
  }
}

test('the guide brings a game in', () => {
  const folder = tempFolder();
  write(folder, 'project.godot', 'config_version=5\n');
  follow('bring-your-game', folder);
});

test('the guides take one conversation from its writing to its review', () => {
  const folder = tempFolder();
  for (const guide of ['write-a-conversation', 'read-a-verdict', 'translate-and-voice']) follow(guide, folder);
  write(folder, 'assets/audio/sfx/Click.wav', readFileSync(join(ROOT, 'fixtures/bob/assets/audio/sfx/pop.wav')));
  for (const guide of ['add-sound', 'review']) follow(guide, folder);
});

test('every link of the manual leads to a file and a heading that exist', () => {
  const pages = readdirSync(join(ROOT, 'docs'), { recursive: true }).filter((name) => name.endsWith('.md'));
  const anchorsOf = (page) =>
    [...read(ROOT, page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = ['README.md', 'CHANGELOG.md', 'CONTRIBUTING.md', ...pages.map((name) => join('docs', name))].flatMap(
    (page) =>
      [...read(ROOT, page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        return existsSync(join(ROOT, target)) && (!anchor || anchorsOf(target).includes(anchor))
          ? []
          : `${page} ${link}`;
      }),
  );
  expect(broken).toEqual([]);
});
