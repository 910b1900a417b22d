import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { setAt } from '../../../src-shared/change/path';
import { readGame } from '../../../src-shared/data/game';
import { differencesToShow } from '../../../src-shared/data/review';
import { scriptNodes } from '../../../src-shared/data/steps';
import { moveEnding, outcomesOf, setOutcome } from '../../../src-shared/narrative/motifs/outcomes';
import { markSent, sendStates } from '../../../src-shared/narrative/motifs/sent';
import { withNamesTied, withSentNames } from '../../../src-shared/narrative/motifs/sent-names';
import { translate } from '../../../src-shared/narrative/motifs/translate';
import { planForReviewers } from '../../../src-shared/narrative/plan';
import { readPlan } from '../../../src-shared/narrative/read-plan';
import { link, remove } from '../../../src-shared/narrative/writing/edits';
import { inventionsOf } from '../../../src-shared/narrative/writing/invented';
import { storyChanges } from '../../../src-shared/play/story-changes';
import { planInLanguage, withSourceLanguage } from '../../../src-shared/strings/languages';
import { t } from './author';
import { line, studio, tale } from './studio';

const yard = () => ({ schema_version: 93, world: { start: 'yard' }, rooms: { yard: { name: 'The yard' } } });
const outcomes = (author) => Object.fromEntries(outcomesOf(author.plan, 'tale'));
const links = (author) => [...author.plan.links.values()].map(({ from, to }) => `${from}>${to}`).sort();
const endingScenes = ({ story_scenes }) =>
  Object.keys(story_scenes).filter((id) =>
    scriptNodes(story_scenes[id].steps, []).some(
      ({ value }) => value.address === 'quests.a_tale.state' && value.value === 2,
    ),
  );
const USUAL = { Hello: 'starts', End: 'succeeds' };

describe('the ending', () => {
  test.each([
    ['before', (author) => author],
    ['after', (author) => author.send().publish()],
  ])('stays on its idea when a side idea is added %s the first sending', (_, start) => {
    const author = start(tale(yard())).idea('Reminder', line('Well?', { after: ['Hello'], who: ['Tom'] }));
    author.insert('Middle', 'Hello', 'End', line('Go on.'));
    expect(outcomes(author)).toEqual(USUAL);
    expect(author.board().cards.get('End').outcome).toBe('succeeds');
    expect(endingScenes(author.send().draft)).toEqual(['end']);
    expect(new Set(Object.values(author.states()))).not.toContain('changed');
  });

  test('once sent, moves only when it is moved', () => {
    const author = tale(yard()).send();
    author.idea('Later', line('Bye.', { after: ['End'] }));
    expect(
      author
        .preview()
        .remarks.map(({ words }) => words.en)
        .join(),
    ).toContain('comes after the ending');
    expect(endingScenes(author.send().draft)).toEqual(['end']);
    author.data = moveEnding(author.data, 'Later');
    expect(endingScenes(author.send().draft)).toEqual(['later']);
    expect(endingScenes(author.edit(remove, ['Later']).send().draft)).toEqual([]);
  });

  test('stays when a step before it is deleted, or an older idea is linked in, before the first sending', () => {
    const author = studio(yard())
      .idea('Hello')
      .idea('Note')
      .idea('Middle', { after: ['Hello'] });
    author.idea('Reminder', { after: ['Hello'] }).idea('End', { after: ['Middle'] });
    const { data } = author;
    expect(outcomes(author.edit(remove, ['Middle']))).toEqual(USUAL);
    author.data = data;
    expect(outcomes(author.edit(link, 'Hello', 'Note'))).toEqual(USUAL);
  });

  test('is not assumed again once it is taken off', () => {
    const author = tale();
    author.data = setOutcome(author.data, 'End', undefined);
    expect(outcomes(author)).toEqual({ Hello: 'starts' });
  });
});

describe('what release 0.1 sent', () => {
  const OLD = JSON.parse(readFileSync(new URL('./sent-by-0.1.json', import.meta.url), 'utf8'));
  const opened = ({ master, draft, plan }) => Object.assign(studio(master), { draft, data: plan });
  const pity = ({ story_scenes }) =>
    scriptNodes(story_scenes.mina_a_choice.steps, ['story_scenes', 'mina_a_choice', 'steps']).find(
      ({ value }) => value.text === 'A pity.',
    );

  test.each(Object.keys(OLD))('keeps its ending, in %s', (name) => {
    const author = opened(OLD[name]).idea('Later', line('Bye.', { after: ['End'] }));
    expect(outcomes(author)).toEqual({ Hello: 'starts', Refuse: 'fails', Bell: 'succeeds' });
    expect(outcomes(author.send())).toEqual({ Hello: 'starts', Refuse: 'fails', Bell: 'succeeds' });
    expect(endingScenes(author.draft)).toEqual(endingScenes(OLD[name].draft));
  });

  test('asks about an edited option when nothing says which idea it is', () => {
    const author = opened(OLD['a map']);
    author.set([...pity(author.draft).path, 'mood'], 'sad');
    author.change('End', { script: 'Other words.' }).change('Refuse', { title: 'No', script: 'Never.' });
    const [key] = Object.keys(author.data.sendings);
    author.data = setAt(author.data, ['sendings', key, 'roles', 'End entry'], undefined);
    expect(author.preview().conflicts).not.toEqual([]);
    expect(JSON.stringify(author.preview().applied())).toContain('"mood":"sad"');
  });

  test.each(Object.keys(OLD))('keeps each option when two ideas swap titles, in %s', (name) => {
    const author = opened(OLD[name]);
    author.set([...pity(author.draft).path, 'mood'], 'sad');
    author.change('End', { title: 'Refuse' }).change('Refuse', { title: 'End' });
    expect(author.preview().conflicts).toEqual([]);
    expect(pity(author.send().draft).value.mood).toBe('sad');
  });
});

describe('deleting an idea', () => {
  test('joins its neighbours, through several at once', () => {
    const author = tale().insert('A', 'Hello', 'End', line('A.')).insert('B', 'A', 'End', line('B.'));
    expect(links(author)).toEqual(['A>B', 'B>End', 'Hello>A']);
    expect(links(author.edit(remove, ['A', 'B']))).toEqual(['Hello>End']);
  });

  test('opens no shortcut past another way', () => {
    const author = tale()
      .insert('A', 'Hello', 'End', line('A.'))
      .idea('B', { after: ['Hello'] });
    author.edit(link, 'B', 'End').change('End', { after_any: true });
    expect(links(author.edit(remove, ['A']))).toEqual(['B>End', 'Hello>B']);
  });
});

test('the trigger of a way follows its link, whatever its conditions become', () => {
  const moment = (more) => ({ kind: 'reward', rewards: ['1 coin'], ...more });
  const author = studio({}).idea('A', moment()).idea('B', moment());
  author.idea('Both', moment({ after: ['A', 'B'], after_any: true })).send();
  author.set(['story_triggers', 'both_1', 'note'], 'by A').set(['story_triggers', 'both_2', 'note'], 'by B');
  author.insert('C', 'A', 'Both', moment()).insert('D', 'B', 'Both', moment());
  expect(author.preview().conflicts).toEqual([]);
  const noted = Object.values(author.send().draft.story_triggers).filter(({ note }) => note);
  expect(noted.map(({ note, conditions }) => [note, conditions[0].address]).sort()).toEqual([
    ['by A', 'story_triggers.c.times_fired'],
    ['by B', 'story_triggers.d.times_fired'],
  ]);
});

test('the player can hold all that the story gives of an invented item', () => {
  const author = studio(yard()).idea('A', line('A.', { rewards: ['2 Herbs'] }));
  author.idea('B', line('B.', { after: ['A'], rewards: ['3 Herbs'] }));
  expect(author.send().draft.key_items.herbs.max).toBe(5);
});

test('a branch with a condition adds an option, and no second line', () => {
  const author = tale(yard()).idea('Bribe', line('Deal.', { after: ['Hello'], when: ['5 coins'], journal: 'Paid.' }));
  const { characters, story_scenes } = author.send().draft;
  expect(characters.mina.dialogues.filter(({ scene }) => scene === 'mina_a_choice')).toHaveLength(1);
  expect(story_scenes.mina_a_choice.steps[0].options.map(({ conditions }) => conditions?.length)).toEqual([
    undefined,
    1,
  ]);
});

test('an invented record that gets another name is not to create, nor changed', () => {
  const author = tale(yard()).send().set(['characters', 'mina', 'name'], 'Mira').publish();
  const game = readGame(author.master);
  const shown = withSentNames(game)(author.plan);
  expect(inventionsOf(game, shown, 'tale')).toEqual([]);
  expect(inventionsOf(game, readPlan(planForReviewers(withNamesTied(game, author.plan))), 'tale')).toEqual([]);
  expect([...sendStates(game, game, shown, 'tale').ideas.values()]).toEqual(['published', 'published']);
});

test('a revision is told in sentences', () => {
  const version = (data, talks) => ({ game: readGame(data), witness: () => Array(talks).fill('talk mina') });
  const author = tale(yard()).insert('Middle', 'Hello', 'End', line('Go on.')).send();
  const long = version(author.draft, 3);
  expect(storyChanges(long, long, t)).toEqual([]);
  author.data = moveEnding(author.data, 'Middle');
  expect(storyChanges(long, version(author.send().draft, 2), t)).toEqual([
    'An ending moved: “A tale” now succeeds at “Middle”, and no longer at “End”.',
    'No longer needed: “A tale” can succeed without “End”.',
    'The shortest way found through “A tale” is now 2 actions. It was 3.',
  ]);
});

test('one changed condition is one difference', () => {
  const path = ['story_triggers', 'bell', 'conditions', 0];
  const before = { story_triggers: { bell: { conditions: [{ address: 'fact.a', op: '==', value: true }] } } };
  const after = setAt(before, path, { address: 'story_scenes.b.times_played', op: '>=', value: 1 });
  expect(differencesToShow(before, after).map((one) => [one.kind, one.path])).toEqual([['changed', path]]);
});

test('a story follows a corrected source language, and is sent again with no question', () => {
  const author = tale(yard());
  const send = (languages) => {
    const sent = translate({
      game: readGame(author.draft),
      plan: author.plan,
      story: 'tale',
      languages,
      purpose: 'send',
    });
    expect(sent.conflicts).toEqual([]);
    Object.assign(author, { draft: sent.applied(), data: markSent(author.data, sent.sending, author.master) });
  };
  send(['en', 'de']);
  author.set(['story_scenes', 'hello', 'steps', 0, 'text', 'de'], 'Hallo.');
  const context = { data: author.draft, schemas: {}, languages: ['en', 'de'] };
  author.draft = withSourceLanguage(context, 'fr').data;
  author.data = planInLanguage(author.data, context, 'fr');
  author.change('End', { script: 'Merci.' });
  send(['fr', 'de']);
  expect(author.draft.story_scenes.end.steps[0].text).toEqual({ fr: 'Merci.' });
  expect(author.draft.story_scenes.hello.steps[0].text).toEqual({ fr: 'Hello.', de: 'Hallo.' });
});
