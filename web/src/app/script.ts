import { prefersReducedMotion, readPreferences } from "../keep/preferences";
import type { Performance, Scene, Speed } from "../protocol";
import { sentence } from "../ui/format";
import { type State, type Store, speeds } from "./state";

function generationsASecond({ rate = Number.POSITIVE_INFINITY, step }: Speed): number {
  return rate * step;
}

function nearestSpeed(wanted: Speed): number {
  const errors = speeds.map((speed) =>
    Math.abs(Math.log(generationsASecond(speed) / generationsASecond(wanted))),
  );
  return errors.indexOf(Math.min(...errors));
}

/** Sets the page's own controls as the script of each new start asks, for as long as that lasts. */
export class ScriptSettings {
  private startNumber = 0;
  private hasChangedLook = false;
  /** A link's view, or a kept work's, comes before its script. */
  hasOwnView = false;
  /** A start that Undo brings back stays paused, or its run would drop the Redo. */
  isJustOpened = false;
  private rate: number | undefined;

  constructor(
    private readonly store: Store,
    private readonly pace: (
      change: Partial<Pick<State, "playing" | "speed">>,
      exact?: Speed,
    ) => void,
  ) {}

  note({ world, script }: Scene): void {
    const speed = script?.speed;
    const rate = speed && generationsASecond(speed);
    const isSameStart = world.startNumber === this.startNumber;
    if (isSameStart && speed && rate !== this.rate)
      this.pace({ speed: nearestSpeed(speed) }, speed);
    this.rate = rate;
    if (isSameStart) return;
    this.startNumber = world.startNumber;
    if (script && !this.hasOwnView) this.obey(script);
    else if (this.hasChangedLook && !this.hasOwnView) this.look({});
    this.hasOwnView = false;
    this.isJustOpened = false;
  }

  private obey(script: Performance): void {
    if (this.hasChangedLook || script.colours || script.hasLines !== undefined) this.look(script);
    const starts = script.starts && this.isJustOpened && !prefersReducedMotion();
    const playing = this.store.state.playing || starts;
    const speed = script.speed ? nearestSpeed(script.speed) : this.store.state.speed;
    this.pace({ playing, speed }, script.speed);
    if (script.note) this.store.tell(sentence(script.note));
  }

  /** What the script leaves unsaid is as the user last chose. */
  private look({ colours, hasLines }: Partial<Performance>): void {
    const chosen = readPreferences();
    const own = { own: colours ?? chosen.own, lines: hasLines ?? chosen.lines };
    this.hasChangedLook = colours !== undefined || hasLines !== undefined;
    this.store.update({ preferences: { ...this.store.state.preferences, ...own } });
  }
}
