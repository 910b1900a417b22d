import { isPossession, parseAddress } from '../data/address';
import { addressName, quoted, valueName } from '../data/sentences';
import { playThrough } from '../play/playthrough';
import { waitingChoice } from '../play/state';
import { actionLabel, named, type PlayWording } from '../play/wording';
import { at } from '../story/rules';
import type { NoReturn } from './verdict';

/** A dead end in a sentence or two. */
export function deadEndStory(wording: PlayWording, actions: readonly string[], noReturn?: NoReturn): string {
  const { game, rules, t } = wording;
  const losses = noReturn?.losses ?? [];
  const witness = actions.slice(0, noReturn?.step);
  const { moments } = playThrough(rules, witness);
  const before = moments.at(-2)?.state;
  const last = witness.at(-1);
  if (!before || last === undefined)
    return t(
      'From the very start, the quest can neither succeed nor fail.',
      'Dès le début, la quête ne peut ni réussir ni échouer.',
    );
  const scene = waitingChoice(rules, before)?.scene.id;
  const where = scene === undefined ? '' : ` ${t('in', 'dans')} ${quoted(named(wording, 'story_scenes', scene), t)}`;
  const [after, isForGood] = [at(moments, moments.length - 1).state, noReturn?.isForGood ?? true];
  const items = losses.flatMap((text) => {
    const address = parseAddress(text);
    const isLost = isForGood && address && isPossession(address) && at(before, rules.slotOf.get(text) ?? 0) > 0;
    return isLost && address?.collection ? [quoted(named(wording, address.collection, address.id), t)] : [];
  });
  const stuck = losses.map((text) => {
    const what = quoted(addressName(game, text, t), t);
    const [was, is] = [before, after].map((state) => valueName(game, text, at(state, rules.slotOf.get(text) ?? 0), t));
    const back = quoted(was ?? '', t);
    return isForGood
      ? t(`${what} never goes back to ${back}.`, `${what} ne revient jamais à ${back}.`)
      : t(`${what} goes from ${was} to ${is}.`, `${what} passe de ${was} à ${is}.`);
  });
  const gone = items.join(', ');
  const holder = noReturn?.isHeld ? waitingChoice(rules, after)?.scene.id : undefined;
  const held = holder === undefined ? '' : quoted(named(wording, 'story_scenes', holder), t);
  const stopsAt = noReturn?.mends.find(({ kind }) => kind === 'stop')?.at;
  const stop = stopsAt && quoted(named(wording, 'story_scenes', String(stopsAt[1])), t);
  const remarks = [
    stop &&
      t(
        `In ${stop}, play takes a branch that does not lead on, and never comes back. A jump may be missing there.`,
        `Dans ${stop}, le jeu prend une branche qui ne mène pas plus loin, et n’y revient jamais. Il y manque peut-être un saut.`,
      ),
    held && t(`The scene ${held} never ends.`, `La scène ${held} ne finit jamais.`),
    witness.length < actions.length && t('The quest only starts later.', 'La quête ne commence que plus tard.'),
  ];
  const action = `${actionLabel(wording, before, last)}${where}`;
  // Where no play shows that it could still end just before, the step may only reveal what was already lost.
  const isLate = noReturn?.isExact === false && !held && losses.length === 0;
  return [
    isLate
      ? t(
          `By the time the player has done this (${action}), what the quest still waits for can no longer be had.`,
          `Une fois ceci fait (${action}), ce que la quête attend encore ne peut plus s’obtenir.`,
        )
      : t(
          `${action}, and the quest can no longer succeed or fail.`,
          `${action}, et la quête ne peut plus ni réussir ni échouer.`,
        ),
    ...(items.length > 0 ? [t(`Nothing gives ${gone} back.`, `Rien ne rend ${gone}.`)] : stuck.slice(0, 2)),
    ...remarks.filter(Boolean),
  ].join(' ');
}
