import type { JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { dotted } from '../change/path';
import { type Finding, isError, reportOf } from '../data/finding';
import { readGame } from '../data/game';
import { NO_SURROUNDINGS } from '../data/surroundings';
import { validate } from '../data/validate';
import { Failure } from '../project/failure';
import { inBoth } from '../project/language';
import { compile } from './compile';
import type { Rules } from './rules';

/** The fields that play reads, by collection. */
const PLAYED_FIELDS: ReadonlyMap<string, readonly string[]> = new Map([
  ['facts', ['type', 'default', 'max', 'scope', 'set_by_game']],
  ['quests', ['scope', 'stages', 'set_aside']],
  ['characters', ['dialogues']],
  ['story_scenes', ['steps']],
  ['story_triggers', ['place', 'conditions', 'once', 'on_fired', 'scene', 'dialogue']],
  ['dimensions', ['order', 'conditions']],
  ['rooms', ['dimension', 'level', 'replaces', 'conditions', 'elements', 'waves']],
  ['room_elements', ['character', 'vanish_conditions', 'required_item']],
  ['enemies', ['resistances', 'on_killed']],
  ['weapons', ['damage_types', 'starting', 'scope']],
  ['customer_profiles', ['character', 'conditions', 'fixed_recipe', 'on_seated', 'on_served']],
  ['employees', ['conditions', 'scope', 'on_hired']],
  ['recipes', ['conditions']],
  ['key_items', ['max', 'scope']],
  ['ingredients', []],
]);

/** Inside steps and stages, what is only seen or heard. */
const SHOWN_ONLY: ReadonlySet<unknown> = new Set(['text', 'speaker', 'clip']);

function touchesPlay({ code, path }: Finding): boolean {
  const [collection, , field, ...inside] = path;
  const fields = PLAYED_FIELDS.get(String(collection));
  if (!fields || code === 'empty_custom_sound') return false;
  if (field === undefined) return true;
  const isShownOnly = (field === 'steps' || field === 'stages') && inside.some((step) => SHOWN_ONLY.has(step));
  return fields.includes(String(field)) && !isShownOnly;
}

/** The errors that leave the meaning of the story in doubt. A wrong sound or layout is not one of them. */
export const storyErrors: (data: JsonObject) => readonly Finding[] = memoize((data: JsonObject) =>
  validate(data, NO_SURROUNDINGS).filter((finding) => isError(finding) && touchesPlay(finding)),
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
