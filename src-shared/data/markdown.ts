import { fold } from './names';

/** Users' words as Markdown that shows them as typed, on one line: no link, tag, heading or emphasis comes of them. */
export function inline(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*_[\]<>|~#&$]/g, '\\$&')
    .replace(/^([-+=])/, '\\$1')
    .replace(/^(\d+)([.)])/, '$1\\$2');
}

export function blockQuote(text: string): string {
  return text
    .trim()
    .split(/\r\n|[\r\n]/)
    .map((line) => `> ${inline(line)}`.trimEnd())
    .join('  \n');
}

function fenceFor(text: string, shortest: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

export function code(text: string): string {
  const [fence, pad] = [fenceFor(text, 1), text.includes('`') ? ' ' : ''];
  return `${fence}${pad}${text.replace(/\s+/g, ' ')}${pad}${fence}`;
}

export function codeBlock(text: string, language: string): string {
  return `${fenceFor(text, 3)}${language}\n${text}\n${fenceFor(text, 3)}`;
}

/** A name that every file system takes, in whatever alphabet the title is. */
export function fileName(title: string, suffix: string): string {
  const words =
    fold(title)
      .normalize('NFC')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const base = [...words.join('-')].slice(0, 60).join('').replace(/-$/, '');
  return `${base || 'story'}-${suffix}`;
}
