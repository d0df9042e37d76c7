export type { Identity } from "../../src/protocol.js";
export type { Box, RenderOptions, Start, Theme, Whole } from "./shapes.js";
export { PetriError, Universe } from "./universe.js";
