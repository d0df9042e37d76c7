import { Autosave } from "../keep/autosave";
import { bytesOf } from "../keep/gzip";
import { readLink, restoreView } from "../keep/link";
import type { Work } from "../keep/shelf";
import type { Answer, Request, RequestType } from "../message";
import type { Bytes, Camera, Problem, Soup, Start } from "../protocol";
import type { Notice } from "../worker/commands";
import { Editor } from "./editor";
import { EngineLink, type Listener } from "./engine-link";
import { Finder } from "./finder";
import type { Host } from "./host";
import { linkedStart } from "./starts";
import { type Panel, type State, Store, speeds } from "./state";
import { Viewfinder } from "./viewfinder";

const panelsAtFault: Partial<Record<Problem["subject"], Panel>> = {
  rule: "settings",
  size: "settings",
  fill: "settings",
  seed: "settings",
};

const settings: RequestType[] = [
  "open",
  "setRule",
  "toggleBirth",
  "toggleSurvival",
  "setSize",
  "setEdges",
  "randomise",
];

/** Stands between the controls and the session: opens, plays, and recovers from failure. */
export class Controller implements Host, Listener {
  readonly store = new Store();
  readonly engine = new EngineLink(this);
  readonly viewfinder: Viewfinder;
  readonly editor: Editor;
  readonly autosave: Autosave;
  readonly finder = new Finder(this);
  private deaths: number[] = [];
  private isOpen = false;
  private hasChosen = false;
  /** What to try in turn if nothing is open, since some native engines refuse a bounded grid. */
  private readonly fallbacks: Start[] = [{}, { size: "infinite" }];

  constructor(canvas: HTMLCanvasElement) {
    this.viewfinder = new Viewfinder(canvas, this.store, this.engine);
    this.editor = new Editor(this);
    this.autosave = new Autosave(this.store, this.engine, this.viewfinder);
  }

  get state(): State {
    return this.store.state;
  }

  /** Opens what the address asks for. */
  async begin(query: URLSearchParams): Promise<void> {
    this.engine.start();
    const catalogue = this.engine.ask("catalogue", {});
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches ? "1" : "0";
    const playing = !["1", "true", ""].includes(query.get("paused") ?? calm);
    this.store.update({ playing });
    const start = await linkedStart(query);
    this.store.update({ catalogue: (await catalogue).value ?? this.state.catalogue });
    // On a slow connection, the user may have chosen something already.
    if (!this.hasChosen) {
      if (!(await this.openLink())) this.open(start);
      this.autosave.untouch();
    }
    this.pace({});
    addEventListener("hashchange", () => void this.openLink());
  }

  change(change: Request): void {
    if (this.state.problem && change.type !== "stroke") this.store.update({ problem: undefined });
    this.autosave.note(change.type);
    this.engine.tell(change);
  }

  cut(): Promise<Answer<string>> {
    this.autosave.note("eraseSelection");
    return this.engine.ask("cutSelection", {});
  }

  /** `view` is as a link has it. */
  open(start: Start, view?: URLSearchParams): void {
    this.hasChosen = true;
    const entry = this.state.catalogue.patterns.find(({ name }) => name === start.pattern);
    const flies = entry?.behaviour.startsWith("spaceship") ?? /^[xv]q\d/.test(start.pattern ?? "");
    this.store.update({
      follows: !!flies,
      layer: undefined,
      cuts: [0, 0, 0],
      held: undefined,
    });
    const camera: Camera | undefined = view && restoreView(view, this.store, this.viewfinder.orbit);
    this.viewfinder.followsSolids = !view;
    this.change({ type: "open", start, camera });
  }

  /** Says whether the bytes could be read. */
  async openFile(blob: Blob, fileName: string, view?: URLSearchParams): Promise<boolean> {
    const file = await this.read(blob, fileName);
    if (!file) return false;
    this.store.update({ panel: undefined });
    this.open({ file, fileName }, view);
    return true;
  }

  restore(work: Work): Promise<boolean> {
    this.store.update({ offer: undefined });
    this.pace({ playing: false });
    return this.openFile(new Blob([work.cells]), "the kept work", new URLSearchParams(work.view));
  }

  async read(blob: Blob, name: string): Promise<Bytes | undefined> {
    try {
      return await bytesOf(blob);
    } catch (error) {
      this.store.complain(
        `${name}: ${error instanceof Error ? error.message : "it cannot be read"}`,
      );
      return undefined;
    }
  }

  /** The answer's value. A problem is shown instead. */
  async valueOf<Value>(asked: Promise<Answer<Value>>): Promise<Value | undefined> {
    const { value, problem } = await asked;
    if (problem && problem.subject !== "fatal") this.store.complain(problem.message);
    return value;
  }

  pace(change: Partial<Pick<State, "playing" | "speed">>): void {
    this.store.update({ ...change, rate: 0 });
    const { playing, speed } = this.state;
    if (playing || change.speed === undefined) {
      this.engine.tell({ type: "pace", speed: playing ? speeds[speed] : undefined });
    }
  }

  togglePlay(): void {
    this.autosave.note("step");
    this.pace({ playing: !this.state.playing && !this.state.seeking });
  }

  /** Pauses, and then goes elsewhere in time. */
  travel(change: Request & { type: "step" | "goTo" | "rewind" | "undo" | "redo" }): void {
    const retraces = change.type === "undo" || change.type === "redo";
    if (this.state.playing || retraces) this.pace({ playing: false });
    this.change(change);
  }

  randomise(): void {
    this.change({ type: "randomise", soup: this.soup() });
  }

  soup(): Soup {
    return { fill: this.state.fill, seed: Math.floor(Math.random() * 2 ** 32) };
  }

  hear(notice: Notice): void {
    if (notice.type === "ready") this.store.update({ isNative: this.engine.isNative });
    if (notice.type === "failure") this.store.update({ failure: notice.message });
    if (notice.type === "connection") this.store.update({ isCutOff: notice.isLost });
    if (notice.type !== "report") return;
    if (notice.activity) this.store.update({ seeking: notice.activity === "seeking" });
    if (notice.scene) {
      this.isOpen = true;
      this.viewfinder.show(notice.scene);
    }
    if (notice.problem && notice.id === undefined) {
      this.store.complain(notice.problem.message);
      if (this.state.playing) this.pace({ playing: false });
    }
  }

  refused(problem: Problem, request: RequestType): void {
    const panel = settings.includes(request) ? panelsAtFault[problem.subject] : undefined;
    this.store.update(panel ? { problem, panel } : { problem: { ...problem, subject: "other" } });
    // A bad link still leaves something to look at.
    const start = request === "open" && !this.isOpen && this.fallbacks.shift();
    if (start) this.engine.tell({ type: "open", start });
  }

  silent(stuck: boolean): void {
    if (stuck !== this.state.stuck) this.store.update({ stuck });
  }

  /** Starts a new engine, on the cells as they were last kept. */
  died(cause: string): void {
    this.autosave.abandon();
    const now = performance.now();
    this.deaths = [...this.deaths.filter((when) => now - when < 20_000), now];
    if (this.deaths.length > 3) {
      this.engine.end();
      this.store.update({
        failure: `The engine keeps stopping (${cause}). Reload the page to try again.`,
      });
      return;
    }
    this.isOpen = false;
    this.store.update({ playing: false, seeking: false, stuck: false, isCutOff: false });
    this.engine.start();
    this.viewfinder.reconnect();
    void this.recover(cause);
  }

  private async recover(cause: string): Promise<void> {
    const work = this.autosave.lastGood;
    const isBack = work && (await this.restore(work));
    if (!isBack) this.open({});
    const outcome = isBack ? `, at generation ${work.generation}` : "";
    this.store.complain(`The engine stopped (${cause}). It was started again${outcome}.`);
  }

  private async openLink(): Promise<boolean> {
    try {
      const link = readLink(location.hash);
      if (!link) return false;
      const file = await bytesOf(link.cells);
      this.open({ file, fileName: "the link" }, link.view);
      return true;
    } catch (error) {
      const message = `The link cannot be opened: ${error instanceof Error ? error.message : error}`;
      if (!this.isOpen) this.open({});
      this.store.complain(message);
      return true;
    }
  }
}
