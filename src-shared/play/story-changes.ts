import { getAt, type Path } from '../change/path';
import { addressOf, QuestState } from '../data/address';
import type { Game } from '../data/game';
import { nameOf, textIn } from '../data/names';
import { followId, type Rename, renamesBetween } from '../data/renames';
import { quoted } from '../data/sentences';
import type { Translate } from '../messages/language';
import { compile } from '../story/compile';
import { writesTo } from '../story/parts';
import { playThrough } from './playthrough';

/** A game, with a play that makes each of its quests succeed, where one is known. */
export interface Version {
  readonly game: Game;
  witness(quest: string): readonly string[] | null | undefined;
}

/** A record or an option. It is the same in two versions if it has the same key or the same name. */
interface Part {
  readonly key: string;
  readonly name: string;
  readonly record: Path;
}

const MOST_NAMED = 4;

function partAt({ data }: Game, at: Path, renames: readonly Rename[], t: Translate): Part {
  const [collection = '', id = ''] = at.map(String);
  const option = at.lastIndexOf('options');
  const words = option > 1 ? textIn(getAt(data, [...at.slice(0, option + 2), 'text']), t.language) : '';
  const record = [collection, followId(renames, collection, id)];
  return {
    record,
    key: `${record.join(':')} ${words && at[option + 1]}`,
    name: words || nameOf(data, collection, id, t.language),
  };
}

function missingFrom(others: readonly Part[], parts: readonly Part[]): Part[] {
  return parts.filter((part) => !others.some(({ key, name }) => key === part.key || name === part.name));
}

function listed(parts: readonly Part[], t: Translate): string {
  const names = [...new Set(parts.map(({ name }) => quoted(name, t)))];
  return names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ` +${names.length - MOST_NAMED}` : '');
}

function endingsOf(game: Game, quest: string, state: number): Path[] {
  const rules = compile(game);
  return writesTo(rules, rules.slotOf.get(addressOf('quests.*.state', quest)) ?? -1)
    .filter(({ op, value }) => op === 'set' && value === state)
    .map(({ at }) => at);
}

function endingSentence(name: string, was: Part[], now: Part[], verb: string, t: Translate): string[] {
  const gone = listed(missingFrom(now, was), t);
  const added = listed(missingFrom(was, now), t);
  if (gone && added)
    return [
      t(
        `An ending moved: ${name} now ${verb} at ${added}, and no longer at ${gone}.`,
        `Une fin s’est déplacée : ${name} ${verb} désormais à ${added}, et non plus à ${gone}.`,
      ),
    ];
  if (gone)
    return [t(`An ending is gone: ${name} no longer ${verb} at ${gone}.`, `Une fin de ${name} disparaît : ${gone}.`)];
  return added
    ? [t(`A new ending: ${name} ${verb} at ${added}.`, `Une nouvelle fin : ${name} ${verb} à ${added}.`)]
    : [];
}

/** The triggers that fire in a play, the scenes that it starts and the options that it takes. */
function stepsOf(game: Game, actions: readonly string[]): Path[] {
  return playThrough(compile(game), actions)
    .moments.flatMap(({ beats }) => beats)
    .flatMap((beat): Path[] => {
      if (beat.kind === 'option') return beat.option.text === undefined ? [] : [beat.option.at];
      if (beat.kind !== 'event') return [];
      const { kind, record } = beat.event;
      if (kind === 'trigger') return [['story_triggers', record]];
      // A scene that only offers a choice is told by the option that is taken.
      const isChoice = getAt(game.data, ['story_scenes', record, 'steps', 0, 'type']) === 'choice';
      return kind === 'scene' && !isChoice ? [['story_scenes', record]] : [];
    });
}

/** What an edit changes in how the quests end, a sentence for each. A new quest has nothing to be compared with. */
export function storyChanges(before: Version, after: Version, t: Translate): string[] {
  const renames = renamesBetween(before.game.data, after.game.data);
  const earlier = (at: Path): Part => partAt(before.game, at, renames, t);
  const later = (at: Path): Part => partAt(after.game, at, [], t);
  return [...before.game.quests.keys()].flatMap((old) => {
    const quest = followId(renames, 'quests', old);
    if (!after.game.quests.has(quest)) return [];
    const name = quoted(nameOf(after.game.data, 'quests', quest, t.language), t);
    const ending = (state: number, verb: string): string[] =>
      endingSentence(
        name,
        endingsOf(before.game, old, state).map(earlier),
        endingsOf(after.game, quest, state).map(later),
        verb,
        t,
      );
    const sentences = [
      ...ending(QuestState.succeeded, t('succeeds', 'réussit')),
      ...ending(QuestState.failed, t('fails', 'échoue')),
    ];
    const was = before.witness(old);
    const now = after.witness(quest);
    if (!was || !now) return sentences;
    const steps = stepsOf(before.game, was).map(earlier);
    const present = stepsOf(after.game, now).map(later);
    const dropped = missingFrom(present, steps);
    // Two ways of one length may both have been open all along: only a shorter one, or a deleted step, is news.
    const isDeleted = ({ record }: Part): boolean => getAt(after.game.data, record) === undefined;
    const skipped = listed(now.length < was.length ? dropped : dropped.filter(isDeleted), t);
    if (skipped)
      sentences.push(
        t(
          `No longer needed: ${name} can succeed without ${skipped}.`,
          `Une étape n’est plus nécessaire : ${name} peut réussir sans ${skipped}.`,
        ),
      );
    const length = t.count(now.length, ['action', 'actions'], ['action', 'actions']);
    if (now.length !== was.length)
      sentences.push(
        t(
          `The shortest way found through ${name} is now ${length}. It was ${was.length}.`,
          `Le plus court chemin trouvé pour ${name} compte désormais ${length}, contre ${was.length}.`,
        ),
      );
    return sentences;
  });
}
