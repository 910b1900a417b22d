export interface Script {
  readonly path: string;
  readonly text: string;
}

export const STRING = String.raw`"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
/** Strings come first, so that a comment sign inside one starts no comment. */
const GDSCRIPT_TOKENS = new RegExp(`(${STRING})|#.*`, 'g');
const CSHARP_TOKENS = new RegExp(String.raw`(${STRING})|//.*|/\*[^]*?\*/`, 'g');
const CONSTANT = /\bconst\s+(?:string\s+)?(\w+)\s*(?::\s*\w*\s*)?=\s*&?["']([^"'\\\n]+)["']\s*(?:;|$)/gm;

/** A scene holds a built-in script as one string. */
function codeIn({ path, text }: Script): string {
  if (!path.endsWith('.tscn')) return text;
  const onlyScripts = /^script\/source = "((?:[^"\\]|\\.)*)"|^.+/gm;
  return text.replace(onlyScripts, (_line, source = '') => source.replace(/\\(["\\])/g, '$1'));
}

/** The code without its comments, each line in its place, and the text of its strings. */
export function tokenize(script: Script): { code: string; strings: string[] } {
  const strings: string[] = [];
  const tokens = script.path.endsWith('.cs') ? CSHARP_TOKENS : GDSCRIPT_TOKENS;
  const code = codeIn(script).replace(tokens, (token, string: string | undefined) => {
    if (string === undefined || string.startsWith('"""')) return token.replace(/[^\n]+/g, '');
    strings.push(string.slice(1, -1));
    return string;
  });
  return { code, strings };
}

/** The name and the text of each constant that is one. */
export function constantsIn(code: string): [string, string][] {
  return [...code.matchAll(CONSTANT)].map(([, name = '', value = '']) => [name, value]);
}
