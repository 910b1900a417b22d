import { asObject, type JsonObject } from '../change/json';
import { getAt, type Path } from '../change/path';
import { addressExists } from '../data/address';
import { type Finding, finding } from '../data/finding';
import { type Game, readGame } from '../data/game';
import type { Link } from '../data/links';
import { compile } from '../story/compile';
import { type FlowNode, startOf } from '../story/flow';
import { comparisonsOf } from '../story/guards';
import { allComparisons, incarnationsOf, writesTo } from '../story/parts';
import { at, type Comparison, type Rules } from '../story/rules';

/** The addresses that are read or written where play does not look: in a team's own fields, or in a text. */
export interface OtherUses {
  readonly reads: readonly Link[];
  readonly writes: readonly Link[];
}

/** The field that holds a comparison's address. Undefined where an error before it in its list has shifted its place. */
function addressField(data: JsonObject, { at: path, origin, address }: Comparison): Path | undefined {
  if (origin === 'item') return path;
  return asObject(getAt(data, path)).address === address ? [...path, 'address'] : undefined;
}

function checkValues(game: Game, rules: Rules, others: OtherUses): Finding[] {
  const comparisons = [...allComparisons(rules), ...comparisonsOf(rules.gates.flatMap(({ tests }) => tests))].filter(
    ({ origin }) => origin === 'own' || origin === 'item',
  );
  const writtenElsewhere = new Set(others.writes.map(({ address }) => address?.text));
  const read = new Set([
    ...comparisons.map(({ address }) => address),
    ...others.reads.map(({ address }) => address?.text),
  ]);
  const findings: Finding[] = [];
  const unproduced = new Set<string>();
  rules.slots.forEach((slot, index) => {
    if (slot.kind !== 'value' || slot.address.access !== 'writable') return;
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
  const missing = [...places.values()].flatMap(({ key, path }) =>
    path
      ? finding(
          'no_declared_producer',
          path,
          `No effect writes ${key}. The game’s code might, which cannot be seen from here.`,
          `Aucun effet n’écrit ${key}. Le code du jeu le fait peut-être, ce qui ne se voit pas d’ici.`,
        )
      : [],
  );
  return [...missing, ...findings];
}

function checkIncarnations(rules: Rules): Finding[] {
  const words =
    rules.world.kind === 'map'
      ? ([
          'It has lines, and no element of a room and no trigger makes it speak. The game’s code might.',
          'Il a des répliques, et aucun élément de salle ni déclencheur ne le fait parler. Le code du jeu le fait peut-être.',
        ] as const)
      : ([
          'It has lines, and no element of a room, customer or trigger makes it speak. The game’s code might.',
          'Il a des répliques, et aucun élément de salle, client ni déclencheur ne le fait parler. Le code du jeu le fait peut-être.',
        ] as const);
  return rules.characters.flatMap(({ id, lines }, index) => {
    const { appearances, tables, callers } = at(incarnationsOf(rules), index);
    const isSilent = lines.length > 0 && appearances.length + tables.length + callers.length === 0;
    return isSilent ? finding('no_incarnation', ['characters', id], words[0], words[1]) : [];
  });
}

function checkDimensions(game: Game, { world }: Rules): Finding[] {
  if (world.kind !== 'dungeon') return [];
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

/** A loop that a scene falls into from its start with no way out and no choice. The prover finds those that hang on a value. */
function checkLoops(rules: Rules): Finding[] {
  const findings: Finding[] = [];
  const walkOf = new Map<FlowNode, number>();
  for (const walk of rules.scenes.keys()) {
    let [node, last]: (FlowNode | undefined)[] = [startOf(rules, walk)];
    while (node?.step && !walkOf.has(node)) {
      walkOf.set(node, walk);
      const waits = node.step.kind === 'choice' || node.step.kind === 'random';
      [last, node] = [node, node.next.length === 1 && !waits ? node.next[0] : undefined];
    }
    if (!node || !last?.step || walkOf.get(node) !== walk) continue;
    findings.push(
      finding(
        'endless_loop',
        last.step.at,
        `This leads back to "${node.scene.id}" for ever, with no choice and no way out.`,
        `Ceci ramène sans fin à « ${node.scene.id} », sans choix ni sortie.`,
      ),
    );
  }
  return findings;
}

/** The warnings that come from what the story means, read from its rules. */
export function checkStory(data: JsonObject, others: OtherUses): Finding[] {
  const game = readGame(data);
  const rules = compile(game);
  return [
    ...checkValues(game, rules, others),
    ...checkIncarnations(rules),
    ...checkDimensions(game, rules),
    ...checkLoops(rules),
  ];
}
