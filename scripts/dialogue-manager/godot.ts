import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import type { Launcher } from '../../src-main/godot/engine';
import { stringifyJson } from '../../src-shared/change/json';
import { storedCues } from '../../src-shared/dialogue-manager/cues';
import type { DialogueImport, DialogueSources } from '../../src-shared/dialogue-manager/import';
import { MATCHED } from '../../src-shared/dialogue-manager/names';
import type { GameState, Play } from './studio';

const PLUGIN = 'addons/dialogue_manager';
const outputSchema = z.object({
  refused: z.array(z.string()),
  plays: z.array(
    z.object({
      scene: z.string(),
      state: z.number(),
      events: z.array(z.string()),
      choices: z.array(z.number()),
      ending: z.enum(['ended', 'long', 'listed']),
    }),
  ),
});

interface Member {
  readonly steps: readonly string[];
  /** Its declaration in GDScript, given its name. */
  declare(name: string): string[];
}

/** The body of a class with these members, and an inner class for each object that holds some. */
function classOf(members: readonly Member[]): string[] {
  return [...new Set(members.map(({ steps }) => steps[0] ?? ''))].flatMap((name) => {
    const named = members.filter(({ steps }) => steps[0] === name);
    const inner = named.filter(({ steps }) => steps.length > 1).map((one) => ({ ...one, steps: one.steps.slice(1) }));
    if (inner.length === 0) return named[0]?.declare(name) ?? [];
    const type = `Of_${name}_${inner.length}_${Math.max(...inner.map(({ steps }) => steps.length))}`;
    return [`class ${type}:`, ...classOf(inner).map((line) => `\t${line}`), `var ${name} = ${type}.new()`];
  });
}

/** Plays every cue in a project that has the game's dialogue and plug-in, and stand-ins for its autoloads. */
export function playInGodot(
  launcher: Launcher,
  folder: string,
  game: string,
  sources: DialogueSources,
  { data, created, unexpressed }: DialogueImport,
  states: readonly GameState[],
): { readonly plays: readonly Play[]; readonly refused: readonly string[] } {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  const { autoloads: all, shortcuts } = sources.godot();
  const autoloads = [...all.keys()].filter((name) => name !== 'DialogueManager');
  const names = created.flatMap((one) =>
    'id' in one && !one.name.startsWith(MATCHED) && /^(facts|story_functions)$/.test(one.collection)
      ? { ...one, id: String(one.id) }
      : [],
  );
  const shown = [...stringifyJson(data.story_scenes ?? {}).matchAll(/\{(\w+)\}/g)].map(([, name = '']) => name);
  const members: Member[] = [
    ...names.map(({ collection, id, name }) => ({
      steps: name.split('.'),
      declare: (word: string) =>
        collection === 'facts'
          ? [`var ${word}`]
          : [`func ${word}(_a = 0, _b = 0, _c = 0, _d = 0, _e = 0):`, `\treturn Engine.get_meta("answers")["${id}"]`],
    })),
    ...shown
      .filter((name) => /^[a-z]/.test(name))
      .map((name) => ({ steps: [name], declare: () => [`var ${name} = "{${name}}"`] })),
  ];
  for (const owner of autoloads) {
    const own = members.filter(({ steps }) => steps[0] === owner).map((one) => ({ ...one, steps: one.steps.slice(1) }));
    write(`stand_ins/${owner}.gd`, ['extends Node', ...classOf(own), ''].join('\n'));
  }
  const loose = classOf(members.filter(({ steps }) => !autoloads.includes(steps[0] ?? '')));
  write(
    'stand_ins/scene.gd',
    ['extends RefCounted', 'signal called', 'func note_call():', '\tcalled.emit()', ...loose, ''].join('\n'),
  );
  const list = shortcuts.map((name) => `"${name}"`).join(', ');
  write(
    'project.godot',
    [
      'config_version=5',
      '[autoload]',
      ...autoloads.map((name) => `${name}="*res://stand_ins/${name}.gd"`),
      `DialogueManager="*res://${PLUGIN}/dialogue_manager.gd"`,
      '[dialogue_manager]',
      `runtime/state_autoload_shortcuts=PackedStringArray(${list})`,
      `general/states=[${list}]`,
      'general/include_all_responses=true',
      '[editor_plugins]',
      `enabled=PackedStringArray("res://${PLUGIN}/plugin.cfg")`,
      '',
    ].join('\n'),
  );
  cpSync(join(game, PLUGIN), join(folder, PLUGIN), { recursive: true });
  cpSync(new URL('play.gd', import.meta.url), join(folder, 'play.gd'));
  const run = (...args: string[]): string => {
    const all = [...launcher.args, '--headless', '--path', folder, ...args];
    const options = { env: { ...process.env, ...launcher.env }, timeout: 120_000, maxBuffer: 2 ** 28 };
    return String(spawnSync(launcher.command, all, options).stderr);
  };
  // The plug-in can only import once Godot knows its classes, and a file once those that it imports have a UID.
  run('--import');
  for (const imports of [false, true]) {
    const some = sources.dialogues.filter(({ text }) => /^import "/m.test(text) === imports);
    for (const { path, text } of some) write(path, text);
    if (some.length > 0) run('--import');
  }

  const cues = storedCues(data);
  const files = sources.dialogues.map(({ name, path }) => ({
    path: `res://${path}`,
    cues: cues.get(path)?.filter(({ cue }) => cue !== '') ?? [],
    listed: unexpressed.filter(({ file }) => file === name).map(({ line }) => line),
  }));
  const variables = names.filter(({ collection }) => collection === 'facts').map(({ id, name }) => ({ id, name }));
  write('plan.json', JSON.stringify({ files, variables, states }));
  const errors = run('--fixed-fps', '1000', '-s', 'play.gd');
  write('errors.log', errors);
  const output = join(folder, 'plays.json');
  if (!existsSync(output)) throw new Error(`Godot did not finish:\n${errors.slice(0, 3000)}`);
  return outputSchema.parse(JSON.parse(readFileSync(output, 'utf8')));
}
