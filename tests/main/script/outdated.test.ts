import { expect, test } from 'vitest';
import { hatchery, projectWith, write } from '../../support/project';

test('a translation stays outdated through publishings, until it is rewritten', () => {
  const folder = projectWith({
    story_scenes: { hi: { steps: [{ type: 'line', id: 'l1', text: { en: 'Hi.', fr: 'Salut.' } }] } },
  });
  write(folder, 'hatchery.json', '{"languages": ["en", "fr"]}');
  const outdatedAfter = (language, words) => {
    hatchery('set', folder, `story_scenes.hi.steps.0.text.${language}`, JSON.stringify(words));
    expect(hatchery('publish', folder).status).toBe(0);
    return hatchery('strings', 'export', folder, `${folder}/fr.po`, '--language', 'fr', '--json').json.outdated;
  };
  expect([outdatedAfter('en', 'Go away.'), outdatedAfter('en', 'Go!'), outdatedAfter('fr', 'Va !')]).toEqual([1, 1, 0]);
});
