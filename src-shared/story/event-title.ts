import type { Game } from '../data/game';
import { nameOf } from '../data/names';
import type { Translate } from '../project/language';
import { EVENT_COLLECTIONS, type GameEvent } from './events';

/** An event as its card, the playtest and the prover name it. */
export function eventTitle(game: Game, { kind, record, index = 0 }: GameEvent, t: Translate): string {
  const name = (collection: string, id = ''): string => nameOf(game.data, collection, id, t.language);
  const x = name(EVENT_COLLECTIONS[kind], record);
  switch (kind) {
    case 'trigger':
    case 'scene':
      return x;
    case 'line':
      return name('story_scenes', game.characters.get(record)?.dialogues?.[index]?.scene);
    case 'enter':
      return t(`Entering “${x}”`, `Entrée dans « ${x} »`);
    case 'wave': {
      const enemies = new Set(game.rooms.get(record)?.waves?.[index]?.enemies);
      const names = [...enemies].map((enemy) => name('enemies', enemy)).join(', ') || x;
      return t(`A wave wakes: ${names}`, `Une vague se réveille : ${names}`);
    }
    case 'cleared':
      return t(`“${x}” is cleared`, `« ${x} » est nettoyée`);
    case 'seated':
      return t(`${x} sits down`, `${x} s’attable`);
    case 'served':
      return t(`${x} is served`, `On sert ${x}`);
    case 'dismissed':
      return t(`Let ${x} go`, `Laisser partir ${x}`);
    case 'set_aside': {
      const dish = name('recipes', game.quests.get(record)?.set_aside?.recipe);
      return t(`“${dish}” is put aside`, `On met « ${dish} » de côté`);
    }
    case 'defeated':
      return t(`${x} is defeated`, `Victoire sur ${x}`);
    case 'hired':
      return t(`${x} is hired`, `On embauche ${x}`);
    case 'used':
      return t(`Using “${x}”`, `Usage de « ${x} »`);
  }
}
