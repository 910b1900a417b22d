import { Batch } from '../change/batch';
import { asObject, entriesOf, isObject, type JsonObject, keysOf, objectOf, own } from '../change/json';
import { textsOf } from '../data/translations';
import { Failure } from '../messages/failure';
import { phrase } from '../messages/language';
import { languageCode } from './api';
import { sourceLanguage, type TextContext } from './rows';

type Languages = Pick<TextContext, 'languages'>;

const partsOf = (code: string): string[] => code.toLowerCase().split(/[_-]/);

/** `pt-BR`, `pt_br` and `pt_BR` are one language. */
export const isSameLanguage = (a: string, b: string): boolean => partsOf(a).join() === partsOf(b).join();

/** The project's own spelling of a code, if it has that language. */
export function spellingOf({ languages }: Languages, code: string): string {
  return [sourceLanguage({ languages }), ...languages].find((known) => isSameLanguage(known, code)) ?? code;
}

export const areKin = (a: string, b: string): boolean => partsOf(a)[0] === partsOf(b)[0];

/** The project's translations that a new code may be meant for, as `de_DE` may be for `de`. */
export function kinOf(context: Languages, code: string): string[] {
  const translations = context.languages.slice(1);
  return context.languages.includes(spellingOf(context, code))
    ? []
    : translations.filter((known) => areKin(known, code));
}

function requireCode(code: string | undefined): string {
  if (code !== undefined && languageCode.safeParse(code).success) return code;
  throw new Failure(
    'usage',
    phrase('Name the language by its code, such as fr or pt_BR.', 'Donnez le code de la langue, comme en ou pt_BR.'),
  );
}

export function requireTarget(context: Languages, code: string | undefined): string {
  const language = spellingOf(context, requireCode(code));
  if (language !== sourceLanguage(context)) return language;
  throw new Failure(
    'usage',
    phrase(
      `${language} is taken as the source language. If the game is written in another, say so under Missing translations, or with "hatchery strings source".`,
      `${language} est tenue pour la langue source. Si le jeu est écrit dans une autre, dites-le sous Textes à traduire, ou avec « hatchery strings source ».`,
    ),
  );
}

/** Says which language the source texts are really in. Those that were filed under the former code move to it. */
export function withSourceLanguage(context: TextContext, code: string): { data: JsonObject; languages: string[] } {
  const [former, language] = [sourceLanguage(context), spellingOf(context, requireCode(code))];
  const batch = new Batch(context.data);
  for (const { path, value } of language === former ? [] : textsOf(context.data, context.schemas)) {
    if (!isObject(value) || own(value, former) === undefined) continue;
    if (own(value, language))
      throw new Failure(
        'usage',
        phrase(
          `The game has a translation in ${language}, which that would write over. To translate from it, put it first among "languages" in hatchery.json.`,
          `Le jeu a une traduction en ${language}, que cela écraserait. Pour traduire à partir d’elle, mettez-la en tête de "languages" dans hatchery.json.`,
        ),
        { refusal: true },
      );
    const kept = entriesOf(value).filter(([key]) => key !== language);
    batch.set(path, objectOf(kept.map(([key, words]) => [key === former ? language : key, words] as const)));
  }
  return {
    data: batch.result(),
    languages: [language, ...context.languages.slice(1).filter((other) => other !== language)],
  };
}

/** The workshop's stories follow a corrected source language, with what they sent, or they would be sent as a translation. */
export function planInLanguage(plan: JsonObject, context: TextContext, language: string): JsonObject {
  const batch = new Batch(plan);
  const { schema_version, world } = context.data;
  const stories = entriesOf(asObject(plan.stories)).filter(
    ([, story]) => (asObject(story).language ?? sourceLanguage(context)) === sourceLanguage(context),
  );
  for (const [key, story] of stories)
    if (asObject(story).language !== undefined) batch.set(['stories', key, 'language'], language);
  for (const [key, sending] of entriesOf(asObject(plan.sendings))) {
    if (!stories.some(([story]) => story === asObject(sending).story)) continue;
    for (const part of ['records', 'before']) {
      const records = asObject(asObject(sending)[part]);
      const { data } = withSourceLanguage({ ...context, data: { schema_version, world, ...records } }, language);
      for (const name of keysOf(records)) batch.set(['sendings', key, part, name], data[name]);
    }
  }
  return batch.result();
}
