import { readGame } from '../data/game';
import { nameOf } from '../data/names';
import { PLACEHOLDER } from '../data/text-values';
import { wordsIn } from '../data/translations';
import { usesOf } from '../data/uses';
import { asWritten } from '../data/values/markup';
import { hasMarkup, sourceLanguage, stringRows, type TextContext } from './rows';

export type Grouping = 'characters' | 'scenes' | 'quests';

export interface WordCount {
  /** Empty, with an empty name, for the lines that have no speaker and the player's answers. */
  readonly id: string;
  readonly name: string;
  /** One count for each language. */
  readonly words: readonly number[];
}

export type WordCounts = Readonly<Record<Grouping, readonly WordCount[]>> & {
  readonly languages: readonly string[];
  readonly total: readonly number[];
};

/** Chinese and Japanese have no spaces, and are counted by the character, as translators do. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\d](?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\d'’-])*/gu;

export function wordCount(text: string): number {
  return text.replace(PLACEHOLDER, (_, name) => (name ? 'x' : '')).match(WORD)?.length ?? 0;
}

/** The words that a player sees, the longest first. A quest has its journal, and every scene that tests or moves it. */
export function countWords(context: TextContext): WordCounts {
  const { data, schemas } = context;
  const languages = context.languages.length > 0 ? context.languages : [sourceLanguage(context)];
  const sums = {
    all: new Map<string, number[]>(),
    characters: new Map<string, number[]>(),
    story_scenes: new Map<string, number[]>(),
    quests: new Map<string, number[]>(),
  };
  const add = (to: Map<string, number[]>, id: string, words: readonly number[] = []): void =>
    void to.set(
      id,
      languages.map((_, rank) => (to.get(id)?.[rank] ?? 0) + (words[rank] ?? 0)),
    );
  for (const { path, value, owner } of stringRows(context)) {
    const [collection, id] = path;
    const words = languages.map((language) =>
      wordCount(asWritten(wordsIn(value, language, languages), hasMarkup(data, path), language).text),
    );
    add(sums.all, '', words);
    if (collection === 'quests' || collection === 'story_scenes') add(sums[collection], String(id), words);
    if (collection === 'story_scenes')
      add(sums.characters, typeof owner.speaker === 'string' ? owner.speaker : '', words);
  }
  for (const id of readGame(data).quests.keys()) {
    const uses = usesOf(data, schemas, { collection: 'quests', id }).filter(({ path }) => path[0] === 'story_scenes');
    for (const scene of new Set(uses.map(({ path }) => String(path[1]))))
      add(sums.quests, id, sums.story_scenes.get(scene));
  }
  const listed = (collection: Exclude<keyof typeof sums, 'all'>): WordCount[] =>
    [...sums[collection]]
      .map(([id, words]) => ({ id, name: nameOf(data, collection, id, sourceLanguage(context)), words }))
      .sort((a, b) => (b.words[0] ?? 0) - (a.words[0] ?? 0));
  return {
    languages,
    total: sums.all.get('') ?? languages.map(() => 0),
    characters: listed('characters'),
    scenes: listed('story_scenes'),
    quests: listed('quests'),
  };
}
