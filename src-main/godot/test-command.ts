import { existsSync } from 'node:fs';
import { getAt } from '../../src-shared/change/path';
import { LATEST_SCHEMA } from '../../src-shared/data/format';
import { type Game, readGame } from '../../src-shared/data/game';
import { textIn } from '../../src-shared/data/names';
import { Failure } from '../../src-shared/messages/failure';
import { phrase, translators } from '../../src-shared/messages/language';
import { runsFollowing } from '../../src-shared/play/follow-runs';
import { playableRules } from '../../src-shared/play/playable';
import { faultOfRun } from '../../src-shared/play/run-check';
import { prove } from '../../src-shared/prover/prove';
import { DEFAULT_SECONDS } from '../../src-shared/prover/verdict';
import type { Rules } from '../../src-shared/story/rules';
import { masterOf } from '../data/master';
import type { Invocation, Outcome } from '../project/command';
import { planOf } from '../project/plan';
import { ADDON, schemaReadBy, shippedAddon } from './addon';
import { disagreement, pausesOf, studioSteps, withoutTags } from './agreement';
import { findEngine } from './engine';
import { replayInGodot } from './replay';

/** Godot is stopped after this long, and this much more for each action. */
const [BASE_SECONDS, SECONDS_AN_ACTION] = [60, 0.1];

interface Play {
  readonly kind: 'run' | 'witness' | 'dead_end' | 'runaway' | 'start';
  readonly id: string;
  readonly title: string;
  readonly actions: readonly string[];
  /** Why it fails in the studio already. */
  readonly fault?: string | undefined;
}

function witnessesOf(game: Game, rules: Rules, seconds: number, call: Invocation): Play[] {
  const verdict = prove(rules, {
    quests: [...game.quests.keys()],
    events: true,
    seconds,
    now: () => performance.now(),
    onProgress: ({ done, total }) => call.progress(`Finding witnesses: ${done} of ${total} questions answered`),
  });
  const play = (kind: Play['kind'], id: string, title: string, actions: readonly string[] | null): Play[] =>
    actions ? [{ kind, id, title, actions }] : [];
  return [
    ...[...verdict.quests].flatMap(([id, { witness, dead_end_witness }]) => [
      ...play('witness', id, `the way through ${id}`, witness),
      ...play('dead_end', id, `the dead end of ${id}`, dead_end_witness),
    ]),
    ...play('runaway', '', 'the runaway', verdict.runaway_witness),
  ];
}

export function testInGodot(call: Invocation): Outcome {
  const [project, data, seconds] = [call.project(), call.data(), call.number('seconds') ?? DEFAULT_SECONDS];
  const [game, rules, language] = [readGame(data), playableRules(data), project.languages()[0] ?? ''];
  const engine = findEngine();
  if (!engine) {
    const message = 'No Godot 4 could be started. Put "godot" on the PATH, or its path in HATCHERY_GODOT.';
    throw new Failure('no_godot', phrase(message, message));
  }
  const plan = planOf(project).read().value;
  const runs = runsFollowing(plan, masterOf(project).data, data).filter(
    ([id]) => !getAt(plan, ['runs', id, 'on_draft']),
  );
  const plays: Play[] = [
    { kind: 'start', id: '', title: 'a new game', actions: [] },
    ...runs.map(
      ([id, run]): Play => ({
        kind: 'run',
        id,
        title: `the run "${textIn(run.name, language)}"`,
        actions: run.actions,
        fault: faultOfRun({ game, rules, t: translators.en }, run),
      }),
    ),
    ...(seconds > 0 ? witnessesOf(game, rules, seconds, call) : []),
  ];
  call.progress(`Playing in Godot ${engine.version}`);
  const isInstalled = existsSync(project.resolve(`${ADDON}/story.gd`));
  const addon = isInstalled ? project.resolve(ADDON) : shippedAddon();
  const hasTags = (schemaReadBy(addon) ?? LATEST_SCHEMA) >= LATEST_SCHEMA;
  const [replays = []] = replayInGodot(
    engine,
    addon,
    [{ folder: project.folder, plays: plays.map(({ actions }) => actions), pauses: pausesOf(rules) }],
    Math.ceil(plays.reduce((sum, { actions }) => sum + actions.length * SECONDS_AN_ACTION, BASE_SECONDS)),
  );
  const results = plays.map(({ kind, id, title, actions, fault }, index) => {
    const replay = replays[index] ?? { straight: [], restored: [] };
    const expected = studioSteps(rules, actions, language);
    const differs = disagreement(hasTags ? expected : withoutTags(expected), replay, actions);
    return { kind, id, title, actions: actions.length, fault: differs ?? fault ?? null };
  });
  const failed = results.filter(({ fault }) => fault !== null).length;
  return {
    json: { godot: engine.version, installed: isInstalled, plays: results, failed },
    text: [
      ...results.map(({ title, fault }) => (fault === null ? `ok    ${title}` : `FAIL  ${title}. ${fault}`)),
      `${results.length - failed} of ${results.length} plays pass in Godot ${engine.version}.`,
      ...(isInstalled
        ? []
        : ['The project has no addon, so Hatchery’s own was used. "hatchery godot install" adds it.']),
    ].join('\n'),
    status: failed > 0 ? 1 : 0,
  };
}
