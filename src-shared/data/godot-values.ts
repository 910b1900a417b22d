import { isObject, type Json, own } from '../change/json';

/** In an object, the class of a sub-resource, or the type of a vector that no declaration gives. */
export const CLASS_KEY = '$class';
/** `{"$godot": "Transform2D(…)"}` is a value that is only shown, and written back as it is. */
export const KEPT_KEY = '$godot';

function textAt(value: Json | undefined, key: string): string | undefined {
  const text = isObject(value) ? own(value, key) : undefined;
  return typeof text === 'string' ? text : undefined;
}

export function classOf(value: Json | undefined): string | undefined {
  return textAt(value, CLASS_KEY);
}

export function keptText(value: Json | undefined): string | undefined {
  return textAt(value, KEPT_KEY);
}

export function isGodotPath(value: Json | undefined): value is string {
  return typeof value === 'string' && /^(res|uid):\/\//.test(value);
}

export function isSoundPath(path: string): boolean {
  return /^res:\/\/.+\.(wav|ogg|mp3)$/i.test(path);
}

/** Whether Godot drops a value that a resource stores under a name that its script does not export. */
export function isDropped(key: string, alsoLoads: readonly Json[] | undefined): boolean {
  const isEnginesOwn = /^(resource_(name|local_to_scene|path|scene_unique_id)$|script$|metadata\/|__meta__$)/.test(key);
  return alsoLoads !== undefined && key !== CLASS_KEY && !isEnginesOwn && !alsoLoads.includes(key);
}
