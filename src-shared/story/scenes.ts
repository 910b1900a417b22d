import { isJson } from '../change/json';
import { memoize } from '../change/memo';
import { dotted, type Path, pathTo } from '../change/path';
import { ADDRESS_FORMS, addressOf } from '../data/address';
import { isInSchema } from '../data/format';
import type { Branch, ChoiceOption, RollOption, Step } from '../data/schema/steps';
import type { Scene } from '../data/schema/story';
import { type Binder, NONE, type Once, REPEATABLE } from './binder';
import { gameEvent } from './events';
import type { Guard, Instruction, OptionRule, SceneRule, StepRule } from './rules';

type AnyOption = Branch & ChoiceOption & RollOption;

function optionsOf(step: Step): readonly (Branch | ChoiceOption | RollOption)[] {
  if (step.type === 'if') return step.branches ?? NONE;
  return step.type === 'choice' || step.type === 'random' ? (step.options ?? NONE) : NONE;
}

/** How a scene's steps are numbered: at every depth, in reading order. */
interface Numbering {
  readonly length: number;
  /** Of two labels with one name, the first. */
  readonly labels: ReadonlyMap<string, number>;
  /** For each step, the number that follows all that it holds. */
  readonly ends: readonly number[];
}

const numberingOf = memoize((scene: Scene): Numbering => {
  const [labels, ends]: [Map<string, number>, number[]] = [new Map(), []];
  const visit = (step: Step): void => {
    const index = ends.push(0) - 1;
    if (step.type === 'label' && !labels.has(step.name)) labels.set(step.name, index);
    for (const option of optionsOf(step)) option.steps?.forEach(visit);
    ends[index] = ends.length;
  };
  scene.steps?.forEach(visit);
  return { length: ends.length, labels, ends };
});

/** Lowers a tree of steps to a flat list in which each step names the next. */
class SceneLowering {
  readonly steps: StepRule[] = [];
  private readonly numbering: Numbering;

  constructor(
    private readonly bind: Binder,
    id: string,
    scene: Scene,
  ) {
    this.numbering = numberingOf(scene);
    this.body(scene.steps, ['story_scenes', id], 0, this.numbering.length);
  }

  /** Lowers the steps of `owner`, numbered from `first`, after which play goes on at `after`. Gives the next free number. */
  private body(steps: readonly Step[] = NONE, owner: Path, first: number, after: number): number {
    let index = first;
    for (const [rank, step] of steps.entries()) {
      const at = pathTo(owner, 'steps', rank);
      const end = this.numbering.ends[index] ?? after;
      const next = rank === steps.length - 1 ? after : end;
      const once = step.type === 'line' ? this.onceOf(step, at) : REPEATABLE;
      const tests = withTests(this.bind.guard(step.conditions, at), once.tests);
      this.steps[index] = Object.assign(this.instruction(step, at, index, next, once), { at, tests, next });
      index = end;
    }
    return index;
  }

  private onceOf({ id, once }: Pick<Branch, 'id' | 'once'>, at: Path): Once {
    return once ? this.bind.once('spent', id ?? dotted(at), [...at, 'once']) : REPEATABLE;
  }

  private labelled(label: string | undefined): number | undefined {
    return label === undefined ? undefined : this.numbering.labels.get(label);
  }

  private options(
    options: readonly AnyOption[] = NONE,
    owner: Path,
    index: number,
    next: number,
    kind: 'if' | 'choice' | 'random',
  ): Instruction {
    let first = index + 1;
    const lowered = options.map((option, rank): OptionRule => {
      const at = pathTo(owner, kind === 'if' ? 'branches' : 'options', rank);
      const after = (kind === 'choice' ? this.labelled(option.goto) : undefined) ?? next;
      const target = option.steps?.length ? first : after;
      first = this.body(option.steps, at, first, after);
      const once = this.onceOf(option, at);
      const weight = kind === 'random' ? (option.weight ?? 1) : 1;
      const never: Guard = weight > 0 ? NONE : [{ any: NONE, origin: 'own', at: [...at, 'weight'] }];
      const tests = withTests(withTests(this.bind.guard(option.conditions, at), never), once.tests);
      return {
        at,
        id: option.id,
        text: kind === 'choice' ? option.text : undefined,
        weight,
        tests,
        writes: once.writes,
        target,
      };
    });
    return { kind, options: lowered };
  }

  /** A name that does not exist is an error of the data, and does nothing here. */
  private instruction(step: Step, at: Path, index: number, next: number, once: Once): Instruction {
    const { bind } = this;
    switch (step.type) {
      case 'line':
        return { kind: 'line', id: step.id, speaker: step.speaker, text: step.text, writes: once.writes };
      case 'set_value':
        return { kind: 'write', write: bind.write(step, at, 'effect') };
      case 'if':
        return this.options(step.branches, at, index, next, step.type);
      case 'choice':
      case 'random':
        return this.options(step.options, at, index, next, step.type);
      case 'end':
        return { kind: 'jump', target: this.numbering.length };
      case 'goto': {
        if (step.scene === undefined) return { kind: 'jump', target: this.labelled(step.label) ?? next };
        const [scene, data] = [bind.scenes.get(step.scene), bind.game.story_scenes.get(step.scene)];
        if (scene === undefined || !data) return { kind: 'nothing' };
        return {
          kind: 'switch',
          scene,
          target: step.label === undefined ? 0 : (numberingOf(data).labels.get(step.label) ?? 0),
        };
      }
      case 'move': {
        const room = bind.game.format.world === 'map' ? bind.rooms.get(step.room) : undefined;
        return room === undefined ? { kind: 'nothing' } : { kind: 'move', room };
      }
      case 'command':
        return { kind: 'command', name: step.name, args: step.args?.filter(isJson) ?? NONE };
      case 'audio':
        return { kind: 'audio', channel: step.channel ?? 'music' };
      case 'label':
        return { kind: 'nothing' };
    }
  }
}

function withTests(guard: Guard, more: Guard): Guard {
  return more.length === 0 ? guard : [...guard, ...more];
}

export function lowerScene(bind: Binder, id: string, scene: Scene): SceneRule {
  const form = 'story_scenes.*.times_played';
  const isCounted = isInSchema(ADDRESS_FORMS[form], bind.game.format);
  return {
    id,
    event: gameEvent('scene', id),
    steps: new SceneLowering(bind, id, scene).steps,
    onLeft: isCounted ? [bind.count(addressOf(form, id), ['story_scenes', id])] : NONE,
  };
}
