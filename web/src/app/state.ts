import type { Lens, Triple } from "../camera";
import { type Preferences, readPreferences, writePreferences } from "../keep/preferences";
import type { Work } from "../keep/shelf";
import type {
  Box,
  Catalogue,
  Find,
  Insight,
  Outline,
  Palettes,
  Point,
  Problem,
  Speed,
  World,
} from "../protocol";

export type Panel = "library" | "find" | "settings" | "view" | "share" | "help";
export type Medium = "gif" | "stl" | "vox";
export type Tool = "draw" | "erase" | "move" | "select" | "inspect";

export const speeds: Speed[] = [
  ...[1, 2, 5, 10, 20, 30, 60, 120, 240].map((rate) => ({ rate, step: 1 })),
  ...[3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 48].map((power) => ({ rate: 60, step: 2 ** power })),
  { step: 1 },
];

/** Cells that follow the pointer until they are put down. */
export interface Held {
  outline: Outline;
  /** Where their first cell would go. */
  at: Point;
  /** A selection that is dragged, or what is put down once, or again and again. */
  use: "dragged" | "once" | "repeatedly";
}

/** What a census or a survey has found. */
export interface Haul {
  rule: string;
  soups: number;
  objects: Find[];
}

export interface State {
  world: World | undefined;
  counts: { generation: string; population: string };
  /** Generation and population along the run so far. */
  samples: [number, number][];
  catalogue: Catalogue;
  /** Whether the session is in `petri serve --native`, and whether that is out of reach. */
  isNative: boolean;
  isCutOff: boolean;

  /** An index into `speeds`, and the generations a second reached. */
  speed: number;
  rate: number;
  playing: boolean;
  seeking: boolean;
  fill: number;

  /** As last painted. There is none unless the view is flat. */
  lens: Lens | undefined;
  palettes: Palettes | undefined;
  follows: boolean;
  layer: bigint | undefined;
  cuts: Triple;
  /** Whether the 3D picture has less in it than was asked for. */
  simplified: boolean;
  preferences: Preferences;

  tool: Tool;
  drawState: number;
  pointer: Point | undefined;
  /** The session's, but shown at once while it is being dragged out. */
  selection: Box | undefined;
  held: Held | undefined;
  insight: Insight | undefined;

  panel: Panel | undefined;
  problem: Problem | undefined;
  /** Good news, which goes by itself. */
  news: string | undefined;
  /** Why nothing can run. */
  failure: string | undefined;
  /** Whether the engine has been silent for too long. */
  stuck: boolean;
  works: Work[];
  offer: Work | undefined;
  recording: boolean;

  /** What the second engine is busy with, and what it has found. */
  search: "identify" | "census" | "surprise" | Medium | undefined;
  facts: [string, string][];
  haul: Haul | undefined;
}

export class Store {
  state: State = {
    world: undefined,
    counts: { generation: "0", population: "0" },
    samples: [],
    catalogue: { formats: [], presets: [], patterns: [], symmetries: [[], []] },
    isNative: false,
    isCutOff: false,
    speed: 4,
    rate: 0,
    playing: false,
    seeking: false,
    fill: 0.5,
    lens: undefined,
    palettes: undefined,
    follows: false,
    layer: undefined,
    cuts: [0, 0, 0],
    simplified: false,
    preferences: readPreferences(),
    tool: "draw",
    drawState: 1,
    pointer: undefined,
    selection: undefined,
    held: undefined,
    insight: undefined,
    panel: undefined,
    problem: undefined,
    news: undefined,
    failure: undefined,
    stuck: false,
    works: [],
    offer: undefined,
    recording: false,
    search: undefined,
    facts: [],
    haul: undefined,
  };
  private readonly listeners: ((state: State, old: State) => void)[] = [];
  private newsTimer: number | undefined;

  watch(listener: (state: State, old: State) => void): void {
    this.listeners.push(listener);
  }

  update(change: Partial<State>): void {
    const old = this.state;
    this.state = { ...old, ...change };
    for (const listener of this.listeners) listener(this.state, old);
  }

  prefer(change: Partial<Preferences>): void {
    this.update({ preferences: { ...this.state.preferences, ...change } });
    writePreferences(this.state.preferences);
  }

  complain(message: string): void {
    this.update({ problem: { subject: "other", message } });
  }

  tell(news: string): void {
    this.update({ news });
    clearTimeout(this.newsTimer);
    this.newsTimer = setTimeout(() => this.update({ news: undefined }), 2000 + 50 * news.length);
  }
}
