import { conditionSentence, quoted } from '../data/sentences';
import { possibleActions } from './actions';
import { eventsOf, momentOf } from './playthrough';
import { plain, type Reason, unmet } from './reasons';
import {
  at,
  type CharacterRule,
  type RoomRule,
  type Rules,
  type State,
  type TriggerRule,
  type WaveRule,
} from './rules';
import {
  allHold,
  canHurt,
  dimensionOf,
  isAtPlace,
  isPresent,
  nextRooms,
  pendingWave,
  pickedLine,
  readForWave,
  roomOf,
  waitingChoice,
} from './state';
import { enemyNames, eventName, named, type Teller } from './wording';

/** The events that one more action can bring about, each with the first action that does. */
export function nextEvents(rules: Rules, state: State): Map<string, string> {
  const next = new Map<string, string>();
  for (const action of possibleActions(rules, state)) {
    for (const event of eventsOf(momentOf(rules, state, action).beats))
      if (!next.has(event)) next.set(event, action.text);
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
    plain(teller.t('The player is somewhere else.', 'Le joueur est ailleurs.'), ...rooms.map((room) => room.event)),
  ];
}

function whyNoTrigger(teller: Teller, state: State, trigger: TriggerRule): Reason[] {
  const { t } = teller;
  if (trigger.once && state[trigger.count.slot] !== 0)
    return [plain(t('It happens only once, and already has.', 'Il n’a lieu qu’une fois, et c’est déjà fait.'))];
  const inDungeon = [plain(t('The player must be in the dungeon.', 'Le joueur doit être au donjon.'))];
  const place = isAtPlace(state, trigger)
    ? []
    : trigger.place === 'dungeon'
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

function whyAbsent(teller: Teller, state: State, index: number, { id, seats }: CharacterRule): Reason[] {
  const { game, rules, t } = teller;
  const name = named(teller, 'characters', id);
  const here = roomOf(rules, state)?.npcs.filter((npc) => npc.character === index) ?? [];
  if (seats.some((seat) => state[seat] === 1) || here.some((npc) => isPresent(rules, state, npc)))
    return needsPeace(teller, state);
  if (here.length > 0) {
    return here.flatMap(({ vanish, tests }) => {
      const why = vanish.map((test) => conditionSentence(game, test, t)).join(t(' and ', ' et '));
      const gone =
        vanish.length > 0 && allHold(rules, state, vanish)
          ? [plain(t(`${name} has gone, since: ${why}`, `${name} n’est plus là, car : ${why}`))]
          : [];
      return [...gone, ...unmet(teller, state, tests)];
    });
  }
  const ways = [
    ...rules.rooms.filter(({ npcs }) => npcs.some((npc) => npc.character === index)),
    ...rules.chores.filter(({ writes }) => writes.some(({ slot, value }) => value === 1 && seats.includes(slot))),
    ...rules.triggers.filter(({ speaker }) => speaker === index),
  ].map(({ event }) => event);
  if (ways.length > 0) return [plain(t(`${name} is not here.`, `${name} n’est pas là.`), ...ways)];
  return [
    plain(
      t(
        `No room, customer or trigger makes ${name} speak.`,
        `Aucune salle, aucun client ni déclencheur ne fait parler ${name}.`,
      ),
    ),
  ];
}

function whyNoLine(teller: Teller, state: State, id: string, position: number): Reason[] {
  const { rules, t } = teller;
  const index = rules.characters.findIndex((character) => character.id === id);
  const character = rules.characters[index];
  const line = character?.lines[position];
  if (!character || !line) return [];
  const picked = pickedLine(rules, state, character);
  const wins = picked && character.lines.indexOf(picked) < position ? [picked.event] : [];
  const above = wins.map((event) =>
    plain(t('A line above holds, and wins.', 'Une réplique au-dessus est vraie, et l’emporte.'), event),
  );
  return [...unmet(teller, state, line.tests), ...above, ...whyAbsent(teller, state, index, character)];
}

function whyOffTheWay(teller: Teller, state: State, room: RoomRule): Reason[] {
  const { rules, t } = teller;
  if (room.level === undefined)
    return [
      plain(
        t(
          'It has no level, or a chance of 0: it is never offered.',
          'Elle n’a pas de niveau, ou une chance de 0 : elle n’est jamais proposée.',
        ),
      ),
    ];
  if (room.dimension !== undefined && room.dimension !== dimensionOf(rules, state).id) {
    const name = quoted(named(teller, 'dimensions', room.dimension), t);
    return [plain(t(`It is in another dimension, ${name}.`, `Elle est dans une autre dimension, ${name}.`))];
  }
  if (room === roomOf(rules, state)) return [plain(t('The player is already there.', 'Le joueur y est déjà.'))];
  if (room.level <= (roomOf(rules, state)?.level ?? 0)) {
    return [
      plain(
        t(
          `Level ${room.level} is behind the player, who must go back to the restaurant.`,
          `Le niveau ${room.level} est passé : il faut rentrer au restaurant.`,
        ),
      ),
    ];
  }
  const next = nextRooms(rules, state).map((index) => at(rules.rooms, index));
  const level = next[0]?.level ?? Infinity;
  if (level < room.level)
    return [
      plain(
        t(
          `It is at level ${room.level}, and level ${level} comes first.`,
          `Elle est au niveau ${room.level}, et le niveau ${level} passe avant.`,
        ),
        ...next.map(({ event }) => event),
      ),
    ];
  const hiding = level === room.level && room.kind === 'ordinary' ? next.filter(({ kind }) => kind === 'sure') : [];
  return hiding.map(({ event }) =>
    plain(t('A variant with a chance of 1 takes its place.', 'Une variante de chance 1 prend sa place.'), event),
  );
}

function whyUnbeatable(teller: Teller, state: State, wave: WaveRule | undefined): Reason[] {
  const enemies = new Map((wave?.enemies ?? []).map((enemy) => [enemy.id, enemy]));
  return [...enemies.values()].flatMap((enemy) => {
    if (canHurt(teller.rules, state, enemy)) return [];
    const name = named(teller, 'enemies', enemy.id);
    return [
      plain(teller.t(`Nothing that the player owns can hurt ${name}.`, `Rien de ce qu’a le joueur ne blesse ${name}.`)),
      ...unmet(teller, state, enemy.weapons ?? []),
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

function whyNoDefeat(teller: Teller, state: State, id: string): Reason[] {
  const { rules, t } = teller;
  const holdsIt = (wave: WaveRule): boolean => wave.enemies.some((enemy) => enemy.id === id);
  const rooms = rules.rooms.filter((room) => room.waves.some(holdsIt));
  const room = rooms.find((each) => each === roomOf(rules, state)) ?? rooms[0];
  const waves = room?.waves.filter(holdsIt) ?? [];
  const wave =
    waves.find((each) => each === pendingWave(rules, state)) ??
    waves.find((each) => state[each.beaten] === 0) ??
    waves[0];
  if (!room || !wave) return [plain(t('No wave holds this enemy.', 'Aucune vague ne contient cet ennemi.'))];
  const elsewhere = needsRoom(teller, state, rooms);
  const waiting =
    elsewhere.length > 0 || wave === pendingWave(rules, state) ? elsewhere : whyNoWave(teller, state, room, wave);
  return [...waiting, ...whyUnbeatable(teller, state, wave)];
}

function obstacles(teller: Teller, state: State, event: string): Reason[] {
  const { rules, t } = teller;
  const [kind, id = '', index] = event.split(':');
  const trigger = rules.triggers.find((each) => each.event === event);
  const chore = rules.chores.find((each) => each.event === event);
  const room = rules.rooms.find((each) => each.id === id);
  const wave = room?.waves[Number(index)];
  if (trigger) return whyNoTrigger(teller, state, trigger);
  if (chore) return [...needsRestaurant(teller, state), ...unmet(teller, state, chore.tests)];
  if (kind === 'line') return whyNoLine(teller, state, id, Number(index));
  if (kind === 'defeated') return whyNoDefeat(teller, state, id);
  if (kind === 'enter' && room)
    return [...unmet(teller, state, room.tests), ...whyOffTheWay(teller, state, room), ...needsPeace(teller, state)];
  if (kind === 'wave' && room && wave) return whyNoWave(teller, state, room, wave);
  if (kind !== 'cleared' || !room) return [];
  if (room !== roomOf(rules, state)) return needsRoom(teller, state, [room]);
  const fight = [...needsPeace(teller, state), ...whyUnbeatable(teller, state, pendingWave(rules, state))];
  return fight.length > 0 ? fight : [plain(t('It already is.', 'Elle l’est déjà.'))];
}

/** What keeps a card from happening in this state. Ask `nextEvents` first: one action may clear it all. */
export function whyNot(teller: Teller, state: State, event: string): Reason[] {
  const { rules, t } = teller;
  const scene = waitingChoice(rules, state)?.scene.event;
  const name = quoted(eventName(teller, scene ?? ''), t);
  const waiting =
    scene === undefined ? [] : [plain(t(`A choice is waiting in ${name}.`, `Un choix attend dans ${name}.`))];
  const reasons = [...obstacles(teller, state, event), ...waiting];
  return reasons.length > 0
    ? reasons
    : [plain(t('This version of the game has no such event.', 'Cette version du jeu n’a pas cet événement.'))];
}
