import { stringifyJson } from '../change/json';
import { dotted } from '../change/path';
import { inBoth, type Phrase, phrase, type Translate } from '../messages/language';
import type { Fault } from './conform';

function typeName(type: string, t: Translate): string {
  const names = new Map([
    ['string', t('a text', 'un texte')],
    ['number', t('a number', 'un nombre')],
    ['int', t('a whole number', 'un nombre entier')],
    ['boolean', t('true or false', 'vrai ou faux')],
    ['array', t('a list', 'une liste')],
    ['object', t('an object', 'un objet')],
    ['record', t('an object', 'un objet')],
  ]);
  return names.get(type) ?? type;
}

function expectation(issue: Fault['issue'], t: Translate): string {
  switch (issue.code) {
    case 'invalid_type':
      return typeName(issue.expected, t);
    case 'too_small':
      return `${issue.inclusive ? t('at least', 'au moins') : t('more than', 'plus de')} ${issue.minimum}`;
    case 'too_big':
      return `${issue.inclusive ? t('at most', 'au plus') : t('less than', 'moins de')} ${issue.maximum}`;
    case 'invalid_value':
      return `${t('one of', 'l’un de')} ${issue.values.map(String).join(', ')}`;
    case 'invalid_union': {
      const ways = new Set(issue.errors.flat().map((inner) => expectation(inner, t)));
      return [...ways].join(t(', or ', ', ou ')) || t('a known type', 'un type connu');
    }
    default:
      return t(`a value that fits its schema (${issue.message})`, 'une valeur conforme à son schéma');
  }
}

/** Why a value does not fit its schema, for the person who has to mend it. */
export function faultWords({ issue, found }: Fault): Phrase {
  return inBoth((t) => {
    if (found === undefined) return t('This value is required.', 'Cette valeur est obligatoire.');
    const text = stringifyJson(found);
    const shown = text.length > 60 ? `${text.slice(0, 60)}…` : text;
    return t(
      `Expected ${expectation(issue, t)}, found ${shown}.`,
      `Attendu : ${expectation(issue, t)} ; trouvé : ${shown}.`,
    );
  });
}

/** The same, after the file and the place in it. */
export function faultInFile(file: string, fault: Fault): Phrase {
  const [at, words] = [dotted(fault.path), faultWords(fault)];
  return phrase(`${file}, ${at}: ${words.en}`, `${file}, ${at} : ${words.fr}`);
}
