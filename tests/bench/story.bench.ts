import { masterOf } from '../../src-main/data/master';
import { projectContextOf } from '../../src-main/data/project-context';
import { Project } from '../../src-main/project/project';
import { validate } from '../../src-shared/checks/validate';
import { parseAddress } from '../../src-shared/data/address';
import { readGame } from '../../src-shared/data/game';
import { storyOf } from '../../src-shared/narrative/graph/story';
import { storyIndex } from '../../src-shared/narrative/graph/story-index';
import { possibleActions } from '../../src-shared/play/actions';
import { playThrough } from '../../src-shared/play/playthrough';
import { initialState, Turn } from '../../src-shared/play/turn';
import { liveNodes, writesAt } from '../../src-shared/story/flow';
import { chance } from '../shared/play/chance';
import { bob, rulesOf } from '../shared/play/games';
import { MASTER, read } from '../support/project';
import { median, race, ratio } from './measure';
import { realProject } from './real';

const folder = realProject();

function check() {
  const project = Project.open(folder);
  const { data } = masterOf(project);
  if (validate(data, projectContextOf(project)).some(({ level }) => level === 'error'))
    throw new Error('The real game has errors');
  return data;
}

const open = () => storyIndex(readGame(check())).rules;

/** Opens the game with the board of one quest. Each round takes another, spread over the file. */
function boards() {
  let round = 0;
  return () => {
    const game = readGame(check());
    const ids = [...game.quests.keys()];
    storyOf(game, { collection: 'quests', id: ids[(round++ * 11) % ids.length] });
  };
}

const text = read(folder, MASTER);
const opening = await race({ parse: () => JSON.parse(text), check, open, board: boards() }, 21);
ratio('reading and checking the real game, against JSON.parse', opening.check, opening.parse, { atMost: 15 });
ratio('opening it, with the index of its boards, against JSON.parse', opening.open, opening.parse, { atMost: 15 });
ratio('the same and a first board, against JSON.parse', opening.board, opening.parse, { atMost: 15 });

/** A random play, as a job that replays it with all that the playtest records. */
function player(rules, length = 5000) {
  const { pick } = chance(1);
  const [state, actions] = [new Turn(rules, initialState(rules)).play().state, []];
  while (actions.length < length) {
    const action = pick(...possibleActions(rules, state));
    if (!action || new Turn(rules, state).play(action).runaway)
      throw new Error(`The play ends after ${actions.length} actions`);
    actions.push(action.text);
  }
  return () => playThrough(rules, actions);
}

const playing = await race({ sample: player(rulesOf(bob())), real: player(open()) }, 101);
ratio('5,000 actions of play in the real game, against the sample', playing.real, playing.sample, { atMost: 2 });

const game = readGame(masterOf(Project.open(folder)).data);
const stories = [...game.quests.keys()].map((id) => [id, storyOf(game, { collection: 'quests', id })]);
ratio('cards on the median board of the real game', median(stories.map(([, { cards }]) => cards.length)), 1, {
  atMost: 40,
  unit: 'cards',
});
const writesOf = (events) => new Set([...events].flatMap(({ changes }) => changes.map(({ effect }) => effect.address)));
const shown = new Map(stories.map(([id, { cards }]) => [id, writesOf(cards.map(({ event }) => event))]));
const written = liveNodes(open()).flatMap((node) => writesAt(node).map(({ address }) => parseAddress(address)));
const missing = new Set(
  written.flatMap((address) => (address?.entry && !shown.get(address.id).has(address.text) ? address.text : [])),
);
ratio('journal entries that a scene writes and their board lacks', missing.size, 1, { atMost: 0, unit: 'entries' });
