import type { Path } from '../change/path';
import { parseAddress } from '../data/address';
import { addressName, conditionSentence, expressionWords, quoted } from '../data/sentences';
import { parseAction } from '../play/actions';
import { playThrough } from '../play/playthrough';
import { optionWords } from '../play/report';
import { initialState } from '../play/turn';
import { actionLabel, named, optionText, type PlayWording } from '../play/wording';
import { at, type OptionRule } from '../story/rules';
import type { Attempt, Cause, Need, QuestVerdict } from './verdict';

/** The record that holds a field. */
export function ownerName(wording: PlayWording, [collection, id]: Path): string {
  return quoted(named(wording, String(collection), String(id)), wording.t);
}

/** An option outside any play: its words as a new game would show them, or else its number. */
export function optionName({ rules, t }: PlayWording, option: OptionRule): string {
  return optionWords(rules, initialState(rules), option, t.language).text || `Option ${Number(option.at.at(-1)) + 1}`;
}

/** A condition, and the record that asks for it. */
export function needSentence(wording: PlayWording, { condition, at }: Need): string {
  const { game, t } = wording;
  const [owner, what] = [ownerName(wording, at), conditionSentence(game, condition, t)];
  return t(`${owner} needs: ${what}`, `${owner} demande : ${what}`);
}

/** Its `needs` are to be listed after it. */
export function causeSentence(wording: PlayWording, { kind, ending = [], needs }: Cause): string {
  const { t } = wording;
  switch (kind) {
    case 'no_ending':
      return t(
        'It has no ending: no effect makes it succeed.',
        'Elle n’a pas de fin : aucun effet ne la fait réussir.',
      );
    case 'out_of_play':
      return t(
        `It would succeed in ${ownerName(wording, ending)}, but nothing in play leads there.`,
        `Elle réussirait dans ${ownerName(wording, ending)}, mais rien dans le jeu n’y mène.`,
      );
    case 'blocked':
      return needs.length > 1
        ? t(
            'Each of these waits for the next, and the last is never met.',
            'Chacune de ces conditions attend la suivante, et la dernière n’est jamais remplie.',
          )
        : t('Its ending waits for something that never comes.', 'Sa fin attend une chose qui n’arrive jamais.');
    case 'never_together':
      return t(
        'No single play brings together all that its ending needs.',
        'Aucune partie ne réunit tout ce que demande sa fin.',
      );
  }
}

/** An address that the game sets, or one of its functions. */
export function helpName({ game, t }: PlayWording, name: string): string {
  return parseAddress(name) ? quoted(addressName(game, name, t), t) : `${name}()`;
}

export function doubtQuestion(wording: PlayWording, name: string): string {
  const [what, { t }] = [helpName(wording, name), wording];
  return parseAddress(name)
    ? t(
        `Can the game always set ${what} as the player needs?`,
        `Le jeu peut-il toujours régler ${what} comme il faut au joueur ?`,
      )
    : t(
        `Can the player always get from ${what} the answer needed?`,
        `Le joueur peut-il toujours obtenir de ${what} la réponse qu’il lui faut ?`,
      );
}

/** What was tried for a quest that is left open, and what is in the way. */
export function unknownStory(wording: PlayWording, answers: QuestVerdict, attempt: Attempt | undefined): string {
  const { game, t } = wording;
  if (!attempt || attempt.evaluated + attempt.followed === 0)
    return t('The time ran out before its turn.', 'Le temps a manqué avant son tour.');
  const { evaluated, followed, isSuspect, obstacles, expression } = attempt;
  if (expression) {
    const words = quoted(expressionWords(game, expression.holds, t), t);
    const owner = ownerName(wording, expression.at);
    return t(
      `${words}, in ${owner}, reads values that have too many possibilities to list. Give them a minimum and a maximum, or compare each with a fixed number.`,
      `${words}, dans ${owner}, lit des valeurs aux possibilités trop nombreuses pour être listées. Donnez-leur un minimum et un maximum, ou comparez chacune à un nombre fixe.`,
    );
  }
  const states = t.count(evaluated, ['state', 'states'], ['état', 'états']);
  const values = t.count(followed, ['value', 'values'], ['valeur', 'valeurs']);
  const names = obstacles.map((address) => quoted(addressName(game, address, t), t)).join(', ');
  const among = isSuspect
    ? t(
        `Following ${values} shows a possible dead end, but no play was found that leads there.`,
        `En suivant ${values}, une impasse paraît possible, mais aucune partie trouvée n’y mène.`,
      )
    : t(
        `Following ${values} through every order of play shows no dead end.`,
        `En suivant ${values} dans tous les ordres de jeu, aucune impasse n’apparaît.`,
      );
  return [
    answers.completable === 'unknown' && evaluated > 0
      ? t('No single condition rules its success out.', 'Aucune condition, à elle seule, n’exclut sa réussite.')
      : '',
    evaluated > 0
      ? t(`The search tried ${states} without an answer.`, `La recherche a essayé ${states} sans réponse.`)
      : '',
    answers.dead_end === 'unknown' && followed > 0 ? among : '',
    names && t(`The answer also depends on ${names}.`, `La réponse dépend aussi de ${names}.`),
  ]
    .filter((sentence) => sentence !== '')
    .join(' ');
}

/** A list of actions as a story: a walk is one beat, and so is a conversation with its choices. */
export function beatsOf(wording: PlayWording, actions: readonly string[]): string[] {
  const { rules, t } = wording;
  const { moments } = playThrough(rules, actions);
  const beats: string[] = [];
  let [rooms, options] = [0, 0];
  for (const [index, text] of actions.slice(0, moments.length - 1).entries()) {
    const { verb, object } = parseAction(text);
    // Going on after a command is no part of the story.
    if (verb === 'continue') continue;
    rooms = verb === 'enter' ? rooms + 1 : 0;
    options = (verb === 'choose' || verb === 'roll') && index > 0 ? options + 1 : 0;
    // The label of a step does not read the state, which is costly to build in a large game.
    const state = verb === 'enter' ? [] : at(moments, index).state;
    if (rooms > 1) {
      const to = quoted(named(wording, 'rooms', object), t);
      beats[beats.length - 1] = t(`Walk to ${to} (${rooms} rooms)`, `Marcher jusqu’à ${to} (${rooms} salles)`);
    } else if (options > 0) {
      const joint = options > 1 ? ', ' : t(': ', ' : ');
      beats[beats.length - 1] += joint + quoted(optionText(wording, state, Number(object)), t);
    } else beats.push(actionLabel(wording, state, text));
  }
  return beats;
}
