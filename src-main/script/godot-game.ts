import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { once } from '../../src-shared/change/memo';
import { readAnySheet } from '../../src-shared/data/sheet/grid';
import { autoloadVariables } from '../../src-shared/dialogue-manager/autoloads';
import { type GodotGame, translationKey } from '../../src-shared/dialogue-manager/game';
import { parseSections, parseSettings } from '../../src-shared/godot/text/parse';
import { idOf, linkedId, textOf, valueAt, variantsIn } from '../../src-shared/godot/text/syntax';
import { Failure } from '../../src-shared/messages/failure';
import type { Phrase } from '../../src-shared/messages/language';
import { languageCode } from '../../src-shared/strings/api';
import { PROJECT_FILE } from '../godot/addon';
import { teamFiles } from '../godot/game-files';
import { readPo } from '../strings/po';
import { labelOf, locator, projectSettings, textAt } from '../tables/godot-files';

const PLUGIN = 'addons/dialogue_manager/plugin.cfg';
/** Godot makes `texts.fr.translation` of a column of `texts.csv`. */
const CSV_COLUMN = /\.[^./]+\.translation$/;

function listSetting(folder: string, section: string, key: string): string[] {
  const value = valueAt(projectSettings(folder, section), key);
  return value ? variantsIn(value).flatMap((one) => textOf(one) ?? []) : [];
}

function variablesAt(folder: string, path: string): ReturnType<typeof autoloadVariables> {
  if (path.endsWith('.gd')) return autoloadVariables(textAt(folder, path), new Set());
  const sections = path.endsWith('.tscn') ? parseSections(textAt(folder, path), path) : [];
  const { properties = [] } = sections.find(({ name }) => name === 'node') ?? {};
  const id = linkedId(valueAt(properties, 'script'), 'ExtResource');
  const link = sections.find(
    ({ name, attributes }) => name === 'ext_resource' && idOf(valueAt(attributes, 'id')) === id,
  );
  const script = labelOf(textOf(valueAt(link?.attributes, 'path')) ?? '');
  const source = script.endsWith('.gd') && isWithin(script) ? textAt(folder, script) : '';
  return autoloadVariables(source, new Set(properties.map(({ key }) => key)));
}

const isWithin = (path: string): boolean => path !== '' && !path.split(/[/\\]/).includes('..');

/** Each language of a file, with its texts by `translationKey`. Godot does not use one that is marked as fuzzy. */
function translationsAt(folder: string, path: string): [string, [string, string][]][] {
  if (path.endsWith('.po')) {
    const { language = '', entries } = readPo(textAt(folder, path), path);
    const texts = entries.filter(({ mark }) => !mark);
    return [[language, texts.map(({ key, source, translation }) => [translationKey(key, source), translation])]];
  }
  const { header, rows } = readAnySheet(textAt(folder, path), path);
  const context = header.cells.indexOf('?context');
  return header.cells
    .slice(1)
    .map((language, rank) => [
      language.trim(),
      rows.map(({ cells }) => [
        translationKey(cells[context] ?? '', cells[0] ?? ''),
        (cells[rank + 1] ?? '').replace(/\\([n"'\\])/g, (_, sign: string) => (sign === 'n' ? '\n' : sign)),
      ]),
    ]);
}

function countWords(folder: string, unread: Phrase[]): Map<string, number> {
  const counts = new Map<string, number>();
  const add = (word: string): void => void counts.set(word, (counts.get(word) ?? 0) + 1);
  for (const path of teamFiles(folder, /\.(gd|cs|tscn|tres|json)$/i)) {
    const [text = ''] = unlessUnread(unread, () => [textAt(folder, path)]);
    // Our own master and draft name every variable that was imported.
    if (path.endsWith('.json') && text.includes('"story_scenes"')) continue;
    for (const [whole, word = ''] of text.matchAll(/["']?([\p{L}_][\p{L}\d_]*)["']?/gu)) {
      add(word);
      if (whole.length === word.length + 2) add(`"${word}"`);
    }
  }
  return counts;
}

/** A file that cannot be read gives nothing, and adds its cause to `unread`. */
export function unlessUnread<T>(unread: Phrase[], read: () => readonly T[]): readonly T[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    unread.push(error.words);
    return [];
  }
}

/** What Dialogue Manager knows of the Godot project in a folder. */
export function godotGameIn(folder: string, unread: Phrase[]): GodotGame {
  const find = locator(folder);
  const locate = (link: string): string =>
    (link.startsWith('uid://') ? find({ path: '', uid: link }) : link).replace(/^res:\/\//, '');
  const has = (path: string): boolean => isWithin(path) && existsSync(join(folder, path));
  // A broken one would otherwise only seem to have no autoload and no translation.
  unlessUnread(unread, () => parseSettings(textAt(folder, PROJECT_FILE), PROJECT_FILE));
  const autoloads = projectSettings(folder, 'autoload').map(({ key, value }) => {
    const path = locate(textOf(value)?.replace(/^\*/, '') ?? '');
    return [key, new Map(has(path) ? unlessUnread(unread, () => [...variablesAt(folder, path)]) : [])] as const;
  });
  const translations = new Map<string, Map<string, string>>();
  const links = listSetting(folder, 'internationalization', 'locale/translations');
  for (const path of new Set(links.map((link) => locate(link).replace(CSV_COLUMN, '.csv'))))
    for (const [language, texts] of /\.(po|csv)$/.test(path) && has(path)
      ? unlessUnread(unread, () => translationsAt(folder, path))
      : [])
      if (languageCode.safeParse(language).success)
        translations.set(
          language,
          new Map([...(translations.get(language) ?? []), ...texts.filter(([, words]) => words)]),
        );
  const [, version] = /^version="(\d+)/m.exec(textAt(folder, PLUGIN)) ?? [];
  const counts = once(() => countWords(folder, unread));
  return {
    version: version === undefined ? undefined : Number(version),
    autoloads: new Map(autoloads),
    shortcuts: ['runtime/state_autoload_shortcuts', 'general/states'].flatMap((key) =>
      listSetting(folder, 'dialogue_manager', key),
    ),
    translations,
    countOf: (word) => counts().get(word) ?? 0,
    has,
    locate,
  };
}
