// Made from src/session by the build target update_types.

export type Bytes = Uint8Array<ArrayBuffer>;

export type Subject = "pattern" | "rule" | "size" | "fill" | "seed" | "generations" | "engine" | "other" | "malformed" | "fatal";

export interface Problem {
  subject: Subject;
  message: string;
}

export type Tiling = "squares" | "hexagons" | "triangles";

export interface Point {
  x: bigint;
  y: bigint;
  z: bigint;
}

export interface Box {
  first: Point;
  size: Point;
}

export type Edges = "wrap" | "dead" | "klein-top" | "klein-sides" | "cross-surface" | "sphere";

/** All that is known of the cells, apart from their picture and counts. */
export interface World {
  dimensions: number;
  rule: string;
  states: number;
  neighbours: number;
  crowded: number;
  tiling: Tiling;
  totalistic: boolean;
  tabled: boolean;
  range: number;
  inverts: boolean;
  birth: number[];
  survival: number[];
  size: string;
  grid: Box;
  bounded: boolean;
  edges: Edges;
  followsScreen: boolean;
  startNumber: number;
  edition: number;
  title: string;
  warnings: string[];
  selection?: Box;
  fill: number;
  seed?: string;
  noise: number;
  updateRate: number;
  threads: number;
  maxThreads: number;
  engine: string;
  canUndo: boolean;
  canRedo: boolean;
  canGoBack: boolean;
}

export type FrameKind = "flat" | "points" | "faces";

/** Pixels of 2^zoom cells a side, from the cell at `corner`. */
export interface Frame {
  kind: FrameKind;
  shading: number;
  corner: Point;
  zoom: number;
  size: [number, number, number];
  bytes: Bytes;
}

/** The time line, as the page draws it. See src/session/strip.h. */
export interface Strip {
  first: string;
  last: string;
  steps: number;
  present: number;
  changes: number[];
  heights: Bytes;
  most: number;
  isExact: boolean;
}

export interface OwnColours {
  background: string;
  young: string;
  old: string;
  trail: string;
}

/** The rows are 256 RGBA colours for each shading. */
export interface Palettes {
  named: OwnColours;
  rows: Bytes;
}

/** Steps a second, or no rate for flat out, and generations to a step. */
export interface Speed {
  rate?: number;
  step: number;
}

/** A script's text, at a place among the cells or in an embedded view's image. */
export interface Label {
  x: number;
  y: number;
  size: number;
  alpha: number;
  colour?: string;
  text: string;
}

/** What a pattern's script asks of the page, and shows now. */
export interface Performance {
  starts: boolean;
  speed?: Speed;
  hasLines?: boolean;
  colours?: OwnColours;
  note: string;
  labels: Label[];
  caption: string;
}

/** What is in the middle, in 65536ths of a cell, and CSS pixels to a cell. */
export interface Camera {
  x: bigint;
  y: bigint;
  scale: number;
  fitted?: boolean;
}

/** All that the page shows of one moment. */
export interface Scene {
  generation: string;
  population: string;
  world: World;
  frame: Frame;
  cells?: Box;
  strip: Strip;
  palettes?: Palettes;
  rate: number;
  script?: Performance;
  camera: Camera;
  fitting: number;
  serial: number;
  posing: number;
  follows: boolean;
  layer?: bigint;
  cuts: [number, number, number];
}

export type Activity = "idle" | "playing" | "seeking";

/** With an id, the answer to that request. Without, what came of a turn. */
export interface Report {
  id?: number;
  value?: unknown;
  problem?: Problem;
  remarks?: string[];
  scene?: Scene;
  activity?: Activity;
  isStopped?: boolean;
}

/** The texts of a start, named as in a link and on the command line. */
export interface Start {
  pattern?: string;
  file?: Bytes;
  fileName?: string;
  format?: string;
  rule?: string;
  size?: string;
  edges?: string;
  fill?: string;
  seed?: string;
  soup?: string;
  noise?: string;
  updateRate?: string;
}

/** How a start is to be seen. What is left out is chosen to suit. */
export interface FirstView {
  camera?: Camera;
  follows?: boolean;
  layer?: bigint;
  cuts?: [number, number, number];
}

/** A change on the time line. With no bytes, it is the latest state. */
export interface KeptMark {
  generation: bigint;
  bytes?: Bytes;
  isEdit: boolean;
  forgottenFrom?: bigint;
}

/** A line of sight, in cells, which starts at `from` beyond the anchor. */
export interface Ray {
  anchor: Point;
  from: [number, number, number];
  direction: [number, number, number];
}

export type Turn = "left" | "right" | "flipX" | "flipY";

/** What is about to be stamped. The corner counts from its first cell. */
export interface Outline {
  frame: Frame;
  cells: Point;
}

/** The window in CSS pixels, and how much the bars and a panel cover. */
export interface Viewport {
  width: number;
  height: number;
  top: number;
  bottom: number;
  pixelRatio: number;
  right: number;
}

export interface Colours {
  theme: string;
  own?: OwnColours;
}

/** How the page wants to see the cells. See src/session/framer.h. */
export interface View {
  viewport: Viewport;
  camera: Camera;
  fitting: number;
  serial: number;
  posing: number;
  isHeld: boolean;
  follows: boolean;
  layer?: bigint;
  cubes: boolean;
  cuts: [number, number, number];
  budget: number;
  colours: Colours;
}

export interface Neighbour {
  offset: Point;
  alive: boolean;
}

/** A cell, the state that it will have next, and its neighbours. */
export interface Insight {
  cell: Point;
  state: number;
  next: number;
  liveNeighbours: number;
  around: Neighbour[];
}

export interface Format {
  name: string;
  title: string;
  dimensions: number;
}

/** A well-known rule, with a soup that shows it off. */
export interface NamedRule {
  name: string;
  rule: string;
  dimensions: number;
  fill: number;
  soupSide: number;
}

/** An entry in the library of patterns. */
export interface BuiltIn {
  name: string;
  title: string;
  discoverer: string;
  description: string;
  behaviour: string;
  rule: string;
  dimensions: number;
}

/** What there is to choose from. The symmetries are for 2D, and for 3D. */
export interface Catalogue {
  formats: Format[];
  presets: NamedRule[];
  patterns: BuiltIn[];
  symmetries: [string[], string[]];
}

/** The cells of an oscillator that repeat with one period. */
export interface CellsOfPeriod {
  period: number;
  cells: [number, number][];
}

/** Labels and values, and for a small 2D oscillator a map of its periods. */
export interface Facts {
  rows: [string, string][];
  periodMap: CellsOfPeriod[];
}

/** An object, and how many of it there are. A census's sample can be opened. */
export interface Find {
  apgcode: string;
  name: string;
  count: number;
  sample: string;
  replay: string;
  catagolueCode: string;
}

/** A soup that took long to settle. */
export interface LongLife {
  lifespan: number;
  sample: string;
  replay: string;
}

/** The objects that soups left, the commonest first. */
export interface Census {
  rule: string;
  symmetry: string;
  seed: bigint;
  soups: number;
  objects: Find[];
  side: number;
  fill: number;
  settled: number;
  longestLived: LongLife[];
  root: string;
}

export type Temper = "dies" | "freezes" | "boils" | "explodes" | "lively";

/** What soups do under a rule. */
export interface Survey {
  rule: string;
  behaviour: Temper;
  soups: number;
  fill: number;
  spaceships: Find[];
  oscillators: Find[];
  command: string;
  link: string;
}

export type Goal = "ship" | "oscillator" | "still-life" | "predecessor";

/** A pattern that a search found. */
export interface Solution {
  population: number;
  rle: string;
  apgcode: string;
  name: string;
  link: string;
}

/** What a search found. The population and the RLE are its first solution's. */
export interface SearchResult {
  result: string;
  complete: boolean;
  scope: string;
  population?: number;
  rle?: string;
  solutions: Solution[];
}

/** A pattern file. */
export interface Written {
  bytes: Bytes;
  warnings: string[];
  ending: string;
  generation: string;
  edition: number;
}

/** What to store of a work. */
export interface Kept {
  bytes: Bytes;
  marks?: KeptMark[];
  edition: number;
  workNumber: number;
  isEdited: boolean;
  title: string;
  generation: string;
  population: string;
  thumbnail?: Bytes;
}

export type Colouring = "neighbours" | "age" | "state" | "position";

/** What to render, as `petri render` takes it. */
export interface Shot {
  generations?: string;
  from?: string;
  step?: string;
  width?: number;
  height?: number;
  scale?: number;
  yaw?: number;
  pitch?: number;
  colouring?: Colouring;
  slice?: boolean;
  view?: Box;
  plain?: boolean;
  fps?: number;
  spin?: number;
  particles?: boolean;
  cuts?: [number, number, number];
  transparent?: boolean;
  sheet?: boolean;
  columns?: number;
  loose?: boolean;
  base?: boolean;
  colours: Colours;
}

export interface Preview {
  width: number;
  rgba: Bytes;
}

export interface Rendered {
  bytes: Bytes;
  warnings: string[];
}

/** The least and the greatest coordinates of the cells, inclusive. */
export interface Bounds {
  min: bigint[];
  max: bigint[];
}

/** Where a universe has got to. */
export interface Status {
  generation: bigint;
  population: bigint;
  bounds?: Bounds;
  rule: string;
  engine: string;
  size: string;
  dimensions: number;
  edges: string;
  simd: string;
  seed?: bigint;
  fill?: number;
  noise?: number;
  updateRate?: number;
}

export type Mode = "or" | "and" | "xor" | "subtract" | "copy";

export type Axis = "x" | "y" | "z";

export type Kind = "empty" | "still-life" | "oscillator" | "spaceship" | "gun" | "puffer" | "settles" | "dies" | "unknown";

/** The least and the most cells. */
export interface PopulationRange {
  min: number;
  max: number;
}

/** The least and the greatest rule in which a pattern behaves the same. */
export interface RuleRange {
  min: string;
  max: string;
}

/** What a gun or a puffer sends one way, or leaves, in each period. */
export interface Emission {
  apgcode: string;
  name: string;
  count: number;
  speed: string;
  direction: string;
}

export type Growth = "linear" | "quadratic" | "other";

/** What becomes of a pattern on its own grid. */
export interface GridFate {
  kind: Kind;
  lifespan?: number;
  period?: number;
  grid: string;
}

/** What a pattern is. What does not apply to its kind is absent or empty. */
export interface Identity {
  kind: Kind;
  apgcode: string;
  name: string;
  period?: number;
  displacement?: number[];
  speed: string;
  lifespan?: number;
  finalPopulation?: number;
  heat?: number;
  objects: Find[];
  reason: string;
  population?: PopulationRange;
  rule: string;
  rules?: RuleRange;
  emits: Emission[];
  growth?: Growth;
  growthRate?: number;
  growthExponent?: number;
  mod?: number;
  symmetry: string;
  rotor?: number;
  stator?: number;
  volatility?: number;
  strictVolatility?: number;
  temperature?: number;
  onGrid?: GridFate;
  grid: string;
  catagolueCode: string;
}

/** An object and its place. Cells that do not repeat have no apgcode. */
export interface PlacedObject {
  apgcode: string;
  name: string;
  bounds: Bounds;
  population: number;
  period?: number;
  displacement?: number[];
}

/** The states of a box in each generation, in reading order. */
export interface Frames {
  box: Box;
  states: Bytes;
}

/** One generation. The births and deaths are of the step that led to it. */
export interface Measurement {
  generation: bigint;
  population: bigint;
  births: bigint;
  deaths: bigint;
  density: number;
}

/** The rows of a run, and their plot as SVG. */
export interface Measurements {
  rows: Measurement[];
  plot: string;
}

/** The first generation whose cells come back, and how soon they do. */
export interface Settling {
  settledAt: bigint;
  period: number;
}

/** As `petri sweep` takes them. */
export interface SweepOptions {
  rules: string[];
  sizes: string[];
  edges?: string;
  fills: string[];
  noises: string[];
  updateRates: string[];
  seeds?: number;
  seed?: number;
  generations?: number;
}

/** One run of a sweep, at its last generation. */
export interface SweepRow {
  rule: string;
  size: string;
  edges: string;
  fill: number;
  noise: number;
  updateRate: number;
  seed: bigint;
  generation: bigint;
  population: bigint;
  density: number;
  settledAt?: bigint;
  period?: number;
}

/** The rows of a sweep, and their plot as SVG. */
export interface Sweep {
  rows: SweepRow[];
  plot: string;
}

/** What an embedded view asks for. See src/session/embedded_view.h. */
export interface Order {
  seconds?: number;
  width: number;
  height: number;
  pixelRatio?: number;
  speed?: number;
  theme?: string;
}

/** What an embedded view shows. See src/session/embedded_view.h. */
export interface Showing {
  pixels?: Bytes;
  labels: Label[];
  caption: string;
  ink: string;
  ground: string;
  isStopped: boolean;
  starts: boolean;
  note: string;
}

/** What each request takes, and what it gives. */
export interface Requests {
  open: [{ start: Start; view?: FirstView }, undefined];
  restore: [{ file: Bytes; marks: KeptMark[]; isEdited: boolean; view: FirstView }, number];
  randomise: [{ seed: number }, undefined];
  clear: [object, undefined];
  setRule: [{ text: string }, undefined];
  choosePreset: [{ name: string; seed: number }, undefined];
  toggleBirth: [{ count: number }, undefined];
  toggleSurvival: [{ count: number }, undefined];
  setSize: [{ text: string }, undefined];
  setEdges: [{ edges: Edges }, undefined];
  setFill: [{ fill: number }, undefined];
  setNoise: [{ chance: number; seed: number }, undefined];
  setUpdateRate: [{ chance: number; seed: number }, undefined];
  setThreads: [{ count: number }, undefined];
  stroke: [{ from: Point; to: Point; state: number; continues: boolean }, undefined];
  cancelStroke: [object, undefined];
  build: [{ ray: Ray; state: number }, undefined];
  select: [{ from: Point; to: Point }, undefined];
  selectAll: [object, undefined];
  deselect: [object, undefined];
  eraseSelection: [object, undefined];
  fillSelection: [{ seed: number }, undefined];
  moveSelection: [{ from: Point; to: Point }, undefined];
  turnSelection: [{ turn: Turn }, undefined];
  copySelection: [object, string];
  cutSelection: [object, string];
  holdSelection: [object, Outline];
  hold: [{ start: Start }, Outline];
  turnHeld: [{ turn: Turn }, Outline];
  stamp: [{ at: Point; selects: boolean }, undefined];
  pace: [{ speed?: Speed }, undefined];
  step: [{ by: bigint }, undefined];
  goTo: [{ generation: string }, undefined];
  rewind: [object, undefined];
  scrub: [{ share: number; continues: boolean }, undefined];
  undo: [object, undefined];
  redo: [object, undefined];
  look: [{ view: View }, undefined];
  fit: [object, undefined];
  shown: [{ paintTime?: number }, undefined];
  bounds: [object, Box | undefined];
  cellsInView: [object, Box | undefined];
  explain: [{ cell: Point }, Insight | undefined];
  catalogue: [object, Catalogue];
  thumbnail: [{ name: string; colours: Colours }, Bytes];
  facts: [object, Facts];
  census: [{ rule: string; symmetry: string; seed: number }, Census];
  survey: [{ dimensions: number; seed: number }, Survey];
  searchBox: [{ goal: Goal; rule: string; box: string; period: number; move: number[] }, SearchResult];
  searchParent: [object, SearchResult];
  write: [{ format?: string }, Written];
  writeChosen: [object, Written];
  post: [{ speed: Speed; hasLines: boolean; plays: boolean }, string];
  keep: [{ knownEdition: number; colours: Colours }, Kept];
  preview: [{ shot: Shot }, Preview];
  render: [{ medium: string; shot: Shot }, Rendered];
  load: [{ start: Start }, string[]];
  loadCells: [{ start: Start; points: Bytes; dimensions: number }, string[]];
  advance: [{ generations: string }, undefined];
  status: [object, Status];
  cells: [{ box: Box }, Bytes];
  put: [{ box: Box; states: Bytes }, undefined];
  paste: [{ file: Bytes; offset: Point; mode: Mode }, undefined];
  rotate: [{ degrees: number; axis: Axis }, string[]];
  flip: [{ axis: Axis }, string[]];
  move: [{ offset: Point }, string[]];
  crop: [{ box: Box }, undefined];
  combine: [{ file: Bytes; mode: Mode }, string[]];
  hasSameCells: [{ file: Bytes }, boolean];
  identify: [{ generations?: number }, Identity];
  objects: [{ file?: Bytes }, PlacedObject[]];
  particles: [object, Bytes];
  history: [{ generations: number; step: number }, Frames];
  measure: [{ generations: bigint; every: bigint }, Measurements];
  settle: [{ generations: bigint }, Settling | undefined];
  stepMany: [{ rule: string; size: Point; states: Bytes; generations: number }, Bytes];
  sweep: [{ options: SweepOptions }, Sweep];
  countSoups: [{ soups: number; rule: string; symmetry: string; seed: bigint; side: number; fill?: number; root: string }, Census];
  explore: [{ rules: string[]; count: number; dimensions: number; seed: bigint }, Survey[]];
  text: [{ format: string }, Bytes];
  show: [{ order: Order }, Showing];
  ping: [object, undefined];
}
