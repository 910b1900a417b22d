import { holds } from '../data/address';
import { applyOperation, sceneIdOf } from '../data/values/operations';
import { isStorable, type Value } from '../data/values/value';
import type { Reading, Term } from './rules';

export type Leaf = Extract<Term, { reading: Reading }>;

export const constant = (value: Value): Term => ({ kind: 'constant', value });

export function evaluate(term: Term, pool: readonly Value[], read: (reading: Reading) => number): Value {
  switch (term.kind) {
    case 'constant':
      return term.value;
    case 'read': {
      const stored = read(term.reading);
      return term.as === 'pooled' ? (pool[stored] ?? '') : term.as === 'flag' ? stored !== 0 : stored;
    }
    case 'comparison':
      return holds(term.reading, read(term.reading));
    case 'apply':
      return applyOperation(
        term.op,
        term.args.map((inner) => evaluate(inner, pool, read)),
      );
    case 'lookup': {
      const found = term.cases.get(sceneIdOf(evaluate(term.name, pool, read)));
      return found ? evaluate(found, pool, read) : term.otherwise;
    }
  }
}

function innerTerms(term: Term): Iterable<Term> {
  return term.kind === 'apply' ? term.args : term.kind === 'lookup' ? [term.name, ...term.cases.values()] : [];
}

/** A term and all those inside it. */
export function termsIn(term: Term, found: Term[] = []): Term[] {
  found.push(term);
  for (const inner of innerTerms(term)) termsIn(inner, found);
  return found;
}

/** All that a term can read. */
export function reads(term: Term): Leaf[] {
  return termsIn(term).filter((inner) => 'reading' in inner);
}

/** Whether a term may give what no fact can hold: a division by 0, a word taken as a number, or an endless text. */
export function mayOverflow(term: Term, isText: boolean): boolean {
  return termsIn(term).some((inner) => {
    if (inner.kind === 'constant') return !isStorable(inner.value);
    if (inner.kind !== 'apply') return false;
    const { op, args } = inner;
    if (isText) return op === '+' || op === 'format';
    const isSafeDivisor = (arg: Term): boolean =>
      arg.kind === 'constant' && Math.abs(Number(arg.value)) >= (op === '%' ? 1 : 1e-9);
    if (op === 'number') return args.some((arg) => arg.kind !== 'read' || arg.as === 'pooled');
    return (op === '/' || op === '%') && !args.slice(1).every(isSafeDivisor);
  });
}
