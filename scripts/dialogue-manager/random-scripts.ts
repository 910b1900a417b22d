import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** A whole number from 0 to one less than `sides`. */
export type Dice = (sides: number) => number;

export function diceOf(seed: number): Dice {
  let state = seed;
  return (sides) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * sides);
  };
}

const FILES = 40;
const CUES = 4;

/** Writes scripts that end: a jump only goes to a later cue, unless a response leads back. */
class ScriptWriter {
  private count = 0;
  private cue = 0;

  constructor(
    private readonly dice: Dice,
    private readonly version: number,
    private readonly imports: boolean,
  ) {}

  private pick(...makers: (string | (() => string))[]): string {
    const maker = makers[this.dice(makers.length)] ?? '';
    return typeof maker === 'string' ? maker : maker();
  }

  private number(depth = 0): string {
    const plain = ['State.gold', 'trust', String(this.dice(5)), 'State.luck()'];
    if (depth > 1) return this.pick(...plain);
    return this.pick(
      ...plain,
      () => `${this.number(depth + 1)} ${this.pick('+', '-')} ${this.number(depth + 1)}`,
      () => `(${this.pick('State.gold', 'trust')} - ${this.dice(9)}) ${this.pick('/', '%', '*')} ${1 + this.dice(3)}`,
    );
  }

  private condition(): string {
    const simple = (): string =>
      this.pick('State.met', 'not met', '!State.met', 'trust', 'State.title == "word"', 'trust in [1, 3]', () =>
        [this.number(), this.pick('<', '>=', '==', '!='), this.number()].join(' '),
      );
    const joined = (): string => `${simple()} ${this.pick('and', 'or')} ${this.pick('met', 'trust > 1')}`;
    return this.pick(simple, simple, joined, () => `${joined()} ${this.pick('and', 'or')} State.gold < 2`);
  }

  private words(): string {
    const piece = this.pick(
      '',
      '',
      () => ` {{${this.number()}}} left`,
      ' {{State.met}}, {{State.title}}!',
      ' [[a|b "c"|100% {{trust}}]].',
      ' [b]bold [color=#ff0000]red[/color][/b]',
      ' so[wait=0.5] [speed=2]quick',
      ' [if met]yes[else]no[/if].',
      ' #1 // <<x>> {y} 12\\: 30 [E] a\\nb',
    );
    return `${this.pick('Ann: ', 'Old Bob: ', '')}Line ${++this.count}${piece}${this.pick('', '', ' [#calm, mood=low]')}`;
  }

  private jump(): string {
    const later = this.cue + 1 + this.dice(CUES - this.cue);
    const cue = later < CUES ? `cue_${later}` : this.imports ? `other/cue_${this.dice(CUES)}` : undefined;
    return this.pick('=> END', '=> END!', ...(cue ? [`=> ${cue}`, `=> ${cue}`, `=>< ${cue}`, `=>< ${cue}`] : []));
  }

  private guard(): string {
    return ` [if ${this.condition().replace(/ in \[.*?\]/, ' > 1')}${this.version >= 4 ? ' /' : ''}]`;
  }

  private block(depth: number): string[] {
    return Array.from({ length: 1 + this.dice(3) }, () => this.statement(depth)).flat();
  }

  private statement(depth: number): string[] {
    const body = (): string[] => this.block(depth + 1).map((line) => `\t${line}`);
    const some = (make: (rank: number) => string[]): string[] =>
      Array.from({ length: 2 + this.dice(2) }, (_, rank) => make(rank)).flat();
    const isModern = this.version >= 3;
    switch (this.dice(depth > 2 ? 7 : 13)) {
      case 0:
        return [this.pick(`set State.gold ${this.pick('=', '+=', '-=')} ${this.number()}`, 'set met = not met')];
      case 1:
        return [this.pick('do State.shake(2)', 'do wait(0.1)', 'set trust += 1', 'set State.title = "word"')];
      case 2:
        return [this.pick('', '# A comment.'), this.words()];
      case 3:
        return depth > 0 ? [this.jump()] : [this.words(), '\tand more'];
      case 7:
      case 8:
        return [
          `if ${this.condition()}${this.pick('', ':')}`,
          ...body(),
          ...(this.dice(2) ? [`elif ${this.condition()}`, ...body()] : []),
          ...(this.dice(2) ? ['else', ...body()] : []),
        ];
      case 9:
        return [
          this.words(),
          ...some((rank) => {
            const head = `- Answer ${++this.count}${rank > 0 && this.dice(2) ? this.guard() : ''}`;
            const jump = this.pick(() => this.jump(), `=> cue_${this.cue}`);
            return this.dice(3) === 0
              ? [`${head} ${isModern ? jump : jump.replace('=><', '=>')}`]
              : [head, ...(this.dice(3) ? body() : [])];
          }),
        ];
      case 10:
        return [
          this.words(),
          ...some((rank) => {
            const head = `%${this.pick('', '', '3')}${isModern && rank > 0 && this.dice(3) === 0 ? this.guard() : ''}`;
            return isModern && this.dice(3) === 0 ? [head, ...body()] : [`${head} ${this.words()}`];
          }),
        ];
      case 11:
        return isModern
          ? [
              `match ${this.number()}`,
              ...[...some(() => [`when ${this.pick('0', '1', '2', '> 2', '1, 3')}`, ...body()]), 'else', ...body()].map(
                (line) => `\t${line}`,
              ),
            ]
          : [this.words()];
      case 12:
        // Version 2 only goes round again from a plain line.
        return [
          'while State.turns < 3',
          '\tset State.turns += 1',
          ...body(),
          ...(isModern ? [] : [`\t${this.words()}`]),
        ];
      default:
        return [this.words()];
    }
  }

  file(): string {
    const lines = [...(this.imports ? ['import "res://script_0.dialogue" as other'] : []), 'using State', ''];
    for (; this.cue < CUES; this.cue++)
      lines.push(`~ cue_${this.cue}`, this.words(), ...this.block(0), ...this.block(0), this.pick('', '=> END'), '');
    return lines.join('\n');
  }
}

/** A Godot project of random scripts, in the syntax of this copy of the plug-in. */
export function writeRandomGame(folder: string, plugin: string, dice: Dice): string {
  const version = Number(/^version="(\d+)/m.exec(readFileSync(join(plugin, 'plugin.cfg'), 'utf8'))?.[1]);
  mkdirSync(folder, { recursive: true });
  cpSync(plugin, join(folder, 'addons/dialogue_manager'), { recursive: true });
  writeFileSync(join(folder, 'project.godot'), '[autoload]\nState="*res://state.gd"\n');
  writeFileSync(
    join(folder, 'state.gd'),
    'extends Node\nvar gold := 0\nvar trust = 0\nvar turns: int\nvar met = false\nvar title = ""\nfunc luck():\n\treturn 1\n',
  );
  for (let rank = 0; rank < FILES; rank++)
    writeFileSync(join(folder, `script_${rank}.dialogue`), new ScriptWriter(dice, version, rank % 3 === 1).file());
  return folder;
}
