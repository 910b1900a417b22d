import { create } from 'zustand';
import { inBoth, type Phrase, phrase } from '../../src-shared/messages/language';
import { cellAt, cellText, isTile, SIDES } from '../../src-shared/paths/cells';
import { CROWD_SIZE, CRUSH, Crowd, positionOn } from '../../src-shared/paths/crowd';
import type { Grid } from '../../src-shared/paths/grid';
import { type MovementRules, speedOn, type Walker } from '../../src-shared/paths/movement';
import { cutOffPart, findRoute, type Route } from '../../src-shared/paths/route';
import { decimal, noRouteWords, placeAt, thingAt } from '../../src-shared/paths/words';
import { OUTFITS, type Person } from './art/people';
import type { Journal } from './journal';
import { useOptions } from './options';
import type { Figure } from './scenery';

export const WALKER_NAMES: Readonly<Record<Walker, Phrase>> = {
  visitor: phrase('Visitor', 'Visiteur'),
  staff: phrase('Staff', 'Personnel'),
};

interface Room {
  readonly grid: Grid;
  readonly movement: MovementRules;
  redraw(): void;
}

interface WalkersState {
  readonly from: number | undefined;
  readonly to: number | undefined;
  readonly offPath: boolean;
  readonly routes: readonly { readonly walker: Walker; readonly route: Route }[];
  readonly noRoute: { readonly words: Phrase; readonly cutOff: readonly number[] } | undefined;
  readonly crowd: Crowd | undefined;
  readonly worst: Crowd['worst'];
}

const NOBODY = { from: undefined, to: undefined, routes: [], noRoute: undefined, crowd: undefined, worst: undefined };

/** Who is walking in the room: a visitor and one of the staff between two ends, and the crowd. */
export class Walkers {
  readonly use = create<WalkersState>(() => ({ ...NOBODY, offPath: false }));
  private seconds = 0;
  private readonly steps = new Map<Walker, number>();

  constructor(
    private readonly room: Room,
    private readonly journal: Journal,
  ) {}

  get isMoving(): boolean {
    const { routes, crowd } = this.use.getState();
    return routes.some(({ route }) => route.time > this.seconds) || (crowd !== undefined && !crowd.isOver);
  }

  private set(change: Partial<WalkersState>): void {
    this.use.setState(change);
    this.room.redraw();
  }

  clear(): void {
    this.set(NOBODY);
  }

  pickEnd(cell: number): void {
    const { from, to } = this.use.getState();
    this.walk(from === undefined || to !== undefined ? { from: cell, to: undefined } : { to: cell });
  }

  /** Finds the routes afresh, and sets both walkers off. */
  walk(change: Partial<Pick<WalkersState, 'from' | 'to' | 'offPath'>> = {}): void {
    this.set({ ...change, routes: [], noRoute: undefined });
    const { from, to, offPath } = this.use.getState();
    if (from === undefined || to === undefined) return;
    const { grid, movement } = this.room;
    const routes = (['visitor', 'staff'] as const).flatMap((walker) => {
      const route = findRoute(grid, { from, to, walker, offPath }, movement);
      return route ? [{ walker, route }] : [];
    });
    const [first] = routes;
    if (!first) {
      const journey = { from, to, walker: 'visitor', offPath } as const;
      const words = inBoth((t) => noRouteWords(grid, journey, t));
      this.set({ noRoute: { words, cutOff: cutOffPart(grid, journey) } });
      this.journal.note([{ code: 'NO_ROUTE', words }]);
      this.journal.say({ mood: 'worried', words });
      return;
    }
    this.seconds = 0;
    this.steps.clear();
    this.set({ routes });
    this.journal.note(
      routes.map(({ walker, route }) => ({
        code: 'PATH_ROUTE_COMPUTED',
        words: inBoth(
          (t) =>
            `${t(WALKER_NAMES[walker])}, ${placeAt(grid, from, t)} → ${placeAt(grid, to, t)}, ${decimal(route.time, t)} s`,
        ),
      })),
    );
    const words = inBoth((t) => {
      const time = decimal(first.route.time, t);
      return t(`Route updated! It takes me ${time} s.`, `Itinéraire mis à jour ! Il me faut ${time} s.`);
    });
    this.journal.say({ mood: 'happy', words });
  }

  /** The room has changed, so nothing found before holds. */
  reconsider(): void {
    this.walk();
    if (this.use.getState().crowd) this.sendCrowd();
  }

  sendCrowd(): void {
    const crowd = new Crowd(this.room.grid, this.room.movement, Math.random);
    this.set({ crowd: crowd.isOver ? undefined : crowd, worst: undefined });
    if (crowd.isOver) {
      const words = phrase(
        'We have nowhere to go: the entrance reaches no point.',
        'Nous n’avons nulle part où aller : l’entrée ne mène à aucun point.',
      );
      this.journal.note([{ code: 'NO_ROUTE', words }]);
      this.journal.say({ mood: 'worried', words });
    } else {
      const words = phrase(`${CROWD_SIZE} visitors set off`, `${CROWD_SIZE} visiteurs se mettent en route`);
      this.journal.note([{ code: 'VISITOR_MOVES', words }]);
    }
  }

  dismissCrowd(): void {
    this.set({ crowd: undefined, worst: undefined });
  }

  advance(seconds: number): void {
    const { routes, crowd, worst } = this.use.getState();
    this.seconds += seconds;
    for (const { walker, route } of routes) this.noteSteps(walker, route);
    if (!crowd || crowd.isOver) return;
    crowd.advance(seconds);
    if (crowd.worst === worst || !crowd.worst) return;
    this.use.setState({ worst: crowd.worst });
    const [at, { count }] = [cellText(cellAt(this.room.grid, crowd.worst.cell)), crowd.worst];
    const words = phrase(
      `What a crush! There are ${count} of us at ${at}. Could there be another way?`,
      `Quelle cohue ! Nous sommes ${count} en ${at}. N’y aurait-il pas un autre chemin ?`,
    );
    if (count >= CRUSH) this.journal.say({ mood: 'worried', words });
  }

  private noteSteps(walker: Walker, route: Route): void {
    const { grid, movement } = this.room;
    const { step } = positionOn(grid, route, this.seconds);
    for (let rank = (this.steps.get(walker) ?? 0) + 1; rank <= step; rank++) {
      const cell = route.cells[rank] ?? 0;
      const kind = grid.kinds[cell] ?? 0;
      if (isTile(kind) && (rank === 1 || kind !== grid.kinds[route.cells[rank - 1] ?? 0])) {
        const speed = speedOn(kind, walker, movement);
        const words = inBoth((t) => `${t(WALKER_NAMES[walker])}, ${thingAt(grid, cell, t)}, × ${decimal(speed, t, 3)}`);
        this.journal.note([{ code: 'PATH_SPEED_APPLIED', words }]);
      }
      if (walker === 'visitor')
        this.journal.note([{ code: 'VISITOR_MOVES', words: inBoth((t) => placeAt(grid, cell, t)) }]);
    }
    this.steps.set(walker, step);
  }

  get figures(): Figure[] {
    const { routes, crowd } = this.use.getState();
    const figure = (route: Route, seconds: number, person: Person, aside: number): Figure => {
      const position = positionOn(this.room.grid, route, seconds);
      const [right, ahead] = [SIDES[(position.facing + 1) % 4] ?? SIDES[0], SIDES[position.facing] ?? SIDES[0]];
      // Whoever arrives at a building stops at its door.
      const short = this.room.grid.points.has(route.cells.at(-1) ?? -1)
        ? Math.max(0, 0.6 - Math.max(0, route.time - seconds) * 0.6)
        : 0;
      return {
        ...position,
        x: position.x + right.x * aside - ahead.x * short,
        y: position.y + right.y * aside - ahead.y * short,
        person,
        frame: seconds < route.time ? Math.floor(seconds * 7) % 4 : 0,
      };
    };
    const { skin } = useOptions.getState();
    return [
      ...routes.map(({ walker, route }) =>
        walker === 'staff'
          ? figure(route, this.seconds, { skin: 'staff', outfit: 3 }, -0.17)
          : figure(route, this.seconds, { skin, outfit: skin === 'woman' ? 0 : 1 }, 0.17),
      ),
      ...(crowd?.guests ?? []).map(({ route, since, rank }) =>
        figure(
          route,
          (crowd?.seconds ?? 0) - since,
          { skin: rank % 2 ? 'man' : 'woman', outfit: rank % OUTFITS },
          0.08 + (rank % 3) * 0.1,
        ),
      ),
    ];
  }
}
