import fc from 'fast-check';
import { expect, test } from 'vitest';
import { draftOf } from '../../../src-main/data/draft';
import { mergeFiles } from '../../../src-main/data/git';
import { historyOf } from '../../../src-main/data/history';
import { masterOf } from '../../../src-main/data/master';
import { Project } from '../../../src-main/project/project';
import { setAt } from '../../../src-shared/change/path';
import { unitOf } from '../../../src-shared/data/draft/part';
import { NO_SCHEMAS } from '../../../src-shared/data/project-context';
import { renameLog } from '../../../src-shared/data/renames';
import { withCreationLogged } from '../../../src-shared/data/reused-ids';
import { differences } from '../../../src-shared/data/review';
import { renameRecord, usesOf } from '../../../src-shared/data/uses';
import { MASTER, projectWith, read, tempFolder, write } from '../../support/project';
import { runs } from '../../support/runs';

// A fact's name is its true identity, and each edit and each use says which fact it was meant for.
const IDS = ['a', 'b', 'c', 'd', 'e', 'f'];
const use = (id, name) => ({ name, conditions: [{ address: `fact.${id}`, op: '==', value: true }] });
const GAME = {
  schema_version: 93,
  facts: { a: { name: 'F1' }, b: { name: 'F2' }, c: { name: 'F3' } },
  story_triggers: { t: use('a', 'F1') },
};

const rename = (game, id, to) => renameRecord(game, NO_SCHEMAS, { collection: 'facts', id }, to);
const pick = (list, rank) => list[rank % list.length];

/** Each takes a fact, another id and a number that no other edit has. */
const EDITS = {
  rename: (game, id, to) => (game.facts[to] ? game : rename(game, id, to)),
  swap: (game, id, to) =>
    game.facts[to] && to !== id ? rename(rename(rename(game, id, 'spare'), to, id), 'spare', to) : game,
  edit: (game, id, _, serial) => setAt(game, ['facts', id, `note${serial}`], game.facts[id].name),
  use: (game, id, _, serial) => setAt(game, ['story_triggers', `t${serial}`], use(id, game.facts[id].name)),
  create: (game, _, id, serial, master) =>
    game.facts[id]
      ? game
      : withCreationLogged(master, setAt(game, ['facts', id], { name: `N${serial}` }), { collection: 'facts', id }),
  delete: (game, id) =>
    Object.keys(game.facts).length > 1 && usesOf(game, NO_SCHEMAS, { collection: 'facts', id }).length === 0
      ? setAt(game, ['facts', id], undefined)
      : game,
};

/** One side deleted a fact, and the other used it: the checks show that. */
function hasLostUse({ facts, story_triggers: triggers }) {
  const names = Object.values(facts).map(({ name }) => name);
  return Object.values(triggers).some(
    ({ name, conditions }) => !names.includes(name) && !facts[conditions[0].address.slice('fact.'.length)],
  );
}

function misplaced({ facts, story_triggers: triggers }) {
  const edits = Object.values(facts).flatMap(({ name, ...notes }) =>
    Object.values(notes).flatMap((meant) => (meant === name ? [] : `an edit of ${meant} is on ${name}`)),
  );
  const uses = Object.values(triggers).flatMap(({ name, conditions }) => {
    const found = facts[conditions[0].address.slice('fact.'.length)]?.name;
    return found === name ? [] : `a use of ${name} names ${found}`;
  });
  const names = Object.values(facts).map(({ name }) => name);
  return [
    ...edits,
    ...uses,
    ...names.flatMap((name, rank) => (names.indexOf(name) < rank ? `${name} is doubled` : [])),
  ];
}

/** What the addon does with a save made on `then`, in which each fact holds its own name. */
function loaded(then, now) {
  const values = new Map(Object.entries(then.facts).map(([id, { name }]) => [id, name]));
  const [seen, log] = [then, now].map((game) => Object.entries(renameLog(game)));
  const parting = seen.findIndex(([key], index) => log[index]?.[0] !== key);
  const shared = parting < 0 ? seen.length : parting;
  const isInBoth = (key) => renameLog(then)[key] && renameLog(now)[key];
  const back = seen
    .slice(shared)
    .flatMap(([key, { from, to }]) => [{ from: to, to: from }, ...(isInBoth(key) ? [{ from, to: key }] : [])]);
  const isFor = ({ only, unless = [] }) =>
    (!only || renameLog(then)[only]) && !unless.some((key) => renameLog(then)[key]);
  const forth = log.slice(shared).flatMap(([key, entry]) => {
    if (isInBoth(key)) return [entry, { from: key, to: entry.from }];
    return isFor(entry) ? { to: entry.forget, ...entry } : [];
  });
  for (const { from, to } of [...back.reverse(), ...forth]) {
    values.delete(to);
    if (values.has(from)) values.set(to, values.get(from));
    values.delete(from);
  }
  return values;
}

function wrongSaves(then, now, everGone) {
  const values = loaded(then, now);
  const saved = Object.values(then.facts).map(({ name }) => name);
  return Object.entries(now.facts).flatMap(([id, { name }]) => {
    const held = values.get(id);
    const isRight = held === name || (held === undefined && (!saved.includes(name) || everGone.has(name)));
    return isRight ? [] : `${name} loads the value of ${held}`;
  });
}

/** Deletions are recorded only where there is an addon to make saves. */
function gameWithAddon() {
  const folder = projectWith(GAME);
  write(folder, 'project.godot', '');
  write(folder, 'addons/hatchery/plugin.cfg', '');
  return folder;
}

class Clone {
  folder = gameWithAddon();
  project = Project.open(this.folder);
  draft = draftOf(this.project);
  history = historyOf(this.project);
  released = [GAME];

  get master() {
    return masterOf(this.project).data;
  }
}

async function play(steps) {
  const clones = [new Clone(), new Clone()];
  try {
    await playOn(clones, steps);
  } finally {
    for (const { project } of clones) await project.close();
  }
}

async function playOn(clones, steps) {
  const scratch = tempFolder();
  const everGone = new Set();
  let ancestor = read(clones[0].folder, MASTER);
  for (const [serial, [side, verb, first, second, isPublished]] of steps.entries()) {
    const [clone, other] = side ? clones.toReversed() : clones;
    const { value } = clone.draft.read();
    const id = pick(Object.keys(value.facts), first);
    if (EDITS[verb]) {
      await clone.draft.update((game) => EDITS[verb](game, id, pick(IDS, second), serial, clone.master));
      if (isPublished) await clone.draft.publish();
    } else if (verb === 'restore') {
      const entry = pick(clone.history.list().toReversed(), first);
      if (entry) await clone.draft.update((present) => clone.history.stateAt(entry.id, present));
    } else if (verb === 'publish') await clone.draft.publish();
    else if (verb === 'part') {
      const unit = pick(differences(clone.master, value), first);
      if (unit) await clone.draft.publish(undefined, [unitOf(unit.path)]);
    } else {
      const sides = [ancestor, read(clone.folder, MASTER), read(other.folder, MASTER)];
      const [base, ours, theirs] = sides.map((text, rank) => write(scratch, `${rank}.json`, text));
      if ((await mergeFiles(base, ours, theirs)).length > 0) return;
      ancestor = read(scratch, '1.json');
      // Where both branches published a record under one id, a save may not say which of them it holds.
      for (const [id, { name }] of clone.released.flatMap(({ facts }) => Object.entries(facts)))
        for (const { facts } of other.released.filter((game) => !clone.released.includes(game)))
          if (facts[id] && facts[id].name !== name && [name, facts[id].name].every((each) => each.startsWith('N')))
            everGone.add(name).add(facts[id].name);
      clone.released = [...new Set([...clone.released, ...other.released])];
      for (const each of clones) write(each.folder, MASTER, ancestor);
    }
    for (const each of clones) {
      const { value: now, clashes } = each.draft.read();
      if (clashes.length > 0) return;
      const { master } = each;
      if (Object.keys(now.facts).length === 0 || hasLostUse(now)) return;
      if (!each.released.includes(master)) each.released.push(master);
      const names = Object.values(master.facts).map(({ name }) => name);
      for (const { name } of each.released.flatMap(({ facts }) => Object.values(facts)))
        if (!names.includes(name)) everGone.add(name);
      const faults = [
        ...misplaced(now),
        ...misplaced(master),
        ...each.released.flatMap((then) => wrongSaves(then, master, everGone)),
      ];
      expect(faults).toEqual([]);
    }
  }
}

const histories = (sides, verbs) =>
  fc.array(fc.tuple(fc.constantFrom(...sides), fc.constantFrom(...verbs), fc.nat(11), fc.nat(5), fc.boolean()), {
    maxLength: 20,
    size: 'max',
  });
const VERBS = [...Object.keys(EDITS), 'rename', 'rename', 'publish', 'part', 'restore'];
const creations = fc
  .tuple(fc.boolean(), fc.boolean(), histories([0, 1], ['create', 'rename', 'rename', 'edit', 'publish']), fc.nat(1))
  .map(([mine, yours, steps, side]) => [
    [0, 'create', 0, 3, mine],
    [1, 'create', 0, 3, yours],
    ...steps.slice(0, 4).map(([who, verb, first, ...rest]) => [who, verb, Math.min(first, 3), ...rest]),
    [side, 'merge', 0, 0, false],
    ...steps.slice(4, 6),
  ]);

/** Each of these once gave a player another record's value. */
const FOUND = [
  '1 swap 2 0, 0 swap 0 2 now, 0 merge 0 0, 1 publish 0 0',
  '0 rename 0 3, 0 swap 0 1, 0 rename 0 0 now, 0 restore 0 0, 0 swap 0 1 now',
  '0 rename 1 4, 0 delete 1 0 now, 0 create 0 4, 0 rename 2 1 now',
  '0 rename 0 3 now, 1 delete 1 0, 1 create 0 1 now, 0 edit 1 0 now, 0 merge 0 0',
  '0 rename 2 4 now, 1 delete 2 0 now, 0 merge 0 0, 0 create 0 4 now',
  '1 edit 0 0 now, 0 delete 1 0, 0 create 0 1, 0 merge 0 0, 0 publish 0 0',
  '0 create 0 3 now, 1 rename 0 3 now, 1 rename 0 4 now, 0 merge 0 0',
  '0 rename 0 3 now, 0 create 0 0 now, 1 rename 1 4 now, 0 merge 0 0',
  '0 create 0 4, 0 restore 0 0, 0 create 0 4 now, 0 restore 1 0, 0 publish 0 0',
  '0 create 0 4, 0 delete 3 0, 0 create 0 4, 0 restore 1 0, 0 publish 0 0, 0 restore 3 0, 0 publish 0 0',
  '0 create 0 4, 0 edit 3 0, 0 delete 3 0, 0 restore 1 0, 0 edit 3 0 now, 0 restore 2 0, 0 publish 0 0',
  '0 swap 2 1 now, 0 restore 0 0, 0 swap 1 2 now',
  '0 create 0 3 now, 0 delete 3 0 now, 0 restore 0 0, 0 create 0 3 now',
  '0 create 0 4, 0 restore 0 0, 0 create 0 4 now, 0 delete 3 0 now, 0 restore 1 0, 0 publish 0 0',
  '1 delete 1 0, 1 rename 0 1, 0 use 1 0 now, 0 merge 0 0',
  '0 create 7 3 now, 0 create 7 4, 0 part 8 1, 1 merge 4 1, 1 use 8 2, 0 restore 8 3, 1 publish 8 0, 0 rename 7 3, 1 merge 8 3',
  '0 create 0 3 now, 1 create 0 3 now, 1 rename 3 4 now, 0 merge 0 0',
  '0 create 0 3 now, 1 create 0 3 now, 1 rename 3 4 now, 1 merge 0 0',
  '0 create 0 3 now, 1 create 0 3, 1 rename 3 4 now, 0 edit 3 0, 0 merge 0 0',
  '0 create 0 3 now, 1 create 0 3, 1 rename 3 4 now, 1 edit 3 0, 1 merge 0 0',
].map((history) =>
  history.split(', ').map((step) => {
    const [side, verb, first, second, now] = step.split(' ');
    return [Number(side), verb, Number(first), Number(second), now !== undefined];
  }),
);

test.each([
  ['one author', histories([0], VERBS), []],
  ['two branches', histories([0, 1], [...VERBS, 'publish', 'merge', 'merge', 'merge']), FOUND],
  ['two branches that create the same ids', creations, []],
])(
  'through any renames by %s, each edit, use and saved value stays with its record',
  async (_, steps, found) => {
    await fc.assert(fc.asyncProperty(steps, play), {
      numRuns: found.length + runs(6),
      examples: found.map((one) => [one]),
    });
  },
  600_000,
);
