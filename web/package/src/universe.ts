import type { Player, RequestType } from "../../src/message.js";
import type {
  Axis,
  Bytes,
  Identity,
  Measurements,
  Mode,
  PlacedObject,
  Requests,
  Settling,
  Status,
} from "../../src/protocol.js";
import {
  ask,
  boxOf,
  checkOptions,
  type Engine,
  exact,
  loadEngine,
  newPlayer,
  pointOf,
  randomSeed,
  statesOf,
  warn,
} from "./engine.js";
import { PetriError } from "./error.js";
import type { Box, RenderOptions, Start, Whole } from "./shapes.js";

const cellOptions = "rule size edges seed noise updateRate";
const renderOptions =
  "generations from step width height scale fps yaw pitch spin plain theme colour particles cut " +
  "view slice transparent sheet columns base loose";

const leftovers = new FinalizationRegistry((player: Player) => player.delete());

function mapped<From, To>(
  values: Record<string, From | undefined>,
  convert: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) =>
      value == null ? [] : [[key, convert(value)]],
    ),
  );
}

function textsOf(options: Omit<Start, "file">, isSoup = false): Record<string, string> {
  const texts = mapped(options, String);
  if (isSoup || texts.noise || texts.updateRate) texts.seed ??= String(randomSeed());
  return texts;
}

/** Cells, a rule and a generation. It computes on the thread that calls it. */
export class Universe {
  #engine: Engine;
  #player: Player | undefined;
  #status: Status | undefined;

  /** It is disposed of if `fill` throws. */
  private constructor(engine: Engine, fill: (universe: Universe) => void) {
    this.#engine = engine;
    this.#player = newPlayer(engine);
    leftovers.register(this, this.#player, this);
    try {
      fill(this);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** The first call loads the engine, which all universes then share. */
  static async open(given: Start = {}): Promise<Universe> {
    checkOptions(given, `pattern file format fill soup ${cellOptions}`);
    const { file, ...options } = given;
    const bytes =
      typeof file === "string" ? new TextEncoder().encode(file) : file && new Uint8Array(file);
    const start = textsOf(options, !bytes && !options.pattern);
    return new Universe(await loadEngine(), (universe) =>
      warn(universe.#change("load", { start: { ...start, file: bytes } })),
    );
  }

  /** Live cells at points that are all [x, y] or all [x, y, z], in any order. */
  static async fromCells(
    points: readonly (readonly Whole[])[],
    options: Omit<Start, "pattern" | "file" | "format" | "fill" | "soup"> = {},
  ): Promise<Universe> {
    checkOptions(options, cellOptions);
    const dimensions = points[0]?.length ?? 2;
    const rows = BigInt64Array.from(
      points.flatMap((point) => {
        if (point.length !== dimensions) throw new PetriError("the points differ in length");
        return Object.values(pointOf(point)).slice(0, dimensions);
      }),
    );
    const details = { start: textsOf(options), points: new Uint8Array(rows.buffer), dimensions };
    return new Universe(await loadEngine(), (universe) =>
      warn(universe.#change("loadCells", details)),
    );
  }

  get generation(): bigint {
    return this.#described().generation;
  }

  /** The number of cells that are not 0. */
  get population(): bigint {
    return this.#described().population;
  }

  /** The least and greatest coordinates of those cells, inclusive. */
  get bounds(): { min: bigint[]; max: bigint[] } | undefined {
    return this.#described().bounds;
  }

  get rule(): string {
    return this.#described().rule;
  }

  get dimensions(): 2 | 3 {
    return this.#described().dimensions as 2 | 3;
  }

  /** Of its noise, or else of the soup that it started as. */
  get seed(): bigint | undefined {
    return this.#described().seed;
  }

  step(generations: Whole = 1): this {
    this.#change("advance", { generations: String(exact(generations)) });
    return this;
  }

  /** Advances until the cells repeat and says when they did, or else by that many. */
  settle(generations: Whole = 1_000_000): Settling | undefined {
    return this.#change("settle", { generations: exact(generations) });
  }

  /** Advances, and gives the rows of `petri run --csv`, and their plot as SVG. */
  measure(generations: Whole, every: Whole = 1): Measurements {
    return this.#change("measure", { generations: exact(generations), every: exact(every) });
  }

  /** The states of one box from now to that many generations on, inclusive. It changes nothing. */
  history(generations: number, step = 1): { box: Box; states: Uint8Array } {
    const { box, states } = this.#ask("history", { generations, step });
    const listed = ({ x, y, z }: typeof box.first): bigint[] => [x, y, z].slice(0, this.dimensions);
    return { box: { first: listed(box.first), size: listed(box.size) }, states };
  }

  /** Four numbers for each cell that is not 0: x, y, z and the count of its live neighbours. */
  particles(): Float32Array {
    return new Float32Array(this.#ask("particles", {}).slice().buffer);
  }

  get(cell: readonly Whole[]): number {
    return this.cells({ first: cell, size: cell.map(() => 1) })[0] ?? 0;
  }

  set(cell: readonly Whole[], state: number): void {
    this.put({ first: cell, size: cell.map(() => 1) }, [state]);
  }

  /** The states in a box: x fastest, then y, then z. */
  cells(box: Box): Uint8Array {
    return this.#ask("cells", { box: boxOf(box) });
  }

  /** Replaces the cells of a box by states in that order. */
  put(box: Box, cells: ArrayLike<number>): void {
    this.#change("put", { box: boxOf(box), states: statesOf(cells) });
  }

  /** Any mode but "or" acts within the other's bounded grid, or else the bounds of its cells. */
  paste(other: Universe, at: readonly Whole[] = [0, 0], mode: Mode = "or"): void {
    this.#change("paste", { file: Universe.#fileOf(other), offset: pointOf(at), mode });
  }

  // Each of these gives a new universe, with this one's rule, grid and generation.

  copy(): Universe {
    return this.#edited(() => {});
  }

  /** Clockwise about the origin's cell. A bounded grid turns whole. */
  rotated(degrees = 90, axis: Axis = "z"): Universe {
    return this.#edited((copy) => warn(copy.#change("rotate", { degrees, axis })));
  }

  flipped(axis: Axis = "x"): Universe {
    return this.#edited((copy) => warn(copy.#change("flip", { axis })));
  }

  /** On a torus the cells wrap round. */
  moved(offset: readonly Whole[]): Universe {
    return this.#edited((copy) => warn(copy.#change("move", { offset: pointOf(offset) })));
  }

  cropped(box: Box): Universe {
    return this.#edited((copy) => copy.#change("crop", { box: boxOf(box) }));
  }

  or(other: Universe): Universe {
    return this.#combined(other, "or");
  }

  and(other: Universe): Universe {
    return this.#combined(other, "and");
  }

  xor(other: Universe): Universe {
    return this.#combined(other, "xor");
  }

  subtract(other: Universe): Universe {
    return this.#combined(other, "subtract");
  }

  /** Whether both have the same states in the same places. */
  sameCells(other: Universe): boolean {
    return this.#ask("hasSameCells", { file: Universe.#fileOf(other) });
  }

  /** Splits the cells as they are now into objects, with their names and places. */
  objects(): PlacedObject[] {
    return this.#ask("objects", {});
  }

  /** Where a pattern lies with no other cell touching it, in any phase and orientation. */
  find(pattern: Universe): PlacedObject[] {
    return this.#ask("objects", { file: Universe.#fileOf(pattern) });
  }

  /** The pattern as text: RLE, or RLE3 in 3D, unless another format is named. */
  write(format: string = this.dimensions === 2 ? "rle" : "rle3"): string {
    return new TextDecoder().decode(this.#ask("text", { format: String(format) }));
  }

  /** Runs a copy for at most that long, and says what it is. */
  identify(generations = 100_000): Identity {
    return this.#ask("identify", { generations });
  }

  /** The bytes of a file. The universe stays as it is. */
  render(
    medium: "gif" | "svg" | "stl" | "glb" | "gltf" | "vox",
    options: RenderOptions = {},
  ): Uint8Array {
    checkOptions(options, renderOptions);
    const { generations, from, step, theme = "green", colour, cut, view, ...others } = options;
    const { plain, particles, slice, transparent, sheet, base, loose, ...numbers } = others;
    const shot = {
      ...mapped(numbers, Number),
      ...mapped({ generations, from, step }, (count) => String(exact(count))),
      ...mapped({ plain, particles, slice, transparent, sheet, base, loose }, Boolean),
      colouring: colour,
      cuts: cut,
      view: view && boxOf(view),
      colours: { theme: String(theme) },
    };
    const { bytes, warnings } = this.#ask("render", { medium: String(medium), shot });
    warn(warnings);
    return bytes;
  }

  /** Frees its memory now, and not when the garbage is next collected. */
  dispose(): void {
    leftovers.unregister(this);
    this.#player?.delete();
    this.#player = undefined;
    this.#status = undefined;
  }

  /** @internal Advances, and gives a picture. */
  show(order: Requests["show"][0]["order"]): Requests["show"][1] {
    return this.#change("show", { order });
  }

  #ask<Type extends RequestType>(type: Type, details: Requests[Type][0]): Requests[Type][1] {
    return ask(this.#player, type, details);
  }

  /** A file that loses nothing, by which cells pass from one universe to another. */
  static #fileOf(universe: Universe): Bytes {
    if (!(universe instanceof Universe)) throw new PetriError("a pattern must be a Universe");
    return universe.#ask("write", {}).bytes;
  }

  #edited(edit: (copy: Universe) => void): Universe {
    return new Universe(this.#engine, (copy) => {
      copy.#change("load", { start: { file: Universe.#fileOf(this) } });
      edit(copy);
    });
  }

  #combined(other: Universe, mode: Mode): Universe {
    const file = Universe.#fileOf(other);
    return this.#edited((copy) => warn(copy.#change("combine", { file, mode })));
  }

  #change<Type extends RequestType>(type: Type, details: Requests[Type][0]): Requests[Type][1] {
    this.#status = undefined;
    return this.#ask(type, details);
  }

  #described(): Status {
    this.#status ??= this.#ask("status", {});
    return this.#status;
  }
}
