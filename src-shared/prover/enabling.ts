import { memoize } from '../change/memo';
import { append } from '../change/multimap';
import { applied, type Bounds, holds } from '../data/address';
import { allHold } from '../play/state';
import { initialState } from '../play/turn';
import { nodesFrom } from '../story/flow';
import { calculationsOf, comparisonsOf, readingsOf, satisfies } from '../story/guards';
import { linesOfTrigger, writesOf } from '../story/parts';
import type { Reading } from '../story/rules';
import { at, type Comparison, type EventRule, PLACE, type Rules, type TriggerRule, type Write } from '../story/rules';

/** What the start or an action may run by itself, and the triggers that it can make ready. */
export interface Opening {
  readonly events: readonly EventRule[];
  readonly ready: readonly TriggerRule[];
}

/** Which triggers can be made ready by what. It may name too many, never too few. */
export interface Enabling {
  /** For each trigger, the others that its firing can make ready. */
  readonly next: ReadonlyMap<TriggerRule, readonly TriggerRule[]>;
  /** A talk counts as one action, or as one for each line that it may play. */
  openings(talks: 'by character' | 'by line'): Iterable<Opening>;
}

/** Whether a write can turn a condition from false to true. */
function canSatisfy(write: Write, test: Comparison, bounds: Bounds): boolean {
  if (write.op === 'set') return holds(test, applied(write, 0, bounds));
  return write.value !== 0 && !test.op.startsWith(write.value > 0 ? '<' : '>');
}

export const enablingOf: (rules: Rules) => Enabling = memoize((rules: Rules): Enabling => {
  const readers = new Map<number, { trigger: TriggerRule; test: Comparison | undefined }[]>();
  for (const trigger of rules.triggers) {
    for (const test of comparisonsOf(trigger.tests))
      if (test.reads === 'slot') append(readers, test.index, { trigger, test });
    const cleared = readingsOf(trigger.tests).filter(({ reads }) => reads === 'cleared');
    const ofWaves = cleared.flatMap(({ index }) => rules.rooms[index]?.waves ?? []).flatMap((wave) => wave.tests);
    for (const { reads, index } of readingsOf([...calculationsOf(trigger.tests), ...ofWaves]))
      if (reads === 'slot') append(readers, index, { trigger, test: undefined });
  }
  const ofGame = [...readers].flatMap(([slot, list]) =>
    at(rules.slots, slot).setByGame ? list.map(({ trigger }) => trigger) : [],
  );

  const scopeOf = (test: Reading): string => (test.reads === 'slot' ? at(rules.slots, test.index).scope : 'place');
  const sensitive = rules.triggers.filter(
    ({ place, tests }) => place !== 'anywhere' || readingsOf(tests).some((test) => scopeOf(test) !== 'meta'),
  );
  /** Just after a move nobody is seated, and the player is in that room alone. */
  const onArrival = (room: number | undefined): TriggerRule[] => {
    const mayHold = (test: Comparison): boolean => {
      const isZero =
        scopeOf(test) === 'visit' || ((test.reads === 'current' || test.reads === 'cleared') && test.index !== room);
      return !isZero || holds(test, 0);
    };
    return sensitive.filter(
      ({ place, tests }) =>
        place !== (room === undefined ? 'inRoom' : 'outside') && tests.every((test) => satisfies(test, mayHold, true)),
    );
  };
  const enabledBy = (events: readonly EventRule[]): TriggerRule[] => [
    ...events
      .flatMap((event) => writesOf(rules, event))
      .flatMap((write) =>
        (readers.get(write.slot) ?? [])
          .filter(({ test }) => !test || canSatisfy(write, test, at(rules.slots, write.slot)))
          .map(({ trigger }) => trigger),
      ),
    ...events
      .flatMap(({ scene }) => nodesFrom(rules, scene))
      .flatMap(({ step }) => (step?.kind === 'move' ? onArrival(step.room) : step?.does === 'pause' ? ofGame : [])),
  ];
  const opening = (events: readonly EventRule[], others: readonly TriggerRule[] = []): Opening => ({
    events,
    ready: [...others, ...enabledBy(events)],
  });

  return {
    next: new Map(
      rules.triggers.map((trigger) => [
        trigger,
        [...new Set(enabledBy([trigger, ...linesOfTrigger(rules, trigger)]))].filter((other) => other !== trigger),
      ]),
    ),
    *openings(talks): Iterable<Opening> {
      const start = initialState(rules);
      start[PLACE] = (rules.world.start ?? -1) + 1;
      yield opening(
        [],
        rules.triggers.filter(({ tests }) => allHold(rules, start, tests)),
      );
      yield opening([], onArrival(undefined));
      for (const [index, { waves }] of rules.rooms.entries())
        yield opening(
          waves.flatMap((wave) => wave.enemies),
          onArrival(index),
        );
      for (const { lines } of rules.characters)
        yield* talks === 'by line' ? lines.map((line) => opening([line])) : [opening(lines)];
      for (const element of rules.elements) yield opening(element.enemy ? [element, element.enemy] : [element]);
      for (const chore of rules.world.chores) yield opening([chore]);
      for (const [slot, list] of readers)
        if (at(rules.slots, slot).setByGame)
          yield opening(
            [],
            list.map(({ trigger }) => trigger),
          );
    },
  };
});
