import * as z from 'zod';
import { OPERATIONS, type Operation } from '../values/operations';
import type { Value } from '../values/value';
import { choice, field, onlyWith, reference, since94, withRole } from './describe';

/** A calculation, as the master holds it. docs/schema-94.md lists the forms. */
export type Expression =
  | Value
  | { address: string }
  | { scene: string }
  | { enum: string; case: string }
  | { op: Operation; args: Expression[] }
  | { function: string; args: Expression[] };

const args = z.array(z.lazy(() => expression));

export const expression: z.ZodType<Expression> = withRole(
  z.union([
    z.boolean(),
    z.number(),
    z.string(),
    z.strictObject({ address: z.string() }),
    z.strictObject({ scene: z.string() }),
    z.strictObject({ enum: z.string(), case: z.string() }),
    z.strictObject({ op: z.enum(OPERATIONS), args }),
    z.strictObject({ function: z.string(), args }),
  ]),
  'expression',
);

/** What each `{name}` of a text or a command stands for. */
export const namedValues = since94(field(withRole(z.record(z.string(), expression), 'values'), ['Values', 'Valeurs']));

export const VALUE_TYPES = {
  bool: ['Yes or no', 'Oui ou non'],
  number: ['Decimal number', 'Nombre décimal'],
  string: ['Text', 'Texte'],
  enum: ['One of a list', 'Un choix dans une liste'],
} as const;

export const enumReference = onlyWith('type', 'enum', field(reference('story_enums'), ['List', 'Liste']));

/** The type of a function's answer, or of one of its parameters. */
export const typed = z.object({ type: field(choice(VALUE_TYPES), ['Type', 'Type']), enum: enumReference });
