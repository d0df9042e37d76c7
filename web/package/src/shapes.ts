import type { Colouring } from "../../src/protocol.js";

/** A number that is exact: a safe integer, or a bigint. */
export type Whole = number | bigint;

export type OneOrMany<Item> = Item | readonly Item[];

export type Theme = "green" | "light" | "colour-blind";

/** The command line's options. With neither `pattern` nor `file`, the start is a soup. */
export interface Start {
  /** A built-in name or an apgcode. */
  pattern?: string;
  /** The content of a pattern file, in any format. */
  file?: string | Uint8Array;
  /** Whether a table of numbers in the file is a matrix or a list of cells. */
  format?: "csv" | "points";
  rule?: string;
  /** `64x48`, `16x16x16` or `infinite`. */
  size?: string;
  edges?: "wrap" | "dead";
  fill?: number | string;
  seed?: Whole | string;
  /** The soup's extent. */
  soup?: string;
  /** On a bounded grid, the chances that a cell flips, and that it follows the rule at all. */
  noise?: number | string;
  updateRate?: number | string;
}

/** Each is [x, y] or [x, y, z]. */
export interface Box {
  first: readonly Whole[];
  size: readonly Whole[];
}

/** As `petri render` takes them. */
export interface RenderOptions {
  generations?: Whole;
  from?: Whole;
  step?: Whole;
  width?: number;
  height?: number;
  scale?: number;
  fps?: number;
  yaw?: number;
  pitch?: number;
  spin?: number;
  plain?: boolean;
  /** A theme, or two to four colours such as `#fff,#147`: background, young, old and trail. */
  theme?: Theme | `#${string}`;
  colour?: Colouring;
  particles?: boolean;
  cut?: [side: number, top: number, front: number];
  view?: Box;
  slice?: boolean;
  transparent?: boolean;
  sheet?: boolean;
  columns?: number;
  base?: boolean;
  loose?: boolean;
}

export interface ManyOptions {
  /** Of each grid. */
  size: readonly Whole[];
  rule?: string;
  generations?: Whole;
}

/** As `petri sweep` takes them. A chance may be a range, such as `0.1:0.9:0.1`. */
export interface SweepOptions {
  rule?: OneOrMany<string>;
  size?: OneOrMany<string>;
  edges?: "wrap" | "dead";
  fill?: OneOrMany<number | string>;
  noise?: OneOrMany<number | string>;
  updateRate?: OneOrMany<number | string>;
  seeds?: number;
  seed?: number;
  generations?: number;
}

/** As `petri census` takes them. */
export interface CensusOptions {
  rule?: string;
  symmetry?: string;
  seed?: Whole;
  side?: number;
  fill?: number;
  /** A root, for Catagolue's soups. */
  catagolue?: string;
}

export interface ExploreOptions {
  /** Of rules that are drawn at random. */
  dimensions?: 2 | 3;
  seed?: Whole;
}
