import * as z from 'zod';
import { choice, field, onlyIn, played, required, since93, since94, withRole } from './describe';
import { type Expression, expression } from './expression';

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;

export const address = required(z.string(), ['Address', 'Adresse']);
const value = required(z.union([z.boolean(), z.int()]), ['Value', 'Valeur']);

export const condition = z.object({ address, op: required(z.enum(COMPARISONS), ['Comparison', 'Comparaison']), value });
export const effect = z.object({ address, op: required(z.enum(['set', 'add']), ['Operation', 'Opération']), value });
export type Condition = z.infer<typeof condition>;
export type Effect = z.infer<typeof effect>;

/** An OR: it holds if all the clauses of one of its lists do. */
export type AnyOf = { any: Clause[][] };

/** An item of a list of conditions. */
export type Clause = (Condition & { any?: undefined }) | AnyOf | { holds: Expression; any?: undefined };

export const conditionList: z.ZodType<Clause[]> = withRole(z.array(z.lazy(() => clause)), 'conditions');

export const clause: z.ZodType<Clause> = withRole(
  z.union([
    condition.extend({ any: z.never().optional() }),
    z.object({ any: since93(required(z.array(conditionList), ['One of', 'L’un de'])) }),
    z.strictObject({ holds: since94(required(expression, ['Expression', 'Expression'])) }),
  ]),
  'clause',
);

export const effectList = withRole(z.array(effect), 'effects');

export const conditions = played(
  field(conditionList, ['Conditions', 'Conditions'], ['All of them must hold.', 'Toutes doivent être vraies.']),
);

export const scope = onlyIn(
  'dungeon',
  played(
    field(
      choice(
        {
          meta: ['Kept for good', 'Gardé pour toujours'],
          dimension: ['Until the next dimension', 'Jusqu’à la dimension suivante'],
          run: ['Until leaving the dungeon', 'Jusqu’à la sortie du donjon'],
        },
        'meta',
      ),
      ['Scope', 'Portée'],
      ['When the value goes back to its start.', 'Quand la valeur revient à son départ.'],
    ),
  ),
);
export type Scope = NonNullable<z.infer<typeof scope>>;
