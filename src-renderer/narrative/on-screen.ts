import type { JsonObject } from '../../src-shared/change/json';
import { type Game, readGame } from '../../src-shared/data/game';
import type { Translate } from '../../src-shared/messages/language';
import { type Board, boardOf } from '../../src-shared/narrative/board/board';
import { withSentNames } from '../../src-shared/narrative/motifs/sent-names';
import { INTRIGUE, intriguesOf, type Plan, readPlan, SCENES, type Subject } from '../../src-shared/narrative/read-plan';
import type { EditContext } from '../../src-shared/narrative/writing/edits';
import { planDocument } from '../project/documents';
import { currentT, useT } from '../project/preferences';
import { randomKey } from '../project/random-key';
import { type Destination, useRoute } from '../project/route';
import { useMasterGame, useReadOnly, useSession } from '../project/session';

/** What is on screen. */
export interface OnScreen {
  readonly game: Game;
  readonly plan: Plan;
  readonly board: Board;
  readonly t: Translate;
}

export function routeTo({ collection, id }: Subject, card?: string): Destination {
  return { tab: 'workshop', path: [collection, id], query: { card } };
}

function subjectOf([collection, id]: readonly string[], game: Game, plan: Plan): Subject {
  if (collection !== undefined && id !== undefined) return { collection, id };
  const [quest] = game.quests.keys();
  if (quest !== undefined) return { collection: 'quests', id: quest };
  const [intrigue] = intriguesOf(plan)[0] ?? [];
  return intrigue === undefined && game.story_scenes.size > 0 ? SCENES : { collection: INTRIGUE, id: intrigue ?? '' };
}

let last: OnScreen | undefined;

/** Every panel and every action asks for the same board, which is worked out once. */
function onScreen(game: Game, stored: Plan, path: readonly string[], t: Translate): OnScreen {
  const plan = withSentNames(game)(stored);
  const subject = subjectOf(path, game, plan);
  const isSame = last?.board.subject.collection === subject.collection && last.board.subject.id === subject.id;
  if (!last || !isSame || last.game !== game || last.plan !== plan || last.t !== t)
    last = { game, plan, t, board: boardOf(game, plan, subject, t) };
  return last;
}

export function usePlan(): Plan {
  return readPlan(planDocument.use(({ value }) => value));
}

export function useOnScreen(): OnScreen {
  return onScreen(
    useMasterGame(),
    usePlan(),
    useRoute(({ path }) => path),
    useT(),
  );
}

export function current(): OnScreen {
  const { tab, path } = useRoute.getState();
  // A field commits its text while it unmounts. If the route has left the workshop by then, the last board is used.
  const shown =
    last && tab !== 'workshop' && tab !== '' ? [last.board.subject.collection, last.board.subject.id] : path;
  return onScreen(readGame(useSession.getState().master.data), readPlan(planDocument.value), shown, currentT());
}

export function useCanWrite(): boolean {
  const isLocked = planDocument.use(({ locked }) => locked !== undefined);
  return !useReadOnly() && !isLocked;
}

export function projectLanguages(): readonly string[] {
  return useSession.getState().session?.project?.languages ?? [];
}

/** The workshop's only way to write: one undo step of the plan, or part of the step named `group`. */
export function write(change: (data: JsonObject, editing: EditContext) => JsonObject, group?: string): boolean {
  const { game, board, t } = current();
  return planDocument.edit(
    (data) => change(data, { game, subject: board.subject, language: t.language, newKey: randomKey }),
    {
      group,
    },
  );
}
