// The WebAssembly engine, and the checks on what is given to it.

import load from "petri-engine";
import base64 from "petri-engine-bytes";
import { decode, encode, type Player, type Request, type RequestType } from "../../src/message.js";
import type { Box as Cells, Point, Requests } from "../../src/protocol.js";
import { PetriError } from "./error.js";
import type { Box, Whole } from "./shapes.js";

export type Engine = Awaited<ReturnType<typeof load>>;

const mebibytes = 1024;
let engine: Promise<Engine> | undefined;
let requests = 0;

/** The first call loads it, and all universes then share it. */
export function loadEngine(): Promise<Engine> {
  if (!engine) {
    const text = atob(base64);
    const wasmBinary = new Uint8Array(text.length);
    for (let index = 0; index < text.length; index++) wasmBinary[index] = text.charCodeAt(index);
    engine = load({ wasmBinary, locateFile: (name: string): string => name });
  }
  return engine;
}

export function newPlayer(loaded: Engine): Player {
  return new loaded.Player(mebibytes, 1);
}

export function ask<Type extends RequestType>(
  player: Player | undefined,
  type: Type,
  details: Requests[Type][0],
): Requests[Type][1] {
  const request = { ...details, type } as Request;
  const answer = player?.obey(encode({ ...request, id: requests++ }));
  if (!answer) throw new PetriError("the universe has been disposed of");
  const { value, problem } = decode(answer);
  if (problem) throw new PetriError(problem.message);
  return value as Requests[Type][1];
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) console.warn(`petri: warning: ${warning}`);
}

/** Plain JavaScript has no compiler to catch an option that is misspelt. */
export function checkOptions(options: unknown, known: string): void {
  if (typeof options !== "object" || options === null)
    throw new PetriError(`expected an object of options, from: ${known}`);
  const unknown = Object.keys(options).filter((key) => !known.split(" ").includes(key));
  warn(unknown.map((key) => `the option ${key} is ignored; the options here are: ${known}`));
}

/** Node 18 gives the engine no source of randomness. */
export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

export function exact(number: Whole): bigint {
  if (typeof number === "bigint" || Number.isSafeInteger(number)) return BigInt(number);
  throw new PetriError(`${number} is not exact; give a safe integer or a bigint`);
}

export function pointOf(numbers: readonly Whole[], depth = 0n): Point {
  const [x = 0n, y, z = depth] = numbers.map(exact);
  if (y === undefined || numbers.length > 3 || numbers.some((n) => n > 2 ** 60 || n < -(2 ** 60)))
    throw new PetriError("a position or size has two or three numbers, each within 2^60");
  return { x, y, z };
}

export function boxOf(box: Box): Cells {
  if (!box?.first || !box.size) throw new PetriError("a box is { first, size }");
  return { first: pointOf(box.first), size: pointOf(box.size, 1n) };
}

export function statesOf(cells: ArrayLike<number>): Uint8Array<ArrayBuffer> {
  const states = Uint8Array.from(cells);
  if (!(cells instanceof Uint8Array) && states.some((state, index) => state !== cells[index]))
    throw new PetriError("a cell's state is a whole number from 0 to 255");
  return states;
}
