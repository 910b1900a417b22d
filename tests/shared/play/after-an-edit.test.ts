import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { storyErrors } from '../../../src-shared/play/playable';
import { isDecided } from '../../../src-shared/prover/verdict';
import { isLongRun, runs } from '../../support/runs';
import { untilTallied } from '../../support/until-tallied';
import { checkVerdict } from './check-verdict';
import { countedProof, is, rulesOf, set, step } from './games';
import { plainSearch } from './plain-search';
import { randomEdit, withFinale } from './random-edit';
import { randomGame } from './random-game';
import { randomGame93 } from './random-game-93';
import { randomGame94 } from './random-game-94';
import { SHAPES } from './shapes';

const GAMES = runs(15);
const EDITS = 8;

/** With no method, the prover gives only what it can take over. */
const kept = (data, earlier) => countedProof(data, { earlier, methods: [] });
const provedAgain = (data, earlier) =>
  [...kept(data, earlier).quests].filter(([, quest]) => !isDecided(quest)).map(([id]) => id);

describe('after an edit', () => {
  it.each(['dungeon', 'map'])('in a %s, only the quests that it can affect are proved again', (world) => {
    const { data } = SHAPES.finale(6, world);
    const earlier = countedProof(data, { methods: ['planning', 'projection'] });
    data.story_scenes.q1_thanks.steps.unshift(
      { type: 'line', text: 'A new line.' },
      { type: 'command', name: 'shake' },
    );
    data.story_scenes.q2_thanks.steps[1].options[0].text = 'Take it';
    expect(provedAgain(structuredClone(data), earlier)).toEqual([]);

    data.story_scenes.q3_thanks.steps[1].options.push({ steps: [step(set('key_items.q3.owned', 0))] });
    expect(provedAgain(structuredClone(data), earlier)).toEqual(['q3', 'finale']);
    const { quests } = countedProof(structuredClone(data), { earlier, methods: ['planning', 'projection'] });
    expect([...quests.keys()].filter((id) => quests.get(id).dead_end !== 'no')).toEqual(['q3', 'finale']);
  });

  it('keeps the quests of one innkeeper when those of another change', () => {
    const { data } = SHAPES.innkeeper(9, 'map', 1);
    const { dialogues } = data.characters.innkeeper;
    data.characters.smith = { dialogues: dialogues.splice(6) };
    data.room_elements.smith = { character: 'smith' };
    data.rooms.square.elements.push('smith');
    const earlier = countedProof(data, { methods: ['symbolic'] });
    expect(earlier.quests.get('q1').dead_end).toBe('yes');
    data.characters.smith.dialogues[0].conditions.push(is('key_items.q5.owned', 0));
    expect(provedAgain(structuredClone(data), earlier)).toEqual(['q3', 'q4', 'q5', 'q6', 'q7', 'q8']);
  });

  it('proves every quest again when a scene elsewhere can hold the player', () => {
    const { data } = SHAPES.mainLine(3, 'map');
    const earlier = countedProof(data, { methods: ['planning', 'projection'] });
    data.room_elements.bore = { scene: 'rant' };
    data.rooms.wood.elements = ['bore'];
    data.story_scenes.rant = {
      steps: [
        { type: 'label', name: 'top' },
        { type: 'choice', options: [{ goto: 'top' }] },
      ],
    };
    expect(provedAgain(structuredClone(data), earlier)).toEqual(['q0', 'q1', 'q2']);
  });

  it.each([
    ['schema 92', randomGame],
    ['schema 93', randomGame93],
    ['schema 94', randomGame94],
    ['a finale', (seed) => withFinale(randomGame93(seed))],
  ])(
    'all that is kept of a random game of %s agrees with a plain search',
    { timeout: GAMES * 8000 },
    async (_, generate) => {
      const [tally, counts] = [new Map(), { kept: 0, dropped: 0 }];
      await untilTallied(
        fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => {
          const data = generate(seed, false);
          const quests = Object.keys(data.quests);
          fc.pre(data.schema_version !== 94 || storyErrors(data).length === 0);
          fc.pre(plainSearch(rulesOf(data), quests, { limit: 600 }) !== undefined);
          const earlier = countedProof(data, { methods: [seed % 3 === 0 ? 'symbolic' : 'projection'], seconds: 2 });
          for (let count = 1; count <= EDITS && earlier.lemmas.size > 0; count++) {
            const edited = randomEdit(data, generate(seed + count, false), seed + count);
            if (storyErrors(edited).length > storyErrors(data).length) continue;
            const verdict = kept(edited, earlier);
            counts.kept += verdict.lemmas.size;
            counts.dropped += earlier.lemmas.size - verdict.lemmas.size;
            const plain = verdict.lemmas.size > 0 && plainSearch(rulesOf(edited), quests, { limit: 1500, horizon: 9 });
            if (plain) checkVerdict(rulesOf(edited), plain, verdict, { tally });
          }
        }),
        // Fewer games of schema 94 leave a lemma to keep.
        Math.ceil(GAMES / (generate === randomGame94 ? 2 : 6)),
        () => {
          if (isLongRun) console.log(counts, tally);
          expect(Math.min(counts.kept, counts.dropped, tally.get('dead_end no') ?? 0)).toBeGreaterThan(10);
        },
      );
    },
  );
});
