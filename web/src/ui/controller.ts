import type { Command, Counts, Edit, Preset, Problem, Report, World } from "../protocol";
import { screenGrids, type Viewport } from "../render/layout";
import { Stage } from "../render/stage";
import { bytesOf, watchForFiles } from "./files";
import { watchGestures } from "./gestures";
import { linkedStart } from "./starts";

export type Panel = "settings" | "help";

export interface State {
  world: World | undefined;
  counts: Counts;
  /** Generations a second: the one asked for, and the one reached. */
  speed: number;
  rate: number;
  playing: boolean;
  erasing: boolean;
  fill: number;
  panel: Panel | undefined;
  problem: Problem | undefined;
  /** Why nothing can run. */
  failure: string | undefined;
  presets: Preset[];
  mostThreads: number;
}

/** Holds the page's state, and stands between the controls, the worker and the stage. */
export class Controller {
  readonly stage: Stage;
  onChange: (state: State) => void = () => {};
  private readonly query = new URLSearchParams(location.search);
  private readonly worker = new Worker(new URL("../worker/main.ts", import.meta.url), {
    type: "module",
  });
  /** Commands wait here until the first start is open. */
  private held: Command[] | undefined = [];
  private view: Viewport | undefined;

  state: State = {
    world: undefined,
    counts: { generation: "0", population: "0" },
    speed: 20,
    rate: 0,
    playing: !["1", "true", ""].includes(this.query.get("paused") ?? "0"),
    erasing: false,
    fill: 0.5,
    panel: undefined,
    problem: undefined,
    failure: undefined,
    presets: [],
    mostThreads: 1,
  };

  constructor(canvas: HTMLCanvasElement) {
    this.stage = new Stage(canvas);
    watchGestures(canvas, this.stage, (from, to, erases) => {
      this.send({ type: "stroke", from, to, state: erases || this.state.erasing ? 0 : 1 });
    });
    watchForFiles(this.openFile);
    this.worker.onmessage = ({ data }: MessageEvent<Report>): void => this.receive(data);
    this.worker.onerror = (): void => {
      this.update({ failure: "The engine has stopped. Reload the page to start it again." });
    };
    this.worker.postMessage({ type: "load", folder: new URL("engine/", document.baseURI).href });
  }

  update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.onChange(this.state);
  }

  edit(edit: Edit): void {
    this.update({ problem: undefined });
    this.send(edit);
  }

  readonly openFile = async (blob: Blob, fileName: string): Promise<void> => {
    try {
      this.edit({ type: "open", start: { file: await bytesOf(blob), fileName } });
      this.update({ panel: undefined });
    } catch (error) {
      const cause = error instanceof Error ? error.message : "it cannot be read";
      this.update({ problem: { subject: "pattern", message: `${fileName}: ${cause}` } });
    }
  };

  pace(change: Partial<Pick<State, "playing" | "speed">>): void {
    this.update({ ...change, rate: 0 });
    this.send({ type: "pace", speed: this.state.playing ? this.state.speed : 0 });
  }

  step(): void {
    this.pace({ playing: false });
    this.send({ type: "step" });
  }

  randomise(): void {
    const seed = Math.floor(Math.random() * 2 ** 32);
    this.edit({ type: "randomise", fill: this.state.fill, seed });
  }

  resize(view: Viewport): void {
    this.view = view;
    this.stage.resize(view);
    if (!this.held) this.send({ type: "screen", ...screenGrids(view) });
  }

  private send(command: Command): void {
    if (this.held) this.held.push(command);
    else this.worker.postMessage(command);
  }

  private async begin(): Promise<void> {
    const start = await linkedStart(this.query);
    const held = this.held ?? [];
    this.held = undefined;
    if (this.view) this.resize(this.view);
    this.send({ type: "open", start });
    for (const command of held) this.send(command);
    this.pace({});
  }

  private receive(report: Report): void {
    if (report.type === "ready") {
      this.update({ presets: report.presets, mostThreads: report.mostThreads });
      void this.begin();
    } else if (report.type === "frame") {
      this.show(report);
    } else if (report.type === "failure") {
      this.update({ failure: report.message });
    } else {
      const { problem, during } = report;
      const hasControl = problem.subject !== "pattern" && problem.subject !== "other";
      this.update({ problem, panel: hasControl ? "settings" : this.state.panel });
      if (during === "step") this.pace({ playing: false });
      // A bad link still leaves something to look at.
      if (during === "open" && !this.state.world) this.send({ type: "open", start: {} });
    }
  }

  private show({ frame, world: changed, rate }: Extract<Report, { type: "frame" }>): void {
    const world = changed ?? this.state.world;
    if (!world) return;
    const isNewSoup = changed?.seed !== undefined && changed.seed !== this.state.world?.seed;
    const { generation, population } = frame;
    this.stage.show(frame, world, () => {
      const fill = isNewSoup ? (world.fill ?? this.state.fill) : this.state.fill;
      this.update({ world, counts: { generation, population }, rate, fill });
      this.send({ type: "shown" });
    });
  }
}
