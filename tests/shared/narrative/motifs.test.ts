import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { validate } from '../../../src-shared/checks/validate';
import { readGame } from '../../../src-shared/data/game';
import { fileName } from '../../../src-shared/data/markdown';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { briefOf, findStoryKey } from '../../../src-shared/narrative/brief';
import { storyOf } from '../../../src-shared/narrative/graph/story';
import { markSent, offersFor } from '../../../src-shared/narrative/motifs/sent';
import { translate } from '../../../src-shared/narrative/motifs/translate';
import { MOTIF_KINDS } from '../../../src-shared/narrative/plan';
import { changeIdea } from '../../../src-shared/narrative/writing/edits';
import { lastMoment, logOf, playThrough } from '../../../src-shared/play/playthrough';
import { valuesOf } from '../../../src-shared/play/state';
import { prove } from '../../../src-shared/prover/prove';
import { runs } from '../../support/runs';
import { bob, lighthouse, rulesOf } from '../play/games';
import { EXAMPLES, t, writing } from './author';

const request = (author, more = {}) => ({
  game: author.game,
  plan: author.plan,
  story: 'tale',
  languages: ['en'],
  purpose: 'send',
  ...more,
});
const send = (author, more) => translate(request(author, more));
const errors = (data) => validate(data, EMPTY_CONTEXT).filter(({ level }) => level === 'error');
const verdict = (data, quest = 'a_tale') =>
  prove(rulesOf(data), { quests: [quest], events: false, seconds: 20, now: Date.now });

function play(data, actions) {
  const run = playThrough(rulesOf(data), actions);
  expect(run.refused).toBeUndefined();
  return { log: logOf(run), value: (address) => valuesOf(run.rules, lastMoment(run).state).get(address) ?? 0 };
}

const opening = (data) =>
  writing(data).idea('Hello', {
    kind: 'first_meeting',
    who: ['Mina'],
    where: ['restaurant'],
    changes: ['The bell rings'],
    script: 'Mina: Hello.',
  });

describe.each([
  ['Bob', bob],
  ['an empty game', () => ({})],
])('in %s', (_, data) => {
  test.each(MOTIF_KINDS)('%s becomes valid records, a quest that can be finished, and a board', (kind) => {
    const author = opening(data())
      .idea('Middle', { kind, after: ['Hello'], ...EXAMPLES[kind] })
      .idea('End', { kind: 'reward', after: ['Middle'], rewards: ['9 coins'] });
    const translation = send(author);
    const after = translation.applied();
    expect([...translation.leftOut]).toEqual([]);
    expect(errors(after)).toEqual([]);
    expect(verdict(after).quests.get('a_tale')).toMatchObject({ completable: 'yes', dead_end: 'no' });

    author.data = markSent(author.data, translation.sending, {});
    const cards = storyOf(readGame(after), { collection: 'quests', id: 'a_tale' }).cards.map(({ id }) => id);
    for (const events of offersFor(readGame(after), author.plan, 'tale').values()) {
      const offers = events.map(({ id }) => id);
      expect(offers).not.toEqual([]);
      expect(cards).toEqual(expect.arrayContaining(offers));
    }
    expect(send(author, { game: readGame(after) }).records).toEqual([]);
  });
});

test('any chain of motifs gives valid records and a quest that can be finished', () => {
  const kinds = fc
    .shuffledSubarray([...MOTIF_KINDS], { minLength: 2, maxLength: 6 })
    .filter((list) => !(list.includes('repeatable') && list.includes('either')));
  fc.assert(
    fc.property(kinds, (chain) => {
      const author = opening({});
      for (const [i, kind] of chain.entries())
        author.idea(kind, { kind, after: [chain[i - 1] ?? 'Hello'], ...EXAMPLES[kind] });
      const after = send(author).applied();
      expect(errors(after)).toEqual([]);
      expect(verdict(after).quests.get('a_tale').completable).toBe('yes');
    }),
    { numRuns: runs(10, { quick: 4 }) },
  );
});

test('new lines are neither masked nor take the turn of the game’s own', () => {
  const author = writing(lighthouse())
    .idea('Gift', { kind: 'progress_line', who: ['Maëlle'], where: ['The jetty'], rewards: ['3 coins'] })
    .idea('Chat', { kind: 'progress_line', who: ['Maëlle'], where: ['The jetty'], after: ['Gift'] })
    .idea('End', { kind: 'room_moment', where: ['The beach'], after: ['Gift'], outcome: 'succeeds' });
  const { log, value } = play(send(author).applied(), ['enter jetty', ...Array(4).fill('talk maelle')]);
  expect(log.filter((event) => event.startsWith('scene:'))).toEqual([
    'scene:bell',
    'scene:maelle_asks',
    'scene:gift',
    'scene:chat',
    'scene:chat',
  ]);
  expect(value('player.coins')).toBe(3);
});

test('a repeatable moment fires each time that it is armed', () => {
  const data = { facts: { bell: { name: 'Bell', set_by_game: true } } };
  const after = send(
    writing(data).idea('Ring', { kind: 'repeatable', when: ['Bell'], rewards: ['5 coins'] }),
  ).applied();
  expect(play(after, ['game fact.bell 1', 'game fact.bell 1', 'game fact.bell 1']).value('player.coins')).toBe(15);
});

test.each(['triggers', 'lines', 'counter'])('an OR as %s happens by either way, and once', (or_as) => {
  const data = { facts: { a: { set_by_game: true }, b: { set_by_game: true } } };
  const after = send(
    writing(data).idea('Or', { kind: 'either', or_as, when: ['a', 'b'], who: ['Mina'], rewards: ['5 coins'] }),
  ).applied();
  for (const facts of [['a'], ['b'], ['a', 'b']]) {
    const talk = or_as === 'lines' ? ['seat mina', 'talk mina'] : [];
    expect(play(after, [...facts.map((fact) => `game fact.${fact} 1`), ...talk]).value('player.coins')).toBe(5);
  }
  expect(play(after, []).value('player.coins')).toBe(0);
});

test('anger lasts for one run, and the rest for good', () => {
  const after = send(
    writing(bob()).idea('Fight', { kind: 'turns_hostile', who: ['Mina'], where: ['The pantry'], rewards: ['5 coins'] }),
  ).applied();
  const provoke = ['enter pantry', 'fight', 'talk mina'];
  expect(play(after, [...provoke, 'leave']).value('fact.mina_is_hostile')).toBe(0);
  const { value } = play(after, [...provoke, 'leave', ...provoke, 'fight', 'leave']);
  expect([value('player.coins'), value('fact.fight_done')]).toEqual([5, 1]);
});

test.each([
  'trigger:bob_arrives',
  'line:bob:1',
  'served:bob_guest',
  'seated:bob_guest',
  'enter:bob_hideout',
  'wave:bob_hideout:0',
  'cleared:bob_hideout',
  'set_aside:bob_hungry_horse',
  'defeated:el_tuna',
])('an idea after %s waits for it, and Bob’s quest still holds', (event) => {
  const after = send(
    writing(bob()).idea('Tip', { kind: 'reward', rewards: ['5 coins'], after: [event], outcome: 'succeeds' }),
  ).applied();
  expect(errors(after)).toEqual([]);
  const { completable, witness } = verdict(after).quests.get('a_tale');
  expect(completable).toBe('yes');
  expect(
    playThrough(rulesOf(after), witness).moments.flatMap(({ beats }) => beats.map((beat) => beat.event?.id)),
  ).toContain(event);
  expect(verdict(after, 'bob_hungry_horse').quests.get('bob_hungry_horse')).toMatchObject({
    completable: 'yes',
    dead_end: 'no',
  });
});

test('texts go under the story’s language, and a counter is never written', () => {
  const author = writing(bob());
  const counter = {
    text: 'Bob',
    ref: { collection: 'characters', id: 'bob' },
    rule: { form: 'characters.*.times_talked', op: 'add', value: 1 },
  };
  author.idea('Prix', {
    kind: 'reward',
    rewards: ['5 coins'],
    changes: [counter],
    script: 'Bob : Voilà : tenez.',
    journal: 'Fini.',
  });
  author.data = { ...author.data, stories: { tale: { title: 'Un conte', language: 'fr' } } };
  const translation = send(author, { languages: ['en', 'fr'] });
  const after = translation.applied();
  expect(after.story_scenes.prix).toEqual({
    name: { fr: 'Prix' },
    steps: [{ type: 'line', speaker: 'bob', text: { fr: 'Voilà : tenez.' } }],
  });
  expect(after.quests.un_conte.stages).toEqual([{ text: { fr: 'Fini.' } }]);
  expect(errors(after)).toEqual([]);
  expect(translation.remarks.map(({ kind }) => kind)).toContain('engine');
});

test('an idea that is not whole stays behind with what follows it, and both can be sent later', () => {
  const author = opening({})
    .idea('Vague', { after: ['Hello'] })
    .idea('Who?', { kind: 'first_meeting' })
    .idea('End', { kind: 'reward', rewards: ['5 coins'], after: ['Vague'], outcome: 'succeeds' });
  const first = send(author);
  expect([...first.leftOut].map(([key, { en }]) => `${key} ${en}`)).toEqual([
    'Vague It has no motif yet.',
    'End It comes after “Vague”, which has to be ready first.',
    'Who? Its motif still needs: who.',
  ]);
  author.data = changeIdea(markSent(author.data, first.sending, {}), 'Vague', {
    motif: { kind: 'progress_line' },
    who: [{ text: 'Mina' }],
  });
  const after = send(author, { game: readGame(first.applied()) }).applied();
  expect(Object.keys(after.characters)).toEqual(['mina']);
  expect(play(after, ['seat mina', 'talk mina']).value('player.coins')).toBe(0);
  expect(play(after, ['seat mina', 'talk mina', 'talk mina']).value('quests.a_tale.state')).toBe(2);
});

describe('the brief', () => {
  test('holds every record, so that the quest can be built from it alone', () => {
    const author = opening(bob()).idea('A plain idea', {
      after: ['Hello'],
      where: ['The pantry'],
      rewards: ['Golden spoon'],
      notes: 'Which spoon? %%',
      text: 'She sings !!',
    });
    const brief = briefOf(request(author), t);
    const built = bob();
    for (const [, collection, id, json] of brief.matchAll(
      /^### (?:Create|Change) `(\w+)\.(\w+)`.*?```json\n(.*?)\n```/gms,
    )) {
      built[collection][id] = { ...built[collection][id], ...JSON.parse(json) };
    }
    expect(errors(built)).toEqual([]);
    expect(verdict(built).quests.get('a_tale').completable).toBe('yes');
    expect(brief).toContain('`key_items.golden_spoon.owned add 1`');
    expect(brief).toMatch(/## Open questions\n\n.*Which spoon\? %%/);
    expect(brief).toMatch(/## Texts to write\n\n.*She sings !!/);
    expect(briefOf(request(author), t, 'Hello')).not.toContain('golden_spoon');
  });

  test('keeps users’ text as text', () => {
    const nasty = '<img src=x> [a](b) *b*\n# Title\n```\n1. one';
    const brief = briefOf(
      request(writing({}).idea('x', { title: nasty, text: nasty, notes: nasty, script: nasty, who: [nasty] })),
      t,
    );
    const prose = brief.replace(/^(`{3,})json\n.*?\n\1$/gms, '');
    expect(prose).not.toMatch(/(?<!\\)<img|(?<!\\)\[a|^(> )?(# Title|```|1\. one)/m);
    expect(prose).toContain('\\<img src=x\\> \\[a\\](b) \\*b\\*');
  });

  test('has a safe file name, and is found by title', () => {
    expect(['Act 1: Été/hiver?', '../..', 'CON', '物語'].map((title) => fileName(title, 'brief.md'))).toEqual([
      'act-1-ete-hiver-brief.md',
      'story-brief.md',
      'con-brief.md',
      '物語-brief.md',
    ]);
    const { game, plan } = writing({});
    expect(findStoryKey(game, plan, 'a TALE', t)).toBe('tale');
    expect(() => findStoryKey(game, plan, 'other', t)).toThrow(/It has “A tale”/);
  });
});
