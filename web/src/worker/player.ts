import type { Command, Problem, Report } from "../protocol";
import type { Session } from "./engine";
import { Pacer } from "./pacer";

/** When generations are being skipped, stepping gets this many times what pictures take. */
const steppingPerPicture = 12;

/** Runs a session by the clock, and sends the page a frame whenever it is ready for one. */
export class Player {
  private readonly pacer = new Pacer();
  /** Unlike a timer, a message is not held back for 4 ms. */
  private readonly soon = new MessageChannel();
  private turnPosted = false;
  private timer: number | undefined;
  private opened = false;
  private pageIsReady = true;
  private cellsChanged = false;
  private worldChanged = false;
  private nextFrameAt = 0;

  constructor(
    private readonly session: Session,
    private readonly send: (report: Report, transfer?: Transferable[]) => void,
  ) {
    this.soon.port1.onmessage = (): void => {
      this.turnPosted = false;
      this.turn();
    };
  }

  obey(command: Exclude<Command, { type: "load" }>): void {
    if (command.type === "shown") {
      this.pageIsReady = true;
    } else if (command.type === "pace") {
      this.pacer.setSpeed(command.speed, performance.now());
      this.nextFrameAt = 0;
    } else if (command.type === "step") {
      this.check(this.session.advance(1, true), command.type);
    } else if (this.check(this.session.apply(command), command.type)) {
      if (command.type !== "stroke" && command.type !== "screen") this.pacer.forgetCost();
      this.worldChanged ||= command.type !== "stroke";
      this.nextFrameAt = 0;
    }
    this.schedule(0);
  }

  private check(problem: Problem | null, during: Command["type"]): boolean {
    if (problem) this.send({ type: "problem", problem, during });
    else this.cellsChanged = true;
    this.opened ||= !problem && during === "open";
    return !problem;
  }

  private schedule(delay: number): void {
    clearTimeout(this.timer);
    if (delay > 0) {
      this.timer = setTimeout(() => this.turn(), delay);
    } else if (!this.turnPosted) {
      this.turnPosted = true;
      this.soon.port2.postMessage(null);
    }
  }

  private turn(): void {
    if (!this.opened) return;
    const start = performance.now();
    const shows = this.pageIsReady && start >= this.nextFrameAt;
    const generations = this.pacer.playing ? this.pacer.due(start) : 0;
    if (generations > 0) {
      if (this.check(this.session.advance(generations, shows || !this.pacer.skips), "step")) {
        this.pacer.record(generations, start, performance.now());
      } else {
        this.pacer.setSpeed(0, start);
      }
    }
    if (shows && this.cellsChanged) this.sendFrame();
    if (this.pacer.playing) this.schedule(this.pacer.wait(performance.now()));
  }

  private sendFrame(): void {
    const start = performance.now();
    const frame = this.session.frame();
    const world = this.worldChanged ? this.session.describe() : undefined;
    const arrays = frame.dimensions === 2 ? [frame.shades] : [frame.points, frame.states];
    this.send(
      { type: "frame", frame, world, rate: this.pacer.rate },
      arrays.map((array) => array.buffer),
    );
    this.pageIsReady = this.cellsChanged = this.worldChanged = false;
    const end = performance.now();
    this.nextFrameAt = this.pacer.skips ? end + (end - start) * steppingPerPicture : 0;
  }
}
