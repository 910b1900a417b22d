import { objectOf } from '../../change/json';
import { MultiMap, reach } from '../../change/multimap';
import type { Game } from '../../data/game';
import { nameOf, type RecordRef } from '../../data/names';
import type { Condition } from '../../data/schema/rules';
import { type Phrase, phrase, translators } from '../../messages/language';
import type { Idea, Link, Outcome, Sending } from '../plan';
import { ideasOf, linksOf } from '../read-plan';
import { inStoryOrder } from '../story-order';
import { meaningOf } from '../writing/entries';
import { MARKERS, titleOf, withoutMarkers } from '../writing/markers';
import { pinnedEvent } from '../writing/pins';
import { build } from './build-idea';
import { ChangeSet } from './change-set';
import { createNamed, is, remark, type StoryContext } from './context';
import { addDoors } from './doors';
import { forksOf } from './forks';
import { takesAnyParent } from './motifs';
import { outcomesOf } from './outcomes';
import { afterUnbuilt, obstacleTo, sentDoneRecord } from './readiness';
import { has, inRole, rolesOf } from './records';
import type { Request, Translation } from './request';
import { QUEST_ROLE } from './roles';
import { inventionOf, inventionRole } from './things';
import { type DoneRecord, doneCondition, doneFact, hasHappened } from './ways';

interface BuiltStory extends Pick<Translation, 'quest' | 'order' | 'leftOut' | 'remarks'> {
  readonly set: ChangeSet;
  readonly built: ReadonlyMap<string, DoneRecord>;
  readonly outcomes: ReadonlyMap<string, Outcome>;
  readonly places: StoryContext['places'];
  /** Those of `leftOut` that are not ready. */
  readonly heldBack: ReadonlyMap<string, Phrase>;
}

function changesSomething({ changes = [], rewards = [], journal = '' }: Partial<Idea> = {}): boolean {
  return changes.length + rewards.length > 0 || journal.trim() !== '';
}

function contextOf(request: Request, game: Game, last: Sending): StoryContext & { knownQuest(): string | undefined } {
  const { plan, story, languages } = request;
  const { about, title, sent_as, language = languages[0] ?? 'en' } = plan.stories.get(story) ?? {};
  let quest = [about?.collection === 'quests' ? about.id : undefined, sent_as].find(
    (id) => id !== undefined && game.quests.has(id),
  );
  const roles = rolesOf(last);
  const context = {
    game,
    present: request.game,
    plan,
    set: new ChangeSet(game.data, roles, last.records),
    say: translators[language === 'fr' ? 'fr' : 'en'],
    text: (words: string) => (languages.length > 1 ? objectOf([[language, words]]) : words),
    inventedAs: ({ collection, id }: RecordRef): string | undefined => {
      const name = nameOf(last.records, collection, id, language);
      return roles.get(inventionRole(collection, name))?.id === id ? name : undefined;
    },
    locks: new Set<string>(),
    given: new Map<string, number>(),
    chats: new Map<string, string>(),
    rooms: [],
    neighbours: new Map<string, string>(),
    places: new Map(),
    scaffolding: new Set<string>(),
    remarks: [],
    knownQuest: () => quest,
    quest: (): string => {
      const name = about ? nameOf(game.data, about.collection, about.id, language) : withoutMarkers(title ?? '');
      quest ??= createNamed(context, 'quests', name || context.say('New quest', 'Nouvelle quête'), {}, QUEST_ROLE);
      return quest;
    },
  };
  return context;
}

/** A link may start from the published card of one of the story's own ideas. It then follows that idea. */
function linksBetweenIdeas({ game, plan, story }: Request, last: Sending): (Link & { readonly key: string })[] {
  const roles = [...rolesOf(last)];
  const ideaOf = (card: string): string | undefined => {
    const event = pinnedEvent(game, plan.events.get(card));
    const [role] = roles.find(([, { collection, id }]) =>
      collection === 'story_scenes' ? id === event?.scene : collection === event?.collection && id === event.record,
    ) ?? [''];
    return ideasOf(plan, story).find(([key]) => role.startsWith(`${key} story_`))?.[0];
  };
  return linksOf(plan, story).map(([key, link]) => ({ ...link, key, from: ideaOf(link.from) ?? link.from }));
}

/** Turns the ideas of a story into records, on `bare`: the game less what `last` brought. */
export function buildStory(request: Request, bare: Game, last: Sending): BuiltStory {
  const { game, plan, story, purpose } = request;
  const context = contextOf(request, bare, last);
  const links = linksBetweenIdeas(request, last);
  const order = inStoryOrder(
    ideasOf(plan, story).map(([key]) => key),
    links,
  );
  const ideas = order.flatMap((key): [string, Idea][] => {
    const idea = plan.ideas.get(key);
    return idea ? [[key, idea]] : [];
  });
  const [parents, followers] = [new MultiMap<string>(), new MultiMap<string>()];
  for (const { from, to } of links) {
    parents.add(to, from);
    followers.add(from, to);
  }
  const sourcesOfLink = (from: string | undefined, to: string): string[] => [
    `card ${from}`,
    ...links.filter((link) => link.from === from && link.to === to).map(({ key }) => `link ${key}`),
  ];
  const isIntrigue = plan.stories.get(story)?.about === undefined;
  const outcomes = outcomesOf(plan, story);

  const starters = ideas.filter(([key]) => outcomes.get(key) === 'starts').map(([key]) => key);
  const started = reach(starters, (key) => followers.get(key));
  const stateAt = (key: string): 0 | 1 | undefined => {
    if (outcomes.get(key) === 'starts') return starters.length === 1 ? 0 : undefined;
    return started.has(key) ? 1 : undefined;
  };

  const built = new Map<string, DoneRecord>();
  const leftOut = new Map<string, Phrase>();
  for (const [key, idea] of ideas) {
    // An idea that was sent, then tied to its own cards, is still revised.
    if ((idea.status === 'in_game' || idea.realised_by?.length) && !Object.hasOwn(last.ideas, key))
      leftOut.set(key, phrase('It is in the game.', 'Elle est dans le jeu.'));
    else if (sentDoneRecord(bare, idea))
      leftOut.set(key, phrase('It has been sent already.', 'Elle a déjà été envoyée.'));
  }
  const matters = (key: string): boolean =>
    followers.has(key) || outcomes.has(key) || changesSomething(plan.ideas.get(key));
  const ends = (key: string): boolean => outcomes.get(key) === 'succeeds' || outcomes.get(key) === 'fails';
  const isBuilt = ([key, idea]: [string, Idea]): boolean =>
    !leftOut.has(key) && (purpose === 'brief' || !obstacleTo(game, plan, key, idea, parents.get(key).length));
  const forks = forksOf(
    { ideas: new Map(ideas.filter(isBuilt)), parents, followers, matters, ends },
    (field, entry) => {
      const [invention, meaning] = [inventionOf(context, field, entry), meaningOf(game, field, entry)];
      return invention
        ? inventionRole(invention.collection, invention.name)
        : 'id' in meaning
          ? inRole(meaning.collection, meaning.id)
          : '';
    },
  );
  const seen = new Map<string, { history: readonly Condition[]; isOver: boolean }>();
  const heldBack = new Map<string, Phrase>();
  const happened = new Map<string, Condition>();
  const hasTakenPlace = (key: string): Condition => {
    const idea = plan.ideas.get(key);
    const event = pinnedEvent(game, plan.events.get(idea?.realised_by?.[0] ?? key));
    const done = built.get(key) ?? sentDoneRecord(bare, idea);
    const title = idea ? titleOf(idea) : (plan.events.get(key)?.ref.was ?? key);
    const make = (): Condition => {
      if (done) return doneCondition(context, done, title);
      if (event) return hasHappened(context, event);
      remark(
        context,
        'question',
        `It comes after “${title}”, which is not built: it waits for a fact that nothing writes yet.`,
        `Elle suit « ${title} », qui n’est pas réalisée : elle attend un fait que rien n’écrit encore.`,
      );
      return is('fact.*', doneFact(context, title, `${key} done`));
    };
    const condition = happened.get(key) ?? make();
    happened.set(key, condition);
    return condition;
  };

  for (const [key, idea] of ideas) {
    context.set.idea = key;
    const earlier = parents.get(key).filter((parent) => seen.has(parent) || !plan.ideas.has(parent));
    const outcome = outcomes.get(key);
    const isOver = ends(key) || earlier.some((parent) => seen.get(parent)?.isOver);
    seen.set(key, { history: [], isOver });
    const obstacle = obstacleTo(game, plan, key, idea, parents.get(key).length);
    const unbuilt = earlier.find(
      (parent) => heldBack.has(parent) || (plan.events.has(parent) && !pinnedEvent(game, plan.events.get(parent))),
    );
    if (leftOut.has(key)) continue;
    if (purpose === 'send' && (obstacle ?? unbuilt)) {
      heldBack.set(key, obstacle ?? afterUnbuilt(plan, unbuilt ?? ''));
      continue;
    }

    const marked = [idea.script, idea.journal].flatMap((text) => text?.split('\n') ?? []);
    for (const line of purpose === 'send' ? marked.filter((one) => MARKERS.some((mark) => one.includes(mark))) : [])
      remark(
        context,
        'text',
        `Players would read its mark: “${line.trim()}”`,
        `Les joueurs liraient sa marque : « ${line.trim()} »`,
      );
    if (obstacle && idea.motif && !idea.needs_engine)
      context.remarks.push({ idea: key, kind: 'question', words: obstacle });
    if (idea.needs_engine)
      remark(
        context,
        'engine',
        'Marked as needing engine work: its records only hold its place in the story.',
        'Marquée à implémenter moteur : ses fiches ne font que tenir sa place dans l’histoire.',
      );
    if (earlier.length < parents.get(key).length)
      remark(
        context,
        'assumed',
        'A link that loops back to it is not a condition.',
        'Un lien qui revient vers elle n’est pas une condition.',
      );
    if ((idea.where?.length ?? 0) > 1)
      remark(context, 'assumed', 'Only one of its places is used.', 'Un seul de ses lieux est utilisé.');
    if (outcome && !idea.outcome) {
      if (outcome === 'starts')
        remark(context, 'assumed', 'As the first idea, it starts the quest.', 'Première idée, elle lance la quête.');
      else
        remark(
          context,
          'assumed',
          'It makes the quest succeed, until you move the ending.',
          'Elle fait réussir la quête, tant que vous ne déplacez pas la fin.',
        );
    }
    if (!Object.hasOwn(last.ideas, key) && earlier.some((parent) => outcomes.get(parent) === 'succeeds'))
      remark(
        context,
        'assumed',
        'It comes after the ending, so the quest succeeds without it.',
        'Elle vient après la fin : la quête réussit sans elle.',
      );
    if (followers.get(key).some((next) => plan.events.has(next))) {
      remark(
        context,
        'question',
        'It is linked to an event of the game, whose conditions are left as they are.',
        'Elle mène à un événement du jeu, dont les conditions restent telles quelles.',
      );
    }
    const after = earlier.map(hasTakenPlace);
    const pasts = earlier.map((parent, i) => [...(seen.get(parent)?.history ?? []), ...after.slice(i, i + 1)]);
    const all = [...new Set(pasts.flat())];
    const history = takesAnyParent(idea) ? all.filter((known) => pasts.every((past) => past.includes(known))) : all;
    seen.set(key, { history, isOver });
    const during = isOver || !isIntrigue ? undefined : context.quest();
    built.set(
      key,
      build({
        ...context,
        idea,
        title: titleOf(idea),
        outcome,
        history,
        after,
        sources: new Map(after.map((condition, i) => [condition, sourcesOfLink(earlier[i], key)])),
        hasFollowers: followers.has(key),
        matters: matters(key),
        fork: forks.get(key),
        questState: stateAt(key),
        during,
      }),
    );
  }

  addDoors(context);
  for (const {
    collection,
    id,
    before,
    after,
    ideas: [idea = ''],
  } of context.set.records) {
    const name = nameOf({ [collection]: { [id]: after } }, collection, id, context.say.language);
    context.set.idea = idea;
    if (collection === 'rooms' && context.scaffolding.has(`rooms:${id}`)) {
      remark(
        context,
        'assumed',
        `“${name}” is an empty variant of the first level. A room variant motif says where it goes.`,
        `« ${name} » est une variante vide du premier niveau. Un motif « variante de salle » dit où elle va.`,
      );
    }
    if (!before && !has(last.records, { collection, id }) && ['enemies', 'weapons', 'recipes'].includes(collection)) {
      remark(
        context,
        'assumed',
        `“${name}” has no figures yet: balance it in the data manager.`,
        `« ${name} » n’a pas encore de chiffres : équilibrez-le dans le gestionnaire.`,
      );
    }
  }
  const { set, remarks, places } = context;
  return {
    set,
    places,
    remarks,
    quest: context.knownQuest(),
    order,
    built,
    outcomes,
    heldBack,
    leftOut: new Map([...leftOut, ...heldBack]),
  };
}
