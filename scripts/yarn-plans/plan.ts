/** One thing that the player or the game is shown. A line with no text may say anything. */
export type Shown =
  | { readonly kind: 'line'; readonly text: string | undefined }
  | { readonly kind: 'option'; readonly text: string; readonly isOpen: boolean }
  | { readonly kind: 'command'; readonly text: string };

export type PlanStep =
  | Shown
  | { readonly kind: 'stop' }
  /** From 1. With 0, no option is open. */
  | { readonly kind: 'select'; readonly option: number }
  | { readonly kind: 'set'; readonly variable: string; readonly value: string }
  | { readonly kind: 'node' | 'saliency'; readonly name: string };

function readStep(line: string): PlanStep {
  const [, kind = line, rest = ''] = /^(\w+):\s*(.*)$/.exec(line) ?? [];
  const [, text, after = ''] = /^(?:`(.*?)`|\*)(.*)$/.exec(rest) ?? [];
  const [, variable, value = ''] = /^\$(\w+)\s*=\s*(\w+)/.exec(rest) ?? [];
  if (kind === 'line') return { kind, text };
  if (kind === 'option' && text !== undefined) return { kind, text, isOpen: !/^[^#]*\[disabled\]/.test(after) };
  if (kind === 'command' && text !== undefined) return { kind, text };
  if (kind === 'select') return { kind, option: Number.parseInt(rest, 10) };
  if (kind === 'set' && variable !== undefined) return { kind, variable, value };
  if (kind === 'node' || kind === 'saliency') return { kind, name: rest.replace(/\s.*/, '') };
  if (/^stop\b/.test(line)) return { kind: 'stop' };
  throw new Error(`This is no step of a test plan: ${line}`);
}

/** The runs of one of Yarn Spinner's `.testplan` files, and variables last from one to the next. */
export function readPlan(text: string): PlanStep[][] {
  const runs: PlanStep[][] = [[]];
  for (const line of text.split('\n').map((one) => one.trim())) {
    if (line.startsWith('---')) runs.push([]);
    else if (line !== '' && !line.startsWith('#')) runs.at(-1)?.push(readStep(line));
  }
  return runs;
}
