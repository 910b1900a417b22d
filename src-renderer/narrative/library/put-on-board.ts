import type { Point } from '../../../src-shared/narrative/board/layers';
import { storyIndex } from '../../../src-shared/narrative/graph/story-index';
import type { Idea } from '../../../src-shared/narrative/plan';
import { changeIdea, place } from '../../../src-shared/narrative/writing/edits';
import { toast } from '../../ui/toast';
import { newIdea } from '../ideas';
import { current, write } from '../on-screen';
import { show } from '../view-state';
import type { DragPayload, Item } from './items';

function fieldsFor(payload: DragPayload, idea?: Idea): Partial<Idea> {
  if (payload.kind === 'entry') return { [payload.list]: [...(idea?.[payload.list] ?? []), payload.entry()] };
  if (payload.kind === 'motif') return { motif: { kind: payload.motif } };
  return payload.kind === 'failure' ? { outcome: 'fails' } : { needs_engine: true };
}

/** A scene stands for the events that play it. */
function bringScene(scene: string, at: Point | undefined): void {
  const { game, board, t } = current();
  const events = storyIndex(game)
    .allEvents()
    .filter((event) => event.scene === scene);
  const absent = events.filter(({ id }) => !board.cards.has(id));
  if (absent.length > 0)
    write((data, editing) => place(data, editing, new Map(absent.map(({ id }) => [id, at ?? {}]))));
  if (events[0]) show(events[0].id);
  else toast(t('Nothing in the game plays this scene.', 'Rien dans le jeu ne joue cette scène.'));
}

/** On an idea, an item joins it. On a real event it makes an idea after it, and elsewhere a new one. */
export function putOnBoard({ payload }: Item, onCard: string | undefined, at?: Point): void {
  const idea = current().plan.ideas.get(onCard ?? '');
  if (payload.kind === 'scene') bringScene(payload.scene, onCard === undefined ? at : undefined);
  else if (onCard === undefined) newIdea({ at }, fieldsFor(payload));
  else if (!idea || (payload.kind === 'motif' && idea.motif)) newIdea({ after: [onCard] }, fieldsFor(payload));
  else {
    write((data) => changeIdea(data, onCard, fieldsFor(payload, idea)));
    show(onCard);
  }
}
