import { isList, objectOf, stringifyJson } from '../../src-shared/change/json';
import { parseJson } from '../../src-shared/change/parse';
import { readGame } from '../../src-shared/data/game';
import { possibleActions } from '../../src-shared/play/actions';
import { playableRules } from '../../src-shared/play/playable';
import { eventsOf, lastMoment, logOf, playThrough } from '../../src-shared/play/playthrough';
import { valuesOf } from '../../src-shared/play/state';
import { eventName } from '../../src-shared/play/wording';
import { Failure } from '../../src-shared/project/failure';
import { phrase, translators } from '../../src-shared/project/language';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import { readUserFile } from '../project/disk';
import { decodeText } from '../project/encoding';

function readActions(path: string | undefined): string[] {
  if (path === undefined)
    throw usageFailure('play needs --actions FILE, a JSON list such as ["enter jetty", "leave"].');
  const list = parseJson(decodeText(readUserFile(path)).text, path);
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
  const actions = readActions(call.option('actions'));
  const data = call.data();
  const rules = playableRules(data);
  const run = playThrough(rules, actions);
  const { state, runaway, action } = lastMoment(run);
  if (runaway) {
    const when = action === undefined ? 'as the game starts' : `at action ${run.moments.length - 2}, "${action}"`;
    const message = `Play runs away ${when}. The loop: ${runaway.join(', ')}.`;
    throw new Failure('runaway', phrase(message, message), { refusal: true, details: { loop: runaway } });
  }
  const teller = { game: readGame(data), rules, t: translators.en };
  const values = [...valuesOf(rules, state)].sort(([a], [b]) => (a < b ? -1 : 1));
  const available = possibleActions(rules, state)
    .map(({ text }) => text)
    .sort();
  const story = run.moments.flatMap((moment, index) => [
    index === 0 ? 'start' : `${index - 1}. ${moment.action}`,
    ...eventsOf(moment.beats)
      .filter((event) => /^(trigger|line):/.test(event))
      .map((event) => `     ${eventName(teller, event)} (${event})`),
  ]);
  const refusal =
    run.refused === undefined ? [] : [`${run.refused}. ${stringifyJson(actions[run.refused])} is not possible here.`];
  return {
    json: { values: objectOf(values), log: logOf(run), available, refused: run.refused ?? null },
    text: [
      ...story,
      ...refusal,
      '',
      ...values.map(([address, value]) => `${address} = ${value}`),
      '',
      `Possible now: ${available.join(', ') || 'nothing'}`,
    ].join('\n'),
    status: run.refused === undefined ? 0 : 1,
  };
}
