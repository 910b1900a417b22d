import type { Variant } from '../text/syntax';

export type Named = readonly [name: string, value: number];

export type GodotType =
  | { readonly kind: 'variant' | 'bool' | 'float' }
  /** With `names`, an enum or flags. */
  | { readonly kind: 'int'; readonly names?: readonly Named[]; readonly isFlags?: boolean | undefined }
  | { readonly kind: 'text'; readonly name: 'String' | 'StringName' | 'NodePath'; readonly choices?: readonly string[] }
  /** One of `STRUCTS`. */
  | { readonly kind: 'struct'; readonly name: string }
  /** `packed` is one of `PACKED`. */
  | { readonly kind: 'array'; readonly item: GodotType; readonly packed?: string }
  | { readonly kind: 'dictionary'; readonly key: GodotType; readonly value: GodotType }
  /** `script` is the `res://` path of a class of the game's. */
  | { readonly kind: 'resource'; readonly name: string; readonly script?: string };

export const VARIANT: GodotType = { kind: 'variant' };
export const STRING: GodotType = { kind: 'text', name: 'String' };

const RECTANGLE = ['x', 'y', 'width', 'height'];

/** The values made of a few numbers, with the name of each. */
export const STRUCTS: ReadonlyMap<string, readonly string[]> = new Map([
  ['Vector2', [...'xy']],
  ['Vector2i', [...'xy']],
  ['Vector3', [...'xyz']],
  ['Vector3i', [...'xyz']],
  ['Vector4', [...'xyzw']],
  ['Vector4i', [...'xyzw']],
  ['Rect2', RECTANGLE],
  ['Rect2i', RECTANGLE],
  ['Color', [...'rgba']],
]);

/** The packed arrays that are edited as lists, with the type of their items. */
export const PACKED: ReadonlyMap<string, GodotType> = new Map<string, GodotType>([
  ['PackedStringArray', STRING],
  ['PackedInt32Array', { kind: 'int' }],
  ['PackedInt64Array', { kind: 'int' }],
  ['PackedFloat32Array', { kind: 'float' }],
  ['PackedFloat64Array', { kind: 'float' }],
  ['PackedVector2Array', { kind: 'struct', name: 'Vector2' }],
  ['PackedVector3Array', { kind: 'struct', name: 'Vector3' }],
  ['PackedColorArray', { kind: 'struct', name: 'Color' }],
]);

const OTHER_VALUES =
  /^(Variant|Object|Transform[23]D|Basis|Quaternion|Plane|AABB|Aabb|Projection|RID|Callable|Signal|Packed\w+Array)$/;
const ENGINE_ENUMS =
  /^(Key|KeyModifierMask|MouseButton(Mask)?|Joy(Button|Axis)|Side|Corner|Orientation|ClockDirection|\w+Alignment|EulerOrder|Error)$/;

/** The type that the engine has under this name. Any other name is taken for a class. */
export function engineType(name: string): GodotType {
  if (name === 'bool' || name === 'int' || name === 'float') return { kind: name };
  if (name === 'String' || name === 'StringName' || name === 'NodePath') return { kind: 'text', name };
  if (STRUCTS.has(name)) return { kind: 'struct', name };
  if (name === 'Array') return { kind: 'array', item: VARIANT };
  if (name === 'Dictionary') return { kind: 'dictionary', key: VARIANT, value: VARIANT };
  const item = PACKED.get(name);
  if (item) return { kind: 'array', item, packed: name };
  if (ENGINE_ENUMS.test(name)) return { kind: 'int' };
  return OTHER_VALUES.test(name) ? VARIANT : { kind: 'resource', name };
}

const LINK: GodotType = { kind: 'resource', name: 'Resource' };

/** The type that a value shows by itself. It is `variant` for null, and for what is only kept as text. */
export function typeOfValue(value: Variant): GodotType {
  switch (value.kind) {
    case 'bool':
    case 'int':
    case 'float':
      return { kind: value.kind };
    case 'string':
      return STRING;
    case 'name':
      return engineType('StringName');
    case 'array':
      return { kind: 'array', item: heldType(value.types[0]) };
    case 'dictionary':
      return { kind: 'dictionary', key: heldType(value.types[0]), value: heldType(value.types[1]) };
    case 'call':
      return /^(Ext|Sub|)Resource$/.test(value.name) ? LINK : engineType(value.name);
    default:
      return VARIANT;
  }
}

function heldType(written: Variant | undefined): GodotType {
  return written?.kind === 'word' ? engineType(written.value) : written ? LINK : VARIANT;
}

/** A variable that Godot saves with a resource. */
export interface Exported {
  readonly name: string;
  readonly type: GodotType;
  /** What it holds where the file leaves it out. Undefined where only running the script would tell. */
  readonly initial: Variant | undefined;
  /** The path of the script that declares it. */
  readonly script: string;
  readonly doc: string;
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}

export interface ScriptClass {
  /** Its global name, or else its path. */
  readonly name: string;
  /** The `res://` paths of its script, then of those that it extends. */
  readonly scripts: readonly string[];
  /** The class of the engine that it comes down from. */
  readonly engineBase: string;
  /** In the order in which Godot saves them. */
  readonly exports: ReadonlyMap<string, Exported>;
  /** The other names under which Godot loads a value. Undefined where the scripts' text does not tell them all. */
  readonly alsoLoads: readonly string[] | undefined;
}
