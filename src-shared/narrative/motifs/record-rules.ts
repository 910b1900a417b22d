import {
  asList,
  asObject,
  entriesOf,
  equal,
  isList,
  isObject,
  type Json,
  type JsonObject,
  objectOf,
} from '../../change/json';
import type { Game } from '../../data/game';
import { type Condition, condition, type Effect, effect } from '../../data/schema/rules';
import { conditionSentence, effectSentence } from '../../data/sentences';
import type { Translate } from '../../messages/language';
import type { RecordChange } from './change-set';

export interface RuleLine {
  readonly kind: 'condition' | 'effect';
  readonly field: string;
  /** Such as `fact.bob_angry == true`. */
  readonly code: string;
  readonly sentence: string;
}

/** The fields that a change sets, whole. */
export function changedFields({ before, after }: RecordChange): JsonObject {
  return objectOf(entriesOf(after).filter(([field, value]) => !equal(value, before?.[field])));
}

function rulesIn(value: Json | undefined, old: Json | undefined, path: string): [string, Condition | Effect][] {
  const rule = condition.safeParse(value).data ?? effect.safeParse(value).data;
  if (rule) return [[path, rule]];
  if (isObject(value))
    return entriesOf(value).flatMap(([field, inner]) =>
      rulesIn(inner, asObject(old)[field], path ? `${path}.${field}` : field),
    );
  if (!isList(value)) return [];
  return value.flatMap((item, i) => (asList(old).includes(item) ? [] : rulesIn(item, undefined, `${path}.${i}`)));
}

/** The conditions and effects that a change adds to a record. `game` is the game once changed. */
export function ruleLines(game: Game, { before, after }: RecordChange, t: Translate): RuleLine[] {
  return rulesIn(after, before, '').map(([field, { address, op, value }]) => {
    const code = `${address} ${op} ${value}`;
    return op === 'set' || op === 'add'
      ? { kind: 'effect', field, code, sentence: effectSentence(game, { address, op, value }, t) }
      : { kind: 'condition', field, code, sentence: conditionSentence(game, { address, op, value }, t) };
  });
}
