import { chance } from './chance';
import { is, set, when } from './games';

/** Adds a quest that needs three things which last, so that they are tried as milestones. */
export function withFinale(game) {
  const needs = [
    is('quests.a.state', 2),
    when('enemies.a.times_killed', '>=', 1),
    when('enemies.b.times_killed', '>=', 1),
  ];
  const story_triggers = {
    ...game.story_triggers,
    summons: { once: true, on_fired: [set('quests.finale.state')] },
    crowning: { once: true, conditions: needs, on_fired: [set('quests.finale.state', 2)] },
  };
  return { ...game, quests: { ...game.quests, finale: {} }, story_triggers };
}

function pathsIn(value, path = []) {
  const inner = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [path, ...inner.flatMap(([key, item]) => pathsIn(item, [...path, key]))];
}

const valueAt = (data, path) => path.reduce((value, key) => value?.[key], data);
const fieldOf = (path) =>
  path
    .map((key) => key.replace(/^\d+$/, '#'))
    .slice(-2)
    .join();

/** One small change: a field or an item is removed, swapped with its neighbour, or taken from a like place in `donor`. */
export function randomEdit(game, donor, seed) {
  const { pick } = chance(seed);
  const edited = JSON.parse(JSON.stringify(game));
  const path = pick(...pathsIn(edited).filter(({ length }) => length > 2));
  const [parent, key] = [valueAt(edited, path.slice(0, -1)), path.at(-1)];
  const isLike = (other) =>
    other[0] === path[0] && other.at(-1) === key && (path.length === 3 || fieldOf(other) === fieldOf(path));
  const like = pick(...pathsIn(donor).filter(isLike));
  const taken = like ? valueAt(donor, like) : parent[key];
  const forList = [
    () => parent.splice(Number(key), 1),
    () => parent.splice(Number(key), 0, taken),
    () => parent.push(...parent.splice(Number(key), 1)),
  ];
  const replace = () => Object.assign(parent, { [key]: taken });
  pick(replace, replace, ...(Array.isArray(parent) ? forList : [() => delete parent[key]]))();
  return JSON.parse(JSON.stringify(edited));
}
