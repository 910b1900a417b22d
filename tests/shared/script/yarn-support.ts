import { readGame } from '../../../src-shared/data/game';
import { playThrough } from '../../../src-shared/play/playthrough';
import { playReport } from '../../../src-shared/play/report';
import { importYarn } from '../../../src-shared/script/yarn-import';
import { compile } from '../../../src-shared/story/compile';

export const OPEN = { schema_version: 94, world: { open: true } };
export const contextOf = (data, languages = ['en']) => ({ data, language: 'en', languages });
export const node = (title, body, headers = '') => `title: ${title}\n${headers && `${headers}\n`}---\n${body}\n===\n`;

/** The files are named 1.yarn, 2.yarn and so on. */
export const imported = (data, ...texts) =>
  importYarn(
    contextOf(data),
    texts.map((text, rank) => ({ name: `${rank + 1}.yarn`, text })),
  );

/** Each problem of a refused import, as `file:line message`. */
export function problems(data, ...texts) {
  try {
    imported(data, ...texts);
  } catch (error) {
    return error.details.problems.map(({ file, line, message }) => `${file}:${line} ${message}`);
  }
  return [];
}

export function played(data, actions = [], language = 'en') {
  const rules = compile(readGame(data));
  const scene = rules.scenes.findIndex(({ id }) => id === 'Start');
  const report = playReport(playThrough(rules, actions, { scene }), language);
  return { ...report, lines: report.said.map(({ text }) => text), menu: report.options.map(({ text }) => text) };
}
