import { commentsIn } from '../../src-shared/comments/comments';
import type { Namesakes } from '../../src-shared/data/api';
import { readGame } from '../../src-shared/data/game';
import type { RecordRef } from '../../src-shared/data/names';
import { readPlan } from '../../src-shared/narrative/read-plan';
import { recordsOn, routeOfComment } from '../../src-shared/narrative/writing/follow-comments';
import { usesOf } from '../../src-shared/narrative/writing/reconcile';
import { planOf } from '../project/plan';
import type { Project } from '../project/project';
import { draftOf } from './draft';
import { historyOf } from './history';
import { publishedOf } from './master';

/** The published records that a comment, an idea or a note is about. */
function recordsInPlan(project: Project): RecordRef[] {
  const { value } = planOf(project).read();
  const game = readGame(publishedOf(project).game);
  return [
    ...commentsIn(value).flatMap(([, comment]) => recordsOn(routeOfComment(comment, game))),
    ...usesOf(readPlan(value)).map(({ ref }) => ref),
  ];
}

/** What to ask before an entry of the history is restored. */
export function restoreDoubts(project: Project, id: number): Namesakes[] {
  return historyOf(project).doubtsAt(id, draftOf(project).read().value, recordsInPlan(project));
}
