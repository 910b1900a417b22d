import { addressExists, holds, parseAddress } from '../data/address';
import type { Condition } from '../data/schema/rules';
import { conditionSentence } from '../data/sentences';
import type { Rules, State } from '../story/rules';
import type { SavedRun } from '../story/saved-run';
import { lastMoment, playThrough } from './playthrough';
import { valuesOf } from './state';
import { initialState } from './turn';
import { actionLabel, type PlayWording, runawaySentence } from './wording';

/** Why a saved run no longer works; undefined if it does. */
export function faultOfRun(
  wording: PlayWording,
  { actions, ends_with }: Pick<SavedRun, 'actions' | 'ends_with'>,
): string | undefined {
  const { game, rules, t } = wording;
  const run = playThrough(rules, actions);
  const moment = lastMoment(run);
  const { state } = moment;
  if (moment.runaway) return runawaySentence(wording, moment);
  if (run.refused !== undefined) {
    const label = actionLabel(wording, state, actions[run.refused] ?? '');
    return t(
      `Step ${run.refused + 1} is no longer possible: ${label}`,
      `L’étape ${run.refused + 1} n’est plus possible : ${label}`,
    );
  }
  const values = valuesOf(rules, state);
  const isMet = (condition: Condition): boolean => {
    const address = parseAddress(condition.address);
    return (
      address !== undefined &&
      addressExists(game, address) &&
      holds(condition, Number(values.get(condition.address) ?? 0))
    );
  };
  const missed = ends_with
    .filter((condition) => !isMet(condition))
    .map((condition) => conditionSentence(game, condition, t));
  if (missed.length === 0) return undefined;
  return t(`It no longer ends with: ${missed.join('; ')}`, `Il ne finit plus par : ${missed.join(' ; ')}`);
}

/** What a run that ends here could be asked to end with: each value that play has changed, the quests' states first. */
export function endingsOf(rules: Rules, state: State): Condition[] {
  const [start, end] = [valuesOf(rules, initialState(rules)), valuesOf(rules, state)];
  const rank = (text: string): number => {
    const address = parseAddress(text);
    return address?.form === 'quests.*.state' ? 0 : address?.access === 'writable' ? 1 : 2;
  };
  return [...new Set([...end.keys(), ...start.keys()])]
    .filter((address) => start.get(address) !== end.get(address))
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((address): Condition[] => {
      const value = end.get(address) ?? 0;
      const isPooled = rules.slots[rules.slotOf.get(address) ?? 0]?.pooled;
      return typeof value === 'number' && !isPooled ? [{ address, op: '==', value }] : [];
    });
}
