import { type Entry, type Json, type JsonObject, objectOf } from '../../change/json';
import { memoize } from '../../change/memo';
import { CLASS_KEY, KEPT_KEY } from '../../data/godot-values';
import type { Classes } from '../classes/classes';
import { numberIn } from '../classes/constants';
import { type GodotType, PACKED, type ScriptClass, STRUCTS, typeOfValue, VARIANT } from '../classes/types';
import { linkedId, type Section, textOf, type Variant, type VariantEntry } from '../text/syntax';
import { attribute, type Link, linkIn, type ResourceFile, scriptOf } from './file';

/** What reading a resource needs to know of the rest of the game. */
export interface ResourceContext {
  readonly classes: Classes;
  /** The `res://` path that a link leads to. */
  locate(link: Link): string;
  /** The collection that has the resources of this type, where there is exactly one. */
  collectionOf(type: GodotType): string | undefined;
  idAt(collection: string, path: string): string | undefined;
}

/** Past these, a sub-resource is kept as text: ten that each hold the next twice are a thousand. */
const DEEPEST = 40;
const MOST_EMBEDDED = 5000;

/** Godot's editor keeps these for itself. */
export function isHidden(key: string, script: ScriptClass | undefined): boolean {
  return (key === 'script' && script !== undefined) || key === 'metadata/_custom_type_script';
}

/** The items of an array. Those of a packed array of vectors are its numbers, taken a few at a time. */
export function itemsOf(node: Variant | undefined): readonly Variant[] | undefined {
  if (node?.kind === 'array') return node.items;
  const item = node?.kind === 'call' ? PACKED.get(node.name) : undefined;
  if (node?.kind !== 'call' || !item) return undefined;
  if (item.kind !== 'struct') return node.args;
  const size = STRUCTS.get(item.name)?.length ?? 1;
  return Array.from({ length: Math.ceil(node.args.length / size) }, (_, rank): Variant => {
    const args = node.args.slice(rank * size, (rank + 1) * size);
    return { kind: 'call', name: item.name, args, start: args[0]?.start ?? 0, end: args.at(-1)?.end ?? 0 };
  });
}

const defaults = memoize((_context: ResourceContext) => new WeakMap<ScriptClass, ReadonlyMap<string, Json>>());

/** Turns the values of one file into JSON. */
export class ResourceReader {
  private readonly open = new Set<Section>();
  private embedded = 0;
  private depth = 0;

  constructor(
    private readonly file: ResourceFile,
    private readonly context: ResourceContext,
  ) {}

  classOf(section: Section): ScriptClass | undefined {
    const link = scriptOf(this.file, section);
    return link && this.context.classes.at(this.context.locate(link));
  }

  /** The defaults that the script's text tells. */
  defaultsOf(script: ScriptClass): ReadonlyMap<string, Json> {
    const known =
      defaults(this.context).get(script) ??
      new Map(
        [...script.exports.values()].flatMap(({ name, type, initial }): Entry[] => {
          const value = initial && this.understood(initial, type);
          return value === undefined ? [] : [[name, value]];
        }),
      );
    defaults(this.context).set(script, known);
    return known;
  }

  /** The exported variables, the base class's first, then whatever else the file sets. A link that is null by default is left out while it is. */
  fields(section: Section): Entry[] {
    const script = this.classOf(section);
    const initial = script && this.defaultsOf(script);
    const values = new Map<string, Json | undefined>(
      script && shownOrder(script).map((key) => [key, initial?.get(key)]),
    );
    for (const { key, value } of section.properties)
      if (!isHidden(key, script)) values.set(key, this.value(value, script?.exports.get(key)?.type ?? VARIANT));
    const entries: Entry[] = [];
    for (const [key, value] of values)
      if (value !== undefined && (value !== null || initial?.get(key) !== null)) entries.push([key, value]);
    return entries;
  }

  value(node: Variant, type: GodotType): Json {
    if (this.depth === 0) this.embedded = 0;
    const value = this.understood(node, type);
    return value === undefined ? { [KEPT_KEY]: this.file.text.slice(node.start, node.end) } : value;
  }

  /** The key that a dictionary's key is in JSON. */
  key(node: Variant, type: GodotType): string | undefined {
    const key = type.kind === 'float' ? undefined : this.understood(node, type);
    const collection = this.context.collectionOf(type);
    if (collection !== undefined && String(key).includes('://')) return undefined;
    const isPlain = typeof key === 'string' || (node.kind === 'int' && key !== undefined);
    return isPlain && key !== CLASS_KEY && key !== KEPT_KEY ? String(key) : undefined;
  }

  private understood(node: Variant, type: GodotType): Json | undefined {
    if (this.depth >= DEEPEST) return undefined;
    this.depth++;
    const value = this.convert(node, type);
    this.depth--;
    return value;
  }

  private convert(node: Variant, type: GodotType): Json | undefined {
    switch (type.kind) {
      case 'bool':
        return node.kind === 'bool' ? node.value : undefined;
      case 'int':
        return node.kind === 'int' ? node.value : Number.isSafeInteger(numberIn(node)) ? numberIn(node) : undefined;
      case 'float':
        return Number.isFinite(numberIn(node)) ? numberIn(node) : undefined;
      case 'text':
        return textOf(node.kind === 'call' && node.name === 'NodePath' ? node.args[0] : node);
      case 'struct':
        return this.struct(node, type.name);
      case 'array':
        return this.all(itemsOf(node)?.map((item) => [item, type.item]));
      case 'dictionary':
        return node.kind === 'dictionary' ? this.dictionary(node.entries, type) : undefined;
      case 'resource':
        return this.resource(node, type);
      case 'variant': {
        const shown = typeOfValue(node);
        if (shown.kind === 'variant') return node.kind === 'null' ? null : undefined;
        if (shown.kind !== 'struct') return this.convert(node, shown);
        const parts = this.struct(node, shown.name);
        return parts && { [CLASS_KEY]: shown.name, ...parts };
      }
    }
  }

  /** A member that is not understood is kept as text. A default has no text, and is then not understood at all. */
  private all(members: readonly (readonly [Variant, GodotType])[] | undefined): Json[] | undefined {
    const values: Json[] = [];
    for (const [node, type] of members ?? []) {
      const value = node.end > 0 ? this.value(node, type) : this.understood(node, type);
      if (value === undefined) return undefined;
      values.push(value);
    }
    return members && values;
  }

  private struct(node: Variant, name: string): JsonObject | undefined {
    const keys = STRUCTS.get(name) ?? [];
    if (node.kind !== 'call' || node.name !== name || node.args.length !== keys.length) return undefined;
    const parts = node.args.map((arg) => numberIn(arg) ?? Number.NaN);
    const isSound = parts.every(name.endsWith('i') ? Number.isInteger : Number.isFinite);
    return isSound ? Object.fromEntries(keys.map((key, at) => [key, parts[at]])) : undefined;
  }

  private dictionary(entries: readonly VariantEntry[], type: GodotType & { kind: 'dictionary' }): Json | undefined {
    const keys = entries.flatMap(([key]) => this.key(key, type.key) ?? []);
    const values = this.all(entries.map(([, value]) => [value, type.value]));
    return values && new Set(keys).size === entries.length
      ? objectOf(keys.map((key, at) => [key, values[at] ?? null] as const))
      : undefined;
  }

  private resource(node: Variant, type: GodotType): Json | undefined {
    if (node.kind === 'null') return null;
    const link = linkIn(this.file, node);
    if (link) {
      const path = this.context.locate(link);
      const collection = this.context.collectionOf(type);
      return (collection === undefined ? undefined : this.context.idAt(collection, path)) ?? path;
    }
    const section = this.file.internals.get(linkedId(node, 'SubResource') ?? '');
    if (!section || this.open.has(section) || ++this.embedded > MOST_EMBEDDED) return undefined;
    this.open.add(section);
    const name = this.classOf(section)?.name ?? attribute(section, 'type') ?? 'Resource';
    const value = objectOf([[CLASS_KEY, name], ...this.fields(section)]);
    this.open.delete(section);
    return value;
  }
}

/** Godot saves a script's own variables first. People look for the base class's first: its name, its icon. */
export const shownOrder: (script: ScriptClass) => readonly string[] = memoize(({ exports, scripts }: ScriptClass) =>
  scripts
    .toReversed()
    .flatMap((path) => [...exports.values()].flatMap(({ name, script }) => (script === path ? name : []))),
);

/** A resource as a record: what `load()` gives, less what its script works out at run time. */
export function readResource(file: ResourceFile, context: ResourceContext): JsonObject {
  return objectOf(new ResourceReader(file, context).fields(file.main));
}
