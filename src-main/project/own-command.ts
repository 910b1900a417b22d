import { relative } from 'node:path';
import { installedPath } from './installation';

export function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/**
 * An sh command that runs this installation's command line with `args`, and still does once the app has quit.
 * `word` quotes a path or a script.
 */
export function ownCommand(args: string, word = shellWord): string {
  const { APPIMAGE } = process.env;
  const cli = installedPath('dist/main/cli.js');
  // A terminal that another AppImage started has the variable too.
  if (!APPIMAGE || !process.versions.electron) return `${word(process.execPath)} ${word(cli)} ${args}`;
  // An AppImage is mounted somewhere new at each start, so the command line is found from the running binary.
  // Its launcher may put --no-sandbox first, which Node refuses, unless it is among the arguments already.
  const inner = JSON.stringify(relative(process.execPath, cli));
  const load = `const cli = path.join(process.execPath, ${inner}); process.argv = [process.execPath, cli, ...process.argv.slice(1, -1)]; import(url.pathToFileURL(cli))`;
  return `${word(APPIMAGE)} -e ${word(load)} -- ${args} --no-sandbox`;
}
