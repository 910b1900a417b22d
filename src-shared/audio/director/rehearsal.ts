import { getAt } from '../../change/path';
import { readGame } from '../../data/game';
import { compile } from '../../story/compile';
import { sceneIndex } from '../../story/parts';
import { at, type Rules, type StepRule } from '../../story/rules';
import type { Place, Source } from '../resolve';
import { Director, type DirectorContext } from './director';
import { type Blow, Fighter } from './fighter';
import { runScene, type ScenePosition } from './scenes';

export const BURST_COUNT = 10;
const BURST_GAP_SECONDS = 0.04;
/** The beats of one attack, from its wind-up. */
const [STRIKE_SECONDS, END_SECONDS] = [0.45, 0.9];

/** What is needed to restore a rehearsal. */
export interface Arrangement {
  readonly place: Place | undefined;
  readonly player: Source;
  readonly enemies: readonly Source[];
  readonly customers: readonly string[];
}

/** What the Stage page plays: a place, who is in it and the scene that plays there, all heard through one director. */
export class Rehearsal {
  readonly director: Director;
  place: Place | undefined;
  player: Fighter;
  enemies: readonly Fighter[] = [];
  customers: readonly string[] = [];
  /** With the line or the choice at which it waits. */
  scene: (ScenePosition & { readonly id: string; readonly rules: Rules }) | undefined;
  private arrivals = 0;
  private pending: { readonly at: number; readonly by: Fighter | undefined; run(): void }[] = [];

  constructor(private readonly directorContext: DirectorContext) {
    this.director = new Director(directorContext);
    this.player = this.fighter('player', {});
  }

  private fighter(side: 'enemy' | 'player', source: Source): Fighter {
    return new Fighter(this.director, this.directorContext.contract(), side, `${side} ${++this.arrivals}`, source);
  }

  private later(seconds: number, run: () => void, by?: Fighter): void {
    this.pending.push({ at: this.directorContext.now() + seconds, by, run });
  }

  private cancel(fighter: Fighter): void {
    this.pending = this.pending.filter(({ by }) => by !== fighter);
  }

  private tellPlace(): void {
    const enemies = this.enemies.flatMap(({ source }) => source.enemy ?? []);
    this.director.setPlace(this.place && { ...this.place, enemies, customers: this.customers });
  }

  tick(): void {
    const now = this.directorContext.now();
    const due = this.pending.filter(({ at }) => at <= now);
    this.pending = this.pending.filter(({ at }) => at > now);
    for (const { run } of due) run();
    this.director.update();
  }

  /** Moving removes the enemies and customers, while a running scene continues. */
  goTo(place: Place | undefined): void {
    [this.place, this.enemies, this.customers, this.pending] = [place, [], [], []];
    this.tellPlace();
  }

  get arrangement(): Arrangement {
    const { place, player, enemies, customers } = this;
    return { place, player: player.source, enemies: enemies.map(({ source }) => source), customers };
  }

  /** Restores the cast without their arrival sounds, leaving out records that no longer exist. */
  arrange({ place, player, enemies, customers }: Arrangement): void {
    const exists = (collection: string, id: string | undefined): boolean =>
      id === undefined || getAt(this.directorContext.data(), [collection, id]) !== undefined;
    if (exists('player_configs', player.player) && exists('weapons', player.weapon)) this.equip(player);
    if (!exists('rooms', place?.room) || !exists('dimensions', place?.dimension)) return;
    this.place = place;
    this.enemies = enemies
      .filter(({ enemy }) => exists('enemies', enemy))
      .map((source) => this.fighter('enemy', source));
    this.setCustomers(customers.filter((id) => exists('customer_profiles', id)));
  }

  equip(source: Source): void {
    this.cancel(this.player);
    this.player.leave();
    this.player = this.fighter('player', source);
  }

  bringIn(enemy: string, level?: number): void {
    const fighter = this.fighter('enemy', { enemy, level });
    this.enemies = [...this.enemies, fighter];
    fighter.appear();
    this.tellPlace();
  }

  /** Removes an enemy, whether it was defeated or dismissed by a scene, and stops its music. */
  sendOff(fighter: Fighter): void {
    fighter.leave();
    this.enemies = this.enemies.filter((other) => other !== fighter);
    this.tellPlace();
  }

  attack(fighter: Fighter, line?: number): void {
    this.cancel(fighter);
    fighter.beginAttack(line);
    this.later(STRIKE_SECONDS, () => fighter.strike(0), fighter);
    this.later(END_SECONDS, () => fighter.endAttack('end'), fighter);
  }

  hit(fighter: Fighter, blow: Blow): void {
    if (blow === 'wounds') fighter.endAttack('interrupt');
    fighter.take(blow);
    if (blow !== 'kills') return;
    if (fighter === this.player) this.equip(fighter.source);
    else this.sendOff(fighter);
  }

  setCustomers(customers: readonly string[]): void {
    this.customers = customers;
    this.tellPlace();
  }

  /** An enemy's event comes from the last one to arrive, and the player's from the player. */
  fire(event: string, count = 1): void {
    const by = event.startsWith('enemy_') ? this.enemies.at(-1) : event.startsWith('player_') ? this.player : undefined;
    const play = (): void => void this.director.play(event, by?.emitter ?? event, by?.source);
    play();
    for (let rank = 1; rank < count; rank++) this.later(rank * BURST_GAP_SECONDS, play, by);
  }

  beginScene(id: string): void {
    const rules = compile(readGame(this.directorContext.data()));
    const scene = sceneIndex(rules, id);
    if (scene === undefined) return;
    this.director.beginScene(id);
    this.runFrom(rules, { scene, step: 0 });
  }

  /** The line, or the step with options, at which the scene waits. */
  get step(): StepRule | undefined {
    return this.scene && at(this.scene.rules.scenes, this.scene.scene).steps[this.scene.step];
  }

  /** To the next line or choice, by way of an option if one is named. */
  goOn(option?: number): void {
    const { scene, step } = this;
    if (!scene || !step) return;
    const taken = 'options' in step && option !== undefined ? step.options[option] : undefined;
    this.runFrom(scene.rules, { scene: scene.scene, step: taken?.target ?? step.next });
  }

  private runFrom(rules: Rules, from: ScenePosition): void {
    const stop = runScene(this.director, rules, from);
    this.scene = stop && { ...stop, id: at(rules.scenes, stop.scene).id, rules };
  }

  skipScene(): void {
    this.scene = undefined;
    this.director.endScene();
  }
}
