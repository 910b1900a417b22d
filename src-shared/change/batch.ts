import {
  type Entry,
  isList,
  isObject,
  type Json,
  type JsonList,
  type JsonObject,
  keysOf,
  objectOf,
  own,
  withValues,
} from './json';
import { became } from './lineage';
import type { Path } from './path';

type Step = Path[number];
type Member = Json | OpenObject | OpenList;

function isOpen(member: Member | undefined): member is OpenObject | OpenList {
  return member instanceof OpenObject || member instanceof OpenList;
}

function closed(member: Member): Json {
  return isOpen(member) ? member.close() : member;
}

function sourceOf(member: Member | undefined): Json | undefined {
  return member instanceof OpenObject ? member.source : isOpen(member) ? undefined : member;
}

/** An object being changed in place. Its keys are copied only once one comes or goes. */
class OpenObject {
  private readonly changed = new Map<string, Member | undefined>();
  private keys: string[] | undefined;

  constructor(readonly source: JsonObject) {}

  get(step: Step): Member | undefined {
    const key = String(step);
    return this.changed.has(key) ? this.changed.get(key) : own(this.source, key);
  }

  /** `position` is where a new key goes, or where the removed one is likely to be. */
  set(step: Step, member: Member | undefined, position?: number): void {
    const key = String(step);
    if ((this.get(key) === undefined) !== (member === undefined)) {
      this.keys ??= keysOf(this.source).filter((name) => this.source[name] !== undefined);
      const { keys } = this;
      if (member !== undefined) keys.splice(position ?? keys.length, 0, key);
      else keys.splice(position !== undefined && keys[position] === key ? position : keys.indexOf(key), 1);
    }
    this.changed.set(key, member);
  }

  close(): JsonObject {
    const entry = (key: string): Entry => [key, closed(this.get(key) ?? null)];
    if (this.keys) return objectOf(this.keys.map(entry));
    const present = [...this.changed.keys()].filter((key) => this.get(key) !== undefined);
    return withValues(this.source, new Map(present.map(entry)));
  }
}

class OpenList {
  readonly items: Member[];

  constructor(source: JsonList) {
    this.items = source.slice();
  }

  get(step: Step): Member | undefined {
    return typeof step === 'number' ? this.items[step] : undefined;
  }

  set(step: Step, member: Member | undefined): void {
    if (member === undefined) this.items.splice(Number(step), 1);
    else
      this.items[Math.min(Number(step), this.items.length)] = isOpen(member)
        ? member
        : became(sourceOf(this.get(step)), member);
  }

  close(): JsonList {
    return this.items.map((item) => (item instanceof OpenObject ? became(item.source, item.close()) : closed(item)));
  }
}

function childOf(member: Member | undefined, step: Step): Member | undefined {
  if (isOpen(member)) return member.get(step);
  if (isList(member)) return typeof step === 'number' ? member[step] : undefined;
  return isObject(member) ? own(member, String(step)) : undefined;
}

/** The container that `step` can go into: this member opened, or an empty one where it is none. */
function opened(member: Member | undefined, step: Step): OpenObject | OpenList {
  if (member instanceof OpenObject) return member;
  if (member instanceof OpenList) return typeof step === 'number' ? member : new OpenObject({});
  if (isObject(member)) return new OpenObject(member);
  return typeof step === 'number' ? new OpenList(isList(member) ? member : []) : new OpenObject({});
}

/**
 * Many edits to one value. `setAt` copies a whole collection for each edit, where a batch copies it once.
 * The value that it starts from is never changed, and all that no edit reached is shared with it.
 */
export class Batch {
  private readonly root: OpenObject;

  constructor(start: JsonObject) {
    this.root = new OpenObject(start);
  }

  private memberAt(path: Path): Member | undefined {
    return path.reduce<Member | undefined>(childOf, this.root);
  }

  private parentOf(path: Path): OpenObject | OpenList {
    let parent: OpenObject | OpenList = this.root;
    for (let depth = 1; depth < path.length; depth++) {
      const [step = '', next = ''] = [path[depth - 1], path[depth]];
      const child = opened(parent.get(step), next);
      parent.set(step, child);
      parent = child;
    }
    return parent;
  }

  get(path: Path): Json | undefined {
    const member = this.memberAt(path);
    return member === undefined ? undefined : closed(member);
  }

  /** Whether the last step of a path names a place in a container that is there: a key, or an index up to the end. */
  hasPlace(path: Path): boolean {
    const [parent, step] = [this.memberAt(path.slice(0, -1)), path.at(-1)];
    const items = parent instanceof OpenList ? parent.items : parent;
    if (Array.isArray(items)) return typeof step === 'number' && step <= items.length;
    return typeof step === 'string' && isObject(parent);
  }

  /** As `setAt`: it makes missing parents, and `undefined` removes. A new key goes at `position`, else last. */
  set(path: Path, value: Json | undefined, position?: number): void {
    const step = path.at(-1);
    if (step !== undefined && this.memberAt(path) !== value) this.parentOf(path).set(step, value, position);
  }

  /** Puts an item into a list, before the one at this path. */
  insert(path: Path, item: Json): void {
    const parent = this.parentOf(path);
    if (parent instanceof OpenList) parent.items.splice(Number(path.at(-1)), 0, item);
  }

  /** The value with every edit so far. */
  result(): JsonObject {
    return this.root.close();
  }
}
