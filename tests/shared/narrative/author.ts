import { readGame } from '../../../src-shared/data/game';
import { translators } from '../../../src-shared/messages/language';
import { boardOf } from '../../../src-shared/narrative/board/board';
import { EMPTY_PLAN } from '../../../src-shared/narrative/plan';
import { readPlan } from '../../../src-shared/narrative/read-plan';
import { addIdea, addIntrigue } from '../../../src-shared/narrative/writing/edits';
import { entryFromText } from '../../../src-shared/narrative/writing/entries';

export const t = translators.en;
export const BOB = { collection: 'quests', id: 'bob_hungry_horse' };
export const LAMP = { collection: 'quests', id: 'dark_lamp' };

/** An author at work on a board, who types lists as plain words. */
export function writing(data, subject = { collection: 'intrigue', id: 'tale' }) {
  let count = 0;
  const game = readGame(data);
  const editing = { game, subject, language: 'en', newKey: () => `k${++count}` };
  const typed = (slot, text) => (typeof text === 'string' ? entryFromText(game, 'en', slot, text, new Map()) : text);
  const author = {
    editing,
    game,
    data: subject.collection === 'intrigue' ? addIntrigue(EMPTY_PLAN, 'tale', 'A tale', 'en') : EMPTY_PLAN,
    get plan() {
      return readPlan(author.data);
    },
    board: (shown = game) => boardOf(shown, author.plan, subject, t),
    edit(change, ...rest) {
      author.data = change(author.data, editing, ...rest);
      return author;
    },
    idea(key, { after, at, kind, ...fields } = {}) {
      for (const slot of ['when', 'where', 'who', 'changes', 'rewards'])
        fields[slot] &&= fields[slot].map((text) => typed(slot, text));
      if (kind) fields.motif = { kind, ...fields.motif };
      return author.edit(addIdea, { key, fields: { title: key, ...fields }, after, at });
    },
  };
  return author;
}

/** What makes each motif whole. */
export const EXAMPLES = {
  first_meeting: { who: ['Tom'], where: ['The attic'] },
  progress_line: { who: ['Mina'], where: ['restaurant'] },
  room_moment: { where: ['The attic'], script: 'Mina: Dust.' },
  repeatable: { when: ['The bell rings'], rewards: ['5 coins'] },
  room_variant: { where: ['The crypt'], motif: { level: 1, chance: 0.3 } },
  turns_hostile: { who: ['Mina'], where: ['The attic'] },
  set_aside: { who: ['Mina'], where: ['The attic'], motif: { subject: { text: 'Cheese pie', create: 'recipes' } } },
  reward: { rewards: ['Golden spoon'] },
  joins_staff: { who: ['Mina'] },
  either: { when: ['The bell rings', 'It rains'] },
};
