import { dotted, type Path, pathTo } from '../change/path';
import { addressIn, addressOf, OPPOSITE_SIDES } from '../data/address';
import { type Finding, finding } from '../data/finding';
import type { Game } from '../data/game';
import type { Expression } from '../data/schema/expression';
import type { Clause, Condition } from '../data/schema/rules';
import { COMPARISONS } from '../data/schema/rules';
import type { Branch } from '../data/schema/steps';
import type { Fact } from '../data/schema/story';
import { rawValuesOf } from '../data/values/expressions';
import { applyOperation, isChance, isPure, type PureName, type SceneQuery, sceneIdOf } from '../data/values/operations';
import {
  declaredType,
  enumOfType,
  mismatch,
  rawType,
  typeOf,
  typeOfAddress,
  type ValueType,
} from '../data/values/types';
import { toPrecision, type Value } from '../data/values/value';
import { type Phrase, phrase } from '../messages/language';
import type { Comparison, Reading, Slot, Term } from './rules';
import { type AnswerUse, type Guard, at as item, type Question } from './rules';
import { constant } from './terms';

/** An expression may hold this many parts once its computed facts are written out, and nest this deep. */
const MOST_PARTS = 100_000;
const DEEPEST = 200;

const COMPUTED: AnswerUse = { kind: 'computed' };

function applying(op: PureName, args: readonly Term[]): Term {
  const values = args.flatMap((arg) => (arg.kind === 'constant' ? [arg.value] : []));
  return values.length === args.length ? constant(applyOperation(op, values)) : { kind: 'apply', op, args };
}

function joined(op: 'and' | 'or', terms: readonly Term[]): Term {
  return terms.length > 1 ? applying(op, terms) : (terms[0] ?? constant(op === 'and'));
}

function guardTerm(guard: Guard): Term {
  return joined(
    'and',
    guard.map(
      (test) => test.term ?? (test.any ? joined('or', test.any.map(guardTerm)) : { kind: 'comparison', reading: test }),
    ),
  );
}

/** What gives slots to the values that terms read. */
interface Slots {
  readonly game: Game;
  readonly slots: readonly Slot[];
  readonly scenes: ReadonlyMap<string, number>;
  answerSlot(): number;
  casesOf(list: string): Value[];
  reading(address: string, at: Path, origin: 'own'): Reading;
  test(condition: Condition, at: Path, origin: 'own'): Comparison;
  guard(clauses: readonly Clause[] | undefined, owner: Path): Guard;
  onceOf(option: Branch, at: Path): { readonly tests: Guard };
}

/** Binds expressions, checks their types, and takes out of them what chance or the game has to answer. */
export class TermBinder {
  /** By place, since a computed fact is bound again at each of its uses. */
  readonly mistakes = new Map<string, Finding>();
  /** Undefined outside a scene, where nothing can wait for an answer. */
  private questions: Question[] | undefined;
  /** The computed facts and node groups that are being written out. */
  private readonly open = new Set<string>();
  private root: Path = [];
  private parts = 0;
  private depth = 0;

  constructor(private readonly bind: Slots) {}

  readonly report = (path: Path, { en, fr }: Phrase): void => {
    if (!this.mistakes.has(dotted(path))) this.mistakes.set(dotted(path), finding('type_error', path, en, fr));
  };

  /** What `lower` makes, and the questions that must be answered, in order, before it is evaluated. */
  asking<T>(lower: () => T): { lowered: T; questions: readonly Question[] } {
    const outer = this.questions;
    const questions: Question[] = [];
    this.questions = questions;
    const lowered = lower();
    this.questions = outer;
    return { lowered, questions };
  }

  term(expression: Expression, at: Path, wanted?: ValueType, use: AnswerUse = COMPUTED): Term {
    const found = typeOf(this.bind.game, expression, at, this.report);
    if (wanted && found && found !== wanted) this.report(at, mismatch(wanted, found));
    if (this.depth === 0) {
      this.root = at;
      this.parts = 0;
    }
    return this.part(expression, at, use);
  }

  /** The fact behind an address, where it is one that no whole number stands for. */
  richFact(text: string): Fact | undefined {
    if (!text.startsWith('fact.')) return undefined;
    const fact = this.bind.game.facts.get(text.slice('fact.'.length));
    const { type = 'bool', computed } = fact ?? {};
    return computed !== undefined || (type !== 'bool' && type !== 'int') ? fact : undefined;
  }

  private part(expression: Expression, at: Path, use: AnswerUse): Term {
    if (typeof expression !== 'object')
      return constant(typeof expression === 'number' ? toPrecision(expression) : expression);
    if (++this.parts > MOST_PARTS || this.depth > DEEPEST) {
      this.report(
        this.root,
        phrase(
          'With its computed facts written out, this expression is too large.',
          'Une fois ses faits calculés développés, cette expression est trop grande.',
        ),
      );
      return constant(0);
    }
    this.depth++;
    const term = this.compound(expression, at, use);
    this.depth--;
    return term;
  }

  private compound(expression: Exclude<Expression, Value>, at: Path, use: AnswerUse): Term {
    const { game } = this.bind;
    if ('address' in expression) return this.read(expression.address, at, use);
    if ('scene' in expression) return constant(expression.scene);
    if ('enum' in expression)
      return this.part(rawValuesOf(game.story_enums.get(expression.enum)).get(expression.case) ?? 0, at, use);
    const lower = (innerUse: (rank: number) => AnswerUse): Term[] =>
      expression.args.map((inner, rank) => this.part(inner, pathTo(at, 'args', rank), innerUse(rank)));
    if ('function' in expression) {
      const type = declaredType(game.story_functions.get(expression.function) ?? {}) ?? 'bool';
      const list = enumOfType(type);
      const cases = list === undefined ? undefined : this.bind.casesOf(list);
      const isStated = game.story_functions.get(expression.function)?.game_always_gives === true;
      const source = { kind: 'game', name: expression.function, type: rawType(game, type), cases, isStated } as const;
      // Whatever the game is told, it may give any answer.
      return this.ask(
        source,
        lower(() => ({ kind: 'shown' })),
        at,
        use,
      );
    }
    const { op, args } = expression;
    if (isChance(op))
      return this.ask(
        { kind: 'chance', name: op },
        lower(() => COMPUTED),
        at,
        use,
      );
    if (!isPure(op)) return this.ofScene(op, lower(() => COMPUTED)[0] ?? constant(''), at);
    const comparison = args.length === 2 ? COMPARISONS.find((one) => one === op) : undefined;
    const terms = lower((rank) => {
      const other = comparison && args[1 - rank];
      if (use.kind === 'shown' || use.kind === 'ignored') return { kind: 'shown' };
      return other === undefined || typeof other === 'object'
        ? COMPUTED
        : { kind: 'compared', value: typeof other === 'number' ? toPrecision(other) : other };
    });
    for (const [rank, term] of comparison ? terms.entries() : []) {
      const other = item(terms, 1 - rank);
      if (!comparison || term.kind !== 'read' || term.as !== 'whole' || other.kind !== 'constant') continue;
      if (!Number.isInteger(other.value)) continue;
      const reading = {
        ...term.reading,
        op: rank === 0 ? comparison : OPPOSITE_SIDES[comparison],
        value: Number(other.value),
      };
      return { kind: 'comparison', reading };
    }
    return applying(op, terms);
  }

  private read(address: string, at: Path, use: AnswerUse): Term {
    const { bind } = this;
    const fact = this.richFact(address);
    const computed = fact?.computed;
    if (computed !== undefined) {
      const place = ['facts', addressIn(bind.game.format, address)?.id ?? '', 'computed'];
      return this.writtenOut(address, place, () => this.part(computed, place, use));
    }
    const as = fact ? 'pooled' : typeOfAddress(bind.game, address) === 'bool' ? 'flag' : 'whole';
    return { kind: 'read', reading: bind.reading(address, at, 'own'), as };
  }

  private writtenOut(key: string, at: Path, lower: () => Term): Term {
    if (this.open.has(key)) {
      this.report(at, phrase('This is worked out from itself.', 'Ceci se calcule à partir de lui-même.'));
      return constant(0);
    }
    this.open.add(key);
    const term = lower();
    this.open.delete(key);
    return term;
  }

  private ask(source: Question['source'], args: readonly Term[], at: Path, use: AnswerUse): Term {
    if (!this.questions) {
      this.report(
        this.root,
        phrase(
          `Only a step of a scene can wait for the answer of ${source.name}(). Keep the answer in a fact, and read that here.`,
          `Seule une étape de scène peut attendre la réponse de ${source.name}(). Gardez la réponse dans un fait, et lisez-le ici.`,
        ),
      );
      return constant(0);
    }
    const slot = this.bind.answerSlot();
    this.questions.push({ source, args, use, slot, at });
    const reading = {
      address: item(this.bind.slots, slot).key,
      reads: 'slot',
      index: slot,
      origin: 'own',
      at,
    } as const;
    return { kind: 'read', reading, as: 'pooled' };
  }

  private ofScene(query: SceneQuery, name: Term, at: Path): Term {
    const { bind } = this;
    const answerFor = (id: string): Term => {
      const address = addressOf('story_scenes.*.times_played', id);
      if (query === 'visited_count') return this.read(address, at, COMPUTED);
      if (query === 'visited')
        return { kind: 'comparison', reading: bind.test({ address, op: '>=', value: 1 }, at, 'own') };
      return this.content(id, at);
    };
    const otherwise = query === 'visited_count' ? 0 : false;
    if (name.kind === 'constant')
      return bind.scenes.has(sceneIdOf(name.value)) ? answerFor(sceneIdOf(name.value)) : constant(otherwise);
    // Which scene is meant is not known yet, so none of them may ask anything.
    const outer = this.questions;
    this.questions = undefined;
    const cases = new Map([...bind.scenes.keys()].map((id) => [id, answerFor(id)]));
    this.questions = outer;
    return { kind: 'lookup', name, cases, otherwise };
  }

  private content(id: string, at: Path): Term {
    const { bind } = this;
    const { node_group: isGroup, steps: [first] = [] } = bind.game.story_scenes.get(id) ?? {};
    if (!isGroup || first?.type !== 'group') return constant(true);
    return this.writtenOut(id, at, () =>
      joined(
        'or',
        (first.options ?? []).map((option, rank) => {
          const place = ['story_scenes', id, 'steps', 0, 'options', rank];
          return guardTerm([...bind.guard(option.conditions, place), ...bind.onceOf(option, place).tests]);
        }),
      ),
    );
  }
}
