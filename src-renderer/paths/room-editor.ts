import { create } from 'zustand';
import type { JsonObject } from '../../src-shared/change/json';
import { getAt, type Path, setAt } from '../../src-shared/change/path';
import { readGame } from '../../src-shared/data/game';
import type { Cell, Material } from '../../src-shared/data/schema/layout';
import { inBoth, phrase } from '../../src-shared/messages/language';
import { BARE, ENTRANCE, indexAt, kindOf, POINT, WALL } from '../../src-shared/paths/cells';
import { withChanges } from '../../src-shared/paths/edits';
import { type PathEvent, strokeEvents } from '../../src-shared/paths/events';
import type { Grid } from '../../src-shared/paths/grid';
import { type Figures, figuresOf, type MovementRules, movementOf } from '../../src-shared/paths/movement';
import { type Brush, rehearse, Stroke } from '../../src-shared/paths/stroke';
import { eraserWords, refusalWords } from '../../src-shared/paths/words';
import { draftDocument } from '../project/documents';
import { currentT } from '../project/preferences';
import { Camera } from './camera';
import { Journal } from './journal';
import { blip } from './sounds';
import { Walkers } from './walkers';

export type Tool = 'select' | 'route' | Material | 'eraser' | 'wall' | 'point' | 'entrance';

export interface RoomEditorState {
  readonly tool: Tool;
  readonly size: number;
  readonly pointKind: string;
  readonly night: boolean;
  readonly selected: number | undefined;
  /** The selected point has just been placed, and its name is to take the focus. */
  readonly isNaming: boolean;
  readonly panel: 'routes' | 'connectivity' | 'log';
  readonly figures: Figures;
}

export function layoutPath(roomId: string): Path {
  return ['rooms', roomId, 'layout'];
}

export function builds(tool: Tool): boolean {
  return tool !== 'select' && tool !== 'route';
}

const KINDS: Partial<Record<Tool, number>> = { eraser: BARE, wall: WALL, point: POINT, entrance: ENTRANCE };

/** One room being edited: its grid, which follows the draft, and what the tools do to it. */
export class RoomEditor {
  readonly use;
  /** Apart from the rest, since it changes at each move of the pointer. */
  readonly useCursor = create<{ cursor: Cell | undefined }>(() => ({ cursor: undefined }));
  readonly camera = new Camera();
  readonly journal = new Journal();
  readonly walkers: Walkers;
  movement: MovementRules;
  stroke: Stroke | undefined;
  private rehearsal: Stroke | undefined;
  /** Set by the renderer. */
  redraw: () => void = () => undefined;
  /** Gives the keys to the room. Set by the editor. */
  focus: () => void = () => undefined;

  constructor(
    readonly roomId: string,
    public grid: Grid,
  ) {
    this.movement = movementOf(readGame(draftDocument.value), roomId);
    this.walkers = new Walkers(this, this.journal);
    this.use = create<RoomEditorState>(() => ({
      tool: 'select',
      size: 1,
      pointKind: 'shop',
      night: false,
      selected: undefined,
      isNaming: false,
      panel: 'routes',
      figures: figuresOf(grid, this.movement),
    }));
  }

  get cursor(): Cell | undefined {
    return this.useCursor.getState().cursor;
  }

  get cursorIndex(): number {
    return this.cursor ? indexAt(this.grid, this.cursor.x, this.cursor.y) : -1;
  }

  get brush(): Brush | undefined {
    const { tool, size } = this.use.getState();
    return builds(tool) ? { kind: KINDS[tool] ?? kindOf(tool), size } : undefined;
  }

  /** What a click at the cursor would do. */
  get ghost(): Stroke | undefined {
    const { brush, cursor } = this;
    if (this.stroke || !brush || !cursor) return undefined;
    this.rehearsal ??= rehearse(this.grid, brush, cursor);
    return this.rehearsal;
  }

  set(change: Partial<RoomEditorState>): void {
    this.use.setState(change);
    this.rehearsal = undefined;
    this.redraw();
  }

  choose(tool: Tool): void {
    this.cancel();
    if (builds(tool) && !this.brush) {
      this.journal.note([{ code: 'ENTER_PATH_BUILD_MODE', words: phrase('Build mode', 'Mode construction') }]);
      const words = phrase(
        'Let’s build! Join every place to the entrance, so that I can get there.',
        'Au travail ! Reliez chaque lieu à l’entrée, que je puisse m’y rendre.',
      );
      this.journal.say({ mood: 'happy', words });
    }
    this.set(tool === 'route' ? { tool, panel: 'routes' } : { tool });
    this.focus();
  }

  /** Takes in the draft as it is now. A stroke under way is laid again on top. */
  follow(): void {
    const data = draftDocument.value;
    const [layout, movement] = [getAt(data, layoutPath(this.roomId)), movementOf(readGame(data), this.roomId)];
    const { stroke, grid } = this;
    if (
      layout === grid.layout &&
      movement.ground === this.movement.ground &&
      movement.settings === this.movement.settings
    )
      return;
    stroke?.lift();
    this.movement = movement;
    this.grid = grid.following(layout) ?? grid;
    const isResized = this.grid.width !== grid.width || this.grid.height !== grid.height;
    if (isResized) {
      this.camera.fit(this.grid);
      this.walkers.clear();
      this.set({ selected: undefined });
    }
    this.walkers.reconsider();
    this.stroke = stroke && new Stroke(this.grid, stroke.brush);
    for (const cell of stroke?.trail ?? []) this.stroke?.moveTo(cell);
    this.count();
  }

  /** One edit of the draft, and one step to undo. */
  write(layout: JsonObject | undefined, group?: string): boolean {
    return draftDocument.edit((data) => setAt(data, layoutPath(this.roomId), layout), { group });
  }

  point(cursor: Cell | undefined): void {
    if (cursor?.x === this.cursor?.x && cursor?.y === this.cursor?.y) return;
    this.useCursor.setState({ cursor });
    this.rehearsal = undefined;
    this.extend();
    this.redraw();
  }

  /** Puts the tool down at the cursor. */
  press(): void {
    const { brush, cursorIndex: cell } = this;
    if (brush) {
      this.stroke ??= new Stroke(this.grid, brush);
      this.extend();
    } else if (this.use.getState().tool === 'select')
      this.set({ selected: (this.grid.kinds[cell] ?? BARE) === BARE ? undefined : cell });
    else if (cell >= 0) this.walkers.pickEnd(cell);
  }

  release(): void {
    const { stroke } = this;
    if (!stroke) return;
    this.cancel();
    if (this.erasePlace(stroke)) return;
    const newPoint = { name: currentT()('New point', 'Nouveau point'), kind: this.use.getState().pointKind };
    const hasWritten = stroke.changes.size > 0;
    if (hasWritten && !this.write(withChanges(this.grid, stroke.changes, newPoint))) return;
    if (stroke.brush.kind === POINT && hasWritten)
      this.set({ selected: [...stroke.changes.keys()][0], isNaming: true });
    this.report(strokeEvents(this.grid, stroke), stroke);
  }

  cancel(): void {
    const { stroke } = this;
    this.stroke = undefined;
    stroke?.lift();
    if (stroke) this.count();
  }

  /** Removes whatever stands on a cell, a point or the entrance too. */
  remove(cell: number): void {
    const { grid } = this;
    this.cancel();
    const was = grid.kinds[cell] ?? BARE;
    if (was > WALL) this.write(withChanges(grid, new Map([[cell, { was, kind: BARE }]])));
    else {
      this.stroke = new Stroke(grid, { kind: BARE, size: 1 });
      this.stroke.moveTo({ x: cell % grid.width, y: Math.floor(cell / grid.width) });
      this.release();
    }
    const isGone = this.grid.kinds[cell] === BARE;
    blip(isGone ? 'remove' : 'refuse');
    if (isGone) this.set({ selected: undefined });
  }

  /** A click of the eraser removes a point. A drag spares it, as it does the entrance, and the visitor says what to do. */
  private erasePlace({ brush, trail, changes, refusals }: Stroke): boolean {
    const { grid } = this;
    const cell = trail.map(({ x, y }) => indexAt(grid, x, y)).find((index) => (grid.kinds[index] ?? BARE) > WALL);
    if (brush.kind !== BARE || cell === undefined || changes.size + refusals.size > 0) return false;
    if (grid.kinds[cell] === POINT && trail.length === 1) {
      this.journal.dismissRefusal();
      this.remove(cell);
    } else this.journal.say({ mood: 'puzzled', words: inBoth((t) => eraserWords(grid, cell, t)), isRefusal: true });
    return true;
  }

  private extend(): void {
    const { stroke, cursor } = this;
    if (!stroke || !cursor) return;
    const [changes, refusals] = [stroke.changes.size, stroke.refusals.size];
    stroke.moveTo(cursor);
    if (stroke.changes.size > changes) blip(stroke.brush.kind === BARE ? 'remove' : 'place');
    else if (stroke.refusals.size > refusals) blip('refuse');
    this.count();
  }

  private count(): void {
    this.set({ figures: figuresOf(this.grid, this.movement) });
  }

  private report(events: readonly PathEvent[], { refusals, changes }: Stroke): void {
    const { grid, journal } = this;
    journal.note(events);
    const [refusal] = refusals.values();
    if (!refusal) {
      journal.dismissRefusal();
      return;
    }
    const words = inBoth((t) => refusalWords(grid, refusal, t));
    const { layout } = grid;
    const takeBack = (): void => {
      if (changes.size > 0 && this.grid.layout === layout) draftDocument.step('undo');
      this.choose('select');
    };
    journal.say(
      refusal.code === 'CELL_OCCUPIED'
        ? { mood: 'puzzled', words, isRefusal: true }
        : { mood: 'worried', words, isRefusal: true, cancel: takeBack },
    );
  }
}
