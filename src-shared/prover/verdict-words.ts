import type { Path } from '../change/path';
import { parseAddress } from '../data/address';
import { addressName, conditionSentence, expressionWords, quoted } from '../data/sentences';
import { parseAction } from '../play/actions';
import { playThrough } from '../play/playthrough';
import { optionWords } from '../play/report';
import { initialState } from '../play/turn';
import { actionLabel, eventName, named, optionText, type PlayWording } from '../play/wording';
import { at, type OptionRule } from '../story/rules';
import { optionsOf } from './events';
import { type Attempt, type Cause, isDecided, type Mend, NO_ATTEMPT, type QuestVerdict } from './verdict';

/** The record that holds a field. */
export function ownerName(wording: PlayWording, [collection, id]: Path): string {
  return quoted(named(wording, String(collection), String(id)), wording.t);
}

/** An option outside any play: its words as a new game would show them, or else its number. */
export function optionName({ rules, t }: PlayWording, option: OptionRule): string {
  return optionWords(rules, initialState(rules), option, t.language).text || `Option ${Number(option.at.at(-1)) + 1}`;
}

/** A field to look at, with the record that holds it. */
export function mendSentence(wording: PlayWording, mend: Mend): string {
  const { game, t } = wording;
  const owner = ownerName(wording, mend.at);
  switch (mend.kind) {
    case 'condition': {
      const what = conditionSentence(game, mend.condition, t);
      return mend.at[2] === 'exits'
        ? t(`An exit of ${owner} needs: ${what}`, `Une sortie de ${owner} demande : ${what}`)
        : t(`${owner} needs: ${what}`, `${owner} demande : ${what}`);
    }
    case 'effect': {
      const what = quoted(addressName(game, mend.address, t), t);
      return t(`An effect of ${owner} changes ${what}`, `Un effet de ${owner} modifie ${what}`);
    }
    case 'exit': {
      const to = quoted(named(wording, 'rooms', mend.to), t);
      return t(
        `${owner} has no exit to ${to}, which has one to it`,
        `${owner} n’a pas de sortie vers ${to}, qui en a une vers elle`,
      );
    }
    case 'once':
      return t(
        `In ${owner}, what is needed again only happens once`,
        `Dans ${owner}, ce qu’il faut à nouveau n’arrive qu’une fois`,
      );
    case 'shadow':
      return t(
        `In ${owner}, a line or a branch with no condition always wins over those below`,
        `Dans ${owner}, une réplique ou une branche sans condition l’emporte toujours sur les suivantes`,
      );
    case 'unopened':
      return t(`Nothing leads to ${owner}`, `Rien ne mène à ${owner}`);
    case 'stop':
      return t(`Where that branch stops, in ${owner}`, `Là où cette branche s’arrête, dans ${owner}`);
    case 'step':
      return t(`The step of no return, in ${owner}`, `Le pas de non-retour, dans ${owner}`);
  }
}

/** Its `mends` are to be listed after it. */
export function causeSentence(wording: PlayWording, { kind, ending = [] }: Cause): string {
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
      return t('Its ending waits for something that never comes.', 'Sa fin attend une chose qui n’arrive jamais.');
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

/** What stands in the way of a quest that is left open. */
export function unknownStory(wording: PlayWording, answers: QuestVerdict, attempt: Attempt = NO_ATTEMPT): string {
  const { game, t } = wording;
  if (isDecided(answers))
    return t(
      'It has no dead end of its own. Only a trap could still spoil it.',
      'Elle n’a pas d’impasse à elle. Seul un piège pourrait encore la perdre.',
    );
  const { isSuspect, suspect, obstacles, expression } = attempt;
  if (expression) {
    const words = quoted(expressionWords(game, expression.holds, t), t);
    const owner = ownerName(wording, expression.at);
    return t(
      `${words}, in ${owner}, reads values that have too many possibilities to list. Give them a minimum and a maximum, or compare each with a fixed number.`,
      `${words}, dans ${owner}, lit des valeurs aux possibilités trop nombreuses pour être listées. Donnez-leur un minimum et un maximum, ou comparez chacune à un nombre fixe.`,
    );
  }
  const names = obstacles.map((address) => quoted(addressName(game, address, t), t)).join(', ');
  const where = suspect && quoted(suspectName(wording, suspect), t);
  const doubt = where
    ? t(
        `It looks as if it can be lost at ${where}, but no play was found that shows it. Try that in the playtest, then ask from there.`,
        `Elle semble pouvoir se perdre à ${where}, mais aucune partie trouvée ne le montre. Essayez dans la partie d’essai, puis prouvez à partir de là.`,
      )
    : t(
        'It looks as if it can be lost, but no play was found that shows it.',
        'Elle semble pouvoir se perdre, mais aucune partie trouvée ne le montre.',
      );
  const sentences = [
    answers.completable === 'unknown' &&
      t(
        'No condition rules its success out, but no play was found that meets them all. Play part of the way, then ask from there.',
        'Aucune condition n’exclut sa réussite, mais aucune partie trouvée ne les remplit toutes. Jouez une partie du chemin, puis prouvez à partir de là.',
      ),
    answers.own_dead_end === 'unknown' && isSuspect && doubt,
    names && t(`The answer turns on ${names}.`, `La réponse dépend de ${names}.`),
  ].filter(Boolean);
  return (
    sentences.join(' ') ||
    t(
      'The time ran out before its turn. Prove it alone, or allow more time.',
      'Le temps a manqué avant son tour. Prouvez-la seule, ou laissez plus de temps.',
    )
  );
}

function suspectName(wording: PlayWording, event: string): string {
  const option = optionsOf(wording.rules).get(event);
  return option ? named(wording, 'story_scenes', String(option.at[1])) : eventName(wording, event);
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
