import { append } from '../change/multimap';
import { textIn } from '../data/names';
import { conditionSentence, quoted } from '../data/sentences';
import { conversationOf } from '../story/conversations';
import type { GameEvent } from '../story/events';
import { nodesFrom } from '../story/flow';
import { findOutcome } from '../story/outcomes';
import { type Appearance, appearancesOf, eventRules, findEvent, incarnationsOf, sceneIndex } from '../story/parts';
import {
  at,
  type ElementRule,
  type EnemyRule,
  type RoomRule,
  type Rules,
  type State,
  type TriggerRule,
  type WaveRule,
} from '../story/rules';
import { possibleActions } from './actions';
import { cardsOf, momentOf } from './playthrough';
import { eitherWay, final, notFinal, plain, type Reason, unmet } from './reasons';
import { allHold, hasVanished, isAtPlace, pendingWave, pickedLine, readForWave, roomOf, waitingChoice } from './state';
import { whyNotEntered } from './why-not-entered';
import { enemyNames, eventName, named, type PlayWording } from './wording';

/** The events that one more action can bring about, each with the first action that does. */
export function nextEvents(rules: Rules, state: State): Map<string, string> {
  const next = new Map<string, string>();
  for (const action of possibleActions(rules, state)) {
    for (const id of cardsOf(rules, momentOf(rules, state, action).beats)) if (!next.has(id)) next.set(id, action.text);
  }
  return next;
}

function needsRestaurant({ rules, t }: PlayWording, state: State): Reason[] {
  return roomOf(rules, state)
    ? [plain(t('The player must be in the restaurant.', 'Le joueur doit être au restaurant.'))]
    : [];
}

function pendingWaveReasons(wording: PlayWording, state: State): Reason[] {
  const wave = pendingWave(wording.rules, state);
  const names = enemyNames(wording, wave?.enemies ?? []);
  return wave ? [plain(wording.t(`A fight comes first: ${names}`, `Un combat passe avant : ${names}`))] : [];
}

function needsRoom(wording: PlayWording, state: State, rooms: readonly RoomRule[]): Reason[] {
  if (rooms.some((room) => room === roomOf(wording.rules, state))) return [];
  return [
    plain(
      wording.t('The player is somewhere else.', 'Le joueur est ailleurs.'),
      ...new Set(rooms.map((room) => room.event.id)),
    ),
  ];
}

function whyNoTrigger(wording: PlayWording, state: State, trigger: TriggerRule): Reason[] {
  const { t } = wording;
  const spent = unmet(
    wording,
    state,
    trigger.tests.filter(({ origin }) => origin === 'repeat'),
  );
  if (spent.length > 0) return spent;
  const inDungeon = [plain(t('The player must be in the dungeon.', 'Le joueur doit être au donjon.'))];
  const place = isAtPlace(state, trigger)
    ? []
    : trigger.place === 'inRoom'
      ? inDungeon
      : needsRestaurant(wording, state);
  const reasons = [...place, ...unmet(wording, state, trigger.tests)];
  if (reasons.length > 0 || state[trigger.disarmed] === 0) return reasons;
  return [
    plain(
      t(
        'It has fired. Its conditions must stop holding before it can fire again.',
        'Il a déjà eu lieu. Ses conditions doivent cesser d’être vraies pour qu’il revienne.',
      ),
    ),
  ];
}

function whyNotPresent(wording: PlayWording, state: State, element: ElementRule, name: string): Reason[] {
  const { game, rules, t } = wording;
  const why = element.vanish.map((test) => conditionSentence(game, test, t)).join(t(' and ', ' et '));
  const gone = hasVanished(rules, state, element)
    ? [plain(t(`${name} has gone, since: ${why}`, `${name} n’est plus là, car : ${why}`))]
    : [];
  return [...gone, ...unmet(wording, state, element.tests)];
}

function whyAbsent(wording: PlayWording, state: State, index: number): Reason[] {
  const { rules, t } = wording;
  const { id } = at(rules.characters, index);
  const name = named(wording, 'characters', id);
  const { appearances, tables, callers } = at(incarnationsOf(rules), index);
  const here = appearances.filter(({ room }) => room === roomOf(rules, state));
  const reasons = here.map(({ element }) => whyNotPresent(wording, state, element, name));
  const isOutside = rules.world.speakers.some(
    ({ character, tests }) => character === index && allHold(rules, state, tests),
  );
  if (isOutside || reasons.some(({ length }) => length === 0)) return pendingWaveReasons(wording, state);
  const elsewhere = [
    ...appearances.filter((each) => !here.includes(each)).map(({ room }) => room),
    ...tables,
    ...callers,
  ];
  // If the character can also speak somewhere else, no reason found here is final.
  if (here.length > 0) return elsewhere.length > 0 ? reasons.flat().map(notFinal) : eitherWay(reasons);
  if (elsewhere.length > 0)
    return [
      plain(t(`${name} is not here.`, `${name} n’est pas là.`), ...new Set(elsewhere.map(({ event }) => event.id))),
    ];
  return [
    final(
      rules.format.world === 'map'
        ? t(`No room or trigger makes ${name} speak.`, `Aucune salle ni aucun déclencheur ne fait parler ${name}.`)
        : t(
            `No room, customer or trigger makes ${name} speak.`,
            `Aucune salle, aucun client ni déclencheur ne fait parler ${name}.`,
          ),
    ),
  ];
}

function whyNotReached(wording: PlayWording, state: State, appearances: readonly Appearance[]): Reason[] {
  const { element } = at(appearances, 0);
  const elsewhere = needsRoom(
    wording,
    state,
    appearances.map(({ room }) => room),
  );
  const absent = whyNotPresent(wording, state, element, named(wording, 'room_elements', element.id));
  return [...absent, ...(elsewhere.length > 0 ? elsewhere : pendingWaveReasons(wording, state))];
}

function whyNotUsed(wording: PlayWording, state: State, id: string): Reason[] {
  const { rules, t } = wording;
  const appearances = appearancesOf(rules).filter(({ element }) => element.id === id && element.scene !== undefined);
  return appearances.length > 0
    ? whyNotReached(wording, state, appearances)
    : [final(t('No room holds this element.', 'Aucune salle ne contient cet élément.'))];
}

function whyNoLine(wording: PlayWording, state: State, id: string, position: number): Reason[] {
  const { rules, t } = wording;
  const index = rules.characters.findIndex((character) => character.id === id);
  const character = rules.characters[index];
  const line = character?.lines[position];
  if (!character || !line) return [];
  const picked = pickedLine(rules, state, character);
  const wins = picked && character.lines.indexOf(picked) < position ? [picked.event.id] : [];
  const above = wins.map((event) =>
    plain(t('A line above holds, and wins.', 'Une réplique au-dessus est vraie, et l’emporte.'), event),
  );
  return [...unmet(wording, state, line.tests), ...above, ...whyAbsent(wording, state, index)];
}

function whyUnbeatable(wording: PlayWording, state: State, enemies: readonly EnemyRule[] = []): Reason[] {
  return [...new Set(enemies)].flatMap(({ id, tests }) => {
    if (allHold(wording.rules, state, tests)) return [];
    const name = named(wording, 'enemies', id);
    const weapons = tests.flatMap((test) => test.any ?? [[test]]);
    return [
      plain(
        wording.t(`Nothing that the player owns can hurt ${name}.`, `Rien de ce qu’a le joueur ne blesse ${name}.`),
      ),
      ...eitherWay(weapons.map((guard) => unmet(wording, state, guard))),
    ];
  });
}

function whyNoWave(wording: PlayWording, state: State, room: RoomRule, wave: WaveRule): Reason[] {
  const { rules, t } = wording;
  const reasons = [...needsRoom(wording, state, [room]), ...unmet(wording, state, wave.tests, readForWave)];
  if (reasons.length > 0) return reasons;
  if (state[wave.beaten] !== 0)
    return [plain(t('It was beaten during this visit.', 'Elle a été vaincue pendant cette visite.'))];
  return pendingWave(rules, state) === wave
    ? [plain(t('It is already there.', 'Elle est déjà là.'))]
    : pendingWaveReasons(wording, state);
}

/** Why the nearest wave that holds an enemy is not fought. Undefined where no wave holds it. */
function whyNoBattle(wording: PlayWording, state: State, id: string): Reason[] | undefined {
  const { rules } = wording;
  const holdsIt = (wave: WaveRule): boolean => wave.enemies.some((enemy) => enemy.id === id);
  const rooms = rules.rooms.filter((room) => room.waves.some(holdsIt));
  const room = rooms.find((each) => each === roomOf(rules, state)) ?? rooms[0];
  const waves = room?.waves.filter(holdsIt) ?? [];
  const wave =
    waves.find((each) => each === pendingWave(rules, state)) ??
    waves.find((each) => state[each.beaten] === 0) ??
    waves[0];
  if (!room || !wave) return undefined;
  const elsewhere = needsRoom(wording, state, rooms);
  const waiting =
    elsewhere.length > 0 || wave === pendingWave(rules, state) ? elsewhere : whyNoWave(wording, state, room, wave);
  const reasons = [...waiting, ...whyUnbeatable(wording, state, wave.enemies)];
  return rooms.length + waves.length > 2 ? reasons.map(notFinal) : reasons;
}

function whyNoDefeat(wording: PlayWording, state: State, id: string): Reason[] {
  const { rules, t } = wording;
  const byElement = new Map<ElementRule, Appearance[]>();
  for (const each of appearancesOf(rules)) if (each.element.enemy?.id === id) append(byElement, each.element, each);
  const duels = [...byElement].map(([{ enemy }, appearances]) => [
    ...whyNotReached(wording, state, appearances),
    ...whyUnbeatable(wording, state, enemy && [enemy]),
  ]);
  const battle = whyNoBattle(wording, state, id);
  const ways = battle ? [battle, ...duels] : duels;
  return ways.length > 0
    ? eitherWay(ways)
    : [final(t('No room holds this enemy.', 'Aucune salle ne contient cet ennemi.'))];
}

function whyNotCleared(wording: PlayWording, state: State, room: RoomRule): Reason[] {
  const { rules, t } = wording;
  if (room !== roomOf(rules, state)) return needsRoom(wording, state, [room]);
  // A wave that cannot be beaten stops blocking once its own conditions fail.
  const fight = [
    ...pendingWaveReasons(wording, state),
    ...whyUnbeatable(wording, state, pendingWave(rules, state)?.enemies).map(notFinal),
  ];
  return fight.length > 0 ? fight : [plain(t('It already is.', 'Elle l’est déjà.'))];
}

function whyNoOutcome(wording: PlayWording, state: State, event: GameEvent): Reason[] {
  const { rules, t } = wording;
  const [outcome, scene] = [findOutcome(rules, event), sceneIndex(rules, event.record)];
  if (!outcome || scene === undefined) return [];
  const starts = conversationOf(rules, scene).starts.filter((start) =>
    nodesFrom(rules, start).includes(at(outcome.nodes, 0)),
  );
  const players = eventRules(rules).filter((rule) => rule.scene !== undefined && starts.includes(rule.scene));
  const answer = outcome.option && quoted(textIn(outcome.option.text, t.language), t);
  const way = answer
    ? t(`The player must answer ${answer} in its scene.`, `Le joueur doit répondre ${answer} dans sa scène.`)
    : t('Its scene must be played.', 'Sa scène doit être jouée.');
  // The scene itself may make a condition true on the way, so none rules the outcome out for good.
  return [...unmet(wording, state, outcome.tests).map(notFinal), plain(way, ...players.map((rule) => rule.event.id))];
}

function obstacles(wording: PlayWording, state: State, event: GameEvent): Reason[] {
  const { rules } = wording;
  const { kind, record, index = 0 } = event;
  const isIt = (rule: { readonly event: GameEvent }): boolean => rule.event === event;
  const room = rules.rooms.findIndex(({ id }) => id === record);
  switch (kind) {
    case 'trigger':
      return rules.triggers.filter(isIt).flatMap((trigger) => whyNoTrigger(wording, state, trigger));
    case 'line':
      return whyNoLine(wording, state, record, index);
    case 'enter':
      return [...whyNotEntered(wording, state, room), ...pendingWaveReasons(wording, state)];
    case 'wave':
      return whyNoWave(wording, state, at(rules.rooms, room), at(at(rules.rooms, room).waves, index));
    case 'cleared':
      return whyNotCleared(wording, state, at(rules.rooms, room));
    case 'defeated':
      return whyNoDefeat(wording, state, record);
    case 'used':
      return whyNotUsed(wording, state, record);
    case 'seated':
    case 'served':
    case 'dismissed':
    case 'set_aside':
    case 'hired':
    case 'started':
      return rules.world.chores
        .filter(isIt)
        .flatMap(({ tests }) => [...needsRestaurant(wording, state), ...unmet(wording, state, tests)]);
    case 'outcome':
      return whyNoOutcome(wording, state, event);
    case 'scene':
      return [];
  }
}

/** What keeps a card from happening in this state. Ask `nextEvents` first: one action may clear it all. */
export function whyNot(wording: PlayWording, state: State, id: string): Reason[] {
  const { rules, t } = wording;
  const [event, scene] = [findEvent(rules, id), waitingChoice(rules, state)?.scene.event.id];
  const name = quoted(eventName(wording, scene ?? ''), t);
  const waiting =
    scene === undefined ? [] : [plain(t(`A choice is waiting in ${name}.`, `Un choix attend dans ${name}.`))];
  const reasons = [
    ...new Map(
      [...(event ? obstacles(wording, state, event) : []), ...waiting].map((reason) => [
        JSON.stringify(reason),
        reason,
      ]),
    ).values(),
  ];
  return reasons.length > 0
    ? reasons
    : [plain(t('This version of the game has no such event.', 'Cette version du jeu n’a pas cet événement.'))];
}
