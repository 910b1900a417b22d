import type { Command } from '../project/command';

export const commands: readonly Command[] = [
  {
    usage: 'script export <dir> <file>',
    summary: 'write the scenes of the draft as a .yarn file',
    options: { '--scene <id>': 'only this scene', '--language <code>': 'in this language, and not the first' },
    run: async (call) => (await import('./script-commands')).exportScripts(call),
  },
  {
    usage: 'script import <dir> <paths...>',
    summary: 'read .yarn and .dialogue files, and folders of them, into the draft; exit 1 on a mistake in any',
    options: {
      '--reworded <answer>': 'all or none: whether the lines in doubt reword the stored ones',
      '--replace-edited': 'let cues replace the scenes that were edited here since their import',
    },
    run: async (call) => (await import('./script-commands')).importScripts(call),
  },
];
