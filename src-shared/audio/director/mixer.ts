import * as z from 'zod';

export const BUSES = ['Master', 'Music', 'Ambience', 'SFX', 'UI'] as const;
export type Bus = (typeof BUSES)[number];

const fader = z
  .object({ volume: z.number().min(0).max(1).catch(1), muted: z.boolean().catch(false) })
  .catch({ volume: 1, muted: false });

/** A bus that saved settings leave out is at full volume, so that nothing falls silent after an update. */
export const mixerSchema = z.object({ Master: fader, Music: fader, Ambience: fader, SFX: fader, UI: fader });
export type Mixer = z.infer<typeof mixerSchema>;

/** The gain of one bus alone. The four others feed Master, whose mute leaves their settings as they are. */
export function busGain(mixer: Mixer, bus: Bus): number {
  return mixer[bus].muted ? 0 : mixer[bus].volume;
}

export function busNamed(name: string | undefined): Bus {
  return BUSES.find((bus) => bus.toLowerCase() === name?.toLowerCase()) ?? 'SFX';
}
