import * as z from 'zod';
import { isObject, type JsonObject, objectOf } from '../../change/json';
import { memoize } from '../../change/memo';

const definitions: Record<string, JsonObject> = {};
const ranks = new Map<z.core.$ZodType, number>();

/** The document that the `$ref` of an outline points into. */
export const OUTLINE_ROOT: JsonObject = { $defs: definitions };

function referTo(schema: z.core.$ZodType): JsonObject {
  if (!ranks.has(schema)) {
    const rank = ranks.size;
    ranks.set(schema, rank);
    definitions[rank] = outlineOf(schema);
  }
  return { $ref: `#/$defs/${ranks.get(schema)}` };
}

function boundsOf({ checks = [] }: z.core.$ZodNumberDef): JsonObject {
  return objectOf(
    checks.flatMap((check) => {
      const isLeast = check instanceof z.core.$ZodCheckGreaterThan;
      if (!isLeast && !(check instanceof z.core.$ZodCheckLessThan)) return [];
      const { value, inclusive } = check._zod.def;
      return inclusive ? [[isLeast ? 'minimum' : 'maximum', Number(value)] as const] : [];
    }),
  );
}

function keywordsOf(schema: z.core.$ZodType): JsonObject {
  if (schema instanceof z.ZodOptional) return outlineOf(schema.unwrap());
  if (schema instanceof z.ZodString || schema instanceof z.ZodBoolean) return { type: schema.type };
  if (schema instanceof z.ZodObject) {
    const members = Object.entries<z.core.$ZodType>(schema.shape);
    return {
      type: 'object',
      properties: objectOf(members.map(([key, member]) => [key, outlineOf(member)] as const)),
      required: members.filter(([, member]) => !(member instanceof z.ZodOptional)).map(([key]) => key),
    };
  }
  if (schema instanceof z.ZodNumber) return { type: schema.isInt ? 'integer' : 'number', ...boundsOf(schema.def) };
  if (schema instanceof z.ZodArray) return { type: 'array', items: outlineOf(schema.element) };
  if (schema instanceof z.ZodEnum) return { enum: schema.options };
  if (schema instanceof z.ZodLiteral) return { const: schema.value };
  if (schema instanceof z.ZodUnion) return { anyOf: schema.options.map(outlineOf) };
  if (schema instanceof z.ZodRecord) return { type: 'object', additionalProperties: outlineOf(schema.valueType) };
  return schema instanceof z.ZodLazy ? referTo(schema.unwrap()) : {};
}

/**
 * As much of a JSON Schema as fields are read from. A part that many schemas share is converted once, where
 * `z.toJSONSchema` converts it for each, which took longer than all the rest of checking a small game.
 */
export const outlineOf: (schema: z.core.$ZodType) => JsonObject = memoize((schema: z.core.$ZodType) => {
  const marks: unknown = z.globalRegistry.get(schema);
  return { ...keywordsOf(schema), ...(isObject(marks) && marks) };
});
