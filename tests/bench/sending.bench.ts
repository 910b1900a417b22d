import { parseJson } from '../../src-shared/change/parse';
import { validate } from '../../src-shared/checks/validate';
import { readGame } from '../../src-shared/data/game';
import { EMPTY_CONTEXT } from '../../src-shared/data/project-context';
import { markSent } from '../../src-shared/narrative/motifs/sent';
import { translate } from '../../src-shared/narrative/motifs/translate';
import { remove } from '../../src-shared/narrative/writing/edits';
import { writing } from '../shared/narrative/author';
import { MASTER, read } from '../support/project';
import { largeProject } from './large-project';
import { race, ratio } from './measure';

const text = read(largeProject(10), MASTER);
const master = parseJson(text, MASTER);
const author = writing(master);
const preview = (data) =>
  translate({ game: readGame(data), plan: author.plan, story: 'tale', languages: ['en'], purpose: 'send' });

const keys = Array.from({ length: 10 }, (_, n) => `idea_${n}`);
for (const [n, key] of keys.entries())
  author.idea(key, { kind: 'room_moment', where: ['The attic'], script: `Line ${n}.`, after: keys.slice(n - 1, n) });
const first = preview(master);
const draft = first.applied();
author.data = markSent(author.data, first.sending, master);
author.edit(remove, keys.slice(5));

const times = await race(
  {
    send: () => preview({ ...draft }).applied(),
    check: () => validate(parseJson(text, MASTER), EMPTY_CONTEXT),
  },
  5,
);
ratio('sending a story again, less five of its ten ideas, against reading and checking', times.send, times.check, {
  atMost: 1,
});
