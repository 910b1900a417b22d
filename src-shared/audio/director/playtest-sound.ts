import { own } from '../../change/json';
import type { OnScreen } from '../../play/on-screen';
import { Director, type DirectorContext } from './director';
import { Fighter } from './fighter';
import { soundStep } from './scenes';

/** A playtest shows a scene all at once, so its sound is given this long for each line to be read. */
export const LINE_SECONDS = 3;

/** Follows a playtest from moment to moment. It only listens: nothing here can reach the game's state. */
export class PlaytestSound {
  readonly director: Director;
  private scene: string | undefined;
  private cues: { readonly at: number; run(): void }[] = [];

  constructor(private readonly directorContext: DirectorContext) {
    this.director = new Director(directorContext);
  }

  /** Without `isStep`, as after a jump or a load, the place is heard and nothing that happened is played again. */
  show(onScreen: OnScreen, isStep: boolean): void {
    const { director } = this;
    const goesOn = isStep && onScreen.scenes[0]?.opens === false;
    // The reader has moved on before the scene's sound did: what was left of it happens now.
    for (const { run } of this.cues.splice(0)) if (goesOn) run();
    if (!goesOn) this.endScene();
    if (isStep && onScreen.fallen.length > 0) this.soundFalls(onScreen);
    if (isStep) this.schedule(onScreen);
    // The scene begins first, so that a piece which the new place shares with it is not started twice.
    this.runCues();
    director.setPlace(onScreen);
  }

  tick(): void {
    this.runCues();
    this.director.update();
  }

  private runCues(): void {
    while (this.cues[0] && this.cues[0].at <= this.directorContext.now()) this.cues.shift()?.run();
  }

  private endScene(): void {
    this.scene = undefined;
    this.director.endScene();
  }

  /** In a playtest, one fight fells the whole wave. */
  private soundFalls(after: OnScreen): void {
    const contract = this.directorContext.contract();
    for (const enemy of new Set(after.fallen))
      new Fighter(this.director, contract, 'enemy', enemy, { enemy }).take('kills');
    if (after.enemies.length === 0 && own(contract.events, 'dungeon_room_cleared'))
      this.director.play('dungeon_room_cleared', 'room');
  }

  private schedule({ scenes }: OnScreen): void {
    let at = this.directorContext.now();
    const later = (run: () => void): void => void this.cues.push({ at, run });
    for (const { scene, steps, opens, waits } of scenes) {
      later(() => {
        if (opens || this.scene !== scene) this.director.beginScene(scene);
        this.scene = scene;
      });
      for (const step of steps) {
        later(() => soundStep(this.director, step));
        if (step.kind === 'line') at += LINE_SECONDS;
      }
      if (!waits) later(() => this.endScene());
    }
  }
}
