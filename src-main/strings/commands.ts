import type { Command } from '../project/command';

export const commands: readonly Command[] = [
  {
    usage: 'strings export <dir> <file>',
    summary: 'write the texts of the draft for a translator, as .po or .csv',
    options: { '--language <code>': 'the language to translate into' },
    run: async (call) => (await import('./string-commands')).exportFile(call),
  },
  {
    usage: 'strings import <dir> <file>',
    summary: 'read the translations of a .po or .csv file into the draft; exit 1 if the {values} of one are wrong',
    options: {
      '--preview': 'only list the changes',
      '--language <code>': 'where the file does not say, or names a regional form',
      '--encoding <name>': 'for a file that is not Unicode, such as windows-1251',
    },
    run: async (call) => (await import('./string-commands')).importFile(call),
  },
  {
    usage: 'strings source <dir> <language>',
    summary: 'say which language the game is written in',
    run: async (call) => (await import('./string-commands')).setSource(call),
  },
  {
    usage: 'strings status <dir>',
    summary: 'how far each translation of the draft has come',
    run: async (call) => (await import('./string-commands')).showProgress(call),
  },
  {
    usage: 'strings words <dir>',
    summary: 'count the words of the draft by character, quest, scene and language',
    run: async (call) => (await import('./string-commands')).showWords(call),
  },
];
