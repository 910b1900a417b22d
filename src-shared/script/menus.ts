import { phrase } from '../messages/language';
import type { LineProblem } from './problem';
import type { Statement } from './statement';

/** How lines nest under options. */
export interface Layout {
  /** The statements, where `indent` tells only how deep each one is. */
  readonly statements: readonly Statement[];
  /** The indexes of the options that start another menu, even if an option stands before them. */
  readonly newMenus: ReadonlySet<number>;
  readonly warnings: readonly LineProblem[];
  /** What Yarn refuses, though its meaning is plain. */
  readonly faults: readonly LineProblem[];
}

const isOption = (statement: Statement | undefined): boolean =>
  statement?.kind === 'option' || statement?.kind === 'outcome';

/** In the editor a body is whatever is indented, and a blank line between two options parts their menus. */
export function visibleLayout(statements: readonly Statement[]): Layout {
  const newMenus = new Set<number>();
  let followsBlank = false;
  for (const [index, statement] of statements.entries()) {
    if (followsBlank && isOption(statement)) newMenus.add(index);
    if (statement.kind !== 'comment') followsBlank = statement.kind === 'blank';
  }
  return { statements, newMenus, warnings: [], faults: [] };
}

const ENDS_BODY = phrase(
  'As in Yarn, this line ends the option above it, and its menu: what follows is said whatever is chosen. Indent it or remove it to keep them together.',
  'Comme dans Yarn, cette ligne termine l’option qui précède, et son menu : la suite est dite quel que soit le choix. Indentez-la ou retirez-la pour les garder ensemble.',
);
const EMPTY_BODY = phrase(
  'An indented line under an option must say something. Remove its spaces.',
  'Une ligne indentée sous une option doit dire quelque chose. Retirez ses espaces.',
);

/**
 * Yarn measures the indentation of every line, blank ones and comments too. A blank line parts two menus only if it
 * comes straight after an option, or is itself what closes the last open body.
 */
export function yarnLayout(written: readonly Statement[], firstLine: number): Layout {
  const bodies: { indent: number; optionIndent: number }[] = [];
  const newMenus = new Set<number>();
  const warnings: LineProblem[] = [];
  const faults: LineProblem[] = [];
  /** The depths at which a menu has ended since the last line that says something. */
  const ended = new Set<number>();
  let cut: { line: number; optionIndent: number } | undefined;
  const statements = written.map((statement, index) => {
    const { kind, indent } = statement;
    const line = index + firstLine;
    const option = isOption(written[index - 1]) ? written[index - 1] : undefined;
    const opens = option !== undefined && indent > option.indent;
    if (opens) bodies.push({ indent, optionIndent: option.indent });
    let closed = option && !opens ? option.indent : undefined;
    const depthBefore = bodies.length;
    while (indent < (bodies.at(-1)?.indent ?? 0)) closed = bodies.pop()?.optionIndent;
    const depth = bodies.length;
    if (kind === 'blank' || kind === 'comment') {
      if (closed !== undefined) cut = { line, optionIndent: closed };
      if (kind === 'blank' && opens) faults.push({ line, words: EMPTY_BODY });
      else if (kind === 'blank' && (option || (depthBefore > 0 && depth === 0))) ended.add(depth);
    } else {
      if (cut && indent > cut.optionIndent) warnings.push({ line: cut.line, words: ENDS_BODY });
      cut = undefined;
      if (ended.has(depth)) newMenus.add(index);
      ended.clear();
      if (kind === 'declare') ended.add(depth);
    }
    return depth === indent ? statement : { ...statement, indent: depth };
  });
  return { statements, newMenus, warnings, faults };
}
