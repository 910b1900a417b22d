import * as z from 'zod';
import { audio } from './audio';
import {
  choice,
  field,
  name,
  onlyIn,
  played,
  prose,
  reference,
  required,
  shownOnly,
  since93,
  since94,
  withRole,
  withWordsSince94,
} from './describe';
import { enumReference, expression, typed, VALUE_TYPES } from './expression';
import { conditions, effectList, scope } from './rules';
import { steps } from './steps';
import { supply, supplyIfSet } from './supply';

const journalEntry = z.object({
  text: shownOnly(field(prose, ['Text', 'Texte'])),
  id: since93(
    field(
      withRole(z.string(), 'entry-id'),
      ['Id', 'Identifiant'],
      [
        'With one, the entry can be reached in any order.',
        'Avec lui, l’entrée peut être atteinte dans n’importe quel ordre.',
      ],
    ),
  ),
});

const { bool, ...laterTypes } = VALUE_TYPES;

export const fact = z.object({
  name,
  type: played(
    withWordsSince94(
      field(choice({ bool, int: ['Whole number', 'Nombre entier'], ...laterTypes }, 'bool'), ['Type', 'Type']),
      Object.keys(laterTypes),
    ),
  ),
  enum: since94(played(enumReference)),
  default: played(field(z.union([z.boolean(), z.number(), z.string()]), ['Starts at', 'Valeur de départ'])),
  computed: since94(
    played(
      field(
        expression,
        ['Worked out as', 'Calculé par'],
        [
          'With an expression, nothing sets it: it is worked out at each reading.',
          'Avec une expression, rien ne l’écrit : il est calculé à chaque lecture.',
        ],
      ),
    ),
  ),
  min: since93(
    played(
      field(
        z.int(),
        ['Minimum', 'Minimum'],
        ['For a whole number. 0 if empty.', 'Pour un nombre entier. 0 s’il est vide.'],
      ),
    ),
  ),
  max: played(field(z.int(), ['Maximum', 'Maximum'])),
  scope,
  set_by_game: played(
    field(
      z.boolean(),
      ['Set by the game', 'Écrit par le jeu'],
      ['The game’s own code writes it.', 'Le code du jeu l’écrit lui-même.'],
    ),
  ),
  ...supplyIfSet,
});

export const quest = z.object({
  name,
  scope,
  stages: played(
    field(
      z.array(journalEntry),
      ['Journal', 'Journal'],
      [
        'Stage n shows the n-th entry. Effects move the stage.',
        'L’étape n affiche la n-ième entrée. Les effets la font avancer.',
      ],
    ),
  ),
  set_aside: onlyIn(
    'dungeon',
    played(
      field(
        z.object({
          recipe: required(reference('recipes'), ['Recipe', 'Recette']),
          key_item: required(reference('key_items'), ['Key item', 'Objet de quête']),
        }),
        ['Dish to set aside', 'Plat à mettre de côté'],
      ),
    ),
  ),
});

const dialogueLine = z.object({ scene: required(reference('story_scenes'), ['Scene', 'Scène']), conditions });

export const character = z.object({
  name,
  color: field(withRole(z.string(), 'color'), ['Colour', 'Couleur']),
  portrait: field(withRole(z.string(), 'image'), ['Portrait', 'Portrait']),
  dialogues: played(
    field(
      withRole(z.array(dialogueLine), 'dialogues'),
      ['Lines', 'Répliques'],
      [
        'The first line whose conditions hold is said.',
        'La première réplique dont les conditions sont vraies est dite.',
      ],
    ),
  ),
});

export const scene = z.object({
  name,
  steps: played(field(steps, ['Script', 'Script'])),
  audio,
  started_by_game: since94(
    onlyIn(
      'open',
      played(
        field(withRole(z.object({ conditions, once: field(z.boolean(), ['Only once', 'Une seule fois']) }), 'switch'), [
          'The game may start it',
          'Le jeu peut la lancer',
        ]),
      ),
    ),
  ),
  node_group: since94(
    played(
      field(
        z.boolean(),
        ['Node group', 'Groupe de nœuds'],
        [
          'It has content only while a candidate of its first step holds.',
          'Elle n’a de contenu que si un candidat de sa première étape est possible.',
        ],
      ),
    ),
  ),
  untracked: since94(played(field(z.boolean(), ['Visits are not counted', 'Les passages ne sont pas comptés']))),
});

export const storyEnum = z.object({
  name,
  cases: played(
    field(
      z.array(
        z.object({
          id: required(withRole(z.string(), 'entry-id'), ['Case', 'Cas']),
          value: field(
            z.union([z.number(), z.string()]),
            ['Value', 'Valeur'],
            ['Its rank, from 0, if empty.', 'Son rang, à partir de 0, si elle est vide.'],
          ),
        }),
      ),
      ['Cases', 'Cas'],
    ),
  ),
});

/** A function of the game's own code, which a scene may call. */
export const storyFunction = z.object({
  name,
  type: played(field(choice(VALUE_TYPES, 'bool'), ['Answers with', 'Répond par'])),
  enum: played(enumReference),
  parameters: played(field(z.array(typed), ['Parameters', 'Paramètres'])),
  game_always_gives: played(
    field(
      z.boolean(),
      ['The player can get any answer', 'Le joueur peut obtenir toute réponse'],
      ['A proof may then count on the one that it needs.', 'Une preuve peut alors compter sur celle qu’il lui faut.'],
    ),
  ),
  member: field(
    z.string(),
    ['Member of an autoload', 'Membre d’un autoload'],
    [
      'Such as Inventory.has. Without one, the game registers the function.',
      'Comme Inventory.has. Sans lui, le jeu enregistre la fonction.',
    ],
  ),
});

export const trigger = z.object({
  name,
  place: onlyIn(
    'dungeon',
    played(
      field(
        choice(
          {
            anywhere: ['Anywhere', 'Partout'],
            dungeon: ['In the dungeon', 'Au donjon'],
            restaurant: ['In the restaurant', 'Au restaurant'],
          },
          'anywhere',
        ),
        ['Place', 'Lieu'],
      ),
    ),
  ),
  conditions,
  once: played(field(z.boolean(), ['Only once', 'Une seule fois'])),
  on_fired: played(
    field(effectList, ['Effects', 'Effets'], ['They apply before the scene.', 'Ils s’appliquent avant la scène.']),
  ),
  scene: played(field(reference('story_scenes'), ['Scene', 'Scène']).meta({ 'x-excludes': 'dialogue' })),
  dialogue: played(
    field(
      reference('characters'),
      ['Makes speak', 'Fait parler'],
      [
        'Instead of a scene: the character says its first line that holds.',
        'Au lieu d’une scène : le personnage dit sa première réplique vraie.',
      ],
    ).meta({ 'x-excludes': 'scene' }),
  ),
  character: field(
    reference('characters'),
    ['Dialogue box of', 'Boîte de dialogue de'],
    ['Looks only.', 'Apparence seulement.'],
  ),
});

export const keyItem = z.object({ name, max: played(field(z.int().min(0), ['Maximum', 'Maximum'])), scope });

/** The top-level `world`. */
export const world = z.object({
  start: played(
    field(
      reference('rooms'),
      ['Starting room', 'Salle de départ'],
      [
        'With one, the world is a map of rooms and exits.',
        'Avec elle, le monde est une carte de salles et de sorties.',
      ],
    ),
  ),
  open: since94(
    played(
      field(
        z.boolean(),
        ['Open world', 'Monde ouvert'],
        [
          'There is no map: the game starts scenes and conversations itself.',
          'Il n’y a pas de carte : le jeu lance lui-même scènes et conversations.',
        ],
      ),
    ),
  ),
  saliency: since94(
    played(
      field(
        choice(
          {
            random_least_seen: [
              'The least seen, then the most specific, then by chance',
              'Le moins vu, puis le plus précis, puis au hasard',
            ],
            least_seen: [
              'The least seen, then the most specific, then the first',
              'Le moins vu, puis le plus précis, puis le premier',
            ],
            best: ['The most specific, then the first', 'Le plus précis, puis le premier'],
            first: ['The first', 'Le premier'],
          },
          'random_least_seen',
        ),
        ['A group picks', 'Un groupe choisit'],
      ),
    ),
  ),
  coins: field(supply.omit({ game_always_gives: true }), ['Coins', 'Pièces']),
  inventory: played(
    field(
      withRole(z.array(z.string()), 'inventory'),
      ['Inventory', 'Inventaire'],
      [
        'Your own collections whose records the player can own.',
        'Vos collections dont le joueur peut posséder les fiches.',
      ],
    ),
  ),
});

/** What Hatchery reads of a record of a collection that `world.inventory` lists. */
export const inventoryItem = z.object({ name, set_by_game: fact.shape.set_by_game, ...supplyIfSet });

export type Fact = z.infer<typeof fact>;
export type Quest = z.infer<typeof quest>;
export type Character = z.infer<typeof character>;
export type Scene = z.infer<typeof scene>;
export type StoryEnum = z.infer<typeof storyEnum>;
export type StoryFunction = z.infer<typeof storyFunction>;
export type Saliency = NonNullable<z.infer<typeof world>['saliency']>;
export type Trigger = z.infer<typeof trigger>;
