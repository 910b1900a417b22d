import { installedPath } from '../project/installation';

/** Where the addon stands, in Hatchery and in a game alike. */
export const ADDON = 'addons/hatchery';

export function shippedAddon(): string {
  return installedPath(ADDON);
}
