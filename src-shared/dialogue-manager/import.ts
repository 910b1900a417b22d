import { Batch } from '../change/batch';
import { asObject, entriesOf, equal, type JsonObject, withKey } from '../change/json';
import { byName } from '../change/memo';
import { getAt } from '../change/path';
import { withSchemaNeeded } from '../checks/latest-schema';
import { BASE_SCHEMA, formatOf, LATEST_SCHEMA } from '../data/format';
import { gameLessScenes, NameBook } from '../script/names';
import { fieldsOf, parseScript } from '../script/parse';
import { needsUpgrade } from '../script/problem';
import type { ScriptContext } from '../script/read-script';
import { withWording } from '../script/rewording';
import { type FileProblem, type ScriptFile, ScriptRefusal, scriptRefusal } from '../script/yarn-files';
import { importYarn, type SpokenPlace, type YarnImport } from '../script/yarn-import';
import { type Conversion, Converter, type Translated } from './convert';
import { cuesOf, JumpGraph, type OutlinedFile } from './cues';
import { type KeptScene, keepEditedScenes } from './edited-scenes';
import type { DialogueFile, GodotGame } from './game';
import { ASKING, GameNames, withNames } from './names';
import { outlineOf } from './outline';

export interface DialogueSources {
  /** Asked for only where there are `dialogues`. */
  godot(): GodotGame;
  readonly dialogues: readonly DialogueFile[];
  readonly yarns: readonly ScriptFile[];
  /** Whether a cue replaces a scene that was edited here since its import. */
  readonly replacesEdited?: boolean;
}

export interface DialogueImport extends YarnImport {
  /** The lines that do not play just as they do in Dialogue Manager, each with what it does instead. */
  readonly unexpressed: readonly FileProblem[];
  readonly kept: readonly KeptScene[];
  /** The mistakes of the `.dialogue` files that are left out. */
  readonly skipped: readonly FileProblem[];
  /** The languages that lines were translated into. */
  readonly languages: readonly string[];
}

function withTranslations(
  { language, languages }: ScriptContext,
  { data, spoken }: YarnImport,
  translated: ReadonlyMap<string, ReadonlyMap<number, Translated>>,
): Pick<DialogueImport, 'data' | 'languages'> {
  const batch = new Batch(data);
  const used = new Set<string>();
  const bookOf = byName((code) => new NameBook(data, code, 'converted'));
  const read = (words: string): JsonObject => {
    const [node] = parseScript(bookOf(language), [words]).nodes;
    return node ? fieldsOf(node) : {};
  };
  for (const { file, line, path } of spoken()) {
    const words = translated.get(file)?.get(line);
    if (!words) continue;
    const was = withKey(read(words.source), 'text', undefined);
    const stored = asObject(getAt(data, path));
    let value = stored;
    for (const [code, other] of words.others) {
      value = withWording(value, was, read(other), bookOf(code), [language, ...languages, code]);
      used.add(code);
    }
    if (!equal(value, stored)) batch.set(path, value);
  }
  return { data: batch.result(), languages: [...used].sort() };
}

/** Throws the mistakes of all the files. */
function importAll(
  context: ScriptContext,
  files: readonly OutlinedFile[],
  sources: DialogueSources,
  reworded: ReadonlySet<number>,
): Omit<DialogueImport, 'skipped'> {
  const { data: before, language } = context;
  const godot = sources.godot();
  const latest = withKey(before, 'schema_version', LATEST_SCHEMA);
  const cues = cuesOf(before, files, godot);
  const allCues = [...cues.values()].flatMap((file) => file.cues);
  const jumps = new JumpGraph(before, new Set(allCues.map(({ scene }) => scene)));
  const names = new GameNames(gameLessScenes(latest), godot);
  const convert = (data: JsonObject, isTyped: boolean) => {
    const unexpressed = new Map<string, FileProblem>();
    const conversion: Conversion = {
      ...{ godot, names, cues, jumps, isTyped, printed: new Set(), lineIds: new Set() },
      book: new NameBook(data, language, 'converted'),
      list: (place, words) => void unexpressed.set(`${place.file} ${place.line} ${words.en}`, { ...place, words }),
    };
    const converted = files.map((file) => {
      const converter = new Converter(conversion, file);
      return { file: file.name, converter, script: converter.script() };
    });
    const errors = converted.flatMap(({ file, converter }) => converter.errors.map((error) => ({ file, ...error })));
    if (errors.length > 0) throw scriptRefusal(errors);
    return { converted, printed: conversion.printed, unexpressed: [...unexpressed.values()] };
  };

  convert(latest, false);
  for (const name of Object.values(ASKING)) names.idOf('story_functions', name, { file: '', line: 1 });
  const { converted, printed, unexpressed } = convert(withNames(latest, names.typed()), true);
  // Typed again, since only now is it known what is left to Godot.
  const created = names.typed().filter(({ collection, id }) => printed.has(collection === 'facts' ? `fact.${id}` : id));
  const data = withSchemaNeeded(withNames(names.followed(before), created), before);
  const scripts = [...converted.map(({ script }) => script), ...sources.yarns];
  const result = importYarn({ ...context, data }, scripts, reworded);

  // The game starts a file at its first cue, or at any that it names.
  const entries = [...cues.values()].flatMap((file) => {
    const first = file.cues.find(({ name }) => name !== '');
    return file.cues.filter((cue) => cue === first || godot.countOf(`"${cue.name}"`) > 0);
  });
  const started =
    formatOf(before).world === 'open'
      ? entries
          .map(({ scene }) => scene)
          .filter((scene) => !getAt(result.data, ['story_scenes', scene, 'started_by_game']))
      : [];
  const batch = new Batch(result.data);
  for (const scene of started) batch.set(['story_scenes', scene, 'started_by_game'], {});
  const translated = new Map(converted.map(({ file, converter }) => [file, converter.translated]));
  const whole = withTranslations(context, { ...result, data: batch.result() }, translated);
  const placed = files.flatMap(({ name, path }) => cues.get(path)?.cues.map((cue) => ({ ...cue, file: name })) ?? []);
  const { data: merged, kept } = keepEditedScenes(context, whole.data, placed, sources.replacesEdited ?? false);
  const isKept = ({ path }: SpokenPlace): boolean => kept.some(({ scene }) => scene === path[1]);
  const keptLines = kept.length > 0 ? result.spoken().filter(isKept) : [];
  return {
    ...result,
    data: withSchemaNeeded(merged, result.data),
    changed: entriesOf(asObject(before.story_scenes)).filter(
      ([id, scene]) => !equal(scene, getAt(merged, ['story_scenes', id])),
    ).length,
    kept,
    doubts: result.doubts.filter(
      ({ place }) => !keptLines.some(({ file, line }) => file === place.file && line === place.line),
    ),
    spoken: () => result.spoken().filter((place) => !isKept(place)),
    languages: whole.languages,
    created: [...created, ...result.created],
    started: [...new Set([...result.started, ...started])],
    unexpressed,
    warnings: [
      ...converted.flatMap(({ file, converter }) => converter.warnings.map((warning) => ({ file, ...warning }))),
      ...names.startWarnings(created),
      ...result.warnings,
    ],
  };
}

/**
 * The game with the cues of Dialogue Manager's files, and the nodes of Yarn's, as scenes. As in Godot, a `.dialogue` file
 * with a mistake is left out alone, with those that import it. It refuses if no file is left, or on a mistake in Yarn's.
 */
export function importDialogue(
  context: ScriptContext,
  sources: DialogueSources,
  reworded: ReadonlySet<number> = new Set(),
): DialogueImport {
  const { godot, dialogues, yarns } = sources;
  const [first] = dialogues;
  if (!first) return { ...importYarn(context, yarns, reworded), unexpressed: [], kept: [], skipped: [], languages: [] };
  if (formatOf(context.data).version === BASE_SCHEMA)
    throw scriptRefusal([
      { file: first.name, line: 1, words: needsUpgrade('a .dialogue file', 'un fichier .dialogue') },
    ]);
  let files = dialogues.map((file) => ({ ...file, ...outlineOf(file.text, godot().version) }));
  const skipped: FileProblem[] = [];
  for (;;) {
    try {
      return { ...importAll(context, files, sources, reworded), skipped };
    } catch (error) {
      if (!(error instanceof ScriptRefusal)) throw error;
      const wrong = new Set(error.problems.map(({ file }) => file));
      const left = files.filter(({ name }) => !wrong.has(name));
      skipped.push(...error.problems);
      if (files.length - left.length < wrong.size || left.length + yarns.length === 0) throw scriptRefusal(skipped);
      files = left;
    }
  }
}
