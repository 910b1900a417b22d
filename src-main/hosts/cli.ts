import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { once } from '../../src-shared/change/memo';

const CHECK = join(__dirname, 'check-only.js');

/** V8's compiled code, which the build leaves. It serves only the Node that made it: any other compiles the source. */
export const CODE_CACHE = `${CHECK}.${process.platform}-${process.arch}-${process.versions.v8}`;

/** One of Node's modules, loaded at its first use. Most of those that the bundle names only serve to write. */
function requireLater(name: string): object {
  const load = once((): object => require(name));
  return new Proxy({}, { get: (_, key) => Reflect.get(load(), key) });
}

function runCheck(): Script {
  // The build escapes all that is not ASCII, which spares decoding.
  const script = new Script(`(function (exports, require, __filename) {${readFileSync(CHECK, 'latin1')}\n})`, {
    filename: CHECK,
    cachedData: existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined,
  });
  script.runInThisContext()({}, requireLater, CHECK);
  return script;
}

// Hooks and editors run `check` again and again, so it has a bundle to itself, with nothing else to load.
export const script = process.argv[2] === 'check' && !process.argv.includes('--draft') ? runCheck() : undefined;
// A variable, so that the bundler leaves it apart.
const others = './any-command.mjs';
if (!script) void import(others);
