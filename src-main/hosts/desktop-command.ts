import { chmodSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { Failure } from '../../src-shared/messages/failure';
import { phrase, type Translate } from '../../src-shared/messages/language';
import { readIfThere, writeFailure } from '../project/disk';
import { installedPath } from '../project/installation';
import { ownCommand } from '../project/own-command';
import { replaceFile } from '../project/replace-file';

/** Tells a script of ours, which may be replaced, from anything else of that name. */
const SIGNATURE = 'Written by the Hatchery app';

function shellScript(): string {
  return `#!/bin/sh\n# ${SIGNATURE}\nELECTRON_RUN_AS_NODE=1 exec ${ownCommand('"$@"')}\n`;
}

/** cmd reads a script in the console's code page, which would garble a path with accents. */
function batchScript(cli: string, localAppData: string): string {
  const word = (path: string): string =>
    `"${(path.startsWith(localAppData) ? '%LOCALAPPDATA%' : '') + path.replace(localAppData, '').replaceAll('%', '%%')}"`;
  const command = `${word(process.execPath)} ${word(cli)}`;
  const lines = ['@echo off', `rem ${SIGNATURE}`, 'setlocal', 'set ELECTRON_RUN_AS_NODE=1'];
  if (/^[ -~]*$/.test(command)) return [...lines, `${command} %*`, ''].join('\r\n');
  // The console is in UTF-8 for the one line that names the app.
  return [
    ...lines,
    `for /f "tokens=2 delims=:." %%p in ('chcp') do set HATCHERY_PAGE=%%p`,
    'chcp 65001 >nul',
    `set HATCHERY_COMMAND=${command}`,
    'chcp %HATCHERY_PAGE% >nul',
    '%HATCHERY_COMMAND% %*',
    '',
  ].join('\r\n');
}

/** Writes a `hatchery` script that runs the app's own command line, where no administrator is needed. Gives what to tell the user. */
export async function installCommand(t: Translate): Promise<string> {
  const { LOCALAPPDATA = '', PATH = '' } = process.env;
  const cli = installedPath('dist/main/cli.js');
  const [path, script] =
    process.platform === 'win32'
      ? [join(LOCALAPPDATA, 'Microsoft/WindowsApps/hatchery.cmd'), batchScript(cli, LOCALAPPDATA)]
      : [join(homedir(), '.local/bin/hatchery'), shellScript()];
  if (readIfThere(path)?.includes(SIGNATURE) === false)
    throw new Failure(
      'already_exists',
      phrase(
        `${path} is another program’s, and was left as it is.`,
        `${path} appartient à un autre programme, et reste tel quel.`,
      ),
    );
  const folder = dirname(path);
  try {
    mkdirSync(folder, { recursive: true });
    await replaceFile(path, Buffer.from(script));
    chmodSync(path, 0o755);
  } catch (error) {
    throw writeFailure(path, error);
  }
  const done = t(
    `${path} was written. Try "hatchery --help" in a new terminal.`,
    `${path} a été écrit. Essayez « hatchery --help » dans un nouveau terminal.`,
  );
  const advice = t(
    `If the command is not found, add ${folder} to your PATH.`,
    `Si la commande est introuvable, ajoutez ${folder} à votre PATH.`,
  );
  return PATH.split(delimiter).includes(folder) ? done : `${done}\n${advice}`;
}
