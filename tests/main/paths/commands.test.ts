import { expect, test } from 'vitest';
import { copyFixture, hashes, hatchery, projectWith } from '../../support/project';

const folder = copyFixture('lighthouse');
const route = (...args) => hatchery('route', folder, 'jetty', '--json', ...args);

test('a visitor and staff cross the muddy jetty, and no file changes', () => {
  const before = hashes(folder);
  const { status, json } = route('--from', '0,1', '--to', '5,1');
  expect([status, json.off_path]).toEqual([0, false]);
  expect(json.cells).toEqual([0, 1, 2, 3, 4, 5].map((x) => ({ x, y: 1 })));
  expect(json.time).toBeCloseTo(3 / 0.92 + 1 / 1.012 + 1, 9);
  expect(route('--from', '0,1', '--to', '5,1', '--for', 'staff').json.time).toBeCloseTo(3 + 1 / 1.1 + 1, 9);
  expect(hashes(folder)).toEqual(before);
});

test('bare ground is used only when asked for', () => {
  expect(route('--from', '0,1', '--to', '4,3')).toMatchObject({
    status: 1,
    json: { error: { code: 'NO_ROUTE', message: expect.stringContaining('Stall (4,3)'), cut_off: [{ x: 4, y: 3 }] } },
  });
  expect(route('--from', '0,1', '--to', '4,3', '--off-path')).toMatchObject({ status: 0, json: { off_path: true } });
});

test.each([
  [['--from', '0,1'], /--to is required/],
  [['--from', 'a', '--to', '1,1'], /takes X,Y/],
  [['--from', '6,0', '--to', '1,1'], /off the 6 × 4 grid/],
  [['--from', '0,1', '--to', '1,1', '--for', 'cat'], /visitor or staff/],
])('%j is a usage error', (args, message) => {
  expect(route(...args)).toMatchObject({ status: 2, json: { error: { message: expect.stringMatching(message) } } });
});

test('layout gives the computed fields and the figures', () => {
  const { json } = hatchery('layout', folder, 'jetty', '--json');
  expect(json).toMatchObject({ connectivity: 50, cost: 357 });
  expect(json.paths[0]).toMatchObject({ x: 1, y: 1, connected_neighbors: ['N', 'E'], iso_x: 0, iso_y: 32, z_index: 2 });
});

test('computed fields in a file are ignored, and --draft reads the draft', () => {
  const paths = [{ x: 1, y: 0, connected_neighbors: ['S'], z_index: 99, worn: true }];
  const project = projectWith({ rooms: { constructor: { layout: { width: 2, height: 1, paths } } } });
  hatchery('set', project, 'path_settings.tile_cost', '5');
  const { json } = hatchery('layout', project, 'constructor', '--json');
  expect(json).toMatchObject({ cost: 1, paths: [{ connected_neighbors: [], z_index: 1, worn: true }] });
  expect(hatchery('layout', project, 'constructor', '--json', '--draft').json.cost).toBe(5);
});

test('a missing room, a missing layout and a faulty one are each named', () => {
  const project = projectWith({
    rooms: { bare: {}, bad: { layout: { width: 2, height: 1, paths: [{ x: 2, y: 0 }] } } },
  });
  const answers = ['nowhere', 'bare', 'bad'].map((room) => hatchery('layout', project, room, '--json'));
  expect(answers.map(({ status, json }) => `${status} ${json.error.code}`)).toEqual([
    '1 not_found',
    '1 no_layout',
    '1 invalid_value',
  ]);
  expect(answers[2].json.error.message).toContain('rooms.bad.layout.paths.0');
});
