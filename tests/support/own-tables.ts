import { execFileSync } from 'node:child_process';
import { tempFolder, write } from './project';

/** Three tables, each written in its own way: keyed with tabs, a list with numbers and CRLF, and a list under a key. */
export const TABLES = {
  'data/items.json': `{
\t"_comment": "Prices are in coins",
\t"Iron-Sword": {
\t\t"name": "Iron sword",
\t\t"price": "120",
\t\t"weight": 3.0
\t},
\t"Potion": {
\t\t"name": "Potion",
\t\t"price": "15",
\t\t"weight": 0.50
\t}
}`,
  'data/enemies.json': `[
  {"name": "Rat", "no": 1, "hp": 3, "drop": "Potion"},
  {"name": "Caf\\u00e9 ghost", "no": 2, "hp": 4, "drop": ""},
  {"name": "Knight", "no": 7, "hp": 30, "drop": "Iron-Sword"}
]
`.replaceAll('\n', '\r\n'),
  'levels/waves.json': `{
    "version": 3,
    "waves": [
        {
            "delay": 5,
            "enemy_id": 1
        },
        {
            "delay": 5,
            "enemy_id": 7
        },
        {
            "delay": 2,
            "enemy_id": 1
        }
    ]
}
`,
};

export function godotGame(files = TABLES) {
  const folder = tempFolder();
  write(folder, 'project.godot', 'config_version=5\n');
  for (const [path, content] of Object.entries(files)) write(folder, path, content);
  return folder;
}

export function git(folder, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '/dev/null', GIT_EDITOR: 'true' };
  return execFileSync('git', [...identity, ...args], { cwd: folder, encoding: 'utf8', env, stdio: 'pipe' });
}

export function commitAll(folder) {
  git(folder, 'init', '-b', 'main');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-m', 'Work');
}

/** The lines that `git diff` removes and adds, after the name of each file. */
export function changedLines(folder, ...paths) {
  return git(folder, 'diff', '-U0', '--', ...paths)
    .split('\n')
    .filter((line) => /^[+-]/.test(line) && !line.startsWith('---'));
}
