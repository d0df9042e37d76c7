import { gzipped } from "../keep/gzip";
import type { Answer, Change, Command, Problem, Questions, Report } from "../protocol";
import { Refusal, type Session } from "./engine";
import { Framer } from "./framer";
import { Pacer, slice } from "./pacer";

/** When generations are being skipped, stepping gets this many times what pictures take. */
const steppingPerPicture = 12;
/** How often the way to a generation is shown, in ms. */
const glimpses = 300;

type Activity = Extract<Report, { type: "activity" }>["activity"];

function problemOf(error: unknown): Problem {
  return error instanceof Refusal ? error.problem : { subject: "fatal", message: String(error) };
}

/** Runs a session by the clock, and sends the page a scene whenever it is ready for one. */
export class Player {
  private readonly pacer = new Pacer();
  private readonly framer: Framer;
  /** Unlike a timer, a message is not held back for 4 ms. */
  private readonly soon = new MessageChannel();
  private turnPosted = false;
  private timer: number | undefined;
  private opened = false;
  private pageIsReady = true;
  private isStale = false;
  private nextSceneAt = 0;
  private activity: Activity = "idle";
  /** The generations in hand, which may take many turns. A seek has no count. */
  private task: { count?: number; since: number } | undefined;

  constructor(
    private readonly session: Session,
    private readonly send: (report: Report, transfer?: Transferable[]) => void,
  ) {
    this.framer = new Framer(session);
    this.soon.port1.onmessage = (): void => {
      this.turnPosted = false;
      this.turn();
    };
  }

  obey(command: Exclude<Command, { type: "load" }>): void {
    if (command.type === "ask") {
      void this.answer(command);
      return;
    }
    if (command.type === "shown") {
      this.pageIsReady = true;
    } else {
      this.isStale = true;
      this.nextSceneAt = 0;
    }
    if (command.type === "pace") {
      if (!this.pacer.playing) this.session.change({ type: "beginRun" });
      this.stop();
      this.pacer.setSpeed(command.speed, performance.now());
    } else if (command.type === "view") {
      this.framer.look(command.view);
    } else if (command.type === "fit") {
      this.framer.fit("cells");
    } else if (command.type === "change") {
      this.attempt(command.change.type, () => this.change(command.change));
    }
    this.announce();
    this.schedule(0);
  }

  private change(change: Change): void {
    const seeks = change.type === "step" || change.type === "goTo" || change.type === "rewind";
    if (seeks) this.session.change({ type: "beginRun" });
    this.session.change(change);
    if (change.type !== "stroke" && change.type !== "screen") this.pacer.forgetCost();
    if (change.type === "open") {
      this.opened = true;
      if (change.camera) this.framer.fit(change.camera);
    }
    if (seeks) {
      this.task = { since: performance.now() };
      this.nextSceneAt = this.task.since + glimpses;
      this.work(true);
    }
  }

  private async answer({ id, question }: Extract<Command, { type: "ask" }>): Promise<void> {
    const answer: Answer = {};
    try {
      answer.value = this.session.ask(question.type, question);
      if (question.gzip) {
        const written = answer.value as Questions["write"][1];
        written.bytes = await gzipped(written.bytes);
      }
    } catch (error) {
      answer.problem = problemOf(error);
    }
    this.send({ type: "answer", id, answer });
  }

  private attempt(during: Change["type"] | "work" | "draw", action: () => void): void {
    try {
      action();
    } catch (error) {
      this.send({ type: "problem", problem: problemOf(error), during });
      if (during === "work" || during === "step") this.stop();
    }
  }

  private stop(): void {
    this.session.change({ type: "halt" });
    this.task = undefined;
    this.pacer.setSpeed(undefined, 0);
  }

  private announce(): void {
    const resting = this.task ? "seeking" : "idle";
    const activity = this.pacer.playing ? "playing" : resting;
    if (activity !== this.activity) this.send({ type: "activity", activity });
    this.activity = activity;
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
    const now = performance.now();
    const shows = this.pageIsReady && now >= this.nextSceneAt;
    this.attempt("work", () => {
      const count = this.task ? 0 : this.pacer.due(now);
      if (count > 0) {
        this.session.change({ type: "step", by: BigInt(count) });
        this.task = { count, since: now };
      }
      this.work(shows || !this.pacer.skips);
    });
    if (this.isStale && this.pageIsReady && (shows || this.nextSceneAt === 0)) {
      this.attempt("draw", () => this.sendScene());
    }
    this.announce();
    if (this.task) this.schedule(0);
    else if (this.pacer.playing) this.schedule(this.pacer.wait(performance.now()));
  }

  private work(watched: boolean): void {
    const { task } = this;
    if (!task) return;
    const isDone = this.session.ask("work", { seconds: slice / 1000, watched });
    this.isStale ||= isDone || performance.now() - task.since > glimpses;
    if (!isDone) return;
    this.task = undefined;
    if (task.count) this.pacer.record(task.count, task.since, performance.now());
    else this.nextSceneAt = 0;
  }

  private sendScene(): void {
    const start = performance.now();
    this.isStale = false;
    const scene = this.framer.scene(this.pacer.rate);
    if (!scene) return;
    this.send({ type: "scene", scene }, [scene.frame.bytes.buffer]);
    this.pageIsReady = false;
    const end = performance.now();
    const rest = this.pacer.skips || this.task ? (end - start) * steppingPerPicture : 0;
    this.nextSceneAt = end + Math.max(rest, this.task && !this.task.count ? glimpses : 0);
  }
}
