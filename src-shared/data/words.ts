import {
  asList,
  asObject,
  entriesOf,
  isList,
  isObject,
  type Json,
  type JsonObject,
  keysOf,
  own,
  stringifyJson,
} from '../change/json';
import { childOf, getAt, type Path } from '../change/path';
import type { Translate } from '../messages/language';
import { SCHEMAS_KEY, sectionOf } from './collections';
import { conform } from './conform';
import { type Field, labelFromKey, memberField } from './fields';
import { formatOf, LATEST_SCHEMA } from './format';
import { readGame } from './game';
import { CLASS_KEY, keptText } from './godot-values';
import { nameOf, textIn } from './names';
import { isCollection, recordField } from './record-fields';
import { expression } from './schema/expression';
import { clause, effect } from './schema/rules';
import {
  addressName,
  assignmentSentence,
  conditionSentence,
  effectSentence,
  expressionWords,
  quoted,
} from './sentences';
import { optionsKey } from './steps';
import { asWritten, type RichText } from './values/markup';

/** What it takes to put data into words. */
export interface Wording {
  readonly data: JsonObject;
  readonly schemas: JsonObject;
  readonly t: Translate;
}

const MAX_ITEMS_SAID = 12;

export function sectionName({ data = {}, schemas, t }: Omit<Wording, 'data'> & Partial<Wording>, name: string): string {
  if (name === 'schema_version') return t('Schema version', 'Version du schéma');
  return t(
    sectionOf(name, formatOf(data))?.many ?? recordField(name, schemas, formatOf(data)).label ?? labelFromKey(name),
  );
}

function sectionField({ data, schemas }: Omit<Wording, 't'>, name: string): Field {
  const record = recordField(name, schemas, formatOf(data));
  return isCollection(name, own(data, name), schemas, formatOf(data))
    ? { kind: 'map', item: record, keyCollection: name }
    : record;
}

/** The field of each step of a path. */
function fieldsAlong(wording: Omit<Wording, 't'>, path: Path): (Field | undefined)[] {
  const name = String(path[0]);
  const fields: (Field | undefined)[] = [sectionField(wording, name)];
  let value = own(wording.data, name);
  for (const step of path.slice(1)) {
    fields.push(memberField(fields.at(-1), value, step));
    value = childOf(value, step);
  }
  return fields;
}

export function fieldAt(wording: Omit<Wording, 't'>, path: Path): Field | undefined {
  return fieldsAlong(wording, path).at(-1);
}

function memberName(
  { data, t }: Wording,
  parent: Field | undefined,
  field: Field | undefined,
  step: string | number,
): string {
  if (typeof step === 'number') return String(step + 1);
  if (parent?.role === 'text' || parent?.role === 'prose') return step.toUpperCase();
  const named = parent?.names?.find(({ value }) => String(value) === step);
  if (named) return t(named.label);
  if (parent?.kind === 'map') return parent.keyCollection ? nameOf(data, parent.keyCollection, step, t.language) : step;
  return t(field?.label ?? labelFromKey(step));
}

/** A path in names: `['Enemies', 'King crab', 'Attacks', '2', 'Damage']`. */
export function placeWords(wording: Wording, path: Path): string[] {
  if (path[0] === SCHEMAS_KEY) {
    const [name, ...inside] = path.slice(1).map(String);
    return [wording.t('Fields', 'Champs'), ...(name === undefined ? [] : [sectionName(wording, name)]), ...inside];
  }
  const fields = fieldsAlong(wording, path);
  // The inside of an expression has no names of its own.
  const end = fields.findIndex((field) => field?.role === 'expression') + 1 || path.length;
  return path.slice(0, end).map((step, depth) => {
    if (depth === 0) return sectionName(wording, String(step));
    const title = depth === 1 && textIn(getAt(wording.data, [...path.slice(0, 2), 'title']), wording.t.language);
    return (!fields[1]?.label && title) || memberName(wording, fields[depth - 1], fields[depth], step);
  });
}

export function commandWords({
  name,
  args,
}: {
  readonly name?: Json | undefined;
  readonly args?: Json | undefined;
}): string {
  return [name, ...asList(args).map((arg) => stringifyJson(arg))].join(' ');
}

/** A stored expression. One that is not well formed shows as it is stored. */
function calculationWords({ data, t }: Wording, value: Json | undefined): string {
  if (value === undefined) return '';
  const read = conform(expression, value).value;
  return read === undefined ? stringifyJson(value) : expressionWords(readGame(data), read, t);
}

/** Who says a line or an option. */
export function speakerWords({ data, t }: Wording, { speaker, speaker_name: shown }: JsonObject): string {
  if (typeof shown === 'string') return shown;
  return typeof speaker === 'string' ? nameOf(data, 'characters', speaker, t.language) : '';
}

export function writtenWords({ data, t }: Pick<Wording, 'data' | 't'>, { text, markup }: JsonObject): RichText {
  return asWritten(textIn(text, t.language), markup === true && formatOf(data).version === LATEST_SCHEMA, t.language);
}

function ruleWords({ data, t }: Wording, value: JsonObject): string | undefined {
  if (typeof value.address !== 'string' && !isList(value.any) && value.holds === undefined) return undefined;
  const [asCondition, asEffect] = [conform(clause, value).value, conform(effect, value).value];
  return asCondition
    ? conditionSentence(readGame(data), asCondition, t)
    : asEffect && effectSentence(readGame(data), asEffect, t);
}

/** A step by what it says or does. Undefined for one that is best told field by field. */
function stepWords(wording: Wording, field: Field, step: JsonObject): string | undefined {
  const { data, t } = wording;
  const name = (collection: string, id: Json | undefined): string =>
    typeof id === 'string' ? nameOf(data, collection, id, t.language) : '';
  const key = optionsKey(step.type);
  if (key === undefined) {
    if (step.type === 'line')
      return `${speakerWords(wording, step)} ${quoted(textIn(step.text, t.language), t)}`.trim();
    if (step.type === 'goto' || step.type === 'detour') {
      const scene = name('story_scenes', step.scene) || calculationWords(wording, step.scene_named);
      return [step.type === 'goto' ? '→' : '⇄', scene, step.label].filter(Boolean).join(' ');
    }
    if (step.type === 'move') return `${t('Move to', 'Déplacer vers')} ${name('rooms', step.room)}`;
    if (step.type === 'assign') {
      const to = conform(expression, step.to).value;
      return to === undefined ? undefined : assignmentSentence(readGame(data), String(step.address), to, t);
    }
    if (step.type === 'call') return calculationWords(wording, step.expression);
    if (step.type === 'return') return t('Return', 'Retour');
    return step.type === 'command' ? commandWords(step) : undefined;
  }
  const optionField = memberField(memberField(field, step, key), undefined, 0);
  const options = asList(step[key])
    .slice(0, MAX_ITEMS_SAID)
    .map(asObject)
    .map((option) => {
      const part = (member: string): string =>
        fieldWords(wording, memberField(optionField, option, member), option[member]);
      const head = [
        part('text') && quoted(part('text'), t),
        part('conditions') && `${t('if', 'si')} ${part('conditions')}`,
      ]
        .filter(Boolean)
        .join(' ');
      return [[head, part('steps')].filter(Boolean).join(t(': ', ' : ')), option.goto].filter(Boolean).join(' → ');
    });
  const title =
    step.type === 'choice'
      ? t('Choice: ', 'Choix : ')
      : step.type === 'random'
        ? t('By chance: ', 'Au hasard : ')
        : step.type === 'group'
          ? t('One of: ', 'L’un de : ')
          : '';
  return title + options.join(step.type === 'if' ? t('; otherwise ', ' ; sinon ') : ' / ');
}

function objectWords(wording: Wording, field: Field | undefined, value: JsonObject): string {
  const { t } = wording;
  const said = field?.kind === 'variant' ? stepWords(wording, field, value) : undefined;
  if (said !== undefined) return said;
  if (field?.role === 'layout') return `${value.width} × ${value.height}`;
  if (field?.role === 'vector' || field?.role === 'rgba')
    return entriesOf(value)
      .flatMap(([, part]) => (typeof part === 'number' ? Number(part.toFixed(4)) : []))
      .join(', ');
  const members = entriesOf(value)
    .filter(([key]) => key !== CLASS_KEY)
    .slice(0, MAX_ITEMS_SAID);
  const say = ([key, member]: [string, Json]): string => {
    const inner = memberField(field, value, key);
    return `${memberName(wording, field, inner, key)}${t(': ', ' : ')}${fieldWords(wording, inner, member)}`;
  };
  return keptText(value) ?? ruleWords(wording, value) ?? members.map(say).join(', ');
}

/** A value in words: names for ids, sentences for conditions and effects. */
export function fieldWords(wording: Wording, field: Field | undefined, value: Json | undefined): string {
  const { data, t } = wording;
  if (value === undefined || value === null) return '';
  if (field?.role === 'expression') return calculationWords(wording, value);
  if (typeof value === 'boolean') return value ? t('yes', 'oui') : t('no', 'non');
  if (field?.role === 'switch' && keysOf(asObject(value)).length === 0) return t('yes', 'oui');
  if (isList(value)) {
    const said = value.slice(0, MAX_ITEMS_SAID).map((item) => fieldWords(wording, memberField(field, value, 0), item));
    return [...said, ...(value.length > said.length ? ['…'] : [])].join(value.some(isObject) ? ' · ' : ', ');
  }
  if (isObject(value))
    return field?.role === 'text' || field?.role === 'prose'
      ? textIn(value, t.language)
      : objectWords(wording, field, asObject(value));
  if (field?.role === 'flags' && typeof value === 'number') {
    const set = field.names?.filter((flag) => flag.value !== 0 && (value & Number(flag.value)) === flag.value) ?? [];
    if (set.reduce((bits, flag) => bits | Number(flag.value), 0) === value)
      return set.map(({ label }) => t(label)).join(', ');
  }
  if (field?.kind === 'reference') return nameOf(data, field.collection, String(value), t.language);
  const option = field?.kind === 'choice' ? field.options.find((candidate) => candidate.value === value) : undefined;
  return option ? t(option.label) : String(value);
}

export function valueWords(wording: Wording, path: Path, value: Json | undefined): string {
  if (path.at(-1) === 'address' && typeof value === 'string')
    return addressName(readGame(wording.data), value, wording.t);
  const field = fieldAt(wording, path);
  const isText = field?.role === 'text' || field?.role === 'prose';
  return isText && isObject(value)
    ? entriesOf(value)
        .map(([language, text]) => `${language.toUpperCase()} ${quoted(String(text), wording.t)}`)
        .join(' ')
    : fieldWords(wording, field, value);
}
