import { asList, entriesOf, isJson } from '../change/json';
import { dotted, type Path, pathTo } from '../change/path';
import { ADDRESS_FORMS, addressOf } from '../data/address';
import { isInSchema } from '../data/format';
import type { Expression } from '../data/schema/expression';
import type { Branch, ChoiceOption, RollOption, Step } from '../data/schema/steps';
import type { Scene } from '../data/schema/story';
import { complexityOf } from '../data/values/expressions';
import { sceneIdOf } from '../data/values/operations';
import { phrase } from '../messages/language';
import { lowerAssignment } from './assignments';
import { type Binder, NONE, REPEATABLE } from './binder';
import type { Calls } from './calls';
import { gameEvent } from './events';
import type {
  Go,
  Guard,
  Instruction,
  OptionRule,
  Question,
  Ranking,
  SceneRule,
  StepRule,
  Term,
  Wording,
  Write,
} from './rules';
import { at as item } from './rules';
import { type Numbering, numberingOf, scenesNamedBy } from './scene-index';
import { constant } from './terms';

type AnyOption = Branch & ChoiceOption & RollOption;
type Worded = Pick<ChoiceOption, 'speaker_name' | 'markup' | 'values'>;
type Asked<T> = { readonly lowered: T; readonly questions: readonly Question[] };

function go(target: number, writes: readonly Write[] = NONE, scene?: number, room?: number): Go {
  return { does: 'go', target, writes, scene, room };
}

function withTests(guard: Guard, more: Guard): Guard {
  return more.length === 0 ? guard : [...guard, ...more];
}

/** Tags are the team's own words, and no schema checks them. */
function tagsOf(part: object): readonly string[] {
  return 'tags' in part && isJson(part.tags) ? asList(part.tags).filter((tag) => typeof tag === 'string') : NONE;
}

function placed(place: Pick<StepRule, 'at' | 'tests' | 'next'>, instruction: Instruction): StepRule {
  return Object.assign(instruction, place);
}

const branching = (options: OptionRule[]): Instruction => ({ kind: 'if', does: 'branch', options });

function branch(at: Path, tests: Guard, target: number, writes: readonly Write[] = NONE): OptionRule {
  return {
    at,
    id: undefined,
    speaker: undefined,
    text: undefined,
    wording: undefined,
    weight: 1,
    tests,
    writes,
    target,
  };
}

/**
 * Lowers a tree of steps to a flat list in which each step names the next. A step that needs several, such as one that
 * asks the game something first, starts in its own place and goes on in steps that are added after all the others.
 */
class SceneLowering {
  readonly steps: StepRule[] = [];
  private readonly numbering: Numbering;
  /** The number of the step that closes the scene, where it has one. Added steps come after it. */
  private readonly end: number;
  private added = 0;

  constructor(
    private readonly bind: Binder,
    private readonly calls: Calls,
    private readonly id: string,
    scene: Scene,
    private readonly onLeft: readonly Write[],
  ) {
    this.numbering = numberingOf(scene);
    this.end = this.numbering.length;
    const at = ['story_scenes', id];
    this.body(scene.steps, at, 0, this.end);
    const next = this.end + this.added + 1;
    const sites = calls.sitesOf(id);
    if (sites) this.steps[this.end] = { kind: 'nothing', does: 'return', sites, writes: onLeft, at, tests: NONE, next };
    else if (this.added > 0) this.steps[this.end] = { kind: 'nothing', ...go(next), at, tests: NONE, next };
  }

  /** Lowers the steps of `owner`, numbered from `first`, after which play goes on at `after`. Gives the next free number. */
  private body(steps: readonly Step[] = NONE, owner: Path, first: number, after: number): number {
    let index = first;
    for (const [rank, step] of steps.entries()) {
      const end = this.numbering.ends[index] ?? after;
      this.steps[index] = this.step(step, pathTo(owner, 'steps', rank), index, rank === steps.length - 1 ? after : end);
      index = end;
    }
    return index;
  }

  private step(step: Step, at: Path, index: number, next: number): StepRule {
    if (!step.conditions) return this.action(step, at, index, NONE, next);
    const { lowered: tests, questions } = this.bind.terms.asking(() => this.bind.guard(step.conditions, at));
    if (questions.length === 0) return this.action(step, at, index, tests, next);
    const lowered = branch(at, tests, this.add(this.action(step, at, index, NONE, next)));
    return this.branches([{ lowered, questions }], at, NONE, next);
  }

  private add(step: StepRule): number {
    const index = this.end + ++this.added;
    this.steps[index] = step;
    return index;
  }

  private forgetting(questions: readonly Question[]): Write[] {
    return questions.map(({ slot, at }) => ({
      address: item(this.bind.slots, slot).key,
      op: 'set',
      value: 0,
      slot,
      origin: 'implicit',
      at,
    }));
  }

  /** Asks each question in turn, then runs the instruction. `make` is told where to go on, by way of forgetting the answers. */
  private afterAsking(
    questions: readonly Question[],
    at: Path,
    tests: Guard,
    next: number,
    make: (next: number) => Instruction,
  ): StepRule {
    if (questions.length === 0) return Object.assign(make(next), { at, tests, next });
    const forget = this.add({ kind: 'nothing', ...go(next, this.forgetting(questions)), at, tests: NONE, next });
    const last: StepRule = Object.assign(make(forget), { at, tests: NONE, next: forget });
    return questions.reduceRight((following: StepRule, question, rank): StepRule => {
      const target = this.add(following);
      const writes = this.bind.anyChange(question.slot, question.at);
      return {
        kind: 'nothing',
        does: 'ask',
        question,
        writes,
        target,
        at,
        tests: rank === 0 ? tests : NONE,
        next: rank === 0 ? next : target,
      };
    }, last);
  }

  private wording(part: Worded, at: Path): Wording | undefined {
    const { speaker_name: speakerName, markup = false, values } = part;
    const tags = tagsOf(part);
    if (speakerName === undefined && !markup && !values && tags.length === 0) return undefined;
    const terms = entriesOf(values ?? {}).map(([name, expression]): [string, Term] => [
      name,
      this.bind.terms.term(expression, pathTo(at, 'values', name), undefined, { kind: 'shown' }),
    ]);
    return { speakerName, markup, values: new Map(terms), tags };
  }

  private labelled(label: string | undefined): number | undefined {
    return label === undefined ? undefined : this.numbering.labels.get(label);
  }

  private options(
    options: readonly AnyOption[] = NONE,
    owner: Path,
    index: number,
    next: number,
    type: Step['type'],
  ): Asked<OptionRule>[] {
    const { bind } = this;
    const isChoice = type === 'choice';
    let first = index + 1;
    return options.map((option, rank) => {
      const at = pathTo(owner, type === 'if' ? 'branches' : 'options', rank);
      const after = (isChoice ? this.labelled(option.goto) : undefined) ?? next;
      const target = option.steps?.length ? first : after;
      first = this.body(option.steps, at, first, after);
      const once = bind.onceOf(option, at);
      const weight = type === 'random' ? (option.weight ?? 1) : 1;
      const never: Guard = weight > 0 ? NONE : [{ any: NONE, origin: 'own', at: [...at, 'weight'] }];
      return bind.terms.asking(() => ({
        at,
        id: option.id,
        tests: withTests(withTests(bind.guard(option.conditions, at), never), once.tests),
        speaker: isChoice ? option.speaker : undefined,
        text: isChoice ? option.text : undefined,
        wording: isChoice ? this.wording(option, at) : undefined,
        weight,
        writes: once.writes,
        target,
      }));
    });
  }

  /** A step whose options are all looked at together. */
  private amongOptions(
    options: readonly Asked<OptionRule>[],
    at: Path,
    tests: Guard,
    next: number,
    make: (options: OptionRule[]) => Instruction,
  ): StepRule {
    const questions = options.some((option) => option.questions.length > 0)
      ? options.flatMap((option) => option.questions)
      : NONE;
    const forgotten = this.forgetting(questions);
    const lowered = options.map(({ lowered: option }) =>
      questions.length > 0 ? { ...option, writes: [...option.writes, ...forgotten] } : option,
    );
    return this.afterAsking(questions, at, tests, next, () => make(lowered));
  }

  /** A branch only asks its questions once those before it have failed. */
  private branches(options: readonly Asked<OptionRule>[], at: Path, tests: Guard, next: number): StepRule {
    const asking = options.findIndex(({ questions }, rank) => rank > 0 && questions.length > 0);
    if (asking < 0) return this.amongOptions(options, at, tests, next, branching);
    const rest = branch(at, NONE, this.add(this.branches(options.slice(asking), at, NONE, next)));
    return this.amongOptions(
      [...options.slice(0, asking), { lowered: rest, questions: NONE }],
      at,
      tests,
      next,
      branching,
    );
  }

  private ranking(options: readonly Branch[], at: Path): Ranking {
    const { bind } = this;
    const { saliency } = bind.game;
    const counts = (saliency === 'random_least_seen' || saliency === 'least_seen') && options.length > 1;
    return {
      complexities: options.map(({ conditions, once }) =>
        saliency === 'first' ? 0 : complexityOf(conditions) + Number(once === true),
      ),
      seen: counts
        ? options.map((_, rank) => bind.slot(bind.internal('seen', dotted([...at, rank]), 'meta', Infinity)))
        : NONE,
      breaksTies: saliency === 'random_least_seen' ? 'chance' : 'first',
    };
  }

  /** In a scene that a detour may lead to, the detours are first given up. */
  private unwinding(at: Path, instruction: Instruction, next: number): Instruction {
    const writes = this.calls.leftBehind(this.id);
    if (!writes) return instruction;
    return {
      kind: 'nothing',
      does: 'unwind',
      writes,
      target: this.add(Object.assign(instruction, { at, tests: NONE, next })),
    };
  }

  /** A name that does not exist is an error of the data, and does nothing here. */
  private toScene(step: Extract<Step, { type: 'goto' | 'detour' }>, id: string, at: Path, next: number): Instruction {
    const scene = this.bind.scenes.get(id);
    const data = this.bind.game.story_scenes.get(id);
    if (scene === undefined || !data) return { kind: 'nothing', ...go(next) };
    if (step.type === 'detour') {
      this.calls.add(this.id, next, this.onLeft, id);
      return { kind: 'detour', does: 'call', scene };
    }
    const target = step.label === undefined ? 0 : (numberingOf(data).labels.get(step.label) ?? 0);
    return this.unwinding(at, { kind: 'switch', ...go(target, this.onLeft), scene }, next);
  }

  /** One branch for each scene that the expression may name. With none of them, play stops. */
  private toNamedScene(
    step: Extract<Step, { type: 'goto' | 'detour' }>,
    expression: Expression,
    at: Path,
    tests: Guard,
    next: number,
  ): StepRule {
    const { terms, game } = this.bind;
    const place = [...at, 'scene_named'];
    const { lowered: name, questions } = terms.asking(() => terms.term(expression, place, 'string'));
    if (name.kind === 'constant' && !game.story_scenes.has(sceneIdOf(name.value)))
      terms.report(place, phrase(`There is no scene "${name.value}".`, `Il n’y a pas de scène « ${name.value} ».`));
    const leading = (instruction: Instruction): number =>
      this.add(Object.assign(instruction, { at, tests: NONE, next }));
    const options = (name.kind === 'constant' ? [sceneIdOf(name.value)] : scenesNamedBy(game, expression)).map((id) => {
      const term: Term = { kind: 'lookup', name, cases: new Map([[id, constant(true)]]), otherwise: false };
      const holds: Expression = { op: '==', args: [expression, { scene: id }] };
      const guard: Guard = name.kind === 'constant' ? NONE : [{ holds, term, origin: 'own', at: place }];
      return branch(at, guard, leading(this.toScene(step, id, at, next)), this.forgetting(questions));
    });
    options.push(branch(at, NONE, leading({ kind: 'nothing', does: 'fail', name })));
    return this.afterAsking(questions, at, tests, next, () => ({ kind: 'if', does: 'branch', options }));
  }

  private action(step: Step, at: Path, index: number, tests: Guard, next: number): StepRule {
    const { bind } = this;
    const { terms } = bind;
    const place = { at, tests, next };
    switch (step.type) {
      case 'line': {
        const { id, speaker, text } = step;
        const once = step.once ? bind.onceOf(step, at) : REPEATABLE;
        const { lowered: wording, questions } = terms.asking(() => this.wording(step, at));
        return this.afterAsking(questions, at, withTests(tests, once.tests), next, (target) => ({
          kind: 'line',
          does: 'go',
          target,
          writes: once.writes,
          scene: undefined,
          room: undefined,
          id,
          speaker,
          text,
          wording,
        }));
      }
      case 'set_value':
      case 'assign': {
        if (step.type === 'set_value' && !terms.richFact(step.address)) {
          const write = bind.write(step, at, 'effect');
          return placed(place, {
            kind: 'write',
            does: 'go',
            target: next,
            writes: [write],
            scene: undefined,
            room: undefined,
            write,
          });
        }
        const { lowered, questions } = terms.asking(() => lowerAssignment(bind, step, at));
        return this.afterAsking(questions, at, tests, next, (target) => ({
          kind: 'assign',
          does: 'assign',
          ...lowered,
          target,
        }));
      }
      case 'call': {
        const { questions } = terms.asking(() =>
          terms.term(step.expression, [...at, 'expression'], undefined, { kind: 'ignored' }),
        );
        return this.afterAsking(questions, at, tests, next, (target) => ({ kind: 'nothing', ...go(target) }));
      }
      case 'if':
        return this.branches(this.options(step.branches, at, index, next, step.type), at, tests, next);
      case 'choice':
      case 'random':
      case 'group': {
        const kind = step.type === 'choice' ? 'choice' : 'random';
        const ranking = step.type === 'group' ? this.ranking(step.options ?? NONE, at) : undefined;
        const options = this.options(step.options, at, index, next, step.type);
        return this.amongOptions(options, at, tests, next, (lowered) => ({
          kind,
          does: 'pick',
          verb: kind === 'choice' ? 'choose' : 'roll',
          options: lowered,
          ranking,
        }));
      }
      case 'end':
        return placed(place, this.unwinding(at, { kind: 'jump', ...go(this.end) }, next));
      case 'return':
        return placed(place, { kind: 'jump', ...go(this.end) });
      case 'goto':
      case 'detour': {
        if (step.scene !== undefined) return placed(place, this.toScene(step, step.scene, at, next));
        if (step.scene_named !== undefined) return this.toNamedScene(step, step.scene_named, at, tests, next);
        return placed(place, {
          kind: 'jump',
          ...go(this.labelled(step.type === 'goto' ? step.label : undefined) ?? next),
        });
      }
      case 'move': {
        const room = bind.game.format.world === 'map' ? bind.rooms.get(step.room) : undefined;
        return placed(
          place,
          room === undefined ? { kind: 'nothing', ...go(next) } : { kind: 'move', ...go(next), room },
        );
      }
      case 'command': {
        const { name, no_wait: isInstant = false } = step;
        const args = step.args?.filter(isJson) ?? NONE;
        const worded = { values: step.values, tags: tagsOf(step) };
        const { lowered: wording, questions } = terms.asking(() => this.wording(worded, at));
        return this.afterAsking(questions, at, tests, next, (target) => ({
          kind: 'command',
          ...go(target),
          name,
          args,
          wording,
          isInstant,
        }));
      }
      case 'audio':
        return placed(place, { kind: 'audio', ...go(next), channel: step.channel ?? 'music' });
      case 'label':
        return placed(place, { kind: 'nothing', ...go(next) });
    }
  }
}

export function lowerScene(bind: Binder, calls: Calls, id: string, scene: Scene): SceneRule {
  const form = 'story_scenes.*.times_played';
  const isCounted = isInSchema(ADDRESS_FORMS[form], bind.game.format) && !scene.untracked;
  const onLeft = isCounted ? [bind.count(addressOf(form, id), ['story_scenes', id])] : NONE;
  return { id, event: gameEvent('scene', id), steps: new SceneLowering(bind, calls, id, scene, onLeft).steps, onLeft };
}
