import { canonical, entriesOf, type Json, objectOf } from '../../change/json';
import { followId, type Rename } from '../../data/renames';
import { type Entry, type Idea, LISTS } from '../plan';
import { linksOf, type Plan } from '../read-plan';
import { shortHash } from '../writing/references';

/** Changes whenever the author changes something of an idea that reaches the game. `renames` lead back to the ids that it was sent with. */
export function digestOf(
  plan: Plan,
  key: string,
  idea: Idea,
  renames: readonly Rename[] = [],
  parents = linksOf(plan, idea.story).flatMap(([, { from, to }]) => (to === key ? from : [])),
): string {
  const meaning = (entry: Entry): Json => [
    entry.ref ? followId(renames, entry.ref.collection, entry.ref.id) : entry.text,
    objectOf(entriesOf<Json | undefined>({ ...entry, text: undefined, ref: undefined })),
    (plan.reward_sets.get(entry.reward_set ?? '')?.rewards ?? []).filter((inner) => !inner.reward_set).map(meaning),
  ];
  const { title, script, text, journal, motif, or_as, after_any, outcome } = idea;
  return shortHash(
    canonical({
      fields: { title, said: script ?? text, journal, motif, or_as, after_any, outcome },
      lists: LISTS.map((list) => (idea[list] ?? []).map(meaning)),
      parents: parents.toSorted(),
    }),
  );
}
