import { coverageMarkdown, coverageOf } from '../../src-shared/audio/coverage';
import { sharesOf } from '../../src-shared/audio/director/draw';
import type { Fault, Muteness } from '../../src-shared/audio/faults';
import { defaultPlayer } from '../../src-shared/audio/owners';
import {
  CHANNELS,
  type Context,
  channelPaths,
  contextsOf,
  eventPaths,
  type Resolution,
  resolveChannel,
  resolveSound,
} from '../../src-shared/audio/resolve';
import { pathOfClip } from '../../src-shared/audio/sync';
import { asList, own } from '../../src-shared/change/json';
import { dotted, getAt } from '../../src-shared/change/path';
import { requireRecord } from '../../src-shared/data/uses';
import { Failure } from '../../src-shared/messages/failure';
import { phrase, translators } from '../../src-shared/messages/language';
import { projectContextOf } from '../data/project-context';
import { type Invocation, type Outcome, usageFailure } from '../project/command';
import { compareWithScripts } from './contract';
import { lookUpOnDisk } from './file-lookup';
import { gameUses } from './game-uses';

function notFound(message: string): Failure {
  return new Failure('not_found', phrase(message, message), { refusal: true });
}

function outcomeOf(
  { mode, winner, chain }: Resolution<{ mode?: string | undefined }>,
  what: object,
  words: string,
): Outcome {
  const layers = chain.map(({ path, setting }) => ({ at: dotted(path), mode: setting?.mode ?? 'inherit' }));
  const from = winner ? dotted(winner.path) : null;
  const verdict = { custom: `Plays ${words}`, silent: 'Silent', none: 'Nothing plays: no layer sets it' }[mode];
  return {
    json: { mode, from, ...what, chain: layers },
    text: [`${verdict}.`, ...layers.map(({ at, mode }) => `${at === from ? '>' : ' '} ${mode.padEnd(7)} ${at}`)].join(
      '\n',
    ),
  };
}

export function resolve(call: Invocation): Outcome {
  const [data, event] = [call.data(), call.argument('event')];
  const named = (option: string, collection: string): string | undefined => {
    const id = call.option(option);
    if (id !== undefined) requireRecord(data, { collection, id });
    return id;
  };
  const [enemy, room, dimension] = [
    named('enemy', 'enemies'),
    named('room', 'rooms'),
    named('dimension', 'dimensions'),
  ];
  const weapon = named('weapon', 'weapons');
  const player = named('player', 'player_configs') ?? (weapon === undefined ? undefined : defaultPlayer(data));
  const [customer, scene] = [named('customer', 'customer_profiles'), named('scene', 'story_scenes')];
  const [level, attack] = ['level', 'attack'].map((option) => {
    const value = call.number(option);
    if (value !== undefined && (enemy === undefined || !Number.isInteger(value)))
      throw usageFailure(`--${option} takes a whole number, and needs --enemy.`);
    return value;
  });
  const lines = asList(getAt(data, ['enemies', enemy ?? '', 'attacks'])).length;
  if (attack !== undefined && attack >= lines)
    throw notFound(`${enemy} has no attack line ${attack}: it has ${lines}, counted from 0.`);

  const channel = CHANNELS.find((name) => name === event);
  if (channel) {
    // An enemy implies the dungeon even when no room is given. So does a map, which has no restaurant.
    const context: Context | undefined =
      (enemy && !customer) || !contextsOf(data).includes('restaurant') ? 'dungeon' : undefined;
    const place = { context, room, dimension, enemies: enemy ? [enemy] : [], customers: customer ? [customer] : [] };
    const found = resolveChannel(data, channelPaths(data, channel, place, scene));
    const clip = (found.mode === 'custom' && found.winner?.setting?.clip) || null;
    return outcomeOf(found, { clip }, clip ?? 'no clip');
  }
  const found = resolveSound(data, eventPaths(data, event, { enemy, level, attack, weapon, player, room, dimension }));
  const variants = (found.mode === 'custom' && found.winner?.setting?.variants) || [];
  const shares = sharesOf(found.winner?.setting ?? {});
  const words = variants.map(({ clip }, index) => `${clip} (${Math.round(100 * (shares[index] ?? 0))}%)`);
  const outcome = outcomeOf(found, { variants }, words.join(', ') || 'no clip');
  const isListed = own(projectContextOf(call.project()).contract.events, event) !== undefined;
  return isListed ? outcome : { ...outcome, text: `${outcome.text}\nThe audio contract does not list "${event}".` };
}

export function coverage(call: Invocation): Outcome {
  // Without this check, an unreadable contract would be reported as an empty one.
  call.project().read('contract');
  const [data, projectContext] = [call.data(), projectContextOf(call.project(), call.data())];
  const [found, inScripts] = [
    coverageOf(data, projectContext, lookUpOnDisk(call.project()), gameUses(call.project())),
    compareWithScripts(call.project()),
  ];
  const cause = ({ code, words }: Fault): object => ({ code, message: words.en });
  const muteness = ({ isMute, causes, warnings }: Muteness): object => ({
    mute: isMute,
    causes: causes.map(cause),
    warnings: warnings.length > 0 ? warnings.map(cause) : undefined,
  });
  const located = (clip: string): object => ({ clip, path: pathOfClip(getAt(data, ['audio_clips', clip])) });
  return {
    json: {
      events: found.events.map((row) => ({
        event: row.event,
        status: row.status,
        ...muteness(row),
        overrides: row.overrides.map((override) => ({
          at: dotted(override.path),
          mode: override.mode,
          ...muteness(override),
        })),
      })),
      channels: found.channels.map((each) => ({ at: dotted(each.path), ...muteness(each) })),
      unused_clips: found.unusedClips,
      missing_files: found.missingFiles.map(located),
      unusable_files: found.unusableFiles.map(({ clip, fault }) => ({ ...located(clip), ...cause(fault) })),
      unlisted_events: inScripts.unlisted,
      unplayed_events: inScripts.unplayed,
    },
    text: coverageMarkdown(data, found, inScripts, translators.en),
  };
}
