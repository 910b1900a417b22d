import { useEffect, useSyncExternalStore } from 'react';
import { create } from 'zustand';
import type { JsonObject } from '../../src-shared/change/json';
import { byName, memoize } from '../../src-shared/change/memo';
import { type Game, readGame } from '../../src-shared/data/game';
import { translate } from '../../src-shared/narrative/motifs/translate';
import { readPlan } from '../../src-shared/narrative/read-plan';
import { followRun, type Moves, seenIn } from '../../src-shared/play/follow-runs';
import { type OnScreen, onScreenOf } from '../../src-shared/play/on-screen';
import { playableRules, storyErrors } from '../../src-shared/play/playable';
import {
  cardsOf,
  lastMoment,
  type Moment,
  momentOf,
  type Playthrough,
  playThrough,
} from '../../src-shared/play/playthrough';
import { rolled } from '../../src-shared/play/roll';
import { nextEvents } from '../../src-shared/play/why-not';
import { at, type Rules } from '../../src-shared/story/rules';
import type { Seen } from '../../src-shared/story/saved-run';
import { draftDocument, planDocument } from '../project/documents';
import { navigate } from '../project/route';
import { useDraftData, useReadOnly, useSession } from '../project/session';

/** `ideas` is the draft with the ideas of one story of the plan, sent or not. */
export type Source = 'published' | 'draft' | 'ideas';

interface Playtest {
  readonly source: Source;
  /** The story whose ideas can be played. */
  readonly story: string | undefined;
  /** It was asked for on the board, and not only in its own tab. */
  readonly isDocked: boolean;
  /** Off until it is first opened: nothing is replayed, and no card is lit. */
  readonly isOn: boolean;
  /** All the actions taken. They are replayed on the data as it is now. */
  readonly actions: readonly string[];
  /** How many of them are played on screen. */
  readonly position: number;
  /** The last move was one step forward, as opposed to a jump. */
  readonly isStep: boolean;
}

export const usePlaytest = create<Playtest>(() => ({
  source: 'published',
  story: undefined,
  isDocked: false,
  isOn: false,
  actions: [],
  position: 0,
  isStep: false,
}));

/** The playtest as it stands. */
export interface Play {
  readonly source: Source;
  readonly game: Game;
  readonly rules: Rules;
  readonly actions: readonly string[];
  readonly run: Playthrough;
  /** The index of `moment` in the run. */
  readonly position: number;
  /** It keeps its identity until the data or the actions change. */
  readonly moment: Moment;
  readonly onScreen: OnScreen;
  /** The moment has just been played, so its scenes are to be heard. False after a jump or an edit. */
  readonly isStep: boolean;
}

const withIdeas = memoize((draft: JsonObject) =>
  memoize((plan: JsonObject) =>
    byName((story) => {
      const languages = useSession.getState().session?.project?.languages ?? [];
      const request = { game: readGame(draft), plan: readPlan(plan), story, languages, purpose: 'brief' } as const;
      return translate(request).applied(() => 'theirs');
    }),
  ),
);

function dataOf(source: Source, story: string | undefined, draft: JsonObject, plan: JsonObject): JsonObject {
  if (source === 'published') return useSession.getState().master.data;
  return source === 'ideas' && story !== undefined ? withIdeas(draft)(plan)(story) : draft;
}

const runOf = memoize((rules: Rules) => memoize((actions: readonly string[]) => playThrough(rules, actions)));

/** Actions stay on the records and options that they were taken on, as the data changes or the source does. */
const followerOf = memoize((taken: readonly string[]) => {
  let known: { data: JsonObject; run: Moves; seen?: Seen } | undefined;
  return memoize((data: JsonObject): readonly string[] => {
    known ??= { data, run: { actions: [...taken], ends_with: [] } };
    if (known.data === data) return known.run.actions;
    known.seen ??= seenIn(known.data, known.run);
    const { run, isWhole } = followRun(known.run, known.seen, data);
    // While an option is missing the earlier game is kept, so that an undo brings the playtest back.
    if (isWhole) known = { data, run };
    return run.actions;
  });
});

function playOf(playtest: Playtest, data: JsonObject, isStep: boolean): Play | undefined {
  if (storyErrors(data).length > 0) return undefined;
  const { source } = playtest;
  const actions = followerOf(playtest.actions)(data);
  const rules = playableRules(data);
  const run = runOf(rules)(actions);
  const position = Math.min(playtest.position, run.moments.length - 1);
  const moment = at(run.moments, position);

  return {
    source,
    game: readGame(data),
    rules,
    actions,
    run,
    position,
    moment,
    onScreen: onScreenOf(rules, moment),
    isStep,
  };
}

/** Replays a playtest whenever the data changes. Only the first replay counts as a step, so an edit repeats no sound. */
const replayerOf = memoize((playtest: Playtest) => {
  let last: { data: JsonObject; play: Play | undefined } | undefined;
  return (data: JsonObject): Play | undefined => {
    if (last?.data !== data) last = { data, play: playOf(playtest, data, playtest.isStep && !last) };
    return last.play;
  };
});

/** Undefined while the playtest is off, or the story has errors. */
export function currentPlay(): Play | undefined {
  const playtest = usePlaytest.getState();
  if (!playtest.isOn) return undefined;
  const data = dataOf(playtest.source, playtest.story, draftDocument.value, planDocument.value);
  return replayerOf(playtest)(data);
}

/** Calls back whenever `currentPlay()` changes. */
export function subscribeToPlay(listener: (play: Play | undefined) => void): () => void {
  let known = currentPlay();
  const check = (): void => {
    if (currentPlay() === known) return;
    known = currentPlay();
    listener(known);
  };
  const stops = [
    usePlaytest.subscribe(check),
    useSession.subscribe(check),
    draftDocument.use.subscribe(check),
    planDocument.use.subscribe(check),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

export function usePlay(): Play | undefined {
  return useSyncExternalStore(subscribeToPlay, currentPlay);
}

const useViews = create(() => ({ count: 0 }));

/** For a view in which the playtest is played: its tab, or its dock on the board. */
export function useShowsPlay(): void {
  useEffect(() => {
    useViews.setState(({ count }) => ({ count: count + 1 }));
    return () => useViews.setState(({ count }) => ({ count: count - 1 }));
  }, []);
}

export function useIsPlayShown(): boolean {
  return useViews(({ count }) => count > 0);
}

export function useSource(): Source {
  const source = usePlaytest((playtest) => playtest.source);
  return useReadOnly() ? 'published' : source;
}

export function useSourceData(): JsonObject {
  const [master, draft, plan] = [
    useSession((session) => session.master.data),
    useDraftData(),
    planDocument.use(({ value }) => value),
  ];
  const [source, story] = [useSource(), usePlaytest((playtest) => playtest.story)];
  return source === 'published' ? master : dataOf(source, story, draft, plan);
}

/** The cards of a moment: those that have just happened, and those that one action brings, with that action. */
export const cardsAround: (play: Play) => { happened: ReadonlySet<string>; next: ReadonlyMap<string, string> } =
  memoize(({ rules, moment }: Play) => ({
    happened: cardsOf(rules, moment.beats),
    next: moment.runaway ? new Map<string, string>() : nextEvents(rules, moment.state),
  }));

export function setOn(isOn: boolean): void {
  if (usePlaytest.getState().isOn !== isOn)
    usePlaytest.setState({ isOn, isStep: isOn && usePlaytest.getState().position === 0 });
}

export function setDocked(isDocked: boolean): void {
  usePlaytest.setState({ isDocked });
  setOn(isDocked);
}

/** Opens the playtest on a story's ideas. Nothing is written. */
export function playIdeas(story: string): void {
  if (usePlaytest.getState().story !== story) restart();
  usePlaytest.setState({ source: 'ideas', story, isOn: true });
  navigate({ tab: 'play' });
}

export function setSource(source: Source): void {
  usePlaytest.setState({ source, isStep: false });
}

/** Until a story is first published, there is only the draft to play. */
export function preferDraftToNothing(): void {
  const hasStory = (data: JsonObject): boolean =>
    readGame(data).story_scenes.size + readGame(data).story_triggers.size > 0;
  const { data } = useSession.getState().master;
  if (usePlaytest.getState().source === 'published' && !hasStory(data) && hasStory(draftDocument.value))
    setSource('draft');
}

/** A scene may roll again and again. Past this, the author rolls by hand. */
const MOST_ROLLS = 50;

/** The actions, then a roll by weight for as long as one waits. */
function withRolls(rules: Rules, actions: readonly string[]): string[] {
  const all = [...actions];
  let moment = lastMoment(playThrough(rules, actions));
  while (!moment.runaway && all.length < actions.length + MOST_ROLLS) {
    const roll = rolled(rules, moment.state, Math.random());
    if (!roll) break;
    all.push(roll.text);
    moment = momentOf(rules, moment.state, roll);
  }
  return all;
}

/** Whether chance took the action that leads to a position: a roll, or the answer of a die. */
export function isByChance({ rules, moments }: Playthrough, position: number): boolean {
  const before = position < moments.length ? moments[position - 1] : undefined;
  return before !== undefined && rolled(rules, before.state, 0) !== undefined;
}

function afterRolls(run: Playthrough, position: number): number {
  return isByChance(run, position + 1) ? afterRolls(run, position + 1) : position;
}

/** Taking the action that came next keeps the later steps. Any other replaces them. */
export function act(...taken: string[]): void {
  const play = currentPlay();
  if (!play) return;
  const { actions, position } = play;
  const isKnown = taken.every((action, rank) => actions[position + rank] === action);
  const all = isKnown ? actions : withRolls(play.rules, [...actions.slice(0, position), ...taken]);
  usePlaytest.setState({
    actions: all,
    position: afterRolls(runOf(play.rules)(all), position + taken.length),
    isStep: true,
  });
}

export function goTo(position: number): void {
  usePlaytest.setState({ position, isStep: position - 1 === currentPlay()?.position });
}

export function restart(): void {
  usePlaytest.setState({ actions: [], position: 0, isStep: true });
}

/** Opens the playtest at the end of these actions. */
export function replay(actions: readonly string[], source: Source): void {
  usePlaytest.setState({ source, isOn: true, actions, position: actions.length, isStep: false });
  navigate({ tab: 'play' });
}
