import { setAt } from '../../../src-shared/change/path';
import { validate } from '../../../src-shared/checks/validate';
import { readGame } from '../../../src-shared/data/game';
import { EMPTY_CONTEXT } from '../../../src-shared/data/project-context';
import { markSent, sendStates } from '../../../src-shared/narrative/motifs/sent';
import { translate } from '../../../src-shared/narrative/motifs/translate';
import { changeIdea, insertIdea } from '../../../src-shared/narrative/writing/edits';
import { writing } from './author';

/** An author with a draft and a published game. */
export function studio(data) {
  const author = Object.assign(writing(data), {
    draft: data,
    master: data,
    preview: (purpose = 'send') =>
      translate({ game: readGame(author.draft), plan: author.plan, story: 'tale', languages: ['en'], purpose }),
    send(side) {
      const translation = author.preview();
      author.draft = translation.applied(side && (() => side));
      author.data = markSent(author.data, translation.sending, author.master);
      return author;
    },
    publish: () => Object.assign(author, { master: author.draft }),
    change: (key, fields) => Object.assign(author, { data: changeIdea(author.data, key, fields) }),
    set: (path, value) => Object.assign(author, { draft: setAt(author.draft, path, value) }),
    states: () =>
      Object.fromEntries(sendStates(readGame(author.master), readGame(author.draft), author.plan, 'tale').ideas),
    insert(key, from, to, fields) {
      const [old] = [...author.plan.links].find(([, one]) => one.from === from && one.to === to);
      return author.idea(key, fields).edit(insertIdea, old, { key, fields: author.plan.ideas.get(key) });
    },
  });
  return author;
}

export const line = (script, more) => ({ kind: 'progress_line', who: ['Mina'], script, ...more });
export const tale = (data = {}) =>
  studio(data)
    .idea('Hello', { kind: 'first_meeting', who: ['Mina'], script: 'Hello.\nHelp me.', journal: 'Met Mina.' })
    .idea('End', line('Thanks.', { after: ['Hello'], journal: 'Done.', rewards: ['Golden spoon'] }));
export const errors = (data) => validate(data, EMPTY_CONTEXT).filter(({ level }) => level === 'error');
