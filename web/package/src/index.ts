export type {
  Census,
  Identity,
  Measurement,
  PlacedObject,
  Settling,
  Survey,
  SweepRow,
} from "../../src/protocol.js";
export { PetriError } from "./error.js";
export { census, explore, stepMany, sweep } from "./experiments.js";
export type { Box, RenderOptions, Start, SweepOptions, Theme, Whole } from "./shapes.js";
export { Universe } from "./universe.js";
