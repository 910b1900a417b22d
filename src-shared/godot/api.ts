import * as z from 'zod';
import { endpoint } from '../project/endpoint';

/** The code of the refusal to publish what the game's addon could not read, where updating it would do. */
export const OLD_ADDON = 'addon_too_old';

const files = z.array(z.string());

/** Paths are from the project's folder. */
const installation = z.object({
  written: files,
  removed: files,
  /** Edited by the team, and so left as they are. */
  kept: files,
  /** For each of those that this Hatchery changes too, its version, written beside it. */
  to_merge: files,
});

export type Installation = z.infer<typeof installation>;

export const installGodotAddon = endpoint({
  name: 'godot.install',
  access: 'author',
  input: z.object({}),
  output: installation,
});
