import type { EngineLink } from "../app/engine-link";
import type { Store } from "../app/state";
import type { Viewfinder } from "../app/viewfinder";
import type { RequestType } from "../message";
import { describeView } from "./link";
import { shelf, type Work } from "./shelf";

/** How many works that were only opened and run stay on the shelf. */
const maxUnedited = 10;
const replacements: RequestType[] = ["open", "randomise", "clear", "rewind"];
const edits: RequestType[] = [
  "stroke",
  "eraseSelection",
  "fillSelection",
  "moveSelection",
  "turnSelection",
  "stamp",
  "setRule",
  "toggleBirth",
  "toggleSurvival",
  "setSize",
  "setEdges",
];

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/**
 * Saves the universe as it changes. Each page writes only under ids of its own making, and takes a
 * new one when edited work is replaced, so nothing made by hand is overwritten.
 */
export class Autosave {
  /** The last state that was written out, whether or not it went on the shelf. */
  lastGood: Work | undefined;
  private id = newId();
  private edited = false;
  /** Whether the user has done anything. What a link or a first visit opens needs no keeping. */
  private touched = false;
  /** What has changed since the last save. */
  private stale: "view" | "cells" | undefined;
  private hasUnsavedEdit = false;
  private timer: number | undefined;
  private dueAt = Number.POSITIVE_INFINITY;
  private cost = 0;
  private hasComplained = false;
  private isAbandoned = false;

  constructor(
    private readonly store: Store,
    private readonly engine: EngineLink,
    private readonly viewfinder: Viewfinder,
  ) {
    store.watch((state, old) => {
      const moved =
        state.counts.generation !== old.counts.generation ||
        state.world?.startNumber !== old.world?.startNumber;
      const runs = state.playing || state.seeking;
      if (state.playing && !old.playing && !this.hasUnsavedEdit)
        this.dueAt = Number.POSITIVE_INFINITY;
      if (moved || old.playing !== state.playing || old.seeking !== state.seeking) {
        // The engine cannot hear a pause while it writes, so a run is seldom saved if that is slow.
        const interval = this.cost < 40 ? 4000 : 60_000;
        this.schedule(this.lastGood && runs ? interval : 100);
      } else if (this.touched && !runs && state.lens?.camera.scale !== old.lens?.camera.scale) {
        this.schedule(2000, "view");
      }
    });
    addEventListener("visibilitychange", () => void this.save());
    void this.offer();
  }

  untouch(): void {
    this.touched = false;
  }

  /** The engine has died. Its successor is empty, and must not be saved over the work. */
  abandon(): void {
    this.isAbandoned = true;
  }

  /** To be told of each change that the user asks for, before the engine is. */
  note(change: RequestType): void {
    if (change === "setThreads") return;
    if (this.edited && replacements.includes(change)) {
      void this.save();
      this.id = newId();
      this.edited = false;
    }
    if (change === "open") this.isAbandoned = false;
    // Undo may bring edited work back.
    this.edited ||= edits.includes(change) || change === "undo";
    this.hasUnsavedEdit ||= change !== "step";
    this.touched = true;
    this.schedule(100);
  }

  decline(): void {
    this.store.update({ offer: undefined });
    this.store.prefer({ declinedAt: Date.now() });
  }

  async forget(id: string): Promise<void> {
    await shelf.remove(id).catch((error) => this.complain(error));
    await this.list();
  }

  async list(): Promise<Work[]> {
    const works = await shelf.list().catch(() => []);
    this.store.update({ works });
    return works;
  }

  private async offer(): Promise<void> {
    const works = await this.list();
    const fresh = works.filter(({ savedAt }) => savedAt > this.store.state.preferences.declinedAt);
    this.store.update({ offer: fresh[0] });
    for (const { id } of works.filter(({ edited }) => !edited).slice(maxUnedited))
      await this.forget(id);
  }

  /** Saving is held to a small share of the engine's time. */
  private schedule(delay: number, changed: "view" | "cells" = "cells"): void {
    if (this.stale !== "cells") this.stale = changed;
    const wait = Math.max(delay, 3 * this.cost);
    if (performance.now() + wait >= this.dueAt) return;
    this.dueAt = performance.now() + wait;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.save(), wait);
  }

  private async save(): Promise<void> {
    clearTimeout(this.timer);
    this.dueAt = Number.POSITIVE_INFINITY;
    if (!this.stale || this.isAbandoned || !this.store.state.world) return;
    const { id, edited, touched, stale, lastGood } = this;
    this.stale = undefined;
    this.hasUnsavedEdit = false;
    // Writing a vast pattern holds the engine up, so a zoom keeps the cells as they were written.
    const cells =
      stale === "view" && lastGood && !this.engine.awaits("write") ? lastGood : await this.write();
    if (!cells) return;
    const view = describeView(this.store.state, this.viewfinder).toString();
    this.lastGood = { ...cells, version: 1, id, savedAt: Date.now(), edited, view };
    if (!touched) return;
    try {
      await shelf.put(this.lastGood);
      this.hasComplained = false;
      if (this.store.state.panel === "share") await this.list();
    } catch (error) {
      this.complain(error);
    }
  }

  private async write(): Promise<
    Pick<Work, "cells" | "title" | "generation" | "population"> | undefined
  > {
    const { edited } = this;
    const start = performance.now();
    const { value, problem } = await this.engine.ask("write", { gzip: true });
    this.cost = performance.now() - start;
    if (!value) {
      this.stale = "cells";
      if (edited && problem?.subject !== "fatal") this.complain(problem?.message);
      return undefined;
    }
    const { bytes: cells, title, generation, population } = value;
    return { cells, title, generation, population };
  }

  private complain(error: unknown): void {
    if (this.hasComplained) return;
    this.hasComplained = true;
    const refusal =
      error instanceof DOMException && error.name === "QuotaExceededError"
        ? "its storage is full"
        : "it forbids storage";
    const cause = typeof error === "string" ? error : refusal;
    this.store.complain(
      `Your work is not being kept in this browser: ${cause}. Save it as a file, under Share.`,
    );
  }
}
