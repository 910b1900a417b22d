import type { Command } from '../project/command';

const options = { '--language <code>': 'in this language, and not the first' };

export const commands: readonly Command[] = [
  {
    usage: 'voice coverage <dir>',
    summary: 'note the words of new takes, then list the lines of the draft with none and those rewritten since theirs',
    options,
    run: async (call) => (await import('./voice-commands')).showCoverage(call),
  },
  {
    usage: 'voice export <dir> <folder>',
    summary: 'write a .csv sheet for each actor, with the cue of each line',
    options,
    run: async (call) => (await import('./voice-commands')).exportSheets(call),
  },
  {
    usage: 'voice accept <dir> <line>',
    summary: 'say that the take of a rewritten line will do as it is',
    options,
    run: async (call) => (await import('./voice-commands')).accept(call),
  },
  {
    usage: 'voice ids <dir>',
    summary: 'give an id to every line of the draft that has none',
    run: async (call) => (await import('./voice-commands')).giveIds(call),
  },
];
