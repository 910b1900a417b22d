import { expect } from 'vitest';
import { lastMoment, playThrough } from '../../../src-shared/play/playthrough';
import { checkTraps, trustedBy } from './check-traps';

function replay(rules, actions) {
  const run = playThrough(rules, actions);
  expect([run.refused, run.moments.length]).toEqual([undefined, actions.length + 1]);
  return lastMoment(run);
}

/** Every answer that is given must be right. With `isExact`, all must be given, with shortest witnesses. */
export function checkVerdict(rules, plain, verdict, { isExact = false, asksEvents = false, tally, played = 0 }) {
  const agree = (question, answer, isSeen) => {
    tally.set(`${question} ${answer}`, (tally.get(`${question} ${answer}`) ?? 0) + 1);
    if (answer === 'unknown' && !isExact) return;
    if (isSeen || !plain.partial) expect(answer, question).toBe(isSeen ? 'yes' : 'no');
  };
  checkTraps(rules, plain, verdict, { isExact, tally, played });
  for (const [id, quest] of verdict.quests) {
    const { success, deadEnd, isAlive, endsWith, succeedsWith } = plain.quests.get(id);
    const slot = rules.slotOf.get(`quests.${id}.state`);
    agree('completable', quest.completable, success !== undefined);
    agree('dead_end', quest.dead_end, deadEnd !== undefined);
    if (quest.completable === 'yes') {
      const { state, runaway } = replay(rules, quest.witness);
      expect([state[slot], runaway]).toEqual([2, undefined]);
    }
    if (quest.dead_end === 'yes') {
      const { state, runaway } = replay(rules, quest.dead_end_witness);
      expect([state[slot], runaway, isAlive(state)]).toEqual([1, undefined, false]);
    }
    const trusted = trustedBy(rules, verdict, id);
    if (!plain.partial && quest.dead_end === 'no') expect(endsWith(trusted), `${id} relies on more`).toBe(true);
    if (!plain.partial && quest.completable === 'yes' && played === 0) expect(succeedsWith(trusted)).toBe(true);
    const lengths = [quest.witness, quest.dead_end_witness].map((actions) =>
      actions ? actions.length - played : undefined,
    );
    if (isExact) expect(lengths).toEqual([success, deadEnd]);
  }
  agree('runaway', verdict.runaway, plain.runaway);
  if (verdict.runaway === 'yes') expect(replay(rules, verdict.runaway_witness).runaway).toBeDefined();
  expect(plain.unreachable).toEqual(expect.arrayContaining(verdict.unreachable));
  const never = [...verdict.unreachable_scenes.map((id) => `scene:${id}`), ...verdict.unreachable_options];
  expect(never.filter((event) => plain.reached.has(event))).toEqual([]);
  if (isExact) expect([verdict.undecided, verdict.undecided_scenes, verdict.undecided_options]).toEqual([[], [], []]);
  if (isExact)
    expect(verdict.unreachable_scenes).toEqual(
      rules.scenes.filter(({ event }) => !plain.reached.has(event.id)).map(({ id }) => id),
    );
  if (asksEvents && !plain.partial)
    expect(plain.unreachable.filter((event) => !verdict.undecided.includes(event))).toEqual(verdict.unreachable);
}
