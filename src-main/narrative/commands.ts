import { readGame } from '../../src-shared/data/game';
import { Failure } from '../../src-shared/messages/failure';
import { LANGUAGES, type Translate, translators } from '../../src-shared/messages/language';
import { type Command, type Invocation, recordArgument, usageFailure } from '../project/command';

const LANGUAGE_OPTION = { '--language <language>': 'en (the default) or fr' };

function languageOf(call: Invocation): Translate {
  const language = LANGUAGES.find((known) => known === (call.option('language') ?? 'en'));
  if (!language) throw usageFailure(`--language takes ${LANGUAGES.join(' or ')}.`);
  return translators[language];
}

export const commands: readonly Command[] = [
  {
    usage: 'story <dir> <record>',
    summary: 'the board of a quest or a character, given as quests:ID or characters:ID',
    options: LANGUAGE_OPTION,
    masterOnly: true,
    async run(call) {
      const [subject, t, game] = [recordArgument(call.argument('record')), languageOf(call), readGame(call.data())];
      const { storyOf } = await import('../../src-shared/narrative/graph/story');
      const { storyReport, storyText } = await import('../../src-shared/narrative/story-report');
      const story = storyOf(game, subject);
      return { json: storyReport(game, story, t), text: storyText(game, story, t) };
    },
  },
  {
    usage: 'brief <dir> <intrigue>',
    summary: 'the implementation brief of an intrigue, given by its title or its key, as Markdown',
    options: LANGUAGE_OPTION,
    masterOnly: true,
    async run(call) {
      const [t, game, project] = [languageOf(call), readGame(call.data()), call.project()];
      const { planOf } = await import('../project/plan');
      const { value, locked } = planOf(project).read();
      if (locked) throw new Failure('invalid_plan', locked);
      const { readPlan } = await import('../../src-shared/narrative/read-plan');
      const { briefOf, findStoryKey } = await import('../../src-shared/narrative/brief');
      const plan = readPlan(value);
      const story = findStoryKey(game, plan, call.argument('intrigue'), t);
      const markdown = briefOf({ game, plan, story, languages: project.languages() }, t);
      return { json: { intrigue: story, markdown }, text: markdown };
    },
  },
];
