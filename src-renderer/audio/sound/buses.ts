import * as z from 'zod';
import { create } from 'zustand';
import { BUSES, type Bus, busGain, type Mixer, mixerSchema } from '../../../src-shared/audio/director/mixer';
import { readLocal, writeLocal } from '../../project/local';

const KEY = 'mixer';

export const useMixer = create<Mixer>(() => readLocal(KEY, mixerSchema) ?? mixerSchema.parse({}));

export function setFader(bus: Bus, change: Partial<Mixer[Bus]>): void {
  useMixer.setState((mixer) => ({ ...mixer, [bus]: { ...mixer[bus], ...change } }));
  writeLocal(KEY, useMixer.getState());
}

const MUTED_KEY = 'playtest-muted';

export const isPlaytestMuted = (): boolean => readLocal(MUTED_KEY, z.boolean()) ?? false;
export const setPlaytestMuted = (isMuted: boolean): void => void writeLocal(MUTED_KEY, isMuted);

let graph: { readonly context: AudioContext; readonly nodes: ReadonlyMap<Bus, GainNode> } | undefined;

function openGraph(): NonNullable<typeof graph> {
  const context = new AudioContext();
  const nodes = new Map(BUSES.map((bus) => [bus, new GainNode(context, { gain: busGain(useMixer.getState(), bus) })]));
  for (const [bus, node] of nodes) node.connect((bus !== 'Master' && nodes.get('Master')) || context.destination);
  useMixer.subscribe((mixer) => {
    for (const [bus, node] of nodes) node.gain.setTargetAtTime(busGain(mixer, bus), context.currentTime, 0.015);
  });
  // A browser keeps a page mute until it has been touched.
  const wake = (): void => void context.resume().catch(() => undefined);
  for (const gesture of ['pointerup', 'keydown']) addEventListener(gesture, wake, { capture: true });
  return { context, nodes };
}

/** Where a voice of this bus plugs in. The audio device is opened at the first sound. */
export function busInput(bus: Bus): AudioNode {
  graph ??= openGraph();
  return graph.nodes.get(bus) ?? graph.context.destination;
}
