import { expect, test } from 'vitest';
import { hatchery, projectWith, write } from '../../support/project';

test('an image with no file, or in another letter case, is a warning wherever it is named', () => {
  const folder = projectWith({
    schema_version: 92,
    boats: {
      petrel: { icon: 'res://art/é.png', sails: ['res://art/./é.png', 'res://art/gone.png'], scene: 'res://a.tscn' },
      tern: { icon: 'res://Art/é.png', frames: 'res://art/%d.png' },
    },
  });
  write(folder, 'art/é.png'.normalize('NFD'), '');
  const { status, json } = hatchery('check', folder, '--json');
  expect(status).toBe(0);
  expect(json.findings.map(({ level, code, at }) => `${level} ${code} ${at}`)).toEqual([
    'warning missing_image boats.petrel.sails.1',
    'warning missing_image boats.tern.icon',
  ]);
});
