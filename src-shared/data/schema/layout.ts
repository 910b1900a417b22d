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

/** What each path setting is where the master leaves it out. */
export const PATH_DEFAULTS = {
  visitor_speed: 1.15,
  staff_speed: 1.25,
  mud_factor: 0.8,
  snow_factor: 0.9,
  tile_cost: 1,
  tile_upkeep: 1,
  materials: {
    dirt: { speed: 1, unlock_cost: 0 },
    gravel: { speed: 1.1, unlock_cost: 100 },
    pavers: { speed: 1.2, unlock_cost: 250 },
  },
} as const;

const speed = (usual: number): z.ZodNumber => z.number().positive().meta({ default: usual });
const price = (usual: number): z.ZodNumber => z.number().min(0).meta({ default: usual });

function materialSettings(id: Material): z.ZodObject<Record<'speed' | 'unlock_cost', z.ZodOptional<z.ZodNumber>>> {
  const usual = PATH_DEFAULTS.materials[id];
  return z.object({
    speed: field(speed(usual.speed), ['Speed factor', 'Facteur de vitesse']),
    unlock_cost: field(price(usual.unlock_cost), ['Cost to unlock', 'Coût de déblocage']),
  });
}

export const pathSettings = z.object({
  visitor_speed: field(speed(PATH_DEFAULTS.visitor_speed), ['Visitor speed', 'Vitesse des visiteurs']),
  staff_speed: field(speed(PATH_DEFAULTS.staff_speed), ['Staff speed', 'Vitesse du personnel']),
  mud_factor: field(speed(PATH_DEFAULTS.mud_factor), ['Factor in mud', 'Facteur dans la boue']),
  snow_factor: field(speed(PATH_DEFAULTS.snow_factor), ['Factor in snow', 'Facteur dans la neige']),
  tile_cost: field(price(PATH_DEFAULTS.tile_cost), ['Cost of a tile', 'Coût d’une tuile']),
  tile_upkeep: field(price(PATH_DEFAULTS.tile_upkeep), ['Daily upkeep of a tile', 'Entretien quotidien d’une tuile']),
  materials: field(
    z.object({
      dirt: field(materialSettings('dirt'), ['Dirt', 'Terre']),
      gravel: field(materialSettings('gravel'), ['Gravel', 'Gravier']),
      pavers: field(materialSettings('pavers'), ['Pavers', 'Pavés']),
    }),
    ['Materials', 'Matériaux'],
  ),
});

export type Cell = z.infer<typeof cell>;
export type Material = z.infer<typeof material>;
export type Layout = z.infer<typeof layout>;
export type PathSettings = z.infer<typeof pathSettings>;
