import type { JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { dotted, type Path } from '../change/path';
import type { Link, Survey } from '../data/links';
import { surveySections } from '../data/section-survey';

/** Every place that names a clip, by the clip's id, the team's own collections included. */
export function clipUses(data: JsonObject, schemas: JsonObject): Map<string, Link[]> {
  const uses = new Map<string, Link[]>();
  for (const { links } of surveySections(data, schemas)) {
    for (const link of links) {
      if (link.collection !== 'audio_clips') continue;
      const known = uses.get(link.id);
      if (known) known.push(link);
      else uses.set(link.id, [link]);
    }
  }
  return uses;
}

/** The setting that holds a use of a clip: an event's, for a variant, or else a channel's. */
export function settingOfUse(path: Path): Path {
  return path.slice(0, path.at(-3) === 'variants' ? -3 : -1);
}

/** Each place that holds clips, with the clips that it holds. */
export const settingsIn: (survey: Survey) => { path: Path; clips: string[] }[] = memoize(({ links }: Survey) => {
  const settings = new Map<string, { path: Path; clips: string[] }>();
  for (const link of links) {
    if (link.collection !== 'audio_clips') continue;
    const path = settingOfUse(link.path);
    const setting = settings.get(dotted(path)) ?? { path, clips: [] };
    settings.set(dotted(path), setting);
    setting.clips.push(link.id);
  }
  return [...settings.values()];
});
