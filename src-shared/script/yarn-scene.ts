import { asList, asObject, entriesOf, equal, type JsonObject, objectOf, withKey } from '../change/json';
import { textIn } from '../data/names';
import { withWords } from '../data/translations';
import { isIdentifier } from './expression';
import type { ParsedScript } from './parse';
import { type Rebuilding, rebuildSteps } from './read-script';

/** The headers that Hatchery reads. Any other is kept in the scene's `headers`. */
const OWN_HEADERS = ['title', 'id', 'name', 'when'];

/** Yarn takes no slash in a header, so a look-alike stands for it. */
const headerValue = (text: string): string => text.replace(/\s+/g, ' ').replaceAll('/', '∕').trim();

/** A scene's headers, but for its title and id. */
export function headersOf(scene: JsonObject, language: string): Record<string, string> {
  const name = headerValue(textIn(scene.name, language));
  const others = entriesOf(asObject(scene.headers)).flatMap(([key, value]) =>
    isIdentifier(key) && !OWN_HEADERS.includes(key) && typeof value === 'string'
      ? [[key, headerValue(value)] as const]
      : [],
  );
  const tracking = scene.untracked === true ? [['tracking', 'never'] as const] : [];
  return objectOf([...(name ? [['name', name] as const] : []), ...others, ...tracking]);
}

/** A scene as a node leaves it: only what the node says differently is written. */
export function sceneOfNode(
  scene: JsonObject,
  headers: Readonly<Record<string, string>>,
  script: ParsedScript,
  options: Rebuilding,
): JsonObject {
  const { language } = options.names;
  const [{ name: oldName, ...oldHeaders }, { name, id: _, ...others }] = [headersOf(scene, language), headers];
  let result = scene;
  if (name && name !== oldName)
    result = withKey(result, 'name', withWords(scene.name, language, name, options.languages));
  const isUntracked = others.tracking === 'never';
  const kept = entriesOf(others).filter(([key]) => key !== 'tracking' || !isUntracked);
  if (!equal(oldHeaders, others)) result = withKey(result, 'headers', kept.length > 0 ? objectOf(kept) : undefined);
  if (isUntracked !== (scene.untracked === true)) result = withKey(result, 'untracked', isUntracked || undefined);
  if (script.looseComment !== undefined) result = withKey(result, 'comment', script.looseComment);
  const { steps } = rebuildSteps(script, options);
  return equal(steps, asList(scene.steps)) ? result : withKey(result, 'steps', steps);
}
