import * as z from 'zod';
import { choice, field, name, onlyIn, reference, required, withRole } from './describe';

const mode = field(
  choice({ inherit: ['Inherit', 'Hériter'], silent: ['Silent', 'Silencieux'], custom: ['Custom', 'Personnalisé'] }),
  ['Mode', 'Mode'],
);
const gain = field(z.number(), ['Gain (dB)', 'Gain (dB)']);

const soundVariant = z.object({
  clip: required(reference('audio_clips'), ['Clip', 'Clip']),
  weight: field(z.number().min(0), ['Weight', 'Poids']),
  gain_db: gain,
  pitch_min: field(z.number().positive(), ['Lowest pitch', 'Hauteur minimale']),
  pitch_max: field(z.number().positive(), ['Highest pitch', 'Hauteur maximale']),
});

export const soundSetting = z.object({
  mode,
  variants: field(z.array(soundVariant), ['Variants', 'Variantes']),
  probability: field(z.number().min(0).max(1), ['Probability', 'Probabilité']),
  cooldown_seconds: field(z.number().min(0), ['Cooldown (s)', 'Délai (s)']),
  max_instances: field(z.int().min(0), ['Voices at most', 'Voix au plus']),
  avoid_repeat: field(z.boolean(), ['Avoid repeats', 'Éviter les répétitions']),
});

export const channelSetting = z.object({
  mode,
  clip: field(reference('audio_clips'), ['Clip', 'Clip']),
  gain_db: gain,
  fade_seconds: field(z.number().min(0), ['Fade (s)', 'Fondu (s)']),
});

export const channelName = choice({ music: ['Music', 'Musique'], ambience: ['Ambience', 'Ambiance'] });

const channels = withRole(
  z.object({
    music: field(channelSetting, ['Music', 'Musique']),
    ambience: field(channelSetting, ['Ambience', 'Ambiance']),
  }),
  'audio',
);
const events = withRole(z.record(z.string(), soundSetting), 'sounds');

export const sounds = field(events, ['Sounds', 'Sons']);
export const audio = field(channels, ['Music and ambience', 'Musique et ambiance']);

export const audioClip = z.object({
  name,
  path: field(z.string(), ['File', 'Fichier']),
  kind: field(choice({ music: ['Music', 'Musique'], ambience: ['Ambience', 'Ambiance'], sfx: ['Effect', 'Effet'] }), [
    'Kind',
    'Type',
  ]),
  tags: field(z.array(z.string()), ['Tags', 'Étiquettes']),
});

export const audioDefaults = z.object({
  events: field(events, ['Default sounds', 'Sons par défaut']),
  contexts: field(
    z.object({
      home: field(channels, ['Home', 'Accueil']),
      intro: field(channels, ['Intro', 'Intro']),
      restaurant: onlyIn('dungeon', field(channels, ['Restaurant', 'Restaurant'])),
      dungeon: field(channels, ['Dungeon', 'Donjon']),
    }),
    ['Contexts', 'Contextes'],
  ),
});

/** `data/audio_contract.json`: the events that the game's code emits. */
export const audioContract = z.object({
  events: z.record(
    z.string(),
    z.object({
      bus: z.string().optional(),
      loop: z.boolean().optional(),
      cooldown_seconds: z.number().min(0).optional(),
      max_instances: z.int().min(0).optional(),
      description: z.union([z.string(), z.record(z.string(), z.string())]).optional(),
    }),
  ),
});

export type SoundVariant = z.infer<typeof soundVariant>;
export type SoundSetting = z.infer<typeof soundSetting>;
export type ChannelSetting = z.infer<typeof channelSetting>;
export type Channel = z.infer<typeof channelName>;

export type AudioDefaults = z.infer<typeof audioDefaults>;
export type AudioContract = z.infer<typeof audioContract>;
