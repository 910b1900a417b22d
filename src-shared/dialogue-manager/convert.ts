import type { Phrase } from '../messages/language';
import { quote } from '../script/expression';
import { toIdentifier } from '../script/names';
import { INDENT } from '../script/print';
import type { LineProblem } from '../script/problem';
import { encodeId } from '../script/statement';
import type { ScriptFile } from '../script/yarn-files';
import { type Cue, cueName, type FileCues, type JumpGraph, type OutlinedFile } from './cues';
import { casesOf, parseCode } from './expression';
import { translationsOf } from './game';
import { MATCHED } from './names';
import { MISTAKES, UNEXPRESSED, WARNINGS } from './notices';
import { allLines, type SourceLine } from './outline';
import { type Spoken, spokenOf } from './spoken';
import { LineValues, type Reading } from './values';
import { Wording } from './wording';

export interface Conversion extends Reading {
  readonly cues: ReadonlyMap<string, FileCues>;
  readonly jumps: JumpGraph;
  /** The `[ID:…]` met so far. */
  readonly lineIds: Set<string>;
}

/** A line's words as a script has them, in the source language and in the others. */
export interface Translated {
  readonly source: string;
  readonly others: ReadonlyMap<string, string>;
}

const TOP = 'top';
const labelOf = (cue: string): string => `cue_${toIdentifier(cue)}`;
const isBlank = ({ kind }: SourceLine): boolean => kind === 'blank';
const conditionIn = ({ text }: SourceLine): string | undefined => /^(?:if|elif|else if|while) (.*)/.exec(text)?.[1];

/** Writes one `.dialogue` file as a script, with a node for each cue. */
export class Converter {
  readonly errors: LineProblem[] = [];
  readonly warnings: LineProblem[] = [];
  /** By line. */
  readonly translated = new Map<number, Translated>();
  private readonly lines: string[] = [];
  private readonly origins: number[] = [];
  private readonly own: FileCues;
  private readonly targets = new Map<string, Cue>();
  private cue: Cue | undefined;
  private depth = 0;
  private loops = 0;
  private hasTop = false;

  constructor(
    private readonly conversion: Conversion,
    private readonly file: OutlinedFile,
  ) {
    const { cues, godot } = conversion;
    this.own = cues.get(file.path) ?? { prefix: '', cues: [], lost: [] };
    this.errors.push(...file.errors);
    for (const cue of this.own.cues) {
      if (this.targets.has(cue.name)) this.errors.push({ line: cue.line, words: MISTAKES.repeatedCue(cue.name) });
      this.targets.set(cue.name, cue);
    }
    for (const { link, prefix, line } of file.imports) {
      const imported = cues.get(godot.locate(link));
      if (!imported) this.errors.push({ line, words: MISTAKES.lackingImport(link) });
      for (const cue of imported?.cues ?? []) this.targets.set(`${prefix}/${cue.name}`, cue);
    }
  }

  script(): ScriptFile {
    const outer = this.own.cues.filter(({ within }) => !within);
    for (const cue of this.own.cues) this.node(cue, outer[outer.indexOf(cue) + 1]);
    for (const scene of this.own.lost) this.warnings.push({ line: 1, words: WARNINGS.lostCue(scene) });
    return { name: this.file.name, text: this.lines.join('\n'), origins: this.origins };
  }

  private write(line: number, text: string): void {
    this.lines.push(INDENT.repeat(this.depth) + text);
    this.origins.push(line);
  }

  private partFromLastMenu(): void {
    this.write(1, '');
  }

  private indented(write: () => void): void {
    this.depth++;
    write();
    this.depth--;
  }

  private values(line: number): LineValues {
    return new LineValues(this.conversion, this.file.using, { file: this.file.name, line });
  }

  private list(line: number, words: Phrase): void {
    this.values(line).list(words);
  }

  private node(cue: Cue, next: Cue | undefined): void {
    const { name, line, scene, isStored, stamp, body, within } = cue;
    const title = name ? `${this.own.prefix}: ${name}` : this.own.prefix;
    const headers = { title: scene, name: isStored ? '' : title, file: this.file.path, cue: name, imported: stamp };
    for (const [key, value] of Object.entries(headers)) if (value) this.write(line, `${key}: ${value}`);
    this.write(line, '---');
    const top = this.lines.length;
    this.write(line, '');
    this.cue = cue;
    this.loops = 0;
    this.hasTop = false;
    if (within) this.write(line, `<<jump ${quote(within.scene)} at ${labelOf(name)}>>`);
    else {
      this.block(body);
      const last = body.findLast((one) => !isBlank(one));
      const hasLeft = last?.kind === 'jump' && !last.chance && last.text.startsWith('=> ');
      if (next && !hasLeft) this.leave(next.line, next);
    }
    if (this.hasTop) this.lines[top] = `<<label ${TOP}>>`;
    this.write(line, '===');
  }

  private block(lines: readonly SourceLine[]): void {
    for (let index = 0; index < lines.length; ) {
      const first = lines[index];
      const run = (belongs: (line: SourceLine) => boolean): SourceLine[] => {
        const start = index++;
        for (let next = lines[index]; next && belongs(next); next = lines[index]) index++;
        return lines.slice(start, index).filter((one) => !isBlank(one));
      };
      if (first?.chance) this.outcomes(run(({ chance }) => chance !== undefined));
      else if (first?.kind === 'response') this.responses(run((one) => isBlank(one) || one.kind === 'response'));
      else if (first?.kind === 'condition')
        this.branches(
          run((one) => isBlank(one) || (one.kind === 'condition' && one.text.startsWith('el'))),
          (branch) => {
            const source = conditionIn(branch);
            return source === undefined ? undefined : this.values(branch.line).condition(parseCode(source));
          },
        );
      else if (first) {
        this.step(first);
        index++;
      }
    }
  }

  private step(source: SourceLine): void {
    const { kind, line, text, children } = source;
    if (kind === 'dialogue') this.dialogue(source);
    else if (kind === 'while') this.loop(source);
    else if (kind === 'match') this.match(source);
    else if (kind === 'when') this.errors.push({ line, words: MISTAKES.strayWhen });
    else if (kind === 'block') this.block(children);
    else if (kind === 'condition' || kind === 'response') this.block([{ ...source, chance: undefined }]);
    else {
      if (kind === 'cue') this.write(line, `<<label ${labelOf(cueName(source))}>>`);
      if (kind === 'mutation') this.mutation(line, text);
      if (kind === 'jump') this.jump(line, text);
      this.strays(children);
    }
  }

  /** Lines indented under one that takes none. Version 2 plays them, and later ones do not. */
  private strays(lines: readonly SourceLine[]): void {
    const first = lines.find((one) => !isBlank(one));
    if (!first || this.conversion.godot.version === 2) this.block(lines);
    else {
      this.warnings.push({ line: first.line, words: WARNINGS.neverPlayed });
      this.write(first.line, '<<if false>>');
      this.indented(() => this.block(lines));
      this.write(first.line, '<<endif>>');
    }
  }

  private mutation(line: number, text: string): void {
    const [, word = '', source = ''] = /^(\S+) (.*)/.exec(text) ?? [];
    const step = this.values(line).mutation(parseCode(source));
    const isAwaited = (word !== 'do!' && word !== '$>>') || /^<<(set|command "wait")/.test(step);
    this.write(line, isAwaited ? step : `${step} #not_awaited`);
  }

  private body({ line, children }: SourceLine): void {
    if (children.length === 0) this.errors.push({ line, words: MISTAKES.emptyBlock });
    this.indented(() => this.block(children));
  }

  private branches(all: readonly SourceLine[], conditionOf: (branch: SourceLine) => string | undefined): void {
    for (const [rank, branch] of all.entries()) {
      const condition = conditionOf(branch);
      const isElse = condition === undefined && rank > 0 && rank === all.length - 1;
      this.write(branch.line, isElse ? '<<else>>' : `<<${rank > 0 ? 'elseif' : 'if'} ${condition ?? 'true'}>>`);
      this.body(branch);
    }
    if (all[0]) this.write(all[0].line, '<<endif>>');
  }

  private loop(source: SourceLine): void {
    const { line } = source;
    const last = source.children.at(-1);
    const endsPlainly =
      !last?.chance && (last?.kind === 'mutation' || (last?.kind === 'dialogue' && last.children.length === 0));
    if (this.conversion.godot.version === 2 && (!endsPlainly || this.depth > 0)) this.list(line, UNEXPRESSED.endOfLoop);
    const label = `while_${++this.loops}`;
    this.write(line, `<<label ${label}>>`);
    this.write(line, `<<if ${this.values(line).condition(parseCode(conditionIn(source) ?? ''))}>>`);
    this.body(source);
    this.write(line, `${INDENT}<<goto ${label}>>`);
    this.write(line, '<<endif>>');
  }

  /** A value that is asked of the game, or rolled, is kept in a fact, so that each case sees the same. */
  private match({ line, text, children }: SourceLine): void {
    const code = parseCode(text.slice('match '.length));
    const cases = children.filter(({ kind }) => kind === 'when');
    const others = children.filter((one) => !isBlank(one) && one.kind !== 'when');
    for (const other of others)
      if (!other.text.startsWith('else')) this.errors.push({ line: other.line, words: MISTAKES.underMatch });
    if (children.length === 0) this.errors.push({ line, words: MISTAKES.emptyBlock });
    const isSteady = this.values(line).isSteady(code);
    const subject = isSteady ? `(${code.source})` : `${MATCHED}${toIdentifier(code.source)}`.replace(/_+$/, '');
    if (!isSteady) this.mutation(line, `set ${subject} = ${code.source}`);
    this.branches([...cases, ...others], (branch) =>
      branch.kind === 'when'
        ? this.values(branch.line).condition(casesOf(subject, branch.text.slice('when '.length)))
        : undefined,
    );
  }

  private outcomes(all: readonly SourceLine[]): void {
    const [first] = all;
    const isPlain = first?.kind === 'dialogue' && !spokenOf(first.text, false).jump;
    if (first && !isPlain && all.every(({ chance }) => chance?.condition)) this.list(first.line, UNEXPRESSED.noOutcome);
    this.partFromLastMenu();
    for (const source of all) {
      const { line, chance, text } = source;
      const guard = chance?.condition ? ` <<if ${this.values(line).condition(parseCode(chance.condition))}>>` : '';
      if (source !== all.at(-1) && text.includes('=>< ')) this.list(line, UNEXPRESSED.picksAgain);
      this.write(line, `=> ...${guard} #silent #weight:${chance?.weight}`);
      this.indented(() => this.step(source));
    }
  }

  private responses(all: readonly SourceLine[]): void {
    const parts = all.map((source) => ({ source, spoken: spokenOf(source.text.slice(2), true) }));
    const line = all[0]?.line ?? 1;
    const hasElse = allLines(all).some(({ kind, text }) => kind === 'condition' && text.startsWith('el'));
    if (this.conversion.godot.version === 2 && this.depth > 0 && hasElse) this.list(line, UNEXPRESSED.endOfMenu);
    if (parts.every(({ spoken }) => spoken.condition)) this.list(line, UNEXPRESSED.noResponse);
    this.partFromLastMenu();
    for (const { source, spoken } of parts) {
      for (const mutation of this.say(source, spoken, '-> '))
        this.list(source.line, UNEXPRESSED.dropped(`[${mutation}]`));
      this.indented(() => {
        if (spoken.jump === undefined) this.block(source.children);
        else {
          this.jump(source.line, spoken.jump);
          this.strays(source.children);
        }
      });
    }
  }

  private dialogue(source: SourceLine): void {
    const { line, text, children } = source;
    const stray = children.findIndex((one) => !isBlank(one) && (one.kind !== 'dialogue' || one.children.length > 0));
    const more = stray < 0 ? children : children.slice(0, stray);
    const isConcurrent = text.startsWith('| ');
    if (isConcurrent) this.list(line, UNEXPRESSED.concurrent);
    const whole = [text.slice(isConcurrent ? 2 : 0), ...more.map((one) => one.text.replace(/^\\(?![n:[\]])/, ''))];
    const joined = spokenOf(whole.join('\n'), false);
    // Version 2 trims the first line before it adds the others.
    const isTrimmed = this.conversion.godot.version === 2 && more.length > 0;
    const spoken = isTrimmed ? { ...joined, text: joined.text.replace(/(?<! ) +\n/g, '\n') } : joined;
    for (const mutation of this.say(source, spoken, '')) {
      this.list(line, UNEXPRESSED.afterLine(mutation));
      this.mutation(line, mutation);
    }
    if (spoken.jump !== undefined) this.jump(line, spoken.jump);
    if (this.conversion.godot.version === 2) this.block(children.slice(more.length));
    else if (stray >= 0) this.errors.push({ line: children[stray]?.line ?? line, words: MISTAKES.underDialogue });
  }

  /** Writes a line or an option, and gives the mutations that stood in its text. */
  private say({ line, notes }: SourceLine, { speaker, text, id, tags, condition }: Spoken, arrow: string): string[] {
    const { godot, book, lineIds } = this.conversion;
    const values = this.values(line);
    const wording = new Wording(values);
    const translations = translationsOf(godot, text, id);
    const name = wording.speaker(speaker);
    const head = name ? `${/^[-=]/.test(name) ? '\\' : ''}${name}: ` : '';
    // The game shows the source language's own entry too, as where the text is only a key.
    const words = head + wording.text(translations.get(book.language) ?? text);
    translations.delete(book.language);
    const others = new Map([...translations].map(([code, other]) => [code, head + new Wording(values).text(other)]));
    if (others.size > 0) this.translated.set(line, { source: words, others });

    const suffixes = condition ? [`<<if ${values.condition(parseCode(condition.source))}>>`] : [];
    if (condition && !condition.hasSlash && (godot.version ?? 0) >= 4) values.list(UNEXPRESSED.oldCondition);
    for (const tag of tags) {
      const kept = tag.replace(/[\s<{}]+|(?<=^(?:line|shadow)):/g, '_');
      if (kept !== tag) values.list(UNEXPRESSED.tag(tag, kept));
      suffixes.push(`#${kept}`);
    }
    if (id !== undefined && lineIds.has(id)) values.list(UNEXPRESSED.repeatedId(id));
    else if (id !== undefined) {
      lineIds.add(id);
      suffixes.push(`#line:${encodeId(id)}`);
    }
    for (const note of notes) this.write(line, `// ${note}`);
    this.write(line, [arrow + words, ...suffixes].join(' '));
    return wording.mutations;
  }

  private isInDetour(): boolean {
    return this.conversion.isTyped && this.conversion.jumps.isInDetour(this.cue?.scene ?? '');
  }

  private jump(line: number, text: string): void {
    const returns = text.startsWith('=><');
    const name = text.replace(/^=><? /, '').trim();
    const target = this.targets.get(name);
    const [, source] = /^\{\{(.*?)\}\}/.exec(name) ?? [];
    const from = this.cue?.scene ?? '';
    if (name === 'END!') this.write(line, '<<stop>>');
    else if (name === 'END') {
      if (!returns) this.write(line, this.isInDetour() ? '<<return>>' : '<<stop>>');
    } else if (source !== undefined) {
      const prefix = `${this.own.prefix}_`;
      this.list(line, UNEXPRESSED.namedCue(prefix));
      for (const { scene } of this.own.cues) this.conversion.jumps.add(from, scene, returns);
      this.goTo(line, `{${quote(prefix)} + (${this.values(line).text(parseCode(source))})}`, returns);
    } else if (!target) this.errors.push({ line, words: MISTAKES.unknownCue(name) });
    else this.leave(line, target, returns);
  }

  private leave(line: number, { scene, within, name }: Cue, returns = false): void {
    const { jumps } = this.conversion;
    const from = this.cue?.scene ?? '';
    if (!returns && (within?.scene ?? scene) === from) {
      this.hasTop ||= !within;
      this.write(line, `<<goto ${within ? labelOf(name) : TOP}>>`);
      return;
    }
    jumps.add(from, scene, returns);
    if (within && (returns || this.isInDetour())) this.list(line, UNEXPRESSED.innerCue);
    else if (this.isInDetour() && jumps.leadsTo(scene, from)) this.list(line, UNEXPRESSED.loopInDetour);
    this.goTo(line, quote(scene), returns);
  }

  /** Our jump gives up the open detours, and Dialogue Manager's keeps them. A detour and a return do as it does. */
  private goTo(line: number, target: string, returns: boolean): void {
    this.write(line, `<<${returns || this.isInDetour() ? 'detour' : 'jump'} ${target}>>`);
    if (!returns && this.isInDetour()) this.write(line, '<<return>>');
  }
}
