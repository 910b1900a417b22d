import { expect, saved } from '../support/browser';
import { PLAN, readJson } from '../support/project';

export const card = (page, title) =>
  page.locator('.react-flow__node').filter({ has: page.getByRole('heading', { name: title, exact: true }) });
export const inspector = (page) => page.locator('.inspector');
export const library = (page) => page.getByRole('navigation', { name: 'Library' });
export const bobCard = (id) => `#/workshop/quests/bob_hungry_horse?card=${encodeURIComponent(id)}`;

export async function planOf(page, folder) {
  await saved(page);
  return readJson(folder, PLAN);
}

/** The links of a plan, as `from > to` by title. */
export function linksOf({ ideas, links, events }) {
  const name = (key) => ideas[key]?.title ?? events[key].ref.id;
  return Object.values(links)
    .map(({ from, to }) => `${name(from)} > ${name(to)}`)
    .sort();
}

export const ideaTitled = (plan, title) => Object.values(plan.ideas).find((idea) => idea.title === title);

export async function startIntrigue(page, title) {
  await library(page).getByRole('button', { name: 'New intrigue' }).click();
  await page.keyboard.type(`${title}\n`);
}

/** Selects a card through the search, which brings it into view. */
export async function goTo(page, title) {
  const search = page.getByRole('searchbox', { name: 'Search the board' });
  await search.fill(title);
  await search.press('Enter');
  await search.fill('');
  await search.press('Escape');
  await expect(card(page, title)).toHaveClass(/selected/);
}

export async function enter(page, list, ...names) {
  await inspector(page).getByRole('combobox', { name: list, exact: true }).focus();
  for (const name of names) await page.keyboard.type(`${name}\n`);
}

export async function pick(page, title) {
  await page.getByRole('dialog').getByRole('combobox').fill(title);
  await page.getByRole('option', { name: title }).first().click();
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A point of the board's background, near its top left corner. */
export async function background(page, right = 200, down = 70) {
  const { x, y } = await page.locator('.board').boundingBox();
  return { x: x + right, y: y + down };
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 8 });
  await page.mouse.up();
}

export async function paste(page, text) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate((words) => navigator.clipboard.writeText(words), text);
  await page.keyboard.press('ControlOrMeta+v');
}

export async function downloadOf(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), path: await download.path() };
}

export const viewport = (page) =>
  page.locator('.react-flow__viewport').evaluate((element) => {
    const { a: zoom, e: x, f: y } = new DOMMatrix(getComputedStyle(element).transform);
    return { x, y, zoom };
  });

/** A quest opens on its outline. */
export async function showCards(page) {
  await page.getByRole('radio', { name: /^(Cards|Cartes)$/ }).click();
  await expect(page.locator('.board')).toBeVisible();
}
