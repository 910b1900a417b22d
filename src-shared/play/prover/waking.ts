import { holds } from '../../data/address';
import { append, scenesOfCharacter, scenesOfTrigger, sceneWrites } from '../parts';
import { at, type CharacterRule, type Rules, type Test, type TriggerRule, type Write } from '../rules';
import { allHold } from '../state';
import { initialState } from '../turn';

/** Which triggers can be made ready by what. It may name too many, never too few. */
export interface Waking {
  /** For each trigger, the others that its firing can make ready. */
  readonly next: ReadonlyMap<TriggerRule, readonly TriggerRule[]>;
  /** For the start and for each action, the triggers that it can make ready by itself. */
  openings(): Iterable<readonly TriggerRule[]>;
}

/** Whether a write can turn a condition from false to true. */
function canSatisfy({ op, value }: Write, test: Test, max: number): boolean {
  if (op === 'set') return holds(test, Math.max(0, Math.min(max, value)));
  return value !== 0 && !test.op.startsWith(value > 0 ? '<' : '>');
}

export function wakingOf(rules: Rules): Waking {
  const readers = new Map<number, { trigger: TriggerRule; test: Test | undefined }[]>();
  for (const trigger of rules.triggers) {
    for (const test of trigger.tests) {
      if (test.reads === 'slot') append(readers, test.index, { trigger, test });
      const waves = test.reads === 'cleared' ? (rules.rooms[test.index]?.waves ?? []) : [];
      for (const { reads, index } of waves.flatMap((wave) => wave.tests))
        if (reads === 'slot') append(readers, index, { trigger, test: undefined });
    }
  }
  const wokenBy = (writes: readonly Write[]): TriggerRule[] =>
    writes.flatMap((write) =>
      (readers.get(write.slot) ?? [])
        .filter(({ test }) => !test || canSatisfy(write, test, at(rules.slots, write.slot).max))
        .map(({ trigger }) => trigger),
    );
  const writesOfTalk = (character: CharacterRule): Write[] => [
    character.count,
    ...scenesOfCharacter(rules, character).flatMap(sceneWrites),
  ];
  const writesOfFiring = (trigger: TriggerRule): Write[] => [
    trigger.count,
    ...trigger.writes,
    ...(trigger.speaker === undefined
      ? scenesOfTrigger(rules, trigger).flatMap(sceneWrites)
      : writesOfTalk(at(rules.characters, trigger.speaker))),
  ];

  const scopeOf = (test: Test): string => (test.reads === 'slot' ? at(rules.slots, test.index).scope : 'place');
  const sensitive = rules.triggers.filter(
    ({ place, tests }) => place !== 'anywhere' || tests.some((test) => scopeOf(test) !== 'meta'),
  );
  /** Just after a move nobody is seated, and the player is in that room alone. */
  const onArrival = (room: number | undefined): TriggerRule[] =>
    sensitive.filter(
      ({ place, tests }) =>
        place !== (room === undefined ? 'dungeon' : 'restaurant') &&
        tests.every((test) => {
          const isZero =
            scopeOf(test) === 'visit' ||
            ((test.reads === 'current' || test.reads === 'cleared') && test.index !== room);
          return !isZero || holds(test, 0);
        }),
    );

  return {
    next: new Map(
      rules.triggers.map((trigger) => [
        trigger,
        [...new Set(wokenBy(writesOfFiring(trigger)))].filter((other) => other !== trigger),
      ]),
    ),
    *openings(): Iterable<readonly TriggerRule[]> {
      const start = initialState(rules);
      yield rules.triggers.filter(({ tests }) => allHold(rules, start, tests));
      yield onArrival(undefined);
      for (const [index, { waves }] of rules.rooms.entries()) {
        yield [...onArrival(index), ...wokenBy(waves.flatMap((wave) => wave.enemies.flatMap((enemy) => enemy.writes)))];
      }
      for (const character of rules.characters) yield wokenBy(writesOfTalk(character));
      for (const chore of rules.chores) yield wokenBy(chore.writes);
      for (const [slot, list] of readers) if (at(rules.slots, slot).setByGame) yield list.map(({ trigger }) => trigger);
    },
  };
}
