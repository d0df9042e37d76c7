import { causeOf } from "../errors";
import { Autosave, replacements } from "../keep/autosave";
import { Gallery } from "../keep/gallery";
import { bytesOf } from "../keep/gzip";
import { addressIn, type LinkedView, readLink, readView } from "../keep/link";
import { withPictureDecoded } from "../keep/pictures";
import { prefersReducedMotion } from "../keep/preferences";
import type { Work } from "../keep/shelf";
import type { Answer, Request, RequestType } from "../message";
import type { Bytes, Problem, Speed, Start } from "../protocol";
import { sentence } from "../ui/format";
import type { Notice } from "../worker/commands";
import { Editor } from "./editor";
import { EngineLink, type Listener } from "./engine-link";
import { Finder } from "./finder";
import type { Host } from "./host";
import { ScriptSettings } from "./script";
import { hasStart, linkedStart } from "./starts";
import { type Panel, type State, Store, speeds } from "./state";
import { Viewfinder } from "./viewfinder";

type SeekRequest = Request & {
  type: "step" | "goTo" | "rewind" | "scrub" | "undo" | "redo";
};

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
  "choosePreset",
  "randomise",
];

function isPaused(query: URLSearchParams): boolean {
  const calm = prefersReducedMotion() ? "1" : "0";
  return ["1", "true", ""].includes(query.get("paused") ?? calm);
}

/** Stands between the controls and the session: opens, plays, and recovers from failure. */
export class Controller implements Host, Listener {
  readonly store = new Store();
  readonly engine = new EngineLink(this);
  readonly viewfinder: Viewfinder;
  readonly editor: Editor;
  readonly gallery = new Gallery(this.store);
  readonly autosave: Autosave;
  readonly finder = new Finder(this);
  private readonly scriptSettings = new ScriptSettings(this.store, this.pace.bind(this));
  /** A script's, which the control can only come near. It holds until that is moved. */
  private exactSpeed: Speed | undefined;
  private deaths: number[] = [];
  private isOpen = false;
  private hasChosen = false;
  /** What to try in turn if nothing is open, since some native engines refuse a bounded grid. */
  private readonly fallbacks: Start[] = [{}, { size: "infinite" }];

  constructor(canvas: HTMLCanvasElement) {
    this.viewfinder = new Viewfinder(canvas, this.store, this.engine);
    this.editor = new Editor(this);
    this.autosave = new Autosave(this.store, this.engine, this.viewfinder, this.gallery);
    this.store.watch((state, old) => {
      if (state.panel !== old.panel && state.problem && state.problem === old.problem)
        this.store.update({ problem: undefined });
    });
  }

  get state(): State {
    return this.store.state;
  }

  get speed(): Speed {
    return this.exactSpeed ?? speeds[this.state.speed] ?? { step: 1 };
  }

  /** Opens what the address asks for. */
  async begin(query: URLSearchParams): Promise<void> {
    this.engine.start();
    const catalogue = this.engine.ask("catalogue", {});
    const hasWork = this.gallery.offer();
    this.store.update({ playing: !isPaused(query) });
    const start = await linkedStart(query);
    this.store.update({ catalogue: (await catalogue).value ?? this.state.catalogue });
    // On a slow connection, the user may have chosen something already.
    if (!this.hasChosen) {
      if ((await this.openLink(location.hash)) === undefined) void this.open(start);
      this.autosave.untouch();
    }
    this.pace({});
    addEventListener("hashchange", () => void this.openLink(location.hash));
    const isBare = !location.hash && [...query.keys()].every((key) => key === "token");
    if (isBare && !this.state.preferences.wasOfferedLesson && !(await hasWork)) {
      this.store.update({ lesson: "offered" });
      this.store.prefer({ wasOfferedLesson: true });
    }
  }

  change(change: Request): Promise<boolean> {
    if (this.state.problem) this.store.update({ problem: undefined });
    // Whoever starts something else has answered the offer, and the work stays in the gallery.
    if (this.isOpen && this.state.offer && replacements.includes(change.type))
      this.store.update({ offer: undefined });
    this.autosave.note(change.type);
    return this.engine.attempt(change);
  }

  cut(): Promise<Answer<string>> {
    this.autosave.note("eraseSelection");
    return this.engine.ask("cutSelection", {});
  }

  /** These say whether it opened. If it did not, the view is as it was too. */
  async open(start: Start, view?: LinkedView): Promise<boolean> {
    this.hasChosen = true;
    const isOpen = await this.change({ type: "open", start, view: view?.first });
    if (isOpen) this.takeUp(view);
    return isOpen;
  }

  /** A file opens paused, so that what is identified or edited is what it held. */
  async openFile(blob: Blob, fileName: string): Promise<boolean> {
    const address = await addressIn(blob);
    const wasPlaying = this.state.playing;
    this.pace({ playing: false });
    const file = address ? undefined : await this.read(blob, fileName);
    const isOpen = address
      ? await this.openAddress(address)
      : !!file && (await this.open({ file, fileName }));
    if (isOpen) this.store.update({ panel: undefined });
    if (isOpen ? address && !isPaused(address.searchParams) : wasPlaying)
      this.pace({ playing: true });
    return isOpen;
  }

  /** Goes to its latest state, or to the generation of one of its marks. */
  async restore(listed: Work, generation?: bigint): Promise<boolean> {
    const work = await this.gallery.latest(listed);
    const inflated = (bytes: Bytes): Promise<Bytes | undefined> =>
      this.read(new Blob([bytes]), "the kept work");
    const file = await inflated(work.cells);
    const marks = await Promise.all(
      (work.marks ?? []).map(async (mark) => ({
        ...mark,
        bytes: mark.bytes && mark.bytes !== work.cells ? await inflated(mark.bytes) : undefined,
      })),
    );
    if (!file) return false;
    const view = readView(new URLSearchParams(work.view));
    this.hasChosen = true;
    this.pace({ playing: false });
    this.autosave.note("restore");
    const workNumber = await this.valueOf(
      this.engine.ask("restore", { file, marks, isEdited: work.edited, view: view.first }),
    );
    if (workNumber === undefined) return false;
    this.autosave.adopt(workNumber, work);
    this.takeUp(view);
    this.store.update({ offer: undefined, panel: undefined, problem: undefined });
    if (generation === undefined) return true;
    await this.travel({ type: "goTo", generation: String(generation) });
    this.viewfinder.fit();
    return true;
  }

  async read(blob: Blob, name: string): Promise<Bytes | undefined> {
    try {
      return await withPictureDecoded(await bytesOf(blob));
    } catch (error) {
      this.store.complain(`${name}: ${causeOf(error)}`);
      return undefined;
    }
  }

  /** The answer's value. A problem is shown instead. */
  async valueOf<Value>(asked: Promise<Answer<Value>>): Promise<Value | undefined> {
    const { value, problem } = await asked;
    if (problem && problem.subject !== "fatal") this.store.complain(problem.message);
    return value;
  }

  pace(change: Partial<Pick<State, "playing" | "speed">>, exact?: Speed): void {
    if (change.speed !== undefined) this.exactSpeed = exact;
    this.store.update({ ...change, rate: 0 });
    const { playing } = this.state;
    if (playing || change.speed === undefined)
      this.engine.tell({ type: "pace", speed: playing ? this.speed : undefined });
  }

  /** It pauses, since cells that were then drawn one by one would die at once. */
  clear(): Promise<boolean> {
    if (this.state.playing) this.pace({ playing: false });
    return this.change({ type: "clear" });
  }

  togglePlay(): void {
    this.autosave.note("step");
    this.pace({ playing: !this.state.playing && !this.state.seeking });
  }

  /** Pauses, and then goes elsewhere in time. */
  travel(change: SeekRequest): Promise<boolean> {
    const retraces = change.type === "undo" || change.type === "redo";
    if (this.state.playing || retraces) this.pace({ playing: false });
    return this.change(change);
  }

  hear(notice: Notice): void {
    if (notice.type === "ready") this.store.update({ isNative: this.engine.isNative });
    if (notice.type === "failure") this.store.update({ failure: notice.message });
    if (notice.type === "connection") this.store.update({ isCutOff: notice.isLost });
    if (notice.type !== "report") return;
    if (notice.activity) this.store.update({ seeking: notice.activity === "seeking" });
    if (notice.remarks) this.store.tell(notice.remarks.map(sentence).join(". "));
    if (notice.scene) {
      this.isOpen = true;
      this.viewfinder.show(notice.scene);
      this.scriptSettings.note(notice.scene);
    }
    if (notice.isStopped) this.pace({ playing: false });
    if (notice.problem && notice.id === undefined) {
      this.store.complain(notice.problem.message);
      if (this.state.playing) this.pace({ playing: false });
    }
  }

  refused(problem: Problem, request: Request): void {
    const panel = settings.includes(request.type) ? panelsAtFault[problem.subject] : undefined;
    if (request.type === "setRule" || request.type === "setSize") {
      // Whatever the cause, it is the typed text that has to change.
      const subject = request.type === "setRule" ? "rule" : "size";
      this.store.update({
        problem: { ...problem, subject, text: request.text },
        panel: "settings",
      });
    } else if (panel && !(request.type === "open" && request.start.file)) {
      this.store.update({ problem, panel });
    } else {
      this.store.complain(problem.message);
    }
    // A bad link still leaves something to look at.
    const start = request.type === "open" && !this.isOpen && this.fallbacks.shift();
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
    const { panel } = this.state;
    const isBack = work && (await this.restore(work));
    this.store.update({ panel, facts: undefined });
    if (!isBack) void this.open({});
    const outcome = isBack ? `, at generation ${work.generation}` : "";
    this.store.complain(`The engine stopped (${cause}). It was started again${outcome}.`);
  }

  /** What the page itself does for a start that has opened. */
  private takeUp(view?: LinkedView): void {
    this.viewfinder.firstOrbit = view?.orbit;
    this.scriptSettings.hasOwnView = view !== undefined;
    this.scriptSettings.isJustOpened = true;
    this.store.update({ held: undefined });
    if (view)
      this.store.update({ preferences: { ...this.state.preferences, ...view.preferences } });
  }

  private async openAddress({ hash, searchParams }: URL): Promise<boolean> {
    const isOpen = await this.openLink(hash);
    if (isOpen !== undefined) return isOpen;
    searchParams.delete("served");
    if (hasStart(searchParams)) return this.open(await linkedStart(searchParams));
    this.store.complain("That is not a Petri link. Paste the pattern's text, or open its file.");
    return false;
  }

  /** Nothing if the fragment is not one of ours. */
  private async openLink(fragment: string): Promise<boolean | undefined> {
    try {
      const link = readLink(fragment);
      if (!link) return undefined;
      const file = await bytesOf(link.cells);
      return await this.open({ file, fileName: "the link" }, readView(link.view));
    } catch (error) {
      if (!this.isOpen) void this.open({});
      this.store.complain(`The link cannot be opened: ${causeOf(error)}`);
      return false;
    }
  }
}
