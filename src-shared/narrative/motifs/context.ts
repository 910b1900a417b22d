import type { Json, JsonObject } from '../../change/json';
import { addressOf, type RecordForm } from '../../data/address';
import type { CollectionName } from '../../data/collections';
import type { Game } from '../../data/game';
import type { RecordRef } from '../../data/names';
import type { Clause, Condition, Effect } from '../../data/schema/rules';
import type { Phrase, Translate } from '../../messages/language';
import type { Idea } from '../plan';
import type { Plan } from '../read-plan';
import type { ChangeSet } from './change-set';
import type { Fork } from './forks';

export interface Remark {
  readonly idea: string;
  /** `assumed` is a default that was taken; `question` is left for the author; `engine` is beyond the data. */
  readonly kind: 'assumed' | 'question' | 'engine' | 'text';
  readonly words: Phrase;
}

/** What is shared by all the ideas of one translation. */
export interface StoryContext {
  /** The game less what this story has sent to it: what the records are built on. */
  readonly game: Game;
  /** The game as it stands, in which the author's names are looked up. */
  readonly present: Game;
  readonly plan: Plan;
  readonly set: ChangeSet;
  /** Speaks the language that the story is written in, for the names that are made up here. */
  readonly say: Translate;
  /** Words as the project stores them: plain, or under the story's language. */
  text(words: string): Json;
  /** The name under which an earlier sending of this story invented a record. */
  inventedAs(record: RecordRef): string | undefined;
  /** The conditions, as canonical JSON, that keep a record locked until a reward opens it. */
  readonly locks: Set<string>;
  /** By address, how much the ideas so far give in all. */
  readonly given: Map<string, number>;
  /** The scene that each character was last given to say again and again. */
  readonly chats: Map<string, string>;
  /** The rooms that the ideas so far took place in. */
  readonly rooms: string[];
  /** For each invented room of a map, the room that the story was in just before. */
  readonly neighbours: Map<string, string>;
  /** By idea, where its option and its journal entry stand in their lists, if they have no id. */
  readonly places: Map<string, { option?: number; entry?: number }>;
  /** Rooms and customers made only so that an idea has somewhere to happen. */
  readonly scaffolding: Set<string>;
  readonly remarks: Remark[];
  quest(): string;
}

/** The translation of one idea. */
export interface IdeaContext extends StoryContext {
  readonly idea: Idea;
  readonly title: string;
  readonly outcome: Idea['outcome'];
  /** Everything that has surely happened by then. */
  readonly history: readonly Condition[];
  /** For each card that leads to it, the condition that says it has happened. */
  readonly after: readonly Condition[];
  /** Where each condition that it waits for comes from. */
  readonly sources: Map<Clause, readonly string[]>;
  readonly hasFollowers: boolean;
  /** It changes something, or something follows it. Otherwise it can be said again and again. */
  readonly matters: boolean;
  /** The choice of which it is an option. */
  readonly fork: Fork | undefined;
  /** The quest's state whenever the idea can happen, where the links tell. */
  readonly questState: 0 | 1 | undefined;
  /** The quest, where the idea belongs to the time when it is in progress. */
  readonly during: string | undefined;
}

export function remark({ remarks, set }: StoryContext, kind: Remark['kind'], en: string, fr: string): void {
  if (!remarks.some(({ idea, words }) => idea === set.idea && words.en === en))
    remarks.push({ idea: set.idea, kind, words: { en, fr } });
}

export function createNamed(
  context: StoryContext,
  collection: CollectionName,
  name: string,
  fields: JsonObject = {},
  role?: string,
): string {
  return context.set.create(collection, name, { name: context.text(name), ...fields }, role);
}

export function isInDungeon({ game }: StoryContext): boolean {
  return game.format.world === 'dungeon';
}

export function is(form: RecordForm, id: string, value: boolean | number = true): Condition {
  return { address: addressOf(form, id), op: '==', value };
}

export function some(form: RecordForm, id: string): Condition {
  return { address: addressOf(form, id), op: '>=', value: 1 };
}

export function sets(form: RecordForm, id: string, value: boolean | number = true): Effect {
  return { address: addressOf(form, id), op: 'set', value };
}

export function adds(form: RecordForm, id: string, value: number): Effect {
  return { address: addressOf(form, id), op: 'add', value };
}
