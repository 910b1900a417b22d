import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MASTER, PLAN, ROOT, tempFolder, write } from '../support/project';

const range = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const records = (prefix, count, make) => Object.fromEntries(range(count, (n) => [`${prefix}_${n}`, make(n)]));
const WORDS = 'lantern harbour pepper winter copper whisper ladder orchard marble thistle cellar sparrow'.split(' ');
const words = (n, count) => range(count, (k) => WORDS[(n * 7 + k * (1 + (n % 5))) % WORDS.length]).join(' ');
const text = (n, count) => ({ en: `${words(n, count)} ${n}`, fr: `Été ${words(n + 1, count)} ${n}` });
const is = (address, value, op = '==') => ({ address, op, value });
const set = (address, value) => ({ address, op: 'set', value });

/** At scale 1, a usual project: 110 rooms, 440 facts, 200 scenes, 40 characters, 13 quests and 1,000 sounds. */
export function largeGame(scale) {
  const [quests, characters, rooms, facts, scenes, enemies, clips] = [13, 40, 110, 440, 200, 30, 1000].map(
    (count) => count * scale,
  );
  // Each quest keeps to its own facts and people, so that its story has the same size at every scale.
  const questOf = (n) => `quests.quest_${n % quests}`;
  const factOf = (n, k) => `fact.fact_${(n % quests) + quests * (k % 33)}`;
  const sound = (n) => ({
    mode: 'custom',
    variants: range(2, (k) => ({ clip: `clip_${(n * 2 + k) % clips}`, weight: 1 })),
  });
  return {
    schema_version: 92,
    facts: records('fact', facts, (n) => ({ name: text(n, 3) })),
    quests: records('quest', quests, (n) => ({
      name: text(n, 3),
      stages: range(3, (k) => ({ text: text(n + k, 8) })),
    })),
    characters: records('character', characters, (n) => ({
      name: text(n, 1),
      dialogues:
        n < quests * 3
          ? range(3, (k) => ({ scene: `scene_${n + k * 3 * quests}`, conditions: [is(`${questOf(n)}.stage`, k)] }))
          : [],
    })),
    story_scenes: records('scene', scenes, (n) => ({
      name: text(n, 4),
      steps: [
        ...range(6, (k) => ({ type: 'line', speaker: `character_${n % quests}`, text: text(n + k, 12) })),
        { type: 'set_value', ...set(factOf(n, Math.floor(n / quests)), true) },
        { type: 'set_value', ...set(`${questOf(n)}.stage`, Math.min(3, 1 + Math.floor(n / quests / 3))) },
      ],
    })),
    story_triggers: records('trigger', quests * 6, (n) => ({
      name: text(n, 4),
      once: true,
      conditions: [is(factOf(n, Math.floor(n / quests)), true)],
      on_fired: [set(`${questOf(n)}.state`, n < quests * 5 ? 1 : 2)],
      scene: `scene_${n + quests * 9}`,
    })),
    dimensions: records('dimension', 4 * scale, (n) => ({ name: text(n, 2), order: n + 1 })),
    rooms: records('room', rooms, (n) => ({
      name: text(n, 3),
      dimension: `dimension_${n % (4 * scale)}`,
      level: 1 + (n % 7),
      waves: range(2, (k) => ({ enemies: range(3, (e) => `enemy_${(n + k + e) % enemies}`) })),
    })),
    customer_profiles: records('customer', characters, (n) => ({ name: text(n, 2), character: `character_${n}` })),
    attack_patterns: { lunge: { name: 'Lunge' } },
    enemies: records('enemy', enemies, (n) => ({
      name: text(n, 2),
      health: 10 + n,
      attacks: range(3, (k) => ({ pattern: 'lunge', damage: k + 1 })),
      sounds: { enemy_hurt: sound(n) },
    })),
    audio_clips: records('clip', clips, (n) => ({
      name: `clip ${n}`,
      path: `res://assets/audio/sfx/${Math.floor(n / 100)}/clip ${n}.wav`,
      kind: 'sfx',
      tags: [],
    })),
  };
}

/** The game in a folder, with its sound files and 175 ideas for each unit of scale. */
export function largeProject(scale) {
  const [folder, game] = [tempFolder(), largeGame(scale)];
  write(folder, MASTER, game);
  write(folder, 'hatchery.json', { languages: ['en', 'fr'] });
  write(folder, 'data/audio_contract.json', { events: { enemy_hurt: { bus: 'SFX' } } });
  write(folder, PLAN, {
    plan_version: 1,
    stories: records('story', 13 * scale, (n) => ({ title: words(n, 3) })),
    ideas: records('idea', 175 * scale, (n) => ({
      story: `story_${n % (13 * scale)}`,
      rank: n,
      title: words(n, 4),
      text: words(n, 20),
    })),
  });
  const wave = readFileSync(join(ROOT, 'fixtures/lighthouse/assets/audio/sfx/clack 1.wav'));
  for (const [n, { path }] of Object.values(game.audio_clips).entries()) {
    wave.writeUInt32LE(n, wave.length - 4);
    write(folder, path.slice('res://'.length), wave);
  }
  return folder;
}
