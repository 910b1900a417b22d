import type { JsonObject } from '../change/json';
import { groupBy } from '../change/multimap';
import { dotted, getAt, type Path } from '../change/path';
import { addressExists, addressesOfForm, addressIn, rangeOf } from '../data/address';
import { type Game, readGame } from '../data/game';
import { NO_SCHEMAS } from '../data/project-context';
import { scriptNodes } from '../data/steps';
import { supplyOf } from '../data/supply';
import { usesOf } from '../data/uses';
import { phrase } from '../messages/language';
import { playableRules, storyErrors } from '../play/playable';
import type { Rules } from '../story/rules';
import type { GameFinding, Mention, Place, Placed } from './api';
import { type Call, type Code, folded, mentionOf, OUTSIDE_PROOF, SETTERS } from './calls';
import { hasRecord, presentId, recordOf } from './mentions';
import { Offers } from './offers';
import { FIELDS, type Scenes } from './scenes';

/** All that is read of a game's scenes and scripts. */
export interface Sources extends Scenes, Code {
  readonly autoloads: readonly string[];
}

/** The steps that change nothing, and lead to no other scene. */
const HARMLESS = ['line', 'choice', 'if', 'random', 'command', 'audio', 'label', 'end'];
const BUILT_IN_COMMANDS = ['wait'];

function inFile(code: string, { file, line }: Place, en: string, fr: string): GameFinding {
  return { code, at: `${file}:${line}`, words: phrase(en, fr), file, line };
}

function inData(code: string, path: Path, en: string, fr: string, place?: Place): GameFinding {
  const words = phrase(en, fr);
  return { code, at: dotted(path), path: [...path], words, ...(place && { file: place.file, line: place.line }) };
}

export function mentionsInGame({ mentions, calls }: Sources): Mention[] {
  return [...mentions.map(({ start: _, end: __, ...mention }) => mention), ...calls.flatMap(mentionOf)];
}

function unknownId(game: Game, mention: Mention): GameFinding[] {
  const { holder, text, collection, isNode } = mention;
  const [named, address] = [recordOf(mention), collection ? undefined : addressIn(game.format, text)];
  if (collection ? hasRecord(game.data, collection, text) : address && addressExists(game, address)) return [];
  const now = named && presentId(game.data, named.collection, named.id);
  if (named && now !== named.id) {
    const [en, fr] = isNode
      ? [
          ' "hatchery godot sync --rewrite" rewrites the nodes, once that is published.',
          ' « hatchery godot sync --rewrite » réécrit les nœuds, une fois cela publié.',
        ]
      : ['', ''];
    return [
      inFile(
        'renamed_id',
        mention,
        `${holder} names "${named.id}", which is now "${now}".${en}`,
        `${holder} nomme « ${named.id} », devenu « ${now} ».${fr}`,
      ),
    ];
  }
  const lack = collection ? `there is no "${text}" in ${collection}` : `there is no value "${text}"`;
  const manque = collection ? `il n’y a pas de « ${text} » dans ${collection}` : `il n’y a pas de valeur « ${text} »`;
  return [inFile('unknown_id', mention, `${holder}: ${lack}.`, `${holder} : ${manque}.`)];
}

/** A node whose record exists, and which the story would still never let the player use. */
function misplaced(game: Game, node: Placed): GameFinding[] {
  const { data, format } = game;
  const { kind } = node;
  const room = presentId(data, 'rooms', node.room);
  const here = format.world === 'open' ? undefined : game.rooms.get(room);
  const fault = (en: string, fr: string): GameFinding[] => [inFile('not_in_story', node, en, fr)];
  const lacks = (what: string, quoi: string): GameFinding[] =>
    fault(
      `The room "${room}" has no ${what}. "hatchery godot sync" adds it.`,
      `La salle « ${room} » n’a pas ${quoi}. « hatchery godot sync » l’ajoute.`,
    );
  const [collection = ''] = Object.values(FIELDS[kind]);
  const id = presentId(data, collection, node.id);
  if (kind === 'room' || !hasRecord(data, collection, id)) return [];
  if (kind === 'scene' && format.world === 'open' && !game.story_scenes.get(id)?.started_by_game)
    return fault(
      `The game may not start "${id}". "hatchery godot sync" lets it.`,
      `Le jeu ne peut pas lancer « ${id} ». « hatchery godot sync » le lui permet.`,
    );
  if (kind === 'exit')
    return !here || format.world !== 'map' || here.exits?.some((exit) => exit.room === id)
      ? []
      : lacks(`exit to "${id}"`, `de sortie vers « ${id} »`);
  if (kind === 'talk' || kind === 'scene') {
    const key = kind === 'talk' ? 'character' : 'scene';
    const isThere = !here || here.elements?.some((element) => game.room_elements.get(element)?.[key] === id);
    return isThere ? [] : lacks(`element with the ${key} "${id}"`, `d’élément pour « ${id} »`);
  }
  const key = kind === 'fight' ? 'enemy' : 'scene';
  if (game.room_elements.get(id)?.[key] === undefined)
    return fault(
      `The element "${id}" has no ${key}.`,
      `L’élément « ${id} » n’a pas ${kind === 'fight' ? 'd’ennemi' : 'de scène'}.`,
    );
  return !here || here.elements?.includes(id) ? [] : lacks(`element "${id}"`, `d’élément « ${id} »`);
}

function isHarmless({ data }: Game, id: string): boolean {
  const steps = ['story_scenes', id, 'steps'];
  const isCounted = usesOf(data, NO_SCHEMAS, { collection: 'story_scenes', id }).some(({ address }) => address);
  const nodes = scriptNodes(getAt(data, steps), steps);
  return !isCounted && nodes.every(({ type, value }) => HARMLESS.includes(String(type)) && value.once !== true);
}

function outsideProof(game: Game, call: Call): GameFinding[] {
  const { name, args } = call;
  const [first] = args;
  const address = SETTERS.includes(name) && first ? addressIn(game.format, first) : undefined;
  if (address && addressExists(game, address) && !rangeOf(game, address).setByGame)
    return [
      inFile(
        'not_set_by_game',
        call,
        `${name}() will fail: "${first}" is not marked set_by_game.`,
        `${name}() échouera : « ${first} » n’est pas marqué set_by_game.`,
      ),
    ];
  if (!OUTSIDE_PROOF.has(name) || (name === 'play_scene' && first !== undefined && isHarmless(game, first))) return [];
  return [
    inFile(
      'outside_proof',
      call,
      `${name}() can lead to states that the prover never saw.`,
      `${name}() peut mener à des états que le prouveur n’a jamais vus.`,
    ),
  ];
}

function missingAutoload(member: string, path: Path, { autoloads }: Sources): GameFinding[] {
  const [name = ''] = member.split('.');
  return autoloads.includes(name)
    ? []
    : [
        inData(
          'unknown_autoload',
          path,
          `The game has no autoload "${name}".`,
          `Le jeu n’a pas d’autoload « ${name} ».`,
        ),
      ];
}

function unbound(game: Game, sources: Sources): GameFinding[] {
  const forms = ['player.coins', 'fact.*', 'ingredients.*.owned', 'INVENTORY.*.owned'] as const;
  return forms
    .flatMap((form) => addressesOfForm(game, form))
    .flatMap((text) => {
      const address = addressIn(game.format, text);
      const { said, at } = address ? supplyOf(game, address) : { said: {}, at: [] };
      if (!address || !said.bound_to) return [];
      return rangeOf(game, address).setByGame
        ? missingAutoload(said.bound_to, [...at, 'bound_to'], sources)
        : inData(
            'not_set_by_game',
            [...at, 'bound_to'],
            'It is not bound, since it is not marked set_by_game.',
            'Cette valeur n’est pas liée, faute d’être marquée set_by_game.',
          );
    });
}

/** Each is told once, at its first use. A command counts as handled if the game has a text or a function of its name. */
function unhandled(game: Game, { scenes }: Rules, sources: Sources): GameFinding[] {
  const [commands, functions] = [new Map<string, Path>(), new Map<string, Path>()];
  for (const step of scenes.flatMap(({ steps }) => steps).reverse()) {
    if (step.kind === 'command') commands.set(step.name, step.at);
    if (step.does === 'ask' && step.question.source.kind === 'game') functions.set(step.question.source.name, step.at);
  }
  const handler = sources.calls.find(({ name }) => name === 'command_issued');
  const registered = sources.calls.filter(({ name }) => name === 'register_function').map(({ args }) => args[0]);
  const named = sources.calls.filter(({ name }) => name === 'register_command').map(({ args }) => args[0]);
  const hearsAny = handler !== undefined || named.includes(undefined);
  const isHandled = (name: string): boolean =>
    [...BUILT_IN_COMMANDS, ...named].includes(name) ||
    (name.includes('{') ? hearsAny || named.length > 0 : hearsAny && sources.words.has(folded(name)));
  const where = handler
    ? `${handler.file}:${handler.line} hears commands, but no script names it`
    : 'no script registers it or hears command_issued';
  return [
    ...[...commands].flatMap(([name, at]) =>
      isHandled(name)
        ? []
        : inData(
            'unhandled_command',
            at,
            `Nothing handles the command "${name}": ${where}.`,
            `Aucun script ne traite la commande « ${name} ».`,
            handler,
          ),
    ),
    ...[...functions].flatMap(([name, at]) => {
      const member = game.story_functions.get(name)?.member;
      if (registered.includes(name) || (registered.includes(undefined) && sources.words.has(folded(name)))) return [];
      return member
        ? missingAutoload(member, ['story_functions', name, 'member'], sources)
        : inData(
            'unhandled_function',
            at,
            `No script registers ${name}(), and its record has no member.`,
            `Aucun script n’enregistre ${name}(), et sa fiche n’a pas de membre.`,
          );
    }),
  ];
}

/** The way through each quest, where one was found. */
export type Witnesses = (rules: Rules) => ReadonlyMap<string, readonly string[]>;

function unoffered(game: Game, rules: Rules, sources: Sources, witnesses: Witnesses): GameFinding[] {
  const offers = new Offers(game, sources.placed, sources.calls);
  if (offers.anything) return [];
  const lacks = [...witnesses(rules)].flatMap(([quest, actions]) =>
    offers.lacking(rules, actions).map((lack) => ({ ...lack, quest })),
  );
  return [...groupBy(lacks, ({ action, room }) => `${room}.${action}`).values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const { action, room, quest } = first;
    const node = sources.placed.find(({ kind, id }) => kind === 'room' && presentId(game.data, 'rooms', id) === room);
    const where = room && ` in "${room}"${node ? ` (${node.file}:${node.line})` : ''}`;
    const more = others.length > 0 ? ` So do those through ${others.map((each) => each.quest).join(', ')}.` : '';
    const message = `The prover’s way through it takes "${action}"${where}, which no node or call offers.${more}`;
    return inData(
      'action_not_offered',
      ['quests', quest],
      message,
      `Le chemin du prouveur passe par « ${action} », que n’offre aucun nœud ni appel.`,
      node,
    );
  });
}

/** Compares a game's scenes and scripts with its data. There is nothing to say of one that does not use the addon. */
export function checkSources(data: JsonObject, sources: Sources, witnesses: Witnesses): GameFinding[] {
  const { placed, calls, unreadable } = sources;
  const broken = unreadable.map(({ file, failure }): GameFinding => {
    return { code: 'unreadable_source', at: file, words: failure.words, file };
  });
  if (placed.length + calls.length === 0) return broken;
  const game = readGame(data);
  const rules = storyErrors(data).length === 0 ? playableRules(data) : undefined;
  const movesStory = placed.length > 0 || calls.some(({ name }) => ['start', 'load_game', 'restore'].includes(name));
  const found = [
    ...broken,
    ...mentionsInGame(sources).flatMap((mention) => unknownId(game, mention)),
    ...placed.flatMap((node) => misplaced(game, node)),
    ...calls.flatMap((call) => outsideProof(game, call)),
    ...unbound(game, sources),
    ...(rules && movesStory ? unhandled(game, rules, sources) : []),
    // What a scene that cannot be read would offer is not known.
    ...(rules && movesStory && broken.length === 0 ? unoffered(game, rules, sources, witnesses) : []),
  ];
  return [...new Map(found.map((each) => [`${each.at} ${each.words.en}`, each])).values()];
}
