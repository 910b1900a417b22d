import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reach } from '../../../src-shared/change/multimap';
import { parseAddress } from '../../../src-shared/data/address';
import { readGame } from '../../../src-shared/data/game';
import { translators } from '../../../src-shared/messages/language';
import { readsOf } from '../../../src-shared/narrative/graph/event';
import { storyIndex } from '../../../src-shared/narrative/graph/story-index';
import { findAction } from '../../../src-shared/play/actions';
import { storyErrors } from '../../../src-shared/play/playable';
import { cardsOf, playThrough } from '../../../src-shared/play/playthrough';
import { allHold } from '../../../src-shared/play/state';
import { Turn } from '../../../src-shared/play/turn';
import { whyNot } from '../../../src-shared/play/why-not';
import { runs } from '../../support/runs';
import { played, rulesOf } from '../play/games';
import { randomGame } from '../play/random-game';
import { randomGame93 } from '../play/random-game-93';
import { randomWalk } from '../play/random-walk';
import { plainPlay } from './plain-reader';

const numRuns = runs(40);
const forSeeds = (check) => fc.assert(fc.property(fc.noShrink(fc.noBias(fc.integer())), check), { numRuns });
const walkOf = (data, seed) => randomWalk(data, seed, 30, (actions) => played(data, actions));

it('plays a random map as a plain reading of its data does', { timeout: numRuns * 1500 }, () => {
  const verbs = new Set();
  forSeeds((seed) => {
    const data = randomGame93(seed, seed % 2 === 0);
    expect(storyErrors(data)).toEqual([]);
    fc.pre(data.world.start !== undefined);
    const walk = walkOf(data, seed);
    for (let length = 0; length <= walk.length; length++) {
      const { runaway, ...report } = played(data, walk.slice(0, length));
      expect(runaway ? { runaway: true } : report).toEqual(plainPlay(data, walk.slice(0, length)));
    }
    for (const action of walk) verbs.add(action.split(' ')[0]);
  });
  expect([...verbs].sort()).toEqual(['choose', 'enter', 'fight', 'game', 'roll', 'talk', 'use']);
});

describe.each([
  [92, randomGame],
  [93, randomGame93],
])('in schema %i, an event that a play reaches', { timeout: numRuns * 1500 }, (_, generate) => {
  it('is never one that "why not" had ruled out for good', () => {
    let finals = 0;
    forSeeds((seed) => {
      const data = generate(seed, false);
      const wording = { game: readGame(data), rules: rulesOf(data), t: translators.en };
      const { moments } = playThrough(wording.rules, walkOf(data, seed));
      const isRuledOut = (state, id) => whyNot(wording, state, id).some(({ isFinal }) => isFinal);
      for (const [position, { state, runaway }] of moments.entries()) {
        const later = new Set(moments.slice(position + 1).flatMap(({ beats }) => [...cardsOf(wording.rules, beats)]));
        expect([...later].filter((id) => isRuledOut(state, id))).toEqual([]);
        if (position === 0 && !runaway)
          finals += storyIndex(wording.game)
            .allEvents()
            .filter(({ id }) => isRuledOut(state, id)).length;
      }
    });
    expect(finals).toBeGreaterThan(numRuns);
  });

  it('is found by each of its keys, though the index works out only the conversations that name the key', () => {
    let checked = 0;
    forSeeds((seed) => {
      const index = storyIndex(readGame(generate(seed, false)));
      for (const event of index.allEvents()) {
        expect(index.event(event.id)).toBe(event);
        const lookups = [
          [index.readers, readsOf(event)],
          [index.mentions, event.mentions],
          [index.writers, event.changes.map(({ effect }) => effect.address)],
          [index.inRoom, event.rooms],
          [index.withCharacter, event.characters],
          [index.callers, event.calls ? [event.calls] : []],
        ];
        for (const [lookup, keys] of lookups) {
          expect(keys.filter((key) => !lookup.get(key).includes(event))).toEqual([]);
          checked += keys.length;
        }
      }
    });
    expect(checked).toBeGreaterThan(numRuns);
  });

  it('has a card whose needs hold then, and that lists, with its outcomes, what it goes on to write', () => {
    let checked = 0;
    forSeeds((seed) => {
      const data = generate(seed, false);
      const rules = rulesOf(data);
      const events = new Map(
        storyIndex(readGame(data))
          .allEvents()
          .map((event) => [event.id, event]),
      );
      let card = events.get('');
      const outcomes = [...events.values()].filter(({ kind }) => kind === 'outcome');
      const withOutcomes = (first) => [
        ...reach([first], ({ id }) => outcomes.filter(({ follows }) => follows.includes(id))),
      ];
      class Watched extends Turn {
        onEvent({ id, kind }) {
          if (kind === 'scene' || (kind === 'enter' && this.steps > 0)) return;
          card = events.get(id);
          if (['trigger', 'line', 'used'].includes(kind)) expect(card, id).toBeDefined();
          // A room is tested before the move, and the enemies of a wave before the first falls.
          const then = kind === 'enter' || kind === 'defeated' ? this.before : this.state;
          const needs = card?.own.map(({ test }) => test) ?? [];
          expect(allHold(rules, then, needs), id).toBe(true);
          checked += needs.length;
        }
        write(write) {
          if (write.origin === 'effect' || parseAddress(write.address ?? '')?.form === 'story_scenes.*.times_played')
            expect(withOutcomes(card).flatMap(({ changes }) => changes.map(({ effect }) => effect))).toContain(write);
          super.write(write);
        }
      }
      let state = rules.slots.map(({ start }) => start);
      for (const text of [undefined, ...walkOf(data, seed)]) {
        const turn = Object.assign(new Watched(rules, [...state]), { before: state });
        if (
          played(data, []).runaway ||
          new Turn(rules, [...state]).play(text && findAction(rules, state, text)).runaway
        )
          break;
        state = turn.play(text && findAction(rules, state, text)).state;
      }
    });
    expect(checked).toBeGreaterThan(numRuns);
  });
});
