import { BASE_SCHEMA } from '../../data/format';
import type { Game } from '../../data/game';
import { nameOf } from '../../data/names';
import { quoted } from '../../data/sentences';
import { type Phrase, phrase, type Translate } from '../../messages/language';
import { compile } from '../../story/compile';
import { eventTitle } from '../../story/event-title';
import { findOutcome } from '../../story/outcomes';
import { plainWords } from '../../story/worded';
import { isPlaceNeed } from '../graph/needs';
import type { Card } from '../graph/story';
import { hasOr, isAlternative, MOTIFS } from '../motifs/motifs';
import { type Idea, LISTS, type Status } from '../plan';
import type { Plan } from '../read-plan';
import { entryLabel, meaningOf } from '../writing/entries';
import {
  changeSentence,
  gateName,
  isReward,
  KIND_NAMES,
  needSentence,
  roomOdds,
  scriptOf,
  stageName,
  whereOf,
} from './event-words';

export const ROW_NAMES = {
  when: phrase('When', 'Quand'),
  where: phrase('Where', 'Où'),
  who: phrase('Who', 'Qui'),
  changes: phrase('Changes', 'Change'),
  rewards: phrase('Reward', 'Gain'),
  opens: phrase('Opens', 'Ouvre'),
  closes: phrase('Closes', 'Ferme'),
} as const;

export const STATUS_NAMES: Readonly<Record<Status, Phrase>> = {
  idea: phrase('Idea', 'Idée'),
  refine: phrase('To refine', 'À préciser'),
  ready: phrase('Ready to build', 'Prête à réaliser'),
  in_game: phrase('In the game', 'Dans le jeu'),
};

/** A labelled row, or one that takes the whole width: what is said, what happens, a note, a flag. */
export interface Row {
  readonly kind: keyof typeof ROW_NAMES | 'quote' | 'prose' | 'note' | 'flag';
  readonly text: string;
}

/** What a card says without a click. */
export interface Face {
  readonly tag: string;
  readonly corner: string;
  readonly title: string;
  readonly rows: readonly Row[];
}

function rows(kind: Row['kind'], texts: readonly (string | false | undefined)[], separator = ' · '): Row[] {
  const text = [...new Set(texts.filter(Boolean))].join(separator);
  return text === '' ? [] : [{ kind, text }];
}

export function noteRows(note: string | undefined): Row[] {
  return rows('note', [note]);
}

export function eventFace(game: Game, card: Card, t: Translate): Face {
  const { event } = card;
  const character = (id: string): string => nameOf(game.data, 'characters', id, t.language);
  const shown = card.needs.filter((need) => !card.foldedBy.has(need) && !isPlaceNeed(need, event));
  const written = event.changes.filter(({ implicit }) => !implicit);
  const picked = event.kind === 'outcome' ? plainWords(findOutcome(compile(game), event)?.option, t.language) : '';
  const said = picked || scriptOf(game, event.scene, t).find(({ isChoice }) => !isChoice)?.text;
  const title = eventTitle(game, event, t);
  const called = event.calls;
  return {
    tag: t(KIND_NAMES[event.kind]),
    corner: card.stage === null ? '' : stageName(card.stage, t),
    title,
    rows: [
      ...rows(
        'when',
        shown.map((need) => needSentence(game, need, t)),
      ),
      ...rows('where', [event.kind === 'enter' ? roomOdds(game, event.record, t) : whereOf(game, event, t)]),
      ...rows('who', event.characters.map(character), ', '),
      ...rows('quote', [said && quoted(said, t) !== title && quoted(said, t)]),
      ...rows('prose', [
        called && t(`${character(called)} says the line that fits.`, `${character(called)} parle selon la situation.`),
      ]),
      ...rows(
        'changes',
        written.filter((change) => !isReward(change)).map((change) => changeSentence(game, change, t)),
      ),
      ...rows(
        'rewards',
        written.filter(isReward).map((change) => changeSentence(game, change, t)),
      ),
      ...rows(
        'opens',
        card.opens.map((gate) => gateName(game, gate, t)),
      ),
      ...rows(
        'closes',
        card.closes.map((gate) => gateName(game, gate, t)),
      ),
    ],
  };
}

export function ideaFace(game: Game, plan: Plan, idea: Idea, t: Translate): Face {
  const lists = LISTS.flatMap((list) => {
    const labels = (idea[list] ?? []).map((entry, i) => {
      const { is } = meaningOf(game, list, entry);
      const standing =
        is === 'to_create' ? t(' (to create)', ' (à créer)') : is === 'vanished' ? t(' (vanished)', ' (disparu)') : '';
      const joint = i === 0 ? '' : list === 'when' && isAlternative(idea, i) ? t(' OR ', ' OU ') : ' · ';
      return joint + entryLabel(game, plan, list, entry, t) + standing;
    });
    return rows(list, [labels.join('')]);
  });
  const isBuilt = idea.status === 'in_game';
  return {
    tag: idea.motif ? t(MOTIFS[idea.motif.kind].name) : t('Idea', 'Idée'),
    corner: (idea.status ?? 'idea') === 'idea' ? '' : t(STATUS_NAMES[idea.status ?? 'idea']),
    title: idea.title,
    rows: [
      ...rows('prose', [idea.text]),
      ...lists,
      ...rows('quote', [idea.script?.trim().split('\n')[0]]),
      ...noteRows(idea.notes),
      ...rows('flag', [
        hasOr(idea) && !isBuilt && game.format.version === BASE_SCHEMA && t('OR: to translate', 'OU : à traduire'),
        idea.needs_engine && t('Needs engine work', 'À implémenter moteur'),
      ]),
    ],
  };
}
