import { cpSync, existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { Project } from '../../../src-main/project/project';
import { setAt, updateAt } from '../../../src-shared/change/path';
import { readGame } from '../../../src-shared/data/game';
import { NO_SCHEMAS } from '../../../src-shared/data/project-context';
import { withCreationLogged } from '../../../src-shared/data/reused-ids';
import { adoptRename, dropRename, likelyRename, reviewOf } from '../../../src-shared/data/review-renames';
import { renameRecord } from '../../../src-shared/data/uses';
import { readPlan } from '../../../src-shared/narrative/read-plan';
import { annotate } from '../../../src-shared/narrative/writing/edits';
import {
  detachedPlace,
  marksFor,
  otherNameOf,
  routeOfComment,
} from '../../../src-shared/narrative/writing/follow-comments';
import { mismatchesOf } from '../../../src-shared/narrative/writing/reconcile';
import { hrefOf, parseHref } from '../../../src-shared/project/href';
import { gameWith } from '../../godot/probe';
import { BOB, writing } from '../../shared/narrative/author';
import { bob } from '../../shared/play/games';
import {
  copyFixture,
  DRAFT,
  hatchery,
  MASTER,
  PLAN,
  projectWith,
  readJson,
  tempFolder,
  write,
} from '../../support/project';

const rename = (game, collection, id, to) => renameRecord(game, NO_SCHEMAS, { collection, id }, to);
const is = (address) => ({ address, op: '==', value: true });
const GAME = {
  schema_version: 92,
  facts: { met: { name: 'Met' }, paid: { name: 'Paid' } },
  story_triggers: { t: { conditions: [is('fact.met')] } },
};
const kinds = ({ list }) => list.map(({ kind, path }) => `${kind} ${path.join('.')}`);

test('a rename is one difference, which can be dropped apart from a new name', () => {
  const draft = setAt(rename(GAME, 'facts', 'met', 'known'), ['facts', 'known', 'name'], 'Known');
  const review = reviewOf(GAME, draft, NO_SCHEMAS);
  expect(kinds(review)).toEqual(['renamed facts.known', 'changed facts.known.name']);
  expect(kinds(reviewOf(GAME, dropRename(draft, NO_SCHEMAS, review.list[0]), NO_SCHEMAS))).toEqual([
    'changed facts.met.name',
  ]);
});

test('a rename made in a text editor is only asked about, and is one once the author says so', () => {
  const draft = { ...GAME, facts: { known: GAME.facts.met, paid: GAME.facts.paid, other: { name: 'Other' } } };
  const review = reviewOf(GAME, draft, NO_SCHEMAS);
  expect(kinds(review)).toEqual(['removed facts.met', 'added facts.known', 'added facts.other']);
  const adopted = adoptRename(draft, NO_SCHEMAS, likelyRename(review, draft, review.list[0]));
  expect(kinds(reviewOf(GAME, adopted, NO_SCHEMAS))).toEqual(['renamed facts.known', 'added facts.other']);
});

test.each(['facts:met', 'facts:known', 'story_triggers:t'])(
  'a rename with a new name, whose old id is used again, is published whole by %s and stays whole in the draft',
  async (unit) => {
    const folder = projectWith(GAME);
    const draft = draftOf(Project.open(folder));
    await draft.update((game) => {
      const renamed = rename(rename(game, 'facts', 'paid', 'settled'), 'facts', 'met', 'known');
      return setAt(setAt(renamed, ['facts', 'known', 'name'], 'Known'), ['facts', 'met'], { name: 'Other' });
    });
    await draft.publish(undefined, [unit]);
    expect(readJson(folder, MASTER)).toEqual({
      schema_version: 92,
      facts: { known: { name: 'Known' }, met: { name: 'Other' }, paid: { name: 'Paid' } },
      story_triggers: { t: { conditions: [is('fact.known')] } },
      $renames: [{ id: expect.any(String), collection: 'facts', from: 'met', to: 'known' }],
    });
    await draft.publish();
    expect(readJson(folder, MASTER).$renames.map(({ to }) => to)).toEqual(['known', 'settled']);
  },
);

test('notes and comments stay on their card through renames and a new order of dialogues', async () => {
  const game = bob();
  const at = '#/workshop/characters/bob?card=line%3Abob%3A1';
  const fromSite = { at, about: '', text: 'Late', ...marksFor(parseHref(at), readGame(game)) };
  const author = writing(game, BOB)
    .edit(annotate, 'line:bob:1', { note: 'Mine' })
    .idea('a', { who: ['Bob'] });
  const comments = {
    old: { at, about: '', text: 'Early' },
    field: { at: '#/data/characters/bob?field=dialogues.1.scene', about: '', text: '' },
  };
  const folder = projectWith(game);
  write(folder, PLAN, { ...author.data, comments });
  const draft = draftOf(Project.open(folder));
  const { scene } = game.characters.bob.dialogues[1];
  for (const edit of [
    (data) =>
      updateAt(rename(data, 'story_scenes', scene, 'chat'), ['characters', 'bob', 'dialogues'], ([a, b, ...rest]) => [
        b,
        a,
        ...rest,
      ]),
    (data) => setAt(rename(data, 'characters', 'bob', 'robert'), ['characters', 'bob'], { name: 'Another Bob' }),
  ]) {
    await draft.update(edit);
    expect(await draft.publish()).toMatchObject({ published: true, notice: undefined });
  }
  const published = readGame(draft.read().value);
  const stored = readJson(folder, PLAN);
  const plan = readPlan(stored);
  expect(mismatchesOf(published, plan, 'en')).toEqual([]);
  expect([...plan.events.values()]).toMatchObject([{ note: 'Mine', ref: { id: 'robert', index: 0 } }]);
  expect(plan.ideas.get('a').who).toMatchObject([{ ref: { id: 'robert' } }]);
  const card = '#/workshop/characters/robert?card=line%3Arobert%3A0';
  expect(
    [stored.comments.old, fromSite, stored.comments.field].map((comment) => hrefOf(routeOfComment(comment, published))),
  ).toEqual([card, card, '#/data/characters/robert?field=dialogues.0.scene']);
  // A plan from another branch has not followed: it is asked, and never given the new owner of the id.
  const late = mismatchesOf(published, author.plan, 'en');
  expect(late.map(({ matches }) => matches[0].ref.id)).toEqual(['robert', 'robert']);
});

test('where two tables share their ids, a rename follows the recipes and tells the other values', () => {
  const folder = copyFixture('shared-ids');
  hatchery('adopt', folder);
  expect(hatchery('rename', folder, 'goods:log', 'wood', '--json').json).toEqual({
    changed: 3,
    others: [{ at: 'notes.log' }],
  });
  expect(hatchery('rename', folder, 'goods:nail', 'tack', '--also', 'notes.nail', '--json').json).toEqual({
    changed: 3,
  });
  expect(hatchery('publish', folder, '--only', 'goods:tack', 'goods:wood').status).toBe(0);
  const needs = readJson(folder, 'goods.json').flatMap(({ craft = [] }) => craft.flatMap((recipe) => recipe.needs));
  expect(needs.map(({ id }) => id)).toEqual(['wood', 'tack', 'wood', 'rope']);
  expect(Object.keys(readJson(folder, 'notes.json'))).toEqual(['log', 'tack', 'rope']);
});

test('the command line points out a rename made in a text editor, and records it when told', () => {
  const folder = projectWith(GAME);
  write(folder, DRAFT, { ...GAME, facts: { known: GAME.facts.met, paid: GAME.facts.paid } });
  expect(hatchery('status', folder).stdout).toContain('run "rename <dir> facts:met known"');
  expect(hatchery('rename', folder, 'facts:met', 'paid').status).toBe(1);
  expect(hatchery('rename', folder, 'facts:met', 'known', '--json').json).toEqual({ changed: 2 });
  expect(hatchery('publish', folder)).toMatchObject({ status: 0, stderr: '' });
  expect(readJson(folder, MASTER).$renames).toMatchObject([{ collection: 'facts', from: 'met', to: 'known' }]);
});

test('a deleted id is taken over by another record, but not by the same one brought back', async () => {
  const takeovers = async (...edits) => {
    const folder = await gameWith(GAME);
    const draft = draftOf(Project.open(folder));
    for (const edit of edits) {
      await draft.update(edit);
      await draft.publish();
    }
    return (readJson(folder, MASTER).$renames ?? []).flatMap(({ to }) => to ?? []);
  };
  const paid = (record) => (game) => setAt(game, ['facts', 'paid'], record);
  const created = (record) => (game) =>
    withCreationLogged(GAME, paid(record)(game), { collection: 'facts', id: 'paid' });
  expect(await takeovers(paid(undefined), paid({ name: 'Other' }))).toEqual(['paid']);
  expect(await takeovers(created({ name: 'Other' }))).toEqual(['paid']);
  expect(await takeovers(paid(undefined), paid(GAME.facts.paid))).toEqual([]);
  expect(await takeovers(created(GAME.facts.paid))).toEqual([]);
  expect(await takeovers(paid({ name: 'Reworded' }), paid(undefined), () => GAME)).toEqual([]);
});

test('each return to an old state records one rename, however many came and went', async () => {
  const folder = projectWith(GAME);
  const draft = draftOf(Project.open(folder));
  for (const id of ['known', 'seen', 'found']) {
    for (const edit of [(game) => rename(game, 'facts', 'met', id), () => GAME]) {
      await draft.update(edit);
      await draft.publish();
    }
  }
  expect(readJson(folder, MASTER).$renames.map(({ to }) => to)).toEqual([
    'known',
    'met',
    'seen',
    'met',
    'found',
    'met',
  ]);
});

test('a record that a command makes under a deleted one’s id is another, unless it is the same to the letter', () => {
  const master = { ...GAME, story_scenes: { bye: { steps: [{ type: 'line', text: 'Bye.' }] } } };
  const logged = (...command) => {
    const folder = projectWith(master);
    write(folder, DRAFT, { ...master, facts: { met: GAME.facts.met }, story_scenes: {} });
    const named = command.map((word) =>
      word === 'DIR'
        ? folder
        : word.includes('\n')
          ? write(folder, command[0] === 'script' ? 'a.yarn' : 'a.csv', word)
          : word,
    );
    expect(hatchery(...named).status).toBe(0);
    return (readJson(folder, DRAFT).$renames ?? []).map(({ from }) => from);
  };
  expect(logged('set', 'DIR', 'facts.paid', '{"name": "Other"}')).toEqual(['paid (new)']);
  expect(logged('set', 'DIR', 'facts.paid', '{"name": "Paid"}')).toEqual([]);
  expect(logged('import', 'DIR', 'facts', 'id,name\nmet,Known\npaid,Other\n')).toEqual(['paid (new)']);
  expect(logged('script', 'import', 'DIR', 'title: bye\n---\nSo long.\n===\n')).toEqual(['bye (new)']);
});

test('the rename of a scene tells the places that may put its name together', () => {
  const named = (stem) => ({ op: '+', args: [stem, { op: 'string', args: [{ address: 'fact.n' }] }] });
  const steps = [
    { type: 'assign', address: 'fact.next', to: named('Day') },
    { type: 'assign', address: 'fact.word', to: named('Day') },
    ...[named('Day'), named('Night'), { address: 'fact.next' }].map((name) => ({ type: 'goto', scene_named: name })),
  ];
  const facts = { n: { type: 'int' }, next: { type: 'string' }, word: { type: 'string' } };
  const folder = projectWith({ schema_version: 94, facts, story_scenes: { hub: { steps }, Day1: {} } });
  expect(hatchery('rename', folder, 'story_scenes:Day1', 'Monday', '--json').json.built).toEqual([
    { at: 'story_scenes.hub.steps.0.to' },
    { at: 'story_scenes.hub.steps.2.scene_named' },
  ]);
});

test('wherever a publishing is killed, a comment is on its line once it is done again', async () => {
  const game = bob();
  const folder = projectWith(game);
  const comment = { at: '#/data/characters/bob?field=dialogues.1.scene', about: '', text: 'Too short' };
  write(folder, PLAN, { ...writing(game).data, comments: { comment } });
  const draft = draftOf(Project.open(folder));
  await draft.update((data) =>
    updateAt(data, ['characters', 'bob', 'dialogues'], ([a, b, ...rest]) => [b, a, ...rest]),
  );
  const killed = [];
  for (const step of ['rename', 'rm']) {
    const real = fs[step];
    const spy = vi.spyOn(fs, step).mockImplementation((...args) => {
      killed.push(tempFolder());
      cpSync(folder, killed.at(-1), { recursive: true });
      return real(...args);
    });
    onTestFinished(() => spy.mockRestore());
  }
  await draft.publish();
  const copies = [...killed];
  vi.restoreAllMocks();
  expect(readJson(folder, PLAN).comments.comment.at).toContain('dialogues.0');
  expect(copies.length).toBeGreaterThan(3);
  for (const copy of copies) {
    const project = Project.open(copy);
    await draftOf(project).publish();
    await project.close();
    expect([MASTER, PLAN].map((file) => readJson(copy, file))).toEqual(
      [MASTER, PLAN].map((file) => readJson(folder, file)),
    );
  }
});

test('a plan that cannot be written does not stop a publishing, which says so', async () => {
  const game = bob();
  const folder = projectWith(game);
  const comment = { at: '#/data/characters/bob', about: '', text: 'Too short' };
  write(folder, PLAN, { ...writing(game).data, comments: { comment } });
  const draft = draftOf(Project.open(folder));
  await draft.update((data) => rename(data, 'characters', 'bob', 'robert'));
  const real = fs.rename;
  const spy = vi
    .spyOn(fs, 'rename')
    .mockImplementation((from, to) =>
      to.endsWith(basename(PLAN)) ? Promise.reject(new Error('Stuck')) : real(from, to),
    );
  onTestFinished(() => spy.mockRestore());
  expect((await draft.publish()).notice.en).toContain('could not follow');
  expect(readJson(folder, MASTER).characters).toHaveProperty('robert');
  expect(existsSync(join(folder, '.hatchery/journal.json'))).toBe(false);
});

test('a comment and an idea about a deleted record do not go to another that takes its id', async () => {
  const game = setAt(bob(), ['enemies', 'toad'], { name: 'Toad' });
  game.characters = { ...game.characters, ann: { name: 'Ann' } };
  const enemy = { collection: 'enemies', id: 'toad' };
  const set = (record) => (data) =>
    setAt(setAt(data, ['enemies', 'toad'], record), ['characters', 'ann'], record && { name: 'Another Ann' });
  const at = '#/data/enemies/toad';
  const commentIn = (data) => ({ at, about: '', text: 'Too strong', ...marksFor(parseHref(at), readGame(data)) });
  const after = async (...edits) => {
    const folder = projectWith(game);
    write(folder, PLAN, { ...writing(game, BOB).idea('a', { who: ['Ann'] }).data, comments: { old: commentIn(game) } });
    const draft = draftOf(Project.open(folder));
    for (const edit of edits) {
      await draft.update(edit);
      expect(await draft.publish()).toMatchObject({ published: true, notice: undefined });
    }
    const [{ value }, plan] = [draft.read(), readJson(folder, PLAN)];
    const isOnToad = (comment) => hrefOf(routeOfComment(comment, readGame(value))) === at;
    expect(isOnToad(commentIn(value))).toBe(true);
    const asked = mismatchesOf(readGame(value), readPlan(plan), 'en').length;
    const doubt = otherNameOf(commentIn(game), readGame(value));
    return { doubt, stored: isOnToad(plan.comments.old), fromSite: isOnToad(commentIn(game)), asked };
  };
  const king = { name: 'Toad king' };
  const answered = { ...commentIn(game), at: detachedPlace(commentIn(game)) };
  expect(otherNameOf(answered, readGame(set(king)(game)))).toBeUndefined();
  expect(await after(set(undefined), set(king))).toMatchObject({ stored: false, asked: 1, doubt: 'Toad king' });
  expect(await after((data) => withCreationLogged(game, set(king)(data), enemy))).toMatchObject({
    stored: false,
    fromSite: false,
  });
  expect(await after(set(undefined), () => game)).toEqual({ stored: true, fromSite: true, asked: 0 });
});
