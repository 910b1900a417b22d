import { addressOf } from '../../data/address';
import type { Rules } from '../../story/rules';
import { actionsOf, type Trail } from './trail';
import { type Answer, isDecided, type QuestVerdict, UNKNOWN_QUEST, type Verdict } from './verdict';

export function questAddress(quest: string): string {
  return addressOf('quests.*.state', quest);
}

/** The answers found so far. */
export class Ledger {
  readonly quests: Map<string, QuestVerdict>;
  /** The events that are neither reached nor ruled out. */
  readonly open: Set<string>;
  readonly losses = new Map<string, readonly string[]>();
  runaway: Answer = 'unknown';
  private runawayWitness: readonly string[] | null = null;
  private readonly ruledOut = new Set<string>();

  constructor(
    private readonly rules: Rules,
    quests: readonly string[],
    private readonly events: readonly string[],
  ) {
    this.quests = new Map(quests.map((quest) => [quest, UNKNOWN_QUEST]));
    this.open = new Set(events);
  }

  quest(id: string): QuestVerdict {
    return this.quests.get(id) ?? UNKNOWN_QUEST;
  }

  update(id: string, change: Partial<QuestVerdict>): void {
    this.quests.set(id, { ...this.quest(id), ...change });
  }

  ruleOut(event: string): void {
    if (this.open.delete(event)) this.ruledOut.add(event);
  }

  /** Whatever a real play shows is proved, whichever question it was played for. */
  readonly note = (trail: Trail): void => {
    for (const event of trail.events) this.open.delete(event);
    if (trail.isRunaway && (this.runawayWitness?.length ?? Infinity) > trail.length) {
      this.runaway = 'yes';
      this.runawayWitness = actionsOf(trail);
    }
  };

  /** Returns the quests that this play is the first to complete. */
  noteSuccesses(trail: Trail): string[] {
    if (trail.isRunaway) return [];
    const won = [...this.quests]
      .filter(
        ([id, { completable }]) =>
          completable === 'unknown' && trail.state[this.rules.slotOf.get(questAddress(id)) ?? -1] === 2,
      )
      .map(([id]) => id);
    for (const id of won) this.update(id, { completable: 'yes', witness: actionsOf(trail) });
    return won;
  }

  get progress(): { done: number; total: number } {
    const quests = [...this.quests.values()].filter(isDecided).length;
    const done = quests + this.events.length - this.open.size + Number(this.runaway !== 'unknown');
    return { done, total: this.quests.size + this.events.length + 1 };
  }

  get verdict(): Verdict {
    return {
      quests: new Map(this.quests),
      losses: new Map(this.losses),
      unreachable: this.events.filter((event) => this.ruledOut.has(event)),
      undecided: [...this.open],
      runaway: this.runaway,
      runaway_witness: this.runawayWitness,
    };
  }
}
