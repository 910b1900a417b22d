export const DEFAULT_SECONDS = 60;

export type Answer = 'yes' | 'no' | 'unknown';

export interface QuestVerdict {
  readonly completable: Answer;
  readonly witness: readonly string[] | null;
  readonly dead_end: Answer;
  readonly dead_end_witness: readonly string[] | null;
}

/** What is known so far. An answer other than `unknown` never changes. */
export interface Verdict {
  readonly quests: ReadonlyMap<string, QuestVerdict>;
  /** For each quest with a dead end, the addresses that the witness's last action changes for good. */
  readonly losses: ReadonlyMap<string, readonly string[]>;
  /** Triggers, lines and rooms, by the ids of their cards. */
  readonly unreachable: readonly string[];
  readonly undecided: readonly string[];
  readonly runaway: Answer;
  readonly runaway_witness: readonly string[] | null;
}

export const UNKNOWN_QUEST: QuestVerdict = {
  completable: 'unknown',
  witness: null,
  dead_end: 'unknown',
  dead_end_witness: null,
};

export function isDecided({ completable, dead_end }: QuestVerdict): boolean {
  return completable !== 'unknown' && dead_end !== 'unknown';
}

export function isBroken({ completable, dead_end }: QuestVerdict): boolean {
  return completable === 'no' || dead_end === 'yes';
}

export interface Breakage {
  readonly cannotSucceed: readonly string[];
  readonly deadEnds: readonly string[];
  readonly unreachable: readonly string[];
  readonly runaway: boolean;
}

/** What is proved wrong in `after` and was not in `before`. */
export function newlyBroken(before: Verdict | undefined, after: Verdict): Breakage {
  const questsWhere = (isWrong: (quest: QuestVerdict) => boolean): string[] =>
    [...after.quests]
      .filter(([id, quest]) => isWrong(quest) && !isWrong(before?.quests.get(id) ?? UNKNOWN_QUEST))
      .map(([id]) => id);
  const known = new Set(before?.unreachable);
  return {
    cannotSucceed: questsWhere((quest) => quest.completable === 'no'),
    deadEnds: questsWhere((quest) => quest.dead_end === 'yes'),
    unreachable: after.unreachable.filter((event) => !known.has(event)),
    runaway: after.runaway === 'yes' && before?.runaway !== 'yes',
  };
}
