import { useEffect } from 'react';
import * as z from 'zod';
import { readLocal, writeLocal } from '../project/local';
import { useSession } from '../project/session';
import { currentPlay, usePlaytest } from './playtest';

const kept = z.object({
  source: z.enum(['published', 'draft', 'ideas']),
  story: z.string().optional(),
  isOn: z.boolean(),
  isDocked: z.boolean(),
  actions: z.array(z.string()),
  position: z.int(),
});

/** The playtest outlives a reload of its window, and no more. */
export function useKeptPlaytest(): void {
  const key = `playtest ${useSession(({ session }) => session?.project?.key)}`;
  useEffect(() => {
    const data = readLocal(key, kept, 'window');
    if (data) usePlaytest.setState({ ...data, isStep: false });
    // The actions on screen are those that have followed the data.
    const keep = (): unknown => {
      const playtest = usePlaytest.getState();
      return writeLocal(key, { ...playtest, actions: currentPlay()?.actions ?? playtest.actions }, 'window');
    };
    const stop = usePlaytest.subscribe(keep);
    addEventListener('pagehide', keep);
    return () => {
      stop();
      removeEventListener('pagehide', keep);
    };
  }, [key]);
}
