import type { Path } from '../../src-shared/change/path';
import { openPath } from '../data/FindingList';
import { navigate, useRoute } from '../project/route';

export function openClip(key: string): void {
  navigate({ tab: 'audio', path: ['clips', key] });
}

/** Opens a setting in the data manager. From the Audio tab, a default opens on that tab's own Sounds page. */
export function openSetting(path: Path): void {
  if (path[0] === 'audio_defaults' && useRoute.getState().tab === 'audio')
    navigate({ tab: 'audio', path: ['sounds'], query: { field: path.slice(1).join('.') } });
  else openPath(path);
}
