import { chmodSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { godot, runGodot } from '../support/godot';
import { hatchery, read, readJson, tempFolder, write } from '../support/project';
import { gameWith } from './probe';
import { sceneText } from './scene-text';

// What stands for the studio here is a shell script.
test.skipIf(!godot || process.platform === 'win32')(
  'the inspector lists records by name, and its button starts a studio that is closed @wide',
  async () => {
    const folder = await gameWith({ schema_version: 93, characters: { smith: { name: 'Old Smith' } } });
    hatchery('set', folder, 'characters.ada', '{"name": "Ada"}');
    const yard = sceneText(['Yard', 'Node2D'], ['Smith', 'Area2D'], ['Smith/It', 'element', { character: 'smiht' }]);
    write(folder, 'yard.tscn', yard);
    write(folder, 'addons/probe/probe.gd', read(import.meta.dirname, 'probes/inspector.gd'));
    const settings = 'name="Probe"\ndescription=""\nauthor=""\nversion=""\nscript="probe.gd"\n';
    write(folder, 'addons/probe/plugin.cfg', `[plugin]\n${settings}`);
    const project = read(folder, 'project.godot');
    write(folder, 'project.godot', project.replace('plugin.cfg"', 'plugin.cfg", "res://addons/probe/plugin.cfg"'));
    chmodSync(write(folder, 'studio.sh', '#!/bin/sh\necho "$1 $2" > "$2/started.txt"\n'), 0o755);

    const { stdout, stderr } = runGodot(['--path', folder, '--editor'], { home: tempFolder(), seconds: 90 });
    expect(stderr).not.toContain('SCRIPT ERROR');
    expect(JSON.parse(/^FOUND (.*)/m.exec(stdout)?.[1] ?? 'null'), stderr).toEqual({
      before: ['smiht', true, [expect.stringContaining('There is no "smiht"')]],
      lists: [
        ['Ada  (ada)', 'Old Smith  (smith)', 'None'],
        ['Old Smith  (smith)', 'New: old_s'],
      ],
      after: ['smith', 'Old Smith', []],
    });
    expect(read(folder, 'started.txt')).toBe(`open ${realpathSync(folder)}\n`);
    expect(readJson(join(folder, '.hatchery'), 'show.json')).toEqual({ collection: 'characters', id: 'smith' });
  },
  100_000,
);
