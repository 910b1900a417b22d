import type { JsonObject } from '../../src-shared/change/json';
import { readGame } from '../../src-shared/data/game';
import type { RecordRef } from '../../src-shared/data/names';
import type { Mention, Place } from '../../src-shared/levels/api';
import { checkSources, mentionsInGame } from '../../src-shared/levels/check';
import { mentionsOf } from '../../src-shared/levels/mentions';
import { Offers } from '../../src-shared/levels/offers';
import { prove } from '../../src-shared/prover/prove';
import type { Project } from '../project/project';
import { sourcesOf } from './sources';

const WITNESS_SECONDS = 5;

/** The shape that programs read. */
export interface GameReport extends Partial<Place> {
  readonly level: 'warning';
  readonly code: string;
  readonly at: string;
  readonly message: string;
}

/** What is wrong between the data and the game's scenes and scripts, and what could not be looked at. */
export function checkGame(
  project: Project,
  data: JsonObject,
  seconds = WITNESS_SECONDS,
): { findings: GameReport[]; notices: string[] } {
  const notices: string[] = [];
  const sources = sourcesOf(project);
  const call = sources.calls.length > 0 && new Offers(readGame(data), [], sources.calls).anything;
  if (call)
    notices.push(
      `The call at ${call.file}:${call.line} may take any action, so it was not checked that the game offers those that the quests need.`,
    );
  const found = checkSources(data, sources, (rules) => {
    if (seconds === 0) return new Map();
    const quests = [...readGame(data).quests.keys()];
    const verdicts = [...prove(rules, { quests, events: false, seconds, now: () => performance.now() }).quests];
    const open = verdicts.flatMap(([id, { completable }]) => (completable === 'unknown' ? id : []));
    if (open.length > 0)
      notices.push(
        `No way was found in ${seconds} s, and so none was compared with the game, for: ${open.join(', ')}.`,
      );
    return new Map(verdicts.flatMap(([id, { witness }]) => (witness ? [[id, witness]] : [])));
  });
  const findings = found.map(({ code, at, words, path: _, ...place }): GameReport => {
    return { level: 'warning', code, at, message: words.en, ...place };
  });
  return { findings, notices };
}

export function usesInGame(project: Project, data: JsonObject, record: RecordRef): Mention[] {
  return mentionsOf(data, mentionsInGame(sourcesOf(project)), record);
}
