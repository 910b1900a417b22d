import { asObject, entriesOf, isList, type JsonObject, stringifyJson } from '../../src-shared/change/json';
import { parseJson } from '../../src-shared/change/parse';
import { dotted } from '../../src-shared/change/path';
import { readGame } from '../../src-shared/data/game';
import { readGameRun } from '../../src-shared/levels/game-run';
import { Failure } from '../../src-shared/messages/failure';
import { phrase, translators } from '../../src-shared/messages/language';
import { playableRules } from '../../src-shared/play/playable';
import { type Beat, lastMoment, playThrough } from '../../src-shared/play/playthrough';
import { playReport, saidIn } from '../../src-shared/play/report';
import { eventName, named, questionText, runawaySentence } from '../../src-shared/play/wording';
import { sceneIndex } from '../../src-shared/story/parts';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import { readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';

export function readActions(path: string | undefined, data: JsonObject): string[] {
  if (path === undefined)
    throw usageFailure('play needs --actions FILE, a JSON list such as ["enter jetty", "leave"].');
  const list = parseJson(decodeText(readUserFile(path)).text, path);
  if (asObject(list).hatchery_run !== undefined) return readGameRun(list, path, data).actions;
  if (!isList(list))
    throw usageFailure(`${path} should hold a JSON list of actions, such as ["enter jetty", "leave"].`);
  return list.map((action, index) => {
    if (typeof action === 'string') return action;
    throw usageFailure(
      `${path}: item ${index} should be a text such as "leave", not ${stringifyJson(action).slice(0, 60)}.`,
    );
  });
}

export function play(call: Invocation): Outcome {
  const [file, sceneId] = [call.option('actions'), call.option('scene')];
  const actions = file === undefined && sceneId !== undefined ? [] : readActions(file, call.data());
  const data = call.data();
  const rules = playableRules(data);
  const scene = sceneId === undefined ? undefined : sceneIndex(rules, sceneId);
  if (sceneId !== undefined && scene === undefined) throw usageFailure(`There is no scene "${sceneId}".`);
  const run = playThrough(rules, actions, { scene });
  const wording = { game: readGame(data), rules, t: translators.en };
  const { runaway, fault, action, state } = lastMoment(run);
  if (runaway) {
    const when = action === undefined ? 'as the game starts' : `at action ${run.moments.length - 2}, "${action}"`;
    const message = fault
      ? `${runawaySentence(wording, { fault })} (${when}, at ${dotted(fault.step.at)})`
      : `Play runs away ${when}. The loop: ${runaway.join(', ')}.`;
    throw new Failure('runaway', phrase(message, message), { refusal: true, details: { loop: runaway } });
  }
  const language = call.project().languages()[0] ?? '';
  const report = playReport(run, language);
  const tell = (beat: Beat): string[] => {
    const said = saidIn(rules, beat, language);
    if (said) {
      const name = said.name ?? (said.speaker && named(wording, 'characters', said.speaker));
      return [`       ${name ? `${name}: ` : ''}${said.text}`];
    }
    const isCard = beat.kind === 'event' && (beat.event.kind === 'trigger' || beat.event.kind === 'line');
    return isCard ? [`     ${eventName(wording, beat.event.id)} (${beat.event.id})`] : [];
  };
  const story = run.moments.flatMap((moment, index) => [
    index === 0 ? 'start' : `${index - 1}. ${moment.action}`,
    ...moment.beats.flatMap(tell),
  ]);
  const refusal =
    run.refused === undefined ? [] : [`${run.refused}. ${stringifyJson(actions[run.refused])} is not possible here.`];
  return {
    json: report,
    text: [
      ...story,
      ...refusal,
      '',
      ...entriesOf(report.values).map(([address, value]) => `${address} = ${value}`),
      '',
      ...(report.question ? [`Waiting for an answer to ${questionText(wording, state)}.`] : []),
      `Possible now: ${report.available.join(', ') || (report.question ? 'answer VALUE' : 'nothing')}`,
    ].join('\n'),
    status: run.refused === undefined ? 0 : 1,
  };
}
