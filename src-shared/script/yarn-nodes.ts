import { asObject, type JsonObject, objectOf } from '../change/json';
import { parseMessage } from '../change/parse';
import { phrase } from '../messages/language';
import { splitLines } from './parse';
import type { LineProblem } from './problem';

/** Starts a comment, between nodes, that holds a whole scene as JSON. */
export const SCENE_COPY = '// hatchery-scene ';

export interface YarnNode {
  readonly title: string;
  readonly line: number;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: readonly string[];
  readonly bodyLine: number;
}

export interface YarnFile {
  readonly nodes: readonly YarnNode[];
  /** From the file tag `#language:`. */
  readonly language: string | undefined;
  /** By title. */
  readonly copies: ReadonlyMap<string, JsonObject>;
  readonly errors: readonly LineProblem[];
}

/** Cuts a `.yarn` file into its nodes: headers, `---`, a body, `===`. */
export function splitYarn(text: string): YarnFile {
  const [nodes, errors, copies]: [YarnNode[], LineProblem[], Map<string, JsonObject>] = [[], [], new Map()];
  const refuse = (line: number, en: string, fr: string): void => void errors.push({ line, words: phrase(en, fr) });
  let [headers, start] = [new Map<string, string>(), 0];
  let body: { lines: string[]; line: number } | undefined;
  let language: string | undefined;
  for (const [index, whole] of splitLines(text).entries()) {
    const [line, source] = [index + 1, whole.trim()];
    if (body && !/^===\s*(\/\/.*)?$/.test(source)) body.lines.push(whole);
    else if (body) {
      const title = headers.get('title');
      headers.delete('title');
      if (title) nodes.push({ title, line: start, headers: objectOf(headers), body: body.lines, bodyLine: body.line });
      else refuse(start, 'This node has no title.', 'Ce nœud n’a pas de titre.');
      [headers, start, body] = [new Map(), 0, undefined];
    } else if (source.startsWith(SCENE_COPY)) {
      try {
        const { title, scene } = asObject(parseMessage(source.slice(SCENE_COPY.length)));
        copies.set(String(title), asObject(scene));
      } catch {
        refuse(
          line,
          'This copy of a scene is damaged. Remove the line.',
          'Cette copie de scène est abîmée. Retirez la ligne.',
        );
      }
    } else if (source.startsWith('#')) language = /^#language:(\S+)/.exec(source)?.[1] ?? language;
    else if (source !== '' && !source.startsWith('//')) {
      start ||= line;
      const [, key, value = ''] = /^([^\s:]+)\s*:(.*)$/s.exec(source.replace(/\/\/.*/s, '')) ?? [];
      if (/^---\s*(\/\/.*)?$/.test(source)) body = { lines: [], line: line + 1 };
      else if (key === undefined || (headers.has(key) && key === 'title'))
        refuse(
          line,
          'A node starts with “title: Name”, then --- on a line of its own.',
          'Un nœud commence par « title: Nom », puis --- seul sur sa ligne.',
        );
      else if (key === 'when')
        refuse(
          line,
          'Node groups (when:) cannot be stored. Use <<if>> in one node.',
          'Les groupes de nœuds (when:) ne peuvent pas être stockés. Employez <<if>> dans un seul nœud.',
        );
      else if (key === 'tracking' && value.trim() === 'never')
        refuse(
          line,
          '“tracking: never” cannot be stored: every visit counts.',
          '« tracking: never » ne peut pas être stocké : chaque visite compte.',
        );
      else headers.set(key, value.trim());
    }
  }
  if (start > 0) refuse(start, 'This node is not closed by ===.', 'Ce nœud n’est pas fermé par ===.');
  else if (nodes.length === 0 && errors.length === 0 && language === undefined)
    refuse(1, 'The file holds no node.', 'Le fichier ne contient aucun nœud.');
  return { nodes, language, copies, errors };
}
