import { describe, expect, it } from 'vitest';
import { expectedOfFerry } from '../../shared/play/games';
import { copyFixture, hashes, hatchery, MASTER, read, readJson, tempFolder, write } from '../../support/project';

const play = (folder, actions, ...more) =>
  hatchery('play', folder, '--actions', write(tempFolder(), 'actions.json', actions), '--json', ...more);

describe('the ferry', () => {
  it.each([
    ['play-paid', 0],
    ['play-sang', 0],
    ['play-refused', 1],
  ])('gives the trace %s', (name, status) => {
    const { actions, result } = expectedOfFerry(name);
    const { json, ...outcome } = play(copyFixture('ferry'), actions);
    const { options, said, ...rest } = json;
    expect([outcome.status, { ...rest, said: said.map(({ text, ...line }) => line) }]).toEqual([status, result]);
    expect(options.map(({ open }) => open)).toEqual(status === 1 ? [false, false, false, true] : []);
  });

  it('gives its verdict, with witnesses as short that replay', () => {
    const folder = copyFixture('ferry');
    const { json, status } = hatchery('prove', folder, '--json');
    const { quests, ...rest } = expectedOfFerry('prove');
    const { witness, dead_end_witness } = json.quests.crossing;
    expect([status, json]).toMatchObject([
      1,
      { ...rest, quests: { crossing: { completable: 'yes', dead_end: 'yes' } } },
    ]);
    expect([witness.length, dead_end_witness.length]).toEqual([
      quests.crossing.witness.length,
      quests.crossing.dead_end_witness.length,
    ]);
    expect(
      [witness, dead_end_witness].map((actions) => play(folder, actions).json.values['quests.crossing.state']),
    ).toEqual([2, 1]);
  });

  it('plays one scene, with its values in the text', () => {
    const folder = copyFixture('ferry');
    expect(hatchery('play', folder, '--scene', 'in_the_chapel', '--json').json.said).toEqual([
      { scene: 'in_the_chapel', id: 'a2', speaker: 'abbess', text: 'We sing for our friends, and you stand at 0.' },
    ]);
    expect(play(folder, ['roll 1'], '--scene', 'the_crossing').json.values['quests.crossing.state']).toBe(2);
    expect(hatchery('play', folder, '--scene', 'nowhere', '--json')).toMatchObject({
      status: 2,
      json: { error: { code: 'usage' } },
    });
  });
});

describe('init', () => {
  it.each([
    [[], 93, 'start'],
    [['--schema', '92'], 92, undefined],
    [['--world', 'dungeon'], 93, undefined],
    [['--world', 'map'], 93, 'start'],
    [['--sample'], 92, undefined],
    [['--sample', '--world', 'map'], 93, 'square'],
  ])('%j makes a project of schema %i with no finding', (flags, version, start) => {
    const folder = tempFolder();
    hatchery('init', folder, ...flags);
    const { schema_version, world } = readJson(folder, MASTER);
    expect([schema_version, world?.start]).toEqual([version, start]);
    expect(hatchery('check', folder, '--json').json.findings).toEqual([]);
  });

  it.each(['--world moon', '--schema 91', '--schema 92 --world map'])('refuses %s', (flags) => {
    const folder = tempFolder();
    expect([hatchery('init', folder, ...flags.split(' ')).status, hashes(folder)]).toEqual([2, {}]);
  });

  it('gives a village whose three quests are proved', () => {
    const { status, json } = hatchery('prove', copyFixture('village'), '--json');
    expect([status, Object.keys(json.quests), json.unreachable, json.undecided]).toEqual([
      0,
      ['flour', 'swarm', 'bell'],
      [],
      [],
    ]);
  });
});

it('upgrades through the draft after a preview, and changes one line of the master', () => {
  const folder = copyFixture('lighthouse');
  const [before, text] = [hashes(folder), read(folder, MASTER)];
  expect([hatchery('upgrade', folder, '--preview', '--json').json, hashes(folder)]).toEqual([
    { upgraded: false, fields: [], findings: [] },
    before,
  ]);
  expect([hatchery('upgrade', folder, '--json').json.upgraded, read(folder, MASTER)]).toEqual([true, text]);
  expect(hatchery('upgrade', folder, '--json').json.upgraded).toBe(false);
  expect(hatchery('publish', folder).status).toBe(0);
  expect(read(folder, MASTER)).toBe(text.replace('"schema_version": 92', '"schema_version": 93'));
});

it('a project stored with schema 93 opens whole: its draft plays, and publishes', () => {
  const folder = copyFixture('released/schema-93');
  const said = (...flags) => play(folder, ['talk oswin', 'choose 3'], ...flags).json.said.at(-1).text;
  expect([said(), said('--draft')]).toEqual(['The tide will not wait.', 'The tide waits for nobody.']);
  expect([hatchery('publish', folder).status, said()]).toEqual([0, 'The tide waits for nobody.']);
});

it('a project stored with schema 94 opens whole: its draft plays, publishes and is proved', () => {
  const folder = copyFixture('released/schema-94');
  const actions = ['start boarding', 'choose 1', 'start dining_car', 'roll 0', 'choose 2', 'answer 6'];
  const said = (...flags) => play(folder, actions, ...flags).json.said.map(({ text }) => text);
  expect(said()).toEqual(
    expect.arrayContaining(['Welcome aboard, Sasha. We are running 0.5 hours late.', 'You have 3 crowns.']),
  );
  expect(said('--draft')).toContain('You have 1 crown.');
  expect(hatchery('publish', folder).status).toBe(0);
  expect(said().slice(-2)).toEqual(['You have 1 crown.', 'Beginner’s luck.']);
  expect(hatchery('prove', folder, '--json').json.quests.violin).toMatchObject({ completable: 'yes', dead_end: 'no' });
});
