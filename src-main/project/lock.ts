import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../src-shared/project/failure';
import { phrase } from '../../src-shared/project/language';
import { errorCode } from './disk';

const PATIENCE_MS = 45_000;
/** No write takes this long. It frees a ticket from another machine, or whose process id was given out again. */
const ABANDONED_AFTER_MS = 30_000;
const MACHINE = createHash('sha1').update(hostname()).digest('hex').slice(0, 8);

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

function isAbandoned(folder: string, ticket: string): boolean {
  const [, machine, pid] = ticket.split('.');
  if (machine === MACHINE && !isAlive(Number(pid))) return true;
  const stat = statSync(join(folder, ticket), { throwIfNoEntry: false });
  return !stat || Math.abs(Date.now() - stat.mtimeMs) > ABANDONED_AFTER_MS;
}

/**
 * Takes a lock across processes, and returns its release. Each contender lays a ticket of its own name and wins if it
 * then sees no other, so that clearing a dead process's ticket can never remove a live one.
 */
export async function takeLock(folder: string, name: string, onTakeOver: () => void): Promise<() => void> {
  const mine = [name, MACHINE, process.pid, randomBytes(4).toString('hex')].join('.');
  const remove = (ticket: string): void => rmSync(join(folder, ticket), { force: true });
  for (const started = Date.now(); Date.now() - started < PATIENCE_MS; await sleep(5 + Math.random() * 40)) {
    writeFileSync(join(folder, mine), '');
    const others = readdirSync(folder).filter((ticket) => ticket !== mine && ticket.startsWith(`${name}.`));
    if (others.every((ticket) => isAbandoned(folder, ticket))) {
      // A rival that has just withdrawn counts as abandoned too, and the clean-up is harmless then.
      for (const ticket of others) remove(ticket);
      if (others.length > 0) onTakeOver();
      return () => remove(mine);
    }
    remove(mine);
  }
  throw new Failure(
    'locked',
    phrase(
      'Another Hatchery process is writing to this project. Try again.',
      'Un autre processus Hatchery écrit dans ce projet. Réessayez.',
    ),
  );
}
