import type { Path } from '../../src-shared/change/path';
import { openPath } from '../data/FindingList';
import { navigate, useRoute } from '../project/route';

export function openClip(key: string): void {
  navigate({ tab: 'audio', path: ['clips', key] });
}

/** Lands on a setting. The defaults have a page in the Audio tab too, which is kept to when one is there. */
export function openSetting(path: Path): void {
  if (path[0] === 'audio_defaults' && useRoute.getState().tab === 'audio')
    navigate({ tab: 'audio', path: ['sounds'], query: { field: path.slice(1).join('.') } });
  else openPath(path);
}
