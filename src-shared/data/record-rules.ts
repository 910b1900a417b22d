import { asList, asObject, canonical, entriesOf, type Json, type JsonObject } from '../change/json';
import type { Path } from '../change/path';
import { type Finding, finding } from './finding';
import { checkLayout } from './layout-rules';
import { scriptNodes } from './steps';
import { markupFault } from './values/markup';
import { LONGEST_STRING } from './values/value';

/** A check that needs one record and nothing else. */
type Rule = (record: JsonObject, path: Path) => Finding[];

function objectsIn(value: Json | undefined): JsonObject[] {
  return asList(value).map(asObject);
}

const checkFact: Rule = ({ type, min, max, default: given, enum: list }, path) => {
  const low = type === 'int' && typeof min === 'number' ? min : 0;
  const high = type === 'int' ? max : 1;
  const invalid = (key: string, en: string, fr: string): Finding[] => [
    finding('invalid_value', [...path, key], en, fr),
  ];
  if (type === 'enum' && list === undefined)
    return invalid('type', 'Say which list it is one of.', 'Dites de quelle liste il s’agit.');
  if (type === 'string' || type === 'enum')
    return given === undefined || (typeof given === 'string' && given.length <= LONGEST_STRING)
      ? []
      : invalid(
          'default',
          `Expected a text of ${LONGEST_STRING} characters at most.`,
          `Attendu : un texte de ${LONGEST_STRING} caractères au plus.`,
        );
  if (type === 'number')
    return typeof (given ?? 0) === 'number' ? [] : invalid('default', 'Expected a number.', 'Attendu : un nombre.');
  if (typeof given === 'string' || (typeof given === 'number' && !Number.isSafeInteger(given)))
    return invalid('default', 'Expected true, false or a whole number.', 'Attendu : true, false ou un nombre entier.');
  if (typeof max === 'number' && max < low)
    return invalid(
      'max',
      `Its maximum of ${max} is below its minimum of ${low}.`,
      `Son maximum de ${max} est sous son minimum de ${low}.`,
    );
  const start = typeof given === 'number' ? given : Number(given === true);
  const key = given === undefined ? (start < low ? 'min' : 'max') : 'default';
  if (start < low)
    return invalid(
      key,
      `It starts at ${start}, below its minimum of ${low}.`,
      `Il part de ${start}, sous son minimum de ${low}.`,
    );
  // A start of `true` with a maximum of 0 is accepted and clamped, since released projects may have one.
  if (typeof high !== 'number' || start <= high || (given === true && high === 0)) return [];
  return invalid(
    key,
    `It starts at ${start}, above its maximum of ${high}.`,
    `Il part de ${start}, au-dessus de son maximum de ${high}.`,
  );
};

const checkEnum: Rule = (list, path) => {
  const cases = objectsIn(list.cases);
  const invalid = (at: Path, en: string, fr: string): Finding[] => [finding('invalid_value', [...path, ...at], en, fr)];
  if (cases.length === 0) return invalid([], 'It needs at least one case.', 'Il lui faut au moins un cas.');
  const seen = new Set<string>();
  return cases.flatMap(({ id = null, value }, rank) => {
    const at = ['cases', rank];
    if (typeof value !== typeof cases[0]?.value)
      return invalid(
        at,
        'Either no case has a value, or all have one of the same type.',
        'Soit aucun cas n’a de valeur, soit tous en ont une du même type.',
      );
    const keys = [canonical({ id }), canonical({ value: value ?? rank })];
    const isRepeated = keys.some((key) => seen.has(key));
    for (const key of keys) seen.add(key);
    return isRepeated
      ? invalid(at, 'An earlier case has the same name or value.', 'Un cas précédent a le même nom ou la même valeur.')
      : [];
  });
};

function checkMarkup({ markup, text }: JsonObject, path: Path): Finding[] {
  if (markup !== true) return [];
  const texts =
    typeof text === 'string'
      ? [[[], text] as const]
      : entriesOf(asObject(text)).map(([language, words]) => [[language], words] as const);
  return texts.flatMap(([place, words]) => {
    const fault = markupFault(String(words));
    return fault
      ? finding(
          'invalid_markup',
          [...path, 'text', ...place],
          `${fault.en} The line shows its brackets.`,
          `${fault.fr} La réplique affiche ses crochets.`,
        )
      : [];
  });
}

const checkTrigger: Rule = ({ scene, dialogue }, path) =>
  scene === undefined || dialogue === undefined
    ? []
    : [
        finding(
          'scene_and_dialogue',
          path,
          'A trigger plays a scene or makes someone speak, never both.',
          'Un déclencheur joue une scène ou fait parler quelqu’un, jamais les deux.',
        ),
      ];

const checkLines: Rule = ({ dialogues }, path) => {
  const lines = objectsIn(dialogues);
  const open = lines.findIndex((line) => asList(line.conditions).length === 0);
  return lines.flatMap((_, index) =>
    index > open && open >= 0
      ? finding(
          'masked_line',
          [...path, 'dialogues', index],
          `Line ${open + 1} has no condition and comes first, so this one is never said.`,
          `La réplique ${open + 1} n’a pas de condition et passe avant : celle-ci n’est jamais dite.`,
        )
      : [],
  );
};

export function checkChannel({ mode, clip }: JsonObject, path: Path): Finding[] {
  return mode === 'custom' && clip === undefined
    ? [
        finding(
          'empty_custom_sound',
          path,
          'Custom, but no clip is chosen. Pick one, or choose Inherit or Silent.',
          'Personnalisé, mais sans clip. Choisissez-en un, ou Hériter, ou Silencieux.',
        ),
      ]
    : [];
}

export function checkSound({ mode, variants }: JsonObject, path: Path): Finding[] {
  if (mode === 'custom' && asList(variants).length === 0) {
    return [
      finding(
        'empty_custom_sound',
        path,
        'Custom, but with no variant. Add one, or choose Inherit or Silent.',
        'Personnalisé, mais sans variante. Ajoutez-en une, ou choisissez Hériter ou Silencieux.',
      ),
    ];
  }
  return objectsIn(variants).flatMap(({ pitch_min: low, pitch_max: high }, index) =>
    typeof low === 'number' && typeof high === 'number' && low > high
      ? finding(
          'invalid_value',
          [...path, 'variants', index, 'pitch_min'],
          'The lowest pitch is above the highest.',
          'La hauteur minimale dépasse la maximale.',
        )
      : [],
  );
}

const checkScene: Rule = (scene, path) =>
  scriptNodes(scene.steps, [...path, 'steps']).flatMap(({ kind, type, value, path: at }) => {
    if (type === 'line' || type === 'choice') return checkMarkup(value, at);
    if (kind === 'option')
      return type === 'random' && value.weight === 0
        ? finding(
            'never_holds',
            [...at, 'weight'],
            'With a weight of 0, the roll never falls here.',
            'Avec un poids de 0, le tirage ne tombe jamais ici.',
          )
        : [];
    if (type === 'audio') return checkChannel(value, at);
    const { label, scene, scene_named: named } = value;
    return (type === 'detour' || (type === 'goto' && label === undefined)) && scene === undefined && named === undefined
      ? finding(
          'invalid_value',
          [...at, type === 'goto' ? 'label' : 'scene'],
          'This jump does not say where it goes.',
          'Ce saut ne dit pas où il va.',
        )
      : [];
  });

const checkExits: Rule = ({ exits }, path) => {
  const seen = objectsIn(exits).map((exit) => canonical([exit.room ?? null, asList(exit.conditions)]));
  return seen.flatMap((exit, index) =>
    seen.indexOf(exit) < index
      ? finding(
          'repeated_exit',
          [...path, 'exits', index],
          `It repeats exit ${seen.indexOf(exit) + 1}.`,
          `Elle répète la sortie ${seen.indexOf(exit) + 1}.`,
        )
      : [],
  );
};

function isFilled(value: Json | undefined): boolean {
  return entriesOf(asObject(value)).length > 0;
}

const checkPattern: Rule = ({ sounds }, path) =>
  isFilled(sounds)
    ? [
        finding(
          'misplaced_audio',
          [...path, 'sounds'],
          'Sounds go on an enemy’s attack line, never on the pattern.',
          'Les sons vont sur la ligne d’attaque d’un ennemi, jamais sur le motif.',
        ),
      ]
    : [];

const checkEnemy: Rule = ({ levels }, path) =>
  objectsIn(levels).flatMap(({ audio }, index) =>
    isFilled(audio)
      ? finding(
          'misplaced_audio',
          [...path, 'levels', index, 'audio'],
          'Fight music goes on the enemy itself, never on a level.',
          'La musique de combat va sur l’ennemi lui-même, jamais sur un niveau.',
        )
      : [],
  );

export const RECORD_RULES: ReadonlyMap<string, Rule> = new Map([
  ['facts', checkFact],
  ['story_enums', checkEnum],
  ['story_triggers', checkTrigger],
  ['characters', checkLines],
  ['story_scenes', checkScene],
  ['attack_patterns', checkPattern],
  ['enemies', checkEnemy],
  ['rooms', (room, path) => [...checkExits(room, path), ...checkLayout(room, path)]],
]);
