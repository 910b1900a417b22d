export const LANGUAGES = ['en', 'fr'] as const;
export type Language = (typeof LANGUAGES)[number];

/** Words in both interface languages. They stand side by side in the code, so that neither can be left out. */
export type Phrase = Readonly<Record<Language, string>>;

export function phrase(en: string, fr: string): Phrase {
  return { en, fr };
}

export interface Translate {
  (en: string, fr: string): string;
  (words: Phrase): string;
  readonly language: Language;
  /** `t.count(2, ['room', 'rooms'], ['salle', 'salles'])` is "2 rooms". */
  count(n: number, en: readonly [string, string], fr: readonly [string, string]): string;
}

function translator(language: Language): Translate {
  const pick = (en: string | Phrase, fr = ''): string => (typeof en === 'string' ? { en, fr } : en)[language];
  const count: Translate['count'] = (n, en, fr) =>
    `${n} ${language === 'en' ? en[n === 1 ? 0 : 1] : fr[Math.abs(n) < 2 ? 0 : 1]}`;
  return Object.assign(pick, { language, count });
}

export const translators: Readonly<Record<Language, Translate>> = { en: translator('en'), fr: translator('fr') };

/** Says the same thing in both languages, for words that are made before the reader is known. */
export function inBoth(say: (t: Translate) => string): Phrase {
  return phrase(say(translators.en), say(translators.fr));
}
