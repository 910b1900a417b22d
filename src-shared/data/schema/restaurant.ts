import * as z from 'zod';
import { audio } from './audio';
import { field, name, played, reference } from './describe';
import { conditions, effectList, scope } from './rules';
import { supply } from './supply';

const characterId = field(reference('characters'), ['Character', 'Personnage']);
const price = field(z.number().min(0), ['Price', 'Prix']);

export const customer = z.object({
  name,
  character: played(characterId),
  conditions,
  fixed_recipe: played(field(reference('recipes'), ['Only eats', 'Ne mange que'])),
  on_seated: played(field(effectList, ['When seated', 'Une fois attablé'])),
  on_served: played(field(effectList, ['When served', 'Une fois servi'])),
  audio,
});

export const employee = z.object({
  name,
  character: characterId,
  conditions,
  scope: scope.meta({ default: 'dimension' }),
  on_hired: played(field(effectList, ['When hired', 'Une fois embauché'])),
});

export const recipe = z.object({
  name,
  price,
  conditions,
  ingredients: field(z.record(z.string(), z.number().min(0)).meta({ 'x-key-reference': 'ingredients' }), [
    'Ingredients',
    'Ingrédients',
  ]),
});

export const ingredient = z.object({ name, price, ...supply.omit({ game_always_gives: true }).shape });

export type Customer = z.infer<typeof customer>;
export type Employee = z.infer<typeof employee>;
export type Recipe = z.infer<typeof recipe>;
