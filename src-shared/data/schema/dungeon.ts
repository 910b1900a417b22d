import * as z from 'zod';
import { audio, sounds } from './audio';
import { choice, field, name, onlyIn, played, reference, required, since93 } from './describe';
import { layout } from './layout';
import { conditionList, conditions, effectList, scope } from './rules';

const biomeId = field(reference('biomes'), ['Biome', 'Biome']);
const dimensionId = field(reference('dimensions'), ['Dimension', 'Dimension']);
const characterId = field(reference('characters'), ['Character', 'Personnage']);
const level = required(z.int().min(1), ['Level', 'Niveau']);
const health = field(z.number().min(0), ['Health', 'Santé']);
const damage = field(z.number().min(0), ['Damage', 'Dégâts']);

export const dimension = z.object({
  name,
  order: played(required(z.int().min(1), ['Order', 'Ordre'])),
  conditions,
  biome: biomeId,
  audio,
});

export const biome = z.object({
  name,
  // The game may know other grounds: they are kept, and walked at the plain speed.
  ground: field(z.union([choice({ mud: ['Mud', 'Boue'], snow: ['Snow', 'Neige'] }), z.string()]), ['Ground', 'Sol']),
  audio,
  sounds,
});

const wave = z.object({ conditions, enemies: field(z.array(reference('enemies')), ['Enemies', 'Ennemis']) });

const exit = z.object({ room: required(reference('rooms'), ['To', 'Vers']), conditions });

export const room = z.object({
  name,
  dimension: onlyIn('dungeon', played(dimensionId)),
  level: onlyIn('dungeon', played(level.optional())),
  replaces: onlyIn(
    'dungeon',
    played(
      field(
        z.object({
          dimension: dimensionId,
          level: level.optional(),
          chance: field(z.number().min(0).max(1), ['Chance (0 to 1)', 'Chance (0 à 1)']),
        }),
        ['Variant of', 'Variante de'],
        [
          'A variant may take the place of a level’s ordinary rooms.',
          'Une variante peut prendre la place des salles ordinaires d’un niveau.',
        ],
      ),
    ),
  ),
  biome: biomeId,
  conditions,
  exits: since93(
    onlyIn(
      'map',
      played(field(z.array(exit), ['Exits', 'Sorties'], ['Each goes one way.', 'Chacune est à sens unique.'])),
    ),
  ),
  elements: played(field(z.array(reference('room_elements')), ['Elements', 'Éléments'])),
  waves: played(field(z.array(wave), ['Waves', 'Vagues'])),
  godot_scene: since93(
    field(
      z.string(),
      ['Scene in Godot', 'Scène dans Godot'],
      [
        'The addon’s nodes open it when the story comes here.',
        'Les nœuds de l’extension l’ouvrent quand le récit arrive ici.',
      ],
    ),
  ),
  layout: field(layout, ['Layout', 'Plan']),
  audio,
  sounds,
});

export const roomElement = z.object({
  name,
  character: played(characterId),
  scene: since93(
    played(
      field(
        reference('story_scenes'),
        ['When used', 'À l’usage'],
        ['The scene of a chest, a sign or a lever.', 'La scène d’un coffre, d’un panneau ou d’un levier.'],
      ),
    ),
  ),
  enemy: since93(
    played(
      field(
        reference('enemies'),
        ['Enemy', 'Ennemi'],
        ['A fight that the player may decline.', 'Un combat que le joueur peut refuser.'],
      ),
    ),
  ),
  once: since93(
    played(
      field(
        z.boolean(),
        ['Only once', 'Une seule fois'],
        ['It is gone for good once used or fought.', 'Il disparaît pour de bon une fois utilisé ou combattu.'],
      ),
    ),
  ),
  conditions: since93(conditions),
  vanish_conditions: played(field(conditionList, ['Vanishes when', 'Disparaît quand'])),
  required_item: played(field(reference('key_items'), ['Required item', 'Objet requis'])),
});

export const enemy = z.object({
  name,
  character: characterId,
  health,
  resistances: played(
    field(
      z.record(z.string(), z.number()),
      ['Resistances', 'Résistances'],
      [
        'A multiplier by damage type. At 0.1 or less, that type cannot win.',
        'Un multiplicateur par type de dégâts. À 0,1 ou moins, ce type ne peut pas vaincre.',
      ],
    ),
  ),
  attacks: field(
    z.array(z.object({ pattern: field(reference('attack_patterns'), ['Pattern', 'Motif']), damage, sounds })),
    ['Attacks', 'Attaques'],
  ),
  levels: field(z.array(z.object({ level, health, sounds })), ['Levels', 'Niveaux']),
  on_killed: played(field(effectList, ['When defeated', 'Une fois vaincu'])),
  sounds,
  audio,
});

export const attackPattern = z.object({
  name,
  duration_seconds: field(z.number().min(0), ['Duration (s)', 'Durée (s)']),
});

export const weapon = z.object({
  name,
  damage_types: played(field(z.array(z.string()), ['Damage types', 'Types de dégâts'])),
  damage,
  starting: played(field(z.boolean(), ['Owned from the start', 'Possédée au départ'])),
  scope,
  sounds,
});

export const playerConfig = z.object({ name, health, sounds });

export const reward = z.object({ name, modifiers: field(z.unknown(), ['Modifiers', 'Modificateurs']) });

export type Dimension = z.infer<typeof dimension>;
export type Wave = z.infer<typeof wave>;
export type Room = z.infer<typeof room>;
export type RoomElement = z.infer<typeof roomElement>;
export type Enemy = z.infer<typeof enemy>;
export type Weapon = z.infer<typeof weapon>;
