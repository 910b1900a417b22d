import { QuestState } from '../../data/address';
import { isQuestState } from '../classes';
import type { ProofContext } from '../context';
import type { Task } from '../task';
import type { Trace } from '../trace';
import type { Planning } from './planning';

const BUDGET = 40;

/** Ends as many of the other quests as it can, and leaves this one open: the play of someone who keeps it for last. */
export function* playOtherQuests({ rules, simulator }: ProofContext, planning: Planning, id: string): Task<Trace> {
  const hasEnded = (quest: string, trace: Trace): boolean =>
    (planning.stateOf(quest, trace) ?? QuestState.failed) > QuestState.inProgress;
  const quests = rules.slots.flatMap((slot) => (slot.kind === 'value' && isQuestState(slot) ? slot.address.id : []));
  let play = simulator.start;
  for (let before: Trace | undefined; before !== play; ) {
    before = play;
    for (const other of quests) {
      if (other === id || hasEnded(other, play)) continue;
      const isMet = (trace: Trace): boolean => hasEnded(other, trace) && !hasEnded(id, trace);
      const objective = { goals: planning.endings(other), isMet, budget: BUDGET, seed: 0 };
      play = (yield* planning.planner.search(play, objective)) ?? play;
    }
  }
  return play;
}
