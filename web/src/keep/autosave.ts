import type { EngineLink } from "../app/engine-link";
import type { Store } from "../app/state";
import type { Viewfinder } from "../app/viewfinder";
import type { RequestType } from "../message";
import type { KeptMark } from "../protocol";
import type { Gallery } from "./gallery";
import { describeView } from "./link";
import type { Work } from "./shelf";

const edits: RequestType[] = [
  "stroke",
  "cancelStroke",
  "build",
  "eraseSelection",
  "fillSelection",
  "moveSelection",
  "turnSelection",
  "stamp",
];
export const replacements: RequestType[] = ["open", "restore", "randomise", "clear"];

type Contents = Omit<Work, "version" | "id" | "savedAt" | "view">;

/** Where one of the session's works is on the shelf. */
interface Place {
  id: string;
  /** What was last put there. */
  last?: Pick<Work, "marks" | "thumbnail">;
  /** What it was restored from, until it has taken that one's place. */
  replaces?: Work;
}

function newPlace(replaces?: Work): Place {
  return { id: crypto.getRandomValues(new Uint32Array(3)).join("-"), replaces };
}

/**
 * Saves the universe as it changes. Each page writes only under ids of its own making, one for each
 * of its session's works, so nothing made by hand is overwritten.
 */
export class Autosave {
  /** The last state that was written out, whether or not it went on the shelf. */
  lastGood: Work | undefined;
  private readonly places = new Map<number, Place>();
  /** The marks are written again only when they have another edition. */
  private past: { edition: number; marks: KeptMark[] } | undefined;
  /** Saves reach the shelf in the order in which they were begun. */
  private queue: Promise<void> = Promise.resolve();
  /** Whether the user has done anything. What a link or a first visit opens needs no keeping. */
  private touched = false;
  /** What has changed since the last save. */
  private stale: "view" | "cells" | undefined;
  private hasUnsavedEdit = false;
  private timer: number | undefined;
  private dueAt = Number.POSITIVE_INFINITY;
  private cost = 0;
  private isAbandoned = false;
  private lastNumber = 0;

  constructor(
    private readonly store: Store,
    private readonly engine: EngineLink,
    private readonly viewfinder: Viewfinder,
    private readonly gallery: Gallery,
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
    addEventListener("visibilitychange", () => this.save());
  }

  untouch(): void {
    this.touched = false;
  }

  /** The engine has died. Its successor is empty, and must not be saved over the work. */
  abandon(): void {
    this.isAbandoned = true;
    this.places.clear();
    this.past = undefined;
  }

  /** The session has restored a work, under that number. */
  adopt(workNumber: number, work: Work): void {
    this.places.set(workNumber, newPlace(work));
  }

  /** To be told of each change that the user asks for, before the engine is. */
  note(change: RequestType): void {
    if (change === "setThreads") return;
    const isEdit = edits.includes(change);
    const replaces = replacements.includes(change);
    // Deleting all the cells starts another work.
    const mayLeaveWork = !isEdit || change === "eraseSelection";
    if ((this.hasUnsavedEdit && mayLeaveWork) || (replaces && this.lastGood?.edited)) this.save();
    if (replaces) this.isAbandoned = false;
    this.hasUnsavedEdit ||= isEdit;
    this.touched = true;
    this.schedule(100);
  }

  /** Saving is held to a small share of the engine's time. */
  private schedule(delay: number, changed: "view" | "cells" = "cells"): void {
    if (this.stale !== "cells") this.stale = changed;
    const wait = Math.max(delay, 3 * this.cost);
    if (performance.now() + wait >= this.dueAt) return;
    this.dueAt = performance.now() + wait;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), wait);
  }

  private save(): void {
    clearTimeout(this.timer);
    this.dueAt = Number.POSITIVE_INFINITY;
    if (!this.stale || this.isAbandoned || !this.store.state.world) return;
    const { touched, stale, lastGood } = this;
    const view = describeView(this.store.state, this.viewfinder).toString();
    // Writing a vast pattern holds the engine up, so a zoom keeps the cells as they were written.
    const writing = stale === "view" && lastGood ? undefined : this.write();
    this.stale = undefined;
    this.hasUnsavedEdit = false;
    this.queue = this.queue.then(async () => {
      const [work, number] = (await writing) ?? [this.lastGood, this.lastNumber];
      if (!work) return;
      const place = this.places.get(number) ?? newPlace();
      const last = place.last ?? place.replaces;
      const isChanged = work.marks !== place.last?.marks;
      // A drawing is known by how it looked when it was drawn.
      const isAsDrawn = String(work.marks?.at(-1)?.generation) === work.generation;
      const thumbnail =
        work.edited && !isAsDrawn
          ? (last?.thumbnail ?? work.thumbnail)
          : (work.thumbnail ?? last?.thumbnail);
      this.lastGood = { ...work, version: 1, id: place.id, savedAt: Date.now(), view, thumbnail };
      this.lastNumber = number;
      const isBlank = work.population === "0" && work.generation === "0";
      const isWanted = touched && !isBlank && (isChanged || !this.gallery.forgotten.has(place.id));
      this.places.set(
        number,
        isWanted ? { id: place.id, last: { marks: work.marks, thumbnail } } : place,
      );
      if (isWanted) await this.gallery.put(this.lastGood, !place.last, place.replaces);
    });
  }

  private async write(): Promise<[Contents | undefined, workNumber: number]> {
    const { past } = this;
    const isEdited = this.hasUnsavedEdit || this.lastGood?.edited;
    const start = performance.now();
    const { value, problem } = await this.engine.ask("keep", {
      knownEdition: past?.edition ?? 0,
      colours: this.store.state.preferences,
      gzip: true,
    });
    this.cost = performance.now() - start;
    if (!value) {
      this.stale = "cells";
      if (isEdited && problem?.subject !== "fatal") this.gallery.complain(problem?.message);
      return [undefined, 0];
    }
    const { bytes: cells, isEdited: edited, title, generation, population, thumbnail } = value;
    const marks =
      value.marks?.map((mark) => ({ ...mark, bytes: mark.bytes ?? cells })) ?? past?.marks;
    this.past = marks && { edition: value.edition, marks };
    return [{ cells, edited, title, generation, population, thumbnail, marks }, value.workNumber];
  }
}
