import * as z from 'zod';
import { audio, channelName, channelSetting } from './audio';
import { choice, field, name, prose, reference, required, withRole } from './describe';
import { conditions, effect, effectList, scope } from './rules';

const text = field(prose, ['Text', 'Texte']);

export const fact = z.object({
  name,
  type: field(choice({ bool: ['Yes or no', 'Oui ou non'], int: ['Whole number', 'Nombre entier'] }, 'bool'), [
    'Type',
    'Type',
  ]),
  default: field(z.union([z.boolean(), z.int().min(0)]), ['Starts at', 'Valeur de départ']),
  max: field(z.int().min(0), ['Maximum', 'Maximum']),
  scope,
  set_by_game: field(
    z.boolean(),
    ['Set by the game', 'Écrit par le jeu'],
    ['The game’s own code writes it.', 'Le code du jeu l’écrit lui-même.'],
  ),
});

export const quest = z.object({
  name,
  scope,
  stages: field(
    z.array(z.object({ text })),
    ['Journal', 'Journal'],
    [
      'Stage n shows the n-th entry. Effects move the stage.',
      'L’étape n affiche la n-ième entrée. Les effets la font avancer.',
    ],
  ),
  set_aside: field(
    z.object({
      recipe: required(reference('recipes'), ['Recipe', 'Recette']),
      key_item: required(reference('key_items'), ['Key item', 'Objet de quête']),
    }),
    ['Dish to set aside', 'Plat à mettre de côté'],
  ),
});

const dialogueLine = z.object({ scene: required(reference('story_scenes'), ['Scene', 'Scène']), conditions });

export const character = z.object({
  name,
  color: field(withRole(z.string(), 'color'), ['Colour', 'Couleur']),
  portrait: field(z.string(), ['Portrait', 'Portrait']),
  dialogues: field(
    withRole(z.array(dialogueLine), 'dialogues'),
    ['Lines', 'Répliques'],
    ['The first line whose conditions hold is said.', 'La première réplique dont les conditions sont vraies est dite.'],
  ),
});

const option = z.object({ text, conditions, goto: field(z.string(), ['Go to', 'Aller à']) });

export const step = z.discriminatedUnion('type', [
  z.object({ type: z.literal('line'), speaker: field(reference('characters'), ['Speaker', 'Qui parle']), text }),
  effect.extend({ type: z.literal('set_value') }),
  z.object({ type: z.literal('choice'), options: field(z.array(option), ['Options', 'Options']) }),
  z.object({ type: z.literal('label'), name: required(z.string(), ['Label', 'Repère']) }),
  z.object({ type: z.literal('goto'), label: required(z.string(), ['Label', 'Repère']) }),
  channelSetting.extend({ type: z.literal('audio'), channel: field(channelName, ['Channel', 'Canal']) }),
  z.object({ type: z.literal('end') }),
]);

export const scene = z.object({ name, steps: field(withRole(z.array(step), 'steps'), ['Script', 'Script']), audio });

export const trigger = z.object({
  name,
  place: field(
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
  conditions,
  once: field(z.boolean(), ['Only once', 'Une seule fois']),
  on_fired: field(
    effectList,
    ['Effects', 'Effets'],
    ['They apply before the scene.', 'Ils s’appliquent avant la scène.'],
  ),
  scene: field(reference('story_scenes'), ['Scene', 'Scène']).meta({ 'x-excludes': 'dialogue' }),
  dialogue: field(
    reference('characters'),
    ['Makes speak', 'Fait parler'],
    [
      'Instead of a scene: the character says its first line that holds.',
      'Au lieu d’une scène : le personnage dit sa première réplique vraie.',
    ],
  ).meta({ 'x-excludes': 'scene' }),
  character: field(
    reference('characters'),
    ['Dialogue box of', 'Boîte de dialogue de'],
    ['Looks only.', 'Apparence seulement.'],
  ),
});

export const keyItem = z.object({ name, max: field(z.int().min(0), ['Maximum', 'Maximum']), scope });

export type Fact = z.infer<typeof fact>;
export type Quest = z.infer<typeof quest>;
export type Character = z.infer<typeof character>;
export type Step = z.infer<typeof step>;
export type Scene = z.infer<typeof scene>;
export type Trigger = z.infer<typeof trigger>;
