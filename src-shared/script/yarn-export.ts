import { asObject, equal, type JsonObject, keysOf, own, stringifyJson } from '../change/json';
import { escapeCharacter } from '../change/style';
import { readGame } from '../data/game';
import { requireRecord } from '../data/uses';
import { readBack } from './line-sources';
import { isIdentifier, NameBook, toIdentifier } from './names';
import type { ParsedScript } from './parse';
import { commentLines } from './print';
import { LineIds, type ScriptContext } from './read-script';
import { encodeId } from './statement';
import { SCENE_COPY } from './yarn-nodes';
import { headersOf, sceneOfNode } from './yarn-scene';

const none = (): undefined => undefined;

/** A scene's title is its id, or the nearest free word to it where Yarn would not take that. */
export function titlesOf(data: JsonObject): Map<string, string> {
  const ids = keysOf(asObject(data.story_scenes));
  const taken = new Set(ids);
  return new Map(
    ids.map((id) => {
      if (isIdentifier(id)) return [id, id];
      let title = toIdentifier(id);
      for (let rank = 2; taken.has(title); rank++) title = `${toIdentifier(id)}_${rank}`;
      taken.add(title);
      return [id, title];
    }),
  );
}

/** Yarn wants each variable declared once in a project, so each is at its first use. */
function declarations(names: NameBook, { mentions }: ParsedScript, declared: Set<string>): string[] {
  return mentions.flatMap(({ collection, id, name }) => {
    const fact = collection === 'facts' && !declared.has(id) && readGame(names.data).facts.get(id);
    if (!fact) return [];
    declared.add(id);
    const start = Number(fact.default ?? 0);
    return fact.type === 'int' || start === 0 || start === 1
      ? `<<declare $${name} = ${fact.type === 'int' ? start : start === 1}>>`
      : [];
  });
}

/** Every scene, or one, as a `.yarn` file. */
export function exportYarn(
  { data, language, languages }: ScriptContext,
  only?: string,
): { text: string; scenes: number } {
  if (only !== undefined) requireRecord(data, { collection: 'story_scenes', id: only });
  const titles = titlesOf(data);
  const names = new NameBook(data, language, {
    byId: titles,
    ids: new Map([...titles].map(([id, title]) => [title, id])),
  });
  const [nodes, copies, declared]: [string[], string[], Set<string>] = [[], [], new Set()];
  for (const [id, title] of titles) {
    if (only !== undefined && id !== only) continue;
    const scene = asObject(own(names.records('story_scenes'), id));
    const [{ parsed, lines }, headers] = [readBack(names, scene.steps, true), headersOf(scene, language)];
    nodes.push(
      [
        `title: ${title}`,
        ...(title === id ? [] : [`id: ${encodeId(id)}`]),
        ...Object.entries(headers).map(([key, value]) => `${key}: ${value}`),
        '---',
        ...declarations(names, parsed, declared),
        ...(lines.length > 0 ? lines : commentLines(scene.comment)),
        '===',
      ].join('\n'),
    );
    const options = {
      names,
      languages,
      ids: new LineIds({}),
      scene: id,
      sourceAt: none,
      tagged: none,
      claim: () => true,
    };
    if (!equal(sceneOfNode({}, headers, parsed, options), scene))
      copies.push(SCENE_COPY + stringifyJson({ title, scene }).replace(/[\u2028\u2029]/g, escapeCharacter));
  }
  const note =
    '// What a script does not show, such as translations. It is read only by a project that lacks the scene.';
  const parts = [
    ...(languages.length > 0 ? [`#language:${language}`] : []),
    ...nodes,
    ...(copies.length > 0 ? [[note, ...copies].join('\n')] : []),
  ];
  return { text: `${parts.join('\n\n')}\n`, scenes: nodes.length };
}
