import { asList, asObject, entriesOf, equal, type JsonObject, objectOf, own } from '../../change/json';
import { getAt } from '../../change/path';
import { addressOf } from '../../data/address';
import { OUTCOMES, type Outcome, type Sending } from '../plan';
import type { Plan } from '../read-plan';
import { optionsOf, pairOptions } from './old-options';
import { has, recordsIn, rolesOf } from './records';
import { choiceRole, counterRole, QUEST_ROLE, SET_ASIDE_ROLE, wayRole } from './roles';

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
  const inChoices: string[] = [];
  for (const key of ideas.keys()) {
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

    if (!roles.has(`${key} story_scenes`) && triggers.length === ways.length) inChoices.push(key);
  }
  for (const [key, { role, scene, rank }] of pairOptions(sending, plan, inChoices)) {
    const sent = ideas.get(key);
    const chosen = roles.get(role.replace(/^choice/, 'chosen'));
    roles.set(choiceRole(key, 'choice'), scene);
    if (chosen) roles.set(choiceRole(key, 'chosen'), chosen);
    if (sent) ideas.set(key, { ...sent, option: rank });
  }
  return { ...sending, roles: objectOf(roles), ideas: objectOf(ideas) };
}

/** What each idea did to the quest, read from the records that it became. */
export function outcomesOfOldSending(old: Sending, plan: Plan): Map<string, Outcome> {
  const sending = withPresentRoles(old, plan);
  const roles = rolesOf(sending);
  const state = addressOf('quests.*.state', roles.get(QUEST_ROLE)?.id ?? '');
  const options = optionsOf(old);
  return new Map(
    entriesOf(sending.ideas).flatMap(([key, { option }]) => {
      const made = [...roles].flatMap(([role, { collection, id }]) => {
        const record = asObject(getAt(sending.records, [collection, id]));
        return role.startsWith(`${key} story_`) ? [...asList(record.steps), ...asList(record.on_fired)] : [];
      });
      const scene = own(sending.roles, choiceRole(key, 'choice'));
      const steps = options.find((one) => one.scene === scene && one.rank === option)?.steps ?? made;
      const outcome = OUTCOMES[Number(steps.map(asObject).findLast(({ address }) => address === state)?.value) - 1];
      return outcome ? [[key, outcome] as const] : [];
    }),
  );
}
