import type { Command } from '../project/command';

export const commands: readonly Command[] = [
  {
    usage: 'script export <dir> <file>',
    summary: 'write the scenes of the draft as a .yarn file',
    options: { '--scene <id>': 'only this scene', '--language <code>': 'in this language, and not the first' },
    run: async (call) => (await import('./yarn-commands')).exportScripts(call),
  },
  {
    usage: 'script import <dir> <file>',
    summary: 'read the nodes of a .yarn file into the draft; exit 1 on what cannot be stored',
    run: async (call) => (await import('./yarn-commands')).importScripts(call),
  },
];
