import { Batch } from '../../src-shared/change/batch';
import { asObject, entriesOf, type JsonObject, keysOf } from '../../src-shared/change/json';
import { readGame } from '../../src-shared/data/game';
import type { Value } from '../../src-shared/data/values/value';
import type { DialogueImport } from '../../src-shared/dialogue-manager/import';
import { spelt } from '../../src-shared/play/actions';
import { playThrough } from '../../src-shared/play/playthrough';
import { playReport, saidIn } from '../../src-shared/play/report';
import { compile } from '../../src-shared/story/compile';
import type { Rules } from '../../src-shared/story/rules';
import { fullText } from '../yarn-plans/studio';
import type { Dice } from './random-scripts';

/** By id, what each fact starts at and what each function answers. */
export type GameState = Readonly<Record<'facts' | 'story_functions', Readonly<Record<string, Value>>>>;

export interface Play {
  readonly scene: string;
  readonly state: number;
  /** A line with its speaker, `do`, or a menu with a sign before each response. */
  readonly events: readonly string[];
  readonly choices: readonly number[];
  readonly ending: 'ended' | 'long' | 'listed';
}

const MOST_TRIES = 20_000;

export function randomState({ data }: DialogueImport, dice: Dice): GameState {
  const valuesOf = (collection: string): Record<string, Value> =>
    Object.fromEntries(
      entriesOf(asObject(data[collection])).map(([id, record]) => {
        const { type } = asObject(record);
        return [id, type === 'bool' ? dice(2) === 0 : type === 'string' ? 'word'.slice(dice(2) * 4) : dice(4)];
      }),
    );
  return { facts: valuesOf('facts'), story_functions: valuesOf('story_functions') };
}

export function rulesIn(data: JsonObject, { facts }: GameState): Rules {
  const batch = new Batch(data);
  for (const [id, value] of Object.entries(facts)) batch.set(['facts', id, 'default'], value);
  for (const id of keysOf(asObject(data.story_scenes))) batch.set(['story_scenes', id, 'started_by_game'], {});
  return compile(readGame(batch.result()));
}

/** Looks for rolls with which the studio shows what Dialogue Manager did, given the same choices. */
export function differenceOf(
  data: JsonObject,
  game: { readonly rules: Rules; readonly state: GameState } | undefined,
  { scene, events: wanted, choices, ending }: Play,
): string | undefined {
  if (!game) return `${scene}: its state is unknown.`;
  const { rules, state } = game;
  let best = { rank: -1, found: '' };
  let tries = 0;
  const follow = (actions: readonly string[], before: readonly string[], chosen: number): boolean => {
    const run = playThrough(rules, actions);
    const { question, available, options } = playReport(run, 'en');
    const events = [...before];
    for (const beat of run.moments.at(-1)?.beats ?? []) {
      const said = saidIn(rules, beat, 'en');
      if (said) events.push(fullText(data, said).replace(/^: /, '').trim());
      if (beat.kind === 'step' && beat.step.kind === 'command') events.push('do');
    }
    const isMenu = options.length > 0 && !question;
    if (isMenu) events.push(options.map((one) => `${one.open ? '+' : '-'} ${fullText(data, one).trim()}`).join(' '));
    const waits = available.filter((action) => /^(continue|roll |answer )/.test(action));
    const isOver = !isMenu && !question && waits.length === 0;
    const wrong = events.findIndex((event, rank) => event !== wanted[rank]);
    const rank = wrong < 0 ? events.length : wrong;
    if (rank > best.rank) best = { rank, found: events[rank] ?? 'the end' };
    if (rank === wanted.length && (ending !== 'ended' || (isOver && wrong < 0))) return true;
    if (wrong >= 0 || isOver || run.refused !== undefined || ++tries > MOST_TRIES) return false;
    if (isMenu) return follow([...actions, `choose ${choices[chosen]}`], events, chosen + 1);
    const answer = question && state.story_functions[question.name];
    const next = answer === undefined ? waits : [`answer ${spelt(answer)}`];
    return next.some((action) => follow([...actions, action], events, chosen));
  };
  if (follow([`start ${scene}`], [], 0)) return undefined;
  const after = JSON.stringify(wanted.slice(Math.max(0, best.rank - 2), best.rank));
  return `${scene}, after ${after}:\n  Dialogue Manager: ${JSON.stringify(wanted[best.rank] ?? 'the end')}\n  Hatchery:         ${JSON.stringify(best.found)}`;
}
