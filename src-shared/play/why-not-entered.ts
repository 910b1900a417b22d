import { quoted } from '../data/sentences';
import { entrancesOf, moversOf } from '../story/parts';
import { at, type State, type World } from '../story/rules';
import { eitherWay, final, plain, type Reason, unmet } from './reasons';
import { dimensionOf, nextRooms, roomIndexOf } from './state';
import { named, type PlayWording } from './wording';

function whyOffTheWay(wording: PlayWording, { placements }: World, state: State, index: number): Reason[] {
  const { rules, t } = wording;
  const room = at(placements, index);
  if (room.level === undefined || room.chance === 0)
    return [
      final(
        t(
          'It has no level, or a chance of 0: it is never offered.',
          'Elle n’a pas de niveau, ou une chance de 0 : elle n’est jamais proposée.',
        ),
      ),
    ];
  if (room.dimension !== undefined && room.dimension !== dimensionOf(rules, state)?.id) {
    const name = quoted(named(wording, 'dimensions', room.dimension), t);
    return [plain(t(`It is in another dimension, ${name}.`, `Elle est dans une autre dimension, ${name}.`))];
  }
  if (index === roomIndexOf(state)) return [plain(t('The player is already there.', 'Le joueur y est déjà.'))];
  if (room.level <= (placements[roomIndexOf(state)]?.level ?? 0)) {
    return [
      plain(
        t(
          `Level ${room.level} is behind the player, who must go back to the restaurant.`,
          `Le niveau ${room.level} est passé : il faut rentrer au restaurant.`,
        ),
      ),
    ];
  }
  const next = nextRooms(rules, state).map((other) => ({
    ...at(placements, other),
    event: at(rules.rooms, other).event.id,
  }));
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

function whyNoExit(wording: PlayWording, state: State, index: number): Reason[] {
  const { rules, t } = wording;
  const entrances = entrancesOf(rules).get(index) ?? [];
  const fromHere = entrances.filter(({ from }) => from === roomIndexOf(state));
  const elsewhere = entrances.filter(({ from }) => from !== roomIndexOf(state));
  if (entrances.length === 0) return [final(t('No exit leads to it.', 'Aucune sortie n’y mène.'))];
  const far = plain(
    index === roomIndexOf(state)
      ? t('The player is already there.', 'Le joueur y est déjà.')
      : t('It is reached from another room.', 'On y entre par une autre salle.'),
    ...new Set(elsewhere.map(({ from }) => at(rules.rooms, from).event.id)),
  );
  const shut = (ways: typeof entrances): Reason[][] => ways.map(({ exit }) => unmet(wording, state, exit.tests));
  if (fromHere.length === 0) return [...eitherWay(shut(elsewhere)), far];
  return eitherWay([...shut(fromHere), ...(elsewhere.length > 0 ? [[far]] : [])]);
}

/** What keeps the player out of a room, a pending wave aside. */
export function whyNotEntered(wording: PlayWording, state: State, index: number): Reason[] {
  const { rules, t } = wording;
  const { world } = rules;
  const own = unmet(wording, state, at(rules.rooms, index).tests);
  if (world.placements[index]) return [...own, ...whyOffTheWay(wording, world, state, index)];
  const onFoot = [...own, ...whyNoExit(wording, state, index)];
  const movers = (moversOf(rules).get(index) ?? []).map(({ event }) => event.id);
  if (movers.length === 0) return onFoot;
  return eitherWay([
    onFoot,
    [plain(t('A scene can take the player there.', 'Une scène peut y mener le joueur.'), ...movers)],
  ]);
}
