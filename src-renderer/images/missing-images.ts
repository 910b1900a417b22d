import { useEffect } from 'react';
import { create } from 'zustand';
import { imageUses } from '../../src-shared/images/findings';
import { findMissingImages } from '../../src-shared/images/images';
import { useDraftData, useProjectContext, useReadOnly } from '../project/session';
import { call } from '../project/transport';

/** The images that the draft names, and that have no file. */
export const useMissingImages = create<{ readonly paths: ReadonlySet<string> }>(() => ({ paths: new Set() }));

/** Looks on the disk when the draft names other images, and when the author comes back from another program. */
export function ImageWatcher(): null {
  const [data, { schemas }, isReviewer] = [useDraftData(), useProjectContext(), useReadOnly()];
  const named = imageUses(data, schemas)
    .map(({ resource }) => resource)
    .join('\n');
  useEffect(() => {
    if (isReviewer || named === '') return;
    const watching = new AbortController();
    const look = async (): Promise<void> => {
      const missing = await call(findMissingImages, { paths: [...new Set(named.split('\n'))] }).catch(() => undefined);
      if (!missing || watching.signal.aborted) return;
      const { paths } = useMissingImages.getState();
      if (missing.length !== paths.size || missing.some((path) => !paths.has(path)))
        useMissingImages.setState({ paths: new Set(missing) });
    };
    void look();
    addEventListener('focus', look, { signal: watching.signal });
    return () => watching.abort();
  }, [named, isReviewer]);
  return null;
}
