import { memoize } from '../../change/memo';
import { append } from '../../change/multimap';
import { isFreelyGiven } from '../../play/supply';
import { type FlowNode, liveNodes, nodesLeadingTo, startOf, writesAt } from '../../story/flow';
import { readingsOf } from '../../story/guards';
import { allReadings, eventRules, linesOfTrigger } from '../../story/parts';
import {
  at,
  type ControlStep,
  type ElementRule,
  type EventRule,
  type Reading,
  type Rules,
  type TriggerRule,
} from '../../story/rules';
import { optionEvent } from '../events';
import { type Country, countryOf } from './country';

/** What a question asks to see. */
export interface Request {
  readonly slots: Iterable<number>;
  /** Triggers, lines, rooms, scenes and options that must stay, even if they change nothing. */
  readonly events: ReadonlySet<string>;
  readonly nodes: Iterable<FlowNode>;
  /** Steps that stay wherever play runs into them, though the player starts nothing for their sake. */
  readonly met?: Iterable<FlowNode>;
}

/** The values that are followed, and the rules that can change them or move the player. The rest is left out. */
export interface Projection {
  readonly slots: ReadonlySet<number>;
  readonly triggers: readonly TriggerRule[];
  /** The steps from which something that is followed can still happen. */
  readonly nodes: ReadonlySet<FlowNode>;
  readonly country: Country;
  /** Whether the game can be counted on to set a slot to anything, without any trigger noticing. */
  isFree(slot: number): boolean;
  /** The events by which the player changes something other than free values. */
  readonly mattering: ReadonlySet<EventRule>;
  /** Whether one of a character's lines matters. */
  keepsSpeaker(character: number): boolean;
  /** The elements of a room that matter. */
  elementsIn(room: number): readonly ElementRule[];
  /** Whether a step changes nothing that is followed, and goes on to the next. */
  isIdle(step: ControlStep): boolean;
}

interface Keeper extends Pick<Projection, 'mattering' | 'keepsSpeaker'> {
  keepsElement(element: ElementRule): boolean;
}

const isPlace = ({ reads }: Reading): boolean => reads === 'current' || reads === 'cleared';

const indexOf = memoize((rules: Rules) => {
  const writers = new Map<number, FlowNode[]>();
  for (const node of liveNodes(rules)) {
    for (const { slot } of writesAt(node)) append(writers, slot, node);
  }
  const [openers, owners] = [new Map<FlowNode, EventRule[]>(), new Map<number, EventRule[]>()];
  for (const rule of eventRules(rules)) {
    if (rule.scene !== undefined) append(openers, startOf(rules, rule.scene), rule);
    for (const { slot } of rule.writes) append(owners, slot, rule);
  }
  const ofTriggers = new Set(readingsOf(rules.triggers.flatMap(({ tests }) => tests)));
  const ofWaves = readingsOf(rules.rooms.flatMap(({ waves }) => waves.flatMap(({ tests }) => tests)));
  return {
    speakerOf: new Map<EventRule, number>(
      rules.characters.flatMap(({ lines }, index) => lines.map((line) => [line, index] as const)),
    ),
    writers,
    openers,
    owners,
    moves: liveNodes(rules).filter(({ step }) => step?.kind === 'move'),
    pauses: liveNodes(rules).filter(({ step }) => step?.does === 'pause'),
    noticed: new Set([...ofTriggers, ...ofWaves].flatMap(({ reads, index }) => (reads === 'slot' ? index : []))),
    rooms: allReadings(rules).flatMap((test) => (isPlace(test) && !ofTriggers.has(test) ? test.index : [])),
  };
});

/** The slots that decide whether a comparison holds. */
export function slotsBehind(rules: Rules, { reads, index }: Reading): number[] {
  if (reads === 'slot') return [index];
  const waves = reads === 'cleared' ? (rules.rooms[index]?.waves ?? []) : [];
  return waves.flatMap(({ tests, beaten }) => [
    ...(tests.length > 0 ? [beaten] : []),
    ...readingsOf(tests).flatMap((test) => (test.reads === 'slot' ? test.index : [])),
  ]);
}

/** Every slot on which some condition depends. */
export function readSlots(rules: Rules): number[] {
  const conditional = rules.rooms.flatMap(({ waves }) => waves.filter(({ tests }) => tests.length > 0));
  const compared = allReadings(rules).flatMap(({ reads, index }) => (reads === 'slot' ? index : []));
  return [...new Set([...compared, ...conditional.map(({ beaten }) => beaten)])];
}

function isIdle(step: ControlStep, followed: ReadonlySet<number>): boolean {
  if (step.does === 'assign') return step.target === step.next && !step.mayFail && !followed.has(step.slot);
  if (step.does !== 'go' || step.target !== step.next || step.scene !== undefined || step.room !== undefined)
    return false;
  return !step.writes.some(({ slot }) => followed.has(slot));
}

export function projectionOf(rules: Rules, request: Request): Projection {
  const { speakerOf, writers, openers, owners, moves, pauses, noticed, rooms } = indexOf(rules);
  const { events } = request;
  const slots = new Set(request.slots);
  const isFree = (slot: number): boolean => isFreelyGiven(at(rules.slots, slot)) && !noticed.has(slot);
  const isAsked = (scene: number): boolean => events.has(at(rules.scenes, scene).event.id);
  const shows = ({ step }: FlowNode): boolean =>
    step?.kind === 'switch' || step?.kind === 'detour'
      ? isAsked(step.scene)
      : step?.does === 'pick' && step.options.some((option) => events.has(optionEvent(option)));
  const seeds = [...request.nodes, ...(events.size > 0 ? liveNodes(rules).filter(shows) : [])];
  const passed = [...moves, ...(request.met ?? [])];
  // What the game sets at a command reaches the triggers that follow, and their scenes, before play is at rest again.
  let keepsPauses = false;
  const leadingTo = (written: Iterable<number>, others: readonly FlowNode[]): Set<FlowNode> =>
    nodesLeadingTo(rules, [
      ...seeds,
      ...others,
      ...[...written].flatMap((slot) => writers.get(slot) ?? []),
      ...(keepsPauses ? pauses : []),
    ]);
  const asked = (events.size > 0 ? eventRules(rules) : []).filter(
    ({ event, scene }) => events.has(event.id) || (scene !== undefined && isAsked(scene)),
  );
  /** The rules that are asked about, write one of some slots, or open a scene at one of some steps. */
  const touching = (written: Iterable<number>, nodes: ReadonlySet<FlowNode>): Set<EventRule> => {
    const found = new Set(asked);
    for (const slot of written) for (const rule of owners.get(slot) ?? []) found.add(rule);
    for (const node of nodes) for (const rule of openers.get(node) ?? []) found.add(rule);
    return found;
  };

  // A trigger fires by itself, so one that stays must have every condition followed.
  for (;;) {
    const [nodes, size] = [leadingTo(slots, passed), slots.size];
    const touched = touching(slots, nodes);
    const triggers = rules.triggers.filter(
      (trigger) => touched.has(trigger) || linesOfTrigger(rules, trigger).some((line) => touched.has(line)),
    );
    const tests = readingsOf(triggers.flatMap((trigger) => trigger.tests));
    for (const test of tests) for (const slot of slotsBehind(rules, test)) slots.add(slot);
    for (const { once, disarmed } of triggers) if (!once) slots.add(disarmed);
    for (const slot of slots) {
      const given = at(rules.slots, slot).supply?.given;
      if (given !== undefined) slots.add(given);
    }
    if (slots.size > size) continue;
    const isNoticed = (slot: number): boolean =>
      at(rules.slots, slot).setByGame && (triggers.length > 0 || noticed.has(slot));
    if (!keepsPauses && pauses.length > 0 && [...slots].some(isNoticed)) {
      keepsPauses = true;
      continue;
    }
    const entered = events.size > 0 ? rules.rooms.flatMap(({ event }, room) => (events.has(event.id) ? room : [])) : [];
    const named = new Set([...rooms, ...entered, ...tests.filter(isPlace).map(({ index }) => index)]);
    const country = countryOf(rules, named, slots);
    const bound = [...slots].filter((slot) => !isFree(slot));
    const keeperOf = (binding: ReadonlySet<FlowNode>): Keeper => {
      const mattering = touching(bound, binding);
      const heard = new Set([...mattering].flatMap((rule) => speakerOf.get(rule) ?? []));
      const keepsSpeaker = (character: number): boolean => heard.has(character);
      const keepsElement = (element: ElementRule): boolean =>
        mattering.has(element) ||
        (element.enemy !== undefined && mattering.has(element.enemy)) ||
        (element.character !== undefined && keepsSpeaker(element.character));
      return { mattering, keepsSpeaker, keepsElement };
    };
    const anywhere = keeperOf(leadingTo(bound, moves));
    // A ferry between two rooms of the hub takes the player nowhere that a walk does not.
    const outings = moves.filter(({ step }) => step?.kind === 'move' && !country.hub.has(step.room));
    const inHub = outings.length === moves.length ? anywhere : keeperOf(leadingTo(bound, outings));
    const kept = new Map<number, readonly ElementRule[]>();
    return {
      slots,
      triggers,
      nodes,
      country,
      isFree,
      mattering: anywhere.mattering,
      keepsSpeaker: anywhere.keepsSpeaker,
      elementsIn: (room) => {
        const all = at(rules.rooms, room).elements;
        if (all.length === 0) return all;
        const { keepsElement } = country.hub.has(room) ? inHub : anywhere;
        const elements = kept.get(room) ?? all.filter(keepsElement);
        kept.set(room, elements);
        return elements;
      },
      isIdle: (step) => isIdle(step, slots),
    };
  }
}
