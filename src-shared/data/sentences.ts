import type { Translate } from '../messages/language';
import { type Address, holds, parseAddress, rangeOf } from './address';
import type { Game } from './game';
import { nameOf, textIn } from './names';
import type { Expression } from './schema/expression';
import type { Condition, Effect } from './schema/rules';
import { rawValuesOf } from './values/expressions';
import { SIGNATURES } from './values/operations';
import { enumOfType, typeOfAddress } from './values/types';
import { shown, toPrecision, type Value } from './values/value';

function subjectOf(game: Game, { collection, id }: Address, t: Translate): string {
  return collection === undefined ? '' : nameOf(game.data, collection, id, t.language);
}

const ENTRY_LENGTH = 60;

/** A journal entry by its first words, else by its id. */
export function entryName(game: Game, { id, entry }: Address, t: Translate): string {
  const words = textIn(game.quests.get(id)?.stages?.find((stage) => stage.id === entry)?.text, t.language);
  return (
    (words.length > ENTRY_LENGTH ? `${words.slice(0, ENTRY_LENGTH).replace(/\s+\S*$/, '')}…` : words) || (entry ?? '')
  );
}

export function quoted(words: string, t: Translate): string {
  return t(`“${words}”`, `« ${words} »`);
}

export function questStateName(state: number, t: Translate): string {
  const names = [
    t('not started', 'pas commencée'),
    t('in progress', 'en cours'),
    t('succeeded', 'réussie'),
    t('failed', 'échouée'),
  ];
  return names[state] ?? String(state);
}

export function comparisonName(op: Condition['op'], t: Translate): string {
  return {
    '==': t('is', 'vaut'),
    '!=': t('is not', 'ne vaut pas'),
    '<': t('is below', 'est sous'),
    '<=': t('is at most', 'vaut au plus'),
    '>': t('is above', 'dépasse'),
    '>=': t('is at least', 'vaut au moins'),
  }[op];
}

/** The name of a value, such as "Times Bob was talked to". */
export function addressName(game: Game, text: string, t: Translate): string {
  const address = parseAddress(text);
  if (!address) return text;
  const x = subjectOf(game, address, t);
  return {
    'fact.*': x,
    'quests.*.state': t(`State of “${x}”`, `État de « ${x} »`),
    'quests.*.stage': t(`Stage of “${x}”`, `Étape de « ${x} »`),
    'quests.*.reached.ENTRY': `${x}${t(': ', ' : ')}${address.entry && entryName(game, address, t)}`,
    'INVENTORY.*.owned': t(`${x} owned`, `${x} en poche`),
    'story_scenes.*.times_played': t(`Times “${x}” was played`, `Passages de « ${x} »`),
    'key_items.*.owned': t(`${x} owned`, `${x} en poche`),
    'weapons.*.owned': t(`${x} owned`, `${x} dans l’arsenal`),
    'ingredients.*.owned': t(`${x} in stock`, `${x} en stock`),
    'player.coins': t('Coins', 'Pièces'),
    'employees.*.hired': t(`${x} hired`, `${x} dans la brigade`),
    'characters.*.times_talked': t(`Talks with ${x}`, `Conversations avec ${x}`),
    'story_triggers.*.times_fired': t(`Times “${x}” happened`, `Occurrences de « ${x} »`),
    'enemies.*.times_killed': t(`Wins over ${x}`, `Victoires sur ${x}`),
    'customer_profiles.*.times_served': t(`Meals served to ${x}`, `Repas servis à ${x}`),
    'customer_profiles.*.seated': t(`${x} seated`, `${x} à table`),
    'rooms.*.current': t(`Player in “${x}”`, `Joueur dans « ${x} »`),
    'rooms.*.cleared': t(`“${x}” cleared`, `« ${x} » nettoyée`),
    'player.dimension': t('Dimension', 'Dimension'),
  }[address.form];
}

/** The case of an enum that has this raw value. */
export function caseName(game: Game, list: string, value: Value): string | undefined {
  const cases = [...rawValuesOf(game.story_enums.get(list))];
  return cases.find(([, raw]) => (typeof raw === 'number' ? toPrecision(raw) : raw) === value)?.[0];
}

/** A value as people read it: yes or no, a quest's state, the name of a case, a text in quotes, or the number. */
export function valueName(game: Game, text: string, value: Value, t: Translate): string {
  const name = caseName(game, enumOfType(typeOfAddress(game, text)) ?? '', value);
  if (name !== undefined) return name;
  if (typeof value === 'string') return quoted(value, t);
  const address = parseAddress(text);
  if (address?.form === 'quests.*.state') return questStateName(Number(value), t);
  if (address && rangeOf(game, address).isFlag) return Number(value) > 0 ? t('yes', 'oui') : t('no', 'non');
  return shown(Number(value));
}

const SIGNS: Readonly<Record<string, string>> = {
  '-': '−',
  '*': '×',
  '/': '÷',
  '==': '=',
  '!=': '≠',
  '<=': '≤',
  '>=': '≥',
};

/** An expression with its values by their names, such as "Trust + 1 > Fear". */
export function expressionWords(game: Game, expression: Expression, t: Translate, isInside = false): string {
  if (typeof expression === 'boolean') return expression ? t('yes', 'oui') : t('no', 'non');
  if (typeof expression !== 'object')
    return typeof expression === 'string' ? quoted(expression, t) : String(expression);
  if ('address' in expression) return addressName(game, expression.address, t);
  if ('scene' in expression) return quoted(nameOf(game.data, 'story_scenes', expression.scene, t.language), t);
  if ('enum' in expression) return expression.case;
  const name = 'op' in expression ? expression.op : expression.function;
  const isOperator = 'op' in expression && (SIGNATURES[expression.op].isInfix || name === 'not' || name === 'negate');
  const args = expression.args.map((inner) => expressionWords(game, inner, t, isOperator));
  if (!isOperator) return `${name}(${args.join(', ')})`;
  if (name === 'not' || name === 'negate') return `${name === 'not' ? t('not ', 'non ') : '−'}${args.join()}`;
  const logical: Readonly<Record<string, string>> = {
    and: t('and', 'et'),
    or: t('or', 'ou'),
    xor: t('or else', 'ou bien'),
  };
  const words = args.join(` ${logical[name] ?? SIGNS[name] ?? name} `);
  return isInside ? `(${words})` : words;
}

export function assignmentSentence(game: Game, address: string, to: Expression, t: Translate): string {
  const name = addressName(game, address, t);
  const value = expressionWords(game, to, t);
  return t(`${name} becomes ${value}`, `${name} passe à ${value}`);
}

/** How to say "some" and "none" of a value, where that is all that a condition asks. */
function someOrNone(game: Game, address: Address, t: Translate): readonly [string, string] | undefined {
  const x = subjectOf(game, address, t);
  switch (address.form) {
    case 'fact.*':
      return rangeOf(game, address).isFlag ? [x, t(`“${x}” is false`, `« ${x} » est faux`)] : undefined;
    case 'quests.*.reached.ENTRY': {
      const entry = quoted(entryName(game, address, t), t);
      return [
        t(`The journal of “${x}” says ${entry}`, `Le journal de « ${x} » dit ${entry}`),
        t(`The journal of “${x}” does not say ${entry}`, `Le journal de « ${x} » ne dit pas ${entry}`),
      ];
    }
    case 'story_scenes.*.times_played':
      return [
        t(`“${x}” has been played`, `« ${x} » a été jouée`),
        t(`“${x}” has not been played yet`, `« ${x} » n’a pas encore été jouée`),
      ];
    case 'INVENTORY.*.owned':
    case 'key_items.*.owned':
    case 'weapons.*.owned':
    case 'ingredients.*.owned':
      return [
        t(`The player has “${x}”`, `Le joueur a « ${x} »`),
        t(`The player does not have “${x}”`, `Le joueur n’a pas « ${x} »`),
      ];
    case 'employees.*.hired':
      return [t(`${x} is hired`, `${x} est dans la brigade`), t(`${x} is not hired`, `${x} n’est pas dans la brigade`)];
    case 'characters.*.times_talked':
      return [t(`${x} has already spoken`, `${x} a déjà parlé`), t(`${x} has never spoken`, `${x} n’a jamais parlé`)];
    case 'story_triggers.*.times_fired':
      return [
        t(`“${x}” has happened`, `« ${x} » a eu lieu`),
        t(`“${x}” has not happened yet`, `« ${x} » n’a pas encore eu lieu`),
      ];
    case 'enemies.*.times_killed':
      return [
        t(`${x} has been defeated`, `Le joueur a vaincu ${x}`),
        t(`${x} was never defeated`, `Le joueur n’a jamais vaincu ${x}`),
      ];
    case 'customer_profiles.*.times_served':
      return [
        t(`${x} has been served`, `Le joueur a servi ${x}`),
        t(`${x} was never served`, `Le joueur n’a jamais servi ${x}`),
      ];
    case 'customer_profiles.*.seated':
      return [t(`${x} is seated`, `${x} est à table`), t(`${x} is not seated`, `${x} n’est pas à table`)];
    case 'rooms.*.current':
      return [
        t(`The player is in “${x}”`, `Le joueur est dans « ${x} »`),
        t(`The player is not in “${x}”`, `Le joueur n’est pas dans « ${x} »`),
      ];
    case 'rooms.*.cleared':
      return [
        t(`“${x}” is cleared`, `« ${x} » est nettoyée`),
        t(`“${x}” is not cleared`, `« ${x} » n’est pas nettoyée`),
      ];
    case 'quests.*.state':
    case 'quests.*.stage':
    case 'player.coins':
    case 'player.dimension':
      return undefined;
  }
}

function questStateSentence(quest: string, condition: Condition, t: Translate): string | undefined {
  const states = [0, 1, 2, 3].filter((state) => holds(condition, state));
  if (states.length === 0 || states.length === 4) return undefined;
  if (states.join() === '1,2,3') return t(`“${quest}” has started`, `« ${quest} » a commencé`);
  const verbs = [
    t('has not started', 'n’a pas commencé'),
    t('is in progress', 'est en cours'),
    t('has succeeded', 'est réussie'),
    t('has failed', 'a échoué'),
  ];
  return `${quoted(quest, t)} ${states.map((state) => verbs[state]).join(t(' or ', ' ou '))}`;
}

/** A clause as data or as a rule holds it. */
export type ReadonlyClause =
  | (Readonly<Condition> & { readonly any?: undefined })
  | { readonly any: readonly (readonly ReadonlyClause[])[] }
  | { readonly holds: Expression; readonly any?: undefined };

/** "A, or B and C". An OR inside an AND stands in brackets. */
function alternativesSentence(game: Game, alternatives: readonly (readonly ReadonlyClause[])[], t: Translate): string {
  const part = (clause: ReadonlyClause, _: number, all: readonly ReadonlyClause[]): string =>
    clause.any && all.length > 1 ? `(${conditionSentence(game, clause, t)})` : conditionSentence(game, clause, t);
  const said = alternatives.map((clauses) => clauses.map(part).join(t(' and ', ' et ')) || t('always', 'toujours'));
  return said.join(t(', or ', ', ou ')) || t('Never', 'Jamais');
}

export function conditionSentence(game: Game, condition: ReadonlyClause, t: Translate): string {
  if (condition.any) return alternativesSentence(game, condition.any, t);
  if (!('address' in condition)) return expressionWords(game, condition.holds, t);
  const address = parseAddress(condition.address);
  const plain = `${addressName(game, condition.address, t)} ${comparisonName(condition.op, t)} ${Number(condition.value)}`;
  if (!address) return plain;
  if (address.form === 'quests.*.state') return questStateSentence(subjectOf(game, address, t), condition, t) ?? plain;
  const { max } = rangeOf(game, address);
  const wanted = Number(condition.value);
  const positives = [1, wanted - 1, wanted, wanted + 1].filter((value) => value >= 1 && value <= max);
  const atZero = holds(condition, 0);
  const onlyAsksForSome = positives.length > 0 && positives.every((value) => holds(condition, value) !== atZero);
  return (onlyAsksForSome && someOrNone(game, address, t)?.[atZero ? 1 : 0]) || plain;
}

export function effectSentence(game: Game, effect: Effect, t: Translate): string {
  const address = parseAddress(effect.address);
  const n = Number(effect.value);
  const name = addressName(game, effect.address, t);
  const plain =
    effect.op === 'add'
      ? `${name} ${n < 0 ? '−' : '+'}${Math.abs(n)}`
      : t(`${name} becomes ${n}`, `${name} passe à ${n}`);
  if (!address || (effect.op === 'add' && n === 0)) return plain;
  const x = subjectOf(game, address, t);
  const gainOrLoss = (what: string): string =>
    n > 0
      ? t(`The player gets ${what}`, `Le joueur reçoit ${what}`)
      : t(`The player loses ${what}`, `Le joueur perd ${what}`);
  switch (address.form) {
    case 'quests.*.state':
      if (effect.op === 'add') return plain;
      return (
        [
          t(`“${x}” is forgotten`, `« ${x} » est oubliée`),
          t(`“${x}” starts`, `« ${x} » commence`),
          t(`“${x}” succeeds`, `« ${x} » réussit`),
          t(`“${x}” fails`, `« ${x} » échoue`),
        ][n] ?? plain
      );
    case 'quests.*.stage':
      return effect.op === 'add' ? plain : t(`“${x}” moves to stage ${n}`, `« ${x} » passe à l’étape ${n}`);
    case 'player.coins':
      return effect.op === 'add' ? gainOrLoss(t.count(Math.abs(n), ['coin', 'coins'], ['pièce', 'pièces'])) : plain;
    case 'quests.*.reached.ENTRY': {
      const entry = quoted(entryName(game, address, t), t);
      return n > 0
        ? t(`The journal of “${x}” gains ${entry}`, `Le journal de « ${x} » note ${entry}`)
        : t(`The journal of “${x}” loses ${entry}`, `Le journal de « ${x} » efface ${entry}`);
    }
    case 'INVENTORY.*.owned':
    case 'key_items.*.owned':
    case 'weapons.*.owned':
    case 'ingredients.*.owned':
      if (effect.op === 'set' && rangeOf(game, address).max > 1) return plain;
      return gainOrLoss(`${Math.abs(n) > 1 ? `${Math.abs(n)} × ` : ''}${quoted(x, t)}`);
    case 'employees.*.hired':
      return n > 0
        ? t(`${x} joins the staff`, `${x} rejoint la brigade`)
        : t(`${x} leaves the staff`, `${x} quitte la brigade`);
    default:
      if (!rangeOf(game, address).isFlag) return plain;
      return n > 0
        ? t(`“${x}” becomes true`, `« ${x} » devient vrai`)
        : t(`“${x}” becomes false`, `« ${x} » devient faux`);
  }
}
