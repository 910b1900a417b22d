import { asObject, equal, type JsonObject } from '../../change/json';
import type { Conflict } from '../../change/merge';
import { dotted, getAt, setAt } from '../../change/path';
import { withSchemaNeeded } from '../../checks/latest-schema';
import { readGame } from '../../data/game';
import { Failure } from '../../messages/failure';
import { inBoth, type Phrase } from '../../messages/language';
import type { Sending } from '../plan';
import { buildStory } from './build-story';
import { digestOf } from './digest';
import { withIdsOf } from './follow-ideas';
import { renamesKnownTo } from './follow-sending';
import { mergeSending, withoutSending } from './merge-sending';
import type { Records } from './records';
import type { Request, Translation } from './request';
import { keyOfSendingIn, NOTHING_SENT, sendingsIn, sendingsOf, withMarkOf } from './sendings';

function stillInTheGame(title: string, obstacle: Phrase): Failure {
  return new Failure(
    'idea_not_ready',
    inBoth((t) =>
      t(
        `“${title}” was sent before, and sending now would take it out of the game. ${obstacle.en}`,
        `« ${title} » a déjà été envoyée, et envoyer maintenant la retirerait du jeu. ${obstacle.fr}`,
      ),
    ),
  );
}

/**
 * Turns the ideas of a story into a change to be shown. The whole story is built afresh each time, on the game without
 * it, and merged with what the game holds of it: so the result does not depend on the batches in which it was sent.
 */
export function translate(asked: Request): Translation {
  const request = { ...asked, plan: withIdsOf(asked.game.data, asked.plan) };
  const { game, plan, story } = request;
  const [last = NOTHING_SENT, ...rivals] = sendingsIn(game.data, plan, story);
  const { set, built, places, outcomes, heldBack, ...rest } = buildStory(
    request,
    readGame(withoutSending(game.data, last)),
    last,
  );
  for (const [key, obstacle] of heldBack)
    if (Object.hasOwn(last.ideas, key)) throw stillInTheGame(plan.ideas.get(key)?.title ?? '', obstacle);

  const gather = (side: 'before' | 'after'): Records =>
    set.records.reduce(
      (all, record) => (record[side] ? setAt(all, [record.collection, record.id], record[side]) : all),
      {},
    );
  const said = {
    records: gather('after'),
    before: gather('before'),
    roles: Object.fromEntries([...set.roles].map(([role, { collection, id }]) => [role, `${collection}:${id}`])),
    ideas: Object.fromEntries(
      [...plan.ideas].flatMap(([key, idea]) => {
        const witness = built.get(key);
        if (witness === undefined) return [];
        const outcome = outcomes.get(key);
        const digest = digestOf(plan, key, { ...idea, outcome });
        return [[key, { witness, digest, ...(outcome && { outcome }), ...places.get(key) }]];
      }),
    ),
  };
  const follows = keyOfSendingIn(game.data, plan, story);
  const held = plan.sendings.get(follows ?? '');
  const rank = (sendingsOf(plan, story)[0]?.[1].rank ?? 0) + 1;
  const sending: Sending = {
    story,
    rank,
    ...said,
    ...(follows && { follows }),
    renames: renamesKnownTo(said, game.data),
  };
  // Sending the same again is no new sending, and leaves no new mark.
  const repeated = held?.renames && equal({ ...last, ...said }, last) ? { ...held, rank } : undefined;
  const marked = (data: JsonObject): JsonObject => (repeated ? data : withMarkOf(sending, plan, game.data, data));
  const [source = 'en'] = request.languages;
  const conflicts = new Map<string, Conflict>();
  const merged = mergeSending(game.data, [last, ...rivals], sending, source, (conflict) => {
    conflicts.set(dotted(conflict.path), conflict);
    return 'ours';
  });
  const records = set.records.flatMap((record) => {
    const [before, after] = [game.data, merged].map((data) => getAt(data, [record.collection, record.id]));
    return equal(before, after)
      ? []
      : { ...record, before: before === undefined ? undefined : asObject(before), after: asObject(after) };
  });
  return {
    ...rest,
    records,
    sending: repeated ?? sending,
    conflicts: [...conflicts.values()],
    applied: (keep) =>
      withSchemaNeeded(
        marked(keep ? mergeSending(game.data, [last, ...rivals], sending, source, keep) : merged),
        game.data,
      ),
  };
}
