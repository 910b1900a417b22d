import type { Command } from '../project/command';

export const commands: readonly Command[] = [
  {
    usage: 'route <dir> <room>',
    summary: 'the fastest way between two cells of a room; exit 1 where there is none',
    options: {
      '--from <x,y>': 'the cell to start from (required)',
      '--to <x,y>': 'the cell to reach (required)',
      '--for <walker>': 'visitor (the default) or staff',
      '--off-path': 'allow bare ground',
    },
    run: async (call) => (await import('./reports')).reportRoute(call),
  },
  {
    usage: 'layout <dir> <room>',
    summary: 'a room’s tiles with their computed fields, its connectivity and its cost',
    run: async (call) => (await import('./reports')).reportLayout(call),
  },
];
