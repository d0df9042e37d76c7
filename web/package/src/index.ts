export type { Box, Identity, RenderOptions, Start, Theme, Whole } from "./shapes.js";
export { PetriError, Universe } from "./universe.js";
