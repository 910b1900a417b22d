import { memoize } from '../change/memo';
import { append } from '../change/multimap';
import { applied, holds } from '../data/address';
import { addressName, conditionSentence, valueName } from '../data/sentences';
import { readingsOf } from '../story/guards';
import { eventRules, writesOf } from '../story/parts';
import { samplesOf, valuesFrom } from '../story/possible-values';
import {
  at,
  type Calculation,
  type Comparison,
  type Guard,
  type Purpose,
  type Rules,
  type State,
  type Test,
  type Write,
} from '../story/rules';
import { allHold, type Reader, read, valueAt } from './state';
import type { PlayWording } from './wording';

/** One thing that stands in the way of an event. */
export interface Reason {
  readonly text: string;
  /** The condition that is false, with the value that it sees. */
  readonly condition?: { readonly address: string; readonly present: string; readonly note: string | undefined };
  /** The cards that could change it, or the one that wins. */
  readonly events: readonly string[];
  /** Nothing that can still be played removes this reason. */
  readonly isFinal?: true;
}

export function plain(text: string, ...events: string[]): Reason {
  return { text, events };
}

export function final(text: string): Reason {
  return { text, events: [], isFinal: true };
}

/** For each slot, its writes with the cards that can make them. */
const writersOf = memoize((rules: Rules) => {
  const writers = new Map<number, { event: string; write: Write }[]>();
  for (const rule of eventRules(rules))
    for (const write of writesOf(rules, rule)) append(writers, write.slot, { event: rule.event.id, write });
  return writers;
});

/** The cards that can turn a false comparison true, from a value that its slot can still come to hold. */
function changersOf(rules: Rules, test: Comparison, present: number): string[] {
  switch (test.reads) {
    case 'dimension':
      return [];
    case 'current':
    case 'cleared': {
      const room = rules.rooms[test.index];
      return room && present === 0 ? [(test.reads === 'current' ? room.event : room.cleared).id] : [];
    }
    case 'slot': {
      const slot = at(rules.slots, test.index);
      const values = valuesFrom(rules, test.index, present);
      const helps = (write: Write): boolean =>
        samplesOf(values, [
          present,
          ...[-1, 0, 1].flatMap((near) => [test.value + near, test.value - write.value + near]),
        ]).some((before) => before <= slot.max && !holds(test, before) && holds(test, applied(write, before, slot)));
      return [
        ...new Set(
          (writersOf(rules).get(test.index) ?? []).filter(({ write }) => helps(write)).map(({ event }) => event),
        ),
      ];
    }
  }
}

/** What can make a comparison true other than an event. */
function otherRemedy({ rules, t }: PlayWording, test: Comparison): string | undefined {
  if (test.reads === 'dimension' && rules.world.dimensions.length > 1)
    return t(
      'It only changes by going on to the next dimension.',
      'Elle ne change qu’en passant à la dimension suivante.',
    );
  if (test.reads !== 'slot') return undefined;
  const { setByGame, scope, start } = at(rules.slots, test.index);
  if (setByGame) return t('The game’s own code sets it.', 'Le code du jeu l’écrit lui-même.');
  if (!holds(test, start)) return undefined;
  if (scope === 'run') return t('Leaving the dungeon resets it.', 'Sortir du donjon le remet à son départ.');
  return scope === 'dimension'
    ? t('The next dimension resets it.', 'La dimension suivante le remet à son départ.')
    : undefined;
}

function whyDone({ t }: PlayWording, purpose: Purpose): Reason {
  if (purpose === 'served')
    return plain(t('Already served since sitting down.', 'Déjà servi depuis son arrivée à table.'));
  return purpose === 'gone'
    ? final(t('It could be used or fought only once, and is gone.', 'Il ne servait qu’une fois, et a disparu.'))
    : final(t('It happens only once, and already has.', 'Il n’a lieu qu’une fois, et c’est déjà fait.'));
}

/** Whatever writes one of the values that it reads may make it true, so the reason is never final. */
function whyCalculationIsFalse({ game, rules, t }: PlayWording, state: State, test: Calculation): Reason {
  const readings = readingsOf([test]);
  const addresses = [...new Set(readings.map(({ address }) => address))].filter((address) => !address.startsWith('#'));
  const present = addresses.map(
    (address) =>
      `${addressName(game, address, t)}${t(': ', ' : ')}${valueName(game, address, valueAt(rules, state, address), t)}`,
  );
  const writers = readings.flatMap(({ reads, index }) => (reads === 'slot' && writersOf(rules).get(index)) || []);
  return {
    text: conditionSentence(game, test, t),
    condition: { address: addresses.join(', '), present: present.join(t('; ', ' ; ')), note: undefined },
    events: [...new Set(writers.map(({ event }) => event))],
  };
}

function whyFalse(wording: PlayWording, state: State, test: Test, reader: Reader): Reason {
  const { game, rules, t } = wording;
  const never = t('Nothing in the data can make it true.', 'Rien dans les données ne peut la rendre vraie.');
  if (test.any) {
    const ways = test.any.map((guard) => unmet(wording, state, guard, reader));
    const isFinal = ways.every((reasons) => reasons.some((reason) => reason.isFinal));
    const present = new Set(ways.flat().flatMap(({ condition }) => condition?.present ?? []));
    const address = [...new Set(readingsOf([test]).map((each) => each.address))].join(', ');
    return {
      text: conditionSentence(game, test, t),
      condition: { address, present: [...present].join(t('; ', ' ; ')), note: isFinal ? never : undefined },
      events: [...new Set(ways.flat().flatMap(({ events }) => events))],
      ...(isFinal && { isFinal }),
    };
  }
  if (test.term) return whyCalculationIsFalse(wording, state, test);
  const slot = test.reads === 'slot' ? at(rules.slots, test.index) : undefined;
  if (slot?.kind === 'internal') return whyDone(wording, slot.purpose);
  if (test.origin === 'repeat' && slot?.address.access === 'counter') return whyDone(wording, 'spent');
  const value = reader(rules, state, test);
  const [events, remedy] = [changersOf(rules, test, value), otherRemedy(wording, test)];
  const endsWithVisit = slot ? slot.scope === 'visit' && holds(test, slot.start) : test.reads !== 'dimension';
  const isFinal = events.length === 0 && remedy === undefined && !endsWithVisit;
  const present = `${addressName(game, test.address, t)}${t(': ', ' : ')}${valueName(game, test.address, value, t)}`;
  return {
    text: conditionSentence(game, test, t),
    condition: { address: test.address, present, note: isFinal ? never : remedy },
    events,
    ...(isFinal && { isFinal }),
  };
}

/** A reason for each of these tests that fails. */
export function unmet(wording: PlayWording, state: State, guard: Guard, reader: Reader = read): Reason[] {
  return guard
    .filter((test) => !allHold(wording.rules, state, [test], reader))
    .map((test) => whyFalse(wording, state, test, reader));
}

export function notFinal({ isFinal: _, ...reason }: Reason): Reason {
  return reason;
}

/** The reasons of several ways, of which any one would do: none is final unless every way is shut for good. */
export function eitherWay(ways: readonly (readonly Reason[])[]): Reason[] {
  if (ways.some((reasons) => reasons.length === 0)) return [];
  const isShut = ways.every((reasons) => reasons.some(({ isFinal }) => isFinal));
  return isShut ? ways.flat() : ways.flat().map(notFinal);
}
