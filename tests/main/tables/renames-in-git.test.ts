import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { copyFixture, hatchery, MASTER, readJson } from '../../support/project';

function git(folder, ...args) {
  const who = ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com'];
  return spawnSync('git', [...who, ...args], { cwd: folder, encoding: 'utf8' });
}

/** Each side is a list of commands, which it then publishes and commits on its own branch. */
function branches(ours, theirs) {
  const folder = copyFixture('shared-ids');
  const work = (commands) => {
    for (const [command, ...args] of [...commands, ['publish']])
      expect(hatchery(command, folder, ...args)).toMatchObject({ status: 0 });
    git(folder, 'add', '-A');
    git(folder, 'commit', '-m', 'Work');
  };
  git(folder, 'init', '-b', 'main');
  work([['adopt'], ['git-setup'], ['set', 'world', '{"open": true, "inventory": ["goods"]}']]);
  git(folder, 'checkout', '-b', 'other');
  work(theirs);
  git(folder, 'checkout', 'main');
  work(ours);
  return folder;
}

const goodsIn = (folder) => Object.fromEntries(readJson(folder, 'goods.json').map(({ id, ...good }) => [id, good]));
const needsOf = ({ craft }) => craft[0].needs.map(({ id, amount }) => `${amount} ${id}`);

const SWAP = [
  ['rename', 'goods:log', 'spare'],
  ['rename', 'goods:nail', 'log'],
  ['rename', 'goods:spare', 'nail'],
];
const EDITS = [
  ['set', 'goods.log.price', '4'],
  ['set', 'goods.stool.craft.0.needs.0.amount', '3'],
  ['set', 'goods.chair', '{"craft": [{"needs": [{"id": "log", "amount": 1}]}]}'],
  ['set', 'story_triggers.gift', '{"on_fired": [{"address": "goods.log.owned", "op": "add", "value": 1}]}'],
];

test.each([
  ['merge', 'plank', EDITS, [['rename', 'goods:log', 'plank']]],
  ['rebase', 'nail', SWAP, EDITS],
])('git %s gives a teammate’s edits and uses to the record that is now %s', (command, id, ours, theirs) => {
  const folder = branches(ours, theirs);
  expect(git(folder, command, 'other')).toMatchObject({ status: 0 });
  const goods = goodsIn(folder);
  expect(Object.keys(goods).filter((each) => goods[each].price)).toEqual([id]);
  expect([needsOf(goods.stool)[0], ...needsOf(goods.chair)]).toEqual([`3 ${id}`, `1 ${id}`]);
  expect(readJson(folder, MASTER).story_triggers.gift.on_fired[0].address).toBe(`goods.${id}.owned`);
});

test('two new ids for one record of a table conflict, and do not double it', () => {
  const folder = branches([['rename', 'goods:log', 'plank']], [['rename', 'goods:log', 'timber']]);
  expect(git(folder, 'merge', 'other').stdout).toContain('conflict log.id: kept ours ("plank"), not theirs ("timber")');
  expect(Object.keys(goodsIn(folder))).toEqual(['plank', 'nail', 'rope', 'stool', 'raft']);
});
