import { byName } from '../../change/memo';
import { resolvePath } from '../paths';
import { textOf } from '../text/syntax';
import { type Constant, evaluate, numberIn, numberValue, type Scope, zeroOf } from './constants';
import { readCsharp } from './csharp';
import type { Declaration, Declarations } from './declarations';
import { readGdscript } from './gdscript';
import { findOutside, is, listAt, type Token, type Tokens } from './tokens';
import { type Exported, engineType, type GodotType, type Named, type ScriptClass, typeOfValue, VARIANT } from './types';

/** The game's scripts, by `res://` path. */
export interface Scripts {
  source(path: string): string | undefined;
  /** The script that a global class, an autoload or a `uid://` names. */
  pathOf(name: string): string | undefined;
}

/** The names that a script gives to the whole game. */
export function globalNamesIn(source: string, path: string): string[] {
  const pattern = path.endsWith('.cs')
    ? /^[ \t\w]*\b(?:class|enum)\s+(\w+)/gm
    : /^(?:[@e][^\n#]*\s)?class_name\s+([\p{L}\p{N}_]+)/gmu;
  return [...source.matchAll(pattern)].flatMap(([, name]) => name ?? []);
}

/** What a name stands for. */
type Meaning =
  { readonly script: string } | { readonly enumeration: GodotType & { kind: 'int' } } | { readonly constant: Constant };

/** `@export_enum("Low", "High:5")` counts on from the last value, and `@export_flags` goes by bits. */
function namesInHint(words: readonly string[], isFlags: boolean): Named[] {
  let next = 0;
  return words.map((word, rank): Named => {
    const [name = '', given] = word.split(':');
    const value = given === undefined ? (isFlags ? 2 ** rank : next) : Number(given);
    next = value + 1;
    return [name, value];
  });
}

function hinted(type: GodotType, hint: string, words: readonly string[]): GodotType {
  if ((hint !== 'enum' && hint !== 'flags') || words.length === 0) return type;
  if (type.kind === 'array') return { ...type, item: hinted(type.item, hint, words) };
  if (type.kind === 'text') return { ...type, choices: words };
  return { kind: 'int', names: namesInHint(words, hint === 'flags'), isFlags: hint === 'flags' };
}

/** The classes of a game's GDScript and C# files, read from their text alone. */
export class Classes {
  /** What is being looked up, so that a circle of names ends. */
  private readonly pending = new Set<string>();
  private readonly meanings = new Map<string, Meaning | undefined>();

  constructor(private readonly scripts: Scripts) {}

  private readonly declarations = byName((path): Declarations | undefined => {
    const source = this.scripts.source(path);
    if (source === undefined) return undefined;
    return path.endsWith('.cs') ? readCsharp(source, path.replace(/^.*\/|\.cs$/g, '')) : readGdscript(source);
  });

  private pathIn(script: string, written: string): string {
    return (written.startsWith('uid://') && this.scripts.pathOf(written)) || resolvePath(script, written);
  }

  /** A script, then those that it extends. */
  private readonly lineage = byName((path): readonly string[] => {
    const paths: string[] = [];
    for (let at: string | undefined = path; at !== undefined && !paths.includes(at); ) {
      const base: Tokens | undefined = this.declarations(at)?.base;
      if (!base) break;
      paths.push(at);
      const name: Token | undefined = base[0];
      at =
        base.length !== 1 || !name
          ? undefined
          : name.kind === 'string'
            ? this.pathIn(at, name.text)
            : this.scripts.pathOf(name.text);
    }
    return paths;
  });

  private enumeration(script: string, members: readonly Tokens[], isFlags?: boolean): GodotType & { kind: 'int' } {
    const names = new Map<string, number>();
    const outer = this.scope(script);
    const constant: Scope['constant'] = (path) => {
      const earlier = names.get(path.at(-1) ?? '');
      return earlier === undefined || path.length > 1 ? outer.constant(path) : { value: numberValue('int', earlier) };
    };
    let next: number | undefined = 0;
    for (const [name, , ...given] of members) {
      if (given.length > 0) next = numberIn(evaluate(given, { ...outer, constant }).value);
      if (name && next !== undefined) names.set(name.text, next++);
    }
    return { kind: 'int', names: [...names], isFlags };
  }

  private declared(script: string, name: string): Meaning | undefined {
    const { constants, enums } = this.declarations(script) ?? {};
    const listed = enums?.get(name);
    if (listed) return { enumeration: this.enumeration(script, listed.members, listed.isFlags) };
    for (const [key, { members }] of enums ?? [])
      if (key.startsWith('#') && members.some(([first]) => is(first, name))) {
        const found = this.inside({ enumeration: this.enumeration(script, members) }, name);
        return found && 'constant' in found ? { constant: { value: found.constant.value } } : undefined;
      }
    const tokens = constants?.get(name);
    if (!tokens) return undefined;
    const alias =
      tokens.every((token) => token.kind === 'word' || is(token, '.')) && this.lookUp(script, wordsIn(tokens));
    if (alias) return alias;
    const constant = evaluate(tokens, this.scope(script));
    const path =
      constant.value?.kind === 'call' && constant.value.name === 'Resource'
        ? textOf(constant.value.args[0])
        : undefined;
    return path !== undefined && /\.(gd|cs)$/.test(path) ? { script: path } : { constant };
  }

  private member(script: string, name: string): Meaning | undefined {
    const key = `${script} ${name}`;
    if (this.meanings.has(key) || this.pending.has(key)) return this.meanings.get(key);
    this.pending.add(key);
    const meaning = this.lineage(script).reduce<Meaning | undefined>(
      (found, each) => found ?? this.declared(each, name),
      undefined,
    );
    this.pending.delete(key);
    this.meanings.set(key, meaning);
    return meaning;
  }

  private inside(owner: Meaning | undefined, name: string): Meaning | undefined {
    if (!owner || 'constant' in owner) return undefined;
    if ('script' in owner) return this.member(owner.script, name);
    const [, value] = owner.enumeration.names?.find(([each]) => each === name) ?? [];
    return {
      constant: { value: value === undefined ? undefined : numberValue('int', value), type: owner.enumeration },
    };
  }

  private lookUp(script: string, [first = '', ...rest]: readonly string[]): Meaning | undefined {
    const global = (): Meaning | undefined => {
      const path = this.scripts.pathOf(first);
      // A C# enum is global by itself, in whatever file.
      return path === undefined ? undefined : (path.endsWith('.cs') && this.member(path, first)) || { script: path };
    };
    return rest.reduce((owner, name) => this.inside(owner, name), this.member(script, first) ?? global());
  }

  private scope(script: string): Scope {
    return {
      path: (written) => this.pathIn(script, written),
      constant: (names) => {
        const meaning = this.lookUp(script, names);
        return meaning && 'constant' in meaning ? meaning.constant : {};
      },
      type: (names) => {
        const meaning = this.lookUp(script, names);
        if (meaning && 'enumeration' in meaning) return meaning.enumeration;
        if (meaning && 'script' in meaning)
          return { kind: 'resource', name: this.nameOf(meaning.script), script: meaning.script };
        const [first = '', ...rest] = names;
        if (rest.length === 0) return engineType(first);
        // Such as `Tween.EaseType`. What a script of the game's holds under an unknown name is an inner class.
        return this.lookUp(script, [first]) ? VARIANT : { kind: 'int' };
      },
    };
  }

  private typeIn(script: string, tokens: Tokens, isInner = false): GodotType {
    const open = findOutside(tokens, 0, '[');
    const type = this.scope(script).type(wordsIn(tokens.slice(0, open)));
    const [first = VARIANT, second = VARIANT] = isInner
      ? []
      : listAt(tokens, open).map((each) => this.typeIn(script, each, true));
    if (type.kind === 'array' && !type.packed) return { kind: 'array', item: first };
    return type.kind === 'dictionary' ? { kind: 'dictionary', key: first, value: second } : type;
  }

  private exported(script: string, declaration: Declaration, lineage: readonly string[]): Exported {
    const { name, hint, doc } = declaration;
    const given = evaluate(declaration.initial, this.scope(script));
    const shown = given.type ?? (given.value ? typeOfValue(given.value) : VARIANT);
    const args = declaration.hintArguments.map((tokens) => evaluate(tokens, this.scope(script)).value);
    const words = args.flatMap((arg) => textOf(arg) ?? []);
    const isTyped = declaration.type.length > 0;
    const type = hinted(isTyped ? this.typeIn(script, declaration.type) : shown, hint, words);
    const isZero = type.kind !== 'variant' ? isTyped : !isTyped || is(declaration.type[0], 'Variant');
    const declared = declaration.initial.length > 0 ? given.value : isZero ? zeroOf(type) : undefined;
    const assigner = lineage.find((each) => this.declarations(each)?.assigned.has(name));
    const assigned = assigner && evaluate(this.declarations(assigner)?.assigned.get(name) ?? [], this.scope(assigner));
    const bound = (rank: number, unless: string): number | undefined =>
      hint === 'range' && !words.includes(unless) ? numberIn(args[rank]) : undefined;
    // Whether a base's `_init` runs depends on the script's own.
    const initial = assigned ? (assigner === lineage[0] ? assigned.value : undefined) : declared;
    return {
      name,
      type,
      initial,
      script,
      doc: doc.replace(/\[(?:\w+ )?([\w.]+)\]/g, plainTag).replace(/\[\/\w+\]/g, ''),
      min: bound(0, 'or_less'),
      max: bound(1, 'or_greater'),
    };
  }

  private nameOf(script: string): string {
    const name = this.declarations(script)?.name;
    return name !== undefined && this.scripts.pathOf(name) === script ? name : script;
  }

  /** Undefined where there is no such script. */
  readonly at: (script: string) => ScriptClass | undefined = byName((script) => {
    const scripts = this.lineage(script);
    if (scripts.length === 0) return undefined;
    const exports = scripts.flatMap((each) =>
      (this.declarations(each)?.exports ?? []).map((declaration) => this.exported(each, declaration, scripts)),
    );
    const base = this.declarations(scripts.at(-1) ?? '')?.base ?? [];
    const isAllTold = is(base[0], 'Resource') && !scripts.some((each) => this.declarations(each)?.setsAnyName);
    return {
      name: this.nameOf(script),
      scripts,
      engineBase: wordsIn(base)[0] ?? 'Resource',
      exports: new Map(exports.map((each) => [each.name, each])),
      alsoLoads: isAllTold ? scripts.flatMap((each) => this.declarations(each)?.unexported ?? []) : undefined,
    };
  });

  /** By the `name` of a class. */
  named(name: string): ScriptClass | undefined {
    const script = name.startsWith('res://') ? name : this.scripts.pathOf(name);
    return script === undefined ? undefined : this.at(script);
  }
}

function wordsIn(tokens: Tokens): string[] {
  return tokens.filter(({ kind }) => kind === 'word').map(({ text }) => text);
}

/** In a doc comment, `[member hp]` names something and `[b]` only styles it. */
function plainTag(_: string, word: string): string {
  return /^(b|i|u|s|br|code|codeblock|kbd)$/.test(word) ? (word === 'br' ? ' ' : '') : word;
}
