import { asList, asObject, isObject, type Json, type JsonObject, own } from '../../change/json';
import { getAt } from '../../change/path';
import { addressOf } from '../../data/address';
import { parseRecordRef } from '../../data/names';
import type { Sending } from '../plan';
import type { Plan } from '../read-plan';
import { digestOf } from './digest';
import { rolesOf } from './records';

// Release 0.1 did not note which option of a choice each idea became. What it did note often proves it.

export interface OldOption {
  readonly role: string;
  /** As `COLLECTION:ID`. */
  readonly scene: string;
  readonly rank: number;
  readonly option: JsonObject;
  readonly steps: readonly Json[];
}

export function optionsOf(sending: Sending): OldOption[] {
  return [...rolesOf(sending)].flatMap(([role, { collection, id }]) => {
    if (!role.startsWith('choice ')) return [];
    const all = asList(getAt(sending.records, [collection, id, 'steps'])).map(asObject);
    return asList(all[0]?.options)
      .map(asObject)
      .map((option, rank) => {
        const start = all.findIndex(({ type, name }) => type === 'label' && name === option.goto);
        const end = all.findIndex(({ type }, index) => index > start && type === 'end');
        const steps = start < 0 ? asList(option.steps) : all.slice(start, end);
        return { role, scene: `${collection}:${id}`, rank, option, steps };
      });
  });
}

/** The option has the idea's label, sets its fact or its journal entry, or has the title that its digest was made with. */
function isOptionOf(sending: Sending, plan: Plan, key: string, { role, option, steps }: OldOption): boolean {
  const label = own(sending.roles, `${key} label`);
  if (label) return label === `labels:${option.goto}`;
  const { witness = '', digest } = own(sending.ideas, key) ?? {};
  const done = parseRecordRef(witness);
  const entry = parseRecordRef(own(sending.roles, `${key} entry`) ?? '');
  const written = steps.map((step) => String(asObject(step).address));
  if (done?.collection === 'facts') return written.includes(addressOf('fact.*', done.id));
  if (entry) return written.some((address) => address.endsWith(`.reached.${entry.id}`));
  const idea = plan.ideas.get(key);
  const parents = role
    .split(/ (?:invented |<)/)[0]
    ?.split(' ')
    .slice(1);
  const titles = isObject(option.text) ? Object.values(option.text) : [option.text];
  return titles.some((title) => idea && digestOf(plan, key, { ...idea, title: String(title) }, [], parents) === digest);
}

/** The option of each of these ideas, where it is certain. Any other is sent anew, and what was edited in it is asked about. */
export function pairOptions(sending: Sending, plan: Plan, ideas: readonly string[]): Map<string, OldOption> {
  const free = new Set(optionsOf(sending));
  const pairs = new Map<string, OldOption>();
  const pair = (key: string, [only, other]: readonly OldOption[]): void => {
    if (!only || other) return;
    pairs.set(key, only);
    free.delete(only);
  };
  for (const key of ideas)
    pair(
      key,
      [...free].filter((option) => isOptionOf(sending, plan, key, option)),
    );
  // The last idea of a scene has its last option.
  for (const key of ideas.filter((one) => !pairs.has(one)))
    pair(
      key,
      [...free].filter(({ scene }) => scene === own(sending.ideas, key)?.witness),
    );
  return pairs;
}
