import { parseAddress, questOf } from '../data/address';
import type { Game } from '../data/game';
import { nameOf, textIn } from '../data/names';
import { effectSentence, quoted } from '../data/sentences';
import type { Translate } from '../messages/language';
import { compile } from './compile';
import { EVENT_COLLECTIONS, eventId, type GameEvent } from './events';
import { effectAt, findOutcome } from './outcomes';
import { plainWords } from './worded';

/** The journal entry that it writes, else the option that leads to it, else what it does within a larger scene. */
function outcomeTitle(game: Game, event: Pick<GameEvent, 'id' | 'record'>, t: Translate): string | undefined {
  const { nodes = [], option } = findOutcome(compile(game), event) ?? {};
  const writes = nodes.flatMap((node) => effectAt(node) ?? []);
  const entries = writes.flatMap(({ address, op, value }) => {
    const { form, id: quest = '', entry } = parseAddress(address) ?? {};
    const stages = game.quests.get(quest)?.stages ?? [];
    if (form === 'quests.*.stage') return (op === 'set' && stages[value - 1]) || [];
    return form === 'quests.*.reached.ENTRY' && value ? stages.filter((stage) => stage.id === entry) : [];
  });
  const [entry, picked] = [
    entries.map(({ text }) => textIn(text, t.language)).find(Boolean),
    plainWords(option, t.language),
  ];
  if (entry || picked) return entry ?? quoted(picked, t);
  const first = writes.find(({ address }) => questOf(address) !== undefined) ?? writes[0];
  const isWholeScene = first?.at.length === 4 && !nodes[0]?.scene.steps.some((step) => 'options' in step);
  return first && !isWholeScene ? effectSentence(game, first, t) : undefined;
}

/** An event as its card, the playtest and the prover name it. */
export function eventTitle(game: Game, { kind, record, index = 0 }: GameEvent, t: Translate): string {
  const name = (collection: string, id = ''): string => nameOf(game.data, collection, id, t.language);
  const x = name(EVENT_COLLECTIONS[kind], record);
  switch (kind) {
    case 'trigger':
    case 'started':
    case 'scene':
      return x;
    case 'outcome':
      return outcomeTitle(game, { id: eventId(kind, record, index), record }, t) ?? x;
    case 'line':
      return name('story_scenes', game.characters.get(record)?.dialogues?.[index]?.scene);
    case 'enter':
      return t(`Entering “${x}”`, `Entrée dans « ${x} »`);
    case 'wave': {
      const enemies = new Set(game.rooms.get(record)?.waves?.[index]?.enemies);
      const names = [...enemies].map((enemy) => name('enemies', enemy)).join(', ') || x;
      return t(`A wave wakes: ${names}`, `Une vague se réveille : ${names}`);
    }
    case 'cleared':
      return t(`“${x}” is cleared`, `« ${x} » est nettoyée`);
    case 'seated':
      return t(`${x} sits down`, `${x} s’attable`);
    case 'served':
      return t(`${x} is served`, `On sert ${x}`);
    case 'dismissed':
      return t(`Let ${x} go`, `Laisser partir ${x}`);
    case 'set_aside': {
      const dish = name('recipes', game.quests.get(record)?.set_aside?.recipe);
      return t(`“${dish}” is put aside`, `On met « ${dish} » de côté`);
    }
    case 'defeated':
      return t(`${x} is defeated`, `Victoire sur ${x}`);
    case 'hired':
      return t(`${x} is hired`, `On embauche ${x}`);
    case 'used':
      return t(`Using “${x}”`, `Usage de « ${x} »`);
  }
}
