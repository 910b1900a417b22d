import { append } from '../change/multimap';
import type { Game } from '../data/game';
import type { Expression } from '../data/schema/expression';
import { SIGNATURES } from '../data/values/operations';
import { declaredType, typeOf, type ValueType } from '../data/values/types';

/** The type of a variable or a function that is still to be found. */
type Open = `? ${string}`;
type Typed = ValueType | Open | undefined;

const isOpen = (typed: Typed): typed is Open => typed?.startsWith('?') === true;

/** Finds the types of unknown variables and functions from their uses, as Yarn does. Mistakes are left to `typeOf`. */
export class TypeInference {
  private readonly parents = new Map<Open, Open>();
  private readonly found = new Map<Open, ValueType>();
  /** By function, the arguments of each of its calls. */
  private readonly calls = new Map<string, Typed[][]>();

  /** `declared` has the facts whose type the script gives anew: undefined for one that is worked out. */
  constructor(
    private readonly game: Game,
    private readonly declared: ReadonlyMap<string, ValueType | undefined>,
  ) {}

  private root(open: Open): Open {
    let root = open;
    for (let next = this.parents.get(root); next; next = this.parents.get(root)) root = next;
    if (root !== open) this.parents.set(open, root);
    return root;
  }

  /** `<<if $count>>` is allowed, so a yes or no gives way to any other type. */
  private note(open: Open, type: ValueType | undefined): void {
    if (type && (this.found.get(open) ?? 'bool') === 'bool') this.found.set(open, type);
  }

  private unify(a: Typed, b: Typed): void {
    if (!isOpen(a)) {
      if (isOpen(b)) this.note(this.root(b), a);
    } else if (!isOpen(b)) this.note(this.root(a), b);
    else if (this.root(a) !== this.root(b)) {
      this.note(this.root(a), this.found.get(this.root(b)));
      this.parents.set(this.root(b), this.root(a));
    }
  }

  private fact(id: string): Typed {
    const fact = this.declared.has(id) ? undefined : this.game.facts.get(id);
    return fact ? (declaredType(fact) ?? 'bool') : (this.declared.get(id) ?? `? fact ${id}`);
  }

  private call(id: string, args: Typed[]): Typed {
    const declared = this.game.story_functions.get(id);
    if (declared) {
      for (const [rank, typed] of args.entries()) this.unify(typed, declaredType(declared.parameters?.[rank] ?? {}));
      return declaredType(declared) ?? 'bool';
    }
    append(this.calls, id, args);
    return `? function ${id}`;
  }

  private visit(expression: Expression): Typed {
    if (typeof expression !== 'object' || 'scene' in expression) return typeOf(this.game, expression);
    if ('enum' in expression) return expression.enum === '' ? undefined : `enum ${expression.enum}`;
    if ('address' in expression)
      return expression.address.startsWith('fact.')
        ? this.fact(expression.address.slice('fact.'.length))
        : typeOf(this.game, expression);
    const args = expression.args.map((inner) => this.visit(inner));
    if ('function' in expression) return this.call(expression.function, args);
    const { takes, gives } = SIGNATURES[expression.op];
    const model = args.find((typed) => typed !== undefined && !isOpen(typed)) ?? args[0];
    for (const [rank, typed] of args.entries()) {
      const wanted = takes[Math.min(rank, takes.length - 1)];
      if (wanted !== 'any') this.unify(typed, wanted === 'alike' || wanted === 'addable' ? model : wanted);
    }
    return gives === 'addable' ? model : gives;
  }

  /** `sets` is the id of the fact that is given the expression. */
  add(expression: Expression, wanted: ValueType | undefined, sets: string | undefined): void {
    this.unify(this.visit(expression), sets === undefined ? wanted : this.fact(sets));
  }

  /** Once every use is added: an argument that nothing else types is like those of the function's other calls. */
  finish(): void {
    for (const calls of this.calls.values()) {
      const models = (calls[0] ?? []).map((_, rank) => calls.map((args) => this.resolved(args[rank])).find(Boolean));
      for (const args of calls)
        for (const [rank, typed] of args.entries()) if (!this.resolved(typed)) this.unify(typed, models[rank]);
    }
  }

  private resolved(typed: Typed): ValueType | undefined {
    return isOpen(typed) ? this.found.get(this.root(typed)) : typed;
  }

  typeOfFact(id: string): ValueType | undefined {
    return this.resolved(this.fact(id));
  }

  typeOfFunction(id: string): ValueType | undefined {
    return this.resolved(`? function ${id}`);
  }

  /** As many as its first call has. One that is given several types has none. */
  parametersOf(id: string): (ValueType | undefined)[] {
    const calls = this.calls.get(id) ?? [];
    return (calls[0] ?? []).map((_, rank) => {
      const [type, other] = new Set(calls.flatMap((args) => this.resolved(args[rank]) ?? []));
      return other ? undefined : type;
    });
  }
}
