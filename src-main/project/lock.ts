import { createHash, randomUUID } from 'node:crypto';
import { accessSync, constants, mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { once } from '../../src-shared/change/memo';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { errorCode } from './disk';
import { userPath } from './installation';

const PATIENCE_MS = 45_000;
/** No write takes this long. It frees a ticket whose process id was given out again, or means nothing on this host. */
const ABANDONED_AFTER_MS = 30_000;
const thisMachine = once(() => createHash('sha1').update(hostname()).digest('hex').slice(0, 8));

/** This process's tickets that it has given up, and that another program kept it from removing. */
const leftOver = new Set<string>();

/** Where this user's tickets go, out of the sight of sync tools. Undefined where the user has no folder to write in. */
export function userLockFolder(): string | undefined {
  const folder = userPath('locks');
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
    return folder;
  } catch {
    return undefined;
  }
}

/** Never throws, since the write that a ticket guarded stands. One that stays is backdated, so that nobody waits for it. */
function discard(folder: string, ticket: string): void {
  const path = join(folder, ticket);
  try {
    rmSync(path, { force: true });
    leftOver.delete(ticket);
  } catch {
    leftOver.add(ticket);
    try {
      utimesSync(path, 0, 0);
    } catch {
      // If the ticket cannot be removed, other processes wait until it counts as stale.
    }
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

function isAbandoned(folder: string, ticket: string): boolean {
  const [, machine, pid] = ticket.split('.');
  if (leftOver.has(ticket) || (machine === thisMachine() && !isAlive(Number(pid)))) return true;
  const stat = statSync(join(folder, ticket), { throwIfNoEntry: false });
  return !stat || Math.abs(Date.now() - stat.mtimeMs) > ABANDONED_AFTER_MS;
}

/**
 * Takes a lock across processes, and returns its release. Each contender lays a ticket of its own name and wins if it
 * then sees no other, so that clearing a dead process's ticket can never remove a live one.
 */
export async function takeLock(folder: string, name: string, onTakeOver: () => void): Promise<() => void> {
  for (const started = Date.now(); Date.now() - started < PATIENCE_MS; await sleep(5 + Math.random() * 40)) {
    const mine = [name, thisMachine(), process.pid, randomUUID().slice(0, 8)].join('.');
    writeFileSync(join(folder, mine), '');
    const others = readdirSync(folder).filter((ticket) => ticket !== mine && ticket.startsWith(`${name}.`));
    if (others.every((ticket) => isAbandoned(folder, ticket))) {
      // A rival that has just withdrawn counts as abandoned too, and the clean-up is harmless then.
      for (const ticket of others) discard(folder, ticket);
      try {
        if (others.length > 0) onTakeOver();
      } catch (error) {
        discard(folder, mine);
        throw error;
      }
      return () => discard(folder, mine);
    }
    discard(folder, mine);
  }
  throw new Failure(
    'locked',
    phrase(
      'Another Hatchery process is writing to this project. Try again.',
      'Un autre processus Hatchery écrit dans ce projet. Réessayez.',
    ),
  );
}
