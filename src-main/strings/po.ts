import { type GetTextTranslation, po } from 'gettext-parser';
import { Failure, messageOf } from '../../src-shared/messages/failure';
import { phrase } from '../../src-shared/messages/language';
import { splitLines } from '../../src-shared/script/parse';
import type { StringsFile } from '../../src-shared/strings/api';
import type { DescribedRow } from '../../src-shared/strings/export';

/** The key is the `msgctxt`. An outdated translation is `fuzzy`, which every gettext editor shows. */
export function writePo(rows: readonly DescribedRow[], language: string, project: string): string {
  const entries = rows.map(
    ({ key, source, translation, status, speaker, context }): [string, Record<string, GetTextTranslation>] => {
      const extracted = [...(speaker ? [`Speaker: ${speaker}`] : []), context].join('\n');
      const comments = { extracted, ...(status === 'outdated' && { flag: 'fuzzy' }) };
      return [key, { [source]: { msgctxt: key, msgid: source, msgstr: [translation], comments } }];
    },
  );
  const headers = {
    'Project-Id-Version': project,
    Language: language,
    'MIME-Version': '1.0',
    'Content-Type': 'text/plain; charset=utf-8',
    'Content-Transfer-Encoding': '8bit',
  };
  return po
    .compile({ charset: 'utf-8', headers, translations: Object.fromEntries(entries) }, { foldLength: 0 })
    .toString();
}

/** The library gives no line numbers, so each key's `msgstr` is looked for in the text. */
function translationLines(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  let [key, isInKey] = ['', false];
  for (const [index, line] of splitLines(text).entries()) {
    const [, word, quoted = ''] = /^\s*(msg\w+)?\s*"(.*)"/.exec(line) ?? [];
    isInKey = word === 'msgctxt' || (isInKey && word === undefined);
    if (isInKey) key = (word ? '' : key) + quoted.replace(/\\(.)/g, '$1');
    if (word === 'msgstr') lines.set(key, index + 1);
  }
  return lines;
}

export function readPo(text: string, file: string): StringsFile {
  try {
    const { headers, translations } = po.parse(splitLines(text).join('\n'), { validation: true });
    const lines = translationLines(text);
    const entries = Object.values(translations)
      .flatMap((entry) => Object.values(entry))
      .filter(({ msgid }) => msgid !== '')
      .map(({ msgctxt: key = '', msgid, msgstr, comments }) => ({
        line: lines.get(key) ?? 1,
        key,
        source: msgid,
        translation: msgstr[0] ?? '',
        mark: /\bfuzzy\b/.test(comments?.flag ?? '') ? ('fuzzy' as const) : undefined,
      }));
    if (entries.length === 0) throw new Error('it holds no text');
    return { language: headers?.Language || undefined, entries };
  } catch (error) {
    const cause = messageOf(error);
    throw new Failure(
      'broken_po',
      phrase(`${file} cannot be read as gettext: ${cause}`, `${file} ne se lit pas comme du gettext : ${cause}`),
    );
  }
}
