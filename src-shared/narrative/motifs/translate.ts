import { type JsonObject, objectOf } from '../../change/json';
import type { Game } from '../../data/game';
import { nameOf } from '../../data/names';
import type { Condition } from '../../data/schema/rules';
import { type Phrase, phrase, translators } from '../../project/language';
import { MultiMap, reach } from '../../story/multimap';
import { inStoryOrder } from '../board/board';
import type { Idea } from '../plan';
import { ideasOf, linksOf, type Plan } from '../read-plan';
import { withoutMarkers } from '../writing/markers';
import { pinnedEvent } from '../writing/pins';
import { build } from './bricks';
import { ChangeSet, type RecordChange } from './change-set';
import { createNamed, is, type Remark, remark, type Site } from './job';
import { takesAnyParent } from './motifs';
import { afterUnbuilt, obstacleTo, outcomesOf, sentWitness } from './readiness';
import { doneFact, hasHappened, type Witness, witnessed } from './ways';

export interface Request {
  /** What the records are added to: the draft when they are sent, the master for a brief. */
  readonly game: Game;
  readonly plan: Plan;
  readonly story: string;
  /** The project's. With more than one, texts are stored by language. */
  readonly languages: readonly string[];
  /** A brief covers every idea as best it can. Only whole motifs are sent to the draft. */
  readonly purpose: 'brief' | 'send';
}

export interface Translation {
  readonly records: readonly RecordChange[];
  applied(): JsonObject;
  readonly quest: string | undefined;
  /** Every idea, each after those that lead to it. */
  readonly order: readonly string[];
  readonly built: ReadonlyMap<string, Witness>;
  readonly leftOut: ReadonlyMap<string, Phrase>;
  readonly remarks: readonly Remark[];
}

function titleOf(idea: Idea | undefined): string {
  return withoutMarkers(idea?.title ?? '').replace(/\s+/g, ' ') || '…';
}

function siteOf({ game, plan, story, languages }: Request): Site & { knownQuest(): string | undefined } {
  const { about, title, sent_as, language = languages[0] ?? 'en' } = plan.stories.get(story) ?? {};
  let quest = [about?.collection === 'quests' ? about.id : undefined, sent_as].find(
    (id) => id !== undefined && game.quests.has(id),
  );
  const site = {
    game,
    plan,
    set: new ChangeSet(game.data),
    say: translators[language === 'fr' ? 'fr' : 'en'],
    text: (words: string) => (languages.length > 1 ? objectOf([[language, words]]) : words),
    made: new Map<string, string>(),
    scaffolding: new Set<string>(),
    remarks: [],
    knownQuest: () => quest,
    quest: (): string => {
      const name = about ? nameOf(game.data, about.collection, about.id, language) : withoutMarkers(title ?? '');
      quest ??= createNamed(site, 'quests', name || site.say('New quest', 'Nouvelle quête'));
      return quest;
    },
  };
  return site;
}

/** Turns the ideas of a story into records. Nothing is written: the result is a change to be shown. */
export function translate(request: Request): Translation {
  const { game, plan, story, purpose } = request;
  const site = siteOf(request);
  const links = linksOf(plan, story).map(([, link]) => link);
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
  const isIntrigue = plan.stories.get(story)?.about === undefined;
  const outcomes = outcomesOf(ideas, isIntrigue && site.knownQuest() === undefined, (key) => followers.has(key));

  const starters = ideas.filter(([key]) => outcomes.get(key) === 'starts').map(([key]) => key);
  const started = reach(starters, (key) => followers.get(key));
  const stateAt = (key: string): 0 | 1 | undefined => {
    if (outcomes.get(key) === 'starts') return starters.length === 1 ? 0 : undefined;
    return started.has(key) ? 1 : undefined;
  };

  const built = new Map<string, Witness>();
  const leftOut = new Map<string, Phrase>();
  const seen = new Map<string, { history: readonly Condition[]; isOver: boolean }>();
  const heldBack = new Set<string>();
  const happened = new Map<string, Condition>();
  const hasTakenPlace = (key: string): Condition => {
    const idea = plan.ideas.get(key);
    const event = pinnedEvent(game, plan.events.get(idea?.realised_by?.[0] ?? key));
    const witness = built.get(key) ?? sentWitness(game, idea);
    const title = idea ? titleOf(idea) : (plan.events.get(key)?.ref.was ?? key);
    const make = (): Condition => {
      if (witness) return witnessed(site, witness, title);
      if (event) return hasHappened(site, event);
      remark(
        site,
        'question',
        `It comes after “${title}”, which is not built: it waits for a fact that nothing writes yet.`,
        `Elle suit « ${title} », qui n’est pas réalisée : elle attend un fait que rien n’écrit encore.`,
      );
      return is('fact.*', doneFact(site, title));
    };
    const condition = happened.get(key) ?? make();
    happened.set(key, condition);
    return condition;
  };

  for (const [key, idea] of ideas) {
    site.set.idea = key;
    const earlier = parents.get(key).filter((parent) => seen.has(parent) || !plan.ideas.has(parent));
    const outcome = outcomes.get(key);
    const isOver = outcome === 'succeeds' || outcome === 'fails' || earlier.some((parent) => seen.get(parent)?.isOver);
    seen.set(key, { history: [], isOver });
    const obstacle = obstacleTo(game, plan, key, idea, parents.get(key).length);
    const unbuilt = earlier.find(
      (parent) => heldBack.has(parent) || (plan.events.has(parent) && !pinnedEvent(game, plan.events.get(parent))),
    );
    if (idea.status === 'in_game' || idea.realised_by?.length)
      leftOut.set(key, phrase('It is in the game.', 'Elle est dans le jeu.'));
    else if (sentWitness(game, idea)) leftOut.set(key, phrase('It has been sent already.', 'Elle a déjà été envoyée.'));
    else if (purpose === 'send' && (obstacle ?? unbuilt)) {
      leftOut.set(key, obstacle ?? afterUnbuilt(plan, unbuilt ?? ''));
      heldBack.add(key);
    }
    if (leftOut.has(key)) continue;

    if (obstacle && idea.motif && !idea.needs_engine)
      site.remarks.push({ idea: key, kind: 'question', words: obstacle });
    if (idea.needs_engine)
      remark(
        site,
        'engine',
        'Marked as needing engine work: its records only hold its place in the story.',
        'Marquée à implémenter moteur : ses fiches ne font que tenir sa place dans l’histoire.',
      );
    if (earlier.length < parents.get(key).length)
      remark(
        site,
        'assumed',
        'A link that loops back to it is not a condition.',
        'Un lien qui revient vers elle n’est pas une condition.',
      );
    if ((idea.where?.length ?? 0) > 1)
      remark(site, 'assumed', 'Only one of its places is used.', 'Un seul de ses lieux est utilisé.');
    if (outcome && !idea.outcome) {
      if (outcome === 'starts')
        remark(site, 'assumed', 'As the first idea, it starts the quest.', 'Première idée, elle lance la quête.');
      else
        remark(
          site,
          'assumed',
          'As the last idea, it makes the quest succeed.',
          'Dernière idée, elle fait réussir la quête.',
        );
    }
    if (followers.get(key).some((next) => plan.events.has(next))) {
      remark(
        site,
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
    const during = isOver || !isIntrigue ? undefined : site.quest();
    built.set(
      key,
      build({
        ...site,
        idea,
        title: titleOf(idea),
        outcome,
        history,
        after,
        hasFollowers: followers.has(key),
        questState: stateAt(key),
        during,
      }),
    );
  }

  for (const {
    collection,
    id,
    before,
    after,
    ideas: [idea = ''],
  } of site.set.records) {
    const name = nameOf({ [collection]: { [id]: after } }, collection, id, site.say.language);
    site.set.idea = idea;
    if (collection === 'rooms' && site.scaffolding.has(`rooms:${id}`)) {
      remark(
        site,
        'assumed',
        `“${name}” is an empty variant of the first level. A room variant motif says where it goes.`,
        `« ${name} » est une variante vide du premier niveau. Un motif « variante de salle » dit où elle va.`,
      );
    }
    if (!before && ['enemies', 'weapons', 'recipes'].includes(collection)) {
      remark(
        site,
        'assumed',
        `“${name}” has no figures yet: balance it in the data manager.`,
        `« ${name} » n’a pas encore de chiffres : équilibrez-le dans le gestionnaire.`,
      );
    }
  }
  return {
    records: site.set.records,
    applied: () => site.set.applied(),
    quest: site.knownQuest(),
    order,
    built,
    leftOut,
    remarks: site.remarks,
  };
}
