import type { Translate } from '../messages/language';

/** "German (de)". The code stays in view, since files and folders are named by it. A team's own code is shown as it is. */
export function languageName(code: string, t: Translate): string {
  try {
    const names = new Intl.DisplayNames(t.language, { type: 'language', fallback: 'none' });
    const name = names.of(code.replaceAll('_', '-'));
    return name ? `${name} (${code})` : code;
  } catch {
    // Intl refuses what does not have the shape of a language tag.
    return code;
  }
}

export function languageOptions(codes: readonly string[], t: Translate): { value: string; label: string }[] {
  return codes.map((code) => ({ value: code, label: languageName(code, t) }));
}
