import type { Command } from '../project/command';

export const commands: readonly Command[] = [
  {
    usage: 'audio sync <dir>',
    summary: 'rebuild the draft’s clips from the audio folders, and list the files that have a problem',
    run: async (call) => (await import('./folder-commands')).sync(call),
  },
  {
    usage: 'audio resolve <dir> <event>',
    summary: 'say what would play for an event, or for "music" or "ambience", and where that is set',
    options: {
      '--enemy <id>': 'the enemy that makes the sound, or that stands in the room',
      '--level <n>': 'its level',
      '--attack <n>': 'its attack line, from 0',
      '--weapon <id>': 'the player’s weapon',
      '--player <id>': 'the player; with --weapon, the first one if left out',
      '--room <id>': 'the room; without a room or an enemy, a channel is the restaurant’s',
      '--dimension <id>': 'the dimension',
      '--customer <id>': 'a seated customer',
      '--scene <id>': 'the scene that is playing',
    },
    run: async (call) => (await import('./report-commands')).resolve(call),
  },
  {
    usage: 'audio coverage <dir>',
    summary: 'report on every event of the contract and of the scripts, and on unused or mute clips, as Markdown',
    run: async (call) => (await import('./report-commands')).coverage(call),
  },
  {
    usage: 'audio convert <dir>',
    summary: 'turn each file that is only in the wrong encoding into a WAV that Godot takes, and keep its original',
    run: async (call) => (await import('./folder-commands')).convert(call),
  },
  {
    usage: 'audio import <dir> <file>',
    summary: 'copy the sounds that a CSV lists (source, kind, and perhaps id, name, tags) into the project',
    run: async (call) => (await import('./folder-commands')).importSounds(call),
  },
];
