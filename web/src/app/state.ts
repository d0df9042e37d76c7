import type { Lens, Triple } from "../camera";
import { type Preferences, readPreferences, writePreferences } from "../keep/preferences";
import type { Work } from "../keep/shelf";
import type {
  Box,
  Catalogue,
  Facts,
  Find,
  Insight,
  Outline,
  Palettes,
  Performance,
  Point,
  Problem,
  SearchResult,
  Speed,
  Strip,
  World,
} from "../protocol";

export const panels = ["library", "find", "settings", "view", "share", "kept", "help"] as const;
export type Panel = (typeof panels)[number];
export type Medium = "gif" | "stl" | "vox";
export type Job = "identify" | "census" | "surprise" | "search" | Medium;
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
export interface Finds {
  rule: string;
  soups: number;
  objects: Find[];
}

/** What Identify said. It holds until the cells, rule or grid get another edition. */
export interface CurrentFacts extends Facts {
  edition: number;
}

export interface State {
  world: World | undefined;
  counts: { generation: string; population: string };
  strip: Strip | undefined;
  catalogue: Catalogue;
  /** Whether the session is in `petri serve --native`, and whether that is out of reach. */
  isNative: boolean;
  isCutOff: boolean;

  /** An index into `speeds`, and the generations a second reached. */
  speed: number;
  rate: number;
  playing: boolean;
  seeking: boolean;
  asksGeneration: boolean;

  /** As last painted. There is none unless the view is flat. */
  lens: Lens | undefined;
  palettes: Palettes | undefined;
  script: Performance | undefined;
  follows: boolean;
  layer: bigint | undefined;
  cuts: Triple;
  /** Whether the 3D picture has less in it than was asked for. */
  simplified: boolean;
  preferences: Preferences;

  tool: Tool;
  /** What a tap does in a solid view. */
  building: "add" | "remove" | undefined;
  drawState: number;
  pointer: Point | undefined;
  /** The session's, but shown at once while it is being dragged out. */
  selection: Box | undefined;
  held: Held | undefined;
  insight: Insight | undefined;

  panel: Panel | undefined;
  /** If a field is at fault, it has the text that was refused. */
  problem: (Problem & { text?: string }) | undefined;
  /** What is in the field for pasting, which outlasts its panel. */
  pastedText: string;
  /** News, which goes by itself. */
  news: string | undefined;
  /** Why nothing can run. */
  failure: string | undefined;
  /** Whether the engine has been silent for too long. */
  stuck: boolean;
  works: Work[];
  offer: Work | undefined;
  recording: boolean;
  /** A step of the lesson is shown for as long as its own start is. */
  lesson: "offered" | { index: number; startNumber?: number } | undefined;

  /** What other engines are busy with, and what they have found. */
  jobs: Job[];
  facts: CurrentFacts | undefined;
  finds: Finds | undefined;
  /** A parent has the edition of the cells that it is of. */
  searched: (SearchResult & { edition?: number }) | undefined;
}

export class Store {
  state: State = {
    world: undefined,
    counts: { generation: "0", population: "0" },
    strip: undefined,
    catalogue: { formats: [], presets: [], patterns: [], symmetries: [[], []] },
    isNative: false,
    isCutOff: false,
    speed: 4,
    rate: 0,
    playing: false,
    seeking: false,
    asksGeneration: false,
    lens: undefined,
    palettes: undefined,
    script: undefined,
    follows: false,
    layer: undefined,
    cuts: [0, 0, 0],
    simplified: false,
    preferences: readPreferences(),
    tool: "draw",
    building: undefined,
    drawState: 1,
    pointer: undefined,
    selection: undefined,
    held: undefined,
    insight: undefined,
    panel: undefined,
    problem: undefined,
    pastedText: "",
    news: undefined,
    failure: undefined,
    stuck: false,
    works: [],
    offer: undefined,
    recording: false,
    lesson: undefined,
    jobs: [],
    facts: undefined,
    finds: undefined,
    searched: undefined,
  };
  private readonly listeners = new Set<(state: State, old: State) => void>();
  private newsTimer: number | undefined;

  watch(listener: (state: State, old: State) => void): void {
    this.listeners.add(listener);
  }

  /** Resolves now, or at the first update after which the test holds. */
  until(test: (state: State) => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (state: State): void => {
        if (!test(state)) return;
        this.listeners.delete(check);
        resolve();
      };
      this.listeners.add(check);
      check(this.state);
    });
  }

  update(change: Partial<State>): void {
    const old = this.state;
    this.state = { ...old, ...change };
    for (const listener of this.listeners) listener(this.state, old);
  }

  prefer(change: Partial<Preferences>): void {
    this.update({ preferences: { ...this.state.preferences, ...change } });
    // The state may also hold a script's or a link's choices, which are not the user's.
    writePreferences({ ...readPreferences(), ...change });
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
