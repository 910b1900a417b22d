import { readFileSync } from 'node:fs';
import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { DRAFT_KEY } from '../../src-shared/data/draft/format';
import { Failure } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';

const MB = 2 ** 20;
/** The program itself, and the part of V8's heap that holds only new objects. */
const HEAP_RESERVED = 64 * MB;
const HUGE_FILE = 32 * MB;

/** The heap that checking or saving took, fitted to files of long texts, of tiny records and of a usual game. */
const COST = { byte: 2.5, container: 400, member: 24 };
/** A draft is held beside its master. */
const DRAFT_FACTOR = 1.5;

function heapNeededFor(bytes: Buffer): number {
  let [containers, members, isInString] = [0, 0, false];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === 34) isInString = !isInString;
    else if (isInString) at += byte === 92 ? 1 : 0;
    else if (byte === 44) members++;
    else if (byte === 125 || byte === 93) containers++;
  }
  const needed = bytes.length * COST.byte + containers * COST.container + members * COST.member;
  return bytes.includes(`"${DRAFT_KEY}"`) ? needed * DRAFT_FACTOR : needed;
}

/** What `ulimit -d` and `ulimit -v` still allow on Linux. V8 sizes its heap from the machine, and does not know of them. */
function roomUnderLimits(): number {
  if (process.platform !== 'linux') return Infinity;
  try {
    const text = readFileSync('/proc/self/limits', 'utf8') + readFileSync('/proc/self/status', 'utf8');
    const number = (label: string): number =>
      Number(new RegExp(`^${label}\\s+(\\d+)`, 'm').exec(text)?.[1] ?? Infinity);
    const room = Math.min(
      number('Max data size') - number('VmData:') * 1024,
      number('Max address space') - number('VmSize:') * 1024,
    );
    return Number.isNaN(room) ? Infinity : room;
  } catch {
    return Infinity;
  }
}

/** V8 aborts the whole process when it runs out of memory, so a file that would not fit is refused before it is parsed. */
export function requireMemoryFor(bytes: Buffer, label: string): void {
  if (bytes.length < MB) return;
  // V8 would let the heap grow to four times what is alive, which for such a game is gigabytes.
  if (bytes.length > HUGE_FILE) setFlagsFromString('--heap-growing-percent=15');
  const room = Math.min(getHeapStatistics().heap_size_limit, roomUnderLimits()) - HEAP_RESERVED;
  // Empty lists are the worst case per byte. A file that fits even at that cost need not be scanned.
  if (bytes.length * (COST.byte + COST.container / 2) * DRAFT_FACTOR <= room) return;
  const needed = heapNeededFor(bytes);
  if (needed <= room) return;
  const [want, have] = [Math.ceil(needed / MB), Math.max(0, Math.floor(room / MB))];
  const setting = `NODE_OPTIONS=--max-old-space-size=${want * 2}`;
  throw new Failure(
    'too_large',
    phrase(
      `${label} is too large for the memory at hand: it needs about ${want} MB, and Hatchery may use ${have} MB. Nothing was changed. Allow more, as with ${setting}.`,
      `${label} est trop gros pour la mémoire disponible : il faut environ ${want} Mo, et Hatchery dispose de ${have} Mo. Rien n’a été modifié. Accordez-en plus, par exemple avec ${setting}.`,
    ),
  );
}
