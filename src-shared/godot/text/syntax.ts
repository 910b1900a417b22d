/** Where something stands in the text: `text.slice(start, end)`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A value as Godot's text formats write it. */
export type Variant = Span &
  (
    | { readonly kind: 'null' }
    | { readonly kind: 'bool'; readonly value: boolean }
    | { readonly kind: 'int'; readonly value: number | bigint }
    | { readonly kind: 'float'; readonly value: number }
    /** A `name` is a StringName, `&"idle"`. A `word` is a bare type, as in `Array[int]`, or a colour such as `#ff0000`. */
    | { readonly kind: 'string' | 'name' | 'word'; readonly value: string }
    /** `types` is empty unless it is typed: `Array[int]([1])`, `Dictionary[String, int]({})`. */
    | { readonly kind: 'array'; readonly types: readonly Variant[]; readonly items: readonly Variant[] }
    | { readonly kind: 'dictionary'; readonly types: readonly Variant[]; readonly entries: readonly VariantEntry[] }
    /** `Vector2(1, 2)`, `ExtResource("1")`, `PackedStringArray("a")`. The keys and values of an `Object(…)` alternate. */
    | { readonly kind: 'call'; readonly name: string; readonly args: readonly Variant[] }
  );

export type VariantEntry = readonly [key: Variant, value: Variant];

/** `key = value`, from the start of the key to the end of the value. */
export interface Property extends Span {
  readonly key: string;
  readonly value: Variant;
}

/** A tag and the properties below it, from its `[` to the end of its last value. */
export interface Section extends Span {
  /** `node`, `ext_resource`, `autoload`. Empty for the settings that stand before any tag. */
  readonly name: string;
  /** What stands inside the tag, such as `path="res://a.gd"`. */
  readonly attributes: readonly Property[];
  /** Just past the tag's `]`. */
  readonly tagEnd: number;
  readonly properties: readonly Property[];
}

/** Godot takes the last of two properties with one key. */
export function valueAt(properties: readonly Property[] | undefined, key: string): Variant | undefined {
  return properties?.findLast((property) => property.key === key)?.value;
}

/** The text of a String or a StringName. */
export function textOf(value: Variant | undefined): string | undefined {
  return value?.kind === 'string' || value?.kind === 'name' ? value.value : undefined;
}

/** An id of a resource within its file, which is a text, or a number in older files. */
export function idOf(value: Variant | undefined): string | undefined {
  return value?.kind === 'int' ? String(value.value) : textOf(value);
}

/** The id that `ExtResource("1_a")` or `SubResource("b")` names. */
export function linkedId(value: Variant | undefined, name: 'ExtResource' | 'SubResource'): string | undefined {
  return value?.kind === 'call' && value.name === name ? idOf(value.args[0]) : undefined;
}

/** The value, then all that it holds, at any depth. */
export function variantsIn(value: Variant, found: Variant[] = []): Variant[] {
  found.push(value);
  if (value.kind === 'call') for (const arg of value.args) variantsIn(arg, found);
  if (value.kind === 'array') for (const item of [...value.types, ...value.items]) variantsIn(item, found);
  if (value.kind === 'dictionary')
    for (const item of [...value.types, ...value.entries.flat()]) variantsIn(item, found);
  return found;
}
