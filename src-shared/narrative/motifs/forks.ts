import { canonical } from '../../change/json';
import { MultiMap, reach } from '../../change/multimap';
import type { Entry, Idea } from '../plan';
import { nameKey } from '../writing/catalogue';
import { isSpeech, takesAnyParent } from './motifs';

/** Ideas that follow the same cards, with one speaker in one place. As separate lines, the first would hide the others. */
export interface Fork {
  /** The keys of its ideas. */
  readonly options: readonly string[];
  /** False where a later idea needs several of them: each can then be taken once. */
  readonly isExclusive: boolean;
  /** None of them changes anything: the choice is offered again and again. */
  readonly repeats: boolean;
  /** One of them ends the quest, so the choice is offered only while the quest is open. */
  readonly mayEnd: boolean;
}

export interface IdeaGraph {
  readonly ideas: ReadonlyMap<string, Idea>;
  readonly parents: MultiMap<string>;
  readonly followers: MultiMap<string>;
  matters(key: string): boolean;
  ends(key: string): boolean;
}

function needsSeveral({ ideas, parents, followers }: IdeaGraph, options: readonly string[]): boolean {
  const below = options.map((option) => reach([option], (key) => followers.get(key)));
  return [...ideas].some(([key, idea]) => {
    const ways = parents.get(key).filter((parent) => below.some((cards) => cards.has(parent)));
    return !takesAnyParent(idea) && !below.some((cards) => ways.every((parent) => cards.has(parent)));
  });
}

/** The fork of each idea that is in one. `identify` gives the same text for two entries that mean the same record. */
export function forksOf(
  graph: IdeaGraph,
  identify: (field: 'who' | 'where', entry: Entry) => string,
): Map<string, Fork> {
  const siblings = new MultiMap<string>();
  for (const [key, idea] of graph.ideas) {
    const [speaker, room] = [idea.who?.[0], idea.where?.find(({ place }) => place === undefined)];
    const parents = graph.parents.get(key).toSorted();
    if (!speaker || parents.length === 0 || !isSpeech(idea) || idea.motif?.kind === 'first_meeting') continue;
    siblings.add([...parents, identify('who', speaker), room && identify('where', room)].join(' '), key);
  }
  const needs = (key: string): string =>
    canonical((graph.ideas.get(key)?.when ?? []).map(({ text, rule }) => [nameKey(text), rule ?? null]));
  const forks = new Map<string, Fork>();
  for (const [, all] of siblings.entries()) {
    // An idea that changes nothing is an option only if a sibling has the same conditions. Otherwise it is a reminder line.
    const options = all.filter(
      (key) => graph.matters(key) || all.some((other) => other !== key && needs(other) === needs(key)),
    );
    if (options.length < 2) continue;
    const isExclusive = !needsSeveral(graph, options);
    const fork = {
      options,
      isExclusive,
      repeats: !options.some(graph.matters),
      mayEnd: isExclusive && options.some(graph.ends),
    };
    for (const key of options) forks.set(key, fork);
  }
  return forks;
}
