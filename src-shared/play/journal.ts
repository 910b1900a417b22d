import { addressIn, addressOf, QuestState, reachedAddress } from '../data/address';
import type { Game } from '../data/game';
import { textIn } from '../data/names';
import { fillText } from '../data/text-values';
import type { Value } from '../data/values/value';

export interface JournalPage {
  readonly quest: string;
  readonly state: number;
  /** The entry of `stage` and every entry reached, in the quest's order. */
  readonly entries: readonly { readonly index: number; readonly text: string }[];
}

/** A page for each quest that has started or has an entry to show. */
export function journalOf(game: Game, valueAt: (address: string) => Value, language: string): JournalPage[] {
  const read = (address: string): number => Number(valueAt(address));
  const show = (name: string): Value | undefined => addressIn(game.format, name) && valueAt(name);
  return [...game.quests].flatMap(([quest, { stages = [] }]) => {
    const [state, stage] = [read(addressOf('quests.*.state', quest)), read(addressOf('quests.*.stage', quest))];
    const entries = stages.flatMap(({ id, text }, index) =>
      index + 1 === stage || (id !== undefined && read(reachedAddress(quest, id)) > 0)
        ? { index, text: fillText(textIn(text, language), game.format, show) }
        : [],
    );
    return state === QuestState.unknown && entries.length === 0 ? [] : { quest, state, entries };
  });
}
