// Many runs in one call. Each computes on the thread that calls it.

import type { RequestType } from "../../src/message.js";
import type { Census, Requests, Survey, Sweep } from "../../src/protocol.js";
import {
  ask,
  checkOptions,
  exact,
  loadEngine,
  newPlayer,
  pointOf,
  randomSeed,
  statesOf,
} from "./engine.js";
import { PetriError } from "./error.js";
import type {
  CensusOptions,
  ExploreOptions,
  ManyOptions,
  OneOrMany,
  SweepOptions,
} from "./shapes.js";

async function askOnce<Type extends RequestType>(
  type: Type,
  details: Requests[Type][0],
): Promise<Requests[Type][1]> {
  const player = newPlayer(await loadEngine());
  try {
    return ask(player, type, details);
  } finally {
    player.delete();
  }
}

function texts(values: OneOrMany<string | number> = []): string[] {
  return [values].flat().map(String);
}

/** Advances many tori, whose states lie end to end, each with x fastest. */
export async function stepMany(
  grids: ArrayLike<number>,
  options: ManyOptions,
): Promise<Uint8Array> {
  checkOptions(options, "size rule generations");
  const { size, rule = size.length > 2 ? "4555" : "B3/S23", generations = 1 } = options;
  return askOnce("stepMany", {
    rule: String(rule),
    size: pointOf(size, 1n),
    states: statesOf(grids),
    generations: Number(exact(generations)),
  });
}

/** Runs a soup for every combination and seed, as `petri sweep` does. */
export async function sweep(options: SweepOptions = {}): Promise<Sweep> {
  checkOptions(options, "rule size edges fill noise updateRate seeds seed generations");
  const { rule, size, fill, noise, updateRate, ...rest } = options;
  return askOnce("sweep", {
    options: {
      ...rest,
      rules: texts(rule),
      sizes: texts(size),
      fills: texts(fill),
      noises: texts(noise),
      updateRates: texts(updateRate),
    },
  });
}

/** Runs soups to rest and counts what they leave, as `petri census` does. */
export async function census(soups: number, options: CensusOptions = {}): Promise<Census> {
  checkOptions(options, "rule symmetry seed side fill catagolue");
  const { rule = "B3/S23", symmetry = "C1", seed, side, fill, catagolue } = options;
  if (catagolue !== undefined && (!catagolue || (seed ?? side ?? fill) !== undefined))
    throw new PetriError("Catagolue's soups need a root, and take no seed, side or fill");
  return askOnce("countSoups", {
    soups,
    rule,
    symmetry,
    seed: exact(seed ?? randomSeed()),
    side: side ?? 16,
    fill,
    root: catagolue ?? "",
  });
}

/** Ranks the rules given, or that many at random, by what their soups make. */
export async function explore(
  rules: number | OneOrMany<string>,
  options: ExploreOptions = {},
): Promise<Survey[]> {
  checkOptions(options, "dimensions seed");
  const { dimensions = 3, seed = randomSeed() } = options;
  const isCount = typeof rules === "number";
  return askOnce("explore", {
    rules: isCount ? [] : texts(rules),
    count: isCount ? rules : 0,
    dimensions,
    seed: exact(seed),
  });
}
