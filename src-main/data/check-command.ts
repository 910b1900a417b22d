import { keysOf } from '../../src-shared/change/json';
import { type Finding, isError, reportOf } from '../../src-shared/data/finding';
import { NO_SCHEMAS } from '../../src-shared/data/project-context';
import { translators } from '../../src-shared/messages/language';
import { checkGame, type GameReport } from '../godot/check-game';
import type { Command } from '../project/command';
import { checkOnDisk } from './check';
import { projectContextOf } from './project-context';

export function counted(n: number, noun: string): string {
  return translators.en.count(n, [noun, `${noun}s`], [noun, noun]);
}

export function describeFindings(ofData: readonly Finding[], ofGame: readonly GameReport[] = []): string[] {
  const [findings, errors] = [[...ofData.map(reportOf), ...ofGame], ofData.filter(isError).length];
  return [
    ...findings.map(({ level, code, at, message }) => `${level} ${at}: ${message} (${code})`),
    `${counted(errors, 'error')}, ${counted(findings.length - errors, 'warning')}.`,
  ];
}

export const checkCommand: Command = {
  usage: 'check <dir>',
  summary: 'validate the data, and compare it with the game’s scenes and scripts; exit 1 on errors',
  options: { '--seconds <n>': 'the time budget for finding the actions that the game must offer (default: 5)' },
  async run(call) {
    await call.project().recovered;
    const found = projectContextOf(call.project());
    // Surveys are kept by the identity of their schemas, and `checkGame` asks for one with none.
    // Only a command may share that lasting key: a studio would hold every survey until it quits.
    const projectContext = keysOf(found.schemas).length > 0 ? found : { ...found, schemas: NO_SCHEMAS };
    const findings = checkOnDisk(call.project(), call.data(), projectContext);
    const game = checkGame(call.project(), call.data(), call.number('seconds'));
    const notices = [...projectContext.notices.map(({ en }) => en), ...game.notices];
    return {
      json: { findings: [...findings.map(reportOf), ...game.findings], notices },
      text: [...notices.map((notice) => `note ${notice}`), ...describeFindings(findings, game.findings)].join('\n'),
      status: findings.some(isError) ? 1 : 0,
    };
  },
};
