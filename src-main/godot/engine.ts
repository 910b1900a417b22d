import { spawnSync } from 'node:child_process';

/** How to start a program: its own arguments go after `args`. */
export interface Launcher {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

const USUAL_COMMANDS = ['godot', 'godot4', '/Applications/Godot.app/Contents/MacOS/Godot'];

/** The first Godot 4 that starts: `HATCHERY_GODOT` alone if it is set, else one of the usual commands, else of `others`. */
export function findEngine<Other extends Launcher>(
  others: readonly Other[] = [],
): ((Launcher | Other) & { readonly version: string }) | undefined {
  const { HATCHERY_GODOT } = process.env;
  const plain = (command: string): Launcher => ({ command, args: [], env: {} });
  for (const candidate of HATCHERY_GODOT ? [plain(HATCHERY_GODOT)] : [...USUAL_COMMANDS.map(plain), ...others]) {
    const { stdout } = spawnSync(candidate.command, [...candidate.args, '--headless', '--version'], {
      encoding: 'utf8',
      timeout: 30_000,
    });
    const version = /^4\.\d\S*/m.exec(stdout ?? '')?.[0];
    if (version) return { ...candidate, version };
  }
  return undefined;
}
