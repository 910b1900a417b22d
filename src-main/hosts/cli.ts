import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { once } from '../../src-shared/change/memo';

// Hooks and editors run `check` again and again, so it has a bundle to itself, with nothing else to load.
const isCheck = process.argv[2] === 'check' && !process.argv.includes('--draft');
const BUNDLE = join(__dirname, isCheck ? 'check-only.js' : 'any-command.js');

/** V8's compiled code, which the build leaves. It serves only the Node that made it: any other compiles the source. */
export const CODE_CACHE = `${BUNDLE}.${process.platform}-${process.arch}-${process.versions.v8}`;

/** One of Node's modules, loaded at its first use. Most of those that `check` names only serve to write. */
function requireLater(name: string): object {
  const load = once((): object => require(name));
  return new Proxy({}, { get: (_, key) => Reflect.get(load(), key) });
}

// Node ends with status 0 when nothing is left to wait for, even if the command never came to its end.
process.once('beforeExit', () => {
  process.exitCode ??= 2;
});

// The build escapes all that is not ASCII, which spares decoding.
export const script = new Script(
  `(function (exports, require, __filename, importPackage) {${readFileSync(BUNDLE, 'latin1')}\n})`,
  { filename: BUNDLE, cachedData: existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined },
);
script.runInThisContext()({}, isCheck ? requireLater : require, BUNDLE, (name: string) => import(name));
