// What the page and its worker say to each other.

export interface Cell {
  x: number;
  y: number;
}

/** The texts of a start, named as in the URL and on the command line. */
export interface Start {
  pattern?: string;
  file?: Uint8Array;
  fileName?: string;
  rule?: string;
  size?: string;
  edges?: string;
  fill?: string;
  seed?: string;
  soup?: string;
}

/** A change that the C++ makes. */
export type Edit =
  | { type: "open"; start: Start }
  | { type: "screen"; forSoup: Cell; forPattern: Cell }
  | { type: "rule"; text: string }
  | { type: "counts"; birth: number[]; survival: number[] }
  | { type: "size"; text: string }
  | { type: "edges"; dead: boolean }
  | { type: "threads"; count: number }
  | { type: "randomise"; fill: number; seed: number }
  | { type: "clear" }
  | { type: "stroke"; from: Cell; to: Cell; state: number };

export type Command =
  | Edit
  | { type: "load"; folder: string }
  /** Generations a second: 0 pauses, and Infinity is as fast as possible. */
  | { type: "pace"; speed: number }
  | { type: "step" }
  /** The last frame is on the screen. The worker sends no other until it hears this. */
  | { type: "shown" };

export type Subject = "pattern" | "rule" | "size" | "fill" | "seed" | "other";

export interface Problem {
  subject: Subject;
  message: string;
}

/** What stays the same from one generation to the next. */
export interface World {
  dimensions: 2 | 3;
  rule: string;
  neighbours: number;
  totalistic: boolean;
  birth: number[];
  survival: number[];
  size: string;
  /** 0 if the grid is endless. */
  cells: number;
  /** Of what is in view. */
  extent: [number, number, number];
  edges: "wrap" | "dead" | "other";
  followsScreen: boolean;
  title: string;
  warnings: string[];
  threads: number;
  /** RGBA for each shade. */
  palette: Uint8Array<ArrayBuffer>;
  fill?: number;
  seed?: string;
}

export interface Counts {
  generation: string;
  population: string;
}

export interface FlatFrame extends Counts {
  dimensions: 2;
  width: number;
  height: number;
  shades: Uint8Array<ArrayBuffer>;
}

export interface SolidFrame extends Counts {
  dimensions: 3;
  /** x, y, z and neighbour count of each cell. */
  points: Float32Array<ArrayBuffer>;
  states: Uint8Array<ArrayBuffer>;
}

export type Frame = FlatFrame | SolidFrame;

export interface Preset {
  name: string;
  rule: string;
  dimensions: 2 | 3;
  fill: number;
  soupSide: number;
}

export type Report =
  | { type: "ready"; presets: Preset[]; mostThreads: number }
  /** `rate` is in generations a second. */
  | { type: "frame"; frame: Frame; world: World | undefined; rate: number }
  | { type: "problem"; problem: Problem; during: Command["type"] }
  | { type: "failure"; message: string };
