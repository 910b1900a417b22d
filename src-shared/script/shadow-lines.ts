import { asList, asObject, entriesOf, type JsonObject } from '../change/json';
import { memoize } from '../change/memo';
import { textIn } from '../data/names';
import { scriptNodes } from '../data/steps';
import { namesShown } from '../data/text-values';
import type { NameBook } from './names';

/** The line that a `#shadow:ID` tag says this one repeats. */
export function shadowedId({ tags }: JsonObject): string | undefined {
  const tag = asList(tags).find((one) => typeof one === 'string' && one.startsWith('shadow:'));
  return typeof tag === 'string' ? tag.slice('shadow:'.length) : undefined;
}

/** The lines and options that a shadow may repeat, by id. */
export const sourceLinesOf = memoize((data: JsonObject): ReadonlyMap<string, JsonObject> => {
  const nodes = entriesOf(asObject(data.story_scenes)).flatMap(([, scene]) => scriptNodes(asObject(scene).steps, []));
  return new Map(
    nodes.flatMap(({ value }) =>
      typeof value.id === 'string' && shadowedId(value) === undefined ? [[value.id, value] as const] : [],
    ),
  );
});

/** Why Yarn would refuse a line as the shadow of another. */
export function shadowFault(
  shadow: JsonObject,
  source: JsonObject | undefined,
  language: string,
): 'missing' | 'values' | 'different' | undefined {
  if (!source) return 'missing';
  const words = textIn(source.text, language);
  // An empty text, or a space at either end, is written as a value.
  if (/^$|^\s|\s$/.test(words) || namesShown(words).length > 0 || source.values !== undefined) return 'values';
  return words === textIn(shadow.text, language) && source.speaker === shadow.speaker ? undefined : 'different';
}

export function isShadowOf({ data, language }: NameBook, line: JsonObject): boolean {
  return shadowFault(line, sourceLinesOf(data).get(shadowedId(line) ?? ''), language) === undefined;
}
