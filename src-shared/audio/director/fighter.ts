import { own } from '../../change/json';
import type { AudioContract } from '../../data/schema/audio';
import type { Source } from '../resolve';
import type { Director } from './director';

/** `dodged` is a blow that meets invulnerability frames, `shielded` a protection, `immune` a resistance of 0. */
export type Blow = 'wounds' | 'kills' | 'shielded' | 'immune' | 'dodged';

/** Turns what an enemy or the player does into sound events, so that each deed sounds once and a refused one never. */
export class Fighter {
  private attack: { readonly line: number | undefined; readonly blocks: Set<number> } | undefined;
  private isDown = false;

  constructor(
    private readonly director: Director,
    private readonly contract: AudioContract,
    private readonly side: 'enemy' | 'player',
    readonly emitter: string,
    readonly source: Source,
  ) {}

  /** Plays the first of these endings that the contract has, since games name the same deed differently. */
  private cue(...endings: string[]): void {
    const event = endings.map((ending) => `${this.side}_${ending}`).find((id) => own(this.contract.events, id));
    if (event && !this.isDown) this.director.play(event, this.emitter, { ...this.source, attack: this.attack?.line });
  }

  appear(): void {
    this.cue('spawn', 'appear');
  }

  /** `isAllowed` is false where the gesture was made and the action refused, as for want of stamina. */
  beginAttack(line?: number, isAllowed = true): void {
    if (!isAllowed) {
      this.cue('attack_refused', 'no_stamina');
      return;
    }
    this.endAttack('interrupt');
    this.attack = { line, blocks: new Set() };
    this.cue('attack_start');
  }

  /** May be called on every frame that a block's zone lasts: only a new block is a new strike. */
  strike(block: number): void {
    if (!this.attack || this.attack.blocks.has(block)) return;
    this.attack.blocks.add(block);
    this.cue('attack_strike', 'attack_hit', 'attack_active');
  }

  endAttack(how: 'end' | 'interrupt'): void {
    if (this.attack) this.cue(`attack_${how}`);
    this.attack = undefined;
  }

  take(blow: Blow): void {
    if (blow === 'wounds') this.cue('hurt');
    if (blow === 'shielded') this.cue('shield_block');
    if (blow === 'immune') this.cue('immune_hit');
    if (blow !== 'kills') return;
    this.cue('death', 'die');
    this.leave();
  }

  leave(): void {
    this.isDown = true;
    this.director.release(this.emitter);
  }
}
