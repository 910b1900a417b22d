import { afterEach, describe, expect, test, vi } from 'vitest';
import { randomSource } from '../../../src-shared/audio/director/draw';
import { Fighter } from '../../../src-shared/audio/director/fighter';
import { busGain, mixerSchema } from '../../../src-shared/audio/director/mixer';
import { LINE_SECONDS, PlaytestSound } from '../../../src-shared/audio/director/playtest-sound';
import { Rehearsal } from '../../../src-shared/audio/director/rehearsal';
import { stringifyJson } from '../../../src-shared/change/json';
import { setAt } from '../../../src-shared/change/path';
import { possibleActions } from '../../../src-shared/play/actions';
import { onScreenOf } from '../../../src-shared/play/on-screen';
import { playableRules } from '../../../src-shared/play/playable';
import { playThrough } from '../../../src-shared/play/playthrough';
import { SEED } from '../../support/runs';
import { rulesOf, bob as sample } from '../play/games';
import { bench, CONTRACT, GAME, plays } from './game';

afterEach(() => vi.restoreAllMocks());

const stepsOf = (scene, ...indexes) =>
  indexes.map((index) => rulesOf(GAME).scenes.find(({ id }) => id === scene).steps[index]);
const withEvent = (event, setting) => bench(setAt(GAME, ['audio_defaults', 'events', event], setting));
const times = (count, run) => Array.from({ length: count }, (_, rank) => run(rank));
const share = (values, wanted) => values.filter((value) => value === wanted).length / values.length;

test('the same forty draws of the game come out with and without sound', () => {
  const bob = sample();
  const play = (isHeard) => {
    // The game draws from the global source, which the director must leave alone.
    vi.spyOn(Math, 'random').mockImplementation(randomSource(SEED));
    const [rules, { directorContext, clock, started }] = [playableRules(bob), bench(bob)];
    const [sound, actions] = [new PlaytestSound(directorContext), []];
    const draws = times(40, () => {
      const options = possibleActions(rules, playThrough(rules, actions).moments.at(-1).state);
      const draw = Math.random();
      actions.push(options[Math.floor(draw * options.length)].text);
      const moment = playThrough(rules, actions).moments.at(-1);
      clock.time += 100;
      if (isHeard) {
        sound.show(onScreenOf(rules, moment), true);
        sound.director.play('enemy_hurt', 'enemy');
      }
      return [draw, moment.action, [...moment.state]];
    });
    return { draws, sounds: started.length };
  };
  const before = stringifyJson(bob);
  const [quiet, loud] = [play(false), play(true)];
  expect(loud.sounds).toBeGreaterThan(40);
  expect(loud.draws).toEqual(quiet.draws);
  expect(stringifyJson(bob)).toBe(before);
});

describe('weights, probability and guards', () => {
  test('a weight is a share of the draws, neither a volume nor a chance', () => {
    const variants = [
      { clip: 'a', weight: 0.3 },
      { clip: 'b', weight: 0.1 },
      { clip: 'c', weight: 0 },
    ];
    const { director, started } = withEvent('hit', { mode: 'custom', variants });
    expect(
      share(
        times(4000, () => director.play('hit', 'e')),
        'started',
      ),
    ).toBe(1);
    const clips = started.map(({ clip }) => clip);
    expect(share(clips, 'a')).toBeCloseTo(0.75, 1);
    expect(clips).not.toContain('c');
    expect(started.every(({ gainDb }) => gainDb === 0)).toBe(true);
  });

  test.each([0, 0.3, 1])('a probability of %d applies once, whatever the number of variants', (probability) => {
    const { director } = withEvent('hit', { ...plays('a', 'b', 'c'), probability });
    expect(
      share(
        times(4000, () => director.play('hit', 'e')),
        'probability',
      ),
    ).toBeCloseTo(1 - probability, 1);
  });

  test('a voice has its variant’s gain and pitch, and the contract’s bus', () => {
    const variants = [{ clip: 'a', gain_db: -6, pitch_min: 0.8, pitch_max: 1.2 }];
    const { director, started } = withEvent('ui_confirm', { mode: 'custom', variants });
    times(200, (rank) => director.play('ui_confirm', `e${rank}`));
    const pitches = started.map(({ pitch }) => pitch);
    expect(started[0]).toMatchObject({ bus: 'UI', gainDb: -6, fadeSeconds: 0, loop: false });
    expect([Math.min(...pitches), Math.max(...pitches)]).toEqual([expect.closeTo(0.8, 1), expect.closeTo(1.2, 1)]);
  });

  test('cooldown and voice cap belong to the scene, the emitter and the event', () => {
    const { director, clock } = withEvent('ui_confirm', plays('a'));
    const at = (time, emitter = 'wolf 1') => {
      clock.time = time;
      return director.play('ui_confirm', emitter);
    };
    expect([at(0), at(0.4), at(0.5), at(2), at(2, 'wolf 2')]).toEqual([
      'started',
      'cooldown',
      'started',
      'voice_cap',
      'started',
    ]);
    expect(director.play('enemy_hurt', 'wolf 1')).toBe('started');
    expect([at(60.1), at(60.2)]).toEqual(['started', 'cooldown']);
    director.setPlace({ room: 'hall' });
    expect(at(60.2)).toBe('started');
  });

  test('a setting’s guards replace the contract’s', () => {
    const { director } = withEvent('ui_confirm', { ...plays('a'), cooldown_seconds: 0, max_instances: 3 });
    expect(times(4, () => director.play('ui_confirm', 'e'))).toEqual(['started', 'started', 'started', 'voice_cap']);
  });

  test('anti-repeat sets the last clip aside only if something else is left', () => {
    const many = withEvent('hit', { ...plays('a', 'b', 'c'), avoid_repeat: true });
    times(200, () => many.director.play('hit', 'e'));
    expect(many.started.filter(({ clip }, rank) => clip === many.started[rank - 1]?.clip)).toEqual([]);
    const one = withEvent('hit', { ...plays('a'), avoid_repeat: true });
    expect(times(2, () => one.director.play('hit', 'e'))).toEqual(['started', 'started']);
  });

  test('the recorder notes what was asked and what started', () => {
    const { director } = withEvent('hit', plays('gone'));
    director.play('hit', 'e');
    director.play('unknown', 'e');
    for (const attack of [0, 1]) director.play('enemy_attack_start', 'e', { enemy: 'bob', attack });
    expect(director.log.map(({ asked, outcome, voice, from }) => [asked, outcome, voice?.clip, from?.[3]])).toEqual([
      ['hit', 'no_clip', undefined, undefined],
      ['unknown', 'none', undefined, undefined],
      ['enemy_attack_start', 'started', 'hooves', 0],
      ['enemy_attack_start', 'silent', undefined, 1],
    ]);
  });
});

function staged(place, data) {
  const parts = bench(data);
  const stage = new Rehearsal(parts.directorContext);
  stage.goTo(place);
  const wait = (seconds) => {
    parts.clock.time += seconds;
    stage.tick();
  };
  return { ...parts, stage, wait, now: () => stage.director.track('music').clip };
}

describe('presence music', () => {
  test('the first enemy to arrive with a song has it, until it falls or is sent off', () => {
    const { stage, music } = staged({ room: 'crypt' });
    stage.bringIn('rat');
    stage.bringIn('bob', 2);
    stage.bringIn('crab');
    expect(music()).toEqual(['organ', 'gallop']);
    stage.hit(stage.enemies[1], 'kills');
    stage.sendOff(stage.enemies[1]);
    expect(music()).toEqual(['organ', 'gallop', 'shanty', 'organ']);
  });

  test('a customer has it only while seated', () => {
    const { stage, music } = staged({ dimension: 'one' });
    stage.setCustomers(['bob']);
    stage.setCustomers([]);
    expect(music()).toEqual(['waltz', 'banjo', 'waltz']);
  });

  test('a piece that the scene and the presence share goes on, at the gain of each', () => {
    const data = setAt(GAME, ['enemies', 'bob', 'audio', 'music', 'gain_db'], -3);
    const { stage, wait, music, gains } = staged({ room: 'hall' }, data);
    stage.beginScene('duel');
    stage.bringIn('bob');
    stage.goOn();
    wait(1);
    stage.beginScene('duel');
    expect(music()).toEqual(['depths', 'gallop']);
    expect(gains).toEqual([
      ['gallop', -3],
      ['gallop', 0],
    ]);
  });
});

describe('a scene', () => {
  test('that inherits leaves the place playing, channel by channel', () => {
    const { stage, started, stopped } = staged({ dimension: 'one' });
    stage.beginScene('chat');
    expect(stopped).toEqual([]);
    stage.beginScene('duel');
    expect(started.map(({ clip }) => clip)).toEqual(['waltz', 'murmur', 'gallop']);
  });

  test.each(['goOn', 'skipScene'])('ended by %s gives the place back its second, and fades at its own pace', (end) => {
    const { stage, wait, started, stopped, now } = staged({ dimension: 'one' });
    wait(72);
    stage.beginScene('duel');
    wait(30);
    stage[end]();
    wait(0.125);
    expect(now()).toBe('gallop');
    wait(0.125);
    expect(started.at(-1)).toMatchObject({ clip: 'waltz', offset: 12 });
    expect(stopped).toEqual([
      ['waltz', 0.5],
      ['gallop', 0.5],
    ]);
  });

  test('chained within the grace does not start its music again', () => {
    const { stage, wait, music } = staged({ dimension: 'one' });
    stage.beginScene('duel');
    stage.goOn();
    wait(0.2);
    stage.beginScene('duel');
    wait(5);
    expect(music()).toEqual(['waltz', 'gallop']);
  });

  test('plays only the audio steps on the way taken, without waiting, and inherit gives the channel back', () => {
    const { stage, wait, started, music, now } = staged({ dimension: 'one' });
    wait(5);
    stage.beginScene('fork');
    stage.goOn();
    stage.goOn(0);
    expect([stage.scene.step, now()]).toEqual([7, undefined]);
    wait(9);
    stage.goOn();
    expect(music()).toEqual(['waltz', 'theme', 'waltz']);
    expect(started.at(-1).offset).toBe(5);
    expect(stage.director.track('ambience').position).toBe(14);
  });

  test('stays when the room changes under it', () => {
    const { stage, wait, started, music } = staged({ room: 'hall' });
    wait(5);
    stage.beginScene('duel');
    stage.goTo({ room: 'crypt' });
    expect(music()).toEqual(['depths', 'gallop']);
    stage.goOn();
    wait(1);
    expect(started.at(-1)).toMatchObject({ clip: 'organ', offset: 0 });
  });
});

describe('what must never happen', () => {
  const deeds = (side, run) => {
    const { director } = bench();
    run(new Fighter(director, CONTRACT, side, 'it', {}));
    return director.log.map(({ asked }) => asked.slice(side.length + 1)).join(' ');
  };

  test('a sound on every frame', () => {
    const heard = deeds('enemy', (it) => {
      it.beginAttack(0);
      for (const block of [0, 0, 0, 1, 0, 1]) it.strike(block);
      it.beginAttack(0);
      it.strike(0);
    });
    expect(heard).toBe('attack_start attack_strike attack_strike attack_interrupt attack_start attack_strike');
  });

  test('the sound of success on a refused action', () => {
    const heard = deeds('player', (it) => {
      it.beginAttack(undefined, false);
      it.strike(0);
      it.endAttack('end');
      it.take('dodged');
    });
    expect(heard).toBe('attack_refused');
  });

  test.each([
    ['end', 'interrupt'],
    ['interrupt', 'end'],
  ])('two sounds for one end: %s, then %s', (first, second) => {
    const heard = deeds('enemy', (it) => {
      it.beginAttack(0);
      it.endAttack(first);
      it.endAttack(second);
    });
    expect(heard).toBe(`attack_start attack_${first}`);
  });

  test('a wound with a death, or two deaths', () => {
    expect(deeds('enemy', (it) => ['kills', 'kills', 'wounds'].map((blow) => it.take(blow)))).toBe('death');
  });

  test('a wound on a shield or on an immunity, which sound apart', () => {
    expect(deeds('enemy', (it) => ['shielded', 'immune'].map((blow) => it.take(blow)))).toBe('shield_block immune_hit');
    expect(deeds('player', (it) => it.take('immune'))).toBe('immune_hit');
  });

  test('an orphan loop, while other sounds finish', () => {
    const { director, stopped } = bench();
    for (const emitter of ['stove 1', 'stove 2'])
      for (const event of ['stove', 'enemy_hurt']) director.play(event, emitter);
    director.release('stove 1');
    expect(stopped.map(([clip]) => clip)).toEqual(['sizzle']);
    director.setPlace({ room: 'hall' });
    expect(stopped.map(([clip]) => clip)).toEqual(['sizzle', 'sizzle']);
  });

  test('history played again on a load', () => {
    const heard = (isStep) => {
      const sound = new PlaytestSound(bench().directorContext);
      sound.show({ room: 'hall', enemies: ['rat'], fallen: [], scenes: [] }, false);
      sound.show(
        {
          room: 'hall',
          enemies: [],
          fallen: ['rat'],
          scenes: [{ scene: 'duel', steps: stepsOf('duel', 0), opens: true }],
        },
        isStep,
      );
      return sound.director.log.slice(2).map(({ asked }) => asked);
    };
    expect(heard(true)).toEqual(['enemy_death', 'dungeon_room_cleared', 'music']);
    expect(heard(false)).toEqual([]);
  });
});

test('a playtest’s scene sounds while it is read, and holds at a choice', () => {
  const { directorContext, clock, music } = bench();
  const sound = new PlaytestSound(directorContext);
  const wait = (seconds) => {
    clock.time += seconds;
    sound.tick();
  };
  sound.show({ fallen: [], scenes: [{ scene: 'fork', steps: stepsOf('fork', 0, 1), opens: true, waits: true }] }, true);
  wait(100);
  wait(1);
  sound.show(
    { fallen: [], scenes: [{ scene: 'fork', steps: stepsOf('fork', 2, 3, 4), opens: false, waits: false }] },
    true,
  );
  wait(LINE_SECONDS);
  expect(music()).toEqual(['theme', 'happy']);
  wait(0.25);
  expect(music()).toEqual(['theme', 'happy', 'waltz']);
});

test('muting Master keeps the other volumes, and older settings leave nothing mute', () => {
  const mixer = mixerSchema.parse({ Master: { volume: 0.4, muted: true }, Music: { volume: 0.7 } });
  expect(['Master', 'Music', 'Ambience', 'SFX', 'UI'].map((bus) => busGain(mixer, bus))).toEqual([0, 0.7, 1, 1, 1]);
  expect(mixer.Master.volume).toBe(0.4);
});
