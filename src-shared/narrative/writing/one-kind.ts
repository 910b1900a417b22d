import { type Entry, type Idea, LISTS } from '../plan';
import { nameKey } from './catalogue';

/** What can be given as a reward, and also asked for under When. */
const OWNED = ['key_items', 'weapons', 'ingredients'];

/**
 * A new name under When or Changes is taken for a fact. Where the story also gives a thing of that name, it is that
 * thing, in whichever order the two were written. A fact that was given a rule of its own stays one.
 */
export function withOneKindPerName(ideas: ReadonlyMap<string, Idea>): Map<string, Idea> {
  const kinds = new Map<string, string>();
  for (const idea of ideas.values()) {
    for (const { text, create } of LISTS.flatMap((list) => idea[list] ?? []))
      if (create !== undefined && OWNED.includes(create)) kinds.set(`${idea.story} ${nameKey(text)}`, create);
  }
  return new Map(
    [...ideas].map(([key, idea]) => {
      const kindOf = ({ text, create, rule }: Entry): string | undefined =>
        create === 'facts' && !rule ? kinds.get(`${idea.story} ${nameKey(text)}`) : undefined;
      const settled = { ...idea };
      for (const list of ['when', 'changes'] as const) {
        if (idea[list]?.some(kindOf))
          settled[list] = idea[list].map((entry) => (kindOf(entry) ? { ...entry, create: kindOf(entry) } : entry));
      }
      return [key, settled.when === idea.when && settled.changes === idea.changes ? idea : settled];
    }),
  );
}
