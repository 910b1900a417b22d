import { expect, expectAccessible, test } from '../support/browser';
import { goTo } from '../support/data-manager';
import { copyFixture, hashes, hatchery, MASTER, readJson, tempFolder } from '../support/project';
import { runs } from '../support/runs';

const PAGES = [
  'workshop',
  'audio',
  'audio/sounds',
  'audio/stage',
  'audio/coverage',
  'play',
  'play/verdicts',
  'data/audio_defaults',
  'data/path_settings',
  'data/@translations',
];

/** The richest record of each collection, and a layout. */
function recordPages(folder) {
  const game = readJson(folder, MASTER);
  const size = ([, record]) => JSON.stringify(record).length;
  const collections = Object.entries(game).filter(
    ([name, value]) => typeof value === 'object' && !PAGES.includes(`data/${name}`),
  );
  const laidOut = Object.keys(game.rooms).filter((id) => game.rooms[id].layout);
  return [
    ...collections.map(
      ([name, records]) => `data/${name}/${Object.entries(records).sort((a, b) => size(b) - size(a))[0][0]}`,
    ),
    ...laidOut.slice(0, 1).map((id) => `layout/${id}`),
  ];
}

/** Runs in the page: the controls whose words are cut, or that stand outside the window with no way to scroll to them. */
function clipped() {
  const scrolls = (element) =>
    element &&
    (/auto|scroll/.test(getComputedStyle(element).overflowX) ||
      element.matches('.react-flow') ||
      scrolls(element.parentElement));
  return [...document.querySelectorAll('.button, .badge, .segmented button, .tabs a')]
    .filter((control) => control.checkVisibility())
    .filter(
      (control) =>
        control.scrollWidth > control.clientWidth + 1 ||
        (control.getBoundingClientRect().right > innerWidth + 1 && !scrolls(control)),
    )
    .map((control) => control.textContent || control.ariaLabel);
}

async function visit(page, routes) {
  for (const route of routes) {
    await test.step(route, async () => {
      await goTo(page, `#/${route}`);
      await expect(page.locator('main')).toHaveText(/\p{L}{3}/u);
      await expectAccessible(page);
      await expect(page.getByRole('button', { name: /^(Try again|Réessayer)$/ })).toHaveCount(0);
      expect(await page.locator('body').innerText()).not.toMatch(/undefined|NaN|\[object/);
      expect(await page.evaluate(clipped)).toEqual([]);
    });
  }
}

const LOOKS = [
  [
    'an author, in French and dark, on a small screen',
    { locale: 'fr-FR', colorScheme: 'dark', viewport: { width: 1280, height: 720 } },
    [],
  ],
  ['an author, in English and light, on a large screen', { viewport: { width: 2200, height: 1200 } }, []],
  [
    'a reviewer, in French and light, on a phone',
    { locale: 'fr-FR', viewport: { width: 390, height: 800 } },
    ['--read-only'],
  ],
];

/** Each screen is seen in one look, taken in turn, and in more of them as `HATCHERY_RUNS` rises. */
const shareOf = (routes, rank) => routes.filter((_, index) => (index + rank) % LOOKS.length < runs(1));

for (const [rank, [name, look, flags]] of LOOKS.entries()) {
  test.describe(name, () => {
    test.use(look);
    test('finds the screens whole and accessible, and looking changes no file', async ({ page, open }) => {
      test.slow();
      const folder = copyFixture('bob');
      const before = hashes(folder);
      await open(folder, { flags });
      await visit(page, shareOf([...PAGES, ...recordPages(folder)], rank));
      expect(hashes(folder)).toEqual(before);
    });
  });
}

test('every screen of an empty project has something to say @wide', async ({ page, open }) => {
  const folder = tempFolder();
  hatchery('init', folder, '--schema', '92');
  await open(folder);
  await visit(page, [...PAGES, 'data/rooms', 'data/rooms/gone', 'layout/gone', 'workshop/quests/gone']);
});
