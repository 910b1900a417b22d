import { INSIDE } from './wording';

/** The parts of a line of dialogue, or of a response. */
export interface Spoken {
  readonly speaker: string;
  /** As Dialogue Manager looks it up among the translations. */
  readonly text: string;
  readonly id: string | undefined;
  readonly tags: readonly string[];
  readonly condition: { readonly source: string; readonly hasSlash: boolean } | undefined;
  /** With its arrow. */
  readonly jump: string | undefined;
}

const CONDITION = new RegExp(String.raw`\[if (${INSIDE})( /)?\](?!.*\[/if\])`);
const ESCAPED_START = /^\\(?=using|if|elif|else|while|match|when|do|set|[-~%]|=>)/;
const trimmed = (text: string): string => text.replace(/^[\t\n ]+/, '').replace(/(?<![\t\n ])[\t\n ]+$/, '');

export function spokenOf(source: string, isResponse: boolean): Spoken {
  const [idMark = '', id] = / ?\[ID:(.*?)\]/.exec(source) ?? [];
  let rest = source.replace(idMark, '');
  const [conditionMark = '', condition, slash] = (isResponse && CONDITION.exec(rest)) || [];
  rest = rest.replace(conditionMark, '').replace(ESCAPED_START, '');
  const tags = [...rest.matchAll(/\[#(.*?)\]/g)].flatMap(([, list = '']) => list.replaceAll('#', '').split(/, ?/));
  rest = rest.replace(/\[#.*?\]/g, '');
  const arrow = rest.search(/ =><? /);
  const words = arrow < 0 ? rest : trimmed(rest.slice(0, arrow));
  const colon = words.search(/(?<!\\): /);
  const plain = (text: string): string => trimmed(text.replaceAll('\\:', ':'));
  return {
    speaker: colon < 0 ? '' : plain(words.slice(0, colon)).normalize(),
    text: plain(words.slice(colon < 0 ? 0 : colon + 2).replaceAll('\\n', '\n')),
    id: id || undefined,
    tags: [...new Set(tags)].filter(Boolean),
    condition: condition === undefined ? undefined : { source: condition, hasSlash: slash !== undefined },
    jump: arrow < 0 ? undefined : rest.slice(arrow).trim(),
  };
}
