import * as z from 'zod';
import { create } from 'zustand';
import { LANGUAGES, type Translate, translators } from '../../src-shared/messages/language';
import { readLocal, writeLocal } from './local';

const KEY = 'preferences';
const schema = z.object({ language: z.enum(LANGUAGES), theme: z.enum(['system', 'light', 'dark']) });
export type Preferences = z.infer<typeof schema>;

export const usePreferences = create<Preferences>(
  () => readLocal(KEY, schema) ?? { language: navigator.language.startsWith('fr') ? 'fr' : 'en', theme: 'system' },
);

export function setPreferences(change: Partial<Preferences>): void {
  usePreferences.setState(change);
  writeLocal(KEY, usePreferences.getState());
}

export function useT(): Translate {
  return translators[usePreferences(({ language }) => language)];
}

/** For code outside a component. */
export function currentT(): Translate {
  return translators[usePreferences.getState().language];
}

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

/** The theme on screen, for what is drawn on a canvas and has to be drawn again. */
export const useTheme = create<'light' | 'dark'>(() => 'light');

function applyPreferences(): void {
  const { language, theme } = usePreferences.getState();
  const shown = theme === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : theme;
  document.documentElement.lang = language;
  document.documentElement.dataset.theme = shown;
  useTheme.setState(shown, true);
}

usePreferences.subscribe(applyPreferences);
systemIsDark.addEventListener('change', applyPreferences);
applyPreferences();
