import type * as z from 'zod';
import { type Phrase, phrase } from '../messages/language';
import { type Availability, type Format, isInSchema } from './format';
import { audioClip, audioDefaults } from './schema/audio';
import * as dungeon from './schema/dungeon';
import { pathSettings } from './schema/layout';
import * as restaurant from './schema/restaurant';
import * as story from './schema/story';

export interface Section<T extends z.ZodType = z.ZodType> extends Availability {
  readonly schema: T;
  readonly many: Phrase;
  readonly one: Phrase;
}

function section<T extends z.ZodType>(schema: T, en: [string, string], fr: [string, string]): Section<T> {
  return { schema, one: phrase(en[0], fr[0]), many: phrase(en[1], fr[1]) };
}

function dungeonSection<T extends z.ZodType>(schema: T, en: [string, string], fr: [string, string]): Section<T> {
  return { ...section(schema, en, fr), world: 'dungeon' };
}

function roomSection<T extends z.ZodType>(schema: T, en: [string, string], fr: [string, string]): Section<T> {
  return { ...section(schema, en, fr), needsRooms: true };
}

/** The collections that the studio knows, in the order of the navigation. */
export const COLLECTIONS = {
  rooms: roomSection(dungeon.room, ['Room', 'Rooms'], ['Salle', 'Salles']),
  enemies: roomSection(dungeon.enemy, ['Enemy', 'Enemies'], ['Ennemi', 'Ennemis']),
  quests: section(story.quest, ['Quest', 'Quests'], ['Quête', 'Quêtes']),
  characters: section(story.character, ['Character', 'Characters'], ['Personnage', 'Personnages']),
  story_scenes: section(story.scene, ['Scene', 'Scenes'], ['Scène', 'Scènes']),
  story_triggers: section(story.trigger, ['Trigger', 'Triggers'], ['Déclencheur', 'Déclencheurs']),
  facts: section(story.fact, ['Fact', 'Facts'], ['Fait', 'Faits']),
  story_enums: {
    ...section(story.storyEnum, ['List of cases', 'Lists of cases'], ['Liste de cas', 'Listes de cas']),
    since: 94,
  },
  story_functions: {
    ...section(story.storyFunction, ['Game function', 'Game functions'], ['Fonction du jeu', 'Fonctions du jeu']),
    since: 94,
  },
  key_items: section(story.keyItem, ['Key item', 'Key items'], ['Objet de quête', 'Objets de quête']),
  dimensions: dungeonSection(dungeon.dimension, ['Dimension', 'Dimensions'], ['Dimension', 'Dimensions']),
  biomes: roomSection(dungeon.biome, ['Biome', 'Biomes'], ['Biome', 'Biomes']),
  room_elements: roomSection(
    dungeon.roomElement,
    ['Room element', 'Room elements'],
    ['Élément de salle', 'Éléments de salle'],
  ),
  attack_patterns: roomSection(
    dungeon.attackPattern,
    ['Attack pattern', 'Attack patterns'],
    ['Motif d’attaque', 'Motifs d’attaque'],
  ),
  weapons: roomSection(dungeon.weapon, ['Weapon', 'Weapons'], ['Arme', 'Armes']),
  player_configs: roomSection(dungeon.playerConfig, ['Player', 'Players'], ['Joueur', 'Joueurs']),
  rewards: dungeonSection(dungeon.reward, ['Dive card', 'Dive cards'], ['Carte de plongée', 'Cartes de plongée']),
  customer_profiles: dungeonSection(restaurant.customer, ['Customer', 'Customers'], ['Client', 'Clients']),
  employees: dungeonSection(restaurant.employee, ['Employee', 'Employees'], ['Employé', 'Employés']),
  recipes: dungeonSection(restaurant.recipe, ['Recipe', 'Recipes'], ['Recette', 'Recettes']),
  ingredients: dungeonSection(restaurant.ingredient, ['Ingredient', 'Ingredients'], ['Ingrédient', 'Ingrédients']),
  audio_clips: section(audioClip, ['Clip', 'Clips'], ['Clip', 'Clips']),
} as const;

/** Top-level keys that hold one object of settings, not records. */
export const SETTINGS = {
  audio_defaults: section(audioDefaults, ['Sounds', 'Sounds'], ['Sons', 'Sons']),
  path_settings: roomSection(
    pathSettings,
    ['Path settings', 'Path settings'],
    ['Réglages des chemins', 'Réglages des chemins'],
  ),
} as const;

/** In schema 92, `world` is a key like any other of the team's. */
export const WORLD: Section<typeof story.world> = {
  ...section(story.world, ['World', 'World'], ['Monde', 'Monde']),
  since: 93,
};

/** The key of a draft that holds the team's schemas which it changes. It is no part of the game, and no master has it. */
export const SCHEMAS_KEY = '$schemas';

/** The key of a master or a draft under which renames are recorded. Play does not read it. */
export const RENAMES_KEY = '$renames';

/** The key under which the workshop's sendings leave their marks. Play does not read it. */
export const SENT_KEY = '$sent';

/** Whether a top-level key is one of Hatchery's own notes, which hold no records and no settings. */
export function isBookkeeping(name: string): boolean {
  return name === SCHEMAS_KEY || name === RENAMES_KEY || name === SENT_KEY;
}

export type CollectionName = keyof typeof COLLECTIONS;
export type SettingsName = keyof typeof SETTINGS;
export type RecordOf<C extends CollectionName> = z.infer<(typeof COLLECTIONS)[C]['schema']>;

export function isCollectionName(name: string): name is CollectionName {
  return Object.hasOwn(COLLECTIONS, name);
}

export function isSettingsName(name: string): name is SettingsName {
  return Object.hasOwn(SETTINGS, name);
}

export const COLLECTION_NAMES: readonly CollectionName[] = Object.keys(COLLECTIONS).filter(isCollectionName);

/** What the studio knows of a top-level key. With no format, only what every schema has. */
export function sectionOf(name: string, format?: Format): Section | undefined {
  if (name === 'world') return format && isInSchema(WORLD, format) ? WORLD : undefined;
  if (isCollectionName(name)) return COLLECTIONS[name];
  return isSettingsName(name) ? SETTINGS[name] : undefined;
}
