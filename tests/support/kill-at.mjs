import fs from 'node:fs/promises';

// Loaded with --import. The process kills itself just before its KILL_AT-th step on the disk.
let steps = 0;
for (const name of ['open', 'rename', 'rm']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (++steps === Number(process.env.KILL_AT)) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}
