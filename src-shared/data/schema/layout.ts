import * as z from 'zod';
import { choice, field, name, required, withRole } from './describe';

export const MAX_SIDE = 512;

/** Where two things claim a cell, the earlier part has it. */
export const PARTS = ['entrance', 'blocked', 'points', 'paths'] as const;
export type Part = (typeof PARTS)[number];

const side = z.int().min(1).max(MAX_SIDE);
const cell = z.object({ x: z.int(), y: z.int() });
const material = choice({ dirt: ['Dirt', 'Terre'], gravel: ['Gravel', 'Gravier'], pavers: ['Pavers', 'Pavés'] });
const tile = cell.extend({ type: z.literal('path').optional(), material: field(material, ['Material', 'Matériau']) });
const point = cell.extend({ name, kind: field(z.string(), ['Kind', 'Type']) });

export const layout = withRole(
  z.object({
    width: required(side, ['Width', 'Largeur']),
    height: required(side, ['Height', 'Hauteur']),
    entrance: field(cell, ['Entrance', 'Entrée']),
    blocked: field(z.array(cell), ['Walls', 'Murs']),
    points: field(z.array(point), ['Points', 'Points']),
    paths: field(z.array(tile), ['Paths', 'Chemins']),
    protect_access: field(z.boolean(), ['Protect access', 'Protéger les accès']),
  }),
  'layout',
);

const speed = z.number().positive();
const price = z.number().min(0);
const materialSettings = z.object({
  speed: field(speed, ['Speed factor', 'Facteur de vitesse']),
  unlock_cost: field(price, ['Cost to unlock', 'Coût de déblocage']),
});

export const pathSettings = z.object({
  visitor_speed: field(speed, ['Visitor speed', 'Vitesse des visiteurs']),
  staff_speed: field(speed, ['Staff speed', 'Vitesse du personnel']),
  mud_factor: field(speed, ['Factor in mud', 'Facteur dans la boue']),
  snow_factor: field(speed, ['Factor in snow', 'Facteur dans la neige']),
  tile_cost: field(price, ['Cost of a tile', 'Coût d’une tuile']),
  tile_upkeep: field(price, ['Daily upkeep of a tile', 'Entretien quotidien d’une tuile']),
  materials: field(
    z.object({
      dirt: field(materialSettings, ['Dirt', 'Terre']),
      gravel: field(materialSettings, ['Gravel', 'Gravier']),
      pavers: field(materialSettings, ['Pavers', 'Pavés']),
    }),
    ['Materials', 'Matériaux'],
  ),
});

export type Cell = z.infer<typeof cell>;
export type Material = z.infer<typeof material>;
export type Layout = z.infer<typeof layout>;
export type PathSettings = z.infer<typeof pathSettings>;
