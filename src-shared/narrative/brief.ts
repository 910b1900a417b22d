import { stringifyJson } from '../change/json';
import { COLLECTIONS } from '../data/collections';
import { type Game, readGame } from '../data/game';
import { blockQuote, code, codeBlock, inline } from '../data/markdown';
import { nameOf } from '../data/names';
import { Failure } from '../messages/failure';
import { phrase, type Translate } from '../messages/language';
import { eventTitle } from '../story/event-title';
import { ROW_NAMES, STATUS_NAMES } from './board/face';
import type { RecordChange } from './motifs/change-set';
import type { Remark } from './motifs/context';
import { hasOr, isAlternative, MOTIFS, OR_NAMES, takesAnyParent } from './motifs/motifs';
import { changedFields, ruleLines } from './motifs/record-rules';
import type { Request, Translation } from './motifs/request';
import { translate } from './motifs/translate';
import { type Idea, LISTS } from './plan';
import { linksOf, type Plan } from './read-plan';
import { nameKey } from './writing/catalogue';
import { entryLabel } from './writing/entries';
import { textsOf } from './writing/markers';
import { pinnedEvent } from './writing/pins';

export function storyTitle(game: Game, plan: Plan, story: string, t: Translate): string {
  const { about, title } = plan.stories.get(story) ?? {};
  return about
    ? nameOf(game.data, about.collection, about.id, t.language)
    : title || t('Untitled intrigue', 'Intrigue sans titre');
}

/** The story that a person means by a title, a key of the plan, or `quests:ID`. */
export function findStoryKey(game: Game, plan: Plan, wanted: string, t: Translate): string {
  if (plan.stories.has(wanted)) return wanted;
  const titled = [...plan.stories].map(([key, { about }]) => ({ key, about, title: storyTitle(game, plan, key, t) }));
  const found = titled.filter(
    ({ about, title }) => nameKey(title) === nameKey(wanted) || (about && `${about.collection}:${about.id}` === wanted),
  );
  if (found[0] && found.length === 1) return found[0].key;
  const known = (found.length > 1 ? found : titled).map(({ key, title }) => `“${title}” (${key})`).join(', ');
  if (found.length > 1)
    throw new Failure(
      'ambiguous_intrigue',
      phrase(
        `Several intrigues have that title. Give the key of one: ${known}.`,
        `Plusieurs intrigues ont ce titre. Donnez la clé de l’une : ${known}.`,
      ),
    );
  throw new Failure(
    'unknown_intrigue',
    phrase(
      `The plan has no intrigue “${wanted}”. It has ${known || 'none yet'}.`,
      `Le plan n’a pas d’intrigue « ${wanted} ». Il contient : ${known || 'rien encore'}.`,
    ),
  );
}

function section(title: string, parts: readonly string[], separator: string, t: Translate): string[] {
  return [`## ${title}`, parts.join(separator) || t('None.', 'Rien.')];
}

function label(name: string, value: string, t: Translate): string[] {
  return value === '' ? [] : [`- **${name}**${t(':', ' :')} ${value}`];
}

function ideaPart(
  { game, plan, story }: Omit<Request, 'purpose'>,
  translation: Translation,
  key: string,
  idea: Idea,
  t: Translate,
): string {
  const cardName = (card: string): string => {
    const event = pinnedEvent(game, plan.events.get(card));
    return event
      ? `${inline(eventTitle(game, event, t))} (${code(event.id)})`
      : inline(plan.ideas.get(card)?.title ?? plan.events.get(card)?.ref.was ?? '');
  };
  const parents = linksOf(plan, story)
    .filter(([, { to }]) => to === key)
    .map(([, { from, reason }]) => cardName(from) + (reason ? ` — ${inline(reason)}` : ''));
  const [and, or] = [t(' AND ', ' ET '), t(' OR ', ' OU ')];
  const lists = LISTS.flatMap((list) => {
    const joint = (i: number): string => (i === 0 ? '' : list !== 'when' ? '; ' : isAlternative(idea, i) ? or : and);
    return label(
      t(ROW_NAMES[list]),
      (idea[list] ?? []).map((entry, i) => joint(i) + inline(entryLabel(game, plan, list, entry, t))).join(''),
      t,
    );
  });
  const motif = idea.motif && MOTIFS[idea.motif.kind];
  const records = translation.records
    .filter(({ ideas }) => ideas.has(key))
    .map(({ collection, id }) => code(`${collection}.${id}`));
  const leftOut = translation.leftOut.get(key);
  const speaks = translation.records.some(
    ({ collection, ideas, after }) => collection === 'characters' && ideas.has(key) && after.dialogues,
  );
  const orAs = idea.or_as === 'counter' ? 'counter' : speaks ? 'lines' : 'triggers';
  const facts = [
    ...label(t('Status', 'Statut'), t(STATUS_NAMES[idea.status ?? 'idea']), t),
    ...label(t('After', 'Après'), parents.join(takesAnyParent(idea) ? or : and), t),
    ...lists,
    ...label('Motif', motif ? `${t(motif.name)}. ${t(motif.translation)}` : '', t),
    ...label(t('OR, translated as', 'OU, traduit par'), hasOr(idea) ? t(OR_NAMES[orAs]) : '', t),
    ...label('Journal', inline(idea.journal ?? ''), t),
    ...label(t('Realised by', 'Réalisée par'), (idea.realised_by ?? []).map(cardName).join('; '), t),
    ...label(t('Records', 'Fiches'), leftOut ? t(leftOut) : records.join(', '), t),
  ];
  const quote = (name: string, text = ''): string[] => (text.trim() ? [`${name}\n\n${blockQuote(text)}`] : []);
  return [
    `### ${translation.order.indexOf(key) + 1}. ${inline(idea.title)}`,
    ...(idea.text?.trim() ? [blockQuote(idea.text)] : []),
    facts.join('\n'),
    ...quote(t('What is said:', 'Ce qui se dit :'), idea.script),
    ...quote(t('Notes:', 'Notes :'), idea.notes),
  ].join('\n\n');
}

function recordPart(after: Game, record: RecordChange, t: Translate): string {
  const { collection, id, before } = record;
  const verb = before ? t('Change', 'Modifier') : t('Create', 'Créer');
  const rules = ruleLines(after, record, t).map(
    ({ kind, code: rule, sentence }) =>
      `- ${kind === 'condition' ? t('If', 'Si') : t('Then', 'Alors')} ${code(rule)} — ${inline(sentence)}`,
  );
  return [
    `### ${verb} ${code(`${collection}.${id}`)} — ${inline(nameOf(after.data, collection, id, t.language))} (${t(COLLECTIONS[collection].one).toLowerCase()})`,
    ...(rules.length > 0 ? [rules.join('\n')] : []),
    codeBlock(stringifyJson(changedFields(record), '  '), 'json'),
  ].join('\n\n');
}

/** The implementation brief of a story, or of one of its ideas, as Markdown. */
export function briefOf(request: Omit<Request, 'purpose'>, t: Translate, only?: string): string {
  const { game, plan, story, languages } = request;
  const translation = translate({ ...request, purpose: 'brief' });
  const after = readGame(translation.applied());
  const ideas = translation.order.flatMap((key): [string, Idea][] => {
    const idea = plan.ideas.get(key);
    return idea && (only ?? key) === key ? [[key, idea]] : [];
  });
  const about = (key: string, words: string): string => `- **${inline(plan.ideas.get(key)?.title || '…')}** — ${words}`;
  const remarks = (kind: Remark['kind']): string[] =>
    translation.remarks
      .filter((one) => one.kind === kind && (only ?? one.idea) === one.idea)
      .map(({ idea, words }) => about(idea, inline(t(words))));
  const marked = (marker: string): string[] =>
    ideas.flatMap(([key, idea]) =>
      textsOf(idea)
        .flatMap((text) => text.split('\n'))
        .filter((line) => line.includes(marker))
        .map((line) => about(key, inline(line))),
    );
  const { summary = '', language = languages[0] } = plan.stories.get(story) ?? {};
  const others = languages
    .filter((other) => other !== language)
    .map(inline)
    .join(', ');
  const toTranslate =
    others && ideas.length > 0
      ? [
          t(
            `- Every name and text below is still to be translated into: ${others}.`,
            `- Chaque nom et chaque texte reste à traduire en : ${others}.`,
          ),
        ]
      : [];
  const records = translation.records.filter((record) => only === undefined || record.ideas.has(only));
  const title = inline(storyTitle(game, plan, story, t));
  return `${[
    `# ${only ? `${inline(plan.ideas.get(only)?.title ?? '')} (${title})` : title}`,
    t(
      'Implementation brief, against the published game. Ids are proposals. A list of conditions is an AND; a character says the first of its lines that holds; a trigger fires when its conditions become true, and applies its effects before its scene. A changed record shows the changed fields whole.',
      'Fiche d’implémentation, sur le jeu publié. Les identifiants sont des propositions. Une liste de conditions se lit en ET ; un personnage dit la première de ses répliques qui est vraie ; un déclencheur part quand ses conditions deviennent vraies, et applique ses effets avant sa scène. Une fiche modifiée montre en entier les champs qui changent.',
    ),
    ...(summary.trim() && !only ? [blockQuote(summary)] : []),
    ...section(
      t('The story', 'L’histoire'),
      ideas.map(([key, idea]) => ideaPart(request, translation, key, idea, t)),
      '\n\n',
      t,
    ),
    ...section(t('Texts to write', 'Textes à écrire'), [...remarks('text'), ...marked('!!'), ...toTranslate], '\n', t),
    ...section(t('Engine work', 'À implémenter moteur'), remarks('engine'), '\n', t),
    ...section(t('Open questions', 'Questions ouvertes'), [...marked('%%'), ...remarks('question')], '\n', t),
    ...section(t('Defaults taken', 'Choix faits par défaut'), remarks('assumed'), '\n', t),
    ...section(
      t('Records to create or change', 'Fiches à créer ou modifier'),
      records.map((record) => recordPart(after, record, t)),
      '\n\n',
      t,
    ),
  ].join('\n\n')}\n`;
}
