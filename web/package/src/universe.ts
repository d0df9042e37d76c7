import load from "petri-engine";
import base64 from "petri-engine-bytes";
import { decode, encode, type Player, type Request, type RequestType } from "../../src/message.js";
import type { Box as Cells, Identity, Point, Requests, Status } from "../../src/protocol.js";
import type { Box, RenderOptions, Start, Whole } from "./shapes.js";

/** Bad input, or a limit. The message names the cause and the place. */
export class PetriError extends Error {
  override name = "PetriError";
}

const mebibytes = 1024;
let engine: ReturnType<typeof load> | undefined;
const leftovers = new FinalizationRegistry((player: Player) => player.delete());

function loadEngine(): ReturnType<typeof load> {
  const text = atob(base64);
  const wasmBinary = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) wasmBinary[index] = text.charCodeAt(index);
  return load({ wasmBinary, locateFile: (name: string): string => name });
}

function exact(number: Whole): bigint {
  if (typeof number === "bigint" || Number.isSafeInteger(number)) return BigInt(number);
  throw new PetriError(`${number} is not exact; give a safe integer or a bigint`);
}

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

/** Cells, a rule and a generation. It computes on the thread that calls it. */
export class Universe {
  #player: Player | undefined;
  #status: Status | undefined;
  #requests = 0;

  private constructor(player: Player) {
    this.#player = player;
    leftovers.register(this, player, this);
  }

  /** The first call loads the engine, which all universes then share. */
  static async open({ file, ...options }: Start = {}): Promise<Universe> {
    engine ??= loadEngine();
    const universe = new Universe(new (await engine).Player(mebibytes, 1));
    const bytes =
      typeof file === "string" ? new TextEncoder().encode(file) : file && new Uint8Array(file);
    const start = mapped(options, String);
    // Node 18 gives the engine no source of randomness.
    if (!bytes && !start.pattern) start.seed ??= String(Math.floor(Math.random() * 2 ** 32));
    try {
      const warnings = universe.#change("load", { start: { ...start, file: bytes } });
      for (const warning of warnings) console.warn(`petri: warning: ${warning}`);
    } catch (error) {
      universe.dispose();
      throw error;
    }
    return universe;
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

  step(generations: Whole = 1): this {
    this.#change("advance", { generations: String(exact(generations)) });
    return this;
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
    const states = Uint8Array.from(cells);
    if (states.some((state, index) => state !== cells[index]))
      throw new PetriError("a cell's state is a whole number from 0 to 255");
    this.#change("put", { box: boxOf(box), states });
  }

  /** The pattern as text: RLE, or RLE3 in 3D, unless another format is named. */
  write(format: string = this.dimensions === 2 ? "rle" : "rle3"): string {
    return new TextDecoder().decode(this.#ask("text", { format: String(format) }));
  }

  identify(): Identity {
    return this.#ask("identify", {});
  }

  /** The bytes of a file. The universe stays as it is. */
  render(medium: "gif" | "stl" | "vox", options: RenderOptions = {}): Uint8Array {
    const { generations, from, step, theme = "green", plain, ...numbers } = options;
    const shot = {
      ...mapped(numbers, Number),
      ...mapped({ generations, from, step }, (count) => String(exact(count))),
      plain: Boolean(plain),
      colours: { theme: String(theme) },
    };
    return this.#ask("render", { medium: String(medium), shot });
  }

  /** Frees its memory now, and not when the garbage is next collected. */
  dispose(): void {
    leftovers.unregister(this);
    this.#player?.delete();
    this.#player = undefined;
    this.#status = undefined;
  }

  /** @internal Advances, and gives RGBA pixels. */
  show(generations: number, width: number, height: number, theme: string): Uint8Array<ArrayBuffer> {
    return this.#change("show", { generations, width, height, colours: { theme } });
  }

  #ask<Type extends RequestType>(type: Type, details: Requests[Type][0]): Requests[Type][1] {
    const request = { ...details, type } as Request;
    const answer = this.#player?.obey(encode({ ...request, id: this.#requests++ }));
    if (!answer) throw new PetriError("the universe has been disposed of");
    const { value, problem } = decode(answer);
    if (problem) throw new PetriError(problem.message);
    return value as Requests[Type][1];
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

function boxOf({ first, size }: Box): Cells {
  const point = (numbers: readonly Whole[], depth: bigint): Point => {
    const [x = 0n, y, z = depth] = numbers.map(exact);
    if (y === undefined || numbers.length > 3 || numbers.some((n) => n > 2 ** 60 || n < -(2 ** 60)))
      throw new PetriError("a position or size has two or three numbers, each within 2^60");
    return { x, y, z };
  };
  return { first: point(first, 0n), size: point(size, 1n) };
}
