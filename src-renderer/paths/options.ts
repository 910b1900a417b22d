import * as z from 'zod';
import { create } from 'zustand';
import { readLocal, writeLocal } from '../project/local';

const KEY = 'layout-options';
const schema = z.object({ muted: z.boolean(), music: z.boolean(), skin: z.enum(['woman', 'man']) });
type Options = z.infer<typeof schema>;

/** This user's own tastes, kept in the browser. */
export const useOptions = create<Options>(
  () => readLocal(KEY, schema) ?? { muted: false, music: false, skin: 'woman' },
);

export function setOptions(change: Partial<Options>): void {
  useOptions.setState(change);
  writeLocal(KEY, useOptions.getState());
}
