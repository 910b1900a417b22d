import type { JsonObject } from '../../src-shared/change/json';
import { readGame } from '../../src-shared/data/game';
import type { RecordRef } from '../../src-shared/data/names';
import type { Mention } from '../../src-shared/levels/api';
import { checkSources, type GameFinding, mentionsInGame } from '../../src-shared/levels/check';
import { mentionsOf } from '../../src-shared/levels/mentions';
import { prove } from '../../src-shared/prover/prove';
import type { Project } from '../project/project';
import { sourcesOf } from './sources';

const WITNESS_SECONDS = 5;

/** What is wrong between the data and the game's scenes and scripts, and what could not be looked at. */
export function checkGame(
  project: Project,
  data: JsonObject,
  seconds = WITNESS_SECONDS,
): { findings: GameFinding[]; notices: string[] } {
  const notices: string[] = [];
  const findings = checkSources(data, sourcesOf(project), (rules) => {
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
  return { findings, notices };
}

export function usesInGame(project: Project, data: JsonObject, record: RecordRef): Mention[] {
  return mentionsOf(data, mentionsInGame(sourcesOf(project)), record);
}
