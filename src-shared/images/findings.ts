import type { JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { type Finding, finding } from '../data/finding';
import type { Survey } from '../data/links';
import { surveySections } from '../data/section-survey';
import { imageType } from './images';

/** A path that the game's code completes, such as `res://icons/%s.png` or `res://icons/{id}.png`. */
const TEMPLATE = /%\d*[sd]|\{.*\}/;

const imagesIn = memoize(({ resources }: Survey) =>
  resources.filter(({ resource }) => imageType(resource) && !TEMPLATE.test(resource)),
);

/** Each place that holds the path of an image. */
export function imageUses(data: JsonObject, schemas: JsonObject): Survey['resources'] {
  return surveySections(data, schemas).flatMap(imagesIn);
}

export function imageFindings(data: JsonObject, schemas: JsonObject, isMissing: (image: string) => boolean): Finding[] {
  return imageUses(data, schemas)
    .filter(({ resource }) => isMissing(resource))
    .map(({ path, resource }) =>
      finding(
        'missing_image',
        path,
        `"${resource}" is not in the project’s folder, or differs in letter case.`,
        `« ${resource} » n’est pas dans le dossier du projet, ou la casse diffère.`,
      ),
    );
}
