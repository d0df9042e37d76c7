/** A number that is exact: a safe integer, or a bigint. */
export type Whole = number | bigint;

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
  theme?: Theme;
}
