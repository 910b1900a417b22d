import { asObject, equal, type Json, type JsonObject, keysOf, own, stringifyJson } from '../change/json';
import { escapeCharacter } from '../change/style';
import { scriptNodes } from '../data/steps';
import { requireRecord } from '../data/uses';
import { readBack } from './line-sources';
import { NameBook } from './names';
import { nodeGroupsOf, parseWhen, printWhen } from './node-groups';
import { commentLines } from './print';
import { LineIds, type ScriptContext } from './read-script';
import { encodeId } from './statement';
import { YarnDeclarations } from './yarn-declarations';
import { OWN_FILE_TAG, RECORD_COPY, SCENE_COPY } from './yarn-nodes';
import { headersOf, sceneOfNode } from './yarn-scene';
import { titlesOf } from './yarn-titles';

const none = (): undefined => undefined;
const copyLine = (start: string, value: Json): string =>
  start + stringifyJson(value).replace(/[\u2028\u2029]/g, escapeCharacter);
const NOTE =
  '// What a script does not show, such as translations. It is read only by a project that lacks the record.';

/** Every scene, or one, as a `.yarn` file that Yarn compiles. A node group goes whole. */
export function exportYarn(
  { data, language, languages }: ScriptContext,
  only?: string,
): { text: string; scenes: number } {
  if (only !== undefined) requireRecord(data, { collection: 'story_scenes', id: only });
  const titles = titlesOf(data);
  const names = new NameBook(data, language, 'hatchery', titles);
  const groups = new Map(
    [...nodeGroupsOf(data)].filter(([, members]) =>
      [...members.values()].every((one) => printWhen(names, one) !== undefined),
    ),
  );
  const hubs = new Map([...groups].flatMap(([hub, members]) => [...members.keys()].map((id) => [id, hub] as const)));
  const declarations = new YarnDeclarations(names);
  const nodes: string[][] = [];
  const copies: string[] = [];
  const sceneAt = (id: string): JsonObject => asObject(own(names.records('story_scenes'), id));

  const addNode = (id: string, title: string, when?: string): void => {
    const scene = sceneAt(id);
    const { parsed, lines } = readBack(names, scene.steps, true);
    const headers = headersOf(scene, language);
    nodes.push([
      `title: ${title}`,
      ...(when === undefined ? [] : [`when: ${when}`]),
      ...(title === id ? [] : [`id: ${encodeId(id)}`]),
      ...Object.entries(headers).map(([key, value]) => `${key}: ${value}`),
      '---',
      ...(when === undefined ? [] : declarations.neededBy(parseWhen(names, { source: when, line: 1 }))),
      ...declarations.neededBy(parsed),
      ...(lines.length > 0 ? lines : commentLines(scene.comment)),
      '===',
    ]);
    const options = {
      names,
      languages,
      ids: new LineIds({}),
      scene: id,
      sourceAt: none,
      tagged: none,
      claim: () => true,
    };
    // A translation is never shown, which spares most scenes the comparison.
    const isTranslated = scriptNodes(scene.steps, []).some(({ value }) => keysOf(asObject(value.text)).length > 1);
    if (isTranslated || !equal(sceneOfNode({}, headers, parsed, options), scene))
      copies.push(copyLine(SCENE_COPY, { title: when === undefined ? title : id, scene }));
  };

  let scenes = 0;
  for (const [id, title] of titles.byId) {
    if (hubs.has(id) || (only !== undefined && id !== (hubs.get(only) ?? only))) continue;
    const members = groups.get(id);
    scenes += 1 + (members?.size ?? 0);
    if (members) copies.push(copyLine(SCENE_COPY, { title, scene: sceneAt(id) }));
    else addNode(id, title);
    for (const [member, candidate] of members ?? []) addNode(member, title, printWhen(names, candidate));
  }
  const [first] = nodes;
  if (first && only === undefined) first.splice(first.indexOf('---') + 1, 0, ...declarations.ofOtherFacts());
  for (const { collection, id } of declarations.records)
    copies.push(copyLine(RECORD_COPY, { collection, id, record: own(names.records(collection), id) ?? {} }));
  const parts = [
    [OWN_FILE_TAG, ...(languages.length > 0 ? [`#language:${language}`] : [])].join('\n'),
    ...nodes.map((lines) => lines.join('\n')),
    ...(copies.length > 0 ? [[NOTE, ...copies].join('\n')] : []),
  ];
  return { text: `${parts.join('\n\n')}\n`, scenes };
}
