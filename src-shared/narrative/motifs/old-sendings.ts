import { asList, asObject, entriesOf, equal, isObject, type JsonObject, objectOf, own } from '../../change/json';
import { getAt } from '../../change/path';
import { addressOf } from '../../data/address';
import type { Sending } from '../plan';
import type { Plan } from '../read-plan';
import { titleOf } from '../writing/markers';
import { has, recordsIn, rolesOf } from './records';
import { choiceRole, counterRole, SET_ASIDE_ROLE, wayRole } from './roles';

// Reads the sendings of release 0.1, which left no mark in the game. A story needs this until it is sent once more.

/**
 * The indexes of the sendings that a game may hold, among `all`, the latest first; past the end for none. One is ruled
 * out only if another has left as they are all the records that it has, and more.
 */
export function possibleSendings(data: JsonObject, all: readonly Sending[]): number[] {
  // A sending cannot have been undone while a scene or a trigger that it brought is still there.
  const floor = all.findIndex((sending, i) =>
    recordsIn(sending.records).some(
      (record) =>
        record.collection.startsWith('story_') &&
        has(data, record) &&
        !has(sending.before, record) &&
        !all.slice(i + 1).some((older) => has(older.records, record)),
    ),
  );
  const touched = new Map(
    all.flatMap(({ records, before }) =>
      recordsIn(records).map(({ collection, id }) => {
        const path = [collection, id];
        return [`${collection}:${id}`, { path, untouched: getAt(before, path) }] as const;
      }),
    ),
  );
  const found = (floor < 0 ? [...all, { records: {} }] : all.slice(0, floor + 1)).map(({ records }) =>
    [...touched.values()].filter(({ path, untouched }) => equal(getAt(records, path) ?? untouched, getAt(data, path))),
  );
  return found.flatMap((own, index) =>
    found.some((other) => other.length > own.length && own.every((record) => other.includes(record))) ? [] : index,
  );
}

/** Release 0.1 named a choice after the cards that led to it, and numbered an idea's triggers and facts in one series. */
export function withPresentRoles(sending: Sending, plan: Plan): Sending {
  const roles = new Map(entriesOf(sending.roles));
  const ideas = new Map(entriesOf(sending.ideas));
  const named = [...rolesOf(sending)].map(([role, { collection, id }]) => ({
    role,
    id,
    name: `${collection}:${id}`,
    record: asObject(getAt(sending.records, [collection, id])),
  }));
  const series = (stem: string) => named.filter(({ role }) => role.replace(/ \d+$/, '') === stem);
  const renumber = (stem: string, all: typeof named): void => {
    for (const [rank, { name }] of all.entries()) roles.set(rank === 0 ? stem : `${stem} ${rank + 1}`, name);
  };
  const options = named
    .filter(({ role }) => role.startsWith('choice '))
    .flatMap(({ role, name, record }) =>
      asList(getAt(record, ['steps', 0, 'options'])).map((option, rank) => ({
        role,
        name,
        rank,
        option: asObject(option),
      })),
    );
  for (const [key, sent] of ideas) {
    const [dish] = series(`${key} key_items`);
    if (dish) roles.set(SET_ASIDE_ROLE, dish.name);
    const facts = series(`${key} facts`);
    const triggers = series(`${key} story_triggers`);
    const counters = facts.filter(({ record }) => record.type === 'int');
    const ways = triggers.filter(({ record }) =>
      counters.some(({ id }) => getAt(record, ['on_fired', 0, 'address']) === addressOf('fact.*', id)),
    );
    for (const { role } of [...facts, ...triggers]) roles.delete(role);
    renumber(counterRole(key), counters);
    renumber(wayRole(key), ways);
    renumber(
      `${key} facts`,
      facts.filter((one) => !counters.includes(one)),
    );
    renumber(
      `${key} story_triggers`,
      triggers.filter((one) => !ways.includes(one)),
    );

    if (roles.has(`${key} story_scenes`) || triggers.length > ways.length) continue;
    const title = titleOf(plan.ideas.get(key));
    const label = own(sending.roles, `${key} label`);
    const at = options.findIndex(({ option: { goto, text } }) =>
      label ? label === `labels:${goto}` : (isObject(text) ? Object.values(text) : [text]).includes(title),
    );
    const [found] = at < 0 ? [] : options.splice(at, 1);
    if (!found) continue;
    roles.set(choiceRole(key, 'choice'), found.name);
    const chosen = roles.get(found.role.replace(/^choice/, 'chosen'));
    if (chosen) roles.set(choiceRole(key, 'chosen'), chosen);
    ideas.set(key, { ...sent, option: found.rank });
  }
  return { ...sending, roles: objectOf(roles), ideas: objectOf(ideas) };
}
