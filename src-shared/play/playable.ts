import { type JsonObject, own } from '../change/json';
import { memoize } from '../change/memo';
import { dotted, getAt } from '../change/path';
import { validate } from '../checks/validate';
import { ADDRESS_FORMS } from '../data/address';
import { sectionOf } from '../data/collections';
import { type Finding, isError, reportOf } from '../data/finding';
import { formatOf, isAvailable } from '../data/format';
import { readGame } from '../data/game';
import { EMPTY_CONTEXT } from '../data/project-context';
import { isCollection, recordField } from '../data/record-fields';
import { isPlayed } from '../data/schema-marks';
import { Failure } from '../messages/failure';
import { inBoth } from '../messages/language';
import { compile } from '../story/compile';
import type { Rules } from '../story/rules';

function touchesPlay(data: JsonObject, { code, path }: Finding): boolean {
  const [name, format] = [String(path[0]), formatOf(data)];
  const [field, section] = [recordField(name, EMPTY_CONTEXT.schemas, format), sectionOf(name, format)];
  if (code === 'type_error') return true;
  if (code === 'empty_custom_sound' || (section && !isAvailable(section, format))) return false;
  const depth = isCollection(name, own(data, name), EMPTY_CONTEXT.schemas, format) ? 2 : 1;
  if (path.length > depth) return isPlayed(field, getAt(data, path.slice(0, depth)), path.slice(depth), format);
  const hasValues = Object.values(ADDRESS_FORMS).some(({ collection }) => collection === name);
  return hasValues || (field.kind === 'object' && [...field.fields.values()].some(({ played }) => played));
}

/** The errors that leave the meaning of the story in doubt. A wrong sound or layout is not one of them. */
export const storyErrors: (data: JsonObject) => readonly Finding[] = memoize((data: JsonObject) =>
  validate(data, EMPTY_CONTEXT).filter((finding) => isError(finding) && touchesPlay(data, finding)),
);

/** Refuses a story with errors, since playing round them could give a wrong verdict. */
export function playableRules(data: JsonObject): Rules {
  const errors = storyErrors(data);
  const [first] = errors;
  if (!first) return compile(readGame(data));
  const words = inBoth((t) => {
    const count = t.count(errors.length, ['error', 'errors'], ['erreur', 'erreurs']);
    const place = dotted(first.path);
    return t(
      `The story has ${count} and cannot be played. At ${place}: ${first.words.en}`,
      `L’histoire a ${count} et ne peut pas être jouée. À ${place} : ${first.words.fr}`,
    );
  });
  throw new Failure('story_errors', words, { refusal: true, details: { findings: errors.map(reportOf) } });
}
