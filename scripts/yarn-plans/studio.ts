import type { JsonObject } from '../../src-shared/change/json';
import { getAt, setAt } from '../../src-shared/change/path';
import { readGame } from '../../src-shared/data/game';
import { textIn } from '../../src-shared/data/names';
import { newGame } from '../../src-shared/data/new-game';
import { shown, type Value } from '../../src-shared/data/values/value';
import { spelt } from '../../src-shared/play/actions';
import { lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { type PlayReport, playReport, type SaidWords, saidIn } from '../../src-shared/play/report';
import { commandOf } from '../../src-shared/play/words';
import type { ScriptFile } from '../../src-shared/script/yarn-files';
import { importYarn } from '../../src-shared/script/yarn-import';
import { compile } from '../../src-shared/story/compile';
import type { PlanStep, Shown } from './plan';

interface TestFunction {
  readonly type: string;
  readonly takes: readonly string[];
  answer(args: readonly Value[]): Value;
}

/** The functions that Yarn's tests register. */
const FUNCTIONS: Readonly<Record<string, TestFunction>> = {
  assert: {
    type: 'bool',
    takes: ['bool'],
    answer([holds]) {
      if (holds !== true) throw new Error('An assert() of the script failed.');
      return true;
    },
  },
  add_three_operands: {
    type: 'number',
    takes: ['number', 'number', 'number'],
    answer: (args) => args.reduce((sum: number, arg) => sum + Number(arg), 0),
  },
  set_objective_complete: { type: 'bool', takes: ['string'], answer: () => true },
  is_objective_active: { type: 'bool', takes: ['string'], answer: () => true },
  get_quest_status: { type: 'string', takes: ['string'], answer: () => 'InProgress' },
  dummy_bool: { type: 'bool', takes: [], answer: () => true },
  dummy_number: { type: 'number', takes: [], answer: () => 1 },
  dummy_string: { type: 'string', takes: [], answer: () => 'string' },
};

const SALIENCIES: Readonly<Record<string, string>> = {
  first: 'first',
  best: 'best',
  best_least_recently_seen: 'least_seen',
};

/** A new open world with the file imported. It throws the import's refusal. */
export function importCase(file: ScriptFile): JsonObject {
  const declared = Object.entries(FUNCTIONS).map(([id, { type, takes }]) => [
    id,
    { type, parameters: takes.map((one) => ({ type: one })) },
  ]);
  const data = { ...newGame('open'), story_functions: Object.fromEntries(declared) };
  return importYarn({ data, language: 'en', languages: ['en'] }, [file]).data;
}

/** The game, with what the plan needs: its way of choosing, and the right to start its nodes and set its variables. */
function gameFor(imported: JsonObject, steps: readonly PlanStep[]): JsonObject {
  const saliencies = new Set(steps.flatMap((step) => (step.kind === 'saliency' ? step.name : [])));
  const [saliency = 'best_least_recently_seen', other] = saliencies;
  if (other !== undefined) throw new Error('The plan changes its saliency on the way, which a game cannot.');
  let game = setAt(imported, ['world', 'saliency'], SALIENCIES[saliency] ?? saliency);
  for (const step of [{ kind: 'node', name: 'Start' } as const, ...steps]) {
    if (step.kind === 'set') game = setAt(game, ['facts', step.variable, 'set_by_game'], true);
    if (step.kind === 'node' && getAt(game, ['story_scenes', step.name]))
      game = setAt(game, ['story_scenes', step.name, 'started_by_game'], {});
  }
  return game;
}

/** A line as Yarn gives it, with its speaker in front. */
export function fullText(game: JsonObject, { speaker, name, text }: SaidWords): string {
  const who = name ?? (speaker === undefined ? undefined : textIn(getAt(game, ['characters', speaker, 'name']), 'en'));
  return who === undefined ? text : `${who}: ${text}`;
}

export function commandText({ name, args }: PlayReport['commands'][number]): string {
  return [
    name,
    ...args.map((arg) => (typeof arg === 'boolean' || typeof arg === 'number' ? shown(arg) : String(arg))),
  ].join(' ');
}

/** A plan as any runtime can play it. */
export interface PlayedPlan {
  readonly game: JsonObject;
  /** From a new game, as `hatchery play --actions` takes them. */
  readonly actions: readonly string[];
  /** What the plan expects, and the studio showed, in order. `after` is how many actions had been played then. */
  readonly expected: readonly (Shown & { readonly after: number })[];
}

class PlanPlayer implements PlayedPlan {
  readonly actions: string[] = [];
  readonly expected: (Shown & { after: number })[] = [];
  /** What was shown and no step of the plan has met yet. */
  private readonly waiting: (Shown & { after: number })[] = [];
  private report: PlayReport | undefined;

  constructor(readonly game: JsonObject) {}

  /** Plays an action, then answers for the game and for chance until the player has to choose or the scene ends. */
  private act(action: string): void {
    const { game, actions, waiting } = this;
    const rules = compile(readGame(game));
    const after = actions.push(action);
    const run = playThrough(rules, actions);
    const { beats, runaway } = lastMoment(run);
    if (run.refused !== undefined || runaway)
      throw new Error(`“${action}” ${runaway ? 'never ends' : 'is not possible'}.`);
    for (const beat of beats) {
      const said = saidIn(rules, beat, 'en');
      if (said) waiting.push({ kind: 'line', text: fullText(game, said), after });
      if (beat.kind === 'step' && beat.step.kind === 'command')
        waiting.push({ kind: 'command', text: commandText(commandOf(rules, beat.step, beat.values)), after });
    }
    this.report = playReport(run, 'en');
    const { question, available, options } = this.report;
    const answer = question && FUNCTIONS[question.name]?.answer(question.args);
    const automatic = available.find((one) => /^(continue|roll |answer )/.test(one));
    if (answer !== undefined && automatic !== 'continue') this.act(`answer ${spelt(answer)}`);
    else if (automatic ?? question) this.act(automatic ?? 'answer 0');
    else
      for (const option of options)
        waiting.push({ kind: 'option', text: fullText(game, option), isOpen: option.open, after });
  }

  private meet(step: Shown): void {
    const found = this.waiting.shift();
    const isSame =
      found?.kind === step.kind &&
      (step.text ?? found.text) === found.text &&
      (step.kind !== 'option' || (found.kind === 'option' && found.isOpen === step.isOpen));
    if (!isSame) throw new Error(`Expected ${JSON.stringify(step)}, and got ${JSON.stringify(found ?? 'nothing')}.`);
    this.expected.push(found);
  }

  private expectNoMore(): void {
    if (this.waiting.length > 0) throw new Error(`The plan does not expect ${JSON.stringify(this.waiting[0])}.`);
  }

  run(steps: readonly PlanStep[]): void {
    let node: string | undefined = 'Start';
    for (const [rank, step] of steps.entries()) {
      if (step.kind === 'node') node = step.name;
      if (step.kind === 'set') this.set(`fact.${step.variable}`, step.value);
      if (step.kind === 'node' || step.kind === 'set' || step.kind === 'saliency') continue;
      if (node !== undefined) this.act(`start ${node}`);
      node = undefined;
      // A menu with no open option is skipped, where Yarn shows it and is told that none was chosen.
      const next = steps.find((other, place) => place >= rank && other.kind !== 'option');
      if (next?.kind === 'select' && next.option === 0) continue;
      if (step.kind === 'stop' || step.kind === 'select') this.expectNoMore();
      else if ('text' in step) this.meet(step);
      if (step.kind === 'select') this.act(`choose ${step.option - 1}`);
    }
    this.waiting.length = 0;
  }

  private set(address: string, value: string): void {
    const { values } = this.report ?? playReport(playThrough(compile(readGame(this.game)), []), 'en');
    if (Number(values[address] ?? 0) !== Number(JSON.parse(value))) this.act(`game ${address} ${value}`);
  }
}

/** Plays a plan in the studio's engine. It throws at the first thing that differs. */
export function playPlan(file: ScriptFile, runs: readonly (readonly PlanStep[])[]): PlayedPlan {
  const player = new PlanPlayer(gameFor(importCase(file), runs.flat()));
  for (const steps of runs) player.run(steps);
  const { game, actions, expected } = player;
  return { game, actions, expected };
}
