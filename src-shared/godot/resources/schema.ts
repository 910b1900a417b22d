import { type Entry, entriesOf, type Json, type JsonObject, objectOf } from '../../change/json';
import { labelFromKey } from '../../data/fields';
import { engineType, type GodotType, type Named, type ScriptClass, STRUCTS } from '../classes/types';
import { parseResource } from './file';
import { type ResourceContext, ResourceReader, shownOrder } from './read';

/** `castTime`, `_cast_time` and `CAST_TIME` all read "Cast time". */
function titleOf(name: string): string {
  const words = name.replace(/([a-z\d])([A-Z])/g, '$1_$2').replace(/[A-Z](?=[a-z])/g, (letter) => letter.toLowerCase());
  return labelFromKey(/[a-z]/.test(name) ? words : words.toLowerCase()).en;
}

/** Where two names have one value, such as `CHEST` and `FIRST_SLOT`, it goes by the first. */
function namesSchema(names: readonly Named[]): JsonObject {
  const labels = new Map<number, string>();
  for (const [name, value] of names) if (!labels.has(value)) labels.set(value, titleOf(name));
  return {
    enum: [...labels.keys()],
    'x-labels': objectOf([...labels].map(([value, en]) => [String(value), { en, fr: en }] as const)),
  };
}

const NO_FILE = parseResource('[gd_resource][resource]', '');

/**
 * The JSON Schema of a script's resources. `$defs` has the vectors, the classes that its variables are declared with,
 * and the `embedded` ones, which its files hold.
 */
export function schemaOfClass(root: ScriptClass, embedded: Iterable<string>, context: ResourceContext): JsonObject {
  const wanted = new Set([...embedded]);
  const ofType = (type: GodotType): JsonObject => {
    switch (type.kind) {
      case 'variant':
        return { 'x-role': 'variant' };
      case 'bool':
        return { type: 'boolean' };
      case 'float':
        return { type: 'number' };
      case 'int':
        if (!type.names?.length) return { type: 'integer' };
        return type.isFlags
          ? { type: 'integer', 'x-role': 'flags', 'x-names': namesSchema(type.names) }
          : namesSchema(type.names);
      case 'text':
        return { type: 'string', ...(type.choices && { enum: type.choices }) };
      case 'struct': {
        const part = (key: string): Entry => [
          key,
          { type: type.name.endsWith('i') ? 'integer' : 'number', 'x-initial': Number(key === 'a') },
        ];
        return {
          type: 'object',
          'x-role': type.name === 'Color' ? 'rgba' : 'vector',
          properties: objectOf(STRUCTS.get(type.name)?.map(part) ?? []),
        };
      }
      case 'array':
        return { type: 'array', items: ofType(type.item) };
      case 'dictionary':
        return {
          type: 'object',
          additionalProperties: ofType(type.value),
          'x-key-reference': context.collectionOf(type.key),
          'x-names': type.key.kind === 'int' && type.key.names ? namesSchema(type.key.names) : undefined,
        };
      case 'resource':
        if (type.script) wanted.add(type.name);
        return { 'x-role': 'resource', 'x-class': type.name, 'x-reference': context.collectionOf(type) };
    }
  };
  const ofClass = (script: ScriptClass): JsonObject => {
    const defaults = new ResourceReader(NO_FILE, context).defaultsOf(script);
    const properties = shownOrder(script).flatMap((name): Entry[] => {
      const exported = script.exports.get(name);
      if (!exported) return [];
      const { type, doc, min, max } = exported;
      const initial = defaults.get(name);
      const ranged = (schema: JsonObject): JsonObject => ({ ...schema, minimum: min, maximum: max });
      const shape = type.kind === 'array' ? { type: 'array', items: ranged(ofType(type.item)) } : ranged(ofType(type));
      const help = (note: string): string | undefined =>
        [doc, initial === undefined && note].filter(Boolean).join(' ') || undefined;
      const notes = {
        title: titleOf(name),
        description: help('If it is not set, the script works it out.'),
        'x-description-fr': help('Sans valeur, le script la calcule.'),
        'x-initial': initial,
      };
      return [[name, objectOf(entriesOf<Json>({ ...shape, ...notes }))]];
    });
    return { type: 'object', properties: objectOf(properties), 'x-also-loads': script.alsoLoads };
  };
  const schema = ofClass(root);
  const defs: Entry[] = [];
  for (const name of wanted) {
    const script = context.classes.named(name);
    if (script) defs.push([name, ofClass(script)]);
    else if (STRUCTS.has(name)) defs.push([name, ofType(engineType(name))]);
  }
  return { 'x-script': root.scripts[0], ...schema, $defs: objectOf(defs) };
}
