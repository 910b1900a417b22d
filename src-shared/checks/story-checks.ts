import { asObject, type JsonObject } from '../change/json';
import { append } from '../change/multimap';
import { getAt, type Path } from '../change/path';
import { addressExists } from '../data/address';
import { type Finding, finding } from '../data/finding';
import { LATEST_SCHEMA } from '../data/format';
import { type Game, readGame } from '../data/game';
import type { Link } from '../data/links';
import { rawValuesOf } from '../data/values/expressions';
import { compile } from '../story/compile';
import { endlessLoopsOf } from '../story/endless-loops';
import { readingsOf } from '../story/guards';
import { allReadings, incarnationsOf, writesTo } from '../story/parts';
import { at, type Reading, type Rules } from '../story/rules';
import { reads } from '../story/terms';

/** The addresses that are read or written where play does not look: in a team's own fields, or in a text. */
export interface OtherUses {
  readonly reads: readonly Link[];
  readonly writes: readonly Link[];
}

/** The field that holds a comparison's address. Undefined where an error before it in its list has shifted its place. */
function addressField(data: JsonObject, { at: path, origin, address }: Reading): Path | undefined {
  if (origin === 'item') return path;
  return asObject(getAt(data, path)).address === address ? [...path, 'address'] : undefined;
}

/** What lines, options, commands and calls to the game show of the state, and what computed facts are made of. */
function shownReadings({ format, scenes, computed }: Rules): Reading[] {
  const steps = format.version === LATEST_SCHEMA ? scenes.flatMap((scene) => scene.steps) : [];
  const worded = steps.flatMap((step) =>
    ('options' in step ? step.options : 'wording' in step ? [step] : []).map(({ wording }) => wording),
  );
  const terms = [
    ...worded.flatMap((wording) => [...(wording?.values.values() ?? [])]),
    ...steps.flatMap((step) => (step.does === 'ask' ? step.question.args : [])),
    ...computed.values(),
  ];
  return terms.flatMap(reads).map(({ reading }) => reading);
}

/** What only the whole game tells of a fact: whether its list has its starting case, and whether a text may show it. */
function checkFacts(game: Game, rules: Rules, { reads }: OtherUses): Finding[] {
  const starts = [...game.facts].flatMap(([id, { type, enum: name = '', default: start }]) => {
    const list = type === 'enum' ? game.story_enums.get(name) : undefined;
    return list && start !== undefined && !rawValuesOf(list).has(String(start))
      ? finding(
          'type_error',
          ['facts', id, 'default'],
          `${name} has no case "${start}".`,
          `${name} n’a pas de cas « ${start} ».`,
        )
      : [];
  });
  const asking = reads.filter(
    ({ how, id, address }) =>
      how === 'text' &&
      address?.form === 'fact.*' &&
      game.facts.get(id)?.computed !== undefined &&
      !rules.computed.has(address.text),
  );
  return [
    ...starts,
    ...asking.map(({ path, address }) =>
      finding(
        'type_error',
        path,
        `${address?.text} waits for an answer, so a text can only show it through its step’s values.`,
        `${address?.text} attend une réponse : un texte ne peut l’afficher que par les valeurs de son étape.`,
      ),
    ),
  ];
}

function noProducer(key: string, path: Path, places: number): Finding {
  return finding(
    'no_declared_producer',
    path,
    `No effect writes ${key}${places > 1 ? `, which ${places} places read` : ''}. The game’s code might, which cannot be seen from here.`,
    `Aucun effet n’écrit ${key}${places > 1 ? `, lu à ${places} endroits` : ''}. Le code du jeu le fait peut-être, ce qui ne se voit pas d’ici.`,
  );
}

function checkValues(game: Game, rules: Rules, others: OtherUses): Finding[] {
  const comparisons = [
    ...allReadings(rules),
    ...shownReadings(rules),
    ...readingsOf(rules.gates.flatMap(({ tests }) => tests)),
  ].filter(({ origin }) => origin === 'own' || origin === 'item');
  const writtenElsewhere = new Set(others.writes.map(({ address }) => address?.text));
  const read = new Set([
    ...comparisons.map(({ address }) => address),
    ...others.reads.map(({ address }) => address?.text),
  ]);
  const findings: Finding[] = [];
  const unproduced = new Set<string>();
  rules.slots.forEach((slot, index) => {
    if (slot.kind !== 'value' || slot.address.access !== 'writable') return;
    if (slot.address.form === 'fact.*' && game.facts.get(slot.address.id)?.computed !== undefined) return;
    const { address, key } = slot;
    const isWritten = writesTo(rules, index).length > 0 || writtenElsewhere.has(key);
    if (isWritten === read.has(key) || !addressExists(game, address)) return;
    if (!isWritten && !slot.setByGame && !(address.collection === 'weapons' && slot.start > 0)) unproduced.add(key);
    if (isWritten && (address.collection === 'facts' || address.collection === 'key_items')) {
      findings.push(
        finding(
          'never_read',
          [address.collection, address.id],
          `${key} is written, and no condition reads it. The game’s code might.`,
          `${key} est écrit, et aucune condition ne le lit. Le code du jeu le fait peut-être.`,
        ),
      );
    }
  });
  const readers = [
    ...comparisons
      .filter(({ address }) => unproduced.has(address))
      .map((test) => ({ key: test.address, path: addressField(game.data, test) })),
    ...others.reads
      .map(({ address, path }) => ({ key: address?.text ?? '', path }))
      .filter(({ key }) => unproduced.has(key)),
  ];
  const places = new Map(readers.map((reader) => [JSON.stringify(reader), reader]));
  const pathsOf = new Map<string, Path[]>();
  for (const { key, path } of places.values()) if (path) append(pathsOf, key, path);
  // A script may show one name on every line, so schema 94 tells each value once.
  const isToldOnce = game.format.version === LATEST_SCHEMA;
  const missing = [...places.values()].flatMap(({ key, path }) => {
    const paths = pathsOf.get(key) ?? [];
    return !path || (isToldOnce && path !== paths[0]) ? [] : noProducer(key, path, isToldOnce ? paths.length : 1);
  });
  return [...missing, ...findings];
}

function checkIncarnations(rules: Rules): Finding[] {
  const words =
    rules.format.world === 'map'
      ? ([
          'It has lines, and no element of a room and no trigger makes it speak. The game’s code might.',
          'Il a des répliques, et aucun élément de salle ni déclencheur ne le fait parler. Le code du jeu le fait peut-être.',
        ] as const)
      : ([
          'It has lines, and no element of a room, customer or trigger makes it speak. The game’s code might.',
          'Il a des répliques, et aucun élément de salle, client ni déclencheur ne le fait parler. Le code du jeu le fait peut-être.',
        ] as const);
  const speakers = new Set(rules.world.speakers.map(({ character }) => character));
  return rules.characters.flatMap(({ id, lines }, index) => {
    const { appearances, callers } = at(incarnationsOf(rules), index);
    const isSilent = lines.length > 0 && appearances.length + callers.length === 0 && !speakers.has(index);
    return isSilent ? finding('no_incarnation', ['characters', id], words[0], words[1]) : [];
  });
}

function checkDimensions(game: Game, { world }: Rules): Finding[] {
  if (game.format.world !== 'dungeon') return [];
  return [...game.dimensions].flatMap(([id, { order }]) => {
    const entered = world.dimensions.find((dimension) => dimension.order === order)?.id;
    return entered === id
      ? []
      : finding(
          'shared_order',
          ['dimensions', id, 'order'],
          `"${entered}" has order ${order} too and comes first, so this dimension is never entered.`,
          `« ${entered} » a aussi l’ordre ${order} et passe avant : on n’entre jamais dans cette dimension.`,
        );
  });
}

/** The prover finds the loops that hang on a value. */
function checkLoops(rules: Rules): Finding[] {
  return endlessLoopsOf(rules).map(({ step, scene: { id }, waits }) =>
    waits
      ? finding(
          'endless_loop',
          step.at,
          `This leads back to "${id}", and no choice or roll leads out: the player is held there for ever.`,
          `Ceci ramène à « ${id} », et aucun choix ni tirage n’en sort : le joueur y reste pour toujours.`,
        )
      : finding(
          'endless_loop',
          step.at,
          `This leads back to "${id}" for ever, with no choice and no way out.`,
          `Ceci ramène sans fin à « ${id} », sans choix ni sortie.`,
        ),
  );
}

/** The findings that come from what the story means, read from its rules. */
export function checkStory(data: JsonObject, others: OtherUses): Finding[] {
  const game = readGame(data);
  const rules = compile(game);
  return [
    ...rules.mistakes,
    ...checkFacts(game, rules, others),
    ...checkValues(game, rules, others),
    ...checkIncarnations(rules),
    ...checkDimensions(game, rules),
    ...checkLoops(rules),
  ];
}
