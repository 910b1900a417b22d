import type { Tokens } from './tokens';

/** A variable that Godot saves, as its script declares it. A C# one is given in GDScript's terms. */
export interface Declaration {
  readonly name: string;
  /** Such as `Array[int]`. Empty where the initial value gives it. */
  readonly type: Tokens;
  readonly initial: Tokens;
  /** `range` for `@export_range`, with its arguments. */
  readonly hint: string;
  readonly hintArguments: readonly Tokens[];
  readonly doc: string;
}

/** What one script says, with no name looked up yet. */
export interface Declarations {
  name?: string | undefined;
  /** A class name, or a path in quotes. */
  base: Tokens;
  readonly constants: Map<string, Tokens>;
  /** Each member is its name, then perhaps `= value`. An enum with no name has a key that no name can be. */
  readonly enums: Map<string, { readonly members: readonly Tokens[]; readonly isFlags?: boolean }>;
  readonly exports: Declaration[];
  /** The variables that it does not export. Godot saves none of them, but loads them. */
  readonly unexported: string[];
  /** Whether it has `_set`, which may take a value under any name. */
  setsAnyName?: boolean;
  /** What the constructor assigns, which overrules an initial value. Empty where that is known only at run time. */
  readonly assigned: Map<string, Tokens>;
}

export function noDeclarations(): Declarations {
  return { base: [], constants: new Map(), enums: new Map(), exports: [], unexported: [], assigned: new Map() };
}
