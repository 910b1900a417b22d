import type { Command } from '../project/command';

export const commands: readonly Command[] = [
  {
    usage: 'godot install <dir>',
    summary: 'copy or update the Godot addon and turn it on; files that you edited are kept',
    masterOnly: true,
    run: async (call) => (await import('./install-command')).install(call),
  },
  {
    usage: 'godot sync <dir>',
    summary: 'add to the draft the rooms, elements and exits of the nodes in the game’s scenes',
    options: {
      '--preview': 'list the changes, and write nothing',
      '--rewrite': 'also give the nodes the ids that published renames have changed',
    },
    masterOnly: true,
    run: async (call) => (await import('./sync-command')).sync(call),
  },
  {
    usage: 'godot test <dir>',
    summary: 'play the saved runs and the witnesses in Godot; exit 1 where it differs from the studio, or a run fails',
    options: { '--seconds <n>': 'the time budget for finding witnesses (default: 60); 0 plays the saved runs alone' },
    masterOnly: true,
    run: async (call) => (await import('./test-command')).testInGodot(call),
  },
];
