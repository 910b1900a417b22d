import { describe, expect, it } from 'vitest';
import { expected, is, lighthouse, set } from '../../shared/play/games';
import {
  copyFixture,
  DRAFT,
  hashes,
  hatchery,
  projectWith,
  ROOT,
  readJson,
  tempFolder,
  write,
} from '../../support/project';

const actionsFile = (content) => write(tempFolder(), 'actions.json', content);
const play = (folder, content, ...flags) =>
  hatchery('play', folder, '--actions', actionsFile(content), '--json', ...flags);

function looping() {
  const data = lighthouse();
  const flip = (from) => ({
    place: 'dungeon',
    conditions: [is('fact.oil_sold', from)],
    on_fired: [set('fact.oil_sold', 1 - from)],
  });
  Object.assign(data.story_triggers, { flip: flip(0), flop: flip(1) });
  return data;
}

describe('hatchery play', () => {
  it.each([
    ['play-success', 0],
    ['play-dead-end', 0],
    ['play-refused', 1],
  ])('matches %s', (name, status) => {
    const { actions, result } = expected(name);
    const outcome = play(copyFixture('lighthouse'), actions);
    const { said, commands, options, ...released } = outcome.json;
    expect([outcome.status, released]).toEqual([status, result]);
    expect([said[0].scene, commands, options]).toEqual(['bell', [], []]);
  });

  it('reads a list saved by Notepad', () => {
    const { json } = play(copyFixture('lighthouse'), Buffer.from('\ufeff[\r\n"enter jetty"\r\n]', 'utf16le'));
    expect(json.log).toEqual(['trigger:jetty_bell', 'scene:bell']);
  });

  it.each([
    ['["leave",', /line 1/],
    ['{"actions": []}', /a JSON list/],
    ['["leave", 3]', /item 1 should be a text/],
  ])('refuses %s', (text, cause) => {
    const { status, json } = play(copyFixture('lighthouse'), text);
    expect([status, json.error.message]).toEqual([2, expect.stringMatching(cause)]);
  });

  it('names the loop of a runaway', () => {
    const { status, json } = play(projectWith(looping()), ['enter jetty', 'leave']);
    expect([status, json.error.code]).toEqual([1, 'runaway']);
    expect(json.error.message).toMatch(/action 0, "enter jetty".*trigger:fl.p, trigger:fl.p/);
  });
});

describe('hatchery prove', () => {
  it('matches the lighthouse’s verdict, and writes nothing', () => {
    const folder = copyFixture('lighthouse');
    const before = hashes(folder);
    const { status, json } = hatchery('prove', folder, '--json');
    expect([status, hashes(folder)]).toEqual([1, before]);
    expect(json).toMatchObject(expected('prove'));
    expect(hatchery('prove', folder).stdout).toContain('Nothing gives “Lamp oil” back.');
  });

  it('exits 0 on the sample, 3 with no time, and 2 for a quest that does not exist', () => {
    const folder = copyFixture('bob');
    const runs = [[], ['--quest', 'bob_hungry_horse'], ['--seconds', '0'], ['--quest', 'constructor']];
    expect(runs.map((flags) => hatchery('prove', folder, ...flags).status)).toEqual([0, 0, 3, 2]);
  });

  it('asks from the state after some actions, and refuses a list that cannot be played', () => {
    const folder = copyFixture('lighthouse');
    const { actions } = expected('play-dead-end');
    const from = (list) => {
      write(folder, 'from.json', list);
      return hatchery('prove', folder, '--from', `${folder}/from.json`, '--json');
    };
    const { json } = from(actions);
    expect(json.quests.dark_lamp).toMatchObject({ completable: 'no', dead_end_witness: actions });
    expect(json.reasons.dark_lamp.cause.needs[0].at).toMatch(/^story_triggers\.light_lamp\.conditions/);
    expect(from(['leave'])).toMatchObject({ status: 1, json: { error: { code: 'refused_action' } } });
  });

  it('exits 3 while a proof counts on a value of which nothing is said, and tells each fault once', () => {
    const data = readJson(ROOT, 'fixtures/game-gives-key.json');
    const folder = projectWith(data);
    const { status, json } = hatchery('prove', folder, '--json');
    expect([status, json.quests.errand.relies_on, json.reasons.errand.unstated]).toEqual([
      3,
      ['items.key.owned'],
      ['items.key.owned'],
    ]);
    expect(hatchery('prove', folder).stdout).toMatch(
      /^1 quest: 1 proved if the game does its part.\nCounts on the game: Errand/,
    );
    hatchery('set', folder, 'items.key.game_always_gives', 'true');
    expect(hatchery('prove', folder, '--draft').status).toBe(0);

    const { stdout } = hatchery('prove', projectWith({ ...data, quests: { ...data.quests, a: {}, b: {} } }));
    expect(stdout).toContain('Cannot succeed: a (a), b (b)\n  It has no ending');
  });

  it('reads the draft when asked', () => {
    const folder = copyFixture('lighthouse');
    write(folder, DRAFT, looping());
    expect(hatchery('prove', folder, '--json').json.runaway).toBe('no');
    expect(hatchery('prove', folder, '--draft', '--json').json.runaway_witness).toEqual(['enter jetty']);
  });

  it('gives no verdict on a story with errors', () => {
    const data = lighthouse();
    data.rooms.lamp_room.conditions[0].op = '=>';
    const { status, json } = hatchery('prove', projectWith(data), '--json');
    expect([status, json.error.code, json.error.findings[0].at]).toEqual([
      1,
      'story_errors',
      'rooms.lamp_room.conditions.0.op',
    ]);
  });
});
