import { reach } from '../change/multimap';
import { NONE } from './binder';
import { type FlowNode, flowOf, parentsAmong, readingsAt, startOf, writesAt } from './flow';
import { readingsOf } from './guards';
import { linesOfTrigger } from './parts';
import { at, type Reading, type Rules, type StepRule, type Write } from './rules';
import { reads } from './terms';
import { addressesInWords } from './worded';

const mayWait = ({ step }: FlowNode): boolean => step?.kind === 'command' && !step.isInstant;

/** What the words of a step, or of its options, show. */
function readingsShown({ format, computed, slotOf }: Rules, step: StepRule): Pick<Reading, 'reads' | 'index'>[] {
  const parts = 'options' in step ? step.options : 'wording' in step ? [step] : NONE;
  return parts.flatMap((part) => {
    const addresses = addressesInWords(part, format);
    const terms = [...(part.wording?.values.values() ?? []), ...addresses.flatMap((one) => computed.get(one) ?? [])];
    return [
      ...addresses.flatMap((one) => slotOf.get(one) ?? []).map((index) => ({ reads: 'slot', index }) as const),
      ...terms.flatMap((term) => reads(term).map(({ reading }) => reading)),
    ];
  });
}

/**
 * The commands after which a value that the game sets is read or shown, by the scene or by the triggers after it. With
 * `onlyLast`, one is left out if another always stands between it and the reading.
 */
export function commandsBeforeReadings(rules: Rules, onlyLast: boolean): Set<StepRule> {
  const nodes = flowOf(rules).flat();
  const isOfGame = (reading: Pick<Reading, 'reads' | 'index'>): boolean =>
    reading.reads === 'slot' && at(rules.slots, reading.index).setByGame;
  // A gift that is counted can be lost for good to an effect that follows it.
  const isCounted = ({ slot }: Write): boolean => at(rules.slots, slot).supply?.given !== undefined;
  const ofWaves = rules.rooms.flatMap(({ waves }) => waves.flatMap(({ tests }) => readingsOf(tests))).some(isOfGame);
  const prompted = rules.triggers.flatMap((trigger) => [trigger, ...linesOfTrigger(rules, trigger)]);
  const ofTriggers =
    ofWaves || prompted.some(({ tests, writes }) => readingsOf(tests).some(isOfGame) || writes.some(isCounted));
  const readers = nodes.filter((node) =>
    node.step
      ? writesAt(node).some(isCounted) ||
        [...readingsAt(node), ...readingsShown(rules, node.step)].some(
          (reading) => isOfGame(reading) || (ofWaves && reading.reads === 'cleared'),
        )
      : ofTriggers,
  );
  const parents = parentsAmong(nodes);
  // A scene that a trigger opens may follow the end of any other, with no turn for the game in between.
  const opened = new Set(prompted.flatMap(({ scene }) => (scene === undefined ? [] : startOf(rules, scene))));
  const ends = nodes.filter(({ step }) => !step);
  const before = (node: FlowNode): FlowNode[] => (parents.get(node) ?? []).concat(opened.has(node) ? ends : []);
  const found = reach(readers.flatMap(before), (node) =>
    onlyLast && mayWait(node) && node.step?.tests.length === 0 ? [] : before(node),
  );
  return new Set([...found].flatMap((node) => (mayWait(node) && node.step) || []));
}

/** In the game every command waits. Play only stops where that can make a difference. */
export function withPauses(rules: Rules): Rules {
  if (!rules.scenes.some(({ steps }) => steps.some(({ kind }) => kind === 'command'))) return rules;
  const waiting = commandsBeforeReadings(rules, true);
  if (waiting.size === 0) return rules;
  const paused = (step: StepRule): StepRule =>
    step.kind === 'command' && waiting.has(step) ? { ...step, does: 'pause' } : step;
  return { ...rules, scenes: rules.scenes.map((scene) => ({ ...scene, steps: scene.steps.map(paused) })) };
}
