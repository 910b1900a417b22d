import type { Command } from '../project/command';

export const commands: readonly Command[] = [
  {
    usage: 'play <dir>',
    summary: 'play a JSON list of actions; exit 1 at one that is not possible',
    options: {
      '--actions <file>': 'a JSON list such as ["enter jetty", "leave"]',
      '--scene <id>': 'play this scene first; --actions may then be left out',
    },
    run: async (call) => (await import('./play-command')).play(call),
  },
  {
    usage: 'prove <dir>',
    summary: 'prove that quests can succeed and have no dead end; exit 1 if not, 3 if it is unknown',
    options: {
      '--quest <id>': 'ask about this quest alone',
      '--seconds <n>': 'the time budget (default: 60)',
      '--from <file>': 'ask from the state after this JSON list of actions',
    },
    run: async (call) => (await import('./prove-command')).proveQuests(call),
  },
];
