import type { Value } from '../data/values/value';

/** A variable that an autoload's script declares. */
export interface AutoloadVariable {
  /** Undefined where it is no plain yes or no, number or text. */
  readonly start: Value | undefined;
  /** `int`, `float`, `bool`, `String` or a class, where GDScript holds it to one. */
  readonly type: string | undefined;
  /** Whether its start is written as a decimal, as `2.0` is. */
  readonly isDecimal: boolean;
}

/** What the dialogue's meaning takes from the Godot project around it. */
export interface GodotGame {
  /** Dialogue Manager's major version, where the project holds the plug-in. */
  readonly version: number | undefined;
  readonly autoloads: ReadonlyMap<string, ReadonlyMap<string, AutoloadVariable>>;
  /** The autoloads whose members every file may name bare. */
  readonly shortcuts: readonly string[];
  /** By language, then by `translationKey`. */
  readonly translations: ReadonlyMap<string, ReadonlyMap<string, string>>;
  /** How often a word stands in the game's scripts, scenes and resources. With its quotes, as a whole text. */
  countOf(word: string): number;
  /** Whether the game has a file at this path. */
  has(path: string): boolean;
  /** The path that an `import` line means. */
  locate(link: string): string;
}

export interface DialogueFile {
  /** As problems name it. */
  readonly name: string;
  /** From the game's folder. */
  readonly path: string;
  readonly text: string;
}

export const translationKey = (context: string, id: string): string => `${context}\u0004${id}`;

/** Version 4 looks under the context `dialogue`. Earlier ones take a line's id as a `.po`'s context, or as a `.csv`'s key. */
export function translationsOf({ translations }: GodotGame, text: string, id: string | undefined): Map<string, string> {
  const keys = [
    ...(id === undefined ? [] : [translationKey(id, text)]),
    translationKey('dialogue', id ?? text),
    translationKey('', id ?? text),
  ];
  return new Map(
    [...translations].flatMap(([language, texts]) => {
      const words = keys.map((key) => texts.get(key)).find(Boolean);
      return words ? [[language, words] as const] : [];
    }),
  );
}
