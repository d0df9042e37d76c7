import { clamp, type Spot } from "../camera";
import { copyText } from "../keep/clipboard";
import type { Answer } from "../message";
import type { Box, Outline, Point, Start, Turn } from "../protocol";
import type { Host } from "./host";
import { newSeed } from "./starts";
import type { Held, Tool } from "./state";

type Gesture =
  | { kind: "stroke"; last: Point; state: number }
  | { kind: "select"; anchor: Point }
  | { kind: "move"; grip: Point; last: Point; first: Point }
  | { kind: "place" | "inspect" };

function plus(a: Point, b: Point, times = 1n): Point {
  return { x: a.x + b.x * times, y: a.y + b.y * times, z: a.z + b.z * times };
}

function halfOf(size: Point): Point {
  return { x: size.x / 2n, y: size.y / 2n, z: size.z / 2n };
}

function spanning(a: Point, b: Point): Box {
  const first = { x: clamp(a.x, a.x, b.x), y: clamp(a.y, a.y, b.y), z: a.z };
  const last = plus(plus(a, b), first, -1n);
  return { first, size: plus(plus(last, first, -1n), { x: 1n, y: 1n, z: 1n }) };
}

function holds({ first, size }: Box, cell: Point): boolean {
  return (["x", "y"] as const).every(
    (axis) => cell[axis] >= first[axis] && cell[axis] < first[axis] + size[axis],
  );
}

/** What the tools do to a flat view. */
export class Editor {
  /** The last text copied, for browsers that keep their clipboard to themselves. */
  copied: string | undefined;
  private gesture: Gesture | undefined;
  private isExplaining = false;
  private isSelectingAll = false;

  constructor(private readonly app: Host) {
    app.store.watch((state, old) => {
      if (state.selection) this.isSelectingAll = false;
      if (
        state.tool === "inspect" &&
        (state.counts !== old.counts || state.pointer !== old.pointer)
      ) {
        void this.explain();
      }
    });
  }

  /** Whether a drag should move the view instead. Single cells cannot be aimed at from far out. */
  get pans(): boolean {
    const { tool, held } = this.app.state;
    const scale = this.app.viewfinder.lens?.camera.scale;
    return !scale || (!held && (tool === "move" || (tool !== "select" && scale < 1 / 8)));
  }

  /** A press that did not move, where a drag would have moved the view. */
  tap(spot: Spot, erases: boolean): void {
    const { viewfinder, store } = this.app;
    const { tool, building, drawState, held } = store.state;
    if (!viewfinder.lens && building) {
      const state = erases || building === "remove" ? 0 : drawState;
      void this.app.change({ type: "build", ray: viewfinder.rayThrough(spot), state });
    } else if (viewfinder.lens && this.pans && !held && tool !== "move") {
      store.tell(`The cells are too small to aim at. Zoom in to ${tool}`);
    }
  }

  choose(tool: Tool): void {
    this.gesture = undefined;
    this.app.store.update({ tool, held: undefined, insight: undefined, asksGeneration: false });
    if (tool !== "select" && tool !== "move") this.deselect();
  }

  press(spot: Spot, erases = false): void {
    const cell = this.cellAt(spot);
    if (!cell) return;
    const { tool, held, selection, drawState } = this.app.state;
    if (held) {
      this.gesture = { kind: "place" };
    } else if (erases || tool === "draw" || tool === "erase") {
      const state = erases || tool === "erase" ? 0 : drawState;
      this.gesture = { kind: "stroke", last: cell, state };
      void this.app.change({ type: "stroke", from: cell, to: cell, state, continues: false });
    } else if (tool === "inspect") {
      this.gesture = { kind: "inspect" };
    } else if (selection && holds(selection, cell)) {
      this.gesture = { kind: "move", grip: cell, last: cell, first: selection.first };
      void this.lift();
    } else {
      this.gesture = { kind: "select", anchor: cell };
      this.deselect();
    }
    this.point(spot);
  }

  /** The pointer is here, pressed or not. */
  point(spot: Spot): void {
    const cell = this.cellAt(spot);
    if (!cell) return;
    const { gesture } = this;
    const { store, state } = this.app;
    const isSame = (other?: Point): boolean =>
      other?.x === cell.x && other.y === cell.y && other.z === cell.z;
    if (!isSame(state.pointer)) store.update({ pointer: cell });
    if (gesture?.kind === "stroke" && !isSame(gesture.last)) {
      void this.app.change({
        type: "stroke",
        from: gesture.last,
        to: cell,
        state: gesture.state,
        continues: true,
      });
      gesture.last = cell;
    } else if (gesture?.kind === "select" && (state.selection || !isSame(gesture.anchor))) {
      store.update({ selection: spanning(gesture.anchor, cell) });
      this.app.engine.tell({ type: "select", from: gesture.anchor, to: cell });
    } else if (gesture?.kind === "move") {
      gesture.first = plus(gesture.first, plus(cell, gesture.last, -1n));
      gesture.last = cell;
      store.update({ held: state.held && { ...state.held, at: gesture.first } });
    } else if (state.held) {
      store.update({
        held: { ...state.held, at: plus(cell, halfOf(state.held.outline.cells), -1n) },
      });
    }
  }

  release(): void {
    const { gesture } = this;
    const { held } = this.app.state;
    this.abandon();
    if (gesture?.kind === "move") {
      const { grip: from, last: to } = gesture;
      if (from.x !== to.x || from.y !== to.y)
        void this.app.change({ type: "moveSelection", from, to });
    } else if (gesture?.kind === "place" && held) {
      void this.stamp(held);
    }
  }

  /** Ends a gesture, and takes back what it has drawn. */
  cancel(): void {
    if (this.gesture?.kind === "stroke") void this.app.change({ type: "cancelStroke" });
    this.abandon();
  }

  /** Ends a gesture with no further effect. */
  abandon(): void {
    if (this.gesture?.kind === "move") this.app.store.update({ held: undefined });
    this.gesture = undefined;
  }

  /** For the keyboard, whose pointer is the middle of the view. A selection takes two presses. */
  actAtCentre(): void {
    const centre = this.app.viewfinder.lens?.centre;
    if (!centre || this.pans) return;
    if (this.gesture) {
      this.release();
      return;
    }
    this.press(centre);
    if (this.app.state.tool !== "select" || this.app.state.held) this.release();
  }

  selectAll(): void {
    if (!this.app.viewfinder.lens) return;
    this.app.store.update({ tool: "select", held: undefined });
    this.isSelectingAll = true;
    this.app.engine.tell({ type: "selectAll" });
  }

  letGo(): void {
    this.abandon();
    if (this.app.state.held) this.app.store.update({ held: undefined });
    else this.deselect();
  }

  erase(): void {
    if (this.hasSelection) void this.app.change({ type: "eraseSelection" });
  }

  fill(): void {
    if (this.hasSelection) void this.app.change({ type: "fillSelection", seed: newSeed() });
  }

  /** Turns what is held, or else the selection. */
  turn(turn: Turn): void {
    const { held } = this.app.state;
    if (held?.use === "dragged") return;
    if (held) void this.show(this.app.engine.ask("turnHeld", { turn }), held.use);
    else if (this.hasSelection) void this.app.change({ type: "turnSelection", turn });
  }

  async copy(cuts: boolean): Promise<void> {
    if (!this.hasSelection) return;
    const { app } = this;
    const asked = app.valueOf(cuts ? app.cut() : app.engine.ask("copySelection", {}));
    const isCopied = copyText(asked);
    const text = await asked;
    if (text === undefined) return;
    this.copied = text;
    const refusal = "Copied for this page only, since the browser refused its clipboard";
    if (!(await isCopied)) app.store.tell(refusal);
    else if (!cuts) app.store.tell("Copied");
  }

  async pasteFromClipboard(): Promise<void> {
    const text = (await navigator.clipboard?.readText().catch(() => undefined)) || this.copied;
    if (text) await this.paste(new Blob([text]), "the pasted text");
    else
      this.app.store.complain("There is nothing to paste, or the browser refused its clipboard.");
  }

  async paste(blob: Blob, fileName: string): Promise<void> {
    const file = await this.app.read(blob, fileName);
    if (file) await this.hold({ file, fileName }, "once");
  }

  hold(start: Start, use: Held["use"]): Promise<void> {
    return this.show(this.app.engine.ask("hold", { start }), use);
  }

  /** What is put down once becomes the selection. If there is no room for it, it stays in hand. */
  private async stamp(held: Held): Promise<void> {
    const { store } = this.app;
    const selects = held.use === "once";
    if (selects) store.update({ held: undefined });
    const isPlaced = await this.app.change({ type: "stamp", at: held.at, selects });
    if (selects) store.update(isPlaced ? { tool: "select" } : { held });
  }

  /** Centres what is now held on what was held before, or else on the view. */
  private async show(asked: Promise<Answer<Outline>>, use: Held["use"]): Promise<void> {
    const { viewfinder, store } = this.app;
    const outline = await this.app.valueOf(asked);
    const { held } = store.state;
    const centre = held
      ? plus(held.at, halfOf(held.outline.cells))
      : this.cellAt(viewfinder.lens?.centre ?? [0, 0]);
    if (outline && centre)
      store.update({ held: { outline, at: plus(centre, halfOf(outline.cells), -1n), use } });
    else if (outline) store.tell("Choose a slice to place cells in");
  }

  private async lift(): Promise<void> {
    const { value: outline } = await this.app.engine.ask("holdSelection", {});
    if (outline && this.gesture?.kind === "move")
      this.app.store.update({ held: { outline, at: this.gesture.first, use: "dragged" } });
  }

  private deselect(): void {
    this.isSelectingAll = false;
    this.app.store.update({ selection: undefined });
    this.app.engine.tell({ type: "deselect" });
  }

  /** One that has been asked for counts, so that a quick second key is not lost. */
  private get hasSelection(): boolean {
    return !!this.app.state.selection || this.isSelectingAll;
  }

  private get layer(): bigint {
    return this.app.state.world?.dimensions === 3 ? (this.app.state.layer ?? 0n) : 0n;
  }

  private cellAt(spot: Spot): Point | undefined {
    return this.app.viewfinder.lens?.cellAt(spot, this.layer);
  }

  private async explain(): Promise<void> {
    const { pointer: cell, counts } = this.app.state;
    if (!cell || this.isExplaining) return;
    this.isExplaining = true;
    const value = await this.app.valueOf(this.app.engine.ask("explain", { cell }));
    this.isExplaining = false;
    const { tool, pointer, counts: now } = this.app.state;
    if (tool !== "inspect") return;
    this.app.store.update({ insight: value });
    if (pointer !== cell || now !== counts) void this.explain();
  }
}
