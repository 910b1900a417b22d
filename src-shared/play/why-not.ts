import { conditionSentence, quoted } from '../data/sentences';
import type { GameEvent } from '../story/events';
import { type Appearance, appearancesOf, append, choresOf, findEvent, incarnationsOf } from '../story/parts';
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
import { eventsOf, momentOf } from './playthrough';
import { eitherWay, final, notFinal, plain, type Reason, unmet } from './reasons';
import { allHold, hasVanished, isAtPlace, pendingWave, pickedLine, readForWave, roomOf, waitingChoice } from './state';
import { whyNotEntered } from './why-not-entered';
import { enemyNames, eventName, named, type Teller } from './wording';

/** The events that one more action can bring about, each with the first action that does. */
export function nextEvents(rules: Rules, state: State): Map<string, string> {
  const next = new Map<string, string>();
  for (const action of possibleActions(rules, state)) {
    for (const { id } of eventsOf(momentOf(rules, state, action).beats)) if (!next.has(id)) next.set(id, action.text);
  }
  return next;
}

function needsRestaurant({ rules, t }: Teller, state: State): Reason[] {
  return roomOf(rules, state)
    ? [plain(t('The player must be in the restaurant.', 'Le joueur doit être au restaurant.'))]
    : [];
}

function needsPeace(teller: Teller, state: State): Reason[] {
  const wave = pendingWave(teller.rules, state);
  const names = enemyNames(teller, wave?.enemies ?? []);
  return wave ? [plain(teller.t(`A fight comes first: ${names}`, `Un combat passe avant : ${names}`))] : [];
}

function needsRoom(teller: Teller, state: State, rooms: readonly RoomRule[]): Reason[] {
  if (rooms.some((room) => room === roomOf(teller.rules, state))) return [];
  return [
    plain(
      teller.t('The player is somewhere else.', 'Le joueur est ailleurs.'),
      ...new Set(rooms.map((room) => room.event.id)),
    ),
  ];
}

function whyNoTrigger(teller: Teller, state: State, trigger: TriggerRule): Reason[] {
  const { t } = teller;
  const spent = unmet(
    teller,
    state,
    trigger.tests.filter(({ origin }) => origin === 'repeat'),
  );
  if (spent.length > 0) return spent;
  const inDungeon = [plain(t('The player must be in the dungeon.', 'Le joueur doit être au donjon.'))];
  const place = isAtPlace(state, trigger)
    ? []
    : trigger.place === 'inRoom'
      ? inDungeon
      : needsRestaurant(teller, state);
  const reasons = [...place, ...unmet(teller, state, trigger.tests)];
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

function whyNotPresent(teller: Teller, state: State, element: ElementRule, name: string): Reason[] {
  const { game, rules, t } = teller;
  const why = element.vanish.map((test) => conditionSentence(game, test, t)).join(t(' and ', ' et '));
  const gone = hasVanished(rules, state, element)
    ? [plain(t(`${name} has gone, since: ${why}`, `${name} n’est plus là, car : ${why}`))]
    : [];
  return [...gone, ...unmet(teller, state, element.tests)];
}

function whyAbsent(teller: Teller, state: State, index: number): Reason[] {
  const { rules, t } = teller;
  const { id, seats } = at(rules.characters, index);
  const name = named(teller, 'characters', id);
  const { appearances, tables, callers } = at(incarnationsOf(rules), index);
  const here = appearances.filter(({ room }) => room === roomOf(rules, state));
  const reasons = here.map(({ element }) => whyNotPresent(teller, state, element, name));
  if (seats.some((seat) => state[seat] === 1) || reasons.some(({ length }) => length === 0))
    return needsPeace(teller, state);
  const elsewhere = [
    ...appearances.filter((each) => !here.includes(each)).map(({ room }) => room),
    ...tables,
    ...callers,
  ];
  // That it has left this room is not for good where it can speak somewhere else.
  if (here.length > 0) return elsewhere.length > 0 ? reasons.flat().map(notFinal) : eitherWay(reasons);
  if (elsewhere.length > 0)
    return [
      plain(t(`${name} is not here.`, `${name} n’est pas là.`), ...new Set(elsewhere.map(({ event }) => event.id))),
    ];
  return [
    final(
      rules.world.kind === 'map'
        ? t(`No room or trigger makes ${name} speak.`, `Aucune salle ni aucun déclencheur ne fait parler ${name}.`)
        : t(
            `No room, customer or trigger makes ${name} speak.`,
            `Aucune salle, aucun client ni déclencheur ne fait parler ${name}.`,
          ),
    ),
  ];
}

function whyNotReached(teller: Teller, state: State, appearances: readonly Appearance[]): Reason[] {
  const { element } = at(appearances, 0);
  const elsewhere = needsRoom(
    teller,
    state,
    appearances.map(({ room }) => room),
  );
  const absent = whyNotPresent(teller, state, element, named(teller, 'room_elements', element.id));
  return [...absent, ...(elsewhere.length > 0 ? elsewhere : needsPeace(teller, state))];
}

function whyNotUsed(teller: Teller, state: State, id: string): Reason[] {
  const { rules, t } = teller;
  const appearances = appearancesOf(rules).filter(({ element }) => element.id === id && element.scene !== undefined);
  return appearances.length > 0
    ? whyNotReached(teller, state, appearances)
    : [final(t('No room holds this element.', 'Aucune salle ne contient cet élément.'))];
}

function whyNoLine(teller: Teller, state: State, id: string, position: number): Reason[] {
  const { rules, t } = teller;
  const index = rules.characters.findIndex((character) => character.id === id);
  const character = rules.characters[index];
  const line = character?.lines[position];
  if (!character || !line) return [];
  const picked = pickedLine(rules, state, character);
  const wins = picked && character.lines.indexOf(picked) < position ? [picked.event.id] : [];
  const above = wins.map((event) =>
    plain(t('A line above holds, and wins.', 'Une réplique au-dessus est vraie, et l’emporte.'), event),
  );
  return [...unmet(teller, state, line.tests), ...above, ...whyAbsent(teller, state, index)];
}

function whyUnbeatable(teller: Teller, state: State, enemies: readonly EnemyRule[] = []): Reason[] {
  return [...new Set(enemies)].flatMap(({ id, tests }) => {
    if (allHold(teller.rules, state, tests)) return [];
    const name = named(teller, 'enemies', id);
    const weapons = tests.flatMap((test) => test.any ?? [[test]]);
    return [
      plain(teller.t(`Nothing that the player owns can hurt ${name}.`, `Rien de ce qu’a le joueur ne blesse ${name}.`)),
      ...eitherWay(weapons.map((guard) => unmet(teller, state, guard))),
    ];
  });
}

function whyNoWave(teller: Teller, state: State, room: RoomRule, wave: WaveRule): Reason[] {
  const { rules, t } = teller;
  const reasons = [...needsRoom(teller, state, [room]), ...unmet(teller, state, wave.tests, readForWave)];
  if (reasons.length > 0) return reasons;
  if (state[wave.beaten] !== 0)
    return [plain(t('It was beaten during this visit.', 'Elle a été vaincue pendant cette visite.'))];
  return pendingWave(rules, state) === wave
    ? [plain(t('It is already there.', 'Elle est déjà là.'))]
    : needsPeace(teller, state);
}

/** Why the nearest wave that holds an enemy is not fought. Undefined where no wave holds it. */
function whyNoBattle(teller: Teller, state: State, id: string): Reason[] | undefined {
  const { rules } = teller;
  const holdsIt = (wave: WaveRule): boolean => wave.enemies.some((enemy) => enemy.id === id);
  const rooms = rules.rooms.filter((room) => room.waves.some(holdsIt));
  const room = rooms.find((each) => each === roomOf(rules, state)) ?? rooms[0];
  const waves = room?.waves.filter(holdsIt) ?? [];
  const wave =
    waves.find((each) => each === pendingWave(rules, state)) ??
    waves.find((each) => state[each.beaten] === 0) ??
    waves[0];
  if (!room || !wave) return undefined;
  const elsewhere = needsRoom(teller, state, rooms);
  const waiting =
    elsewhere.length > 0 || wave === pendingWave(rules, state) ? elsewhere : whyNoWave(teller, state, room, wave);
  const reasons = [...waiting, ...whyUnbeatable(teller, state, wave.enemies)];
  return rooms.length + waves.length > 2 ? reasons.map(notFinal) : reasons;
}

function whyNoDefeat(teller: Teller, state: State, id: string): Reason[] {
  const { rules, t } = teller;
  const byElement = new Map<ElementRule, Appearance[]>();
  for (const each of appearancesOf(rules)) if (each.element.enemy?.id === id) append(byElement, each.element, each);
  const duels = [...byElement].map(([{ enemy }, appearances]) => [
    ...whyNotReached(teller, state, appearances),
    ...whyUnbeatable(teller, state, enemy && [enemy]),
  ]);
  const battle = whyNoBattle(teller, state, id);
  const ways = battle ? [battle, ...duels] : duels;
  return ways.length > 0
    ? eitherWay(ways)
    : [final(t('No room holds this enemy.', 'Aucune salle ne contient cet ennemi.'))];
}

function whyNotCleared(teller: Teller, state: State, room: RoomRule): Reason[] {
  const { rules, t } = teller;
  if (room !== roomOf(rules, state)) return needsRoom(teller, state, [room]);
  // A wave that cannot be beaten may still go back to sleep.
  const fight = [
    ...needsPeace(teller, state),
    ...whyUnbeatable(teller, state, pendingWave(rules, state)?.enemies).map(notFinal),
  ];
  return fight.length > 0 ? fight : [plain(t('It already is.', 'Elle l’est déjà.'))];
}

function obstacles(teller: Teller, state: State, event: GameEvent): Reason[] {
  const { rules } = teller;
  const { kind, record, index = 0 } = event;
  const isIt = (rule: { readonly event: GameEvent }): boolean => rule.event === event;
  const room = rules.rooms.findIndex(({ id }) => id === record);
  switch (kind) {
    case 'trigger':
      return rules.triggers.filter(isIt).flatMap((trigger) => whyNoTrigger(teller, state, trigger));
    case 'line':
      return whyNoLine(teller, state, record, index);
    case 'enter':
      return [...whyNotEntered(teller, state, room), ...needsPeace(teller, state)];
    case 'wave':
      return whyNoWave(teller, state, at(rules.rooms, room), at(at(rules.rooms, room).waves, index));
    case 'cleared':
      return whyNotCleared(teller, state, at(rules.rooms, room));
    case 'defeated':
      return whyNoDefeat(teller, state, record);
    case 'used':
      return whyNotUsed(teller, state, record);
    case 'seated':
    case 'served':
    case 'dismissed':
    case 'set_aside':
    case 'hired':
      return choresOf(rules)
        .filter(isIt)
        .flatMap(({ tests }) => [...needsRestaurant(teller, state), ...unmet(teller, state, tests)]);
    case 'scene':
    case 'outcome':
      return [];
  }
}

/** What keeps a card from happening in this state. Ask `nextEvents` first: one action may clear it all. */
export function whyNot(teller: Teller, state: State, id: string): Reason[] {
  const { rules, t } = teller;
  const [event, scene] = [findEvent(rules, id), waitingChoice(rules, state)?.scene.event.id];
  const name = quoted(eventName(teller, scene ?? ''), t);
  const waiting =
    scene === undefined ? [] : [plain(t(`A choice is waiting in ${name}.`, `Un choix attend dans ${name}.`))];
  const reasons = [
    ...new Map(
      [...(event ? obstacles(teller, state, event) : []), ...waiting].map((reason) => [JSON.stringify(reason), reason]),
    ).values(),
  ];
  return reasons.length > 0
    ? reasons
    : [plain(t('This version of the game has no such event.', 'Cette version du jeu n’a pas cet événement.'))];
}
