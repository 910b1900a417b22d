import * as z from 'zod';
import { choice, field, required, withRole } from './describe';

export const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;

const address = required(z.string(), ['Address', 'Adresse']);
const value = required(z.union([z.boolean(), z.int()]), ['Value', 'Valeur']);

export const condition = z.object({ address, op: required(z.enum(COMPARISONS), ['Comparison', 'Comparaison']), value });
export const effect = z.object({ address, op: required(z.enum(['set', 'add']), ['Operation', 'Opération']), value });
export type Condition = z.infer<typeof condition>;
export type Effect = z.infer<typeof effect>;

export const conditionList = withRole(z.array(condition), 'conditions');
export const effectList = withRole(z.array(effect), 'effects');

export const conditions = field(
  conditionList,
  ['Conditions', 'Conditions'],
  ['All of them must hold.', 'Toutes doivent être vraies.'],
);

export const scope = field(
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
);
export type Scope = NonNullable<z.infer<typeof scope>>;
