import { at, type Rules, type State, WAITING_SCENE } from '../../story/rules';
import { actionsOf, type Trace } from '../trace';
import type { Mend, Trap, Verdict } from '../verdict';
import type { Area, Places, Talk, TrapPlace } from './places';

/** The traps that a player may go into for the sake of one quest. */
export interface Leeway {
  readonly areas: ReadonlySet<Area>;
  /** The keys of the scene traps among them, or all. */
  readonly scenes: ReadonlySet<string> | 'all';
}

/** Which places are traps, which are not, and which are still in doubt. */
export class TrapAnswers {
  readonly open: Set<TrapPlace>;
  /** For some open places, what the game would have to do for there to be a way out. */
  readonly doubts = new Map<string, readonly string[]>();
  /** What is unstated, and without which the listing would not have cleared some place. */
  readonly countedOn = new Set<string>();
  private readonly found = new Map<string, Trap>();
  private readonly total: number;

  constructor(
    private readonly rules: Rules,
    readonly places: Places,
    private readonly onAnswer: () => void,
  ) {
    this.open = new Set([...places.talks, ...places.areas]);
    this.total = this.open.size;
  }

  /** No trap is found or left open. */
  get isClear(): boolean {
    return this.open.size + this.found.size === 0;
  }

  /** It changes with each answer. */
  get version(): number {
    return this.total - this.open.size + this.found.size;
  }

  isFound({ key }: TrapPlace): boolean {
    return this.found.has(key);
  }

  /** Found, or left open. */
  isSuspect(place: TrapPlace): boolean {
    return this.open.has(place) || this.isFound(place);
  }

  get suspectAreas(): Area[] {
    return this.places.areas.filter((area) => this.isSuspect(area));
  }

  hasScenes(among: 'found' | 'suspect'): boolean {
    const isFound = [...this.found.values()].some(({ place }) => 'scene' in place);
    return isFound || (among === 'suspect' && [...this.open].some(({ kind }) => kind === 'scene'));
  }

  /** Whether a player who keeps out of traps may be in a room. */
  allows({ areas }: Leeway, room: number): boolean {
    const area = this.places.areaOf(room);
    return !area || areas.has(area) || !this.isSuspect(area);
  }

  /** Whether such a player has come through: they are at rest, or in a scene that their quest has to enter. */
  isThrough(leeway: Leeway, room: number, talk: Talk | undefined): boolean {
    return this.allows(leeway, room) && (!talk || leeway.scenes === 'all' || leeway.scenes.has(talk.key));
  }

  clear(place: TrapPlace): void {
    if (this.open.delete(place)) this.onAnswer();
  }

  /** `state` is the last of the play, and the first that the place holds. */
  holds(place: TrapPlace, trace: Trace, state: State): void {
    const scene = this.rules.scenes[at(state, WAITING_SCENE) - 1]?.id;
    const trap = this.trapOf(place);
    this.add({ ...trap, place: scene === undefined ? trap.place : { scene }, witness: actionsOf(trace) });
  }

  /** Gives each trap that lacks them its mends. */
  explain(mendsOf: (trap: Trap, area: Area | undefined) => Mend[]): void {
    for (const [key, trap] of this.found) {
      if (!trap.mends)
        this.found.set(key, {
          ...trap,
          mends: mendsOf(
            trap,
            this.places.areas.find((area) => area.key === key),
          ),
        });
    }
  }

  learn({ traps, undecided_traps }: Verdict): void {
    for (const trap of traps) this.add(trap);
    for (const { key, doubts } of undecided_traps) if (doubts) this.doubts.set(key, doubts);
    const doubted = new Set(undecided_traps.map(({ key }) => key));
    for (const place of this.open) if (!doubted.has(place.key)) this.clear(place);
  }

  get verdict(): Pick<Verdict, 'traps' | 'undecided_traps'> {
    return {
      traps: [...this.found.values()],
      undecided_traps: [...this.open].map((place) => ({ ...this.trapOf(place), doubts: this.doubts.get(place.key) })),
    };
  }

  private add(trap: Trap): void {
    const known = this.found.get(trap.key);
    if (known?.witness && trap.witness && known.witness.length <= trap.witness.length) return;
    this.found.set(trap.key, trap);
    for (const place of this.open) if (place.key === trap.key) this.clear(place);
  }

  private trapOf(place: TrapPlace): Trap {
    const { key } = place;
    if (place.kind === 'scene') return { key, place: { scene: at([...place.nodes], 0).scene.id }, witness: null };
    return { key, place: { rooms: place.rooms.map((room) => at(this.rules.rooms, room).id) }, witness: null };
  }
}
