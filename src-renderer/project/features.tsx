import type { LucideIcon } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import type { Json, JsonObject } from '../../src-shared/change/json';
import type { Path } from '../../src-shared/change/path';
import type { Field } from '../../src-shared/data/fields';
import type { Game } from '../../src-shared/data/game';
import type { Phrase } from '../../src-shared/messages/language';
import { Boundary } from '../ui/Boundary';
import type { SyncedDocument } from './synced-document';

export interface Tab {
  /** The first step of its routes. */
  readonly id: string;
  readonly title: Phrase;
  readonly icon: LucideIcon;
  /** Its place in the top bar; the lowest opens first. */
  readonly order: number;
  /** For a screen with no button of its own: the tab that stays lit. */
  readonly within?: string;
  /** A hook: which data is on screen, for the top bar to say. */
  useSource(): 'draft' | 'published';
  /** What Undo and Redo act on. */
  readonly document?: SyncedDocument;
  readonly View: ComponentType;
}

/** A part of the draft in a form. Write to it with `setDraftValue`. */
export interface EditorProps {
  readonly path: Path;
  readonly field: Field;
  readonly value: Json | undefined;
  readonly label: string;
}

type NoProps = Record<never, never>;

/** The places where one feature shows something inside another's screen. */
export interface OutletProps {
  /** Always mounted while a project is open: for actions, dialogs and drop targets. */
  background: NoProps;
  topBar: NoProps;
  /** Among the notices under the top bar. */
  banners: NoProps;
  /** On a card of the board, by its id, such as `trigger:ID`. */
  cardBadge: { cardId: string };
  cardDetails: { cardId: string };
  questBadge: { questId: string };
  /** In a story's sheet: why its quest is not proved, if it is not. */
  questReasons: { questId: string };
  /** The verdict that a quest would have in data that is only proposed. */
  questOutlook: { data: JsonObject; questId: string };
  /** What an edit changes in how the quests end. */
  storyChanges: { before: Game; after: Game };
  /** A way to play the ideas of a story of the plan, by its key. */
  playIdeas: { story: string };
  /** Beside or over the board of a quest or a character, as `COLLECTION:ID`. */
  boardPanel: { story: string; onHappen(cards: readonly string[]): void };
  recordPanel: { collection: string; id: string };
  recordThumbnail: { collection: string; id: string };
  /** In a list of differences, for a room whose layout is among them. */
  layoutChanges: { before: JsonObject; after: JsonObject; roomId: string };
  publishReview: { master: Game; draft: Game };
}

/** What a feature adds to the page: the `feature` export of its `feature.tsx`. */
export interface Feature {
  readonly tabs?: readonly Tab[];
  /** By the role of a field. `audio-step` is a scene's audio step. */
  readonly editors?: Readonly<Record<string, ComponentType<EditorProps>>>;
  /** The data manager's whole page for a top-level key. */
  readonly sections?: Readonly<Record<string, ComponentType>>;
  readonly outlets?: { readonly [Name in keyof OutletProps]?: ComponentType<OutletProps[Name]> };
}

let features: readonly Feature[] = [];

export function registerFeatures(all: readonly Feature[]): void {
  features = all;
}

export function allTabs(): Tab[] {
  return features.flatMap(({ tabs = [] }) => tabs).sort((a, b) => a.order - b.order);
}

export function editorFor(role: string | undefined): ComponentType<EditorProps> | undefined {
  return features.flatMap(({ editors = {} }) => Object.entries(editors)).find(([name]) => name === role)?.[1];
}

export function sectionFor(key: string): ComponentType | undefined {
  return features.flatMap(({ sections = {} }) => Object.entries(sections)).find(([name]) => name === key)?.[1];
}

/** `<Outlet name="cardBadge" props={{ cardId }} />` shows what every feature has for that place. */
export function Outlet<Name extends keyof OutletProps>({
  name,
  props,
}: {
  name: Name;
  props: OutletProps[Name];
}): ReactNode {
  return [...features.entries()].map(([rank, { outlets }]) => {
    const Filler: ComponentType<OutletProps[Name]> | undefined = outlets?.[name];
    return (
      Filler && (
        <Boundary key={rank} compact>
          <Filler {...props} />
        </Boundary>
      )
    );
  });
}
