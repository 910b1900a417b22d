import { expect, test } from 'vitest';
import { copyFixture, hashes, hatchery, PLAN, write } from '../../support/project';

test('story gives the published board, whatever the draft says, and writes nothing', () => {
  const folder = copyFixture('lighthouse');
  hatchery('set', folder, 'story_triggers.light_lamp.name', '"Draft only"');
  const before = hashes(folder);
  const { status, json } = hatchery('story', folder, 'quests:dark_lamp', '--json');
  expect(status).toBe(0);
  expect(json.cards).toContainEqual({
    id: 'trigger:light_lamp',
    title: 'Lighting the lamp',
    column: expect.any(Number),
    stage: 3,
    opens: ['customer_profiles:maelle_guest', 'dimensions:open_sea'],
    closes: ['room_elements:maelle_npc'],
    blocked_by: ['line:pedlar:0'],
  });
  expect(json.arrows).toContainEqual({ from: 'enter:lamp_room', to: 'trigger:light_lamp', kind: 'then' });
  expect(hatchery('story', folder, 'characters:maelle', '--language', 'fr').stdout).toMatch(
    /== Avant la quête ==.*«\sLe phare éteint\s» commence/s,
  );
  expect(hashes(folder)).toEqual(before);
});

test.each([
  [['story', 'quests:nothing'], 'unknown_story', /quests:nothing/],
  [['story', 'dark_lamp'], 'usage', /COLLECTION:ID/],
  [['brief', 'Nothing'], 'unknown_intrigue', /none yet/],
])('%j is refused with its cause', ([command, argument], code, message) => {
  const { status, json } = hatchery(command, copyFixture('lighthouse'), argument, '--json');
  expect([status, json.error.code]).toEqual([2, code]);
  expect(json.error.message).toMatch(message);
});

test('brief finds an intrigue by its title, and names the fault of an invalid plan', () => {
  const folder = copyFixture('released/plan-v1');
  expect(hatchery('brief', folder, 'the critic comes to dinner').stdout).toContain(
    '### Create `characters.madame_oie`',
  );
  expect(hatchery('brief', folder, 'quests:bob_hungry_horse').stdout).toContain('`player.coins add 5`');
  write(folder, PLAN, { plan_version: 1, ideas: { a: { story: 's', rank: 'first', title: '' } } });
  expect(hatchery('brief', folder, 's')).toMatchObject({ status: 2, stderr: expect.stringContaining('ideas.a.rank') });
});
